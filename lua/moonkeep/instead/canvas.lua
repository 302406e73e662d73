-- Something to draw on: a sprite, a `pixels` object, the background or the screen. It holds no
-- pixels, only the last step of its recipe, so a shortcut covers it as it does any other data.
--   { width, height, last, steps, most_steps, opaque, flat, points }
-- `flat` is for the screen and the background, which have no alpha. `points` holds the colours of
-- single pixels, by their index, until the next step needs them.
local host = require "moonkeep.base.host"
local plots = require "moonkeep.instead.plots"
local recipes = require "moonkeep.instead.recipes"

local canvas = {}

local floor, format, max, min = math.floor, string.format, math.max, math.min

local MAX_SIDE, MAX_PIXELS = 16384, 4096 * 4096
local STEPS_BEFORE_PRUNING = 256
local ROWS_READ = 32
local FAR = 2 ^ 20

-- Every canvas that may be alive, and the bytes that INSTEAD would hold for them.
local alive, bytes, most_bytes = setmetatable({}, { __mode = "k" }), 0, math.huge

function canvas.limit_memory(megabytes)
  most_bytes = megabytes * 2 ^ 20
end

local function is_over_the_limit()
  return bytes + 1024 * collectgarbage("count") > most_bytes
end

--- Counts a canvas against the game's memory.
function canvas.count(target)
  alive[target], bytes = true, bytes + 4 * target.width * target.height
  if not is_over_the_limit() then return end
  collectgarbage()
  bytes = 0
  for other in next, alive do bytes = bytes + 4 * other.width * other.height end
  if is_over_the_limit() then error("not enough memory", 0) end
end

local SMALL = {}
for number = 0, 2048 do SMALL[number] = number end

--- A game's argument as C would take it for an int, within reach of any picture.
function canvas.whole(value, default)
  if SMALL[value] then return SMALL[value] end
  value = tonumber(value)
  if not value or value ~= value then return default or 0 end
  return floor(value < 0 and 0 - floor(min(-value, FAR)) or min(value, FAR))
end

--- Raises the game's error for a size that no picture may have.
function canvas.check_size(width, height)
  if width <= MAX_SIDE and height <= MAX_SIDE and width * height <= MAX_PIXELS then return end
  error(format("a sprite of %.0f by %.0f pixels is too large. The most is %d a side, and %d in all",
    width, height, MAX_SIDE, MAX_PIXELS), 0)
end

--- With no `last` step, it is transparent.
function canvas.new(width, height, last, opaque)
  canvas.check_size(width, height)
  local new = {
    width = width,
    height = height,
    last = last or { format("blank %d %d", width, height) },
    steps = 0,
    most_steps = STEPS_BEFORE_PRUNING,
    opaque = opaque,
  }
  canvas.count(new)
  return new
end

local function append(target, text, source)
  target.last, target.steps = { text, target.last, source }, target.steps + 1
  if target.steps <= target.most_steps then return end
  target.last, target.steps = recipes.prune(target.last)
  target.most_steps = max(target.most_steps, 2 * target.steps)
end

--- Makes a picture of the same size all that `target` shows.
function canvas.restart(target, last)
  target.last, target.steps, target.points = last, 0, nil
end

local function settle_points(target)
  local points = target.points
  local index, colour = next(points)
  target.points = nil
  if next(points, index) then
    target.last = plots.step(target.last, target.width, target.height, points)
  else
    local x, y = index % target.width, floor(index / target.width)
    append(target, format("fill %d %d 1 1 %s", x, y, colour))
  end
end

local plotted = {}

--- No canvas keeps `points` between commands, where a patch would hold them.
function canvas.end_command()
  for index = #plotted, 1, -1 do
    if plotted[index].points then settle_points(plotted[index]) end
    plotted[index] = nil
  end
end

--- The step that stands for what `source` shows now.
function canvas.picture(source)
  if source.points then settle_points(source) end
  return source.last
end

--- Adds a step. Unless it changes the whole picture, its text begins with a verb and a rectangle.
function canvas.add(target, text, source)
  if target.points then settle_points(target) end
  append(target, text, source)
end

local function is_opaque(colour)
  return string.sub(colour, 7) == "ff"
end

local function clip(target, x, y, w, h)
  local left, top = max(x, 0), max(y, 0)
  return left, top, min(x + w, target.width) - left, min(y + h, target.height) - top
end

--- `colour` is eight hex digits. With `blends`, what lies under a translucent one shows through.
function canvas.fill(target, x, y, w, h, colour, blends)
  x, y, w, h = clip(target, x, y, w, h)
  if w <= 0 or h <= 0 then return end
  local opaque = is_opaque(colour)
  if blends and not opaque then
    return canvas.add(target, format("tint %d %d %d %d %s", x, y, w, h, colour))
  end
  local is_whole = w == target.width and h == target.height
  target.opaque = opaque and (is_whole or target.opaque)
  if is_whole then return canvas.restart(target, { format("solid %d %d %s", w, h, colour) }) end
  canvas.add(target, format("fill %d %d %d %d %s", x, y, w, h, colour))
end

function canvas.set_pixel(target, x, y, colour)
  if x < 0 or y < 0 or x >= target.width or y >= target.height then return end
  if target.flat then colour = string.sub(colour, 1, 6) .. "ff" end
  if target.opaque then target.opaque = is_opaque(colour) end
  if not target.points then target.points, plotted[#plotted + 1] = {}, target end
  target.points[y * target.width + x] = colour
end

local rows_of = setmetatable({}, { __mode = "k" })

--- Red, green, blue and alpha, or nothing outside the picture.
function canvas.get_pixel(source, x, y)
  if x < 0 or y < 0 or x >= source.width or y >= source.height then return end
  local colour = source.points and source.points[y * source.width + x]
  if colour then
    local r, g, b, a = string.match(colour, "(..)(..)(..)(..)")
    return tonumber(r, 16), tonumber(g, 16), tonumber(b, 16), tonumber(a, 16)
  end
  local rows, top = rows_of[source.last] or {}, y - y % ROWS_READ
  if not rows[top] then
    local recipe = recipes.write(source.last)
    plots.note_reading(recipe)
    rows_of[source.last] = rows
    rows[top] = host.ask("pixels", recipe, format("%d %d", top, ROWS_READ))[1]
  end
  local at = 4 * ((y - top) * source.width + x)
  return string.byte(rows[top], at + 1, at + 4)
end

--- Puts a part of `source` at `x`, `y`. The verb is "copy", which replaces what is there, "draw",
--- which blends as SDL does, or "compose", which is also right on a translucent picture.
function canvas.blit(verb, source, from_x, from_y, w, h, target, x, y, alpha)
  local left, top
  left, top, w, h = clip(source, from_x, from_y, w, h)
  from_x, from_y = from_x - x, from_y - y
  x, y, w, h = clip(target, left - from_x, top - from_y, w, h)
  if w <= 0 or h <= 0 or alpha <= 0 then return end
  local picture = canvas.picture(source)
  if source.opaque and alpha >= 255 or verb == "copy" and target.flat then verb = "paste" end
  local replaces = verb == "copy" or verb == "paste"
  if replaces and w == target.width and h == target.height then
    target.opaque = verb == "paste"
    local is_same = w == source.width and h == source.height and (source.opaque or verb == "copy")
    if is_same then return canvas.restart(target, picture) end
    canvas.restart(target, { format("solid %d %d 000000ff", w, h) })
  end
  target.opaque = target.opaque and verb ~= "copy"
  local text = format("%s %d %d %d %d %d %d", verb, x, y, w, h, x + from_x, y + from_y)
  canvas.add(target, replaces and text or format("%s %d", text, min(alpha, 255)), picture)
end

--- A new canvas that shows the same, changed by `step` if there is one.
function canvas.copy(source, step)
  local picture = canvas.picture(source)
  if step then return canvas.new(source.width, source.height, { step, picture }) end
  return canvas.new(source.width, source.height, picture, source.opaque)
end

--- A negative factor mirrors it.
function canvas.scaled(source, across, down, smooth)
  local width = max(1, floor(source.width * math.abs(across) + 0.5))
  local height = max(1, floor(source.height * math.abs(down) + 0.5))
  canvas.check_size(width, height)
  local text = format("scale %d %d %d", across < 0 and -width or width,
    down < 0 and -height or height, smooth and 1 or 0)
  return canvas.new(width, height, { text, false, canvas.picture(source) }, source.opaque)
end

--- Anticlockwise, in a picture of the size that INSTEAD would give it.
function canvas.rotated(source, degrees, smooth)
  local width, height, picture = source.width, source.height, canvas.picture(source)
  if not (math.abs(degrees) > 0.001 and degrees - degrees == 0) then return canvas.copy(source) end
  local cos, sin = math.abs(math.cos(math.rad(degrees))), math.abs(math.sin(math.rad(degrees)))
  local across, down = floor(width / 2), floor(height / 2)
  width = 2 * max(1, math.ceil(cos * across + sin * down))
  height = 2 * max(1, math.ceil(sin * across + cos * down))
  local text = format("rotate %d %d %d %.4f", width, height, smooth and 1 or 0, degrees % 360)
  return canvas.new(width, height, { text, false, picture })
end

return canvas
