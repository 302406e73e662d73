-- The globals that INSTEAD's C core gives its Lua library.
local clock = require "moonkeep.ported.clock"
local errors = require "moonkeep.instead.errors"
local files = require "moonkeep.ported.files"
local host = require "moonkeep.base.host"
local state = require "moonkeep.instead.state"

local natives = {}

local find, gmatch, match, sub = string.find, string.gmatch, string.match, string.sub

-- Milliseconds. INSTEAD's own timer is no finer.
local SHORTEST_PERIOD = 10
local CHARACTER = "[^\128-\191][\128-\191]*"

local DRAWING = [[
  font_load sprite_alpha sprite_colorkey sprite_compose sprite_copy sprite_draw sprite_dup
  sprite_fill sprite_load sprite_pixel sprite_pixels sprite_rotate sprite_scale sprite_size
  sprite_text sprite_text_size noise1 noise2 noise3 noise4
]]
local WITHOUT_EFFECT = [[
  busy clipboard finger_pos font_free grab_events mouse_filter mouse_show music_callback
  render_callback sound sound_channel sound_free sound_load_mem sound_panning sounds_free
  sprite_free sprites_free text_input wait_use
]]
-- No theme is drawn, but games compute with its sizes.
local THEME = {
  ["scr.w"] = "800", ["scr.h"] = "600", ["scr.gfx.mode"] = "embedded",
  ["win.w"] = "500", ["win.h"] = "568", ["win.fnt.size"] = "16", ["win.fnt.height"] = "1",
  ["inv.w"] = "144", ["inv.h"] = "564", ["inv.fnt.size"] = "16", ["inv.mode"] = "vertical",
}

local function nothing() end

local function itself(value)
  return value
end

local function constant(first, second)
  if second then return function() return first, second end end
  return function() return first end
end

local function theme_var(name, value)
  if value == nil then
    return state.theme[name] or THEME[name] or find(name, ".col.", 1, true) and "gray" or "0"
  end
  if name == "scr.gfx.mode" and value == "direct" then errors.sprites() end
  state.theme[name] = tostring(value)
end

local function direct(on)
  if on then errors.sprites() end
  return false
end

local function set_timer(ms)
  ms = math.floor(tonumber(ms) or 0)
  state.period = ms > 0 and math.max(ms, SHORTEST_PERIOD) or 0
  state.due = state.period
end

local function read_folder(path)
  local folder, inside = match(path, "^%[(%w+)%]/(.*)")
  local names, at = host.ask("list", folder or "game", inside or path), 0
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

local function add_dice(env)
  local random = env.math.random
  env.instead_srandom = env.math.randomseed

  -- INSTEAD gives a fraction where `math.random` would refuse the range.
  function env.instead_random(low, high)
    low, high = math.floor(tonumber(low) or -1), math.floor(tonumber(high) or -1)
    if low >= 0 and high > low then return random(low, high) end
    if low > 0 and high == -1 then return random(low) end
    return random()
  end
end

--- `config` is the game's, from host/moonkeep/game/instead.py.
function natives.add_to(env, config)
  for name in gmatch(DRAWING, "%S+") do env["instead_" .. name] = errors.sprites end
  for name in gmatch(WITHOUT_EFFECT, "%S+") do env["instead_" .. name] = nothing end
  add_utf8(env)
  add_dice(env)
  -- STANDALONE turns off the library's own sandbox, which ours makes needless.
  env.API, env.PLATFORM, env.LANG = config.api, "UNIX", config.language
  env.DEBUG, env.STANDALONE = false, true
  env.doencfile, env.table_get_maxn = errors.encryption, highest_index
  env.newproxy = function() return setmetatable({}, {}) end

  local began = clock.ticks()
  function env.instead_ticks()
    clock.time() -- a look at the clock moves it, so that a busy-wait ends
    return clock.ticks() - began
  end

  env.instead_timer, env.instead_readdir = set_timer, read_folder
  env.instead_gamepath, env.instead_exepath = constant ".", constant "."
  env.instead_savepath, env.instead_realpath = constant "[saves]", itself
  env.instead_steadpath = constant "[stead]"
  env.instead_theme_var, env.instead_theme_name = theme_var, constant "default"
  env.instead_screen_size, env.instead_mouse_pos = constant(800, 600), constant(0, 0)
  env.instead_direct, env.instead_font_scaled_size = direct, itself
  env.instead_sound_load, env.instead_sound_volume = itself, constant(127)

  local paths = { "./?.lua" }
  for _, folder in ipairs(config.folders) do
    files.mount("[" .. folder .. "]/", folder)
    paths[#paths + 1] = "[" .. folder .. "]/?.lua"
  end
  env.package.path = table.concat(paths, ";")
end

return natives
