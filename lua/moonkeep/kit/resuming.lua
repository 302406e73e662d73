-- The moment that a save holds beside its rows, and the way back to it.
local clock = require "moonkeep.kit.clock"
local dialogue = require "moonkeep.kit.dialogue"
local effects = require "moonkeep.base.effects"
local engine = require "moonkeep.kit.engine"
local findings = require "moonkeep.kit.findings"
local flush = require "moonkeep.persist.flush"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local lasting = require "moonkeep.kit.scripts.lasting"
local order = require "moonkeep.base.order"
local rebuilding = require "moonkeep.kit.rebuilding"
local rows = require "moonkeep.kit.scripts.rows"
local scene = require "moonkeep.kit.scene"
local scheduler = require "moonkeep.kit.scheduler"
local speech = require "moonkeep.kit.speech"
local story = require "moonkeep.kit.story"
local track = require "moonkeep.kit.track"
local tracking = require "moonkeep.base.tracking"
local updates = require "moonkeep.kit.updates"
local world = require "moonkeep.kit.world"

local resuming = {}

local FORMAT = 2

local code, extras = 0, {}

--- Keeps `take()` in every moment under `name`, unless it is nil. A load gives it to `restore`.
function resuming.keep(name, take, restore)
  extras[name] = { take = take, restore = restore }
end

--- Takes the host's checksum of the game's code.
function resuming.set_code(checksum)
  code = checksum
end

--- Whether the game's code has changed since that moment.
function resuming.is_edited(moment)
  return moment.code ~= code
end

--- Tells the changed rows, which with the moment are all that a load needs.
function resuming.checkpoint()
  tracking.notice_metamethods()
  order.forget_walks()
  rows.store()
  flush()
  host.rest()
end

function resuming.moment()
  local moment = {
    format = FORMAT, now = scheduler.now, code = code, scripts = rows.ids(),
    settling = clock.settling, settled = clock.settled, track_began = track.began(),
  }
  for name, extra in next, extras do moment[name] = extra.take() end
  return moment
end

local function repeat_what_is_under_way()
  scene.describe(true)
  for _, script in ipairs(scheduler.stories) do
    if script.action.kind == "say" then
      speech.announce(script.action, true)
      clock.set_pause(math.max(clock.pause, scheduler.now - script.action.began))
    end
  end
  dialogue.offer(true)
end

function resuming.begin()
  hooks.run("begin", function()
    world.get("room", world.player.room)
    story.begin()
  end)
end

--- Opens the player's room at the moment's time, and sets it up. Returns its error, if it had one.
function resuming.open_scene(moment)
  world.open_shared_rooms()
  updates.rehouse_players()
  world.get("room", world.player.room)
  scheduler.set_time(math.tointeger(moment.now))
  track.resume(moment.track_began)
  local is_edited = resuming.is_edited(moment)
  if is_edited then updates.audit(findings.are_wanted) end
  if not engine.story.begun then return nil end
  if moment.format ~= FORMAT then rebuilding.adopt() elseif is_edited then rebuilding.update() end
  return rebuilding.rebuild()
end

--- Goes to `moment`. With `must_go_on`, no edit sends the game back a turn.
function resuming.resume(moment, must_go_on)
  local problem, is_edited = resuming.open_scene(moment), resuming.is_edited(moment)
  -- A `setup` that cannot run twice must not cost a player their save.
  if problem and findings.are_wanted then error(problem, 0) end
  if problem then
    host.event { kind = "notice", text = "This room may not be as you left it. " .. problem }
  end
  if moment.scripts[1] then
    lasting.load(is_edited)
    rows.load(moment.scripts, is_edited, must_go_on)
  end
  effects.set_mode "play"
  for name, extra in next, extras do
    if moment[name] then extra.restore(moment[name]) end
  end
  if not engine.story.begun then return resuming.begin() end
  clock.set_settling(not must_go_on and moment.settling or nil, moment.settled)
  repeat_what_is_under_way()
  -- An edit may have dropped a script that held a cutaway open, or kept timers waiting.
  if is_edited then story.follow_through() end
end

return resuming
