-- Reads the rules that a search has used, to find which cells make a difference, and in what order
-- to keep them so that the sets of states stay small.
local abstraction = require "moonkeep.tools.solver.abstraction"
local cells = require "moonkeep.tools.solver.cells"
local figures = require "moonkeep.tools.solver.figures"
local order = require "moonkeep.base.order"

local relevance = {}

local NONE = {}
-- In a larger game, a cell that decides only what is reached is not worth its cost.
local FEW_FIGURES = 100
-- A cell that so many moves touch belongs to no one puzzle.
local SHARED, SHARED_COUNTER, MANY_VALUES = 40, 8, 200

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
    for name in next, #figures.all <= FEW_FIGURES and outcome.marks or NONE do
      parts[#parts + 1] = name
    end
    table.sort(parts)
    if not leaf[2] then return table.concat(parts, " ") end
    effects[table.concat(parts, " ")] = true
  end
  return table.concat(order.keys(effects), "|")
end

--- The cells on which a tree's effect depends, as far as this round has reached it: those in which
--- alone two rules differ that have different effects.
local function deciding_cells(tree, round)
  local found, effects, path = {}, {}, {}

  local function differ(a, b)
    if not a.cell then a, b = b, a end
    local cell = a.cell
    if not cell then
      effects[a], effects[b] = effects[a] or relevance.effect(a), effects[b] or relevance.effect(b)
      return effects[a] ~= effects[b]
    end
    if path[cell] then
      local child = a[path[cell]]
      return child and child.round == round and differ(child, b)
    end
    for value, child in next, a do
      path[cell] = value
      local does = math.type(value) and child.round == round and differ(child, b)
      path[cell] = nil
      if does then return true end
    end
  end

  local function examine(node)
    local numbers, first, last = {}, nil, nil
    for value, child in next, node do
      numbers[#numbers + 1] = math.type(value) and child.round == round and value or nil
    end
    table.sort(numbers)
    for _, number in ipairs(numbers) do
      local child = node[number]
      if child.cell then examine(child) end
      found[node.cell] = found[node.cell]
        or first and (differ(first, child) or last ~= first and differ(last, child)) or nil
      first, last = first or child, child
    end
  end

  if tree.cell then examine(tree) end
  return found
end

--- Wants each cell on which an error, a mark, a site or a wanted cell depends. Returns whether
--- any is new.
function relevance.spread(moves, round)
  local queue, writers, has_new = {}, {}, false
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
    move.is_queued, move.needs = false, deciding_cells(move.tree, round)
    for cell in next, move.needs do
      if not (cell.is_wanted or cell.is_site) then
        abstraction.want(cell)
        has_new = true
        for _, writer in ipairs(writers[cell] or NONE) do
          if not writer.is_queued then queue[#queue + 1], writer.is_queued = writer, true end
        end
      end
    end
  end
  return has_new
end

--- By tracked cell, the groups that it is in: the cells that one move writes, which must lie close
--- together, and those that it writes or reads.
local function groups_of(moves)
  local groups = {}
  local function add(weight, ...)
    local group = { weight = weight }
    for _, touched in ipairs { ... } do
      for cell in next, touched do
        if cell.kept and not group[cell] then
          group[cell], groups[cell] = true, groups[cell] or {}
          table.insert(groups[cell], group)
        end
      end
    end
  end
  for _, move in ipairs(moves) do
    if next(move.written) then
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
--- together. What is shared lies lowest, as does a code, whose states are then worked through once.
function relevance.arrange(moves)
  local groups, levels, pending, shared = groups_of(moves), {}, {}, {}
  for _, cell in ipairs(cells.all) do
    local is_code = cell.is_wide == "text" and cell.t ~= cells.PLACES
      or cell.count > MANY_VALUES and cell.is_code
    local is_shared = #(groups[cell] or NONE) > (cell.step and SHARED_COUNTER or SHARED)
    if cell.kept then table.insert(is_code and levels or is_shared and shared or pending, cell) end
  end
  for _, cell in ipairs(pending) do
    for _, group in ipairs(groups[cell] or NONE) do group.left = (group.left or 0) + 1 end
  end
  while pending[1] do
    local cell = closest(pending, groups)
    for _, group in ipairs(groups[cell] or NONE) do
      group.is_begun, group.left = true, group.left - 1
      for index = #shared, 1, -1 do
        if group[shared[index]] then levels[#levels + 1] = table.remove(shared, index) end
      end
    end
    levels[#levels + 1] = cell
  end
  table.move(shared, 1, #shared, #levels + 1, levels)
  for level, cell in ipairs(levels) do cell.level = level end
  return levels
end

return relevance
