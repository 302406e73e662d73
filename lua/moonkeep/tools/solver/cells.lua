-- A cell is a field that play has been seen to change: { t, key, values }. Its values are numbered,
-- from 0 for the first, and a state maps cells to those numbers. Any other field is a constant,
-- and remembers which moves rest on that.
local entities = require "moonkeep.persist.entities"
local rules = require "moonkeep.tools.solver.rules"
local templates = require "moonkeep.persist.templates"
local timers = require "moonkeep.kit.timers"
local tracking = require "moonkeep.base.tracking"
local types = require "moonkeep.base.types"

local cells = {}

local records = tracking.records

local NONE, NIL = {}, {}

--- Every cell, oldest first; and by table, under its key.
cells.all, cells.of = {}, {}
--- Keys that stand for a list's length, for every key, and for the cells that hold a table.
cells.LENGTH, cells.ALL, cells.HOLDERS = {}, {}, {}
--- Tables for what is no one field. By thing, who carries it; by figure, its { x, y }; by player
--- not in control, their room; and by name, what the kit keeps for itself.
cells.CARRIED, cells.PLACES, cells.AWAY, cells.KIT = {}, {}, {}, {}
--- By each table that stands for those that play makes and stores in one field, that { t, key }.
cells.homes = {}

local in_order, dependants, holders, changes = {}, {}, {}, 0

--- Grows with every new cell or value.
function cells.changes()
  return changes
end

function cells.note_change()
  changes = changes + 1
end

--- Notes that a move's rules hold only while this is a constant.
function cells.depend(move, t, key)
  local keys = dependants[t] or {}
  dependants[t] = keys
  local moves = keys[key]
  if moves then moves[move] = true else keys[key] = { [move] = true } end
end

local function take_dependants(t, key)
  local keys = dependants[t] or NONE
  local moves = keys[key] or NONE
  keys[key] = nil
  return moves
end

--- Has every move that depends on this learnt again.
function cells.invalidate(t, key, is_about_time)
  for move in next, take_dependants(t, key) do rules.forget(move, is_about_time) end
end

--- Changes one of the solver's own settings, on which moves may depend. Returns whether it was new.
function cells.switch_on(t, key, is_about_time)
  if t[key] then return false end
  t[key] = true
  cells.invalidate(t, key, is_about_time)
  return true
end

--- The cells that have ever held this table, spawn or handle of a timer.
function cells.holders(value)
  return holders[value] or NONE
end

--- The number of a value. Tables that have a `token` are the same if that is.
function cells.number(cell, value)
  local numbers, key = cell.numbers, value
  if value == nil then
    key = NIL
  elseif math.type(value) == "float" then
    numbers, key = cell.tokens, string.format("%a", value)
  elseif cell.has_tokens and type(value) == "table" and not records[value] then
    numbers, key = cell.tokens, value.token
  end
  if numbers[key] then return numbers[key] end
  local number = cell.count
  numbers[key], cell.values[number], cell.count, changes = number, value, number + 1, changes + 1
  local home = cells.homes[value]
  if home and not (home.t == cell.t and home.key == cell.key)
    or records[value] and records[value].spawned or timers.is_handle(value) then
    holders[value] = { cell, table.unpack(cells.holders(value)) }
    cells.invalidate(value, cells.HOLDERS)
  end
  return number
end

function cells.new(t, key, first)
  local cell = { t = t, key = key, values = {}, numbers = {}, tokens = {}, count = 0 }
  cell.has_tokens = t == cells.KIT or t == cells.PLACES
  cells.all[#cells.all + 1], cell.index = cell, #cells.all + 1
  cells.of[t], in_order[t] = cells.of[t] or {}, in_order[t] or {}
  cells.of[t][key], in_order[t][#in_order[t] + 1] = cell, cell
  cells.number(cell, first)
  local moves = take_dependants(t, key)
  for move in next, moves do rules.guard(move, cell) end
  for move in next, (dependants[t] or NONE)[cells.ALL] or NONE do
    if not moves[move] then rules.guard(move, cell) end
  end
  return cell
end

function cells.find(t, key)
  return (cells.of[t] or NONE)[key]
end

--- A table's cells, oldest first.
function cells.inside(t)
  return in_order[t] or NONE
end

--- Every value but nil that a field has had.
function cells.values(t, key)
  local cell, list = cells.find(t, key), {}
  if not cell then return { t[key] } end
  for number = 0, cell.count - 1 do list[#list + 1] = cell.values[number] end
  list[#list + 1] = cell.values[0] == nil and records[t] and records[t].class and t[key] or nil
  return list
end

--- The record in which a field lies and the keys that lead to it, or nil if it has no such name.
function cells.path(t, key)
  local record, keys, home = records[t], {}, cells.homes[t]
  if home then
    record, keys = cells.path(home.t, home.key)
  elseif not record then
    record, keys = templates.home(t)
  end
  if not (record and types.SCALAR[type(key)]) then return nil end
  keys[#keys + 1] = key
  return record, keys
end

--- Whether its path leads to a table, in the state where each cell has `value_of(cell)`.
function cells.is_at_home(t, value_of)
  local node = not records[t] and templates.declared_node(t)
  local home = cells.homes[t] or node and { t = node.parent, key = node.key }
  if not (home and home.t) then return true end
  local cell = cells.find(home.t, home.key)
  return (not cell or value_of(cell) == t) and cells.is_at_home(home.t, value_of)
end

--- As in `thing quay/door: knocks`.
function cells.name(cell)
  local figure = cell.t == cells.PLACES and "position" or cell.t == cells.AWAY and "room"
  if figure then return records[cell.key].title .. ": " .. figure end
  local record, keys = cells.path(cell.t, cell.key == cells.LENGTH and "#" or cell.key)
  if not record then
    return "a table in " .. (entities.owner(cell.t) or { title = "play" }).title
  end
  if record.kind == "engine" then return tostring(keys[1]) end
  local path = ""
  for _, key in ipairs(keys) do
    local is_word = type(key) == "string" and string.find(key, "^[%w_ ]+$")
    path = key == "#" and "#" .. path or is_word and path .. "." .. key
      or string.format("%s[%q]", path, key)
  end
  return record.title .. ": " .. string.gsub(path, "^(#?)%.", "%1")
end

return cells
