-- Follows the scripts: whose turn it is to change things, and which of them hold off rest.
local blame = require "moonkeep.base.blame"
local clock = require "moonkeep.kit.clock"
local faults = require "moonkeep.tools.checker.faults"
local hooks = require "moonkeep.base.hooks"
local input = require "moonkeep.kit.input"
local scheduler = require "moonkeep.kit.scheduler"
local timers = require "moonkeep.kit.timers"
local tracking = require "moonkeep.base.tracking"
local variables = require "moonkeep.tools.checker.variables"

local scripts = {}

local MINUTE = 60 * 1000
local LONGEST_SCRIPT, LONGEST_SCENE = 2 * MINUTE, 5 * MINUTE
local MOST_IDLE_WAKES = 20000
local TOO_LONG = "%s: this story script holds off rest for %d minutes or more, so every save "
  .. "carries all that happened since it began, and an update can drop it. "
  .. 'Wait with after(seconds, entity, "method"), or make it ambient if it is scenery.'

local wakes, disturbed = 0, false
-- By script: when it began or last asked the player, and whether it has been reported. And, for a
-- story that an ambient script starts, whose changes they were until then.
local WEAK = { __mode = "k" }
local running_since, too_long, author_before = setmetatable({}, WEAK), setmetatable({}, WEAK), {}

--- Where the outermost of the game's functions on a script's stack begins.
local function beginning(script)
  local place
  for level = 0, math.huge do
    local info = debug.getinfo(script.thread, level, "f")
    if not info then return place or script.name end
    place = blame.definition(info.func) or place
  end
end

local function check_length(script)
  local action = script.action
  if not (script.id and action) or action.options or too_long[script] then return end
  local root = script
  while root.parent do root = root.parent end
  local is_scene = input.held("command", root) or input.held("dialogue", root)
    or input.held("cutscene", root) or input.held("cutscene", script)
  local is_long_wait = action.kind == "wait" and action.duration >= LONGEST_SCRIPT
  local limit = is_scene and not is_long_wait and LONGEST_SCENE or LONGEST_SCRIPT
  if (action.ends or scheduler.now) - running_since[root] < limit or too_long[root] then return end
  too_long[root] = true
  faults.note(string.format(TOO_LONG, beginning(root), limit // MINUTE), "long-script")
end

hooks.on("script_start", function(script)
  local inside = scheduler.current
  running_since[script] = scheduler.now
  if script.ambient or inside and not inside.ambient then return end
  local before = variables.hand_to("story")
  if inside then author_before[script], disturbed = before, true end
end)

hooks.on("script_run", function(script)
  if not script.action or script.action.kind == "together" then return end
  wakes = wakes + 1
  variables.hand_to(script.ambient and "ambient" or "story", script.name)
  local chooser = script.action.options and script
  while chooser do running_since[chooser], chooser = scheduler.now, chooser.parent end
end)

local function is_interrupted(script)
  return script.action and script.action.interrupted
end

hooks.on("script_stop", function(script)
  if author_before[script] then variables.hand_to(author_before[script]) end
  author_before[script] = nil
  disturbed = disturbed or scheduler.find(scheduler.ambients, is_interrupted) ~= nil
    or scheduler.find(scheduler.stories, is_interrupted) ~= nil
  check_length(script)
end)

local AUTHORS = { arrive = "arrival", entered = "story" }

hooks.on("room", function(stage)
  if AUTHORS[stage] then variables.hand_to(AUTHORS[stage]) end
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

return scripts
