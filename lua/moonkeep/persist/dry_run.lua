-- Runs `setup` after a load without letting it count twice: the save wins, its functions stay.
local effects = require "moonkeep.base.effects"
local entities = require "moonkeep.persist.entities"
local hooks = require "moonkeep.base.hooks"
local tracking = require "moonkeep.base.tracking"
local writer = require "moonkeep.persist.writer"

local records, contents_of = tracking.records, tracking.contents

local function is_unsaved_function(value)
  return type(value) == "function" and not writer.tags[value]
end

local function is_plain_table(value)
  return type(value) == "table" and not records[value]
end

--- Gives the saved table the functions that `setup` put in its replacement.
local function graft(saved, fresh, visited)
  if visited[fresh] or rawequal(saved, fresh) then return end
  visited[fresh] = true
  for key, value in next, contents_of(fresh) do
    local kept = contents_of(saved)[key]
    if is_unsaved_function(value) and kept == nil then
      tracking.set(saved, key, value)
    elseif is_plain_table(value) and is_plain_table(kept) then
      graft(kept, value, visited)
    end
  end
end

local function function_stays(t, key, old)
  local record = records[t]
  if is_unsaved_function(old) then return true end
  if record then return tracking.same(old, record.template[key]) end
  return old == nil or type(old) == "function"
end

--- Whether a value is something that the dry run spawned, or a new table with one inside.
local function has_stand_in(value, visited)
  if records[value] then return records[value].stand_in end
  if type(value) ~= "table" or visited[value] then return false end
  visited[value] = true
  -- A saved table is empty to `next`, and its own writes are put back one by one.
  for key, item in next, value do
    if has_stand_in(key, visited) or has_stand_in(item, visited) then return true end
  end
  return false
end

--- Whether a write belongs to something that a dry run leaves undone: a spawn, the removal of
--- the one that it replaces, or a change of scene.
local function is_half_done(record, key, new)
  if record and key == "room" and record.kind == "player" then return true end
  if record and key == "removed" and record.spawned then return record.spawned.has_stand_ins end
  return has_stand_in({ key, new }, {})
end

local function put_back(t, key, old, fields_stand)
  local new, record = rawget(contents_of(t), key), records[t]
  local owner = record or entities.holders[t]
  local is_engines = owner and owner.kind == "engine"
  if fields_stand and not (is_engines or is_half_done(record, key, new)) then return end
  if record and record.transient and record.transient[key] then return end
  if is_unsaved_function(new) and function_stays(t, key, old) then return end
  if is_plain_table(new) and is_plain_table(old) then graft(old, new, {}) end
  tracking.set(t, key, old)
end

local NIL = {}

--- Runs `fn`, then takes back what it wrote. With `fields_stand`, only the engine's own state.
return function(fn, fields_stand)
  local before, metatables, plain = {}, {}, {}

  local function note(t, key)
    if key == nil then
      metatables[t] = metatables[t] or tracking.metatable(t) or NIL
      return
    end
    before[t] = before[t] or {}
    if before[t][key] == nil then
      local old = rawget(contents_of(t), key)
      if old == nil then old = NIL end
      before[t][key] = old
    end
  end

  -- A plain table notices nothing, so all of it is noted.
  local function note_plain(record)
    if not record.plain then return end
    plain[#plain + 1], before[record.entity] = record.entity, {}
    note(record.entity, nil)
    for key in next, record.fields do note(record.entity, key) end
  end
  for record in next, entities.watched do note_plain(record) end

  local mode = effects.set_mode "dry_run"
  local stop_loads, stop_changes = hooks.on("load", note_plain), hooks.on("change", note)
  fn()
  stop_loads()
  stop_changes()
  for t, old in next, fields_stand and {} or metatables do
    tracking.set_metatable(t, not rawequal(old, NIL) and old or nil)
  end
  for _, t in ipairs(plain) do
    for key in next, t do
      if before[t][key] == nil then before[t][key] = NIL end
    end
  end
  for t, olds in next, before do
    for key, old in next, olds do
      if rawequal(old, NIL) then put_back(t, key, nil, fields_stand) else
        put_back(t, key, old, fields_stand)
      end
    end
  end
  effects.set_mode(mode)
end
