-- Points errors at the game's own file and line. Game chunks are named "@file", ours "=[module]".
local memory = require "moonkeep.base.memory"

local blame = {}

local byte, find, gsub, sub = string.byte, string.find, string.gsub, string.sub
local getinfo = debug.getinfo

local function in_game(info)
  return byte(info.source) == 64
end

--- "file:line" of the innermost game code on a coroutine's stack, or on this one's.
function blame.caller(thread)
  for level = thread and 0 or 2, 200 do
    local info
    if thread then info = getinfo(thread, level, "Sl") else info = getinfo(level, "Sl") end
    if not info then return nil end
    if in_game(info) and info.currentline > 0 then
      return sub(info.source, 2) .. ":" .. info.currentline
    end
  end
end

--- "file:line" where a game's function begins, or nil for one of ours.
function blame.definition(fn)
  local info = getinfo(fn, "S")
  return in_game(info) and sub(info.source, 2) .. ":" .. info.linedefined or nil
end

--- The message for an error value, led by `place` unless it already names one of the game's.
function blame.describe(problem, place)
  local metatable = debug.getmetatable(problem)
  local readable = type(problem) ~= "table" or metatable and rawget(metatable, "__tostring")
  local ok, message = pcall(tostring, problem)
  if not (ok and readable) then message = "error() was given a " .. type(problem) end
  message = gsub(message, "%[moonkeep[%w._]*%]:%d+: ", "")
  memory.note_error(message)
  if place and not find(message, "^[^\n:]+:%d+:") then return place .. ": " .. message end
  return message
end

--- A message handler for xpcall.
function blame.handler(problem)
  return blame.describe(problem, blame.caller())
end

return blame
