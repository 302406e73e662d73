-- Lua values as JSON from which reader.lua gets them back exactly.
-- Only what JSON lacks gets a `$` tag: see docs/rows.md.
local json = require "moonkeep.base.json"
local labels = require "moonkeep.persist.labels"
local order = require "moonkeep.base.order"
local scalars = require "moonkeep.persist.scalars"
local tracking = require "moonkeep.base.tracking"
local types = require "moonkeep.base.types"

local writer = {}

local concat, find, number_type = table.concat, string.find, math.type
local contents_of, is_utf8, quote, null = tracking.contents, json.is_utf8, json.quote, json.null
local SCALAR, next, rawget, type = types.SCALAR, next, rawget, type
local integers, known, records = scalars.integers, scalars.known, tracking.records
local addresses, ranks = tracking.addresses, tracking.ranks

-- Deeper tables move to the row's `$tables`, so that no depth can overflow a stack.
local INLINE_DEPTH = 40

-- Few entities are ever referred to, so each gets its tag when that is first needed.
local function tag_entity(tags, value)
  local record = records[value]
  if not record then return nil end
  tags[value] = '{"$' .. record.kind .. '":' .. quote(record.name) .. "}"
  return tags[value]
end

--- The JSON of values that are saved by name: entities, classes, shared tables, and the
--- functions in templates.
writer.tags = setmetatable({}, { __mode = "k", __index = tag_entity })
--- Registered metatables by name, and their names.
writer.classes, writer.class_names = {}, {}
--- The record of each table that has a row of its own.
writer.shared = setmetatable({}, { __mode = "k" })
--- By a function that play made, the table that describes it. Only some rows save these.
writer.closures = setmetatable({}, { __mode = "k" })
--- Tables that only stand in a row for declared ones, each with its original.
writer.copies = setmetatable({}, { __mode = "k" })

local tags, classes, class_names = writer.tags, writer.classes, writer.class_names
local copies = writer.copies
order.set_places(tags)
local name_metatable = function() end

--- Takes the way to the JSON that names a metatable which is not registered.
function writer.set_metatable_namer(namer)
  name_metatable = namer
end

--- The JSON that names a metatable, or nil.
function writer.class_json(metatable)
  return class_names[metatable] and quote(class_names[metatable]) or name_metatable(metatable)
end

--- Whether it is a function with no place in a template, which a row leaves out.
function writer.is_nameless_function(value)
  return type(value) == "function" and not tags[value]
end

--- An empty table that is written with the class of `original`, and that no survey claims.
function writer.new_copy(original)
  local copy = tracking.with_length(tracking.odd_length(contents_of(original)))
  copies[copy] = original
  return copy
end

--- Something that is written as this JSON, or nil with none.
function writer.new_tag(text)
  local copy = text and writer.new_copy {}
  if copy then tags[copy] = text end
  return copy
end

--- Lets tables with this metatable be saved, under a name that must not change.
---@param name string
---@param metatable table
---@return table metatable
function writer.register_class(name, metatable)
  if type(name) ~= "string" or type(metatable) ~= "table" then
    error('write register_class("Name", metatable)', 0)
  end
  if classes[name] and not rawequal(classes[name], metatable) then
    error('the class name "' .. name .. '" is already registered', 0)
  end
  classes[name], class_names[metatable] = metatable, class_names[metatable] or name
  tags[metatable] = '{"$metatable":' .. quote(class_names[metatable]) .. "}"
  return metatable
end

--- The path to `key` inside `path`, as Lua would write it.
function writer.path(path, key)
  local kind = type(key)
  if kind == "string" and find(key, "^[%a_][%w_]*$") then
    return path == "" and key or path .. "." .. key
  elseif kind == "number" then
    return path .. "[" .. key .. "]"
  end
  local text = kind == "string" and is_utf8(key) and quote(key)
    or kind == "boolean" and tostring(key)
  return path .. "[" .. (text or kind) .. "]"
end

--- By type, why a value cannot be saved.
writer.REFUSALS = {
  thread = "is a coroutine, which cannot be saved. Keep it in a local, or list it in `transient`.",
  userdata = "is userdata, which cannot be saved. List it in `transient`.",
  table = "has a metatable that cannot be saved. Make it at a file's top level, or name it with "
    .. "register_class(name, metatable).",
}

local write_table

--- The JSON of a value, or nil for one that the survey has left out. That gains `refs`, the tables
--- that are written apart, with the number of each.
local function write(value, survey, depth)
  local text = known[value] or integers[value] and number_type(value) == "integer"
    and integers[value]
  if text then return text end
  local kind = type(value)
  if kind == "number" then return scalars.number(value) end
  if kind == "string" then return scalars.string(value) end
  local count = survey.counts[value]
  if kind ~= "table" or survey.named[value] then
    local descriptor = kind == "function" and count
    return descriptor and '{"$closure":' .. write(descriptor, survey, depth) .. "}" or tags[value]
  elseif not count then
    return rawequal(value, null) and "null" or nil
  elseif count == 1 and depth < INLINE_DEPTH then
    return write_table(value, survey, depth + 1)
  end
  local refs = survey.refs or {}
  if not refs[value] then
    refs[#refs + 1] = value
    refs[value], survey.refs = #refs, refs
  end
  return '{"$ref":' .. refs[value] .. "}"
end

local function is_saved(value, survey)
  return SCALAR[type(value)] or survey.counts[value] or tags[value] or rawequal(value, null)
end

-- One buffer serves every row, since growing a new list costs as much as filling it.
local buffer, buffered = {}, 0

--- The JSON array of a table whose keys are 1 to n, or else nil.
local function write_list(contents, survey, depth)
  local count = 0
  for key, value in next, contents do
    count = count + 1
    if key ~= count and rawget(contents, count) == nil then return nil end
    if not (known[value] or integers[value] or is_saved(value, survey)) then return nil end
  end
  if count == 0 then return nil end
  local before = buffered
  for index = 1, count do
    buffer[before + index] = write(contents[index], survey, depth)
    buffered = before + index
  end
  buffered = before
  return "[" .. concat(buffer, ",", before + 1, before + count) .. "]"
end

local function write_any_keys(contents, survey, depth)
  local parts, entries = {}, {}
  for _, key in ipairs(order.keys(contents)) do
    local text = write(contents[key], survey, depth)
    local label = text and labels.of(key)
    local key_text = text and not label and write(key, survey, depth)
    if label then parts[#parts + 1] = label .. text end
    if key_text then entries[#entries + 1] = "[" .. key_text .. "," .. text .. "]" end
  end
  return concat(parts, ","), entries[1] and '"$entries":[' .. concat(entries, ",") .. "]"
end

--- The members of an object: those under text keys, and any `$entries`.
local function write_fields(contents, survey, depth)
  local fields = labels.fields(contents)
  if not fields then return write_any_keys(contents, survey, depth) end
  local start, last, keys = buffered, buffered, fields.keys
  for index = 1, #keys do
    local value = contents[keys[index]]
    local text = known[value] or write(value, survey, depth)
    if text then
      buffer[last + 1] = last == start and labels.by_name[keys[index]] or fields[index]
      last = last + 2
      buffer[last], buffered = text, last
    end
  end
  buffered = start
  return concat(buffer, "", start + 1, last)
end

--- Puts a member, if there is one, before the others.
local function before(member, members)
  if not member then return members end
  return members == "" and member or member .. "," .. members
end

local function write_changed(note, contents, survey, depth)
  local keys = {}
  for _, key in ipairs(order.keys(note.changed)) do
    keys[#keys + 1] = is_saved(rawget(contents, key), survey) and write(key, survey, depth) or nil
  end
  return '"$changed":[' .. concat(keys, ",") .. "]"
end

function write_table(t, survey, depth)
  local note, metatable = survey.notes[t], tracking.metatable(copies[t] or t)
  local contents = note and note.contents or contents_of(t)
  if ranks[contents] then order.forget_removed(contents) end
  local class, is_overlay = metatable and writer.class_json(metatable), note and note.changed
  -- JSON that stands alone is for a copy, which is another table.
  local address = addresses[t] and survey.named == tags and '"$address":' .. quote(addresses[t])
  local list = not (class or is_overlay or address) and write_list(contents, survey, depth)
  if list then return list end
  local members, entries = write_fields(contents, survey, depth)
  local length = tracking.odd_length(contents)
  members = before(length and '"$length":' .. length, before(entries, members))
  members = before(address, before(class and '"$class":' .. class, members))
  return "{" .. before(is_overlay and write_changed(note, contents, survey, depth), members) .. "}"
end

local function close_object(survey, members, entries)
  if survey.refs then
    local bodies = {}
    for index, t in ipairs(survey.refs) do bodies[index] = write_table(t, survey, 0) end
    members, survey.refs = before('"$tables":[' .. concat(bodies, ",") .. "]", members), nil
  end
  return "{" .. (entries and before(entries, members) or members) .. "}"
end

local NO_TABLES = { counts = {}, named = tags }

--- A row: an object of these fields, where `json.null` stands for nil. Their survey may be nil if
--- none is a table.
function writer.write_row(fields, survey)
  survey = survey or NO_TABLES
  return close_object(survey, write_fields(fields, survey, 0))
end

--- A row whose `value` is the inside of a table that is itself saved by name.
function writer.write_boxed(t, survey, parts)
  parts[#parts + 1] = '"value":' .. write_table(t, survey, 0)
  return close_object(survey, concat(parts, ","))
end

--- One value, with the survey of a table that holds it.
function writer.write_value(value, survey)
  local text = value ~= nil and write(value, survey, 0) or "null"
  return survey.refs and close_object(survey, '"$value":' .. text) or text
end

--- A row with one more tag, if `text` is its JSON.
function writer.with_tag(row, tag, text)
  if not text then return row end
  return '{"' .. tag .. '":' .. text .. (row == "{}" and "" or ",") .. string.sub(row, 2)
end

--- The JSON of a metatable's name, or null for no metatable.
function writer.class_of(metatable, owner)
  if not metatable then return "null" end
  return writer.class_json(metatable) or error(owner .. " " .. writer.REFUSALS.table, 0)
end

return writer
