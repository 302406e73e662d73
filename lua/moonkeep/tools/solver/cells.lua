-- Saved state as cells. A cell is one field, named by its entity and keys with tabs between them,
-- and its value is a token: the JSON of a plain value, or else text that begins with "<".
-- A table with named keys is a cell for each; a list is one cell.
local checksum = require "moonkeep.tools.checker.checksum"
local entities = require "moonkeep.persist.entities"
local fingerprint = require "moonkeep.tools.checker.fingerprint"
local json = require "moonkeep.base.json"
local loading = require "moonkeep.persist.loading"
local reach = require "moonkeep.kit.scripts.reach"
local reader = require "moonkeep.persist.reader"
local templates = require "moonkeep.persist.templates"
local timers = require "moonkeep.kit.timers"
local tracking = require "moonkeep.base.tracking"
local world = require "moonkeep.kit.world"
local writer = require "moonkeep.persist.writer"

local cells = {}

local contents_of, records, tags, type = tracking.contents, tracking.records, writer.tags, type
local nodes = templates.nodes

-- These are large, and only say how things look and where feet may go.
local PICTURES = { sprite = true, walk = true, scale = true }
local HAS_PICTURES = { room = true, player = true, npc = true, thing = true }

local segments = {}

function cells.name(parent, key)
  local segment = segments[key]
  if not segment then
    local is_word = type(key) == "string" and string.find(key, "^[%w_]+$")
    segment = is_word and "\t" .. key or "\t[" .. writer.encode(key)
    segments[key] = segment
  end
  return parent .. segment
end

--- The cell that says whether a player carries a thing, whatever the order of the inventory.
--- With no player, the name that stands for those of all.
function cells.carried(thing, player)
  local by = world.players()[2] and "\t" .. (player and records[player].name or "") or ""
  return "carried " .. records[thing].title .. by
end

local function add_holders(found, record, seen)
  for title in next, record.holders do
    local kind, name = string.match(title, "^(%S+) (.*)$")
    local holder = kind == "shared" and loading.find_shared(name)
    if holder and not seen[title] and not templates.reference(holder.value) then
      seen[title] = true
      add_holders(found, holder, seen)
    elseif kind ~= "script" and not seen[title] then
      seen[title] = true
      holder = holder and nodes[holder.value].record or loading.find(kind, name)
      found[#found + 1] = holder or record
    end
  end
end

--- The record among whose cells a table is, or its shared row if several hold it. Scripts' records
--- do not count as holders, so one that only they hold has none.
function cells.owner(t)
  local record = entities.owner(t)
  if not record or record.kind == "script" then return nil end
  if not record.value then return record end
  local found = {}
  add_holders(found, record, { [record.title] = true })
  return found[2] and record or found[1]
end

--- What stands for a table that is not among the cells of `parent[key]`.
local function label(t, parent, key)
  if tags[t] and not (writer.shared[t] and (cells.owner(t) or {}).kind ~= "shared") then
    return tags[t]
  end
  return nodes[t] and not templates.is_home(nodes[t], parent, key) and templates.reference(t) or nil
end

--- A function that no template holds is known by its code and the plain values that it captured.
local function closure_token(fn)
  local parts = { "<function", checksum(fn) }
  for _, name, value in reach.upvalues(fn) do
    local is_plain = type(value) ~= "table" or records[value] or string.find(name, "^__cell_")
    parts[#parts + 1] = is_plain and fingerprint(value, label) or nil
  end
  return table.concat(parts, " ")
end

function cells.token(value)
  local kind = type(value)
  if kind == "function" then
    return tags[value] and "<function " .. tags[value] or closure_token(value)
  elseif kind == "table" or kind == "thread" then
    return "<" .. (records[value] and tags[value] or fingerprint(value, label))
  end
  -- Each timer has a new handle, which would make each state a new one.
  if timers.is_handle(value) then return "<timer" end
  if kind == "string" and writer.is_utf8(value) then return json.quote(value) end
  return kind == "number" and json.number(value) or writer.encode(value)
end

local function has_named_keys(value)
  if contents_of(value)[1] ~= nil then return false end
  for key in next, contents_of(value) do
    if (type(key) == "table" or type(key) == "function") and not records[key] then return false end
  end
  return true
end

local function add_whole(tokens, places, cell, value)
  tokens[cell] = "<" .. fingerprint(value, function(t, parent, key)
    local name = parent and label(t, parent, key)
    if name then return name end
    -- A table that has two names is read whole by either.
    places[t] = { cell = places[t] and string.match(cell, "^[^\t]*") or cell, whole = true }
  end)
end

--- Unlike other floors, one with islands decides what can be reached.
local function has_islands(walk)
  local first = contents_of(walk)[1]
  return type(first) == "table" and type(contents_of(first)[1]) == "table"
end

local function add_table(tokens, places, parent, t, contents, declared)
  for key, value in next, contents do
    local cell = cells.name(parent, key)
    if type(value) ~= "table" or label(value, t, key) then
      tokens[cell] = cells.token(value)
    elseif declared and PICTURES[key] and declared[key] == value and not has_islands(value) then
      tokens[cell] = "<picture"
    elseif has_named_keys(value) and not places[value] then
      tokens[cell], places[value] = "<table", { cell = cell }
      add_table(tokens, places, cell, value, contents_of(value))
    else
      add_whole(tokens, places, cell, value)
    end
  end
end

--- A declared table that has been put out of its place, and that the code may still reach.
local function add_displaced(tokens, places, record)
  for path, t in next, record.places or {} do
    local node = writer.shared[t] and nodes[t]
    if node and node.record == record and node.path == path and not node.left
      and not rawequal(contents_of(node.parent)[node.key], t) then
      add_whole(tokens, places, cells.name(record.title, "the first " .. path), t)
    end
  end
end

local function without_api(record)
  local fields = {}
  for name, value in next, record.fields do
    if rawget(record.shortcuts, name) == nil then fields[name] = value end
  end
  return fields
end

--- A record's tokens by cell, and the place { cell, whole } of each table inside it.
function cells.of(record)
  local tokens, places, fields, declared = {}, {}, record.fields, record.template
  if record.spawned and fields.removed and not record.referred then
    fields, declared = record.spawned.template, record.spawned.template
    tokens[record.title .. "\tremoved"] = "true"
  end
  if record.plain or not HAS_PICTURES[record.kind] then declared = nil end
  if record.shortcuts then fields = without_api(record) end
  if record.kind == "class" then places[record.entity] = { cell = record.title } end
  add_table(tokens, places, record.title, record.entity, fields, declared)
  add_displaced(tokens, places, record)
  local player = world.is_player(record.entity) and record.entity
  for _, thing in ipairs(player and world.inventory(player) or {}) do
    tokens[cells.carried(thing, player)] = "true"
  end
  return tokens, places
end

--- Gives a cell a plain value, making any table that is missing on the way.
function cells.set(cell, token)
  local kind, name, path = string.match(cell, "^(%S+) ([^\t]*)(.*)$")
  local record, keys = loading.find(kind, name), {}
  if not record then return end
  for key in string.gmatch(path, "\t([^\t]*)") do
    local encoded = string.match(key, "^%[(.*)")
    if encoded then keys[#keys + 1] = reader.decode(encoded) else keys[#keys + 1] = key end
  end
  local owner, last = record.entity, table.remove(keys)
  for _, key in ipairs(keys) do
    if type(owner[key]) ~= "table" then owner[key] = {} end
    owner = owner[key]
  end
  owner[last] = reader.decode(token)
end

return cells
