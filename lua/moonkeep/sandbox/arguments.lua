-- Complaints about arguments, worded and placed as the standard library's own.
local blame = require "moonkeep.base.blame"

local arguments = {}

--- Raises `message` at the game's own line.
function arguments.fail(message)
  local place = blame.caller()
  error(place and place .. ": " .. message or message, 0)
end

--- The first result of the real library's `fn`, whose errors would name our file and line.
function arguments.delegate(name, fn, ...)
  local ok, result = pcall(fn, ...)
  if ok then return result end
  if type(result) ~= "string" then error(result) end
  local message = string.gsub(result, "^(bad argument #%d+ to )'.-'", "%1'" .. name .. "'")
  error(blame.describe(message, blame.caller()), 0)
end

function arguments.bad(position, name, why)
  arguments.fail("bad argument #" .. position .. " to '" .. name .. "' (" .. why .. ")")
end

function arguments.wrong_type(value, position, name, wanted)
  arguments.bad(position, name, wanted .. " expected, got " .. type(value))
end

function arguments.table(value, position, name)
  if type(value) ~= "table" then arguments.wrong_type(value, position, name, "table") end
end

--- The value as a string. A number will do.
function arguments.text(value, position, name)
  if type(value) == "string" then return value end
  if type(value) ~= "number" then arguments.wrong_type(value, position, name, "string") end
  return value .. ""
end

--- The value as a whole number. Lua 5.1 drops a fraction, and 5.4 refuses one.
function arguments.whole(value, position, name)
  local number = tonumber(value or "") or arguments.wrong_type(value, position, name, "number")
  if not math.tointeger then return (math.modf(number)) end
  return math.tointeger(number)
    or arguments.bad(position, name, "number has no integer representation")
end

return arguments
