-- The order of `pairs`, `next` and `table.sort`, made the same in every process.
local order = {}

local getinfo, next, rawget, sort, type = debug.getinfo, next, rawget, table.sort, type

local RANK = { number = 1, string = 2, boolean = 3, table = 4, ["function"] = 5, thread = 6 }

--- Names for tables that have one that is the same in every VM, such as entities.
order.names = setmetatable({}, { __mode = "k" })

-- Addresses differ between processes, so an object is known by what it held when first sorted.
local function describe(object)
  if type(object) == "function" then
    local info = getinfo(object, "S")
    return string.format("%s:%09d", info.source, info.linedefined)
  end
  local parts = {}
  for key, value in next, type(object) == "table" and object or {} do
    if (RANK[type(key)] or 4) < 4 and (RANK[type(value)] or 4) < 4 then
      parts[#parts + 1] = tostring(key) .. "=" .. tostring(value)
    end
  end
  sort(parts)
  return table.concat(parts, ",")
end

local described, objects_seen = setmetatable({}, { __mode = "k" }), 0

local function name_of(object)
  local name = order.names[object] or described[object]
  if not name then
    objects_seen = objects_seen + 1
    name = string.format("%s\1%09d", describe(object), objects_seen)
    described[object] = name
  end
  return name
end

local function before(a, b)
  local kind, other = type(a), type(b)
  if kind ~= other then return (RANK[kind] or 7) < (RANK[other] or 7) end
  if kind == "number" or kind == "string" then return a < b end
  if kind == "boolean" then return b and not a end
  return name_of(a) < name_of(b)
end

--- A table's keys: numbers rising, then strings, booleans and objects.
function order.keys(contents)
  local keys, count, kind, mixed = {}, 0, nil, false
  for key in next, contents do
    count = count + 1
    keys[count] = key
    if type(key) ~= kind then kind, mixed = type(key), count > 1 end
  end
  if mixed or (kind ~= "string" and kind ~= "number") then sort(keys, before) else sort(keys) end
  return keys
end

local function first_key(contents)
  local least
  for key in next, contents do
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
