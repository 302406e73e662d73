-- An entity as its file declares it: the places of its functions and tables, and their first state.
local aliases = require "moonkeep.persist.aliases"
local json = require "moonkeep.base.json"
local order = require "moonkeep.base.order"
local tracking = require "moonkeep.base.tracking"
local writer = require "moonkeep.persist.writer"

local templates = {}

local contents_of, next, records, tags, type =
  tracking.contents, next, tracking.records, writer.tags, type

-- For each table in a template, a list of { record, field, path }, and `twice` if one field has it
-- in two places.
local declarers = setmetatable({}, { __mode = "k" })
-- For each record or table that has tables inside it, those by key, as they were declared.
local children = setmetatable({}, { __mode = "k" })
local NOBODY = {}

local function is_data(value)
  return type(value) == "table" and not records[value] and not writer.class_names[value]
end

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
      aliases.add(value)
      tags[value] = tags[value] or '{"$function":' .. templates.place(record, path) .. "}"
    elseif seen[value] then
      declarers[value].twice = true
    elseif is_data(value) then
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
  if not tables[1] then return end
  children[record] = children[record] or {}
  record.tables[field], children[record][field] = tables, tables[1]
end

--- Takes a plain table's metatable, with the metamethods that it has now, for its declared one.
function templates.take_class(record)
  record.declared_class = record.class
  tracking.set_metatable(record.entity, record.class)
end

--- Takes the record's fields, as they are now, for its template.
function templates.take(record)
  local template, nested = {}, nil
  for key, value in next, record.fields do
    template[key] = value
    if type(value) == "function" or is_data(value) then
      nested = nested or {}
      nested[key] = true
    end
  end
  record.template = template
  if record.plain then templates.take_class(record) end
  if record.class then aliases.add(record.class) end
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

local function declared_in(record, now)
  return children[declarers[now] and now or record] or NOBODY
end

local function precedes(a, b)
  if #a.path ~= #b.path then return #a.path < #b.path end
  return a.record.title .. a.path < b.record.title .. b.path
end

--- Whether `t` is a declared table for which the game's code has a name of its own.
function templates.is_aliased(t)
  return declarers[t] ~= nil and aliases.exist(t)
end

--- Of the tables that a row holds, counted in `counts`, the outermost aliased one that a load
--- would not find by its place. `now` is the row's shared table, or its fields.
function templates.first_astray(record, now, counts)
  local in_place, queue, first = {}, { { declared_in(record, now), now } }, nil
  for _, pair in ipairs(queue) do
    for key, value in next, contents_of(pair[2]) do
      local stayed = counts[value] == 1 and rawequal(value, pair[1][key])
      local places = stayed and declarers[value]
      if places and not places.twice and (record.value or not places[2]) then
        in_place[value], queue[#queue + 1] = true, { children[value] or NOBODY, value }
      end
    end
  end
  for t in next, counts do
    if not in_place[t] and templates.is_aliased(t) then
      first = first and precedes(declarers[first][1], declarers[t][1]) and first or t
    end
  end
  return first
end

--- The JSON list of the places in `record` whose declared table has given way to another, and so
--- must not be refilled by a load; or nil. `now` is a shared table, or some of the record's fields.
function templates.replaced(record, now)
  local paths, seen = {}, {}
  local queue = { { declared_in(record, now), now } }
  for _, pair in ipairs(queue) do
    for key, value in next, contents_of(pair[2]) do
      local declared = pair[1][key]
      if declarers[declared or false] and type(value) == "table" and not tags[value] then
        if not rawequal(value, declared) and aliases.exist(declared) then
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
  if not is_data(value) then return value end
  if not copies[value] then
    local copy = {}
    copies[value] = copy
    for key, item in next, contents_of(value) do copy[key] = templates.copy(item, copies) end
    setmetatable(copy, tracking.metatable(value))
  end
  return copies[value]
end

return templates
