-- Most rows are trees: scalars, references, lists and tables of fields, each table held once. A
-- draft reads those in place and writes them in one pass, with the results of reader and writer.
local json = require "moonkeep.base.json"
local labels = require "moonkeep.persist.labels"
local references = require "moonkeep.persist.references"
local scalars = require "moonkeep.persist.scalars"
local snapshots = require "moonkeep.persist.snapshots"
local tracking = require "moonkeep.base.tracking"
local writer = require "moonkeep.persist.writer"

local trees = {}

local concat, metatable_of, number_type = table.concat, debug.getmetatable, math.type
local addresses, next, null, type = tracking.addresses, next, json.null, type
local fields_of, integers, known, tags = labels.fields, scalars.integers, scalars.known, writer.tags

local MAX_DEPTH = 8

-- Whether each key that has been met is an ordinary one, which begins with no `$`.
local is_ordinary = setmetatable({}, {
  __index = function(known_keys, key)
    known_keys[key] = type(key) ~= "string" or string.byte(key) ~= 36
    return known_keys[key]
  end,
})

local function set_of(names)
  local set = {}
  for _, name in ipairs(names) do
    if type(name) ~= "string" then return nil end
    set[name] = true
  end
  return set
end

local function read(t, in_overlay, row)
  for key, node in next, t do
    if not is_ordinary[key] then return false end
    if not (known[node] or integers[node]) and type(node) == "table" then
      local tag, argument = next(node)
      if node == null then
        if type(key) ~= "string" then return false end
        t[key] = nil
        if row then
          row.nils = row.nils or {}
          row.nils[key] = true
        end
      elseif references.TAGS[tag] and next(node, tag) == nil then
        t[key] = references.to(tag, argument)
      else
        local listed = node["$changed"]
        local changed = type(listed) == "table" and set_of(listed) or nil
        if changed then node["$changed"] = nil end
        if not read(node, in_overlay or changed) then return false end
        if in_overlay or changed then snapshots.take_table(node, changed, t, key) end
      end
    end
  end
  return true
end

--- Turns a parsed row into its fields, and returns whether it is a tree. If not, it is spoilt.
--- The `row` gains the set of its `nils`.
function trees.read(node, row)
  return read(node, false, row)
end

-- One for each depth, since growing a new list costs as much as filling it.
local buffers = {}
for depth = 1, MAX_DEPTH do buffers[depth] = {} end

-- For the row under way: see `trees.write`.
local owners, owner

local write_list, write_fields

local function write(value, depth, parent, key)
  local kind = type(value)
  if kind == "number" then return scalars.number(value) end
  if kind == "string" then return scalars.string(value) end
  if kind ~= "table" then return nil end
  if metatable_of(value) then
    return rawequal(value, null) and "null" or references.is_one(value) and tags[value]
  end
  if tags[value] or addresses[value] or owners[value] or depth == MAX_DEPTH then return nil end
  owners[value] = owner
  local note = snapshots.note(value, parent, key)
  if note == true then return (value[1] == nil and write_fields or write_list)(value, depth + 1) end
  local changed, text = fields_of(note.changed), write_fields(value, depth + 1)
  local keys = changed and (changed.keys[1] and write_list(changed.keys, depth + 1) or "[]")
  return keys and text and writer.with_tag(text, "$changed", keys)
end

function write_list(list, depth)
  local buffer, count = buffers[depth], 0
  for _ in next, list do
    count = count + 1
    local value = list[count]
    buffer[count] = known[value] or integers[value] and number_type(value) == "integer"
      and integers[value] or write(value, depth, list, count)
    if not buffer[count] then return nil end
  end
  return "[" .. concat(buffer, ",", 1, count) .. "]"
end

function write_fields(t, depth)
  local fields = fields_of(t)
  if not fields then return nil end
  local buffer, keys = buffers[depth], fields.keys
  for index = 1, #keys do
    local value = t[keys[index]]
    local text = known[value] or integers[value] and number_type(value) == "integer"
      and integers[value] or write(value, depth, t, keys[index])
    if not text then return nil end
    buffer[2 * index - 1], buffer[2 * index] = fields[index], text
  end
  buffer[1] = labels.by_name[keys[1]]
  return "{" .. concat(buffer, "", 1, 2 * #keys) .. "}"
end

--- The JSON of a row's fields, if they are a tree of tables that are new to `rows_by_table`. Those
--- met so far are entered there.
function trees.write(row, rows_by_table)
  owners, owner = rows_by_table, row
  return write_fields(row.fields, 1)
end

return trees
