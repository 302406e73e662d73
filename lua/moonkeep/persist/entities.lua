-- Entities and their records: naming them, noticing their writes, and giving them `persist`.
--
-- A record is { kind, name, title, entity }. It gains `fields` when declared or loaded, `template`
-- when its file ends, `json` while it has a row, and `written` once it has earned one.
-- A thing's has 16 keys at most, since one more would double its memory.
-- A `lean` one is a file or a class. Its row has nothing but changes, found through `touched`.
local anchors = require "moonkeep.base.anchors"
local edits = require "moonkeep.persist.edits"
local effects = require "moonkeep.base.effects"
local hooks = require "moonkeep.base.hooks"
local json = require "moonkeep.base.json"
local templates = require "moonkeep.persist.templates"
local tracking = require "moonkeep.base.tracking"
local writer = require "moonkeep.persist.writer"

local entities = {}

local next, records, type = next, tracking.records, type

local NONE = {}

entities.KINDS = { "room", "player", "npc", "global", "thing" }

--- Every record, by kind and name. One that was released is found by name, but is not listed.
entities.all = setmetatable({}, {
  __index = function(all, kind)
    all[kind] = setmetatable({}, { __index = setmetatable({}, { __mode = "v" }) })
    return all[kind]
  end,
})
--- Records that the next flush compares, and those that every flush does.
entities.dirty, entities.watched = edits.dirty, {}
--- The record in whose row each nested table is saved.
entities.holders = {}
--- The methods of each kind.
entities.methods = {}
--- The file whose top level is running, if one is.
entities.declaring = nil
--- What `persist` does with a record.
entities.persist = nil

local all, dirty, holders, methods =
  entities.all, entities.dirty, entities.holders, entities.methods

function entities.on_persist(persist)
  entities.persist = persist
end

function entities.define_methods(kind, by_name)
  methods[kind] = by_name
end

local is_ambient, addition_listeners = false, {}

--- Says whether an ambient script is running. What one writes to a file's variables is not saved.
function entities.set_scenery(is_running)
  is_ambient = is_running
end

--- Takes a function that hears (t, key, value, is_declared) when a top level writes to an earlier
--- file's table. It is not declared if play has made that table its own.
function entities.on_addition(listener)
  table.insert(addition_listeners, listener)
end

function entities.set_declaring(file)
  entities.declaring = file
end

--- Gives a record a row at the next flush, even if nothing in it has changed.
function entities.touch(record)
  record.written, dirty[record] = true, true
end

--- Lets a record that has no row be collected with its entity.
function entities.release(record)
  local named = all[record.kind]
  named[record.name], getmetatable(named).__index[record.name], dirty[record] = nil, record, nil
  anchors.set(records, record.entity, false)
end

function entities.retain(record)
  all[record.kind][record.name] = record
  anchors.set(records, record.entity, true)
end

--- Makes a nested table part of a record's row.
function entities.hold(record, t)
  record.held = record.held or {}
  holders[t], record.held[t] = record, true
  tracking.anchor(t, true)
end

--- Lets go of the tables in a record's row.
function entities.let_go(record)
  for t in next, record.held or NONE do
    if holders[t] == record then
      holders[t] = nil
      tracking.anchor(t, false)
    end
  end
  record.held = nil
end

--- The record in whose row a table is saved: its own, its home's or its holder's. Nil if none is.
function entities.owner(t)
  local node = templates.nodes[t]
  return records[t] or edits.classes[t] or node and not node.left and node.record
    or holders[t]
end

function entities.describe(record)
  return record.kind .. " " .. record.name
end

local function bound_persist(record)
  return function() entities.persist(record) end
end

local ENTITY = { __newindex = tracking.set }

local seen = tracking.seen

local COMPUTED = {
  name = function(record) return record.short_name or record.name end,
  label = function(record)
    return record.fields.name or record.default_label or record.short_name or record.name
  end,
  persist = bound_persist,
}

function ENTITY.__index(entity, key)
  if hooks.read and key ~= nil then hooks.read(entity, key) end
  local record = records[entity]
  local value = (record.fields or tracking.contents(entity))[key]
  if record.class then
    value = tracking.index(record.class, entity, key, value)
    if value ~= nil then return value end
  end
  if value == nil and COMPUTED[key] then
    value = COMPUTED[key](record)
  elseif value == nil then
    value = (methods[record.kind] or NONE)[key]
  end
  return seen(entity, key, value)
end

function ENTITY.__len(entity)
  if hooks.read then hooks.read(entity) end
  return tracking.length(entity)
end

function ENTITY.__tostring(entity)
  return entities.describe(records[entity])
end

-- A stub that was handed out before a plain table took its name goes on standing for it.
local function register(kind, name, entity)
  local record = all[kind][name] or { kind = kind, name = name, title = kind .. " " .. name }
  record.entity = entity
  all[kind][name], records[entity], writer.tags[entity] = record, record, nil
  return record
end

--- The record of that name. A new one is a stub, which loads when its entity is first touched.
function entities.named(kind, name)
  return all[kind][name] or register(kind, name, setmetatable({}, ENTITY))
end

--- Makes references to a record name the room whose file declares it, for a load to run.
function entities.tag_with_room(record, room)
  local names = json.encode { record.name, room }
  writer.tags[record.entity] = '{"$' .. record.kind .. '":' .. names .. "}"
end

--- Refuses a field that would hide a method or the name.
function entities.check_field(record, key, value)
  local kind_methods = methods[record.kind]
  local is_method = key == "persist" or kind_methods and kind_methods[key]
  if is_method and value ~= nil and not (record.plain or record.lean) then
    error(string.format('%s: the field "%s" would hide the method :%s. Give it another name.',
      entities.describe(record), key, key), 0)
  end
end

function entities.check_name(kind, name)
  if type(name) ~= "string" or not string.find(name, "^[^%c#]+$") or not json.is_utf8(name) then
    error(string.format("a %s needs a name: text in quotes, with no # in it", kind), 0)
  end
end

local function check_unused(record)
  if record.raw then
    error(entities.describe(record) .. " is also used through luaController. Rename one.", 0)
  elseif record.fields then
    local first = record.where and ", at " .. record.where or ""
    error(entities.describe(record) .. " is already declared" .. first, 0)
  end
end

--- Gives a record its fields, which stay open to its file until `templates.take`.
function entities.declare(kind, name, fields)
  local record = entities.named(kind, name)
  check_unused(record)
  record.fields, record.file = fields, entities.declaring
  return record
end

local function give_persist(record, class)
  local disguise = tracking.enabled and tracking.new_tracker(class) or tracking.disguise(class)
  function disguise.__index(t, key)
    if hooks.read and key ~= nil then hooks.read(t, key) end
    local value = rawget(record.fields, key)
    if value == nil and key == "persist" then return bound_persist(record) end
    return tracking.index(class, t, key, value)
  end
  record.class = class
  debug.setmetatable(record.entity, disguise)
end

--- Makes an entity of a table of the game's own. A port's is compared at every flush.
function entities.adopt(t, kind, name)
  entities.check_name(kind, name)
  if type(t) ~= "table" then error("persistable needs a table, not a " .. type(t), 0) end
  if records[t] then error("this table is already " .. entities.describe(records[t]), 0) end
  if all[kind][name] then check_unused(all[kind][name]) end
  local class = tracking.metatable(t)
  tracking.track(t)
  local fields = tracking.contents(t)
  templates.nodes[t] = nil
  local record = register(kind, name, t)
  record.fields, record.file, record.plain = fields, entities.declaring, true
  give_persist(record, class)
  entities.watched[record] = not tracking.enabled or nil
  return record
end

--- Moves a kit game's globals into the fields of the entity that their table becomes.
function entities.adopt_globals(env)
  local record = register("file", "_G", env)
  record.fields, record.lean, record.touched, record.shortcuts = {}, true, {}, {}
  for name, value in next, env do record.fields[name], env[name] = value, nil end
  return record
end

--- Gives an entity's row another name, before anything is saved.
function entities.rename(record, kind, name)
  entities.check_name(kind, name)
  if all[kind][name] then check_unused(all[kind][name]) end
  all[record.kind][record.name], all[kind][name] = nil, record
  record.kind, record.name, record.title = kind, name, kind .. " " .. name
  register(kind, name, record.entity)
end

--- As `writer.register_class`. Returns the record in whose row the class's own changes are saved,
--- unless it has one.
function entities.register_class(name, class)
  writer.register_class(name, class)
  if edits.classes[class] or records[class] or templates.nodes[class] then return nil end
  local record = entities.named("class", name)
  record.entity, record.fields, record.lean, edits.classes[class] = class, class, true, record
  entities.watched[record] = not tracking.enabled or nil
  return record
end

function entities.track_class(record)
  tracking.track(record.entity)
  record.fields, record.touched = tracking.contents(record.entity), {}
end

function entities.set_class(record, class)
  if record.plain then
    if tracking.enabled and not rawequal(class, record.class) then
      entities.before_write(record.entity, nil, class)
    end
    return give_persist(record, class)
  elseif record.template and not record.lean then
    error(entities.describe(record) .. ": set an entity's metatable where it is declared", 0)
  end
  record.class = class
end

--- Gives a persistable table its saved metatable.
entities.restore_class = give_persist

local function refuse_top_level_write(record)
  error(string.format("%s is changed while %s is loading. A file's top level only declares: "
    .. "change saved state in a handler or in `enter`.",
    record and entities.describe(record) or "saved state", entities.declaring), 0)
end

local function mark_dirty(record)
  dirty[record] = true
end

--- Returns true to stop the write.
function entities.before_write(t, key, value)
  local record, node = records[t] or edits.classes[t], templates.nodes[t]
  if record then
    entities.check_field(record, key, value)
    if record.shortcuts then record.shortcuts[key] = nil end
    local is_open = record.lean or record.plain or record.file == entities.declaring
    if is_open and not record.template then return end
    if record.transient and record.transient[key] then return end
  end
  local home = record or node and not node.left and node.record
  local holder = home or holders[t]
  if entities.declaring and holder then
    if not (holder.lean or holder.plain or holder.value) then refuse_top_level_write(holder) end
    local is_declared = home and key ~= nil
    for _, hear in ipairs(addition_listeners) do hear(t, key, value, is_declared) end
    if is_declared then return edits.redeclare(t, key, value) end
  end
  local is_scenery = home and home.lean and key ~= nil and edits.set_scenery(t, key, is_ambient)
  if holder and hooks.change and not is_scenery then hooks.change(t, key, value) end
  if node or record and record.lean then edits.note(t, key) end
  if not holder or is_scenery then return end
  -- A function with no place is left out of the row, so it earns none.
  local saved = effects.allow "row" and not writer.is_nameless_function(value)
  dirty[holder], holder.written = true, holder.written or saved
  if node then edits.each_row(t, mark_dirty) end
end

return entities
