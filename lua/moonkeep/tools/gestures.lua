-- The commands that are no verbs, for the tools that play: switch, back, drag and walk.
-- A point can be any, so those here are only a sample.
local commands = require "moonkeep.kit.commands"
local geometry = require "moonkeep.kit.geometry"
local panels = require "moonkeep.kit.panels"
local regions = require "moonkeep.kit.regions"
local tracking = require "moonkeep.base.tracking"
local walks = require "moonkeep.kit.walks"
local world = require "moonkeep.kit.world"

local gestures = {}

local records = tracking.records

-- Farther than any screen reaches, so that a slider goes to its end.
local FAR = 5000
local GRID = 8

local function middle_of(polygon)
  local left, top, right, bottom = geometry.bounds(polygon)
  return geometry.round { (left + right) / 2, (top + bottom) / 2 }
end

--- Where a figure may be let go: far off each way, and on each figure of its panel.
function gestures.drop_points(figure)
  local points = { { -FAR, -FAR }, { FAR, FAR }, { -FAR, FAR }, { FAR, -FAR } }
  for _, other in ipairs(world.occupants(figure.room, "thing")) do
    local has_shape = type(other.area) == "table"
    local point = has_shape and middle_of(geometry.polygon(other.area)) or walks.point_of(other)
    points[#points + 1] = other ~= figure and point and geometry.round(point) or nil
  end
  return points
end

local function point_in(polygon)
  local left, top, right, bottom = geometry.bounds(polygon)
  local point = middle_of(polygon)
  for cell = 0, GRID * GRID - 1 do
    if geometry.contains(polygon, point) then break end
    point = geometry.round {
      left + (right - left) * (cell % GRID + 0.5) / GRID,
      top + (bottom - top) * (cell // GRID + 0.5) / GRID,
    }
  end
  return point
end

--- The regions of an actor's room that run a script, if the actor has feet to cross them with.
---@param actor? table the player by default
function gestures.live_regions(actor)
  actor = actor or world.player
  local live = {}
  for _, region in ipairs(actor.x and actor.y and regions.of(actor.room) or {}) do
    local entity = region.entity
    local has_script = type(entity.enter) == "function" or type(entity.leave) == "function"
    live[#live + 1] = has_script and region or nil
  end
  return live
end

--- Calls `add(id, command)` for a walk into each such region, or for walks out of it.
function gestures.each_walk(add)
  local feet = walks.point_of(world.player)
  for _, region in ipairs(gestures.live_regions()) do
    local title, points = records[region.entity].title, { point_in(region.polygon) }
    if geometry.contains(region.polygon, feet) then
      local left, top, right, bottom = geometry.bounds(region.polygon)
      local x, y = table.unpack(points[1])
      points = { { left - 2, y }, { right + 2, y }, { x, top - 2 }, { x, bottom + 2 } }
    end
    for _, point in ipairs(points) do
      local x, y = table.unpack(geometry.round(point))
      add(string.format("walk %s %d %d", title, x, y), { walk = { x = x, y = y } })
    end
  end
end

--- Those that can be given now, each as { id, command }.
function gestures.available()
  local list = {}
  local function add(id, command)
    list[#list + 1] = commands.is_possible(command) and { id = id, command = command } or nil
  end
  for _, player in ipairs(world.players()) do
    if player ~= world.player then add("switch " .. records[player].title, { switch = player }) end
  end
  add("back", { back = panels.closeup() })
  for _, figure in ipairs(panels.shown()[1] and world.within_reach() or {}) do
    local can_be_dragged = figure.drag and panels.of(figure)
    for _, point in ipairs(can_be_dragged and gestures.drop_points(figure) or {}) do
      local id = string.format("drag %s %d %d", records[figure].title, point[1], point[2])
      add(id, { drag = figure, x = point[1], y = point[2] })
    end
  end
  gestures.each_walk(add)
  return list
end

--- Whether `look` by itself runs a script.
function gestures.can_look_round()
  return type((panels.closeup() or world.get("room", world.player.room)).look) == "function"
end

return gestures
