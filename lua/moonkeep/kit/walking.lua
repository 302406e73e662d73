-- Sets actors walking, and stops them.
local effects = require "moonkeep.base.effects"
local floors = require "moonkeep.kit.floors"
local hooks = require "moonkeep.base.hooks"
local laps = require "moonkeep.kit.scripts.laps"
local recording = require "moonkeep.kit.scripts.recording"
local regions = require "moonkeep.kit.regions"
local routing = require "moonkeep.kit.routing"
local scheduler = require "moonkeep.kit.scheduler"
local sprites = require "moonkeep.kit.sprites"
local tracking = require "moonkeep.base.tracking"
local tweens = require "moonkeep.kit.tweens"
local walks = require "moonkeep.kit.walks"

local walking = {}

local records = tracking.records

-- A walk that cannot be made takes this long, or a patrol's loop would never let time pass.
local FUTILE_MS, BARRED_MS = 1000, 200

--- Where a walk has got to, as x, y and facing.
function walking.progress(walk)
  local ahead = walks.ahead(walk)
  local stop = regions.round(walk.actor.room, ahead[1])
  stop[3] = ahead[2] and sprites.direction(walk.actor, ahead[1], ahead[2])
  return stop
end

--- An actor's x and y on the way, as a list.
walking.position = recording.question("position", function(actor)
  local script = walks.script_of(actor)
  return script and walking.progress(script.action) or tweens.position(actor)
end)

--- Stops the actor where it has got to. The script that walked it goes on.
walking.halt = recording.opaque("halt", function(actor)
  local script, stop = walks.script_of(actor), nil
  if script then
    local walk = script.action
    stop = walking.progress(walk)
    walk.interrupted, walk.ends = true, scheduler.now
    walk.crossings = regions.crossings(walk)
    if actor.footprint then floors.note_change(actor) end
  end
  stop = scheduler.learn("stop", stop, actor)
  if stop then actor.x, actor.y, actor.facing = stop[1], stop[2], stop[3] or actor.facing end
end)

--- Whether `actor` has anywhere to walk to, to reach a figure.
walking.can_reach = recording.question("can_reach", function(actor, target)
  return actor.x and actor.y and target.stand ~= false
    and walks.point_of(type(target.stand) == "table" and target.stand or target) ~= nil
end)

walking.face = recording.opaque("face", function(actor, target)
  local from, to = walks.position(actor), walks.position(target)
  actor.facing = from and to and sprites.direction(actor, from, to) or actor.facing
end)

--- Whether the running script is scenery, which must leave alone an actor that a story walks.
function walking.must_yield(actor)
  local other = walks.script_of(actor)
  return scheduler.running("walk_to").ambient and other and other.id
end

local PLACING = { x = true, y = true, room = true, removed = true }

-- To put an actor somewhere ends its walk, even if that is where the walk began.
hooks.on("write", function(t, key, value)
  local is_placed = PLACING[key] and records[t] and effects.allow "row"
  if not (is_placed and walks.script_of(t)) then return end
  local is_same = key ~= "x" and key ~= "y" and (value or nil) == tracking.contents(t)[key]
  if is_same or scheduler.current and walking.must_yield(t) then return end
  tracking.unobserved(walking.halt, t)
end)

local function set_out(walk)
  local actor = walk.actor
  walking.halt(actor)
  tweens.stop(actor, tweens.PLACE)
  if actor.removed then
    walk.duration, walk.interrupted = FUTILE_MS, true
    return
  end
  routing.aim(walk, walk.place)
  local from = walks.point_of(actor)
  walk.duration = 0
  if not (from and walk.to) then return end
  routing.plan(walk, from)
  if walk.duration == 0 and walk.shortfall == "barred" then
    walk.duration, walk.to, walk.path = BARRED_MS, from, nil
  elseif actor.footprint then
    floors.note_change(actor)
  end
end

local function arrive(walk)
  if walk.interrupted then return false end
  local actor, path = walk.actor, walk.path or { walk.to }
  local last = path[#path]
  if not last then return true end
  actor.x, actor.y = last[1], last[2]
  actor.facing = walk.facing or #path > 1 and sprites.direction(actor, path[#path - 1], last)
    or actor.facing
  if not walk.facing and walk.toward then walking.face(actor, walk.toward) end
  return walk.shortfall or true
end

scheduler.define_action("walk_to", { begin = set_out, finish = arrive, if_added = true })

local function name_of(thing)
  local record = records[thing]
  return record and record.name or tostring(thing.x) .. " " .. tostring(thing.y)
end

--- Walks to an entity or a place. The walk is false if it was interrupted, "short" if it ended
--- elsewhere, and "barred" if that was for a footprint or a gap between islands.
---@param anywhere? boolean whether to ignore the floor
---@return boolean|"short"|"barred"
function walking.walk(actor, target, anywhere)
  if walking.must_yield(actor) then
    scheduler.perform { kind = "wait", duration = FUTILE_MS }
    return false
  end
  return (scheduler.perform {
    kind = "walk_to", actor = actor, place = target, anywhere = anywhere,
    about = name_of(actor) .. " " .. name_of(target),
  })
end
laps.leaf(walking.walk)

--- Puts an actor on the nearest part of its room's floor.
function walking.land(actor)
  if not (actor.x and actor.y) then return end
  actor.x, actor.y = table.unpack(floors.place(floors.of(actor.room, actor), { actor.x, actor.y }))
end

return walking
