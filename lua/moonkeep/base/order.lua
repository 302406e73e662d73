-- The order of `pairs`, `next` and `table.sort`, made the same in every process.
local hooks = require "moonkeep.base.hooks"
local looks = require "moonkeep.base.looks"
local tracking = require "moonkeep.base.tracking"
local types = require "moonkeep.base.types"

local order = {}

local next, rawget, records, sort, type = next, rawget, tracking.records, table.sort, type

local RANK = { number = 1, string = 2, boolean = 3, table = 4, ["function"] = 5, thread = 6 }
local SCALAR = types.SCALAR

local places = {}

--- Takes the texts that say where each function is declared.
function order.set_places(by_function)
  places = by_function
end

--- Names that are the same in every VM, such as those of entities and a kit game's functions.
order.names = setmetatable({}, {
  __mode = "k",
  __index = function(_, object)
    if type(object) == "function" then return tracking.enabled and places[object] or nil end
    return records[object] and records[object].title
  end,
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

-- In a game that is saved as rows, each table has its own order of the keys that are plain tables,
-- which its row keeps. One order for them all would depend on which rows had been loaded.
local ranks, last_rank, has_rows = tracking.ranks, 0, false
local NONE, WEAK_KEYS = {}, { __mode = "k" }
-- By a table's contents, the ranks of the keys that it has lost, since `next` may go on from one.
local former_ranks = setmetatable({}, WEAK_KEYS)

local function is_ranked(object)
  return (tracking.enabled or has_rows) and type(object) == "table" and not order.names[object]
end

local function name_in(contents, object)
  if is_ranked(object) then return (ranks[contents] or NONE)[object] end
  return order.name_of(object)
end

local function set_rank(by_contents, contents, key, rank)
  by_contents[contents] = by_contents[contents] or setmetatable({}, WEAK_KEYS)
  by_contents[contents][key] = rank
end

local function last_name_in(contents, object)
  return name_in(contents, object) or (former_ranks[contents] or NONE)[object]
end

local function before(a, b, contents)
  local kind, other = type(a), type(b)
  if kind ~= other then return (RANK[kind] or 7) < (RANK[other] or 7) end
  if kind == "number" or kind == "string" then return a < b end
  if kind == "boolean" then return b and not a end
  return (last_name_in(contents, a) or "") < (name_in(contents, b) or "")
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

--- Orders a key of `contents` after the objects that have been keys so far, unless it is one.
function order.put_last(object, contents)
  if name_in(contents, object) then return end
  if is_ranked(object) then
    last_rank = last_rank + 1
    return set_rank(ranks, contents, object, string.format("\1%012d", last_rank))
  end
  objects_seen = objects_seen + 1
  given_names[object] = string.format("\1%012d", objects_seen)
end

--- Forgets the keys that a table no longer has, as a load would. With `keys`, only among those.
function order.forget_removed(contents, keys)
  local ranked = ranks[contents] or NONE
  for key in next, keys or ranked do
    if ranked[key] and rawget(contents, key) == nil then
      set_rank(former_ranks, contents, key, ranked[key])
      ranked[key] = nil
    end
  end
end

local function ranks_in(contents)
  local list = {}
  for key, rank in next, ranks[contents] or NONE do
    if rawget(contents, key) ~= nil then list[#list + 1] = rank end
  end
  sort(list)
  return list
end

--- How many plain tables among the keys come before one that was removed; or nil, if it has not
--- been, or never had a place.
function order.place_of_removed(key, contents)
  local rank, count = rawget(contents, key) == nil and last_name_in(contents, key), 0
  if not (rank and is_ranked(key)) then return nil end
  for _, other in ipairs(ranks_in(contents)) do count = count + (other < rank and 1 or 0) end
  return count
end

--- Gives a removed key that place again.
function order.put_removed(key, contents, place)
  set_rank(former_ranks, contents, key, (ranks_in(contents)[place] or "\1") .. "+")
end

local cursors = NONE

--- Takes the set of the removed keys whose places are saved.
function order.set_cursors(keys)
  cursors = keys
end

--- Gives `new` the place that `old` has had among a table's keys.
function order.replace_key(contents, old, new)
  local rank = (ranks[contents] or NONE)[old]
  if rank then ranks[contents][new] = rank end
end

--- Has `part` keep its keys in the order of `contents`.
function order.lend(contents, part)
  ranks[contents] = ranks[contents] or setmetatable({}, WEAK_KEYS)
  ranks[part] = ranks[contents]
end

local function recall(saved) return saved end

--- Takes the way from a list of saved tables, in the order of their looks, to the order to use.
--- Play changes their looks, so a script that is replayed must be given the order that it had.
function order.set_recall(fn)
  recall = fn
end

local function put_saved_first(new, contents)
  local saved = {}
  for _, object in ipairs(new) do
    if tracking.is_tracked(object) then saved[#saved + 1] = object end
  end
  for _, object in ipairs(recall(saved)) do order.put_last(object, contents) end
end

local function name_objects(objects, contents, is_unsaved)
  local new = {}
  for _, object in ipairs(objects) do
    if not name_in(contents, object) then new[#new + 1] = object end
  end
  local look = looks.of_keys(new, contents, order)
  sort(new, function(a, b)
    if look[a] ~= look[b] then return look[a] < look[b] end
    return (tracking.arrivals[a] or -1) < (tracking.arrivals[b] or -1)
  end)
  if is_unsaved and tracking.enabled and new[2] then put_saved_first(new, contents) end
  for _, object in ipairs(new) do order.put_last(object, contents) end
end

--- Gives each of a set of keys its place, or takes that away if it has been removed.
function order.settle(contents, keys)
  local present = {}
  for key in next, keys do present[#present + 1] = rawget(contents, key) ~= nil and key or nil end
  order.forget_removed(contents, keys)
  name_objects(present, contents)
end

--- How many objects have been given a place in the order.
function order.objects_seen()
  return objects_seen
end

--- A table's keys: numbers rising, then strings, booleans and objects. `is_unsaved` says that a
--- game asks this of a table that is not tracked.
function order.keys(contents, is_unsaved)
  local keys, objects = split_keys(contents)
  if not objects then return keys end
  name_objects(objects, contents, is_unsaved)
  sort(objects, function(a, b) return before(a, b, contents) end)
  return append(keys, objects)
end

local declared_keys = setmetatable({}, WEAK_KEYS)

--- Fixes the order of a declared table's keys, before play changes their looks. Returns them.
function order.declare(contents)
  declared_keys[contents] = order.keys(contents)
  return declared_keys[contents]
end

--- Whether the plain tables among a declared table's keys now come in another order.
function order.has_changed(contents)
  local last = ""
  for _, key in ipairs(declared_keys[contents] or NONE) do
    local rank = is_ranked(key) and name_in(contents, key)
    if rank and rank < last then return true end
    last = rank or last
  end
  return false
end

--- From now on, each table has its own order. These are declared with the one that they have now.
function order.begin_rows(tables)
  for _, t in ipairs(tables) do order.declare(t) end
  has_rows = true
  for _, t in ipairs(tables) do
    for _, key in ipairs(declared_keys[t]) do
      if is_ranked(key) then order.put_last(key, t) end
    end
  end
end

local function first_key(contents, is_unsaved)
  local least, its_kind
  for key in next, contents do
    local kind = type(key)
    if kind == its_kind and kind ~= "boolean" then
      if key < least then least = key end
    elseif not SCALAR[kind] then
      return order.keys(contents, is_unsaved)[1]
    elseif least == nil or before(key, least) then
      least, its_kind = key, kind
    end
  end
  return least
end

-- The walk that `next` is making over each table.
local walks = setmetatable({}, { __mode = "k" })

--- Has `next` look at each table afresh, as it does after a load.
function order.forget_walks()
  for contents in next, walks do walks[contents] = nil end
end

local LOST_PLACE = "`next` goes on from a table that is no longer a key, and its place is not "
  .. "saved. Find the next key before you remove this one."

function order.next(contents, previous, is_unsaved)
  if previous == nil then
    walks[contents] = nil
    local key = first_key(contents, is_unsaved)
    if key == nil then return nil end
    return key, rawget(contents, key)
  end
  local walk = walks[contents]
  if not (walk and rawequal(walk[walk.at], previous)) then
    if hooks.loss and is_ranked(previous) and not (name_in(contents, previous) or cursors[previous])
      and rawget(contents, previous) == nil then
      hooks.loss(LOST_PLACE)
    end
    walk = order.keys(contents, is_unsaved)
    walk.at = 0
    while walk[walk.at + 1] ~= nil and not before(previous, walk[walk.at + 1], contents) do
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
