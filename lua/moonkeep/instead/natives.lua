-- The globals that INSTEAD's C core gives its Lua library.
local bits = require "moonkeep.instead.bits"
local canvas = require "moonkeep.instead.canvas"
local clock = require "moonkeep.ported.clock"
local dice = require "moonkeep.instead.dice"
local errors = require "moonkeep.instead.errors"
local files = require "moonkeep.ported.files"
local host = require "moonkeep.base.host"
local noise = require "moonkeep.instead.noise"
local pixels = require "moonkeep.instead.pixels"
local screen = require "moonkeep.instead.screen"
local sound = require "moonkeep.instead.sound"
local sprites = require "moonkeep.instead.sprites"
local state = require "moonkeep.instead.state"

local natives = {}

local gmatch, match, sub = string.gmatch, string.match, string.sub

-- Milliseconds. INSTEAD's own timer is no finer.
local SHORTEST_PERIOD = 10
-- A command that looks at the ticks more often than this is waiting for them.
local FREE_LOOKS = 1000
local CHARACTER = "[^\128-\191][\128-\191]*"

local PARTS = { bits, dice, noise, pixels, screen, sound, sprites }
local WITHOUT_EFFECT = "busy finger_pos music_callback sound_free sound_load_mem"
-- Each gives what it was last set to.
local SWITCHES = {
  clipboard = "", grab_events = false, mouse_filter = 400, mouse_show = true, text_input = true,
  wait_use = true,
}

local function nothing() end

local function itself(value)
  return value
end

local function constant(value)
  return function() return value end
end

local function set_timer(ms)
  ms = math.floor(tonumber(ms) or 0)
  state.period = ms > 0 and math.max(ms, SHORTEST_PERIOD) or 0
  state.due = state.period
end

local function mouse_pos(x, y)
  local pointer = state.pointer
  state.reads_pointer = true
  if tonumber(x) and tonumber(y) then pointer[1], pointer[2] = canvas.whole(x), canvas.whole(y) end
  return pointer[1], pointer[2], pointer[3]
end

local function add_switches(env)
  for name, default in next, SWITCHES do
    state.switches[name] = default
    env["instead_" .. name] = function(value)
      local old = state.switches[name]
      if type(value) == type(default) then state.switches[name] = value end
      return old
    end
  end
end

local looks = 0

function natives.begin_command()
  looks = 0
end

local function add_ticks(env)
  local began = clock.ticks()
  function env.instead_ticks()
    looks = looks + 1
    -- A look at the clock moves it, so that a busy-wait ends.
    if looks > FREE_LOOKS or state.starting then clock.time() end
    return clock.ticks() - began
  end
end

local function read_folder(mounts, path)
  local folder, inside = "game", path
  for _, mount in ipairs(mounts) do
    if sub(path .. "/", 1, #mount) == mount then folder, inside = mount, sub(path, #mount + 1) end
  end
  local names, at = host.ask("list", folder, inside), 0
  return function()
    at = at + 1
    return names[at]
  end
end

local function highest_index(t)
  local highest = 0
  for key in next, t do
    if type(key) == "number" and key > highest then highest = key end
  end
  return highest
end

local function add_utf8(env)
  function env.utf8_next(text, at)
    return #(match(text or "", "^.[\128-\191]*", at) or "")
  end

  function env.utf8_prev(text, at)
    return #(match(sub(text or "", 1, at), CHARACTER .. "$") or "")
  end

  function env.utf8_char(text, number)
    local count = 0
    for character in gmatch(text or "", CHARACTER) do
      count = count + 1
      if count == (number or 1) then return character end
    end
  end

  function env.utf8_len(text)
    return (select(2, string.gsub(text or "", CHARACTER, "")))
  end
end

--- `config` is the game's, from host/moonkeep/kinds/instead/opening.py.
function natives.add_to(env, config)
  for name in gmatch(WITHOUT_EFFECT, "%S+") do env["instead_" .. name] = nothing end
  for _, part in ipairs(PARTS) do part.add_to(env) end
  add_switches(env)
  add_ticks(env)
  add_utf8(env)
  -- STANDALONE turns off the library's own sandbox, which ours makes needless.
  env.API, env.PLATFORM = config.api, "UNIX"
  env.DEBUG, env.STANDALONE = false, true
  env.doencfile, env.table_get_maxn = errors.encryption, highest_index
  env.instead_timer, env.instead_mouse_pos = set_timer, mouse_pos
  function env.instead_readdir(path) return read_folder(config.mounts, path) end
  env.instead_gamepath, env.instead_exepath = constant ".", constant "."
  env.instead_savepath, env.instead_realpath = constant "[saves]", itself
  env.instead_steadpath, env.instead_themespath = constant "[stead]", constant "[themes]"

  local paths = { "./?.lua" }
  for _, mount in ipairs(config.mounts) do files.mount(mount, mount) end
  for _, path in ipairs(config.paths) do paths[#paths + 1] = path end
  env.package.path = table.concat(paths, ";")
end

return natives
