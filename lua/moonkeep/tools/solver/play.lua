-- Learns a rule by playing a move in the real engine, once for each way that its choices can fall.
--
-- An outcome has `writes`, by cell. It may have `marks`, `remarks`, an `error`, values that cells
-- held in `passing`, and the `text` or `point` that its command needs.
local agenda = require "moonkeep.tools.solver.agenda"
local cells = require "moonkeep.tools.solver.cells"
local clock = require "moonkeep.kit.clock"
local departures = require "moonkeep.kit.departures"
local hooks = require "moonkeep.base.hooks"
local input = require "moonkeep.kit.input"
local memory = require "moonkeep.base.memory"
local rules = require "moonkeep.tools.solver.rules"
local scenery = require "moonkeep.tools.solver.scenery"
local scheduler = require "moonkeep.kit.scheduler"
local scripts = require "moonkeep.tools.solver.scripts"
local stage = require "moonkeep.tools.solver.stage"
local trace = require "moonkeep.tools.solver.trace"
local values = require "moonkeep.tools.solver.values"
local watching = require "moonkeep.tools.solver.watching"
local world = require "moonkeep.kit.world"

local play = {}

local KIT, NONE = cells.KIT, {}

local MOST_THROWS = 300

--- Stands in for a key of a cell: moves depend on it while the cell is not tracked.
play.UNTRACKED = {}

hooks.on("script_start", function(script)
  local run = trace.current()
  if run then run.started[script] = not script.by_timer end
end)

--- Notes how a number moves, which tells a counter from a code.
local function note_change(cell, old, new)
  cell.is_built = true
  if type(old) ~= "number" or type(new) ~= "number" or old == new then return end
  cell.step = math.min(cell.step or math.huge, math.abs(new - old))
  cell[new > old and "rises" or "falls"] = true
  cell.is_code = cell.is_code or old >= 10 and new >= 5 * old
end

local function store(run, left_out)
  watching.store(run)
  stage.store(run)
  scenery.store(run)
  local outcome, entries, asking = run.outcome, agenda.capture()
  table.move(left_out, 1, #left_out, #entries + 1, entries)
  trace.note(KIT, "question")
  trace.assign(KIT, "question", asking)
  outcome.entries, outcome.ms = entries[1] and entries or NONE, scheduler.now
  for cell, number in next, outcome.writes do
    if run.seen[cell] then
      note_change(cell, cell.values[run.state[cell] or 0], cell.values[number])
    end
  end
end

local function perform(move, is_restored)
  if not is_restored then return trace.remark("unsaved", "a script") end
  if not move.perform() then return false end
  local command = move.command or NONE
  if command.wait or command.linger then clock.run_while(input.blocked) else clock.settle() end
  return true
end

local function restore(move, entries, own)
  local command = move.command or NONE
  scheduler.set_time(0)
  clock.set_settling(nil, false)
  departures.forget_trips()
  if KIT.question and not scripts.restore(KIT.question, 0, own) then return nil end
  return agenda.restore(entries, function(entry)
    return entry.name == command.wait or agenda.is_timed(entry.name) and not command.linger
  end, own)
end

local function run_once(move, state, entries, throw)
  trace.install(state)
  stage.set()
  local own, player = {}, world.player
  local left_out = restore(move, entries, own)
  local run = trace.begin(move, state, throw)
  run.own, run.player = own, player
  if KIT.question then trace.note(KIT, "question") end
  local ok, result = pcall(perform, move, left_out)
  if run.at_end then run.at_end() end
  if not ok and memory.ran_out(tostring(result)) then error(result, 0) end
  if ok and result then trace.muted(store, run, left_out) end
  run.outcome.error = not ok and tostring(result) or nil
  scripts.cancel_all()
  trace.finish()
  return run
end

local function key_of(outcome)
  local parts = { outcome.error }
  for cell, number in next, outcome.writes do parts[#parts + 1] = cell.index .. "=" .. number end
  for _, entry in ipairs(outcome.entries or NONE) do
    parts[#parts + 1] = entry.name .. entry.left
  end
  for name in next, outcome.marks or NONE do parts[#parts + 1] = name end
  table.sort(parts)
  return table.concat(parts, " ")
end

--- The different outcomes of a move, and all the cells that any of them read.
local function throw_all(move, state, entries)
  local throws, outcomes, reads, known = { NONE }, {}, {}, {}
  for count, throw in ipairs(throws) do
    local run = run_once(move, state, entries, throw)
    if count == 1 and not run.choices[1] then return { run.outcome }, run.reads end
    table.move(run.reads, 1, #run.reads, #reads + 1, reads)
    local key = key_of(run.outcome)
    if not known[key] then known[key], outcomes[#outcomes + 1] = true, run.outcome end
    -- A cell that decides only which answer is right must be tracked, to tell what to type.
    if run.outcome.text then trace.add(run.outcome, "marks", "answer " .. run.outcome.text) end
    for at = #throw + 1, #run.choices do
      for way = 1, run.choices[at].count do
        if #throws >= MOST_THROWS then
          trace.add(outcomes[1], "remarks", "dice", (outcomes[1].remarks or NONE).dice or move.id)
        elseif way ~= run.choices[at].way then
          local other = { [at] = way }
          for before = 1, at - 1 do other[before] = run.choices[before].way end
          throws[#throws + 1] = other
        end
      end
    end
  end
  return outcomes, reads
end

local function is_tracked(move, cell)
  if not (cell.level or cell.is_site) then cells.depend(move, cell, play.UNTRACKED) end
  return cell.level and not stage.is_followed_place(cell) or cell.is_site
end

--- A command that changes nothing of note takes no time: waiting would do as well.
local function takes_time(move, outcome, entries)
  if not outcome.entries then return false end
  if outcome.entries[1] or not entries[1] then return outcome.entries[1] ~= nil end
  if outcome.cancels then return true end
  for cell in next, outcome.writes do
    if is_tracked(move, cell) then return true end
  end
  for _, it in ipairs(outcome.passing or NONE) do
    if is_tracked(move, it[1]) then return true end
  end
end

--- A copy of an outcome that writes these entries as the agenda.
local function with_agenda(move, outcome, entries, state)
  local copy, cell = values.copy(outcome), stage.cells.agenda
  local has_ended = outcome.writes[stage.cells.ending]
  local number = cells.number(cell, not has_ended and agenda.of(entries, move) or nil)
  copy.writes, copy.entries = values.copy(outcome.writes), nil
  copy.writes[cell] = number ~= (state[cell] or 0) and number or nil
  return copy
end

local function in_full(move, state, entries)
  local outcomes, reads = throw_all(move, state, entries)
  for index, outcome in ipairs(outcomes) do
    if outcome.entries and (entries[1] or outcome.entries[1]) then
      outcomes[index] = with_agenda(move, outcome, outcome.entries, state)
    end
  end
  agenda.depend(move, entries)
  table.insert(reads, 1, stage.cells.agenda)
  return outcomes, reads
end

local function timeless_outcomes(move, state, entries)
  while not rules.find(move.timeless, state) do
    local epoch = move.epoch
    local outcomes, reads = throw_all(move, state, entries)
    -- A run may itself upset what it rested on.
    if epoch == move.epoch then rules.add(move, "timeless", state, reads, outcomes) end
  end
  return rules.find(move.timeless, state)
end

--- A command that is over before anything is due is played once, however much time is left. So is
--- the wait for a timer that runs alone.
local function outcomes_of(move, state)
  local cell, command = stage.cells.agenda, move.command or NONE
  local entries = cell.values[state[cell] or 0] or NONE
  local eve = command.short_by
    and agenda.after(entries, agenda.left(entries, command.wait) - command.short_by)
  if eve then return { with_agenda(move, { writes = NONE }, eve, state) }, { cell } end
  local is_alone = command.wait and not (command.short_by or entries[2]) and entries[1].timer
  if command.wait and not is_alone then return in_full(move, state, entries) end
  local timeless, reads = timeless_outcomes(move, state, is_alone and entries or NONE)
  local outcomes = {}
  for index, outcome in ipairs(timeless) do
    outcomes[index] = outcome
    if is_alone and outcome.entries or takes_time(move, outcome, entries) then
      local later = is_alone and {}
        or not outcome.cancels and agenda.after(entries, command.linger and 0 or outcome.ms)
      agenda.depend(move, entries)
      if not later then return in_full(move, state, entries) end
      table.move(outcome.entries, 1, #outcome.entries, #later + 1, later)
      outcomes[index] = with_agenda(move, outcome, later, state)
      if is_alone then outcomes[index].ms = entries[1].left end
    end
  end
  if timeless[2] or timeless[1].ms or timeless[1].error then table.insert(reads, 1, cell) end
  return outcomes, reads
end

--- Adds the rule for this state to the move's tree.
function play.learn(move, state)
  local epoch, outcomes, reads
  repeat
    epoch = move.epoch
    outcomes, reads = outcomes_of(move, state)
  until epoch == move.epoch
  rules.add(move, "tree", state, reads, outcomes)
end

--- Puts the game back as it was before the search.
function play.leave()
  trace.install(NONE)
  stage.set()
  agenda.restore(NONE)
end

return play
