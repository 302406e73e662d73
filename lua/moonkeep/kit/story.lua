-- Every way in which a story script is started or woken. Live play and replay both go through
-- `story.apply`, which is why a load arrives at the same point.
local blame = require "moonkeep.base.blame"
local commands = require "moonkeep.kit.commands"
local dialogue = require "moonkeep.kit.dialogue"
local engine = require "moonkeep.kit.engine"
local entities = require "moonkeep.persist.entities"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local input = require "moonkeep.kit.input"
local journal = require "moonkeep.kit.journal"
local scene = require "moonkeep.kit.scene"
local scheduler = require "moonkeep.kit.scheduler"
local speech = require "moonkeep.kit.speech"
local templates = require "moonkeep.persist.templates"
local timers = require "moonkeep.kit.timers"
local tracking = require "moonkeep.base.tracking"
local verbs = require "moonkeep.kit.verbs"
local walking = require "moonkeep.kit.walking"
local world = require "moonkeep.kit.world"

local story = {}

--- Whether the author is watching, and wants findings.
story.dev = false

local stories = scheduler.stories

function story.report_findings()
  story.dev = true
end

local function start_own(fn, name)
  local approach, script = input.held "approach", { name = name }
  if approach then
    walking.halt(world.player)
    scheduler.cancel(approach.script)
  end
  input.hold("command", script)
  scheduler.start(fn, script)
end

--- Each returns false if the step no longer fits the game.
local STEPS = {}

function STEPS.begin()
  engine.story.begun = true
  entities.persist(tracking.records[world.player])
  start_own(scene.arrive, tracking.records[world.player].where)
end

function STEPS.act(step)
  local target, item = step.target, step.item
  for _, entity in next, { target, item } do
    if not tracking.records[entity] or entity.removed then return false end
  end
  local verb = verbs.named[step.act]
  if not verb or item and not verb.preposition then return false end
  local where = target and tracking.records[target].where
  start_own(function() commands.perform(step.act, target, item) end, where)
end

function STEPS.walk(step)
  start_own(function() commands.approach(step.walk) end)
end

function STEPS.wake(step)
  local script = scheduler.find(stories, function(other) return other.id == step.wake end)
  if not script or script.action.kind ~= step.action then return false end
  if step.action == "together" then return false end
  if script.action.options and not dialogue.option(script.action, step.value) then return false end
  scheduler.wake(script, step.value)
end

function STEPS.timer(step)
  return timers.fire(step.timer, step.method)
end

function STEPS.start(step)
  timers.start_by_name(step.start, step.method)
end

function STEPS.set(step)
  local owner = step.set
  if not tracking.records[owner] then return false end
  -- Saved contents only, so that a save cannot walk into a class or a method.
  for index = 1, #step.path - 1 do owner = tracking.contents(owner)[step.path[index]] end
  owner[step.path[#step.path]] = step.value
end

function STEPS.rebuild()
  local problem = scene.rebuild(true)
  if problem then error(problem, 0) end
end

local STEP_NAMES = { "begin", "act", "walk", "wake", "timer", "start", "set", "rebuild" }

local MOST_MOVES = 100

local function follow_through()
  -- Setting the player's `room` by hand changes the scene too.
  for moves = 1, math.huge do
    if not scene.room or world.player.room == scene.room then break end
    if moves > MOST_MOVES then error(scene.room .. " sends the player on for ever", 0) end
    start_own(scene.arrive)
  end
  if engine.story.ending and not engine.story.over and not input.held "command" then
    for index = #stories, 1, -1 do scheduler.cancel(stories[index]) end
    engine.story.over = true
    speech.describe(engine.story.ending == "won" and "*** You have won ***" or "*** The end ***")
  end
  dialogue.offer()
end

--- Journals a step and carries it out. Returns whether it fitted.
function story.apply(step)
  step.at = scheduler.now
  journal.write(step)
  for _, name in ipairs(STEP_NAMES) do
    if step[name] ~= nil then
      if STEPS[name](step) == false then return false end
      follow_through()
      return true
    end
  end
  return false
end

--- Wakes a script. An ambient one is not journalled, but may start a story that is.
function story.wake(script, value)
  if script.id then
    story.apply { wake = script.id, action = script.action.kind, value = value }
  else
    scheduler.wake(script)
    follow_through()
  end
end

--- Sets a field from outside any script, as a step that a load replays.
function story.set(entity, key, value)
  story.apply { set = entity, path = { key }, value = value }
end

local SCENERY = { x = true, y = true, facing = true, animation = true, room = true }
local AMBIENT_WRITE = "%s: an ambient script changes %s (%s). "
  .. 'Start a story script for that: start(entity, "method").'

-- A replay runs no ambient script, so what one leaves behind is journalled as data.
hooks.on("change", function(t, key, value)
  local script = scheduler.current
  if not (script and script.ambient) then return end
  local record = tracking.records[t]
  if record and key ~= nil then
    journal.write { at = scheduler.now, set = t, path = { key }, value = value }
  end
  if story.dev and not (record and (SCENERY[key] or t == engine.stage)) then
    local owner = record or entities.holders[t] or (templates.declarers(t)[1] or {}).record
    local what = owner and entities.describe(owner) or "saved state"
    local text = string.format(AMBIENT_WRITE, blame.caller() or script.name, what, tostring(key))
    host.event { kind = "finding", text = text }
  end
end)

return story
