-- Follows the scripts: whose turn it is to change things, and which of them hold off rest.
local blame = require "moonkeep.base.blame"
local clock = require "moonkeep.kit.clock"
local dialogue = require "moonkeep.kit.dialogue"
local faults = require "moonkeep.tools.checker.faults"
local journal = require "moonkeep.kit.journal"
local scene = require "moonkeep.kit.scene"
local scheduler = require "moonkeep.kit.scheduler"
local story = require "moonkeep.kit.story"
local timers = require "moonkeep.kit.timers"
local variables = require "moonkeep.tools.checker.variables"

local scripts = {}

--- Set when scenery has had a part in the story. A load starts it afresh, so it will differ.
scripts.disturbed = false

local MINUTE = 60 * 1000
local LONGEST_SCRIPT, LONGEST_SCENE = 2 * MINUTE, 5 * MINUTE
local MOST_IDLE_WAKES = 20000
local TOO_LONG = "%s: this story script holds off rest for %d minutes or more, so every save "
  .. "carries all that happened since it began, and an update can drop it. "
  .. 'Wait with after(seconds, entity, "method"), or make it ambient if it is scenery.'

local wakes = 0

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
  if not (script.id and action) or action.options or script.too_long then return end
  local root = script
  while root.parent do root = root.parent end
  local is_scene = root.own or (script.cutscenes or 0) + (root.cutscenes or 0) > 0
    or (root.dialogues or 0) > 0
  local is_long_wait = action.kind == "wait" and action.duration >= LONGEST_SCRIPT
  local limit = is_scene and not is_long_wait and LONGEST_SCENE or LONGEST_SCRIPT
  if (action.ends or scheduler.now) - root.running_since < limit or root.too_long then return end
  root.too_long = true
  faults.note(string.format(TOO_LONG, beginning(root), limit // MINUTE), "long-script")
end

local start, wake, arrive, write = scheduler.start, scheduler.wake, scene.arrive, journal.write

function scheduler.start(fn, traits)
  local script, inside = traits or {}, scheduler.current
  local by_story = not script.ambient and (not inside or inside.ambient)
  local before = by_story and variables.hand_to("story")
  script.running_since = scheduler.now
  start(fn, script)
  if before and inside then variables.hand_to(before) end
  check_length(script)
end

function scheduler.wake(script, value)
  wakes = wakes + 1
  variables.hand_to(script.ambient and "ambient" or "story")
  if script.ambient then variables.ambient = script.name end
  local chooser = script.action.options and script
  while chooser do chooser.running_since, chooser = scheduler.now, chooser.parent end
  wake(script, value)
  check_length(script)
end

function scene.arrive()
  variables.hand_to("arrival")
  arrive()
  variables.hand_to("story")
end

function journal.write(step)
  local script = scheduler.current
  if script and script.ambient or step.learned == "stop" and step.value then
    scripts.disturbed = true
  end
  write(step)
end

--- Milliseconds until a story script or a timer is due, or nil.
function scripts.due_in()
  local script, timer = scheduler.next_due(scheduler.stories), timers.first()
  local due = math.min(script and script.action.ends or math.huge, timer and timer.due or math.huge)
  return due < math.huge and not story.ended() and math.max(0, due - scheduler.now) or nil
end

--- Lets time pass, as a player who has left the keyboard does.
function scripts.idle(request)
  local ends, last_wake = scheduler.now + request.seconds * 1000, wakes + MOST_IDLE_WAKES
  clock.settling, clock.pause = nil, 0
  while scheduler.now < ends and not dialogue.waiting() and clock.next_wake() do
    if wakes > last_wake and not scheduler.stories[1] then return end
    clock.advance(1000)
  end
end

return scripts
