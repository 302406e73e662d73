-- What games call to persist by hand: `persist`, `json` and `luaController`.
local effects = require "moonkeep.base.effects"
local entities = require "moonkeep.persist.entities"
local flush = require "moonkeep.persist.flush"
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"
local loading = require "moonkeep.persist.loading"
local reader = require "moonkeep.persist.reader"
local tracking = require "moonkeep.base.tracking"
local values = require "moonkeep.persist.values"

local bridge = {}

--- What `persist` does in a kit game.
function bridge.persist(record)
  if not effects.allow "row" then return end
  entities.touch(record)
  if not entities.declaring then flush() end
end

--- One of the five kinds, from its name in any letter case.
function bridge.kind_named(name)
  local known = {}
  for _, kind in ipairs(entities.KINDS) do known[kind] = true end
  if type(name) == "string" and known[string.lower(name)] then return string.lower(name) end
  error(string.format('there is no kind "%s". The kinds are %s.%s',
    tostring(name), table.concat(entities.KINDS, ", "), host.suggest(name, known)), 0)
end

bridge.json = {}

--- A value as JSON that `json.decode` turns back exactly. An entity gives its fields.
---@param value any
---@return string
function bridge.json.encode(value)
  if tracking.records[value] then
    local entity = value
    value = {}
    for key, item in next, tracking.contents(entity) do value[key] = item end
  end
  return values.encode_whole(value, "json.encode")
end

---@param text string
---@return any
function bridge.json.decode(text)
  if type(text) ~= "string" then error("json.decode needs a string, not " .. type(text), 0) end
  return reader.decode(text)
end

local function raw_record(kind, name)
  entities.check_name(kind, name)
  if loading.find(kind, name) then
    error(string.format("%s %s is an entity, so luaController cannot use its name", kind, name), 0)
  end
  local record = entities.named(kind, name)
  if not record.raw then record.raw, record.raw_json = true, loading.row(record) end
  return record
end

--- `luaController`. `names` is saved state in which the names of raw rows are noted.
function bridge.controller(names)
  local controller = {}
  for _, kind in ipairs { "room", "player", "npc", "global" } do
    controller["persist_" .. kind] = function(name, text)
      if type(text) ~= "string" or not json.is_utf8(text) or string.find(text, "[%z\1-\8]") then
        error("luaController.persist_" .. kind .. " needs a name and JSON text, in UTF-8", 0)
      end
      json.parse(text)
      local record = raw_record(kind, name)
      if not effects.allow "row" then return end
      names[entities.describe(record)] = true
      -- A top level runs again at every load, so it gives only a first value.
      if entities.declaring and record.json then return end
      record.raw_json, entities.dirty[record] = text, true
    end
    controller["fetch_" .. kind] = function(name)
      local record = raw_record(kind, name)
      -- No row holds a name that main.lua noted, and it may store only what it fails to fetch.
      if entities.declaring == "main.lua" and record.raw_json then
        names[entities.describe(record)] = true
      end
      return record.raw_json
    end
  end
  return controller
end

return bridge
