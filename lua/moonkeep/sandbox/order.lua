-- The order of `pairs`, `next` and `table.sort`, made the same in every process.
local heap = require "moonkeep.sandbox.heap"
local tracking = require "moonkeep.persist.tracking"

local order = {}

local getinfo, next, rawget, sort, type = debug.getinfo, next, rawget, table.sort, type

local RANK = { number = 1, string = 2, boolean = 3, table = 4, ["function"] = 5, thread = 6 }
local PLAIN = { number = true, string = true, boolean = true }
local MAX_OBJECTS_SEARCHED = 20000

--- Names for tables that have one that is the same in every VM, such as entities.
order.names = setmetatable({}, { __mode = "k" })

local described, objects_seen = setmetatable({}, { __mode = "k" }), 0

local function before(a, b)
  local kind, other = type(a), type(b)
  if kind ~= other then return (RANK[kind] or 7) < (RANK[other] or 7) end
  if kind == "number" or kind == "string" then return a < b end
  if kind == "boolean" then return b and not a end
  return (order.names[a] or described[a] or "") < (order.names[b] or described[b] or "")
end

--- A table's keys that are not objects, in order.
function order.plain_keys(contents)
  local keys = {}
  for key in next, contents do
    if PLAIN[type(key)] then keys[#keys + 1] = key end
  end
  sort(keys, before)
  return keys
end

local function describe(value)
  if PLAIN[type(value)] then return tostring(value) end
  if order.names[value] then return order.names[value] end
  if type(value) == "function" then
    local info = getinfo(value, "S")
    return string.format("%s:%09d", info.source, info.linedefined)
  end
  local parts = {}
  for key, item in next, type(value) == "table" and tracking.contents(value) or {} do
    if PLAIN[type(key)] and PLAIN[type(item)] then
      parts[#parts + 1] = tostring(key) .. "=" .. tostring(item)
    end
  end
  sort(parts)
  return table.concat(parts, ",")
end

-- Objects that look alike are told apart by where else the game keeps them.
local function tell_apart(alike, count, looks)
  local visited = 0
  heap.walk(order.plain_keys, function(object)
    visited = visited + 1
    if alike[object] then
      looks[object], count = string.format("%s\1%09d", looks[object], visited), count - 1
    end
    return count == 0 or visited == MAX_OBJECTS_SEARCHED
  end)
end

--- Orders an object after all that have been keys so far, unless it is one of them.
function order.put_last(object)
  if order.names[object] or described[object] then return end
  objects_seen = objects_seen + 1
  described[object] = string.format("\1%012d", objects_seen)
end

-- Addresses differ between processes, so objects that are new together go by what they hold.
local function name_objects(contents)
  local new, looks, first_with, alike, count = {}, {}, {}, {}, 0
  for key, value in next, contents do
    if not (PLAIN[type(key)] or order.names[key] or described[key]) then
      local look = describe(key) .. "\1" .. describe(value)
      local twin = first_with[look]
      new[#new + 1], looks[key], first_with[look] = key, look, twin or key
      if twin then
        count = count + (alike[twin] and 1 or 2)
        alike[twin], alike[key] = true, true
      end
    end
  end
  if count > 0 then tell_apart(alike, count, looks) end
  sort(new, function(a, b) return looks[a] < looks[b] end)
  for _, object in ipairs(new) do order.put_last(object) end
end

--- How many objects have been given a place in the order.
function order.objects_seen()
  return objects_seen
end

--- A table's keys: numbers rising, then strings, booleans and objects.
function order.keys(contents)
  local keys, count, kind, mixed = {}, 0, nil, false
  for key in next, contents do
    count = count + 1
    keys[count] = key
    if type(key) ~= kind then kind, mixed = type(key), count > 1 end
  end
  if not mixed and (kind == "string" or kind == "number") then
    sort(keys)
  elseif count > 0 then
    name_objects(contents)
    sort(keys, before)
  end
  return keys
end

local function first_key(contents)
  local least
  for key in next, contents do
    if not PLAIN[type(key)] then return order.keys(contents)[1] end
    if least == nil or before(key, least) then least = key end
  end
  return least
end

-- The walk that `next` is making over each table.
local walks = setmetatable({}, { __mode = "k" })

function order.next(contents, previous)
  if previous == nil then
    walks[contents] = nil
    local key = first_key(contents)
    if key == nil then return nil end
    return key, rawget(contents, key)
  end
  local walk = walks[contents]
  if not (walk and rawequal(walk[walk.at], previous)) then
    walk = order.keys(contents)
    walk.at = 0
    while walk[walk.at + 1] ~= nil and not before(previous, walk[walk.at + 1]) do
      walk.at = walk.at + 1
    end
    walks[contents] = walk
  end
  for at = walk.at + 1, #walk do
    local value = rawget(contents, walk[at])
    if value ~= nil then
      walk.at = at
      return walk[at], value
    end
  end
  walks[contents] = nil
  return nil
end

local function ascending(a, b)
  return a < b
end

--- A merge sort, because it keeps ties in their order.
function order.sort(list, less)
  less = less or ascending
  local count, from, to, width = #list, {}, {}, 1
  for index = 1, count do from[index] = list[index] end
  while width < count do
    for low = 1, count, 2 * width do
      local middle, high = math.min(low + width, count + 1), math.min(low + 2 * width, count + 1)
      local left, right = low, middle
      for index = low, high - 1 do
        if left < middle and (right >= high or not less(from[right], from[left])) then
          to[index], left = from[left], left + 1
        else
          to[index], right = from[right], right + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  for index = 1, count do list[index] = from[index] end
end

return order
