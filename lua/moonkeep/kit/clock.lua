-- Moves game time on, waking scripts and firing timers in the order in which they fall due.
local api = require "moonkeep.kit.api"
local input = require "moonkeep.kit.input"
local scheduler = require "moonkeep.kit.scheduler"
local speech = require "moonkeep.kit.speech"
local story = require "moonkeep.kit.story"
local timers = require "moonkeep.kit.timers"

local clock = {}

--- How long the clock waits after a load, while a line is given again from its start.
clock.pause = 0
--- While a text command plays out, { deadline, counted }. At the deadline, the scripts beside it
--- are left to wait.
clock.settling = nil
--- Whether the text front has let the last command play out.
clock.settled = false

local BACKGROUND_MS, A_YEAR = 60 * 1000, 365 * 24 * 3600
-- A story script's wake is recorded, and so costs far more than scenery's. Either limit must be
-- reached well before the host takes the game for stuck.
local MOST_WAKES, MOST_STORY_WAKES = 100000, 20000

--- A game's seconds as game time. `caller` is named if they will not do.
function clock.milliseconds(seconds, caller)
  if type(seconds) ~= "number" or not (seconds >= 0 and seconds <= A_YEAR) then
    error(caller .. " needs a number of seconds, from 0 to a year", 0)
  end
  return math.floor(seconds * 1000 + 0.5)
end

function clock.set_pause(ms)
  clock.pause = ms
end

function clock.set_settling(settling, settled)
  clock.settling, clock.settled = settling, settled
end

local sources = {}

--- Gives the clock another kind of event, which goes before any script or timer due with it.
---@param due fun(): integer|nil the game time of the next one
---@param fire function
function clock.add_source(due, fire)
  table.insert(sources, { due = due, fire = fire })
end

--- When the next thing is due, and the script or the source that it is, or neither for a timer.
local function next_due()
  local script, timer, source = scheduler.next_due(scheduler.stories), timers.first(), nil
  local due = script and script.action.ends
  if input.ended() then return nil end
  if timer and (not due or timer.due < due) then due, script = timer.due, nil end
  local ambient = scheduler.next_due(scheduler.ambients)
  if ambient and (not due or ambient.action.ends < due) then
    due, script = ambient.action.ends, ambient
  end
  for _, other in ipairs(sources) do
    local at = other.due()
    if at and (not due or at <= due) then due, script, source = at, nil, other end
  end
  return due, script, source
end

local function time_to_wake()
  local due = next_due()
  return due and math.max(0, due - scheduler.now) + clock.pause
end

--- Game time for each real millisecond. While the player must wait for a line, it is such that the
--- line lasts as long as its clip, or as they need to read it.
function clock.rate()
  return not speech.is_plain() and input.blocked() and not input.wanted() and speech.rate() or 1
end

--- Real milliseconds until something is due, or nil.
function clock.next_wake()
  local ms = time_to_wake()
  return ms and math.ceil(ms / clock.rate())
end

--- Runs until `may_go_on(due, script)` says no or nothing is left. With a `timed` test, it is
--- enough that the clock moves.
local function run(may_go_on, timed)
  local wakes, story_wakes = 0, 0
  while wakes < MOST_WAKES and story_wakes < MOST_STORY_WAKES do
    local due, script, source = next_due()
    if not due or not may_go_on(due, script) then return end
    if timed and due > scheduler.now then wakes, story_wakes = 0, 0 end
    wakes, story_wakes = wakes + 1, story_wakes + (script and script.id and 1 or 0)
    scheduler.set_time(math.max(scheduler.now, due))
    if script then
      story.wake(script)
    elseif source then
      source.fire()
      story.follow_through()
    else
      story.fire(timers.first())
    end
  end
  local hold = input.held "cutscene" or input.held "command"
  local script = hold and hold.script or scheduler.stories[1] or scheduler.ambients[1] or {}
  error((script.name or "main.lua:1") .. ": this script never gives the player a turn. "
    .. "An endless one belongs in start or ambient, with a wait in its loop.", 0)
end

function clock.advance(ms)
  local waited = math.min(clock.pause, ms)
  local target = scheduler.now + ms - waited
  clock.pause = clock.pause - waited
  if clock.pause > 0 then return end
  run(function(due) return due <= target end, true)
  scheduler.set_time(target)
end

local unspent, keep_on_show = 0, nil

--- Gives `keep` each line that is about to end before the player has had time to read it.
function clock.on_unread(keep)
  keep_on_show = keep
end

local function note_unread(time, rate)
  for _, list in ipairs(scheduler.lists) do
    for _, script in ipairs(list) do
      local action = script.action
      local is_ending = action.kind == "say" and action.ends == time
      if is_ending and speech.rate_for(action) < rate then keep_on_show(action) end
    end
  end
end

--- Moves on by real time, as the window does.
function clock.follow(real_ms)
  if speech.is_plain() then return clock.advance(math.floor(real_ms)) end
  unspent = unspent + real_ms
  for _ = 1, MOST_WAKES do
    local rate, due = clock.rate(), time_to_wake()
    local step = math.min(math.floor(math.max(0, unspent) * rate), due or math.maxinteger)
    if step == due then note_unread(scheduler.now + step - clock.pause, rate) end
    clock.advance(step)
    unspent = unspent - step / rate
    if step ~= due then return end
  end
end

--- Runs the clock at once for as long as `condition()` holds.
function clock.run_while(condition)
  clock.pause = 0
  run(function() return condition() end)
end

function clock.skip_line()
  local script = scheduler.next_due(scheduler.stories, "say")
  if not script then return end
  -- Time passes for everyone, so that skipping changes no outcome.
  clock.advance(clock.pause + script.action.ends - scheduler.now)
end

local is_skipping = false

local function in_cutscene()
  return input.held "cutscene" and not input.chooser()
end

function clock.skip_cutscene()
  is_skipping = true
  clock.run_while(in_cutscene)
  is_skipping = false
end

--- Whether this moment lies in a cutscene that the player is skipping.
function clock.is_skipping()
  return is_skipping and in_cutscene()
end

api.extend_view(function(seen)
  seen.rate = clock.rate() ~= 1 and clock.rate() or nil
end)

--- Runs until every story script has ended or waits for the player, as the text front does.
--- With `hold`, stops once that many actions have finished, before the next script wakes.
function clock.settle(hold)
  local settling, held = clock.settling or {}, false
  clock.settling, clock.pause = settling, 0
  -- The action at which the last hold stopped has been counted already.
  if hold and hold > 0 and settling.counted then hold = hold + 1 end
  run(function(due, script)
    if not scheduler.next_due(scheduler.stories) then return false end
    if not input.blocked() then
      settling.deadline = settling.deadline or scheduler.now + BACKGROUND_MS
      if due > settling.deadline then
        scheduler.set_time(math.max(scheduler.now, settling.deadline))
        return false
      end
    end
    if hold and script and script.id then
      if hold > 0 then
        scheduler.set_time(math.max(scheduler.now, due))
        settling.counted = true
      end
      hold, held = hold - 1, hold <= 1
    end
    return not held
  end)
  clock.set_settling(held and settling or nil, not held)
end

return clock
