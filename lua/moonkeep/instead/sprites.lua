-- INSTEAD's sprite API. A game knows each sprite by a name such as "spr:12".
local canvas = require "moonkeep.instead.canvas"
local encoding = require "moonkeep.instead.encoding"
local lookups = require "moonkeep.instead.lookups"
local recipes = require "moonkeep.instead.recipes"
local state = require "moonkeep.instead.state"

local sprites = {}

local format, match, whole = string.format, string.match, canvas.whole

-- STEAD3 wraps a sprite in an object, which then keeps it alive in place of `state.sprites`.
local wrapped = setmetatable({}, { __mode = "v" })
-- The page may yet name a sprite whose object is already gone.
local made_in_this_command = {}

--- The canvas that a name or a `pixels` object stands for, or nil.
function sprites.find(name)
  if type(name) == "table" then return rawget(name, "__canvas") end
  if name == "screen" then
    return (state.direct or state.in_callback) and state.screen or state.background
  end
  return state.sprites[name] or wrapped[name]
end

local find = sprites.find

function sprites.end_command()
  canvas.end_command()
  if made_in_this_command[1] then made_in_this_command = {} end
end

--- Call it with each table that a shortcut has made.
function sprites.notice(object)
  if not rawget(object, "most_steps") then return end
  canvas.count(object)
  if object.wrapped then wrapped[object.name] = object end
end

function sprites.save_nothing() end

--- Stands in for STEAD3's `proxy`, whose closures no shortcut could hold.
function sprites.wrap(object)
  local sprite = state.sprites[rawget(object, "spr") or false]
  if sprite then
    state.sprites[sprite.name], wrapped[sprite.name] = nil, sprite
    object.__canvas, sprite.wrapped = sprite, true
    made_in_this_command[#made_in_this_command + 1] = sprite
  end
  object.__proxy_type, object.__save = true, sprites.save_nothing
  return object
end

local function named(sprite, wish)
  if not sprite then return nil end
  state.sprites_made = state.sprites_made + 1
  sprite.name = type(wish) == "string" and not find(wish) and wish or "spr:" .. state.sprites_made
  state.sprites[sprite.name] = sprite
  return sprite.name
end

--- A new canvas from a file or another of INSTEAD's names for a picture, or nil.
function sprites.load(name)
  if type(name) ~= "string" then return nil end
  local sprite = name ~= "screen" and find(name)
  if sprite then return canvas.copy(sprite) end
  local width, height = match(name, "^blank:(%d+)x(%d+)$")
  if width then
    width, height = tonumber(width), tonumber(height)
    return width > 0 and height > 0 and canvas.new(width, height) or nil
  end
  name = encoding.file_name(name)
  local opaque
  width, height, opaque = lookups.picture(name)
  return width and canvas.new(width, height, { "file " .. recipes.escape(name) }, opaque)
end

--- A `pixels` object as it is shown, at its own scale.
function sprites.shown(source)
  local sprite = find(source)
  if type(source) ~= "table" or not sprite or sprite.scale == 1 then return sprite end
  return canvas.scaled(sprite, sprite.scale, sprite.scale)
end

local function colour_of(name, default)
  return name and lookups.colour(tostring(name)) or string.sub(state.theme[default], 2) .. "ff"
end

-- A font's name holds all that there is to know of it, so it needs no freeing.
local function font_of(name)
  return match(state.fonts[name or false] or tostring(name), "^fnt:(%d+):(.*)")
end

local NATIVES = {}

function NATIVES.font_load(file, size, wish)
  size = math.abs(whole(size, tonumber(state.theme["win.fnt.size"])))
  if type(file) ~= "string" or size == 0 then return nil end
  canvas.check_size(size, size)
  local name = format("fnt:%d:%s", size, encoding.file_name(file))
  if not lookups.text_size(format("%d", size), encoding.file_name(file), 0, "") then return nil end
  if type(wish) ~= "string" or state.fonts[wish] then return name end
  state.fonts[wish] = name
  return wish
end

function NATIVES.font_free(name)
  state.fonts[name or false] = nil
end

function NATIVES.font_scaled_size(size)
  return whole(size, tonumber(state.theme["win.fnt.size"]))
end

function NATIVES.sprite_text_size(font, text, style)
  local size, file = font_of(font)
  if size then return lookups.text_size(size, file, whole(style), tostring(text or "")) end
end

function NATIVES.sprite_text(font, text, colour, style, wish)
  local width, height = NATIVES.sprite_text_size(font, text, style)
  if not width or width == 0 then return nil end
  local size, file = font_of(font)
  local step = format("text %s %s %d %s %s", size, recipes.escape(file), whole(style),
    colour_of(colour, "win.col.fg"), recipes.escape(tostring(text)))
  return named(canvas.new(width, height, { step }), wish)
end

function NATIVES.sprite_load(source, wish)
  if type(source) ~= "table" then return named(sprites.load(source), wish) end
  return find(source) and named(canvas.copy(sprites.shown(source)), wish)
end

function NATIVES.sprite_free(name)
  state.sprites[name or false] = nil
end

function NATIVES.sprites_free()
  state.sprites, state.fonts = {}, {}
end

function NATIVES.sprite_size(name)
  local sprite = find(name)
  if sprite then return sprite.width, sprite.height end
end

function NATIVES.sprite_dup(name, wish)
  return find(name) and named(canvas.copy(find(name)), wish)
end

function NATIVES.sprite_alpha(name, alpha, wish)
  local step = format("fade %d", math.max(0, math.min(whole(alpha, 255), 255)))
  return find(name) and named(canvas.copy(find(name), step), wish)
end

function NATIVES.sprite_scale(name, across, down, smooth, wish)
  across, down = tonumber(across) or 0, tonumber(down) or 0
  across = across == 0 and 1 or across
  down = down == 0 and across or down
  return find(name) and named(canvas.scaled(find(name), across, down, smooth), wish)
end

function NATIVES.sprite_rotate(name, degrees, smooth, wish)
  return find(name) and named(canvas.rotated(find(name), tonumber(degrees) or 1, smooth), wish)
end

function NATIVES.sprite_colorkey(name, colour)
  local sprite = find(name)
  if not (sprite and colour) or sprite.flat then return end
  canvas.add(sprite, "key " .. colour_of(colour, "scr.col.bg"))
  sprite.opaque = false
end

-- -1 is all of it.
local function extent(given, all)
  given = whole(given, -1)
  return given == -1 and all or given
end

function NATIVES.sprite_fill(name, x, y, w, h, colour)
  local target = find(name)
  if not target then return nil end
  canvas.fill(target, whole(x), whole(y), extent(w, target.width), extent(h, target.height),
    colour_of(colour, "scr.col.bg"))
  return true
end

function NATIVES.sprite_pixel(name, x, y, colour, alpha)
  local target = find(name)
  if not target then return nil end
  x, y = whole(x), whole(y)
  if colour then
    colour = string.sub(colour_of(colour, "scr.col.bg"), 1, 6)
    canvas.set_pixel(target, x, y, format("%s%02x", colour, whole(alpha, 255) % 256))
  end
  return canvas.get_pixel(target, x, y)
end

for _, verb in ipairs { "draw", "copy", "compose" } do
  NATIVES["sprite_" .. verb] = function(from, from_x, from_y, w, h, to, x, y, alpha)
    local source, target = sprites.shown(from), find(to)
    if not (source and target) then return nil end
    canvas.blit(verb, source, whole(from_x), whole(from_y), extent(w, source.width),
      extent(h, source.height), target, whole(x), whole(y),
      verb == "draw" and whole(alpha, 255) or 255)
    return true
  end
end

function sprites.add_to(env)
  for name, native in next, NATIVES do env["instead_" .. name] = native end
end

return sprites
