-- Plans a walk, and plans it again when the floor changes or the figure that it goes to moves.
local floors = require "moonkeep.kit.floors"
local geometry = require "moonkeep.kit.geometry"
local regions = require "moonkeep.kit.regions"
local scheduler = require "moonkeep.kit.scheduler"
local tracking = require "moonkeep.base.tracking"
local walks = require "moonkeep.kit.walks"

local routing = {}

local SPEED, ARM_LENGTH = 60, 24
-- How near to where it was expected a figure must be, in pixels.
local NEAR_ENOUGH = 6
-- A figure that is too quick to be caught must not keep the player walking for ever.
local MOST_GUESSES, MOST_CHASES = 8, 12

local function duration_of(actor, path)
  return math.ceil(1000 * geometry.length(path) / math.max(actor.speed or SPEED, 1))
end

local function beside(figure, feet, from)
  local gap = type(figure.stand) == "number" and figure.stand
    or tracking.records[figure].kind == "thing" and 0 or ARM_LENGTH
  return { feet[1] + (from[1] < feet[1] and -gap or gap), feet[2] }
end

local function feet_at(figure, time)
  local feet = walks.position(figure, time)
  return feet and walks.script_of(figure) and geometry.round(feet) or feet
end

local function set_path(walk, floor, from)
  local path, is_cut_off = floors.route(floor, from, walk.to, walk.toward)
  local is_there = walk.toward or geometry.distance(path[#path], walk.to) < 1
  walk.path, walk.duration = path, duration_of(walk.actor, path)
  walk.shortfall = is_cut_off and floor.can_bar and "barred"
    or (is_cut_off or not is_there) and "short" or nil
end

--- Heads for where the figure will be by the time that the actor can be there.
local function intercept(walk, floor, from)
  local figure, time = walk.toward, scheduler.now
  for guess = 1, MOST_GUESSES do
    walk.aim = feet_at(figure, guess < MOST_GUESSES and time or math.huge)
    walk.to = beside(figure, walk.aim, from)
    set_path(walk, floor, from)
    local later = scheduler.now + walk.duration
    if geometry.distance(feet_at(figure, later), walk.aim) <= NEAR_ENOUGH then return end
    -- One who comes this way is met between the two guesses.
    time = later < time and (later + time) / 2 or later
  end
end

local function floor_for(walk)
  return walk.anywhere and { is_open = true } or floors.of(walk.actor.room, walk.actor)
end

--- Gives a walk that sets out now from this point its path and its times.
function routing.plan(walk, from, floor)
  floor = floor or floor_for(walk)
  if walk.aim and walks.point_of(walk.toward) then intercept(walk, floor, from) else
    set_path(walk, floor, from)
  end
  walk.began, walk.ends = scheduler.now, scheduler.now + walk.duration
  walk.crossings = regions.crossings(walk)
end

--- Says where a walk is to: a place, a figure's `stand`, or the figure wherever it may go.
function routing.aim(walk, target)
  walk.toward = tracking.records[target] and target or nil
  local place = not walk.toward and target or target.stand
  if type(place) == "table" then
    walk.to, walk.facing = walks.point_of(place), place.facing
  else
    walk.aim = walks.point_of(target)
    walk.to = walk.aim and beside(target, walk.aim, { walk.actor.x or 0 })
  end
end

local function has_lost_its_aim(walk)
  if not walk.aim or (walk.chases or 0) >= MOST_CHASES then return false end
  local feet = walk.toward.room == walk.actor.room and feet_at(walk.toward, walk.ends)
  return feet and geometry.distance(feet, walk.aim) > NEAR_ENOUGH
end

local function plan_again(script, floor)
  local walk = scheduler.edit_action(script)
  routing.plan(walk, walks.ahead(walk)[1], floor)
  return walk
end

local function is_same_way(old, new)
  local ahead = walks.ahead(old)
  if #new.path ~= #ahead or new.shortfall ~= old.shortfall then return false end
  for index = 2, #ahead do
    if geometry.distance(ahead[index], new.path[index]) > 0 then return false end
  end
  return true
end

--- For the scripts whose walks share a floor that may have changed. A clear path is kept.
local function refit(scripts)
  local floor, paths = floor_for(scripts[1].action), {}
  for index, script in ipairs(scripts) do paths[index] = walks.ahead(script.action) end
  local are_clear = floor.is_open or floors.are_clear(floor, paths)
  for index, script in ipairs(scripts) do
    local walk = script.action
    local is_kept = not walk.shortfall and (floor.is_open or are_clear[index])
    if is_kept or is_same_way(walk, plan_again(script, floor)) then
      local crossings = regions.crossings(walk)
      script.action = walk
      if crossings or walk.crossings then scheduler.edit_action(script).crossings = crossings end
    end
  end
end

--- Brings the walks under way into line with what has just happened.
function routing.revise()
  local concerns, groups, by_room = floors.take_change(), {}, {}
  for _, script in ipairs(walks.scripts()) do
    local walk = script.action
    if has_lost_its_aim(walk) then
      plan_again(script).chases = (walk.chases or 0) + 1
    elseif concerns and (walk.shortfall or concerns(walks.ahead(walk))) then
      local room = not walk.anywhere and walk.actor.room or false
      if not by_room[room] then
        by_room[room] = {}
        table.insert(groups, by_room[room])
      end
      table.insert(by_room[room], script)
    end
  end
  for _, scripts in ipairs(groups) do refit(scripts) end
end

return routing
