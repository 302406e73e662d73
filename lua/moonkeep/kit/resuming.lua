-- The moment that a save holds beside its rows and journal, and the way back to it.
local clock = require "moonkeep.kit.clock"
local dialogue = require "moonkeep.kit.dialogue"
local effects = require "moonkeep.base.effects"
local engine = require "moonkeep.kit.engine"
local flush = require "moonkeep.persist.flush"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local input = require "moonkeep.kit.input"
local journal = require "moonkeep.kit.journal"
local json = require "moonkeep.base.json"
local scene = require "moonkeep.kit.scene"
local scheduler = require "moonkeep.kit.scheduler"
local speech = require "moonkeep.kit.speech"
local story = require "moonkeep.kit.story"
local timers = require "moonkeep.kit.timers"
local updates = require "moonkeep.kit.updates"
local world = require "moonkeep.kit.world"

local resuming = {}

local code = 0

--- Takes the host's checksum of the game's code.
function resuming.set_code(checksum)
  code = checksum
end

--- Tells the changed rows. With no story script alive, they are all that a load needs.
function resuming.checkpoint()
  flush()
  if scheduler.stories[1] then return end
  scheduler.restart_ids()
  host.rest()
end

function resuming.moment()
  local scripts = json.list()
  for index, script in ipairs(scheduler.stories) do
    local action, in_front = script.action, script.parent or input.held("command", script)
    scripts[index] = {
      id = script.id, action = action.kind, began = action.began, ends = action.ends,
      background = not in_front and (script.title or script.name) or nil,
    }
  end
  return {
    now = scheduler.now, code = code, scripts = scripts, settling = clock.settling,
    settled = clock.settled,
  }
end

local function replay_step(step)
  if step.turn then
    flush()
    host.turn(step)
    return
  end
  scheduler.set_time(step.at)
  local ok, fitted = pcall(story.apply, step)
  if not (ok and fitted) then host.diverge() end
end

--- Actions under way keep the time that they had left.
local function restore_actions(saved)
  if #saved ~= #scheduler.stories then host.diverge() end
  for index, script in ipairs(scheduler.stories) do
    local action, was = script.action, saved[index]
    if script.id ~= was.id or action.kind ~= was.action then host.diverge() end
    action.began, action.ends = was.began, action.ends and was.ends
  end
end

local function report_dropped(saved)
  for _, script in ipairs(saved) do
    if script.background and not timers.will_start(script.background) then
      local text = "A script that ran in the background was dropped: " .. script.background .. "."
      host.event { kind = "notice", text = text }
    end
  end
end

local function repeat_what_is_under_way()
  scene.describe(true)
  for _, script in ipairs(scheduler.stories) do
    if script.action.kind == "say" then
      speech.announce(script.action, true)
      clock.set_pause(math.max(clock.pause, scheduler.now - script.action.began))
    end
  end
  local asking = input.chooser()
  if asking then dialogue.announce(asking.action, true) end
end

-- A `setup` that cannot run twice must not cost a player their save.
local function rebuild_scene(edited)
  local problem = scene.rebuild(edited)
  if problem and story.dev then error(problem, 0) end
  if problem then
    host.event { kind = "notice", text = "This room may not be as you left it. " .. problem }
  end
end

function resuming.begin()
  hooks.run("begin", function()
    world.get("room", world.player.room)
    story.apply { begin = true }
  end)
end

--- Goes from the rows of the last rest to `moment`. With `drop`, its scripts are given up.
function resuming.resume(steps, moment, drop)
  world.open_shared_rooms()
  updates.rehouse_player()
  world.get("room", world.player.room)
  local edited = moment.code ~= code
  scheduler.set_time(math.tointeger(moment.now))
  if edited then updates.audit() end
  if engine.story.begun then rebuild_scene(edited) end
  resuming.checkpoint()
  journal.replay(steps, replay_step)
  effects.set_mode "play"
  scheduler.set_time(math.tointeger(moment.now))
  if not engine.story.begun then return resuming.begin() end
  if drop then report_dropped(moment.scripts) else restore_actions(moment.scripts) end
  for _, script in ipairs(scheduler.ambients) do script.action.ends = scheduler.now end
  clock.set_settling(not drop and moment.settling or nil, moment.settled)
  repeat_what_is_under_way()
end

return resuming
