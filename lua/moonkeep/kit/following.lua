-- Actors who follow others, across the floor and from room to room.
local engine = require "moonkeep.kit.engine"
local floors = require "moonkeep.kit.floors"
local geometry = require "moonkeep.kit.geometry"
local recording = require "moonkeep.kit.scripts.recording"
local scheduler = require "moonkeep.kit.scheduler"
local tracking = require "moonkeep.base.tracking"
local walking = require "moonkeep.kit.walking"
local walks = require "moonkeep.kit.walks"
local world = require "moonkeep.kit.world"

local following = {}

-- How far behind each follower keeps, and how much farther it lets its leader go before it moves.
local GAP, LEEWAY = 28, 8

-- `pairs` lists { follower, leader, room, goal }: the room that the leader was last seen in, and
-- the point that the follower last set out after.
local state = engine.define "following"

local NONE = {}

local function is_catching_up(script)
  return script and script.id and script.tape.record.begins.follow ~= nil
end

following.stop = recording.opaque("stop_following", function(follower)
  for index, pair in ipairs(state.pairs or NONE) do
    if pair.follower == follower then table.remove(state.pairs, index) end
  end
  if state.pairs and not state.pairs[1] then state.pairs = nil end
  if is_catching_up(walks.script_of(follower)) then walking.halt(follower) end
end)

following.start = recording.opaque("start_following", function(follower, leader)
  local kind = (tracking.records[leader] or NONE).kind
  if kind ~= "npc" and kind ~= "player" or leader == follower then
    error("start_following needs another actor, such as dog:start_following(player)", 0)
  end
  following.stop(follower)
  state.pairs = state.pairs or {}
  table.insert(state.pairs, { follower = follower, leader = leader })
end)

--- Calls `fn(pair, gap)` for those who follow now. Several behind one leader form a queue.
local function each_pair(fn)
  local gaps = {}
  for _, pair in ipairs(state.pairs or NONE) do
    local follower, leader = pair.follower, pair.leader
    -- Players who follow each other take turns, as control passes between them.
    local leads_now = follower == world.player and world.is_player(leader)
    if not (follower.removed or leader.removed or leads_now) and leader.room then
      gaps[leader] = (gaps[leader] or 0) + GAP
      fn(pair, gaps[leader])
    end
  end
end

local function join(follower, leader, gap)
  walking.halt(follower)
  follower.room, follower.facing = leader.room, leader.facing
  local feet = walks.position(leader)
  if not feet then return end
  local floor, side = floors.of(leader.room, follower), leader.facing == "west" and gap or -gap
  local best, widest = feet, -1
  for _, x in ipairs { feet[1] + side, feet[1] - side } do
    local path = floors.route(floor, feet, floors.place(floor, { x, feet[2] }))
    local room_to_stand = math.min(geometry.distance(feet, path[#path]), gap / 2)
    if room_to_stand > widest then best, widest = path[#path], room_to_stand end
  end
  follower.x, follower.y = table.unpack(geometry.round(best))
end

--- Brings along the followers of all who have changed rooms, and their followers too.
function following.bring_along()
  for _ = 1, #(state.pairs or NONE) do
    each_pair(function(pair, gap)
      if pair.room == pair.leader.room then return end
      pair.room, pair.goal = pair.leader.room, nil
      if pair.follower.room ~= pair.room then join(pair.follower, pair.leader, gap) end
    end)
  end
end

scheduler.define_beginning("follow", function(begins)
  return function() walking.walk(begins.follow, begins.place) end
end)

local function catch_up(pair, gap)
  local follower, script = pair.follower, walks.script_of(pair.follower)
  local from, goal = walks.position(follower), walks.position(pair.leader, math.huge)
  if not (from and goal) or follower.room ~= pair.leader.room then return end
  if script and (not is_catching_up(script) or geometry.distance(goal, pair.goal or goal) < 1) then
    return
  end
  local path = floors.route(floors.of(follower.room, follower), from, goal)
  local length = geometry.length(path)
  local spare = length - math.max(0, gap - geometry.distance(path[#path], goal))
  if spare <= LEEWAY then return script and walking.halt(follower) end
  local stop = geometry.round(geometry.remainder(path, spare / length)[1])
  pair.goal = { goal[1], goal[2] }
  scheduler.start({ follow = follower, place = { x = stop[1], y = stop[2] } },
    { title = tostring(follower) .. ": following" })
end

--- Sets each follower that has fallen behind walking. Call it outside any script.
function following.keep_up()
  if not state.pairs or engine.story.ending then return end
  following.bring_along()
  each_pair(catch_up)
end

return following
