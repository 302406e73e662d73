-- The requests of `moonkeep solve`: play one move under watch, and list what the game declares.
require "moonkeep.tools.solver.watching"
local catalogue = require "moonkeep.tools.solver.catalogue"
local clock = require "moonkeep.kit.clock"
local determinism = require "moonkeep.tools.solver.determinism"
local effects = require "moonkeep.base.effects"
local engine = require "moonkeep.kit.engine"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local input = require "moonkeep.kit.input"
local json = require "moonkeep.base.json"
local kit_requests = require "moonkeep.kit.requests"
local loading = require "moonkeep.persist.loading"
local moves = require "moonkeep.tools.solver.moves"
local resuming = require "moonkeep.kit.resuming"
local scenery = require "moonkeep.tools.solver.scenery"
local scheduler = require "moonkeep.kit.scheduler"
local scripts = require "moonkeep.tools.solver.scripts"
local situation = require "moonkeep.tools.solver.situation"
local trace = require "moonkeep.tools.solver.trace"
local unsaved = require "moonkeep.tools.unsaved"
local world = require "moonkeep.kit.world"

local requests = {}

-- A search starts thousands of these VMs, and each lives for one move.
collectgarbage("incremental", 1000)
loading.fetch_all()

-- What the player is not shown again was checked when play first came to it.
hooks.around("validate", function(check)
  if effects.allow "output" then check() end
end)

-- The opening is a move like any other, so that its dice can be loaded too.
local begin
hooks.around("begin", function(work) begin = work end)

--- Returns whether the move led to a state.
local function play(request)
  local line, idle = request.line, request.idle
  local seconds = line and string.match(line, "^/wait (.*)$")
  clock.set_pause(0)
  if idle > 0 then kit_requests.wait { ms = idle } end
  if request.looks_ahead then
    scenery.look_ahead()
    return false
  elseif request.awaits then
    kit_requests.wait { ms = 0 }
    if not scenery.await(table.unpack(request.awaits)) then return false end
    local report = trace.now
    report.awaited_at = scheduler.now
    clock.run_while(input.blocked)
  elseif seconds then
    kit_requests.wait { ms = math.floor(tonumber(seconds) * 1000 + 0.5) }
  elseif line then
    kit_requests.type { text = line }
  else
    if not engine.story.begun then begin() end
    kit_requests.resume {}
  end
  resuming.checkpoint()
  return true
end

--- Sets the cells in `suppose`, waits `idle` ms, and plays `line`, or with none the opening. The
--- dice give `rolls` first, timers are `respite` ms late, and the time of day is `later`.
--- In place of a line, it `awaits` a happening or `looks_ahead`: see solver/scenery.lua.
--- The report is an event, which the host hears even after a failure.
function requests.explore(request)
  clock.postpone(request.respite)
  trace.begin(request.suppose or {})
  determinism.load(request.rolls, request.later)
  local began = scheduler.now + request.idle
  situation.remark()
  local ok, result = pcall(play, request)
  local surroundings = ok and result and situation.fingerprint()
  local report = trace.finish()
  report.waited = (report.awaited_at or scheduler.now) - began
  if ok and result then
    report.ms, report.ambients = scheduler.now - began, unsaved.ambients()
    report.scripts, report.due = scripts.fingerprint() .. surroundings, scripts.due()
    report.room, report.moves = world.player.room, moves.list(report.marks, request.wander)
  end
  host.event { kind = "finding", speaker = "solver", text = json.encode(report) }
  if not ok then error(result, 0) end
end

function requests.ambients()
  host.answer(unsaved.ambients())
end

function requests.catalogue()
  host.answer(catalogue.list())
end

return requests
