-- Follows the scripts: when scenery has a part in the story, and whose record keeps growing.
local blame = require "moonkeep.base.blame"
local clock = require "moonkeep.kit.clock"
local faults = require "moonkeep.tools.checker.faults"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local input = require "moonkeep.kit.input"
local laps = require "moonkeep.kit.scripts.laps"
local reach = require "moonkeep.kit.scripts.reach"
local scheduler = require "moonkeep.kit.scheduler"
local timers = require "moonkeep.kit.timers"
local tracking = require "moonkeep.base.tracking"

local scripts = {}

local MOST_IDLE_WAKES, WAKES_AHEAD, LONGEST_LAP = 20000, 120, 30
local GROWS = "%s: the record of this script keeps growing, so saves swell and loads slow down. %s"
local PILES_UP = "It piles up tables or calls from lap to lap. Keep such tables in a field."
local OPAQUE = "It holds a coroutine or an iterator across its actions, or has two calls in one "
  .. "expression that cannot be told apart."
local INEXACT = "%s: with no edit, a load does not bring this script back where it was (%s)."

local wakes, disturbed = 0, false

hooks.on("script_start", function(script)
  local inside = scheduler.current
  disturbed = disturbed or inside ~= nil and inside.ambient ~= nil and not script.ambient
end)

hooks.on("script_load", function(title, outcome)
  if outcome == "goes on" then return end
  faults.note(string.format(INEXACT, title, outcome), "load-differs")
end)

hooks.on("script_run", function() wakes = wakes + 1 end)

local function is_interrupted(script)
  return script.action and script.action.interrupted
end

hooks.on("script_stop", function()
  disturbed = disturbed or scheduler.find(scheduler.ambients, is_interrupted) ~= nil
    or scheduler.find(scheduler.stories, is_interrupted) ~= nil
end)

hooks.on("change", function(t)
  local script = scheduler.current
  if script and script.ambient and tracking.records[t] then disturbed = true end
end)

--- Whether scenery has had a part in the story since the last call. A load starts it afresh, so it
--- will differ.
function scripts.were_disturbed()
  local were = disturbed
  disturbed = false
  return were
end

--- Milliseconds until a story script or a timer is due, or nil.
function scripts.due_in()
  local script, timer = scheduler.next_due(scheduler.stories), timers.first()
  local due = math.min(script and script.action.ends or math.huge, timer and timer.due or math.huge)
  return due < math.huge and not input.ended() and math.max(0, due - scheduler.now) or nil
end

--- Lets time pass, as a player who has left the keyboard does.
function scripts.idle(request)
  local ends, last_wake = scheduler.now + request.seconds * 1000, wakes + MOST_IDLE_WAKES
  clock.set_settling(nil, clock.settled)
  clock.set_pause(0)
  while scheduler.now < ends and not input.chooser() and clock.next_wake() do
    if wakes > last_wake and not scheduler.stories[1] then return end
    clock.advance(1000)
  end
end

--- The lines on a script's stack, and where the outermost of the game's functions there begins.
local function position(script)
  local lines, place = {}, nil
  for index, frame in ipairs(reach.frames(script.thread)) do
    lines[index], place = frame.currentline, place or blame.definition(frame.func)
  end
  return table.concat(lines, " "), place or script.name
end

local function judge_growth(script)
  local segments, seen, places = script.tape.record.segments, {}, 0
  local before = #segments
  for _ = 1, WAKES_AHEAD do
    if script.ended or not script.action.ends then return end
    local lines = position(script)
    places, seen[lines] = places + (seen[lines] and 0 or 1), true
    scheduler.set_time(math.max(scheduler.now, script.action.ends))
    scheduler.wake(script)
  end
  if script.ended or places > LONGEST_LAP or #segments - before < WAKES_AHEAD - LONGEST_LAP then
    return
  end
  local why = laps.snapshot(script.thread, {}).shape and PILES_UP or OPAQUE
  faults.note(string.format(GROWS, select(2, position(script)), why), "long-script")
end

--- Runs each story script on alone, to see whether its record keeps growing. This spoils the VM.
function scripts.run_ahead()
  -- Alone, a script may fail where it never would in play.
  for _, script in ipairs { table.unpack(scheduler.stories) } do pcall(judge_growth, script) end
  host.answer(faults.take())
end

return scripts
