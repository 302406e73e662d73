-- What a move does to a set of states. A visit follows its tree wherever any of them leads, and
-- plays it where the tree has no rule yet.
local abstraction = require "moonkeep.tools.solver.abstraction"
local cells = require "moonkeep.tools.solver.cells"
local edges = require "moonkeep.tools.solver.edges"
local order = require "moonkeep.base.order"
local play = require "moonkeep.tools.solver.play"
local relevance = require "moonkeep.tools.solver.relevance"
local sets = require "moonkeep.tools.solver.sets"
local stage = require "moonkeep.tools.solver.stage"

local visits = {}

local add_leaf, add_remark = edges.add_leaf, edges.add_remark
local NONE, ELSEWHERE = {}, -1
-- Cells that are read together in more combinations than this are tracked, to rule most of them
-- out.
local MOST_COMBINATIONS = 1000
-- A move that reads so many tracked cells is played only this often, and then a little in each
-- visit.
local WIDE_MOVE, MOST_PLAYS, MORE_PLAYS = 20, 1000, 4

--- The levels of the site and of the tracked cells that a move is known to touch: its `shown`.
function visits.levels(round, move)
  if move.shown_in ~= round.number then
    local levels = {}
    for cell in next, move.tested do levels[#levels + 1] = cell.level end
    for cell in next, move.written do
      if not move.tested[cell] then levels[#levels + 1] = cell.level end
    end
    table.sort(levels)
    move.levels, move.shown, move.shown_in =
      levels, sets.levels { 0, table.unpack(levels) }, round.number
  end
  return move.shown
end

--- Notes that a move's tree tests a cell. Returns whether it must be looked at afresh.
local function note_test(round, move, cell)
  cell.testers = cell.testers or {}
  move.tested[cell], cell.testers[move] = true, true
  if cell.is_site then table.insert(move.site_cells, cell) end
  if cell.t == move.figure and cell.key == "room"
    or cell.t == cells.AWAY and cell.key == move.figure then
    move.is_bound_to = cell
    table.insert(move.site_cells, stage.cells.room)
    table.insert(move.site_cells, stage.cells.panels)
  end
  if cell.level then
    move.shown_in, move.version = nil, move.version + 1
    visits.levels(round, move)
  end
  return cell.is_site or cell.level or move.is_bound_to == cell
end

--- A whole state that agrees with the path.
local function witness(visit)
  local state = {}
  if not visit.sample then
    visit.sample = {}
    for level, number in next, sets.pick(visit.set) do
      visit.sample[visit.round.levels[level]] = number
    end
    for cell, number in next, visit.site.numbers do visit.sample[cell] = number end
  end
  for _, cell in ipairs(visit.round.is_scouting and cells.all or NONE) do
    state[cell] = cell.t ~= cells.PLACES and cell.latest or nil
  end
  for cell, number in next, visit.sample do state[cell] = number end
  for cell, number in next, visit.path do state[cell] = number end
  return state
end

local function learn(visit)
  local move, state = visit.move, witness(visit)
  if #visit.tests > WIDE_MOVE then
    move.plays, visit.plays = (move.plays or 0) + 1, visit.plays + 1
    if move.plays > MOST_PLAYS and visit.plays > MORE_PLAYS then
      return add_remark(visit, "combination", move.id)
    end
  end
  visit.round.on_state(state, visit.round)
  for _, cell in ipairs(cells.inside(cells.PLACES)) do
    if not (cell.level or state[cell]) then state[cell] = stage.likely_place(cell, state) end
  end
  play.learn(move, state)
end

local function pass_by() end

local descend

--- Whether this is the room of the move's target, and is not on show. Nothing can come of that, and
--- a thing that may lie anywhere would need a rule for each pair of rooms.
local function is_elsewhere(visit, cell, number)
  local figure, room = visit.move.figure, cell.values[number]
  if not (figure and room and visit.move.is_bound_to == cell) or visit.site.shown[room] then
    return
  end
  local carried = cells.find(cells.CARRIED, figure)
  return not carried or visit.path[carried] and not carried.values[visit.path[carried]]
end

local function follow(visit, node, number, set)
  if is_elsewhere(visit, node.cell, number) then
    node[ELSEWHERE] = node[ELSEWHERE] or { { writes = NONE } }
    node[ELSEWHERE].round, visit.variant.can_fail = visit.round.number, true
    return
  end
  visit.path[node.cell] = number
  descend(visit, node, number, set)
  visit.path[node.cell] = nil
end

--- Whether a leaf can bring a counter from this value towards the other end of its range.
local function turns_back(leaf, cell, number, is_high)
  local value = cell.values[number]
  for _, outcome in ipairs(leaf) do
    local new = cell.values[outcome.writes[cell] or number]
    if type(new) ~= "number" or new ~= value and (new < value) == is_high then
      return true
    end
  end
  return false
end

--- What the move does to other cells where a counter has this value, and if it turns that back.
local function outlook(visit, node, number, set, is_high)
  local found, cell = {}, node.cell
  visit.on_leaf = function(_, leaf)
    found.back = found.back or turns_back(leaf, cell, number, is_high) or nil
    for _, other in ipairs(visit.tests) do
      local effect = other ~= cell and other.index .. "=" .. visit.path[other] or ""
      found[relevance.effect(leaf, cell)
        .. (visit.tests[other] > visit.tests[cell] and effect or "")] = true
    end
  end
  follow(visit, node, number, set)
  visit.on_leaf = add_leaf
  return table.concat(order.keys(found), "\n")
end

local function branch_on_tracked(visit, node, set)
  local cell, tests = node.cell, visit.tests
  local numbers = sets.values(set, cell.level)
  tests[#tests + 1], tests[cell] = cell, #tests + 1
  -- A move that is only sampled is likeliest to act on the latest values.
  local is_backwards = visit.move.plays
  for index = 1, #numbers do
    local number = numbers[is_backwards and #numbers + 1 - index or index]
    local part = sets.where(set, cell.level, number)
    follow(visit, node, number, part)
    for _, probe in ipairs(visit.on_leaf == add_leaf and abstraction.probes(cell, number)
      or NONE) do
      local is_high = cell.values[number] == cell.high
      local beyond = outlook(visit, node, probe[1], part, is_high)
      if beyond ~= outlook(visit, node, probe[2], part, is_high) and not visit.is_stale then
        abstraction.overrun(cell, probe[1])
      end
    end
  end
  tests[#tests], tests[cell] = nil, nil
end

--- Follows a cell's latest value, and to have a rule to compare that with, its first.
local function scout(visit, node, set)
  local latest = node.cell.latest or 0
  follow(visit, node, latest, set)
  if latest == 0 or visit.on_leaf ~= add_leaf then return end
  visit.on_leaf = pass_by
  follow(visit, node, 0, set)
  visit.on_leaf = add_leaf
end

--- There are too many combinations. If the move does anything, its cells are tracked from now on.
local function give_up(visit, was_busy)
  local move, guessed = visit.move, visit.guessed
  move.is_wide, move.guessed = not move.has_effect, move.guessed or {}
  for _, cell in ipairs(guessed) do
    if move.has_effect and cell.is_wide ~= "counter" then abstraction.want(cell) end
    move.guessed[#move.guessed + 1], move.guessed[cell] =
      not move.guessed[cell] and cell or nil, true
  end
  add_remark(visit, "combination", move.id)
  guessed[#guessed], visit.is_busy = nil, was_busy
end

local function branch_on_untracked(visit, node, set)
  local cell, samples, guessed = node.cell, abstraction.samples(node.cell), visit.guessed
  if stage.is_followed_place(cell) then
    abstraction.want(cell)
    return follow(visit, node, stage.likely_place(cell, witness(visit)), set)
  end
  if visit.round.is_scouting then return scout(visit, node, set) end
  -- Two cells with many values are not tried in every combination.
  local was_busy = visit.is_busy
  if not guessed[1] then visit.leaves = 0 end
  local is_brief = was_busy and cell.is_wide and visit.swept[cell]
  guessed[#guessed + 1], visit.swept[cell] = cell, was_busy
  for index, number in ipairs(samples) do
    if visit.leaves > (visit.move.is_wide and 0 or MOST_COMBINATIONS) and guessed[2]
      and index > 1 then
      return give_up(visit, was_busy)
    elseif not is_brief or index == 1 or index == #samples then
      visit.is_busy = was_busy or index > 3
      follow(visit, node, number, set)
    end
  end
  guessed[#guessed], visit.is_busy = nil, was_busy
end

function descend(visit, parent, key, set)
  local move = visit.move
  if not (parent[key] or visit.is_stale) then learn(visit) end
  local node = parent[key]
  visit.is_stale = visit.is_stale or move.epoch ~= visit.epoch
  if visit.is_stale or not node then return end
  if visit.on_leaf == add_leaf or visit.on_leaf == pass_by then node.round = visit.round.number end
  local cell = node.cell
  if not cell then
    visit.leaves = visit.leaves + 1
    return visit.on_leaf(visit, node)
  end
  if not move.tested[cell] then
    visit.is_stale = note_test(visit.round, move, cell)
    if visit.is_stale then return end
  end
  if cell.is_site then return descend(visit, node, visit.site.numbers[cell] or 0, set) end
  if cell.level then
    branch_on_tracked(visit, node, set)
  else
    branch_on_untracked(visit, node, set)
  end
end

--- The edges that a move has at all sites that it cannot tell from this one.
local function variant_at(move, site)
  local variant = move.variants[site]
  if variant and variant.epoch == move.epoch and variant.width == #move.site_cells then
    return variant
  end
  local key = move.epoch
  for _, cell in ipairs(move.site_cells) do key = key .. " " .. (site.numbers[cell] or 0) end
  variant = move.variants[key] or { leaves = {}, epoch = move.epoch, width = #move.site_cells }
  move.variants[key], move.variants[site] = variant, variant
  return variant
end

--- The edges of a move at a site, which cover every state of the set. That has the move's `shown`
--- levels but the site. If those turn out too few, it must be asked again with more.
function visits.edges(round, move, site, set)
  if move.round ~= round.number then
    move.round, move.variants, move.has_effect = round.number, {}, false
  end
  local shown = move.shown
  while true do
    local variant = variant_at(move, site)
    if variant.version ~= move.version then variant.version, variant.seen = move.version, nil end
    local news = move.shown == shown and sets.difference(set, variant.seen)
    if not news then return variant end
    local visit = {
      round = round, move = move, site = site, set = set, variant = variant, epoch = move.epoch,
      on_leaf = add_leaf, path = {}, tests = {}, guessed = {}, swept = {}, leaves = 0, plays = 0,
    }
    descend(visit, move, "tree", news)
    if not visit.is_stale then variant.seen = sets.union(variant.seen, news) end
  end
end

return visits
