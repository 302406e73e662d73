-- Tables that notice their own writes, so that a turn costs what it touched.
-- A tracked table is emptied in place, and a metatable serves its contents from elsewhere.
-- It keeps its identity, so a local that still points at it is noticed too.
local anchors = require "moonkeep.base.anchors"
local hooks = require "moonkeep.base.hooks"

local tracking = {}

local next, rawget, type = next, rawget, type
local get_real_metatable = debug.getmetatable

local rawlen, unpack = rawlen or function(t) return #t end, table.unpack or unpack

local NONE, MOST_UNPACKED = {}, 7000
local METAMETHODS = {}
for name in string.gmatch("index newindex call len eq lt le concat unm add sub mul div mod pow "
  .. "idiv band bor bxor bnot shl shr tostring name pairs close mode gc metatable", "%S+") do
  METAMETHODS["__" .. name] = true
end

-- By the contents of a tracked table, its length. With holes, Lua's own depends on its past.
-- A sequence needs none until it is written to.
local lengths = setmetatable({}, { __mode = "k" })
-- The metatable that the game gave a table, or false, by the metatable that stands in for it.
local disguises = setmetatable({}, { __mode = "k" })

--- Off for ported games, whose tables all stay plain and are compared at every flush.
tracking.enabled = false
--- The record of each entity.
tracking.records = anchors.new()

--- By a table's contents, the rank of each of its keys that is a plain table. See order.lua.
tracking.ranks = setmetatable({}, { __mode = "k" })

--- By a table, when it last became a key of a tracked one.
tracking.arrivals = setmetatable({}, { __mode = "k" })

--- The made-up address of each object that the game has asked for one. A table's is saved with it.
tracking.addresses = setmetatable({}, { __mode = "k" })

local ranks, arrivals, arrived = tracking.ranks, tracking.arrivals, 0

-- The contents of each tracked table.
local hidden, records = anchors.new(), tracking.records
local before_write, load_fields, set_class
local observer

--- Takes what only the layer that saves can do.
---@param on_write fun(t: table, key: any, value: any): boolean? before a change, which true stops.
--- No key means the metatable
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
--- The same, for whether a read calls `__index`.
tracking.INDEX = {}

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

local function nearest_border(contents, length)
  while length > 0 and rawget(contents, length) == nil do length = length - 1 end
  while rawget(contents, length + 1) ~= nil do length = length + 1 end
  return length
end

--- The length of what `contents` gave.
function tracking.border(contents)
  local length = lengths[contents]
  if not length then return rawlen(contents) end
  lengths[contents] = nearest_border(contents, length)
  return lengths[contents]
end

--- That length if it lies beyond a hole, or else nil.
function tracking.odd_length(contents)
  local length = tracking.border(contents)
  return length > 0 and length ~= nearest_border(contents, 0) and length or nil
end

--- A new table that will have this length once that key is set, whatever holes it has.
function tracking.with_length(length)
  if not length then return {} end
  local t = { unpack(NONE, 1, math.min(length, MOST_UNPACKED)) }
  lengths[t] = tracking.enabled and length or nil
  return t
end

--- `rawlen` for any table.
function tracking.length(t)
  return seen(t, tracking.LENGTH, tracking.border(tracking.contents(t)))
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

local mirror
local mirrored = setmetatable({}, { __mode = "k" })

--- `rawset` for any table, tracked or not.
function tracking.set(t, key, value)
  if hooks.write then hooks.write(t, key, value) end
  local contents = tracking.contents(t)
  if observer and key ~= nil and key == key and tracking.is_tracked(t)
    and observer.write(t, key, value) then
    return
  end
  if rawequal(contents, t) then
    rawset(t, key, value)
    return
  elseif key == nil or key ~= key then
    error("a table's key cannot be " .. tostring(key), 0)
  elseif tracking.same(contents[key], value) or before_write(t, key, value) then
    return
  end
  local kind = type(key)
  if kind == "table" then
    arrived, arrivals[key] = arrived + 1, arrived
    if hooks.table_key then hooks.table_key(t, key, value) end
  end
  local length = kind == "number" and tracking.border(contents)
  contents[key] = value
  if length then lengths[contents] = nearest_border(contents, length) end
  if METAMETHODS[key] then mirror(t) end
end

--- What `t[key]` gives through a metatable, when `t` itself lacks the key.
function tracking.inherited(metatable, t, key)
  local index = metatable and rawget(metatable, "__index")
  if type(index) == "function" then return index(t, key) end
  if index then return index[key] end
end

--- What the game is to get for `t[key]`, where `t` has this metatable and itself holds `value`.
--- A function may fill the key in, so the observer decides whether it is called.
function tracking.index(metatable, t, key, value)
  local index = metatable and rawget(metatable, "__index")
  if type(index) == "function" then
    if seen(t, tracking.INDEX, value == nil) then value = index(t, key) end
  elseif value == nil and index then
    value = index[key]
  end
  return seen(t, key, value)
end

--- A new metatable with the metamethods of `metatable`, which the game takes for it.
function tracking.disguise(metatable)
  local disguise = {}
  for key, value in next, metatable or NONE do disguise[key] = METAMETHODS[key] and value or nil end
  disguise.__metatable, disguise.__gc = nil, nil
  disguises[disguise] = metatable or false
  return disguise
end

local function new_tracker(class)
  local tracker = tracking.disguise(class)
  local length = tracker.__len

  function tracker.__len(t)
    if hooks.read then hooks.read(t) end
    if length then return seen(t, tracking.LENGTH, (length(t))) end
    return tracking.length(t)
  end

  function tracker.__index(t, key)
    if hooks.read and key ~= nil then hooks.read(t, key) end
    local value = hidden[t][key]
    if class then return tracking.index(class, t, key, value) end
    if observer and key ~= nil then return observer.read(t, key, value) end
    return value
  end

  function tracker.__newindex(t, key, value)
    local custom = class and rawget(class, "__newindex")
    custom = custom and tracking.get(t, key) == nil and custom
    if type(custom) == "function" then return custom(t, key, value) end
    if custom then custom[key] = value else tracking.set(t, key, value) end
  end

  return tracker
end

local trackers = setmetatable({ [false] = new_tracker(nil) }, { __mode = "k" })

local function wear_tracker(t, class)
  if class and not trackers[class] then trackers[class] = new_tracker(class) end
  debug.setmetatable(t, trackers[class or false])
end

-- A tracked table may also be a metatable, whose metamethods Lua reads raw.
function mirror(t)
  mirrored[t] = hidden[t] and true
  for key in next, hidden[t] and METAMETHODS or NONE do rawset(t, key, hidden[t][key]) end
  local tracker = trackers[t]
  local fresh = tracker and new_tracker(t)
  for key in next, tracker and METAMETHODS or NONE do tracker[key] = fresh[key] end
end

--- Lua overwrites a key that is there without asking, so such metamethods are compared.
function tracking.notice_metamethods()
  for t in next, mirrored do
    for key in next, METAMETHODS do
      if not rawequal(rawget(t, key), hidden[t][key]) then tracking.set(t, key, rawget(t, key)) end
    end
  end
end

--- Makes `t` notice its writes from now on. Returns its length.
function tracking.track(t)
  if hidden[t] or not tracking.enabled then return tracking.border(hidden[t] or t) end
  local contents, length, count, is_sequence = {}, tracking.border(t), 0, true
  for key, value in next, t do
    contents[key], count = value, count + 1
    is_sequence = is_sequence and key == count
    if METAMETHODS[key] then mirrored[t] = true else t[key] = nil end
  end
  anchors.loose(hidden)[t] = contents
  if ranks[t] then ranks[contents], ranks[t] = ranks[t], nil end
  if not is_sequence and (length > 0 or rawlen(contents) > 0) then lengths[contents] = length end
  wear_tracker(t, get_real_metatable(t))
  return length
end

--- Says whether something keeps a table alive anyway, which spares the collector the question.
function tracking.anchor(t, is_anchored)
  anchors.set(hidden, t, is_anchored)
end

--- Call it after a load has filled `t` unnoticed. With no `length`, that ends at the first hole.
function tracking.refresh(t, length)
  local contents = hidden[t]
  lengths[t] = not contents and tracking.enabled and length or nil
  if not contents then return end
  lengths[contents] = length or rawlen(contents) > 0 and 0 or nil
  for key in next, contents do
    if METAMETHODS[key] then return mirror(t) end
  end
  if next(t) ~= nil then mirror(t) end
end

--- The metatable of a tracked table whose class is `class`, to be changed for that table alone.
tracking.new_tracker = new_tracker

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
