-- File handles. The game holds an empty userdata, and the stream behind it stays out of its reach.
local arguments = require "moonkeep.sandbox.arguments"
local files = require "moonkeep.ported.files"
local formats = require "moonkeep.ported.formats"
local printing = require "moonkeep.sandbox.printing"

local handles = {}

local unpack = table.unpack or unpack
local OLD = _VERSION == "Lua 5.1"

local streams = setmetatable({}, { __mode = "k" })
local times_opened = {}
local methods = {}
local FILE = { __index = methods, __name = "FILE*" }

-- Lua 5.4 has no `newproxy`, but each `gmatch` keeps its place in a userdata of its own.
local new_userdata = newproxy or function()
  return (select(2, debug.getupvalue(string.gmatch("", ""), 3)))
end

--- A handle on { readable, writable, appends, binary, file }, or on a stream that has no file
--- but `more` (see formats.lua) or `write`.
function handles.new(stream)
  local handle = new_userdata()
  debug.setmetatable(handle, FILE)
  streams[handle], stream.at = stream, 0
  local name = stream.file and stream.file.name
  if name then
    times_opened[name] = (times_opened[name] or 0) + 1
    stream.label = name .. "#" .. times_opened[name]
  end
  return handle
end

--- The open streams of named files, each by a label that is the same in a replay.
function handles.on_files()
  local found = {}
  for _, stream in next, streams do
    if stream.label and not stream.closed then found[stream.label] = stream end
  end
  return found
end

--- `io.type`
function handles.type(value)
  local stream = streams[value]
  return stream and (stream.closed and "closed file" or "file") or nil
end

local function open_stream(handle, name)
  local stream = streams[handle] or arguments.wrong_type(handle, 1, name, "FILE*")
  if stream.closed then arguments.fail("attempt to use a closed file") end
  return stream
end

local function read(handle, ...)
  local stream = open_stream(handle, "read")
  if not stream.readable then return nil, "Bad file descriptor", 9 end
  if stream.file then stream.text = files.contents(stream.file) or "" end
  return formats.read(stream, ...)
end

local function write(handle, ...)
  local stream, pieces = open_stream(handle, "write"), { ... }
  for position = 1, select("#", ...) do
    local piece = pieces[position]
    -- Unlike `print`, this writes a whole float with no ".0".
    if math.type and math.type(piece) == "float" then piece = string.format("%.14g", piece) end
    pieces[position] = arguments.text(piece, position, "write")
  end
  if not stream.writable then return nil, "Bad file descriptor", 9 end
  local text = table.concat(pieces)
  if stream.file then
    if stream.appends then stream.at = files.size(stream.file) end
    files.write(stream.file, stream.at, text)
    stream.at = stream.at + #text
  else
    stream.write(text)
  end
  return OLD or handle
end

local function close(handle)
  local stream = open_stream(handle, "close")
  if not stream.file then return nil, "cannot close standard file" end
  stream.closed = true
  return true
end

local function flush(handle)
  open_stream(handle, "flush")
  return true
end

--- The iterator of `lines`.
function handles.lines(handle, close_at_end, ...)
  local stream, wanted, count = open_stream(handle, "lines"), { ... }, OLD and 0 or select("#", ...)
  local function checked(first, ...)
    if first ~= nil then return first, ... end
    if ... then arguments.fail((...)) end
    if close_at_end then close(handle) end
  end
  return function()
    if stream.closed then arguments.fail("file is already closed") end
    return checked(read(handle, unpack(wanted, 1, count)))
  end
end

function methods.lines(handle, ...)
  return handles.lines(handle, false, ...)
end

function methods.seek(handle, whence, offset)
  local stream = open_stream(handle, "seek")
  if not stream.file then return nil, "Illegal seek", 29 end
  local from = ({ set = 0, cur = stream.at, ["end"] = files.size(stream.file) })[whence or "cur"]
  if not from then arguments.bad(1, "seek", "invalid option '" .. tostring(whence) .. "'") end
  local at = from + arguments.whole(offset or 0, 2, "seek")
  if at < 0 then return nil, "Invalid argument", 22 end
  stream.at = at
  return at
end

function methods.setvbuf(handle)
  open_stream(handle, "setvbuf")
  return true
end

methods.read, methods.write, methods.close, methods.flush = read, write, close, flush
handles.read, handles.write, handles.close, handles.flush = read, write, close, flush

function FILE.__close(handle)
  if handles.type(handle) == "file" then close(handle) end
end

function FILE.__tostring(handle)
  if handles.type(handle) ~= "file" then return "file (closed)" end
  return "file (" .. printing.address(handle) .. ")"
end

return handles
