-- An entity as its file declares it: the places of its functions and tables, and their first state.
local json = require "moonkeep.json"
local order = require "moonkeep.sandbox.order"
local tracking = require "moonkeep.persist.tracking"
local writer = require "moonkeep.persist.writer"

local templates = {}

local contents_of, next, records, tags, type =
  tracking.contents, next, tracking.records, writer.tags, type

-- For each table in a template, a list of { record, field, path }.
local declarers = setmetatable({}, { __mode = "k" })
local NOBODY = {}

function templates.declarers(t)
  return declarers[t] or NOBODY
end

--- The JSON that names a place in a record's template.
function templates.place(record, path)
  return json.encode { record.kind, record.name, path }
end

local function index_field(record, field)
  local queue = { { record.template[field], writer.path("", field) } }
  local seen, tables = {}, {}
  for _, item in ipairs(queue) do
    local value, path = item[1], item[2]
    if type(value) == "function" then
      record.places[path] = value
      tags[value] = tags[value] or '{"$function":' .. templates.place(record, path) .. "}"
    elseif not seen[value] and not records[value] then
      seen[value], record.places[path], tables[#tables + 1] = true, value, value
      declarers[value] = declarers[value] or {}
      table.insert(declarers[value], { record = record, field = field, path = path })
      tracking.track(value)
      local contents = contents_of(value)
      for _, key in ipairs(order.keys(contents)) do
        local kind = type(contents[key])
        if kind == "table" or kind == "function" then
          -- A long chain would have paths of quadratic size; no save needs one that deep.
          local deep = #path > 200 and writer.path("", field) .. "..." .. #queue
          queue[#queue + 1] = { contents[key], deep or writer.path(path, key) }
        end
      end
    end
  end
  record.tables[field] = tables[1] and tables
end

--- Takes the record's fields, as they are now, for its template.
function templates.take(record)
  local template, nested = {}, nil
  for key, value in next, record.fields do
    template[key] = value
    local kind = type(value)
    if kind == "function" or kind == "table" and not records[value] then
      nested = nested or {}
      nested[key] = true
    end
  end
  record.template = template
  if template.transient ~= nil and type(template.transient) ~= "table" then
    error(record.kind .. " " .. record.name .. ': write transient = { "field", ... }', 0)
  end
  if not nested then return end
  if template.transient then
    record.transient = {}
    for _, field in ipairs(template.transient) do record.transient[field] = true end
    for field in next, record.transient do
      if type(template[field]) == "table" then nested[field] = nil end
    end
  end
  record.places, record.tables, record.baselines = {}, {}, {}
  for _, field in ipairs(order.keys(nested)) do index_field(record, field) end
  if tracking.enabled then return end
  for field in next, nested do templates.expose(record, field) end
end

--- Notes what a field's tables first held, before anything can change them. From then on the field
--- is compared by its JSON; until then, only by identity. Returns whether that is news.
function templates.expose(record, field)
  if not (record.tables and record.tables[field]) or record.baselines[field] ~= nil then
    return false
  end
  local ok, text = pcall(writer.encode, record.template[field])
  record.baselines[field] = ok and text
  return true
end

--- Whether a field whose JSON is `text` would come back the same with no place in the row.
function templates.matches(record, field, text)
  if not record.baselines or record.baselines[field] ~= text then return false end
  for _, t in ipairs(record.tables[field]) do
    if tags[t] or #declarers[t] > 1 then return false end
  end
  return true
end

--- A spawn's own copy of a template's value.
function templates.copy(value, copies)
  if type(value) ~= "table" or records[value] then return value end
  if not copies[value] then
    local copy = {}
    copies[value] = copy
    for key, item in next, contents_of(value) do copy[key] = templates.copy(item, copies) end
    setmetatable(copy, tracking.metatable(value))
  end
  return copies[value]
end

return templates
