-- Gathers the leaves that a visit of a move's tree has reached into edges.
--
-- An edge has `rules` over the tracked cells, each a list of { level, from, to }, and the `writes`
-- that it makes to the site. One that has an `error` or a `remark` leads nowhere: its rules only
-- say where it is met.
local abstraction = require "moonkeep.tools.solver.abstraction"
local cells = require "moonkeep.tools.solver.cells"
local order = require "moonkeep.base.order"
local relations = require "moonkeep.tools.solver.relations"
local relevance = require "moonkeep.tools.solver.relevance"
local stage = require "moonkeep.tools.solver.stage"

local edges = {}

local NONE = {}

local function lowest_first(a, b)
  return a[1] < b[1]
end

local function add_rule(visit, key, rule)
  local edge = visit.variant[key]
  if not edge then
    edge = { move = visit.move, writes = {}, rules = {} }
    visit.variant[key], visit.variant[#visit.variant + 1] = edge, edge
  end
  table.sort(rule, lowest_first)
  local text = ""
  for _, step in ipairs(rule) do text = text .. table.concat(step, " ") .. "," end
  if not edge.rules[text] then edge.rules[#edge.rules + 1], edge.rules[text] = rule, true end
  return edge
end

local function conditions(visit)
  local rule = {}
  for index, cell in ipairs(visit.tests) do
    rule[index] = { cell.level, visit.path[cell], visit.path[cell] }
    rule[cell] = rule[index]
  end
  return rule
end

function edges.add_remark(visit, kind, detail)
  add_rule(visit, "remark " .. kind .. " " .. detail, conditions(visit)).remark = { kind, detail }
end

local function add_step(visit, outcome)
  local rule, writes, key, has_deed = conditions(visit), {}, "", false
  if visit.round.is_scouting then abstraction.advance(outcome.writes) end
  for cell, given in next, outcome.writes do
    if not visit.move.written[cell] then
      visit.move.written[cell], cell.writers = true, (cell.writers or 0) + 1
    end
    local number = cell.level and abstraction.fold(cell, given)
    if cell.level and not number then
      edges.add_remark(visit, cell.is_suspect and "suspect text" or "text", cells.name(cell))
    elseif number and number ~= visit.path[cell] then
      rule[#rule + 1] = not rule[cell] and { cell.level, relations.ANY, number } or nil
      has_deed, (rule[cell] or rule[#rule])[3] = true, number
    elseif cell.is_site then
      writes[cell] = given
    elseif not cell.level then
      abstraction.admit(cell, given)
    end
  end
  if not (has_deed or next(writes)) then
    visit.variant.can_fail = true
    return
  end
  for _, cell in ipairs(next(writes) and stage.cells or NONE) do
    key = key .. (writes[cell] or "") .. " "
  end
  local point = outcome.point and table.concat(outcome.point, " ")
  local edge = add_rule(visit, key .. "|" .. (outcome.text or point or ""), rule)
  edge.writes, edge.text, edge.point = writes, outcome.text, outcome.point
  edge.has_dice, edge.has_deed = edge.has_dice or outcome.has_dice, edge.has_deed or has_deed
  edge.ms, visit.move.has_effect = outcome.ms, true
end

function edges.add_leaf(visit, leaf)
  if visit.variant.leaves[leaf] then return end
  visit.variant.leaves[leaf] = true
  visit.move.has_forks = visit.move.has_forks or leaf[2] ~= nil
  for _, outcome in ipairs(leaf) do
    for name in next, outcome.marks or NONE do visit.round.marks[name] = true end
    for name in next, outcome.glimpses or NONE do visit.round.marks[name] = true end
    for _, kind in ipairs(outcome.remarks and order.keys(outcome.remarks) or NONE) do
      edges.add_remark(visit, kind, outcome.remarks[kind])
    end
    for _, it in ipairs(outcome.passing or NONE) do
      if not it[1].level then abstraction.admit(it[1], it[2]) end
      if it.is_hurried and it[1].level then edges.add_remark(visit, "window", cells.name(it[1])) end
    end
    if outcome.error then
      local edge = add_rule(visit, "error " .. relevance.fault(outcome.error), conditions(visit))
      edge.error, edge.has_dice = edge.error or outcome.error, outcome.has_dice
      edge.text, edge.point = outcome.text, outcome.point
    else
      add_step(visit, outcome)
    end
  end
end

return edges
