-- The `io` library, over the game's private files and a console.
local advice = require "moonkeep.ported.advice"
local arguments = require "moonkeep.sandbox.arguments"
local files = require "moonkeep.ported.files"
local handles = require "moonkeep.ported.handles"

local function open(path, mode)
  path, mode = arguments.text(path, 1, "open"), arguments.text(mode or "r", 2, "open")
  local access = string.match(mode, _VERSION == "Lua 5.1" and "^[rwa]" or "^([rwa])%+?b*$")
  if not access then arguments.bad(2, "open", "invalid mode") end
  local both = string.find(mode, "+", 1, true)
  local file = files.at(path, access ~= "r" or both)
  if not file then return nil, path .. ": Permission denied", 13 end
  if access == "r" or access == "a" and both then files.note_read(file) end
  if access == "w" then files.replace(file, "") end
  if access == "a" and not file.data then files.write(file, 0, "") end
  if not file.data then return nil, path .. ": No such file or directory", 2 end
  return handles.new {
    file = file,
    readable = access == "r" or both,
    writable = access ~= "r" or both,
    appends = access == "a",
    binary = string.find(mode, "b"),
  }
end

local function must_open(path, mode)
  local handle, problem = open(path, mode)
  return handle or arguments.fail(problem)
end

--- `console` has `keyboard` (a stream), `write(text)` and `complain(text)`.
return function(console)
  local io = {
    open = open,
    type = handles.type,
    stdin = handles.new(console.keyboard),
    stdout = handles.new { writable = true, write = console.write },
    stderr = handles.new { writable = true, write = console.complain },
  }
  local current = { input = io.stdin, output = io.stdout }

  for name, mode in next, { input = "r", output = "w" } do
    io[name] = function(file)
      if file then current[name] = handles.type(file) and file or must_open(file, mode) end
      return current[name]
    end
  end

  function io.read(...) return handles.read(current.input, ...) end
  function io.write(...) return handles.write(current.output, ...) end
  function io.flush() return handles.flush(current.output) end
  function io.close(handle) return handles.close(handle or current.output) end

  function io.lines(path, ...)
    if path == nil then return handles.lines(current.input, false, ...) end
    local handle = must_open(path, "r")
    if _VERSION == "Lua 5.1" then return handles.lines(handle, true) end
    return handles.lines(handle, true, ...), nil, nil, handle
  end

  function io.tmpfile()
    return handles.new { file = files.nameless(), readable = true, writable = true }
  end

  function io.popen(command)
    advice.note_program(arguments.text(command, 1, "popen"))
    return nil, command .. ": Moonkeep runs no other programs", 1
  end

  return io
end
