-- A save is replayed, so a run that release 1 began must get the answers that it got then, even
-- those that INSTEAD would not give. Such a run is known by having no second argument.
local clock = require "moonkeep.ported.clock"
local state = require "moonkeep.instead.state"

local format1 = {}

local THEME = {
  ["scr.w"] = "800", ["scr.h"] = "600", ["scr.gfx.mode"] = "embedded",
  ["win.w"] = "500", ["win.h"] = "568", ["win.fnt.size"] = "16", ["win.fnt.height"] = "1",
  ["inv.w"] = "144", ["inv.h"] = "564", ["inv.fnt.size"] = "16", ["inv.mode"] = "vertical",
}
local WITHOUT_EFFECT = [[
  clipboard grab_events mouse_filter mouse_show render_callback sound sound_channel text_input
  wait_use
]]

local function nothing() end

--- Call it after the other natives are in `env`.
function format1.add_to(env)
  for name in string.gmatch(WITHOUT_EFFECT, "%S+") do env["instead_" .. name] = nothing end
  local set_theme, began = env.instead_theme_var, clock.ticks()
  state.format1_theme = {}

  function env.instead_theme_var(key, value)
    if value == nil then
      local default = string.find(key, ".col.", 1, true) and "gray" or "0"
      return state.format1_theme[key] or THEME[key] or default
    end
    state.format1_theme[key] = tostring(value)
    set_theme(key, value)
  end

  function env.instead_ticks()
    clock.time()
    return clock.ticks() - began
  end

  env.instead_srandom = env.math.randomseed
  function env.instead_theme_name() return "default" end
  function env.instead_screen_size() return 800, 600 end
  function env.instead_mouse_pos() return 0, 0 end
  function env.instead_font_scaled_size(size) return size end
  function env.instead_sound_volume() return 127 end
  local direct = env.instead_direct
  function env.instead_direct(on) return direct(on) and on ~= false end
end

return format1
