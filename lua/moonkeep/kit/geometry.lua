-- Points, each { x, y }; paths, each a list of them; and shapes, each a flat list of numbers.
local geometry = {}

local abs, huge, sqrt = math.abs, math.huge, math.sqrt

local DIAGONAL = math.tan(math.pi / 8)

local function distance(a, b)
  return sqrt((a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2)
end

local function between(a, b, share)
  return { a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share }
end

function geometry.round(point)
  return { math.floor(point[1] + 0.5), math.floor(point[2] + 0.5) }
end

geometry.distance = distance

--- A shape as a polygon. Four numbers are a rectangle: x, y, width and height.
function geometry.polygon(shape)
  if #shape ~= 4 then return shape end
  local left, top, right, bottom = shape[1], shape[2], shape[1] + shape[3], shape[2] + shape[4]
  return { left, top, right, top, right, bottom, left, bottom }
end

--- A polygon's left, top, right and bottom.
function geometry.bounds(polygon)
  local left, top, right, bottom = huge, huge, -huge, -huge
  for index = 1, #polygon, 2 do
    local x, y = polygon[index], polygon[index + 1]
    left, top = math.min(left, x), math.min(top, y)
    right, bottom = math.max(right, x), math.max(bottom, y)
  end
  return left, top, right, bottom
end

--- Whether a point is inside a polygon or on its edge.
function geometry.contains(polygon, point)
  local x, y, inside = point[1], point[2], false
  local ax, ay = polygon[#polygon - 1], polygon[#polygon]
  for index = 1, #polygon, 2 do
    local bx, by = polygon[index], polygon[index + 1]
    local side = (bx - ax) * (y - ay) - (by - ay) * (x - ax)
    if abs(side) < 1e-6 and (x - ax) * (x - bx) + (y - ay) * (y - by) <= 0 then return true end
    if (ay > y) ~= (by > y) and (side > 0) == (by > ay) then inside = not inside end
    ax, ay = bx, by
  end
  return inside
end

--- Whether any leg of a path meets a rectangle.
function geometry.meets(path, left, top, right, bottom)
  for index = 2, #path do
    local ax, ay, bx, by = path[index - 1][1], path[index - 1][2], path[index][1], path[index][2]
    local aside = (bx - ax) * (top + bottom - 2 * ay) - (by - ay) * (left + right - 2 * ax)
    if math.max(ax, bx) >= left and math.min(ax, bx) <= right
      and math.max(ay, by) >= top and math.min(ay, by) <= bottom
      and abs(aside) <= abs(bx - ax) * (bottom - top) + abs(by - ay) * (right - left) then
      return true
    end
  end
  return false
end

function geometry.length(path)
  local length = 0
  for index = 2, #path do length = length + distance(path[index - 1], path[index]) end
  return length
end

--- What is left of a path once this share of it has been walked.
function geometry.remainder(path, share)
  local ahead = geometry.length(path) * share
  for index = 2, #path do
    local leg = distance(path[index - 1], path[index])
    if ahead < leg then
      return { between(path[index - 1], path[index], ahead / leg), table.unpack(path, index) }
    end
    ahead = ahead - leg
  end
  return { path[#path] }
end

--- The compass direction from one point to another, or nil if they are the same.
function geometry.direction(from, to)
  local dx, dy = to[1] - from[1], to[2] - from[2]
  if dx == 0 and dy == 0 then return nil end
  if abs(dx) >= abs(dy) then return dx > 0 and "east" or "west" end
  return dy > 0 and "south" or "north"
end

--- Such as "northeast", or nil if the way from one point to another is nearer to an axis.
function geometry.diagonal(from, to)
  local dx, dy = to[1] - from[1], to[2] - from[2]
  if math.min(abs(dx), abs(dy)) <= math.max(abs(dx), abs(dy)) * DIAGONAL then return nil end
  return (dy > 0 and "south" or "north") .. (dx > 0 and "east" or "west")
end

return geometry
