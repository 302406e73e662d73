-- The walks that are under way. An actor's x and y change when its walk ends, not on the way.
--
-- A walk is an action with an `actor`, a `path` and the point that it was `to`. It may go `toward`
-- a figure, whose feet it expects at `aim`. It has the regions' `crossings` that lie ahead.
local geometry = require "moonkeep.kit.geometry"
local scheduler = require "moonkeep.kit.scheduler"

local walks = {}

local function is_walking(script)
  local action = script.action
  return action and action.path and not action.interrupted
end

--- The script that walks this actor, or nil.
function walks.script_of(actor)
  for _, list in ipairs(scheduler.lists) do
    for _, script in ipairs(list) do
      if is_walking(script) and script.action.actor == actor then return script end
    end
  end
end

--- Every script that walks an actor, stories first.
function walks.scripts()
  local found = {}
  for _, list in ipairs(scheduler.lists) do
    for _, script in ipairs(list) do found[#found + 1] = is_walking(script) and script or nil end
  end
  return found
end

--- The part of a walk that still lies ahead, now or at another game time.
function walks.ahead(walk, time)
  local share = ((time or scheduler.now) - walk.began) / math.max(1, walk.ends - walk.began)
  return geometry.remainder(walk.path, share)
end

--- An entity's or a place's point, or nil in a game with no positions.
function walks.point_of(thing)
  if thing.x and thing.y then return { thing.x, thing.y } end
  if type(thing.area) ~= "table" then return nil end
  local left, _, right, bottom = geometry.bounds(geometry.polygon(thing.area))
  return geometry.round { (left + right) / 2, bottom }
end

--- Where a figure's feet are now, or will be at that game time if its walk goes on.
function walks.position(figure, time)
  local script = walks.script_of(figure)
  return script and walks.ahead(script.action, time)[1] or walks.point_of(figure)
end

return walks
