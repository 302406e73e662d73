-- The `os` library, with the journal's clock, the game's private files and no shell.
local arguments = require "moonkeep.sandbox.arguments"
local clock = require "moonkeep.ported.clock"
local files = require "moonkeep.ported.files"

local CLEAR_SCREEN = "\27[H\27[2J"
local SECONDS_IN = { [""] = 1, s = 1, m = 60, h = 3600 }

-- Games join a file's name onto these, so they lead into the private files.
local VARIABLES = { HOME = ".", USERPROFILE = ".", APPDATA = "." }

local function existing(path)
  local file = files.at(path, true)
  if not file then return nil, path .. ": Permission denied", 13 end
  if not file.data then return nil, path .. ": No such file or directory", 2 end
  return file
end

local function remove(path)
  local file, problem, code = existing(arguments.text(path, 1, "remove"))
  if not file then return nil, problem, code end
  files.replace(file, nil)
  return true
end

local function rename(from, to)
  local file, problem, code = existing(arguments.text(from, 1, "rename"))
  if not file then return nil, problem, code end
  local target = files.at(arguments.text(to, 2, "rename"), true)
  if not target then return nil, to .. ": Permission denied", 13 end
  files.rename(file, target)
  return true
end

local function tmpname()
  for number = 1, math.huge do
    local file = files.at("lua_" .. number .. ".tmp", true)
    if not file.data then
      files.replace(file, "")
      return file.name
    end
  end
end

local function setlocale(locale)
  return (locale == nil or locale == "" or locale == "C") and "C" or nil
end

local function honour(command, console)
  local name, rest = string.match(string.lower(command), "^%s*(%S*)%s*(.*)")
  if name == "clear" or name == "cls" then
    console.write(CLEAR_SCREEN)
    return true
  end
  local amount, unit = string.match(rest, "^([%d.]+)(%a?)")
  local seconds = name == "sleep" and tonumber(amount or "") and SECONDS_IN[unit]
  if not seconds then return false end
  clock.sleep(amount * seconds)
  console.pause(amount * seconds)
  return true
end

local function execute(line, console)
  local done = false
  for command, joint in string.gmatch(line, "([^;&|]+)([;&|]*)") do
    done = honour(command, console)
    if joint == (done and "||" or "&&") then break end
  end
  if _VERSION == "Lua 5.1" then return done and 0 or 127 * 256 end
  return done or nil, "exit", done and 0 or 127
end

--- `console` has `write(text)`, `pause(seconds)` and `exit()`.
return function(console)
  return {
    clock = clock.used,
    date = clock.date,
    difftime = os.difftime,
    execute = function(line)
      if line == nil then return _VERSION == "Lua 5.1" and 0 end
      return execute(arguments.text(line, 1, "execute"), console)
    end,
    exit = function() console.exit() end,
    getenv = function(name) return VARIABLES[name] end,
    remove = remove,
    rename = rename,
    setlocale = setlocale,
    time = clock.time,
    tmpname = tmpname,
  }
end
