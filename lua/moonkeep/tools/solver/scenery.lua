-- What ambient scripts do that a story could notice. No state holds how far they have got, so the
-- search looks ahead to learn what they do, and may then wait for any of it.
--
-- A happening is a cell and the token written to it, or "" and the story that was started.
local clock = require "moonkeep.kit.clock"
local hooks = require "moonkeep.base.hooks"
local scene = require "moonkeep.kit.scene"
local scheduler = require "moonkeep.kit.scheduler"
local trace = require "moonkeep.tools.solver.trace"
local tracking = require "moonkeep.base.tracking"

local scenery = {}

local MOST_ACTIONS, MOST_WAKES = 200, 2000

local happened, looking_ahead = {}, false

--- `old` is the token that the cell held.
function scenery.note(cell, token, old)
  if not trace.now or happened[cell .. "=" .. token] == trace.now then return end
  happened[cell .. "=" .. token] = trace.now
  table.insert(trace.now.happenings, { scene.room, cell, token, old })
end

hooks.around_call("start", function(start, entity, method)
  local script = scheduler.current
  if script and script.ambient and tracking.records[entity] and type(method) == "string" then
    trace.remark("ambient")
    scenery.note("", tracking.records[entity].title .. ": " .. method, "")
    if looking_ahead then return end
  end
  return start(entity, method)
end)

--- Runs the ambient scripts alone, however long they wait, which spoils this VM.
function scenery.look_ahead()
  local actions = {}
  looking_ahead = true
  for _ = 1, MOST_WAKES do
    local script = scheduler.next_due(scheduler.ambients)
    if not script then return end
    -- A quick one must not use up the turns of a slow one.
    local name = script.name or "?"
    actions[name] = (actions[name] or 0) + 1
    if actions[name] > MOST_ACTIONS then
      scheduler.cancel(script)
    else
      scheduler.set_time(math.max(scheduler.now, script.action.ends))
      scheduler.wake(script)
    end
  end
end

--- Lets time pass until this happens. Returns whether it did.
function scenery.await(cell, token)
  for _ = 1, MOST_WAKES do
    if happened[cell .. "=" .. token] == trace.now then return true end
    if not (scheduler.ambients[1] and clock.next_wake()) then break end
    clock.advance(clock.next_wake())
  end
  return false
end

return scenery
