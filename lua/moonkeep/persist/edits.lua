-- What play has done to declared tables, found at a cost that follows the changes.
--
-- A node's `was` has the declared value of each key that was written, or under which a table was.
-- A table that no code can tell from a copy stops being the declared one when it leaves its home,
-- or must be saved whole. It has then `left`, and is like any table that play made. A load gives
-- the same state, so the rows that follow do not depend on whether there was one.
local order = require "moonkeep.base.order"
local templates = require "moonkeep.persist.templates"
local tracking = require "moonkeep.base.tracking"
local writer = require "moonkeep.persist.writer"

local edits = {}

local contents_of, is_home, next, nodes, same, shared, type = tracking.contents, templates.is_home,
  next, templates.nodes, tracking.same, writer.shared, type

local NIL, NONE = {}, {}

--- Records that the next flush compares.
edits.dirty = {}
--- The record of each registered class, which stays a table of the game's own.
edits.classes = setmetatable({}, { __mode = "k" })

local dirty = edits.dirty

local function record_of(t)
  return tracking.records[t] or edits.classes[t]
end

--- What the game's files declare at a key of an entity or a declared table.
function edits.original(t, key)
  local node = nodes[t]
  if not node then return (record_of(t) and record_of(t).template or NONE)[key] end
  local was = node.was and node.was[key]
  if was == nil then return rawget(contents_of(t), key) end
  if not rawequal(was, NIL) then return was end
end

local original = edits.original

--- All that a declared table held at first. Do not change it.
function edits.originals(t)
  if not nodes[t].was then return contents_of(t) end
  local all = {}
  for key, value in next, contents_of(t) do all[key] = value end
  for key in next, nodes[t].was do all[key] = original(t, key) end
  return all
end

local function log(t, key, value)
  local node = nodes[t]
  while node do
    local is_first = not node.was
    node.was = node.was or {}
    if key ~= nil and node.was[key] == nil then node.was[key] = value == nil and NIL or value end
    if not is_first or node.left then return end
    node.record.edited = node.record.edited or {}
    table.insert(node.record.edited, node)
    t, key, value = node.parent, node.key, t
    node = nodes[t]
  end
  local touched = key ~= nil and record_of(t).touched
  if touched then touched[key] = true end
end

--- Call it before a key of an entity or a declared table is written. No key means its metatable.
function edits.note(t, key)
  local node = nodes[t]
  if node and key == nil then node.class_was = node.class_was or { tracking.metatable(t) } end
  log(t, key, key ~= nil and rawget(contents_of(t), key))
end

--- Calls `mark` with each record whose row may show a declared table.
function edits.each_row(t, mark)
  local node = nodes[t]
  if node.left then return end
  mark(node.record)
  while node do
    if shared[node.table] then mark(shared[node.table]) end
    for record in next, node.echoes or NONE do mark(record) end
    node = nodes[node.parent]
  end
end

local function mark_dirty(record)
  dirty[record] = true
end

--- Has a slot saved from now on, even while it holds what it was declared with.
function edits.pin(t, key)
  local owner = nodes[t] or record_of(t)
  owner.pinned = owner.pinned or {}
  owner.pinned[key] = true
  edits.note(t, key)
  if nodes[t] then edits.each_row(t, mark_dirty) else dirty[owner] = true end
end

local differs

local function slot_differs(owner, t, key, value, declared)
  if owner.scenery and owner.scenery[key] then return false end
  if writer.is_nameless_function(value) then return false end
  if not same(value, declared) or owner.pinned and owner.pinned[key] then return true end
  local node = nodes[value]
  if not node then return false end
  if is_home(node, t, key) then return node.left or differs(value) end
  return node.echoes and node.echoes[owner] and differs(value)
end

local function has_new_class(node)
  return node.class_was and not rawequal(node.class_was[1], tracking.metatable(node.table))
end

--- Whether a declared table, or one at home inside it, is no longer as declared.
function differs(t)
  local node, contents = nodes[t], contents_of(t)
  for key in next, node.was or NONE do
    if slot_differs(node, t, key, rawget(contents, key), original(t, key)) then return true end
  end
  return has_new_class(node) or tracking.addresses[t] ~= node.address or order.has_changed(contents)
end
edits.differs = differs

--- Whether play has changed a key of an entity or a declared table.
function edits.is_changed(t, key)
  local owner = nodes[t] or record_of(t)
  return slot_differs(owner, t, key, rawget(contents_of(t), key), original(t, key))
end

function edits.changed_keys(t)
  local changed = {}
  for key in next, nodes[t].was or NONE do changed[key] = edits.is_changed(t, key) or nil end
  return changed
end

--- Takes a top level's write for part of the declaration. Returns whether play's value stands.
function edits.redeclare(t, key, value)
  local node, stands = nodes[t], edits.is_changed(t, key)
  local owner = node or record_of(t)
  if not node then
    owner.template[key] = value
  elseif node.was and node.was[key] ~= nil then
    node.was[key] = value == nil and NIL or value
  end
  if owner.pinned then owner.pinned[key] = nil end
  return stands
end

--- Notes who is writing to a file's slot. Returns whether it is only scenery, and so not saved.
function edits.set_scenery(t, key, is_ambient)
  local owner = nodes[t] or record_of(t)
  is_ambient = is_ambient and not edits.is_changed(t, key)
  if is_ambient then owner.scenery = owner.scenery or {} end
  if owner.scenery then owner.scenery[key] = is_ambient or nil end
  return is_ambient
end

local function home_child(value, t, key)
  local node = nodes[value]
  return node and is_home(node, t, key) and not node.left and node
end

local function leave(first)
  local queue = { { first, first.aliased } }
  for _, item in ipairs(queue) do
    local node, stays = item[1], item[2]
    if not (stays and node.displaced) then
      if not stays and shared[node.table] then edits.each_row(node.table, mark_dirty) end
      node.displaced, node.left = true, not stays or nil
      -- After a load, a borrower's file would no longer find it where it did.
      for _, slot in ipairs(node.borrowers or NONE) do edits.pin(slot[1], slot[2]) end
      for key, value in next, node.nested and edits.originals(node.table) or NONE do
        local child = home_child(value, node.table, key)
        if child then queue[#queue + 1] = { child, stays or child.aliased } end
      end
    end
  end
end

local function must_be_whole(node)
  if node.whole or node.list or has_new_class(node) then return true end
  if order.has_changed(contents_of(node.table)) then return true end
  for key in next, node.was do
    local is_nameless = type(key) == "table" and not tracking.records[key]
    if is_nameless and edits.is_changed(node.table, key) then return true end
  end
  return tracking.border(contents_of(node.table)) > 0
end

local function make_whole(node)
  if node.twice or not node.aliased then log(node.table) end
  if not node.aliased then return leave(node) end
  for key, value in next, node.nested and contents_of(node.table) or NONE do
    local child = home_child(value, node.table, key)
    if child and not (child.aliased and shared[value]) then make_whole(child) end
  end
  node.whole = differs(node.table) or nil
end

local function is_under_whole(node)
  local parent = nodes[node.parent]
  if not parent or parent.left then return false end
  return parent.whole or not shared[parent.table] and is_under_whole(parent)
end

--- Whether a declared table must have a row of its own, even if nothing else holds it.
function edits.needs_row(node)
  if node.left or not node.aliased then return false end
  local parent = nodes[node.parent]
  local is_away = parent and parent.left
    or not rawequal(rawget(contents_of(node.parent), node.key), node.table)
  if node.twice and not is_away and is_under_whole(node) then return true end
  return (is_away or node.twice) and differs(node.table)
end

local function compare_with_copy(node)
  local t, copy = node.table, node.copy
  for key, value in next, t do
    if not same(value, copy[key]) then log(t, key, copy[key]) end
  end
  for key, value in next, copy do
    if rawget(t, key) == nil then log(t, key, value) end
  end
  if rawequal(tracking.metatable(t), node.class) then return end
  node.class_was = { node.class }
  log(t)
end

local function note_departures(owner, t, keys)
  local contents = contents_of(t)
  for key in next, keys do
    local child = home_child(original(t, key), t, key)
    local is_scenery = owner.scenery and owner.scenery[key]
    if child and not rawequal(rawget(contents, key), child.table) and not is_scenery then
      leave(child)
    end
  end
end

--- Decides which of a record's tables have left, and which are whole. Returns the nodes of those
--- that play has touched and that are still declared.
function edits.settle(record)
  for _, node in ipairs(record.tables or NONE) do compare_with_copy(node) end
  note_departures(record, record.entity, record.touched or record.template)
  if not record.edited then return NONE end
  for _, node in ipairs(record.edited) do
    if not node.left then note_departures(node, node.table, node.was) end
    if not node.left and not differs(node.table) then
      node.whole = nil
    elseif not node.left and must_be_whole(node) then
      make_whole(node)
    end
  end
  local kept = {}
  for _, node in ipairs(record.edited) do kept[#kept + 1] = not node.left and node or nil end
  record.edited = kept
  return kept
end

--- Takes a field's table for the declared one, if that was a flat list and it is the same again.
function edits.take_back(record, key)
  local t, node = record.fields[key], nodes[record.template[key]]
  if not (node and node.left and is_home(node, record.entity, key)) then return false end
  if node.class_was or tracking.metatable(t) or tracking.metatable(node.table) then return end
  if tracking.addresses[t] or tracking.addresses[node.table] then return false end
  if not node.list and next(contents_of(t)) ~= nil then return false end
  for index, value in next, contents_of(t) do
    if templates.is_data(value) or not same(value, original(node.table, index)) then return end
  end
  for index in next, edits.originals(node.table) do
    if rawget(contents_of(t), index) == nil then return false end
  end
  record.template[key] = t
  return templates.add_node(t, record, record.entity, key, node.path)
end

return edits
