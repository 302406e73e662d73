-- The order of `pairs`, `next` and `table.sort`, made the same in every process.
local looks = require "moonkeep.base.looks"
local tracking = require "moonkeep.base.tracking"
local types = require "moonkeep.base.types"

local order = {}

local next, rawget, records, sort, type = next, rawget, tracking.records, table.sort, type

local RANK = { number = 1, string = 2, boolean = 3, table = 4, ["function"] = 5, thread = 6 }
local SCALAR = types.SCALAR

--- Names for tables that have one that is the same in every VM, such as entities.
order.names = setmetatable({}, {
  __mode = "k",
  __index = function(_, object) return records[object] and records[object].title end,
})

function order.set_name(object, name)
  order.names[object] = name
end

-- Any other object is given a name when it is first met as a key.
local given_names, objects_seen = setmetatable({}, { __mode = "k" }), 0

--- What an object sorts by, or nil if it has no place in the order yet.
function order.name_of(object)
  return order.names[object] or given_names[object]
end

local function before(a, b)
  local kind, other = type(a), type(b)
  if kind ~= other then return (RANK[kind] or 7) < (RANK[other] or 7) end
  if kind == "number" or kind == "string" then return a < b end
  if kind == "boolean" then return b and not a end
  return (order.names[a] or given_names[a] or "") < (order.names[b] or given_names[b] or "")
end

local function append(list, more)
  local count = #list
  for at = 1, #more do list[count + at] = more[at] end
  return list
end

-- The plain keys in order, and then the objects, if any. Numbers and strings are sorted apart,
-- because `sort` is many times quicker with no function to call.
local function split_keys(contents)
  local numbers, strings, objects = {}, {}, nil
  for key in next, contents do
    local kind = type(key)
    if kind == "string" then
      strings[#strings + 1] = key
    elseif kind == "number" then
      numbers[#numbers + 1] = key
    elseif kind ~= "boolean" then
      objects = objects or {}
      objects[#objects + 1] = key
    end
  end
  if numbers[2] then sort(numbers) end
  if strings[2] then sort(strings) end
  local keys = numbers[1] and append(numbers, strings) or strings
  if rawget(contents, false) ~= nil then keys[#keys + 1] = false end
  if rawget(contents, true) ~= nil then keys[#keys + 1] = true end
  return keys, objects
end

--- A table's keys that are not objects, in order.
function order.plain_keys(contents)
  return (split_keys(contents))
end

--- Orders an object after all that have been keys so far, unless it is one of them.
function order.put_last(object)
  if order.name_of(object) then return end
  objects_seen = objects_seen + 1
  given_names[object] = string.format("\1%012d", objects_seen)
end

local function name_objects(objects, contents)
  local new = {}
  for _, object in ipairs(objects) do
    if not order.name_of(object) then new[#new + 1] = object end
  end
  local look = looks.of_keys(new, contents, order)
  sort(new, function(a, b) return look[a] < look[b] end)
  for _, object in ipairs(new) do order.put_last(object) end
end

--- How many objects have been given a place in the order.
function order.objects_seen()
  return objects_seen
end

--- A table's keys: numbers rising, then strings, booleans and objects.
function order.keys(contents)
  local keys, objects = split_keys(contents)
  if not objects then return keys end
  name_objects(objects, contents)
  sort(objects, before)
  return append(keys, objects)
end

local function first_key(contents)
  local least, its_kind
  for key in next, contents do
    local kind = type(key)
    if kind == its_kind and kind ~= "boolean" then
      if key < least then least = key end
    elseif not SCALAR[kind] then
      return order.keys(contents)[1]
    elseif least == nil or before(key, least) then
      least, its_kind = key, kind
    end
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
