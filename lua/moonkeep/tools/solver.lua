-- The request of `moonkeep solve`. The whole search runs in this VM, which it rewinds after each
-- move. The modules of solver/, from the engine up:
--   cells, values, stage, figures, scripts, agenda   what a state is
--   trace, watching, chance                          what one run reads and writes
--   commanding, asking, scenery, moves               what can be done
--   play, rules                                      learning what a move does
--   abstraction, relevance                           which cells and values count
--   sets, relations                                  many states at once
--   edges, visits, zones, graph, search, rounds      every state that play can reach
--   judgement, paths, steps, catalogue               what to report
local abstraction = require "moonkeep.tools.solver.abstraction"
local agenda = require "moonkeep.tools.solver.agenda"
local asking = require "moonkeep.tools.solver.asking"
local blame = require "moonkeep.base.blame"
local catalogue = require "moonkeep.tools.solver.catalogue"
local cells = require "moonkeep.tools.solver.cells"
local chance = require "moonkeep.tools.solver.chance"
local effects = require "moonkeep.base.effects"
local entities = require "moonkeep.persist.entities"
local files = require "moonkeep.kit.files"
local graph = require "moonkeep.tools.solver.graph"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"
local judgement = require "moonkeep.tools.solver.judgement"
local loading = require "moonkeep.persist.loading"
local moves = require "moonkeep.tools.solver.moves"
local order = require "moonkeep.base.order"
local paths = require "moonkeep.tools.solver.paths"
local play = require "moonkeep.tools.solver.play"
local relations = require "moonkeep.tools.solver.relations"
local relevance = require "moonkeep.tools.solver.relevance"
local rounds = require "moonkeep.tools.solver.rounds"
local scheduler = require "moonkeep.kit.scheduler"
local scripts = require "moonkeep.tools.solver.scripts"
local search = require "moonkeep.tools.solver.search"
local sets = require "moonkeep.tools.solver.sets"
local stage = require "moonkeep.tools.solver.stage"
local steps_of = require "moonkeep.tools.solver.steps"
local trace = require "moonkeep.tools.solver.trace"
local watching = require "moonkeep.tools.solver.watching"
local world = require "moonkeep.kit.world"

local requests = {}

local MOST_INSTRUCTIONS = 200000000
-- The work that may go into telling what a search has found after it met a bound.
local LAST_STEPS = 1000000

local unsaved, broken_rooms, early_reads, begin = {}, {}, {}, nil

-- Nearly all that a search makes is garbage at once. base/memory.lua keeps this within the limit.
collectgarbage("incremental", 1000)
loading.fetch_all()

-- The opening is a move like any other, so that its dice fall every way.
hooks.around("begin", function(work) begin = work end)
hooks.around("file", trace.muted)

hooks.on("unsaved", function(record, path, what)
  local place = record.kind == "file" and '"' .. path .. '"' or record.title .. ": " .. path
  unsaved[#unsaved + 1] = { "unsaved", what .. " in " .. place }
end)

hooks.on("change", function(t, key, value)
  local room = key == "room" and world.is_player(t) and broken_rooms[value]
  if room then error(room, 0) end
end)

--- Runs every room's file, since that cannot be taken back. One that fails does when it is entered.
local function open_rooms()
  world.get("room", world.player.room)
  local stop_reads = hooks.on("read", function(t, key)
    local owner = entities.declaring and entities.owner(t)
    if owner and owner.file ~= entities.declaring and blame.definition(hooks.reader()) then
      early_reads[#early_reads + 1] = { t, key or cells.LENGTH, blame.caller() }
    end
  end)
  for _, name in ipairs(order.keys(world.room_files())) do
    local ok, problem = pcall(world.get, "room", name)
    broken_rooms[name] = not ok and problem or nil
    if ok then world.occupants(name, "thing") end
  end
  stop_reads()
end

--- The first move begins a new game, or brings back what was under way in a loaded one.
local function define_opening()
  local entries, asking_family = agenda.capture()
  local ambients = {}
  for _, script in ipairs(scheduler.ambients) do
    ambients[#ambients + 1] = not script.parent and script.fn or nil
  end
  scripts.cancel_all()
  moves.define("opening", nil, function()
    local run = trace.current()
    trace.assign(cells.KIT, "begun", true)
    run.scenery = ambients
    if begin then begin() else
      trace.aside(function()
        agenda.restore(entries, function() return true end, run.own)
        if asking_family then scripts.restore(asking_family, 0, run.own) end
      end)
    end
    return true
  end)
end

local function prepare(request)
  open_rooms()
  effects.set_mode "silent"
  entities.on_persist(function() end)
  watching.keep_raw_rows(files.env.luaController)
  abstraction.start(request.literals)
  chance.start(request.literals.numbers)
  asking.start(request.literals.texts)
  stage.start()
  define_opening()
  if not request.is_guarded then return end
  hooks.on("script_start", function(script)
    debug.sethook(script.thread, function() error("this script never ends", 2) end, "",
      MOST_INSTRUCTIONS)
  end)
end

--- The function that hears of each state that is played in. It stops the search at a bound: the one
--- on states once it has both played in and found more than that.
local function counter(request, report)
  local seen, deadline, told = {}, os.time() + request.seconds, nil
  local function mind_the_time()
    local now = os.time()
    if now ~= told then host.ask("progress", tostring(report.states), tostring(request.states)) end
    told = now
    if now > deadline then error({ bound = "seconds" }) end
  end
  sets.on_pause(mind_the_time)
  return function(state, round)
    local hash = 0
    for cell, number in next, state do
      local mixed = number * (cell.index << 24 | 1) * 0x9E3779B97F4A7C15
      hash = hash + (mixed ~ mixed >> 31) * 0xBF58476D1CE4E5B9
    end
    seen[hash], report.states = true, report.states + (seen[hash] and 0 or 1)
    local excess = report.states - request.states
    if excess > 0 and (excess % 100 == 1 or not next(state))
      and sets.count(round.part or round.reach) > request.states then
      error({ bound = "states" })
    end
    mind_the_time()
  end
end

local function list_errors(round)
  local errors = json.list()
  local function fault(link) return link.edge.error and relevance.fault(link.edge.error) end
  for _, links in ipairs(graph.classes(round, fault)) do
    local path = paths.to(round, relations.image(round.reach, graph.relation(links)), links)
    errors[#errors + 1] = path
      and { message = path[#path].link.edge.error, steps = steps_of(round, path) }
  end
  return errors
end

local function add_remarks(report, round, found)
  report.doubts, report.assumptions = json.list(found.doubts), json.list(found.assumptions)
  table.move(unsaved, 1, #unsaved, #report.doubts + 1, report.doubts)
  for _, read in ipairs(early_reads) do
    if cells.find(read[1], read[2]) then table.insert(report.doubts, { "top level", read[3] }) end
  end
  for _, cell in ipairs(cells.all) do
    local kind = cell.is_cut or cell.is_wide and cell.testers and not cell.level and "counter"
    local list = cell.is_endless and report.doubts or report.assumptions
    list[#list + 1] = kind and { kind, cells.name(cell) } or nil
  end
  for _, name in ipairs(order.keys(round.recurring)) do
    table.insert(report.assumptions, { "timers", name })
  end
  for _, move in ipairs(moves.all) do
    if move.is_sample then return table.insert(report.assumptions, { "pairs", "" }) end
  end
end

local function add_judgement(report, round, found)
  report.is_hopeless = found.is_hopeless
  report.unsure = steps_of(round, paths.to(round, found.unsure))
  for index, way in ipairs(found.is_hopeless and {} or judgement.ways_in(round, found.stuck)) do
    report.dead_ends[index] = steps_of(round, paths.to(round, way.states, way.links, found.stuck))
  end
  add_remarks(report, round, found)
  report.states = sets.count(round.reach) - 1
  play.leave()
  report.unreached = json.list(catalogue.unreached(round.marks, broken_rooms))
end

local function most_varied()
  local best
  for _, cell in ipairs(cells.all) do
    if cell.level and cell.count > math.max(100, best and best.count or 0) then best = cell end
  end
  return best and cells.name(best)
end

local function add_ways(report, round)
  local path, is_shortest = paths.to(round, graph.ended(round, "won"))
  report.win, report.is_shortest = steps_of(round, path), is_shortest and not report.bound
  report.errors = list_errors(round)
end

--- Answers with a Report of solve/requests.py. It comes as an event, since this VM is spoilt.
function requests.search(request)
  local report, latest = { states = 0, dead_ends = json.list() }, nil
  prepare(request)
  local on_state = counter(request, report)
  local ok, problem = pcall(function()
    local round, found = rounds.run(request, on_state, function(new) latest = new end)
    add_ways(report, round)
    if not (request.wants_a_win and found.is_won) then add_judgement(report, round, found) end
  end)
  if not ok then
    report.bound = type(problem) == "table" and problem.bound or error(problem, 0)
    report.states, report.most_varied = math.min(report.states, request.states), most_varied()
    local limit = sets.steps() + LAST_STEPS
    sets.on_pause(function()
      host.ask("progress", tostring(report.states), tostring(request.states))
      if sets.steps() > limit then error(problem) end
    end)
    if not report.errors and pcall(search.finish, latest) then pcall(add_ways, report, latest) end
  end
  host.event { kind = "finding", speaker = "solver", text = json.encode(report) }
  error("the search is over", 0)
end

return requests
