-- Searches again and again, following more each time, until a round has learnt nothing new.
local abstraction = require "moonkeep.tools.solver.abstraction"
local agenda = require "moonkeep.tools.solver.agenda"
local chance = require "moonkeep.tools.solver.chance"
local figures = require "moonkeep.tools.solver.figures"
local graph = require "moonkeep.tools.solver.graph"
local judgement = require "moonkeep.tools.solver.judgement"
local moves = require "moonkeep.tools.solver.moves"
local relevance = require "moonkeep.tools.solver.relevance"
local rules = require "moonkeep.tools.solver.rules"
local search = require "moonkeep.tools.solver.search"
local sets = require "moonkeep.tools.solver.sets"
local stage = require "moonkeep.tools.solver.stage"
local zones = require "moonkeep.tools.solver.zones"

local rounds = {}

local NONE, OUTDATED = {}, {}
-- The work on sets after which a round is long.
local PATIENCE = 400000
-- A move that reads no more cells than this may be a lock. One that reads more is taken for a
-- diary.
local FEW_CELLS = 10

local function key_of(entry)
  return entry.name .. (entry.family and entry.family.token or "")
end

--- For each thing that is waited for, what that wait puts on the agenda, and whether it `acts`.
local function sequels_in(round)
  local sequels = {}
  local function note(link)
    local command, before, key = link.edge.move.command or NONE, {}, nil
    if not (link.target and command.wait) or command.short_by then return end
    for _, entry in ipairs(link.source.agenda) do
      if entry.name == command.wait and not key then
        key = key_of(entry)
      else
        before[key_of(entry)] = true
      end
    end
    local sequel = sequels[key] or { name = command.wait, keys = {} }
    sequels[key] = sequel
    for cell in next, link.edge.move.written do
      sequel.acts = sequel.acts or cell.kept or cell.is_site and cell ~= stage.cells.agenda
    end
    for _, entry in ipairs(link.target.agenda or NONE) do
      sequel.keys[key_of(entry)] = not before[key_of(entry)] or sequel.keys[key_of(entry)] or nil
    end
  end
  for _, link in ipairs(round.links) do note(link) end
  return sequels
end

--- Times whatever leads to a difference, unless it comes round again and so can be waited for.
--- Returns whether that is a change, and the names of those that come round.
local function time_what_matters(round, is_exacting)
  local sequels, has_changed, recurring, deadlines = sequels_in(round), false, {}, {}
  for key, first in next, sequels do
    local queue, seen, acts = { first }, {}, false
    for _, sequel in ipairs(queue) do
      acts = acts or sequel.acts
      for other in next, sequel.keys do
        queue[#queue + 1], seen[other] = not seen[other] and sequels[other] or nil, true
      end
    end
    if acts then (seen[key] and not is_exacting and recurring or deadlines)[first.name] = true end
  end
  for name in next, deadlines do
    if not recurring[name] and agenda.begin_to_time(name) then has_changed = true end
  end
  return has_changed, recurring
end

local function has_telling_sample(round)
  for _, move in ipairs(moves.all) do
    if move.is_sample and move.round == round.number and move.has_effect then return true end
  end
end

local function has_remark(found, kind)
  for _, list in ipairs { found.doubts, found.assumptions } do
    for _, remark in ipairs(list) do
      if remark[1] == kind then return true end
    end
  end
end

local function sharpen(found)
  if found.is_won and not (found.stuck or found.unsure) then return false end
  for _, move in ipairs(moves.all) do
    local guessed = move.guessed or NONE
    for _, cell in ipairs((not found.is_won or #guessed <= FEW_CELLS) and guessed or NONE) do
      abstraction.want(cell)
    end
  end
  local has_changed = abstraction.sharpen(found.is_won)
  if has_remark(found, "crowd") and figures.widen_crowds() then has_changed = true end
  return agenda.refine() or has_changed
end

--- Runs a round and finds which cells count. A long one is given up as soon as there are more of
--- those, since play that lacks them has states of all sorts. Returns whether it was finished.
local function run_while_current(round, shortcuts)
  local began, patience = sets.steps(), PATIENCE
  function round.on_work()
    if sets.steps() - began < patience then return end
    patience = 1.5 * patience
    if relevance.spread(moves.all, round.number) then error(OUTDATED) end
  end
  local ok, problem = pcall(search.run, round, shortcuts)
  if ok then relevance.spread(moves.all, round.number) end
  return ok or problem ~= OUTDATED and error(problem, 0)
end

--- Returns the last round and its judgement. `on_round` is given each round before it runs.
function rounds.run(request, on_state, on_round)
  local is_scouting, shortcuts = true, NONE
  if request.is_exacting then agenda.refine(true) end
  for number = 1, math.huge do
    local round = {
      number = number, levels = relevance.arrange(moves.all), on_state = on_state,
      is_scouting = is_scouting,
    }
    local losses = rules.losses()
    on_round(round)
    local is_whole = run_while_current(round, shortcuts)
    local is_sound = is_whole and zones.were_right(round)
    shortcuts = zones.shortcuts(round)
    local has_changed = abstraction.update()
    local has_new_times, recurring = time_what_matters(round, request.is_exacting)
    is_scouting = is_scouting and is_whole and has_changed and not graph.ended(round, "won")
    if has_telling_sample(round) then
      moves.try_every_pair()
    elseif is_sound and not (round.is_scouting or has_changed or has_new_times)
      and losses == rules.losses() then
      round.recurring = recurring
      local found = judgement.of(round, chance.clock)
      if request.wants_a_win and found.is_won or not sharpen(found) then return round, found end
    end
  end
end

return rounds
