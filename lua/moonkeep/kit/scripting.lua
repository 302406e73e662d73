-- The functions that scripts call: say, wait, cutscene, start, win and their kin.
local api = require "moonkeep.kit.api"
local clock = require "moonkeep.kit.clock"
local effects = require "moonkeep.base.effects"
local ending = require "moonkeep.kit.ending"
local engine = require "moonkeep.kit.engine"
local findings = require "moonkeep.kit.findings"
local host = require "moonkeep.base.host"
local input = require "moonkeep.kit.input"
local laps = require "moonkeep.kit.scripts.laps"
local recording = require "moonkeep.kit.scripts.recording"
local scene = require "moonkeep.kit.scene"
local scheduler = require "moonkeep.kit.scheduler"
local speech = require "moonkeep.kit.speech"
local timers = require "moonkeep.kit.timers"
local tracking = require "moonkeep.base.tracking"
local world = require "moonkeep.kit.world"

local scripting = {}

local milliseconds = clock.milliseconds

local function check_function(fn, caller)
  if type(fn) ~= "function" then error("write " .. caller .. "(function() ... end)", 0) end
  return scheduler.running(caller)
end

--- The narrator speaks.
---@param text string
function scripting.say(text)
  speech.say(nil, text)
end

---@param seconds number
function scripting.wait(seconds)
  local script = scheduler.running("wait")
  -- A background loop that has ended the game would otherwise keep it going for ever.
  if script.ends_at_wait and not input.held("cutscene", script) then
    input.release("command", script)
  end
  -- Even the shortest wait lets the clock move, so that a polling loop cannot stop it.
  scheduler.perform { kind = "wait", duration = math.max(1, milliseconds(seconds, "wait")) }
end

--- Runs `fn` with input blocked. The player may skip it, with the same outcome.
---@param fn function
function scripting.cutscene(fn)
  local _ <close> = input.hold("cutscene", check_function(fn, "cutscene"))
  fn()
end

--- Runs the functions side by side, and waits for them all.
---@param ... function
function scripting.together(...)
  local beginnings = { ... }
  scheduler.running("together")
  for index = 1, select("#", ...) do
    check_function(beginnings[index], "together")
    recording.share(beginnings[index])
    beginnings[index] = { call = beginnings[index] }
  end
  scheduler.together(table.unpack(beginnings))
end

local start = recording.opaque("start", function(subject, method)
  if type(subject) ~= "function" then
    timers.check_handler(subject, method, 'start(function() ... end) or start(entity, "method")')
  end
  if not effects.allow "script" then return end
  if method then timers.start_by_name(subject, method) else scheduler.start { call = subject } end
end)

--- Starts a story script that runs beside the player: `start(fn)` or `start(entity, "method")`.
function scripting.start(subject, method)
  local script = scheduler.running("start")
  if type(subject) == "function" then
    if script.ambient then
      error('an ambient script starts a story by name: start(entity, "method")', 0)
    end
    recording.share(subject)
    return start(subject)
  end
  start(subject, method)
  -- If that story moved the player, the scene changes before anything else.
  if script.ambient and world.player.room ~= scene.room then scripting.wait(0) end
end

local start_ambient = recording.opaque("ambient", function(fn) scene.start_ambient(fn) end)

--- Starts a scenery script, which ends when the player leaves. Call it from `setup`.
---@param fn function
function scripting.ambient(fn)
  if not check_function(fn, "ambient").in_setup then recording.share(fn) end
  start_ambient(fn)
end

--- Runs `entity:method()` as a story script once this much game time has passed.
---@param seconds number
---@param entity table
---@param method string
---@param options? { pauses: boolean }
---@return string timer
function scripting.after(seconds, entity, method, options)
  scheduler.running("after")
  timers.check_handler(entity, method, 'after(seconds, entity, "method")')
  options = type(options) == "table" and options or {}
  findings.check_options("after", options, { pauses = true })
  return timers.add(math.max(1, milliseconds(seconds, "after")), entity, method, options.pauses)
end

--- Stops a timer. Returns whether it had yet to fire.
---@param timer string|nil what `after` returned
---@return boolean
local function cancel(timer)
  scheduler.running("cancel")
  if timer and not timers.is_handle(timer) then
    error('cancel needs what `after` returned: state.fuse = after(5, bomb, "explode"), '
      .. "then cancel(state.fuse)", 0)
  end
  return timers.cancel(timer)
end

api.define_global("cancel", recording.opaque("cancel", cancel))

---@param allowed boolean
---@param why? string what the menu says while saving is off
function scripting.allow_saving(allowed, why)
  scheduler.running("allow_saving")
  why = tostring(why or "The game does not allow saving here.")
  local changes = (not allowed) ~= (engine.story.no_saving ~= nil)
  if changes and effects.allow "output" then host.barrier() end
  engine.story.no_saving = not allowed and why or nil
end

scripting.win, scripting.lose = ending.win, ending.lose

---@param direction "out"|"in"
---@param seconds? number
function scripting.fade(direction, seconds)
  if direction ~= "out" and direction ~= "in" then error('write fade "out" or fade "in"', 0) end
  local to, duration = direction == "out" and 1 or 0, milliseconds(seconds or 1, "fade")
  scheduler.perform { kind = "fade", to = to, duration = duration, about = direction }
end

--- Points a scrolling room's camera at an entity, an x, or an x and a y. Nil follows the player.
function scripting.camera(target, y)
  scheduler.running("camera")
  if target ~= nil and type(target) ~= "number" and not tracking.records[target] then
    error("camera needs an entity, an x, an x and a y, or nil", 0)
  end
  local is_point = type(target) == "number" and type(y) == "number"
  engine.stage.camera = is_point and { x = target, y = y } or target
end

for _, name in ipairs { "say", "wait", "together", "fade" } do laps.leaf(scripting[name]) end
for _, name in ipairs { "after", "allow_saving", "camera" } do
  scripting[name] = recording.opaque(name, scripting[name])
end

return scripting
