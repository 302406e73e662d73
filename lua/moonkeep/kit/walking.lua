-- Walks. An actor's x and y change when its walk ends or is interrupted, not on the way.
local geometry = require "moonkeep.kit.geometry"
local hooks = require "moonkeep.base.hooks"
local laps = require "moonkeep.kit.scripts.laps"
local recording = require "moonkeep.kit.scripts.recording"
local scheduler = require "moonkeep.kit.scheduler"
local tracking = require "moonkeep.base.tracking"
local world = require "moonkeep.kit.world"

local walking = {}

local SPEED, ARM_LENGTH = 60, 24

--- An entity's or a place's point, or nil in a game with no positions.
function walking.point_of(thing)
  if thing.x and thing.y then return { thing.x, thing.y } end
  local area = thing.area
  return area and geometry.round { area[1] + area[3] / 2, area[2] + area[4] }
end

local function walker(actor)
  local function is_walking(script)
    local action = script.action
    return action and action.path and action.actor == actor and not action.interrupted
  end
  return scheduler.find(scheduler.stories, is_walking)
    or scheduler.find(scheduler.ambients, is_walking)
end

--- The part of a walk that still lies ahead.
function walking.ahead(walk)
  local share = (scheduler.now - walk.began) / math.max(1, walk.ends - walk.began)
  return geometry.remainder(walk.path, share)
end

--- Stops the actor where it has got to. The script that walked it goes on.
walking.halt = recording.opaque("halt", function(actor)
  local script, stop = walker(actor), nil
  if script then
    local walk = script.action
    local ahead = walking.ahead(walk)
    stop = geometry.round(ahead[1])
    stop[3] = ahead[2] and geometry.direction(ahead[1], ahead[2])
    walk.interrupted, walk.ends = true, scheduler.now
  end
  stop = scheduler.learn("stop", stop, actor)
  if stop then actor.x, actor.y, actor.facing = stop[1], stop[2], stop[3] or actor.facing end
end)

--- Where `actor` should stand to reach `target`, which is an entity or a place.
local function destination(actor, target)
  if not tracking.records[target] then return walking.point_of(target), target.facing end
  if target.stand then return walking.point_of(target.stand), target.stand.facing end
  local point = walking.point_of(target)
  if point and tracking.records[target].kind ~= "thing" then
    point[1] = point[1] + ((actor.x or 0) < point[1] and -ARM_LENGTH or ARM_LENGTH)
  end
  return point
end

walking.can_reach = recording.question("can_reach", function(actor, target)
  return actor.x and actor.y and destination(actor, target) ~= nil
end)

walking.face = recording.opaque("face", function(actor, target)
  local from, to = walking.point_of(actor), walking.point_of(target)
  actor.facing = from and to and geometry.direction(from, to) or actor.facing
end)

--- Whether the running script is scenery, which must leave alone an actor that a story walks.
function walking.must_yield(actor)
  local other = walker(actor)
  return scheduler.running("walk_to").ambient and other and other.id
end

local function set_out(walk)
  local actor = walk.actor
  walking.halt(actor)
  local from, to, facing = walking.point_of(actor), destination(actor, walk.place)
  walk.duration, walk.to, walk.facing = 0, to, facing
  walk.toward = tracking.records[walk.place] and walk.place
  if not (from and to) then return end
  local room = actor.room and world.has_room(actor.room) and world.get("room", actor.room)
  walk.path = hooks.run("lookup", geometry.path, room and room.walk or nil, from, to)
  walk.duration = math.ceil(1000 * geometry.length(walk.path) / math.max(actor.speed or SPEED, 1))
end

local function arrive(walk)
  if walk.interrupted then return false end
  local actor, path = walk.actor, walk.path or { walk.to }
  local last = path[#path]
  if not last then return true end
  actor.x, actor.y = last[1], last[2]
  actor.facing = walk.facing or #path > 1 and geometry.direction(path[#path - 1], last)
    or actor.facing
  if not walk.facing and walk.toward then walking.face(actor, walk.toward) end
  return true
end

scheduler.define_action("walk_to", { begin = set_out, finish = arrive, if_added = true })

local function name_of(thing)
  local record = tracking.records[thing]
  return record and record.name or tostring(thing.x) .. " " .. tostring(thing.y)
end

--- Walks there and returns true, or returns false if another walk interrupted this one.
function walking.walk(actor, target)
  if walking.must_yield(actor) then
    scheduler.perform { kind = "wait", duration = 1000 }
    return false
  end
  local about = name_of(actor) .. " " .. name_of(target)
  return (scheduler.perform { kind = "walk_to", actor = actor, place = target, about = about })
end
laps.leaf(walking.walk)

return walking
