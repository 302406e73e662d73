-- Lets `next` go on after a load from a key that has been removed. A key that is a plain table has
-- no order of its own, so the row of a script that still holds one says where it stood.
--
-- A cursor is { of, key, after }: the table, the key, and how many such keys come before it.
local hooks = require "moonkeep.base.hooks"
local order = require "moonkeep.base.order"
local reach = require "moonkeep.kit.scripts.reach"
local tracking = require "moonkeep.base.tracking"
local types = require "moonkeep.base.types"

local cursors = {}

local contents_of, NONE = tracking.contents, {}

-- By each such key, the tables that it has left, in order.
local removed = {}

local function note(t, key)
  removed[key] = removed[key] or {}
  for _, other in ipairs(removed[key]) do
    if rawequal(other, t) then return end
  end
  table.insert(removed[key], t)
end

-- By table, the keys that have come or gone since a script last paused.
local unsettled = {}

-- A save may come at any pause, so the order must not depend on whether the next flush is sooner.
local function settle()
  if not next(unsettled) then return end
  for t, keys in next, unsettled do tracking.unobserved(order.settle, contents_of(t), keys) end
  unsettled = {}
end

local is_listening = false

hooks.on("table_key", function(t, key, value)
  if tracking.records[key] then return end
  is_listening = is_listening or hooks.on("script_stop", settle)
  unsettled[t] = unsettled[t] or {}
  unsettled[t][key] = true
  if value == nil then note(t, key) end
end)

--- The removed keys in a script's locals, and in its own tables and functions.
local function keys_in(script)
  local keys, queue, seen = {}, {}, {}
  local function add(value)
    if types.SCALAR[type(value)] or seen[value] then return end
    seen[value], queue[#queue + 1], keys[#keys + 1] = true, value, removed[value] and value
  end
  for _, frame in ipairs(reach.frames(script.thread)) do
    if frame.is_games then
      add(frame.func)
      for _, _, value in reach.locals(frame) do add(value) end
    end
  end
  for _, object in ipairs(queue) do
    if reach.is_own_table(object) then
      for _, key in ipairs(order.plain_keys(object)) do add(rawget(object, key)) end
    elseif reach.is_closure(object) then
      for _, _, value in reach.upvalues(object) do add(value) end
    end
  end
  return keys
end

local function held_by(script, still_held)
  local list = {}
  for _, key in ipairs(keys_in(script)) do
    for _, t in ipairs(removed[key]) do
      local after = order.place_of_removed(key, contents_of(t))
      if after then
        list[#list + 1], still_held[key] = { of = t, key = key, after = after }, removed[key]
      end
    end
  end
  return list[1] and list
end

--- Calls `store(script, list)` for each script, with its cursors or nil, if they may have changed.
function cursors.store(scripts, store)
  settle()
  if not next(removed) then return end
  local still_held = {}
  for _, script in ipairs(scripts) do store(script, held_by(script, still_held)) end
  removed = still_held
  order.set_cursors(removed)
end

--- Takes the cursors of a script's row.
function cursors.restore(list)
  for _, cursor in ipairs(list or NONE) do
    if type(cursor.of) == "table" and type(cursor.key) == "table" then
      order.put_removed(cursor.key, contents_of(cursor.of), cursor.after)
      note(cursor.of, cursor.key)
    end
  end
  order.set_cursors(removed)
end

return cursors
