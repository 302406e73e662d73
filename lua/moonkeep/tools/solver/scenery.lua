-- Ambient scripts. A state holds which have been started, but not how far they have got. They run
-- only in the move that lingers, which can stop at anything that they are seen to change.
local cells = require "moonkeep.tools.solver.cells"
local clock = require "moonkeep.kit.clock"
local hooks = require "moonkeep.base.hooks"
local input = require "moonkeep.kit.input"
local scene = require "moonkeep.kit.scene"
local scheduler = require "moonkeep.kit.scheduler"
local trace = require "moonkeep.tools.solver.trace"
local values = require "moonkeep.tools.solver.values"

local scenery = {}

local KIT = cells.KIT

local MOST_ACTIONS, MOST_STOPS = 100, 16

hooks.on("room", function(stage)
  local run = trace.current()
  if run and (stage == "arrive" or stage == "switch") then run.scenery = {} end
end)

hooks.around_call("ambient", function(start, fn)
  local run, script = trace.current(), scheduler.current
  if not run or type(fn) ~= "function" or script.ambient then return start(fn) end
  run.scenery = run.scenery or values.copy(trace.read(KIT, "scenery") or {})
  run.scenery[#run.scenery + 1] = not script.cutaway and fn or nil
end)

--- Notes the ambient scripts that the run has left.
function scenery.store(run)
  if not run.scenery then return end
  local list, tokens = {}, {}
  for _, fn in ipairs(run.scenery) do
    local token = values.token(fn, {})
    if not tokens[token] then
      list[#list + 1], tokens[#tokens + 1], tokens[token] = fn, token, true
    end
  end
  list.token = table.concat(tokens, " ")
  trace.assign(KIT, "scenery", list[1] and list)
end

local function count(set)
  local total = 0
  for _ in next, set do total = total + 1 end
  return total
end

--- `run.happened` gains each different change that the game could notice.
function scenery.linger()
  local run, actions, known, stops = trace.current(), {}, 0, 0
  for _, fn in ipairs(trace.read(KIT, "scenery")) do scene.start_ambient(fn) end
  trace.note(KIT, "room")
  run.happened = {}
  while scheduler.ambients[1] and stops < MOST_STOPS do
    local script = scheduler.next_due(scheduler.ambients)
    -- A quick one must not use up the turns of a slow one.
    local name = script.name or "?"
    actions[name] = (actions[name] or 0) + 1
    if actions[name] > MOST_ACTIONS then scheduler.cancel(script) else
      clock.advance(math.max(0, script.action.ends - scheduler.now))
    end
    local changes = count(run.happened)
    if changes > known or input.chooser() then
      stops, known = stops + 1, changes
      if trace.choose(2) == 2 or input.chooser() then break end
    end
  end
  if stops > 0 then trace.remark("scenery", KIT.room) end
  return true
end

return scenery
