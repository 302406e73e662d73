-- An entity as its file declares it: the places of its functions and tables, and their first state.
local aliases = require "moonkeep.persist.aliases"
local json = require "moonkeep.json"
local order = require "moonkeep.sandbox.order"
local tracking = require "moonkeep.persist.tracking"
local writer = require "moonkeep.persist.writer"

local templates = {}

local contents_of, next, records, tags, type =
  tracking.contents, next, tracking.records, writer.tags, type

-- For each table in a template, a list of { record, field, path }.
local declarers = setmetatable({}, { __mode = "k" })
-- For each that has tables inside it, those by key, as they were declared.
local children = setmetatable({}, { __mode = "k" })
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
      aliases.add(value, record.file)
      tags[value] = tags[value] or '{"$function":' .. templates.place(record, path) .. "}"
    elseif not seen[value] and not records[value] then
      seen[value], record.places[path], tables[#tables + 1] = true, value, value
      declarers[value] = declarers[value] or {}
      table.insert(declarers[value], { record = record, field = field, path = path })
      tracking.track(value)
      local contents = contents_of(value)
      for _, key in ipairs(order.keys(contents)) do
        local kind = type(contents[key])
        if kind == "table" and not declarers[value][2] then
          children[value] = children[value] or {}
          children[value][key] = contents[key]
        end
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
  if record.class then aliases.add(record.class, record.file) end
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

--- The JSON list of the places in `record` whose declared table has given way to another, and so
--- must not be refilled by a load; or nil. `now` is a shared table, or some of the record's fields.
function templates.replaced(record, now)
  local paths, seen = {}, {}
  local queue = { { declarers[now] and (children[now] or NOBODY) or record.template, now } }
  for _, pair in ipairs(queue) do
    for key, value in next, contents_of(pair[2]) do
      local declared = pair[1][key]
      if declarers[declared or false] and type(value) == "table" and not tags[value] then
        if not rawequal(value, declared) and aliases.exist(declared, record.file) then
          for _, declarer in ipairs(declarers[declared]) do
            if declarer.record == record then paths[declarer.path] = true end
          end
        elseif children[declared] and not seen[declared] then
          seen[declared], queue[#queue + 1] = true, { children[declared], value }
        end
      end
    end
  end
  return next(paths) and json.encode(order.keys(paths))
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
