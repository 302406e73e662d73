-- The harmless part of `debug`: it tells where the game's code is, and hands out none of ours.
local arguments = require "moonkeep.sandbox.arguments"

local getinfo = debug.getinfo

local MAX_LEVELS = 200
local SHOWN = {
  "currentline", "lastlinedefined", "linedefined", "name", "namewhat", "short_src", "source",
  "what", "isvararg", "istailcall", "nparams", "nups",
}

-- Our library must pass for Lua's own, which strict.lua, for one, lets create globals.
local IN_C = {
  currentline = -1, lastlinedefined = -1, linedefined = -1, short_src = "[C]", source = "=[C]",
  what = "C", nups = 0,
}
local WHAT = _VERSION == "Lua 5.1" and "Slnuf" or "Slnutf"

local function is_ours(info)
  return string.find(info.source, "^=%[moonkeep") or info.source == "<python>"
end

local function is_the_games(info)
  return info.what ~= "C" and info.what ~= "tail" and not is_ours(info)
end

-- The stack as the game knows it: from its caller down to its main chunk, and one level more.
local function frames(thread)
  local found, last = {}, 0
  for level = 1, MAX_LEVELS do
    local info
    if thread then info = getinfo(thread, level, WHAT) else info = getinfo(level + 2, WHAT) end
    if not info then break end
    found[level] = info
    if is_the_games(info) then last = level end
  end
  for level = #found, last + 2, -1 do found[level] = nil end
  return found
end

local function split_thread(first, ...)
  if type(first) == "thread" then return first, ... end
  return nil, first, ...
end

local function traceback(...)
  local thread, message, level = split_thread(...)
  if message ~= nil and type(message) ~= "string" and type(message) ~= "number" then
    return message
  end
  local lines = { (message and message .. "\n" or "") .. "stack traceback:" }
  for at, info in ipairs(frames(thread)) do
    if at >= (level or 1) and is_the_games(info) then
      local name = info.name and "function '" .. info.name .. "'"
      local what = info.what == "main" and "main chunk" or name or "?"
      lines[#lines + 1] = info.short_src .. ":" .. info.currentline .. ": in " .. what
    end
  end
  return table.concat(lines, "\n\t")
end

local function describe(...)
  local thread, target = split_thread(...)
  local info = type(target) == "function" and getinfo(target, "Sluf") or frames(thread)[target]
  if not info then return nil end
  local shown, disguise = {}, is_ours(info) and IN_C or info
  for _, field in ipairs(SHOWN) do shown[field] = disguise[field] or info[field] end
  shown.func = (is_the_games(info) or type(target) == "function") and info.func or nil
  return shown
end

-- It finds no variable. Programs call it to learn whether they are the main script or a module.
local function getlocal(...)
  local thread, level = split_thread(...)
  if type(level) == "number" and level > #frames(thread) then
    arguments.bad(1, "getlocal", "level out of range")
  end
  return nil
end

return { getinfo = describe, getlocal = getlocal, traceback = traceback }
