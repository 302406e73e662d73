-- Tables that notice their own writes, so that a turn costs what it touched.
-- A tracked table is emptied in place, and a metatable serves its contents from elsewhere.
-- It keeps its identity, so a local that still points at it is noticed too.
local hooks = require "moonkeep.base.hooks"

local tracking = {}

local next, rawget, type = next, rawget, type
local get_real_metatable = debug.getmetatable

local NONE = {}

local hidden = setmetatable({}, { __mode = "k" })
-- The metatable that the game gave a table, or false, by the metatable that stands in for it.
local disguises = setmetatable({}, { __mode = "k" })

--- Off for ported games, whose tables all stay plain and are compared at every flush.
tracking.enabled = false
--- The record of each entity.
tracking.records = setmetatable({}, { __mode = "k" })

local records = tracking.records
local before_write, load_fields, set_class
local observer

--- Takes what only the layer that saves can do.
---@param on_write fun(t: table, key: any, value: any) before a change; no key means the metatable
---@param on_load fun(record: table): table gives the fields of a record that has none yet
---@param on_class fun(record: table, metatable: table?) when the game gives an entity a metatable
function tracking.attach(on_write, on_load, on_class)
  before_write, load_fields, set_class = on_write, on_load, on_class
end

function tracking.enable()
  tracking.enabled = true
end

--- Stands in for a key, where what is read or written is not one field.
tracking.LENGTH, tracking.KEYS, tracking.NEXT, tracking.METATABLE = {}, {}, {}, {}

--- Puts an observer, or none, between the game and its saved state. The game gets what
--- `read(t, key, value)` returns, and a write is made unless `write(t, key, value)` returns true.
---@param new? { read: function, write: function }
---@return table? before
function tracking.observe(new)
  local before = observer
  observer = new
  return before
end

local function restore_observer(before, ok, ...)
  observer = before
  if not ok then error((...), 0) end
  return ...
end

--- Calls `fn`, whose reads and writes are not the game's own.
function tracking.unobserved(fn, ...)
  if not observer then return fn(...) end
  return restore_observer(tracking.observe(nil), pcall(fn, ...))
end

function tracking.is_tracked(value)
  return hidden[value] ~= nil or records[value] ~= nil
end

--- The plain table that holds what the game sees in `t`.
function tracking.contents(t)
  local record = records[t]
  if record then return record.fields or tracking.unobserved(load_fields, record) end
  return hidden[t] or t
end

--- What the game is to get for a read that found `value`.
function tracking.seen(t, key, value)
  if observer and key ~= nil and (hidden[t] or records[t]) then
    return observer.read(t, key, value)
  end
  return value
end

local seen = tracking.seen

--- `rawget` for any table, tracked or not.
function tracking.get(t, key)
  return seen(t, key, rawget(tracking.contents(t), key))
end

--- `rawlen` for any table.
function tracking.length(t)
  return seen(t, tracking.LENGTH, #tracking.contents(t))
end

--- Whether `seen` could give other than what is there.
function tracking.is_observed(t)
  return observer ~= nil and tracking.is_tracked(t)
end

--- The metatable that the game believes `value` has.
function tracking.metatable(value)
  if records[value] then return records[value].class end
  local metatable = get_real_metatable(value)
  local disguised = metatable and disguises[metatable]
  if disguised == nil then return metatable end
  return disguised or nil
end

--- Whether a write would change nothing. 1 and 1.0 differ, as do 0.0 and -0.0.
function tracking.same(a, b)
  if type(a) ~= "number" or type(b) ~= "number" then return rawequal(a, b) end
  if a ~= b then return a ~= a and b ~= b end
  return (not math.type or math.type(a) == math.type(b)) and (a ~= 0 or 1 / a == 1 / b)
end

--- `rawset` for any table, tracked or not.
function tracking.set(t, key, value)
  if hooks.write then hooks.write(t, key, value) end
  local contents = tracking.contents(t)
  if observer and key ~= nil and key == key and tracking.is_tracked(t)
    and observer.write(t, key, value) then
    return
  end
  if not rawequal(contents, t) and not tracking.same(contents[key], value) then
    if key == nil or key ~= key then error("a table's key cannot be " .. tostring(key), 0) end
    before_write(t, key, value)
  end
  rawset(contents, key, value)
end

--- What `t[key]` gives through a metatable, when `t` itself lacks the key.
function tracking.inherited(metatable, t, key)
  local index = metatable and rawget(metatable, "__index")
  if type(index) == "function" then return index(t, key) end
  if index then return index[key] end
end

local function is_metamethod(key)
  return type(key) == "string" and key ~= "__metatable" and string.find(key, "^__") ~= nil
end

--- A new metatable with the metamethods of `metatable`, which the game takes for it.
function tracking.disguise(metatable)
  local disguise = {}
  for key, value in next, metatable or {} do
    if is_metamethod(key) then disguise[key] = value end
  end
  disguises[disguise] = metatable or false
  return disguise
end

local function new_tracker(class)
  local tracker = tracking.disguise(class)
  local length = tracker.__len

  function tracker.__len(t)
    if hooks.read then hooks.read(t) end
    if length then return length(t) end
    return tracking.length(t)
  end

  function tracker.__index(t, key)
    if hooks.read and key ~= nil then hooks.read(t, key) end
    local value = hidden[t][key]
    if value == nil and class then value = tracking.inherited(class, t, key) end
    if observer and key ~= nil then return observer.read(t, key, value) end
    return value
  end

  function tracker.__newindex(t, key, value)
    local custom = class and hidden[t][key] == nil and rawget(class, "__newindex")
    if type(custom) == "function" then return custom(t, key, value) end
    if custom then custom[key] = value else tracking.set(t, key, value) end
  end

  return tracker
end

local trackers = setmetatable({ [false] = new_tracker(nil) }, { __mode = "k" })

local function wear_tracker(t, class)
  trackers[class or false] = trackers[class or false] or new_tracker(class)
  debug.setmetatable(t, trackers[class or false])
end

--- Makes `t` notice its writes from now on.
function tracking.track(t)
  if hidden[t] or not tracking.enabled then return end
  local contents = {}
  for key, value in next, t do contents[key], t[key] = value, nil end
  -- It may also be some table's metatable, whose metamethods Lua reads raw.
  for key, value in next, contents.__index ~= nil and contents or NONE do
    if is_metamethod(key) then rawset(t, key, value) end
  end
  hidden[t] = contents
  wear_tracker(t, get_real_metatable(t))
end

function tracking.untrack(t)
  if not hidden[t] then return end
  debug.setmetatable(t, tracking.metatable(t))
  for key, value in next, hidden[t] do rawset(t, key, value) end
  hidden[t] = nil
end

--- Sets a metatable unnoticed, as a load does.
function tracking.restore_metatable(t, metatable)
  if hidden[t] then wear_tracker(t, metatable) else debug.setmetatable(t, metatable) end
end

--- `setmetatable` for any table, tracked or not.
function tracking.set_metatable(t, metatable)
  local record = records[t]
  if tracking.is_observed(t) and observer.write(t, tracking.METATABLE, metatable) then return t end
  if record then
    set_class(record, metatable)
  elseif not hidden[t] then
    setmetatable(t, metatable)
  elseif not rawequal(metatable, tracking.metatable(t)) then
    before_write(t, nil, metatable)
    wear_tracker(t, metatable)
  end
  return t
end

return tracking
