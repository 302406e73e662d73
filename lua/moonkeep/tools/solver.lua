-- The requests of `moonkeep solve`: play one move under watch, and list what the game declares.
require "moonkeep.tools.solver.thrift"
require "moonkeep.tools.solver.watching"
local catalogue = require "moonkeep.tools.solver.catalogue"
local clock = require "moonkeep.kit.clock"
local engine = require "moonkeep.kit.engine"
local host = require "moonkeep.host"
local json = require "moonkeep.json"
local luck = require "moonkeep.tools.solver.luck"
local moves = require "moonkeep.tools.solver.moves"
local requests = require "moonkeep.kit.requests"
local resuming = require "moonkeep.kit.resuming"
local scheduler = require "moonkeep.scripts.scheduler"
local scripts = require "moonkeep.tools.solver.scripts"
local trace = require "moonkeep.tools.solver.trace"
local world = require "moonkeep.kit.world"

-- The opening is a move like any other, so that its dice can be loaded too.
local begin = resuming.begin
function resuming.begin() end

local function play(line, idle)
  local seconds = line and string.match(line, "^/wait (.*)$")
  clock.pause = 0
  if idle > 0 then requests.wait { ms = idle } end
  if seconds then
    requests.wait { ms = math.floor(tonumber(seconds) * 1000 + 0.5) }
  elseif line then
    requests.type { text = line }
  else
    if not engine.story.begun then begin() end
    requests.resume {}
  end
  resuming.checkpoint()
end

--- Sets the cells in `suppose`, waits `idle` ms, and plays `line`, or with none the opening. The
--- dice give `rolls` first, timers are `respite` ms late, and the time of day is `later`.
--- The report is an event, which the host hears even after a failure.
function requests.explore(request)
  scripts.postpone(request.respite)
  trace.begin(request.suppose or {})
  luck.load(request.rolls, request.later)
  local began = scheduler.now + request.idle
  local ok, problem = pcall(play, request.line, request.idle)
  local report = trace.finish()
  if ok then
    report.ms = scheduler.now - began
    report.scripts, report.due = scripts.fingerprint(), scripts.due()
    report.room, report.moves = world.player.room, moves.list(report.marks, request.wander)
  end
  host.event { kind = "finding", speaker = "solver", text = json.encode(report) }
  if not ok then error(problem, 0) end
end

function requests.catalogue()
  host.answer(catalogue.list())
end
