-- Shortest paths inside a walk area: an outline and its holes, each a flat list of x, y.
local geometry = {}

local abs, huge, sqrt = math.abs, math.huge, math.sqrt

-- Positions are whole pixels, so one on a slanted edge can lie this far outside it.
local SLACK = 0.75

local function distance(a, b)
  return sqrt((a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2)
end

local function between(a, b, share)
  return { a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share }
end

function geometry.round(point)
  return { math.floor(point[1] + 0.5), math.floor(point[2] + 0.5) }
end

--- How far along a to b the point nearest to `point` lies, from 0 to 1.
local function project(point, a, b)
  local dx, dy = b[1] - a[1], b[2] - a[2]
  if dx == 0 and dy == 0 then return 0 end
  local share = ((point[1] - a[1]) * dx + (point[2] - a[2]) * dy) / (dx * dx + dy * dy)
  return math.max(0, math.min(1, share))
end

local function nearest_on_edges(area, point)
  local best, least = nil, huge
  for _, edge in ipairs(area.edges) do
    local candidate = between(edge[1], edge[2], project(point, edge[1], edge[2]))
    local gap = distance(candidate, point)
    if gap < least then best, least = candidate, gap end
  end
  return best, least
end

local function contains(area, point)
  local x, y, inside = point[1], point[2], false
  for _, edge in ipairs(area.edges) do
    local a, b = edge[1], edge[2]
    if (a[2] > y) ~= (b[2] > y) and x < a[1] + (y - a[2]) * (b[1] - a[1]) / (b[2] - a[2]) then
      inside = not inside
    end
  end
  return inside or select(2, nearest_on_edges(area, point)) <= SLACK
end

--- How far `point` lies to one side of the line through a and b, times that line's length.
local function side(a, b, point)
  return (b[1] - a[1]) * (point[2] - a[2]) - (b[2] - a[2]) * (point[1] - a[1])
end

--- Cuts the line wherever it meets an edge; each piece is then wholly in or wholly out.
local function in_sight(area, from, to)
  local cuts = { 0, 1 }
  for _, edge in ipairs(area.edges) do
    local near, far = side(edge[1], edge[2], from), side(edge[1], edge[2], to)
    if near * far < 0 and side(from, to, edge[1]) * side(from, to, edge[2]) <= 0 then
      cuts[#cuts + 1] = abs(near) / (abs(near) + abs(far))
    end
  end
  table.sort(cuts)
  for index = 2, #cuts do
    if not contains(area, between(from, to, (cuts[index - 1] + cuts[index]) / 2)) then
      return false
    end
  end
  return true
end

local areas = {}

local function area_of(polygons)
  local outlines = {}
  for index, polygon in ipairs(polygons) do outlines[index] = table.concat(polygon, ",") end
  local key = table.concat(outlines, ";")
  if areas[key] then return areas[key] end
  local area = { edges = {}, corners = {}, sight = {} }
  for _, polygon in ipairs(polygons) do
    local previous = { polygon[#polygon - 1], polygon[#polygon] }
    for index = 1, #polygon, 2 do
      local corner = { polygon[index], polygon[index + 1] }
      table.insert(area.edges, { previous, corner })
      table.insert(area.corners, corner)
      area.sight[corner], previous = {}, corner
    end
  end
  areas[key] = area
  return area
end

local function sees(area, a, b)
  if not (area.sight[a] and area.sight[b]) then return in_sight(area, a, b) end
  if area.sight[a][b] == nil then area.sight[a][b] = in_sight(area, a, b) end
  return area.sight[a][b]
end

local function nearest_inside(area, point)
  return contains(area, point) and point or geometry.round((nearest_on_edges(area, point)))
end

--- A* over the corners. If `goal` is cut off, ends at the nearest corner that can be reached.
local function search(area, start, goal)
  local open, cost, previous = { goal, table.unpack(area.corners) }, { [start] = 0 }, {}
  local current, closest = start, start
  while current and current ~= goal do
    local best, least = nil, huge
    for index, point in ipairs(open) do
      local through = cost[current] + distance(current, point)
      if through < (cost[point] or huge) and sees(area, current, point) then
        cost[point], previous[point] = through, current
      end
      local estimate = (cost[point] or huge) + distance(point, goal)
      if estimate < least then best, least = index, estimate end
    end
    current = best and table.remove(open, best)
    if current and distance(current, goal) <= distance(closest, goal) then closest = current end
  end
  local path = {}
  while closest do
    table.insert(path, 1, closest)
    closest = previous[closest]
  end
  return path
end

--- The points from `from` to as near `to` as the area allows. With no area, a straight line.
function geometry.path(polygons, from, to)
  if not polygons then return { from, to } end
  local area = area_of(polygons)
  local start = nearest_inside(area, from)
  local path = search(area, start, nearest_inside(area, to))
  if start ~= from then table.insert(path, 1, from) end
  return path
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

return geometry
