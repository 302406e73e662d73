-- Runs a game on INSTEAD's library, making the calls that INSTEAD's own program would make.
local errors = require "moonkeep.instead.errors"
local library = require "moonkeep.ported.library"
local natives = require "moonkeep.instead.natives"
local preferences = require "moonkeep.instead.preferences"
local snapshots = require "moonkeep.instead.snapshots"
local sound = require "moonkeep.instead.sound"
local state = require "moonkeep.instead.state"

local engine = {}

local find, sub = string.find, string.sub

local PASSAGES_KEPT = 40
local EXTENSIONS = { "gui", "paths", "sound", "sprites", "timer" }
local EXIT = {}

--- The game's globals.
engine.env = nil

local config, imported, listener
-- The library's `instead`, which games may declare anew as a global.
local instead

local function nothing() end

-- What a game prints is for its author's terminal, and INSTEAD's players never see it.
local CONSOLE = {
  keyboard = { text = "", readable = true, more = nothing },
  write = nothing,
  complain = nothing,
  pause = nothing,
  exit = function() error(EXIT) end,
}

local function as_text(value)
  return type(value) == "string" and value or nil
end

local function object(name)
  local stead = engine.env.stead
  if config.api == "stead3" then return stead.ref("@" .. name) end
  return rawget(engine.env, name)
end

local function parser()
  return config.api == "stead3" and object "metaparser" or nil
end

--- Whether the game takes typed commands here.
function engine.takes_typing()
  return parser() ~= nil and not (engine.env.stead.here().noparser or engine.env.game.noparser)
end

function engine.in_dialogue()
  return engine.env.stead.is_obj(engine.env.stead.here(), "dlg")
end

--- Whether the game listens for a "key" or a "click".
function engine.listens_for(event)
  local input = object "input"
  return not parser() and type(input) == "table" and type(input[event]) == "function"
end

--- The track, and how many times it plays: 0 is for ever.
function engine.music()
  local track, plays = instead.get_music()
  plays = math.floor(tonumber(plays) or 0)
  return plays >= 0 and as_text(track) or nil, math.max(plays, 0)
end

-- The parser begins its answer with the command, which each front shows in its own way.
local function without_echo(text, typed)
  local _, stop = find(text, parser().prompt .. typed .. "</b>", 1, true)
  local on_first_line = stop and not find(sub(text, 1, stop), "\n")
  return on_first_line and sub(text, stop + 1) or text
end

local function add_passage(text, typed)
  local passages = engine.takes_typing() and state.passages or {}
  if typed and parser() and parser().prompt then text = without_echo(text, typed) end
  passages[#passages + 1] = { text = text, typed = typed }
  if #passages > PASSAGES_KEPT then table.remove(passages, 1) end
  state.passages, state.written = passages, state.written + 1
end

-- These run the game's code, so a replay must make them too.
local function read_scene()
  local stead = engine.env.stead
  state.title = as_text(parser() and stead.titleof(stead.here()) or instead.get_title()) or ""
  state.picture = as_text(instead.get_picture())
  state.ways = as_text(instead.get_ways()) or ""
end

--- Gives the library a command. `typed` is the player's own line, if that is what it stands for.
function engine.command(command, typed)
  -- The parser repeats all that it has said, unless it forgets.
  if parser() then rawset(parser(), "text", "") end
  local text, took_effect = engine.env.iface:cmd(command)
  sound.take(instead, listener.heard)
  if as_text(text) then
    add_passage(text, typed)
    read_scene()
  end
  if as_text(text) or took_effect ~= false then
    -- A parser shows its input line in place of the inventory.
    state.inventory = not parser() and as_text(instead.get_inv(false)) or ""
  end
  if instead.get_menu() then listener.wants_menu() end
  if instead.get_restart() then
    listener.restarts()
    engine.begin()
  end
end

function engine.type(line)
  -- Completion is for the parser's own input line, and costs more than the command.
  rawset(parser(), "autocompl", false)
  rawset(parser(), "autohelp", false)
  rawset(parser(), "inp", line)
  engine.command("@mp_key enter", line)
end

--- Passes on a "kbd" or "mouse" event. True if the game made a command of it.
function engine.event(...)
  local command = as_text(engine.env.iface:input(...))
  if command then engine.command(command) end
  return command ~= nil
end

function engine.tick()
  local command = as_text(engine.env.stead.timer())
  if command then engine.command(command) end
end

local function load_library()
  local env = library.new(CONSOLE)
  natives.add_to(env, config)
  preferences.guard(env, imported)
  snapshots.trust(env)
  engine.env = env
  env.dofile "[stead]/stead.lua"
  for _, name in ipairs(EXTENSIONS) do env.dofile("[stead]/ext/" .. name .. ".lua") end
  instead = config.api == "stead3" and object "instead" or env.stead
  -- Games that can do without sprites look at this.
  instead.tiny = true
  return env
end

--- Starts the game from its beginning, with new globals.
function engine.begin()
  state.passages, state.endless, state.theme, state.period = {}, {}, {}, 0
  local env = load_library()
  env.stead:init()
  env.dofile(config.entry)
  preferences.begin(env)
  env.game:ini()
  engine.command "look"
end

--- `new_listener` has `heard(sound)`, `wants_menu()` and `restarts()`.
function engine.configure(new_config, is_imported, new_listener)
  if new_config.folders[#new_config.folders] ~= "stead" then errors.no_library() end
  config, imported, listener = new_config, is_imported, new_listener
end

--- Calls `action`, which runs the game's code, and returns its result. Errors say what to do.
function engine.run(action)
  local ok, result = xpcall(action, function(problem)
    return rawequal(problem, EXIT) and EXIT or errors.explain(problem)
  end)
  if ok then return result end
  if not rawequal(result, EXIT) then error(result, 0) end
  state.over, state.period = true, 0
  return true
end

return engine
