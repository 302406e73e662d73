-- Lua values as JSON from which reader.lua gets them back exactly.
-- Only what JSON lacks gets a `$` tag: see docs/rows.md.
local hooks = require "moonkeep.base.hooks"
local json = require "moonkeep.base.json"
local order = require "moonkeep.base.order"
local tracking = require "moonkeep.base.tracking"

local writer = {}

local byte, concat, find, gsub = string.byte, table.concat, string.find, string.gsub
local sort = table.sort
local contents_of, quote, null = tracking.contents, json.quote, json.null
local next, number_text, records, type = next, json.number, tracking.records, type

-- Deeper tables move to the row's `$tables`, so that no depth can overflow a stack.
local INLINE_DEPTH = 40
local NEEDS_NO_ESCAPE = "^[_-~ #-[!]*$"

--- The JSON of values that are saved by name: entities, classes, shared tables, and the
--- functions in templates.
writer.tags = setmetatable({}, { __mode = "k" })
--- Registered metatables by name, and their names.
writer.classes, writer.class_names = {}, {}
--- The record of each table that has a row of its own.
writer.shared = setmetatable({}, { __mode = "k" })
--- By a function that play made, the table that describes it. Only some rows save these.
writer.closures = setmetatable({}, { __mode = "k" })

local tags, classes, class_names = writer.tags, writer.classes, writer.class_names
-- Tables that only stand in a row for declared ones, each with its original.
local copies = setmetatable({}, { __mode = "k" })
local name_metatable = function() end

--- Takes the way to the JSON that names a metatable which is not registered.
function writer.set_metatable_namer(namer)
  name_metatable = namer
end

local function class_json(metatable)
  return class_names[metatable] and quote(class_names[metatable]) or name_metatable(metatable)
end

--- An empty table that is written with the class of `original`, and that no survey claims.
function writer.new_copy(original)
  local copy = tracking.with_length(tracking.odd_length(contents_of(original)))
  copies[copy] = original
  return copy
end

function writer.is_copy(t)
  return copies[t] ~= nil
end

--- Something that is written as this JSON, or nil with none.
function writer.new_tag(text)
  local copy = text and writer.new_copy {}
  if copy then tags[copy] = text end
  return copy
end

-- Outside a save, the name of a shared table means nothing.
local LASTING_TAGS = setmetatable({}, {
  __index = function(_, value) return not writer.shared[value] and tags[value] or nil end,
})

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

local UTF8_SEQUENCES = {
  "[\194-\223][\128-\191]", "\224[\160-\191][\128-\191]", "\237[\128-\159][\128-\191]",
  "[\225-\236\238\239][\128-\191][\128-\191]", "\240[\144-\191][\128-\191][\128-\191]",
  "[\241-\243][\128-\191][\128-\191][\128-\191]", "\244[\128-\143][\128-\191][\128-\191]",
}

local is_utf8 = utf8 and utf8.len or function(text)
  if not find(text, "[\128-\255]") then return true end
  for _, sequence in ipairs(UTF8_SEQUENCES) do text = gsub(text, sequence, "x") end
  return not find(text, "[\128-\255]")
end
writer.is_utf8 = is_utf8

--- The path to `key` inside `path`, as Lua would write it.
function writer.path(path, key)
  if type(key) == "string" and find(key, "^[%a_][%w_]*$") then
    return path == "" and key or path .. "." .. key
  end
  local simple = type(key) == "number" or type(key) == "boolean"
  local plain_text = type(key) == "string" and is_utf8(key)
  return path .. "[" .. (plain_text and quote(key) or simple and tostring(key) or type(key)) .. "]"
end

local function path_to(culprit, root)
  local queue, paths = { root }, { [root] = "" }
  for _, t in ipairs(queue) do
    local contents = contents_of(t)
    for _, key in ipairs(order.keys(contents)) do
      for _, value in ipairs { key, contents[key] } do
        if rawequal(value, culprit) then return writer.path(paths[t], key) end
        if type(value) == "table" and not paths[value] and not tags[value] then
          queue[#queue + 1], paths[value] = value, writer.path(paths[t], key)
        end
      end
    end
  end
  return "a variable"
end

local REFUSALS = {
  thread = "is a coroutine, which cannot be saved. Keep it in a local, or list it in `transient`.",
  userdata = "is userdata, which cannot be saved. List it in `transient`.",
  table = "has a metatable that cannot be saved. Make it at a file's top level, or name it with "
    .. "register_class(name, metatable).",
}
local UNSAVED = {
  thread = "a coroutine", userdata = "userdata", table = "a table whose metatable no file names",
}

local NEEDS_A_LOOK = { table = true, thread = true, userdata = true, ["function"] = true }
local NO_RULES = {}

--- Counts how often each table inside `root` is held, and refuses what cannot be saved.
--- `claim(table, parent, key, parent_note)` hears of each table. It returns false to leave it
--- unentered, true to enter it, or a note: the `changed` keys, and any `contents` to write instead.
--- The rules may have the root's own `note` and the `parent` that it stands for; `lenient`, a
--- record whose row leaves out what cannot be saved; `closures`, to save those; and `bare`, to save
--- a table without a metatable that has no name.
function writer.survey(root, owner, claim, rules)
  rules = rules or NO_RULES
  local notes, stack, height = { [root] = rules.note }, { root }, 1
  local counts, named = { notes = notes }, rules.named or tags

  local function refuse(value)
    if not rules.lenient then
      error(owner .. ": " .. path_to(value, root) .. " " .. REFUSALS[type(value)], 0)
    elseif hooks.unsaved and not rules.bare then
      hooks.unsaved(rules.lenient, path_to(value, root), UNSAVED[type(value)])
    end
  end

  local function visit(value, parent, key, parent_note)
    if type(value) == "function" then
      local descriptor = rules.closures and not tags[value] and writer.closures[value]
      counts[value] = descriptor or nil
      return descriptor and visit(descriptor)
    elseif type(value) ~= "table" then
      return refuse(value)
    elseif counts[value] and not notes[value] then
      counts[value] = 2
      return
    elseif rawequal(value, null) or class_names[value] or records[value] then
      return
    end
    local metatable = not (named[value] or rules.bare) and tracking.metatable(value)
    if metatable and not (class_names[metatable] or name_metatable(metatable)) then
      return refuse(value)
    end
    local note = not claim or copies[value] and true or claim(value, parent, key, parent_note)
    if not note or named[value] then return end
    if counts[value] then
      counts[value] = 2
      return
    end
    counts[value], height = 1, height + 1
    stack[height], notes[value] = value, note ~= true and note or nil
  end

  while height > 0 do
    local t = stack[height]
    local note, parent = notes[t], rawequal(t, root) and rules.parent or t
    height = height - 1
    for key, value in next, note and note.contents or contents_of(t) do
      if NEEDS_A_LOOK[type(key)] then visit(key) end
      if NEEDS_A_LOOK[type(value)] then visit(value, parent, key, note) end
    end
  end
  return counts
end

local function to_hex(character)
  return string.format("%02x", byte(character))
end

-- Field names recur in every row, so their JSON is kept. Keys with digits are data, and are not.
local labels = {}

--- `"key":` for a key that JSON can hold, or nil.
local function label_of(key)
  if type(key) ~= "string" or not is_utf8(key) then return nil end
  local label = quote(byte(key) == 36 and "$" .. key or key) .. ":"
  if #key < 24 and not find(key, "%d") then labels[key] = label end
  return label
end

local write_table

--- The JSON of a value, or nil for a function that has no place in a template.
local function write(value, state, depth)
  local kind = type(value)
  if kind == "string" then
    if find(value, NEEDS_NO_ESCAPE) then return '"' .. value .. '"' end
    return is_utf8(value) and quote(value) or '{"$bytes":"' .. gsub(value, ".", to_hex) .. '"}'
  elseif kind == "number" then
    return number_text(value)
      or '{"$float":"' .. (value ~= value and "nan" or value > 0 and "inf" or "-inf") .. '"}'
  elseif kind == "boolean" then
    return value and "true" or "false"
  elseif kind ~= "table" or (state.named or tags)[value] then
    local descriptor = kind == "function" and state.counts and state.counts[value]
    return descriptor and '{"$closure":' .. write(descriptor, state, depth) .. "}" or tags[value]
  elseif rawequal(value, null) then
    return "null"
  elseif not state.counts[value] then
    return nil
  elseif state.counts[value] == 1 and depth < INLINE_DEPTH then
    return write_table(value, state, depth + 1)
  end
  state.numbers = state.numbers or {}
  if not state.numbers[value] then
    state[#state + 1] = value
    state.numbers[value] = #state
  end
  return '{"$ref":' .. state.numbers[value] .. "}"
end

local function is_saved(value, state)
  if not NEEDS_A_LOOK[type(value)] then return true end
  return tags[value] or state.counts[value] or rawequal(value, null)
end

--- The JSON array of a table whose keys are 1 to n, or else nil.
local function write_list(contents, state, depth)
  local count, items = 0, {}
  for _, value in next, contents do
    count = count + 1
    if rawget(contents, count) == nil or not is_saved(value, state) then return nil end
  end
  for index = 1, count do items[index] = write(contents[index], state, depth) end
  return items[1] and "[" .. concat(items, ",") .. "]"
end

--- The parts of an object.
local function write_fields(contents, state, depth)
  local keys, parts, entries = order.keys(contents), {}, nil
  for index = 1, #keys do
    local key = keys[index]
    local text = write(contents[key], state, depth)
    if text then
      local label = labels[key] or label_of(key)
      local key_text = not label and write(key, state, depth)
      if label then
        parts[#parts + 1] = label .. text
      elseif key_text then
        entries = entries or {}
        entries[#entries + 1] = "[" .. key_text .. "," .. text .. "]"
      end
    end
  end
  if entries then table.insert(parts, 1, '"$entries":[' .. concat(entries, ",") .. "]") end
  return parts
end

local function write_changed(note, contents, state, depth)
  local keys = {}
  for _, key in ipairs(order.keys(note.changed)) do
    keys[#keys + 1] = is_saved(rawget(contents, key), state) and write(key, state, depth) or nil
  end
  return '"$changed":[' .. concat(keys, ",") .. "]"
end

function write_table(t, state, depth)
  local note, metatable = state.counts.notes[t], tracking.metatable(copies[t] or t)
  local contents = note and note.contents or contents_of(t)
  local class, is_overlay = metatable and class_json(metatable), note and note.changed
  local list = not (class or is_overlay) and write_list(contents, state, depth)
  if list then return list end
  local parts, length = write_fields(contents, state, depth), tracking.odd_length(contents)
  if length then table.insert(parts, 1, '"$length":' .. length) end
  if class then table.insert(parts, 1, '"$class":' .. class) end
  if is_overlay then table.insert(parts, 1, write_changed(note, contents, state, depth)) end
  return "{" .. concat(parts, ",") .. "}"
end

local function close_object(parts, state)
  if state[1] then
    local bodies = {}
    for index, t in ipairs(state) do bodies[index] = write_table(t, state, 0) end
    local at = find(parts[1] or "", '^"%$entries"') and 2 or 1
    table.insert(parts, at, '"$tables":[' .. concat(bodies, ",") .. "]")
  end
  return "{" .. concat(parts, ",") .. "}"
end

local NO_TABLES = {}

--- A row: an object of these fields, where `json.null` stands for nil. `counts` is their survey,
--- and may be nil if none is a table.
function writer.write_row(fields, counts)
  local state = counts and { counts = counts } or NO_TABLES
  return close_object(write_fields(fields, state, 0), state)
end

local function write_plain(t, seen, owner, depth)
  if seen[t] or tags[t] or depth > INLINE_DEPTH or getmetatable(t) ~= nil then return nil end
  seen[t] = owner
  local parts, count, length = {}, 0, #t
  for key in next, t do
    count = count + 1
    if type(key) ~= (length > 0 and "number" or "string") then return nil end
    parts[count] = length > 0 and count or key
  end
  if length == 0 then sort(parts) elseif count ~= length then return nil end
  for index = 1, count do
    local key = parts[index]
    local value, label = t[key], length > 0 and "" or labels[key] or label_of(key)
    local kind = type(value)
    local text = kind == "table" and write_plain(value, seen, owner, depth + 1)
      or value ~= nil and not NEEDS_A_LOOK[kind] and write(value)
    if not (text and label) then return nil end
    parts[index] = label .. text
  end
  return length > 0 and "[" .. concat(parts, ",") .. "]" or "{" .. concat(parts, ",") .. "}"
end

--- A row's JSON, with no survey, if it is a tree of lists and text-keyed tables; or else nil.
--- Gives up at a table that is in `seen`, and enters the others there under `owner`.
function writer.write_plain(fields, seen, owner)
  return #fields == 0 and write_plain(fields, seen, owner, 0) or nil
end

--- A row with one more tag, if `text` is its JSON.
function writer.with_tag(row, tag, text)
  if not text then return row end
  return '{"' .. tag .. '":' .. text .. (row == "{}" and "" or ",") .. string.sub(row, 2)
end

--- The JSON of a metatable's name, or null for no metatable.
function writer.class_of(metatable, owner)
  if not metatable then return "null" end
  return class_json(metatable) or error(owner .. " " .. REFUSALS.table, 0)
end

--- A row whose `value` is the inside of a table that is itself saved by name.
function writer.write_boxed(t, counts, parts)
  local state = { counts = counts }
  parts[#parts + 1] = '"value":' .. write_table(t, state, 0)
  return close_object(parts, state)
end

local function encode(value, owner, named)
  local counts = writer.survey({ value = value }, owner, nil, { named = named })
  local state = { counts = counts, named = named }
  local text = value ~= nil and write(value, state, 0) or "null"
  return state[1] and close_object({ '"$value":' .. text }, state) or text
end

--- Any value as JSON, for another part of the same save.
function writer.encode(value)
  return encode(value, "the journal", tags)
end

--- Any value as JSON that stands alone. `owner` leads the message of a refusal.
function writer.encode_whole(value, owner)
  return encode(value, owner, LASTING_TAGS)
end

return writer
