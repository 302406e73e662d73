-- INSTEAD's pixel API. Where it has a userdata, a game gets a table that holds a canvas.
local canvas = require "moonkeep.instead.canvas"
local sprites = require "moonkeep.instead.sprites"
local state = require "moonkeep.instead.state"

local pixels = {}

local floor, format, max, min, whole = math.floor, string.format, math.max, math.min, canvas.whole

local HEX = {}
for value = 0, 255 do HEX[value] = format("%02x", value) end

local function channel(value, default)
  return HEX[value] or HEX[whole(value, default) % 256]
end

local function colour(r, g, b, a, default_alpha)
  return channel(r) .. channel(g) .. channel(b) .. channel(a, default_alpha or 255)
end

local function object(source, scale)
  source.scale = scale
  return setmetatable({ __canvas = source, __proxy_type = true }, state.pixels_class)
end

local METHODS = {}

function METHODS.__save() end

function METHODS:size()
  return self.__canvas.width, self.__canvas.height, self.__canvas.scale
end

function METHODS:val(x, y, r, g, b, a)
  x, y = whole(x, -1), whole(y, -1)
  if r == nil or r == -1 then return canvas.get_pixel(self.__canvas, x, y) end
  canvas.set_pixel(self.__canvas, x, y, colour(r, g, b, a))
end

function METHODS:pixel(x, y, r, g, b, a)
  if r == nil then return end
  if channel(a, 255) == "ff" then return METHODS.val(self, x, y, r, g, b) end
  canvas.fill(self.__canvas, whole(x, -1), whole(y, -1), 1, 1, colour(r, g, b, a), true)
end

-- 0 is all of it.
local function extent(given, all)
  given = whole(given)
  return given == 0 and all or given
end

for name, default_alpha in next, { fill = 255, clear = 0 } do
  METHODS[name] = function(self, x, y, w, h, r, g, b, a)
    if b == nil then x, y, w, h, r, g, b, a = 0, 0, 0, 0, x, y, w, h end
    local target = self.__canvas
    canvas.fill(target, whole(x), whole(y), extent(w, target.width), extent(h, target.height),
      colour(r, g, b, a, default_alpha), name == "fill")
  end
end

for name, verb in next, { copy = "copy", blend = "compose" } do
  METHODS[name] = function(self, from_x, from_y, w, h, to, x, y)
    if type(from_x) == "table" then
      from_x, from_y, w, h, to, x, y = 0, 0, 0, 0, from_x, from_y, w
    end
    local source, target = self.__canvas, type(to) == "table" and sprites.find(to)
    if not target then return end
    canvas.blit(verb, source, whole(from_x), whole(from_y), extent(w, source.width),
      extent(h, source.height), target, whole(x), whole(y), 255)
  end
end

-- `points` is x, y, x, y... The step's rectangle holds them all, with a margin for smoothing.
local function shape(self, kind, points, ink)
  local target = self.__canvas
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for index = 1, #points - 1, 2 do
    local x, y = whole(points[index]), whole(points[index + 1])
    points[index], points[index + 1] = format("%d", x), format("%d", y)
    left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
  end
  left, top = max(left - 1, 0), max(top - 1, 0)
  local w, h = min(right + 2, target.width) - left, min(bottom + 2, target.height) - top
  if w <= 0 or h <= 0 then return end
  canvas.add(target,
    format("shape %d %d %d %d %s %s %s", left, top, w, h, kind, ink, table.concat(points, " ")))
end

for name, kind in next, { line = "line", lineAA = "smooth_line" } do
  METHODS[name] = function(self, x1, y1, x2, y2, r, g, b, a)
    shape(self, kind, { x1 or 0, y1 or 0, x2 or 0, y2 or 0 }, colour(r, g, b, a))
  end
end

for name, kind in next, { circle = "ring", circleAA = "smooth_ring", fill_circle = "disc" } do
  METHODS[name] = function(self, x, y, radius, r, g, b, a)
    x, y, radius = whole(x), whole(y), whole(radius) - (kind == "disc" and 1 or 0)
    if radius < 0 then return end
    shape(self, kind, { x - radius, y - radius, x + radius, y + radius }, colour(r, g, b, a))
  end
end

function METHODS:fill_triangle(x1, y1, x2, y2, x3, y3, r, g, b, a)
  local points = { x1 or 0, y1 or 0, x2 or 0, y2 or 0, x3 or 0, y3 or 0 }
  shape(self, "polygon", points, colour(r, g, b, a))
end

function METHODS:fill_poly(corners, r, g, b, a)
  local points = {}
  for index = 1, 2 * floor(#corners / 2) do points[index] = corners[index] end
  if #points >= 6 then shape(self, "polygon", points, colour(r, g, b, a)) end
end

function METHODS:new_scaled(across, down, smooth)
  across, down = tonumber(across) or 0, tonumber(down) or 0
  local source = self.__canvas
  return object(canvas.scaled(source, across, down == 0 and across or down, smooth), source.scale)
end

function METHODS:new_rotated(degrees, smooth)
  return object(canvas.rotated(self.__canvas, tonumber(degrees) or 0, smooth), self.__canvas.scale)
end

--- `type`, for the part of the library that takes only a userdata.
function pixels.type(value)
  local kind = type(value)
  return kind == "table" and getmetatable(value) == state.pixels_class and "userdata" or kind
end

function pixels.add_to(env)
  -- The library gives the table of methods a metatable of its own.
  local methods = {}
  for name, method in next, METHODS do methods[name] = method end
  state.pixels_class = { __index = methods }

  function env.instead_sprite_pixels(width, height, scale)
    if env.API == "stead2" then env.stead.type = pixels.type end
    if not tonumber(width) then
      local source = sprites.load(width)
      return source and object(source, tonumber(height) or 1)
    end
    width, height = math.floor(tonumber(width)), math.floor(tonumber(height) or -1)
    if width <= 0 or height <= 0 then return nil end
    return object(canvas.new(width, height), tonumber(scale) or 1)
  end
end

return pixels
