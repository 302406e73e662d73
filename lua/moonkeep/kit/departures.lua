-- The player's way out of a room. There is one departure at a time, and it leads wherever the
-- latest `go` said: a script that comes second waits for the goodbyes, and then arrives.
local entities = require "moonkeep.persist.entities"
local input = require "moonkeep.kit.input"
local recording = require "moonkeep.kit.scripts.recording"
local room_events = require "moonkeep.kit.room_events"
local scene = require "moonkeep.kit.scene"
local scheduler = require "moonkeep.kit.scheduler"
local walking = require "moonkeep.kit.walking"

local departures = {}

local FADE_MS, MOST_TRIPS = 250, 50

-- How often the player has been sent to each room since they last had a turn.
local trips = {}

--- Starts the count again, if the player has a turn.
function departures.forget_trips()
  if next(trips) and input.wanted() then trips = {} end
end

local count_trip = recording.opaque("trip", function(to)
  trips[to] = (trips[to] or 0) + 1
  if trips[to] <= MOST_TRIPS then return end
  error(string.format('this sends the player to "%s" for ever, and never gives them a turn. '
    .. "A `go` in `enter` or `setup` needs a condition that stops it.", to), 0)
end)

-- Otherwise the player would reach what they had clicked, and use it, on the way out.
local give_up_approach = recording.opaque("give up", function(player)
  local approach = input.held "approach"
  if not (approach and approach.script.action) then return end
  walking.halt(player)
  scheduler.cancel(approach.script)
end)

--- Whose departure is under way: "own" if this script is part of it, or "other", or nil.
local under_way = recording.question("departure", function()
  local script = scheduler.current
  while script do
    if input.held("departure", script) then return "own" end
    script = script.parent
  end
  return input.held "departure" and "other" or nil
end)

local function is_waiting(script)
  return script.action and script.action.kind == "departure"
end

local is_overtaken = recording.question("overtaken", function()
  return scheduler.find(scheduler.stories, is_waiting) ~= nil
end)

--- The script that has waited longest for a departure that is now over, or nil.
function departures.next_in_line()
  local first
  for _, script in ipairs(scheduler.stories) do
    if is_waiting(script) and not (first and first.action.order < script.action.order) then
      first = script
    end
  end
  return first and not input.held "departure" and first or nil
end

local function say_goodbyes(to, goes_on)
  local room, next_room = scene.current(), entities.named("room", to).entity
  scene.tell("leave", scene.room)
  if room.leave then room:leave(next_room) end
  for _, listener in ipairs(room_events.listeners.leave) do
    if goes_on() then listener(room, next_room) end
  end
end

--- Lets the room say its goodbyes, then fades it out. Runs inside a script.
---@param player table
---@param to string
---@return boolean goes false if something has sent the player elsewhere meanwhile
function departures.depart(player, to)
  count_trip(to)
  give_up_approach(player)
  local script, from, whose = scheduler.current, player.room, under_way()
  while whose == "other" do
    scheduler.perform { kind = "departure", about = to }
    if is_overtaken() then return false end
    if player.room == from then return true end
    from, whose = player.room, under_way()
  end
  -- A `go` inside `leave` takes the place of the one that ran it.
  input.release("departure", script)
  local hold <close> = input.hold("departure", script)
  local function goes_on() return not hold.released and player.room == from end
  if not whose then say_goodbyes(to, goes_on) end
  if not goes_on() then return false end
  scheduler.perform { kind = "fade", to = 1, duration = FADE_MS, is_departure = true }
  return goes_on() and not is_overtaken()
end

return departures
