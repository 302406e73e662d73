-- Runs a game on INSTEAD's library, making the calls that INSTEAD's own program would make.
local errors = require "moonkeep.instead.errors"
local format1 = require "moonkeep.instead.format1"
local library = require "moonkeep.ported.library"
local natives = require "moonkeep.instead.natives"
local page = require "moonkeep.instead.page"
local parser = require "moonkeep.instead.parser"
local pixels = require "moonkeep.instead.pixels"
local preferences = require "moonkeep.instead.preferences"
local screen = require "moonkeep.instead.screen"
local snapshots = require "moonkeep.instead.snapshots"
local sound = require "moonkeep.instead.sound"
local sprites = require "moonkeep.instead.sprites"
local state = require "moonkeep.instead.state"

local engine = {}

local PASSAGES_KEPT = 40
local EXTENSIONS = { "gui", "paths", "sound", "sprites", "timer" }
local EXIT = {}

--- The game's globals.
engine.env = nil

-- `run` has the `language`, whether it was `imported`, and its `mode`: "full", "tiny" for a game
-- that must do without sprites, or nil where release 1 began it.
local config, run, listener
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

local function metaparser()
  return config.api == "stead3" and object "metaparser" or nil
end

--- Whether the game takes typed commands here.
function engine.takes_typing()
  return metaparser() ~= nil and not (engine.env.stead.here().noparser or engine.env.game.noparser)
end

function engine.in_dialogue()
  return engine.env.stead.is_obj(engine.env.stead.here(), "dlg")
end

--- Whether the game listens for a "key", a "click", "text" or an "event".
function engine.listens_for(event)
  local input = object "input"
  if event == "text" and not state.switches.text_input then return false end
  return not (state.prompt and event ~= "click" and event ~= "event")
    and type(input) == "table" and type(input[event]) == "function"
end

-- `std.nop` gives the last page again, which in a parser game is the whole of its story.
local function is_repeated(text, typed)
  local newest = state.passages[#state.passages]
  return run.mode and state.prompt and not typed and newest
    and text == (newest.echo or "") .. newest.text
end

local function add_passage(text, typed, cleared)
  if is_repeated(text, typed) then return end
  local passage = { text = text, typed = typed }
  local passages = engine.takes_typing() and not cleared and state.passages or {}
  if typed then passage.text, passage.echo = parser.split_echo(metaparser(), text, typed) end
  passages[#passages + 1] = passage
  if #passages > PASSAGES_KEPT then table.remove(passages, 1) end
  state.passages, state.written = passages, state.written + 1
end

local function read_fade()
  local new_scene, steps = instead.get_fading()
  steps = math.min(math.floor(tonumber(steps) or 0), 255)
  if new_scene then state.scenes = state.scenes + 1 end
  if steps > 1 then state.fades, state.fade_steps = state.fades + 1, steps end
end

-- These run the game's code, so a replay must make the same calls.
local function read_scene()
  local stead, mp = engine.env.stead, metaparser()
  if run.mode then read_fade() end
  state.heading = (run.mode or not mp) and as_text(instead.get_title()) or ""
  state.title = mp and as_text(stead.titleof(stead.here())) or state.heading
  state.picture = as_text(instead.get_picture())
  state.ways = as_text(instead.get_ways()) or ""
  screen.apply_theme()
end

local function read_inventory()
  local mode, mp = state.theme["inv.mode"], metaparser()
  local horizontal = string.find(mode, "^horizontal") ~= nil
  if not run.mode then return not mp and as_text(instead.get_inv(false)) or "" end
  local text = mode ~= "disabled" and as_text(instead.get_inv(horizontal)) or ""
  return state.prompt and parser.help(text) or text
end

local function give(command)
  local mp = metaparser()
  if not mp then return false, engine.env.iface:cmd(command) end
  return parser.watch(mp, function() return engine.env.iface:cmd(command) end)
end

--- Gives the library a command. `typed` is the player's own line, if that is what it stands for.
--- True if the game made use of it.
function engine.command(command, typed)
  local drawn = state.screen.last
  natives.begin_command()
  if run.mode then sound.note_ending(instead) end
  local cleared, text, status = give(command)
  sound.take(instead, listener.heard)
  text, state.prompt = as_text(text), engine.takes_typing() and (metaparser().prompt or "") or nil
  if not state.direct then
    if text then
      add_passage(text, typed, cleared)
      read_scene()
    end
    if text or status ~= false then state.inventory = read_inventory() end
    screen.show(page.tagged())
  end
  if state.screen.last ~= drawn or state.screen.points then screen.run_callback() end
  sprites.end_command()
  if instead.get_menu() then listener.wants_menu() end
  if instead.get_restart() then
    listener.restarts()
    engine.begin()
  end
  return text ~= nil or status == true
end

function engine.type(line)
  parser.set_line(metaparser(), line)
  state.completion = nil
  engine.command("@mp_key enter", line)
end

function engine.complete(line, word)
  state.completion = parser.complete(metaparser(), line, word)
end

--- Passes on a "kbd", "mouse", "text" or "event". Returns whether the game made a command of it,
--- and whether it then made use of that.
function engine.event(...)
  local command = as_text(engine.env.iface:input(...))
  return command ~= nil, command ~= nil and engine.command(command)
end

function engine.tick()
  local command = as_text(engine.env.stead.timer())
  if command then engine.command(command) end
end

local function load_extensions(env)
  local stead, own_type = env.stead, env.stead.type
  stead.proxy = config.api == "stead3" and sprites.wrap or nil
  for _, name in ipairs(EXTENSIONS) do
    stead.type = name == "sprites" and pixels.type or own_type
    env.dofile("[stead]/ext/" .. name .. ".lua")
  end
end

local function load_library()
  local env = library.new(CONSOLE)
  natives.add_to(env, config)
  env.LANG = run.language
  if not run.mode then format1.add_to(env) end
  preferences.guard(env, run.imported)
  snapshots.trust { env, state.pixels_class, sprites.wrap, sprites.save_nothing, pixels.type }
  engine.env = env
  env.dofile "[stead]/stead.lua"
  load_extensions(env)
  instead = config.api == "stead3" and object "instead" or env.stead
  instead.tiny = run.mode ~= "full" or nil
  -- Only later libraries than Debian's name it.
  instead.screen_dpi = env.instead_screen_dpi
  return env
end

--- Starts the game from its beginning, with new globals.
function engine.begin()
  state.passages, state.period, state.dice, state.render_callback = {}, 0, nil, nil
  state.sprites, state.shown_sprites, state.fonts = {}, {}, {}
  state.channels, state.music, state.starting = {}, nil, true
  screen.begin()
  local env = load_library()
  env.stead:init()
  state.starting = false
  env.dofile(config.entry)
  preferences.begin(env)
  env.game:ini()
  engine.command "look"
end

--- `new_listener` has `heard(sound)`, `wants_menu()` and `restarts()`.
function engine.configure(new_config, new_run, new_listener)
  if not new_config.has_library then errors.no_library() end
  config, run, listener = new_config, new_run, new_listener
end

--- Calls `action`, which runs the game's code, and returns its results. Errors say what to do.
function engine.run(action)
  local ok, result, more = xpcall(action, function(problem)
    return rawequal(problem, EXIT) and EXIT or errors.explain(problem)
  end)
  if ok then return result, more end
  if not rawequal(result, EXIT) then error(result, 0) end
  state.over, state.period = true, 0
  return true, true
end

return engine
