-- The formats of `io.read`, over a stream { text, at, more, binary }. `at` counts the bytes read.
-- Where the text can grow, as the keyboard's does, `more` waits for another line of it.
local arguments = require "moonkeep.sandbox.arguments"

local formats = {}

local find, match, sub = string.find, string.match, string.sub
local unpack = table.unpack or unpack

-- A bad numeral stays unread, so a game that just asks again would spin for ever on a typing slip.
local TRIES_AT_A_NUMBER = 10

local function has(stream, count)
  while #stream.text - stream.at < count do
    if not stream.more then return false end
    stream.more()
  end
  return true
end

local function take(stream, count)
  local text = sub(stream.text, stream.at + 1, stream.at + count)
  stream.at = stream.at + #text
  return text
end

local function take_matching(stream, pattern)
  return take(stream, #(match(stream.text, pattern, stream.at + 1) or ""))
end

local function read_count(stream, count)
  has(stream, math.max(count, 1))
  return stream.at < #stream.text and take(stream, math.min(count, #stream.text)) or nil
end

local function read_whole_line(stream)
  return has(stream, 1) and take_matching(stream, "^[^\n]*\n?") or nil
end

local function read_line(stream)
  local line = read_whole_line(stream)
  if not line or sub(line, -1) ~= "\n" then return line end
  -- A text file from Windows reads the same everywhere.
  return sub(line, 1, not stream.binary and sub(line, -2) == "\r\n" and -3 or -2)
end

local function read_all(stream)
  has(stream, 1)
  return take(stream, #stream.text)
end

local function read_number(stream)
  while has(stream, 1) and take_matching(stream, "^%s+") ~= "" do end
  local numeral = take_matching(stream, "^[+-]?")
  local hex = take_matching(stream, "^0[xX]")
  numeral = numeral .. hex .. take_matching(stream, hex == "" and "^%d*%.?%d*" or "^%x*%.?%x*")
  if find(numeral, "%x") then
    numeral = numeral .. take_matching(stream, hex == "" and "^[eE][+-]?%d*" or "^[pP][+-]?%d*")
  end
  local number = tonumber(numeral)
  if not number and stream.more then
    stream.failures = (stream.failures or 0) + 1
    if stream.failures >= TRIES_AT_A_NUMBER then read_all(stream) end
  end
  return number
end

local READERS = { l = read_line, a = read_all, n = read_number }
local LETTER = "^%*(.)"
if _VERSION ~= "Lua 5.1" then READERS.L, LETTER = read_whole_line, "^%*?(.)" end

local function read_one(stream, format, position)
  if type(format) == "number" then
    return read_count(stream, arguments.whole(format, position, "read"))
  end
  local reader = READERS[match(arguments.text(format, position, "read"), LETTER) or ""]
  return (reader or arguments.bad(position, "read", "invalid format"))(stream)
end

--- One value for each format, up to the first that fails.
function formats.read(stream, ...)
  local wanted, values = select("#", ...), {}
  if wanted == 0 then return read_line(stream) end
  for position = 1, wanted do
    values[position] = read_one(stream, (select(position, ...)), position)
    if values[position] == nil then return unpack(values, 1, position) end
  end
  return unpack(values)
end

return formats
