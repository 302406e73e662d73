-- The tables that a terminal game has marked as persistable.
--
-- A row holds what differs from the table as it was marked. Templates are taken later than that,
-- once the tables that it refers to are marked too. A field that the opening changes is pinned:
-- it is always in the row, or else a load, which runs the opening again, could not set it back.
local addresses = require "moonkeep.persist.addresses"
local cautions = require "moonkeep.terminal.cautions"
local edits = require "moonkeep.persist.edits"
local entities = require "moonkeep.persist.entities"
local environment = require "moonkeep.sandbox.environment"
local heap = require "moonkeep.base.heap"
local host = require "moonkeep.base.host"
local leftovers = require "moonkeep.persist.leftovers"
local library = require "moonkeep.ported.library"
local loading = require "moonkeep.persist.loading"
local looks = require "moonkeep.base.looks"
local order = require "moonkeep.base.order"
local printing = require "moonkeep.sandbox.printing"
local snapshot = require "moonkeep.terminal.snapshot"
local templates = require "moonkeep.persist.templates"
local tracking = require "moonkeep.base.tracking"
local writer = require "moonkeep.persist.writer"

local marks = {}

local KINDS = { room = true, player = true, npc = true, global = true }
local KEYS = "keys of marked tables"

-- Until the first checkpoint: the records so far, and a copy of each table in them as first seen.
local marked, copies = {}, {}
local opening_records, classes = marked, {}
local given_globals

-- The JSON of each metatable that is known only by a table that had it at the first checkpoint.
local placed = {}

writer.set_metatable_namer(function(class) return templates.reference(class) or placed[class] end)
writer.REFUSALS.table = "has a metatable that no marked table had at the first checkpoint(). "
  .. 'Before that, call register_class("Name", metatable).'

--- Takes a copy of the globals as the game found them.
function marks.start(globals)
  given_globals = globals
end

--- Calls `visit` with `root` and each unmarked table inside it, until that returns true.
local function any_inside(root, visit)
  local queue, seen = { root }, { [root] = true }
  for _, t in ipairs(queue) do
    if visit(t) then return true end
    for _, value in next, t do
      if type(value) == "table" and not seen[value] and not tracking.records[value] then
        queue[#queue + 1], seen[value] = value, true
      end
    end
  end
  return false
end

-- A game may mark its globals, and the standard libraries among them are not its state.
-- It may have taken a name such as `debug` or `next` for its own, though.
local function take_template(record)
  local fields = record.fields
  if record.lean then return templates.index(record, templates.take(record)) end
  if not rawequal(fields, environment.globals) then return templates.take(record) end
  local own, transient = rawget(fields, "transient"), { "transient" }
  for name, given in next, given_globals do
    if type(given) == "table" and rawequal(rawget(fields, name), given) then
      transient[#transient + 1] = name
    end
  end
  for _, name in ipairs(own or {}) do transient[#transient + 1] = name end
  rawset(fields, "transient", transient)
  templates.take(record)
  rawset(fields, "transient", own)
end

local function keep_copies(t)
  if copies[t] then return end
  any_inside(t, function(inner) copies[inner] = copies[inner] or snapshot.copy(inner) end)
end

--- Saves `t` as a row from now on, and gives it the method `persist`.
---@generic T: table
---@param t T
---@param kind "room"|"player"|"npc"|"global"
---@param name string
---@return T
function marks.persistable(t, kind, name)
  kind = type(kind) == "string" and string.lower(kind)
  if not KINDS[kind] then
    error('write persistable(table, kind, "name"), where kind is "room", "player", "npc" or '
      .. '"global"', 0)
  end
  local record = entities.adopt(t, kind, name)
  if marked then
    marked[#marked + 1] = record
    keep_copies(t)
    if library.has_rolled and next(t) ~= nil and name ~= KEYS then cautions.note_rolled(record) end
  else
    take_template(record)
    loading.apply(record)
  end
  return t
end

--- Lets tables with this metatable be saved, under a name that must not change.
---@param name string
---@param metatable table
---@return table metatable
function marks.register_class(name, metatable)
  local record = entities.register_class(name, metatable)
  if record and marked then
    classes[#classes + 1] = record
  elseif record then
    take_template(record)
    loading.apply(record)
  end
  return metatable
end

function marks.take_templates()
  for _, list in ipairs { marked or {}, classes } do
    for _, record in ipairs(list) do
      if not record.template then take_template(record) end
    end
  end
end

-- Key by key, so that what an update adds to such a table still reaches old saves.
local function pin_changes(record)
  any_inside(record.fields, function(t)
    if not (rawequal(t, record.fields) or templates.nodes[t]) then return end
    for _, key in ipairs(snapshot.changed_keys(t, copies[t] or {})) do
      local value = rawget(t, key)
      local node = templates.nodes[value]
      local is_new_table = node and not copies[value] and templates.is_home(node, t, key)
        and not tracking.metatable(value)
      if type(value) ~= "function" and not is_new_table then edits.pin(t, key) end
    end
  end)
end

-- Each holder gives a place, so a save still finds it when an update puts another holder first.
local function place_metatable(class, record, path)
  if not templates.is_data(class) or templates.nodes[class] then return end
  templates.add_place(record, "metatable of " .. path, class)
  placed[class] = placed[class] or writer.tags[class]
  writer.tags[class] = placed[class]
end

-- Those of the marked tables come first, because their names never change.
local function place_metatables()
  for _, record in ipairs(marked) do place_metatable(record.class, record, "itself") end
  for _, record in ipairs(marked) do
    local holders = {}
    for path, value in next, record.places or {} do
      holders[path] = templates.nodes[value] and tracking.metatable(value) or nil
    end
    for _, path in ipairs(order.keys(holders)) do place_metatable(holders[path], record, path) end
  end
end

local function has_table_keys(t)
  for key in next, t do
    if type(key) == "table" then return true end
  end
end

-- A table that is only a key has no path by which a row could name it, so it is given one.
local function mark_keys(sets)
  local keys, is_listed = {}, {}
  for _, set in ipairs(sets) do
    local is_marked = tracking.records[set] or templates.nodes[set]
    for _, key in ipairs(is_marked and order.keys(set) or {}) do
      if templates.is_data(key) and not (templates.nodes[key] or is_listed[key]) then
        keys[#keys + 1], is_listed[key] = key, true
      end
    end
  end
  local by_look, counts = {}, {}
  for _, key in ipairs(keys) do
    local look = printing.address_of_name(looks.at_a_glance(key))
    counts[look] = (counts[look] or 0) + 1
    by_look[look .. " " .. counts[look]] = key
  end
  if keys[1] then marks.persistable(by_look, "global", KEYS) end
end

-- A load makes all that the opening made, but skips what play first asked of it: the order of its
-- keys, and its address. So both are settled now.
local function settle_opening()
  local objects, count, sets, numbers = setmetatable({}, { __mode = "v" }), 0, {}, nil
  heap.walk(order.plain_keys, function(object)
    count = count + 1
    objects[count] = object
    if type(object) == "table" and has_table_keys(object) then sets[#sets + 1] = object end
  end)
  order.begin_rows(sets)
  mark_keys(sets)
  printing.set_addresser(function(object)
    if tracking.addresses[object] then return nil end
    if not numbers then
      numbers = setmetatable({}, { __mode = "k" })
      for number, made in next, objects do numbers[made] = number end
    end
    local address = addresses.by_name(object)
    if address or not numbers[object] then return address end
    return addresses.give(object, printing.address_of_name("object " .. numbers[object]))
  end)
end

--- Call it at every checkpoint. Only the first has work to do.
function marks.end_opening()
  if not marked then return end
  marks.take_templates()
  settle_opening()
  marks.take_templates()
  place_metatables()
  for _, record in ipairs(marked) do
    pin_changes(record)
    templates.take_class(record)
  end
  marked, copies = nil, nil
end

--- Gives every marked table its saved fields.
function marks.load()
  for _, record in ipairs(opening_records) do loading.apply(record) end
  for _, record in ipairs(classes) do loading.apply(record) end
  for _, kind in ipairs(order.keys(KINDS)) do
    for _, name in ipairs(order.keys(entities.all[kind])) do
      if not entities.all[kind][name].plain then
        local text = "The save refers to %s %s, which the game does not mark before checkpoint()."
        host.event { kind = "notice", text = string.format(text, kind, name) }
      end
    end
  end
end

local function has_values(kind)
  return KINDS[kind] or kind == "shared" or kind == "class"
end

--- Tells of what the save names and the game no longer has. Call it before the first flush.
function marks.report_leftovers()
  for _, words in ipairs(leftovers(host.ask("all_rows"), has_values)) do
    local text = "This save has " .. words .. ", which the game no longer has."
    host.event { kind = "notice", text = text }
  end
end

return marks
