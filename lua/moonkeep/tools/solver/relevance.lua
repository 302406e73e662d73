-- Reads the rules that a search has used, to find which cells make a difference, and in what order
-- to keep them so that the sets of states stay small.
local abstraction = require "moonkeep.tools.solver.abstraction"
local cells = require "moonkeep.tools.solver.cells"
local order = require "moonkeep.base.order"

local relevance = {}

local NONE = {}
-- A cell that so many moves touch belongs to no one puzzle.
local SHARED, SHARED_COUNTER, MANY_VALUES, MOST_COMPARED = 40, 8, 200, 100

--- An error, less any numbers after its file and line.
function relevance.fault(message)
  local place, rest = string.match(message, "^(.-): (.*)$")
  return (place or "") .. string.gsub(rest or message, "%d+", "")
end

--- Text that is the same for two leaves if they do the same to the cells that count.
function relevance.effect(leaf, ignored)
  local effects = {}
  for _, outcome in ipairs(leaf) do
    local parts = { outcome.error and relevance.fault(outcome.error) }
    for cell, number in next, outcome.writes do
      if (cell.is_wanted or cell.is_site) and cell ~= ignored then
        parts[#parts + 1] = cell.index .. "=" .. number
      end
    end
    for name in next, outcome.marks or NONE do parts[#parts + 1] = name end
    table.sort(parts)
    if not leaf[2] then return table.concat(parts, " ") end
    effects[table.concat(parts, " ")] = true
  end
  return table.concat(order.keys(effects), "|")
end

--- As `effect`, for the part of a tree that this round reached. `found` gains the cells on which
--- that depends.
local function signature(node, round, found)
  if not node.cell then return relevance.effect(node) end
  local first, parts, differs = nil, {}, false
  for value, child in next, node do
    if math.type(value) and child.round == round then
      local text = signature(child, round, found)
      first = first or text
      parts[#parts + 1], differs = value .. ":" .. text, differs or text ~= first
    end
  end
  if not differs then return first or "" end
  found[node.cell] = true
  table.sort(parts)
  local text = node.cell.index .. "(" .. table.concat(parts, ",") .. ")"
  found.names[text] = found.names[text] or "#" .. #found + 1
  found[#found + 1] = true
  return found.names[text]
end

local function add_rules(list, node, round, path)
  if not node.cell then
    list[#list + 1] = { effect = relevance.effect(node), path = path }
    return
  end
  for value, child in next, node do
    if math.type(value) and child.round == round then
      local longer = { [node.cell] = value }
      for cell, earlier in next, path do longer[cell] = earlier end
      add_rules(list, child, round, longer)
    end
  end
end

--- For a tree that was only scouted. `found` gains each cell in which alone two rules differ that
--- have different effects.
local function contrast(tree, round, found)
  local list = {}
  add_rules(list, tree, round, NONE)
  for index, one in ipairs(list) do
    for other = index + 1, math.min(#list, index + MOST_COMPARED) do
      local only, count = nil, 0
      for cell, value in next, one.effect ~= list[other].effect and one.path or NONE do
        if (list[other].path[cell] or value) ~= value then only, count = cell, count + 1 end
      end
      if count == 1 then found[only] = true end
    end
  end
end

--- Wants each cell on which an error, a mark, a site or a wanted cell depends.
function relevance.spread(moves, round, is_scouting)
  local queue, writers = {}, {}
  for _, move in ipairs(moves) do
    if move.round == round and move.tree then
      queue[#queue + 1], move.is_queued = move, true
      for cell in next, move.written do
        writers[cell] = writers[cell] or {}
        table.insert(writers[cell], move)
      end
    end
  end
  for _, move in ipairs(queue) do
    local found = { names = {} }
    move.is_queued, move.needs = false, found
    local examine = is_scouting and contrast or signature
    examine(move.tree, round, found)
    for cell in next, found do
      if type(cell) == "table" and not (cell.is_wanted or cell.is_site) then
        abstraction.want(cell)
        for _, writer in ipairs(writers[cell] or NONE) do
          if not writer.is_queued then queue[#queue + 1], writer.is_queued = writer, true end
        end
      end
    end
    found.names = nil
  end
end

--- By tracked cell, the groups that it is in: the cells that one move writes, which must lie close
--- together, and those that it writes or reads.
local function groups_of(moves)
  local groups = {}
  local function add(weight, ...)
    local group = { weight = weight }
    for _, touched in ipairs { ... } do
      for cell in next, touched do
        if type(cell) == "table" and cell.kept and not group[cell] then
          group[cell], groups[cell] = true, groups[cell] or {}
          table.insert(groups[cell], group)
        end
      end
    end
  end
  for _, move in ipairs(moves) do
    if move.written and next(move.written) then
      add(100, move.written)
      add(1, move.written, move.needs)
    end
  end
  return groups
end

--- The cell that does most to finish the groups that have been begun.
local function closest(pending, groups)
  local best, most
  for index, cell in ipairs(pending) do
    local pull = 0
    for _, group in ipairs(groups[cell] or NONE) do
      pull = pull + (group.is_begun and group.weight / group.left ^ 2 or 0)
    end
    if not best or pull > most + 1e-9 then best, most = index, pull end
  end
  return table.remove(pending, best)
end

--- Gives each tracked cell a level, and returns them by level. The cells of one puzzle lie
--- together.
--- A code lies lowest, where its many states are worked through once, and what is shared highest.
function relevance.arrange(moves)
  local groups, levels, pending, shared = groups_of(moves), {}, {}, {}
  for _, cell in ipairs(cells.all) do
    local is_code = cell.is_wide == "text" and cell.t ~= cells.PLACES
      or cell.count > MANY_VALUES and cell.is_code
    local is_shared = #(groups[cell] or NONE) > (cell.step and SHARED_COUNTER or SHARED)
    if cell.kept then
      table.insert(is_code and levels or is_shared and shared or pending, cell)
    end
  end
  for _, cell in ipairs(pending) do
    for _, group in ipairs(groups[cell] or NONE) do group.left = (group.left or 0) + 1 end
  end
  while pending[1] do
    local cell = closest(pending, groups)
    levels[#levels + 1] = cell
    for _, group in ipairs(groups[cell] or NONE) do
      group.is_begun, group.left = true, group.left - 1
    end
  end
  table.move(shared, 1, #shared, #levels + 1, levels)
  for level, cell in ipairs(levels) do cell.level = level end
  return levels
end

return relevance
