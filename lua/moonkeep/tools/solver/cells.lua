-- Saved state as cells. A cell is one field, named by its entity and keys with tabs between them,
-- and its value is a token: the JSON of a plain value, or else text that begins with "<".
-- A table with named keys is a cell for each; a list is one cell.
local checksum = require "moonkeep.tools.checker.checksum"
local fingerprint = require "moonkeep.tools.checker.fingerprint"
local json = require "moonkeep.base.json"
local loading = require "moonkeep.persist.loading"
local reader = require "moonkeep.persist.reader"
local tracking = require "moonkeep.base.tracking"
local world = require "moonkeep.kit.world"
local writer = require "moonkeep.persist.writer"

local cells = {}

local contents_of, records, tags, type = tracking.contents, tracking.records, writer.tags, type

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

--- The cell that says whether the player carries a thing, whatever the order of the inventory.
function cells.carried(thing)
  return "carried " .. records[thing].title
end

--- A function that no template holds is known by its code and the plain values that it captured.
local function closure_token(fn)
  local parts = { "<function", checksum(fn) }
  for index = 1, debug.getinfo(fn, "u").nups do
    local _, value = debug.getupvalue(fn, index)
    parts[#parts + 1] = (type(value) ~= "table" or records[value]) and fingerprint(value) or nil
  end
  return table.concat(parts, " ")
end

--- `visit`, if given, hears of each table inside the value.
function cells.token(value, visit)
  local kind = type(value)
  if kind == "function" then
    return tags[value] and "<function " .. tags[value] or closure_token(value)
  elseif kind == "table" or kind == "thread" then
    return "<" .. (tags[value] or fingerprint(value, visit))
  end
  if kind == "string" and writer.is_utf8(value) then return json.quote(value) end
  return kind == "number" and json.number(value) or writer.encode(value)
end

local function has_named_keys(value)
  if type(value) ~= "table" or tags[value] or contents_of(value)[1] ~= nil then return false end
  for key in next, contents_of(value) do
    if (type(key) == "table" or type(key) == "function") and not records[key] then return false end
  end
  return true
end

local function add_table(tokens, places, parent, contents, declared)
  for key, value in next, contents do
    local cell = cells.name(parent, key)
    if declared and PICTURES[key] and type(value) == "table" and declared[key] == value then
      tokens[cell] = "<picture"
    elseif has_named_keys(value) and not places[value] then
      tokens[cell], places[value] = "<table", { cell = cell }
      add_table(tokens, places, cell, contents_of(value))
    else
      tokens[cell] = cells.token(value, function(t)
        -- A table that has two names is read whole by either.
        places[t] = places[t] and { cell = string.match(cell, "^[^\t]*"), whole = true }
          or { cell = cell, whole = true }
      end)
    end
  end
end

--- A record's tokens by cell, and the place { cell, whole } of each table inside it.
function cells.of(record)
  local tokens, places, fields, declared = {}, {}, record.fields, record.template
  if record.spawned and fields.removed and not record.referred then
    fields, declared = record.spawned.template, record.spawned.template
    tokens[record.title .. "\tremoved"] = "true"
  end
  if record.plain or not HAS_PICTURES[record.kind] then declared = nil end
  add_table(tokens, places, record.title, fields, declared)
  for _, thing in ipairs(record.entity == world.player and world.inventory() or {}) do
    tokens[cells.carried(thing)] = "true"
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
