-- What INSTEAD's window would show, as a canvas: the page laid over the theme's background, with
-- what the render callback draws on top. In direct mode the game draws all of it.
local canvas = require "moonkeep.instead.canvas"
local encoding = require "moonkeep.instead.encoding"
local json = require "moonkeep.base.json"
local lookups = require "moonkeep.instead.lookups"
local recipes = require "moonkeep.instead.recipes"
local sprites = require "moonkeep.instead.sprites"
local state = require "moonkeep.instead.state"

local screen = {}

local gmatch, whole = string.gmatch, canvas.whole

local ALIASES = {
  ["scr.gfx.use"] = "scr.gfx.cursor.use", ["win.gfx.h"] = "scr.gfx.h", ["inv.horiz"] = "inv.mode",
  ["menu.buttonx"] = "menu.button.x", ["menu.buttony"] = "menu.button.y",
}

-- As theme.ini has it, and its name.
local first_theme, theme_name

local function flat_canvas(colour)
  local new = canvas.new(tonumber(state.theme["scr.w"]), tonumber(state.theme["scr.h"]))
  canvas.fill(new, 0, 0, new.width, new.height, colour)
  new.flat = true
  return new
end

local function plain_background()
  return flat_canvas(lookups.colour(state.theme["scr.col.bg"]))
end

local function load_background()
  local name = state.theme["scr.gfx.bg"] or ""
  local sprite = sprites.find(name)
  local picture = sprite or name ~= "" and sprites.load(name)
  if not picture then return plain_background() end
  local new = flat_canvas "000000ff"
  if sprite and sprite.width >= new.width and sprite.height >= new.height then return sprite end
  local x = math.max(0, whole((new.width - picture.width) / 2))
  local y = math.max(0, whole((new.height - picture.height) / 2))
  canvas.blit("copy", picture, 0, 0, new.width, new.height, new, x, y, 255)
  return new
end

function screen.configure(config)
  first_theme, theme_name = config.theme, config.theme_name
end

--- Goes back to the game's theme.ini and an empty screen.
function screen.begin()
  state.theme = {}
  for key, value in next, first_theme do state.theme[key] = value end
  state.direct, state.background = state.theme["scr.gfx.mode"] == "direct", load_background()
  state.screen, state.theme_changed = plain_background(), true
  state.bare_background = (state.theme["scr.gfx.bg"] or "") == "" and state.background.last
end

--- INSTEAD puts off the changes to a theme until it next writes the page.
function screen.apply_theme()
  if not state.theme_changed then return end
  -- With no picture, the background follows the theme's colour until the game draws on it.
  if state.background_changed or state.bare_background == state.background.last then
    state.background = load_background()
    state.bare_background = (state.theme["scr.gfx.bg"] or "") == "" and state.background.last
  end
  local changes = {}
  for key, value in next, state.theme do
    if value ~= first_theme[key] then changes[key] = value end
  end
  state.theme_changes, state.theme_changed, state.background_changed = changes, false, false
end

-- The last page as a step has it, which most ticks leave as it was.
local written = {}

local function write(page)
  if written.page == page and written.theme == state.theme_changes then return written end
  local text = json.encode { words = page, theme = state.theme_changes }
  local names, seen = {}, {}
  for name in gmatch(text, "spr:%w+") do
    if not seen[name] then names[#names + 1], seen[name] = name, true end
  end
  written = { page = page, theme = state.theme_changes, names = names }
  written.text = "words " .. recipes.escape(text)
  return written
end

--- Lays `page` over the background, in place of what the screen showed.
function screen.show(page)
  local text, names = write(page).text, written.names
  -- The words have a step of their own, so that a shortcut need not repeat them.
  if not (state.words and state.words[1] == text) then state.words = { text } end
  local step, shown = { "page", false, state.words, canvas.picture(state.background) }, {}
  for _, name in ipairs(names) do
    shown[name] = sprites.find(name) or state.shown_sprites[name]
    if shown[name] then
      step[1], step[#step + 1] = step[1] .. " " .. name, canvas.picture(shown[name])
    end
  end
  state.shown_sprites = shown
  canvas.restart(state.screen, step)
end

function screen.run_callback()
  state.in_callback = true
  if state.render_callback then state.render_callback() end
  state.in_callback = false
end

--- The recipe of what the screen shows.
function screen.recipe()
  return recipes.write(state.screen.last)
end

local function cursor(key)
  local name = state.theme[key] or ""
  local sprite = state.sprites[name] or state.shown_sprites[name]
  return sprite and recipes.write(sprite.last) or "file " .. recipes.escape(name) .. "|"
end

--- The recipes of the plain cursor and of the one that holds an item, and their hot spot.
function screen.cursors()
  local x, y = state.theme["scr.gfx.cursor.x"], state.theme["scr.gfx.cursor.y"]
  return { cursor "scr.gfx.cursor.normal", cursor "scr.gfx.cursor.use", tonumber(x), tonumber(y) }
end

local NATIVES = {}

function NATIVES.theme_var(key, value)
  if value == nil then return state.theme[ALIASES[key] or key] end
  key, value = lookups.theme_value(tostring(key), encoding.decode(tostring(value)))
  if not key or key == "scr.w" or key == "scr.h" then return end
  state.theme[key], state.theme_changed = value, true
  if key == "scr.gfx.bg" then state.background_changed = true end
  if key == "scr.gfx.mode" then state.direct = value == "direct" end
end

function NATIVES.theme_name()
  return theme_name
end

function NATIVES.direct(on)
  if type(on) ~= "boolean" then return state.direct end
  state.direct = on or state.theme["scr.gfx.mode"] == "direct"
  return true
end

function NATIVES.render_callback(callback)
  state.render_callback = type(callback) == "function" and callback or nil
  return false
end

-- A save must go on in the same way on any display, so the theme's size stands for it.
function NATIVES.screen_size()
  return tonumber(first_theme["scr.w"]), tonumber(first_theme["scr.h"])
end

function NATIVES.screen_dpi()
  return 96
end

function screen.add_to(env)
  for name, native in next, NATIVES do env["instead_" .. name] = native end
end

return screen
