-- Entities as their files declare them, and the places of the functions and tables inside.
--
-- Each declared table has a node: its `record`, and the `parent` and `key` of its home, which is
-- the first place to declare it. It is `aliased` if the code can reach it in another way too, and
-- `twice` if that way is another entity's field. Files that run later only borrow it, since a load
-- may not run them.
local hooks = require "moonkeep.base.hooks"
local json = require "moonkeep.base.json"
local memory = require "moonkeep.base.memory"
local order = require "moonkeep.base.order"
local tracking = require "moonkeep.base.tracking"
local types = require "moonkeep.base.types"
local writer = require "moonkeep.persist.writer"

local templates = {}

local contents_of, next, records, tags, type =
  tracking.contents, next, tracking.records, writer.tags, type

local is_tracked, path_to = tracking.is_tracked, writer.path

local LONGEST_PATH = 200
-- What the tracking of one table takes, of which nothing is garbage.
local TABLE_BYTES, CREDITED = 800, 1000
local NONE = {}

templates.nodes = setmetatable({}, { __mode = "k" })

local nodes, excluded = templates.nodes, setmetatable({}, { __mode = "k" })
local batch, listener = 0, nil

--- Begins the templates of files that ran together. `hears.code(fn, record, path)` is told of each
--- new function, `hears.metatable` of each metatable, `hears.key` of each table or function that
--- is a key, and `hears.saved(t, key)` of each slot that holds a table which play made. Call it
--- with nothing at their end.
function templates.set_batch(hears)
  batch, listener = batch + 1, hears
end

--- Keeps a table out of every template: it is a library, or `transient`.
function templates.exclude(t)
  excluded[t] = true
end

local function is_data(value)
  return type(value) == "table" and not (records[value] or writer.class_names[value])
    and not excluded[value]
end
templates.is_data = is_data

--- The node of a table that is declared and has not left, or nil.
function templates.declared_node(t)
  local node = nodes[t]
  return node and not node.left and node or nil
end

function templates.is_home(node, parent, key)
  return rawequal(node.parent, parent) and rawequal(node.key, key)
end

--- The record that declares a table, and the keys that lead to it from that entity.
function templates.home(t)
  local node, keys = nodes[t], {}
  if not node or node.left then return nil end
  local record = node.record
  while node do
    table.insert(keys, 1, node.key)
    node = nodes[node.parent]
  end
  return record, keys
end

--- A list of { record, path }: a declared table's home, and the other entities that declare it.
function templates.declarers(t)
  local node = nodes[t]
  return node and not node.left and (node.declarers or { node }) or NONE
end

local function place(record, path)
  return json.encode { record.kind, record.name, path }
end

--- The JSON of a declared table's place, and its path. A file's name for it outlasts an update
--- better than the field that happened to hold it first.
function templates.place(t)
  local name = nodes[t].name or nodes[t]
  return place(name.record, name.path), name.path
end

--- The JSON of a reference to a declared table, or nil.
function templates.reference(t)
  return nodes[t] and not nodes[t].left and '{"$declared":' .. templates.place(t) .. "}" or nil
end

writer.set_metatable_namer(templates.reference)

--- Gives a place to something that is saved by name alone.
function templates.add_place(record, path, value)
  record.places = record.places or {}
  record.places[path], tags[value] = value, '{"$declared":' .. place(record, path) .. "}"
end

--- What a record declares at a path, which may lead through a table whose home is elsewhere.
function templates.at(record, path)
  local places = record.places or NONE
  if places[path] then return places[path] end
  for at = #path, 2, -1 do
    local node = string.find(path, "^[.[]", at) and nodes[places[string.sub(path, 1, at - 1)] or 0]
    if node then
      local is_own = node.record == record and node.path == string.sub(path, 1, at - 1)
      return not is_own and templates.at(node.record, node.path .. string.sub(path, at)) or nil
    end
  end
end

--- Makes `t` the declared table whose home is that slot.
function templates.add_node(t, record, parent, key, path)
  local node = { table = t, record = record, parent = parent, key = key, path = path }
  nodes[t], record.places[path] = node, t
  node.aliased = record.aliases_all or not tracking.enabled or nil
  node.list = tracking.track(t) > 0 or nil
  if tracking.addresses[t] then node.address = tracking.addresses[t] end
  if not record.spawned then tracking.anchor(t, true) end
  if not tracking.enabled then
    node.copy, node.class = {}, tracking.metatable(t)
    for name, value in next, t do node.copy[name] = value end
    record.tables = record.tables or {}
    table.insert(record.tables, node)
  end
  return node
end

local function add_reference(node, record, parent, key, path)
  local home = node.record
  if not record.lean then
    node.declarers = node.declarers or { node }
    table.insert(node.declarers, { record = record, path = path })
  end
  if home.batch ~= batch and tracking.enabled then
    node.borrowers = node.borrowers or {}
    return table.insert(node.borrowers, { parent, key })
  end
  node.aliased = true
  if record.lean or home.lean then return end
  node.twice = true
  if not rawequal(parent, record.entity) then return end
  node.echoes = node.echoes or {}
  node.echoes[record] = true
end

local function add_function(fn, record, path)
  if hooks.unsaved and types.is_iterator(fn) then
    hooks.unsaved(record, path, "a coroutine or an iterator")
  end
  if record.lean and string.find(debug.getinfo(fn, "S").source, "^=%[") then return end
  tags[fn] = '{"$function":' .. place(record, path) .. "}"
  if listener then listener.code(fn, record, path) end
end

local HAS_PLACE = { table = true, ["function"] = true, thread = true }

local function add_object_keys(t, record, path)
  for _, key in ipairs(order.declare(contents_of(t))) do
    local node = templates.declared_node(key)
    if node and node.record.batch ~= batch then
      node.borrowers = node.borrowers or {}
      table.insert(node.borrowers, { t, key })
    elseif listener and (is_data(key) or type(key) == "function") then
      listener.key(key, record, path)
    end
  end
end

--- The keys of a table's values that have a place, in order, or nil.
local function keys_with_places(t, record, path)
  local keys, is_list, has_object_keys = nil, true, false
  for key, value in next, contents_of(t) do
    has_object_keys = has_object_keys or HAS_PLACE[type(key)]
    if HAS_PLACE[type(value)] then
      keys = keys or {}
      keys[#keys + 1] = key
      is_list = is_list and key == #keys
    end
  end
  if has_object_keys and tracking.enabled then add_object_keys(t, record, path) end
  if is_list or not keys[2] and type(keys[1]) == "string" then return keys end
  local set = {}
  for _, key in ipairs(keys) do set[key] = true end
  return order.keys(set)
end

--- Gives places to all that some fields of a template lead to, nearest first. With `gives_names`,
--- those fields also name the entities' tables that they lead to.
function templates.index(record, fields, gives_names)
  record.places = record.places or {}
  -- Each item is a table with the `keys` to visit. `listed` counts those keys, and `visited` too.
  local queue = { { table = record.entity, contents = record.template, keys = fields, path = "" } }
  local places, listed, visited = record.places, #fields, 0

  local function enqueue(t, path, first, is_naming)
    local contents = contents_of(t)
    local keys = keys_with_places(t, record, path)
    if not keys then return nil end
    queue[#queue + 1] = {
      table = t, contents = contents, keys = keys, path = path, first = first,
      is_naming = is_naming, listed = listed,
    }
    listed = listed + #keys
    return true
  end

  local function add_table(t, path, outer, key)
    local node, parent, first = nodes[t], outer.table, outer.first or path
    if node and node.left or not node and is_tracked(t) then
      return listener and not outer.is_naming and listener.saved(parent, key)
    elseif not node then
      local class, is_class = tracking.metatable(t), rawget(t, "__index") ~= nil
      node = templates.add_node(t, record, parent, key, path)
      node.nested = enqueue(t, path, first)
      if class and listener then listener.metatable(class, record, path) end
      if is_class then node.aliased = true end
      return
    end
    if not outer.is_naming then add_reference(node, record, parent, key, path) end
    if gives_names and not node.name and not node.record.lean and node.record.batch == batch then
      node.name = { record = record, path = path }
      enqueue(t, path, first, true)
    end
  end

  for _, outer in ipairs(queue) do
    for at, key in ipairs(outer.keys) do
      -- A long chain would have paths of quadratic size; no save needs one that deep.
      local value, path = rawget(outer.contents, key), #outer.path > LONGEST_PATH
        and outer.first .. "..." .. outer.listed + at - 1 or path_to(outer.path, key)
      visited = visited + 1
      -- Keys that are tables all read alike.
      if places[path] then path = path .. "..." .. visited end
      if visited % CREDITED == 0 then memory.expect_to_keep(CREDITED * TABLE_BYTES) end
      if is_data(value) then
        places[path] = value
        add_table(value, path, outer, key)
      elseif type(value) == "function" then
        places[path] = value
        if not tags[value] then add_function(value, record, path) end
      elseif type(value) == "thread" and hooks.unsaved then
        hooks.unsaved(record, path, "a coroutine")
      end
    end
  end
end

--- Takes a plain table's metatable, with the metamethods that it has now, for its declared one.
function templates.take_class(record)
  record.declared_class = record.class
  tracking.set_metatable(record.entity, record.class)
end

local function take_transient(record, nested)
  local list = record.template.transient
  if type(list) ~= "table" then
    error(record.kind .. " " .. record.name .. ': write transient = { "field", ... }', 0)
  end
  record.transient = {}
  for _, field in ipairs(list) do
    local value = record.template[field]
    record.transient[field] = true
    if type(value) ~= "function" then nested[field] = nil end
    if is_data(value) and not nodes[value] and not record.spawned then excluded[value] = true end
  end
end

-- The newest template of nothing but plain values. Things that a loop declares share one.
local last_flat = NONE

local function is_same_template(fields, template)
  for key, value in next, fields do
    if not tracking.same(value, template[key]) then return false end
  end
  for key in next, template do
    if rawget(fields, key) == nil then return false end
  end
  return template ~= NONE
end

local function new_template(fields)
  local template, nested = {}, nil
  for key, value in next, fields do
    template[key] = value
    if HAS_PLACE[type(value)] and not records[value] then
      nested = nested or {}
      nested[key] = true
    end
  end
  return template, nested
end

--- Takes the record's fields, as they are now, for its template. A lean one's are not yet indexed.
function templates.take(record)
  local can_share, template, nested = not (record.lean or record.plain), last_flat, nil
  if not (can_share and is_same_template(record.fields, template)) then
    template, nested = new_template(record.fields)
    if can_share and not nested then last_flat = template end
  end
  record.template, record.batch = template, (nested or record.lean) and batch or nil
  if record.class and listener then listener.metatable(record.class, record, "") end
  if record.lean then return order.keys(nested or NONE) end
  if record.plain then templates.take_class(record) end
  if template.transient ~= nil then take_transient(record, nested) end
  if not nested then return end
  for _, field in ipairs(order.keys(nested)) do templates.index(record, { field }) end
end

--- A spawn's own copy of a template's value.
function templates.copy(value, copies)
  if not is_data(value) then return value end
  if not copies[value] then
    local copy = tracking.with_length(tracking.odd_length(contents_of(value)))
    copies[value] = copy
    for key, item in next, contents_of(value) do copy[key] = templates.copy(item, copies) end
    setmetatable(copy, tracking.metatable(value))
  end
  return copies[value]
end

return templates
