-- Tells objects apart by what they hold and where the game keeps them, because their addresses
-- differ between processes. A look is a string, and is good only for sorting.
local blame = require "moonkeep.base.blame"
local heap = require "moonkeep.base.heap"
local tracking = require "moonkeep.base.tracking"
local types = require "moonkeep.base.types"

local looks = {}

local concat, format, next, type = table.concat, string.format, next, type

local SCALAR = types.SCALAR
local MAX_OBJECTS_SEARCHED = 20000
-- How many values the portraits of one table's keys may list, and the bounds of each one's share.
local DETAIL, LEAST_DETAIL, MOST_DETAIL = 200000, 30, 1000

local births, born = setmetatable({}, { __mode = "k" }), 0

--- Numbers a coroutine, or the function that wraps one, since neither can be looked into.
function looks.note_birth(object)
  born = born + 1
  births[object] = format("\2%012d", born)
  return object
end

--- Whether it is a coroutine of the game's, or the function that wraps one.
function looks.is_coroutine(object)
  return births[object] ~= nil
end

local function at_a_glance(value, names)
  if SCALAR[type(value)] then return tostring(value) end
  if names[value] or births[value] then return names[value] or births[value] end
  if type(value) == "function" then
    local info = debug.getinfo(value, "S")
    return format("%s:%09d", info.source, info.linedefined)
  end
  local parts = {}
  for key, item in next, type(value) == "table" and tracking.contents(value) or {} do
    if SCALAR[type(key)] and SCALAR[type(item)] then
      parts[#parts + 1] = tostring(key) .. "=" .. tostring(item)
    end
  end
  table.sort(parts)
  return concat(parts, ",")
end

--- A table's plain fields, or the place of a function, as text.
function looks.at_a_glance(object)
  return at_a_glance(object, {})
end

-- Numbers what the game can reach. Also lists, for each of `wanted`, the number of each table
-- that has it as a key, and the value there.
local function search(wanted, count, order)
  local places, visited = {}, 0
  heap.walk(order.plain_keys, function(object)
    visited = visited + 1
    places[object] = format("%09d", visited)
    if wanted[object] then count = count - 1 end
    for key, value in next, type(object) == "table" and heap.contents(object) or {} do
      local mentions = wanted[key]
      if mentions then mentions[#mentions + 1], mentions[#mentions + 2] = visited, value end
    end
    return count == 0 or visited == MAX_OBJECTS_SEARCHED
  end)
  return places
end

-- What an object leads to, in a fixed order. It may have holes, so `n` counts it.
local function insides_of(object, order)
  local insides = { n = 0 }
  local function add(value)
    insides.n = insides.n + 1
    insides[insides.n] = value
  end
  if type(object) == "table" then
    local contents = tracking.contents(object)
    for _, key in ipairs(order.plain_keys(contents)) do
      add(key)
      add(rawget(contents, key))
    end
    add(tracking.metatable(object))
  elseif type(object) == "function" then
    add(at_a_glance(object, order.names))
    for index = 1, blame.definition(object) and debug.getinfo(object, "u").nups or 0 do
      add((select(2, debug.getupvalue(object, index))))
    end
  end
  return insides
end

-- Returns the function that draws a portrait: the first `detail` values that a list leads to,
-- nearest first. It does not look into an object that has a place or a name.
local function portraitist(places, detail, order)
  local insides = {}
  return function(values)
    local parts, queue, numbers = {}, {}, {}
    local function add(value)
      local known = SCALAR[type(value)] and tostring(value)
        or order.name_of(value) or places[value] or births[value]
      if not (known or numbers[value]) then
        queue[#queue + 1] = value
        numbers[value] = #queue
      end
      parts[#parts + 1] = type(value) .. (known or "#" .. numbers[value])
    end
    for _, value in ipairs(values) do add(value) end
    for _, object in ipairs(queue) do
      if #parts >= detail then break end
      insides[object] = insides[object] or insides_of(object, order)
      for at = 1, math.min(insides[object].n, detail - #parts) do add(insides[object][at]) end
      parts[#parts + 1] = ";"
    end
    return concat(parts, "\1")
  end
end

--- The look of each of `keys`, which are objects and keys of `contents`. Only those that are alike
--- at a glance cost a search. `order` is order.lua, whose names and order of fields are used.
function looks.of_keys(keys, contents, order)
  local found, first_with, alike, count = {}, {}, {}, 0
  local function note_alike(key)
    if not alike[key] then alike[key], count = { key, rawget(contents, key) }, count + 1 end
  end
  for _, key in ipairs(keys) do
    local value = rawget(contents, key)
    local look = at_a_glance(key, order.names) .. "\1" .. at_a_glance(value, order.names)
    if first_with[look] then
      note_alike(first_with[look])
      note_alike(key)
    end
    found[key], first_with[look] = look, key
  end
  if count == 0 then return found end
  local places = search(alike, count, order)
  local detail = math.max(LEAST_DETAIL, math.min(MOST_DETAIL, math.floor(DETAIL / count)))
  local portrait = portraitist(places, detail, order)
  for key, values in next, alike do
    found[key] = found[key] .. "\1" .. (places[key] or "\0" .. portrait(values))
  end
  return found
end

return looks
