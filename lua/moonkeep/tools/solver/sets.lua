-- Sets of states as decision diagrams, in which puzzles that do not touch cost their sum, not
-- their product. A set is { level, kids }, with a smaller set for each value that the cell at that
-- level can have. Level 0 is the site. Nil is the empty set, and equal sets are one table.
local order = require "moonkeep.base.order"

local sets = {}

local next = next

--- What lies below level 0.
sets.DONE = { level = -1, id = 1 }
--- In a relation, the key of the rules that leave out a level. See relations.lua.
sets.OTHERS = -2

local DONE, OTHERS, NONE = sets.DONE, sets.OTHERS, {}
local PATIENCE, MOST_REMEMBERED = 20000, 400000

local last_id, unique = 1, setmetatable({}, { __mode = "v" })
local steps, next_pause, on_pause = 0, PATIENCE, function() end
local unions, differences, shadows, forgotten_at = {}, {}, {}, 0

--- Has `listener` called every so often in a long operation. It may raise an error.
function sets.on_pause(listener)
  on_pause = listener
end

--- How much work has been done.
function sets.steps()
  return steps
end

local function pause()
  next_pause = steps + PATIENCE
  if steps - forgotten_at > MOST_REMEMBERED then
    unions, differences, shadows, forgotten_at = {}, {}, {}, steps
  end
  on_pause()
end

--- Counts other work as so many steps.
function sets.spend(count)
  steps = steps + count
  if steps > next_pause then pause() end
end

local function is_same(node, level, kids, count)
  local own = node.kids
  for value, kid in next, kids do
    if own[value] ~= kid then return false end
  end
  return node.count == count and node.level == level
end

--- The set with these kids, which must not change afterwards.
local function make(level, kids)
  steps = steps + 1
  if steps > next_pause then pause() end
  local hash, count = level, 0
  for value, kid in next, kids do
    local mixed = (kid.id << 20 ~ value) * 0x9E3779B97F4A7C15
    hash, count = hash + (mixed ~ mixed >> 29) * 0xBF58476D1CE4E5B9, count + 1
  end
  if count == 0 then return nil end
  hash = hash ~ hash >> 32
  local node = unique[hash]
  while node and not is_same(node, level, kids, count) do
    hash = hash + 1
    node = unique[hash]
  end
  if not node then
    last_id = last_id + 1
    node = { level = level, kids = kids, count = count, id = last_id }
    unique[hash] = node
  end
  return node
end

local function union(a, b)
  if not a or a == b then return b or nil end
  if not b then return a end
  if a.level < b.level or a.level == b.level and a.id < b.id then a, b = b, a end
  local key = a.id << 32 | b.id
  local found = unions[key]
  if found then return found end
  local own, kids = a.kids, nil
  for value, kid in next, b.level < a.level and { [OTHERS] = b } or b.kids do
    kid = union(own[value], kid)
    if kid ~= own[value] then
      kids = kids or {}
      kids[value] = kid
    end
  end
  if kids then
    for value, kid in next, own do kids[value] = kids[value] or kid end
  end
  found = kids and make(a.level, kids) or a
  unions[key] = found
  return found
end

local function difference(a, b)
  if not a or a == b then return nil end
  if not b then return a end
  local key = a.id << 32 | b.id
  local found = differences[key]
  if found ~= nil then return found or nil end
  local kids = {}
  for value, kid in next, a.kids do kids[value] = difference(kid, b.kids[value]) end
  found = make(a.level, kids)
  differences[key] = found or false
  return found
end

sets.make, sets.union, sets.difference = make, union, difference

local NO_LEVELS = { above = {} }

--- Some levels, for `project`. Give them lowest first. Equal lists give one table.
function sets.levels(list)
  local levels = NO_LEVELS
  for _, level in ipairs(list) do
    last_id = last_id + 1
    levels.above[level] = levels.above[level]
      or { level = level, rest = levels, id = last_id, above = {} }
    levels = levels.above[level]
  end
  return levels
end

--- A set without its other levels.
local function project(set, levels)
  if levels == NO_LEVELS then return DONE end
  local key = set.id << 32 | levels.id
  local found = shadows[key]
  if found then return found end
  if levels.level == set.level then
    local kids = {}
    for value, kid in next, set.kids do kids[value] = project(kid, levels.rest) end
    found = make(set.level, kids)
  else
    for _, kid in next, set.kids do found = union(found, project(kid, levels)) end
  end
  shadows[key] = found
  return found
end

sets.project = project

--- The values that the states of a set have at a level, in order.
function sets.values(set, level)
  local shadow = project(set, sets.levels { level })
  shadow.values = shadow.values or order.plain_keys(shadow.kids)
  return shadow.values
end

--- The states that have this value at a level, without that level.
local function where(set, level, value, known)
  if set.level == level then return set.kids[value] end
  known = known or {}
  if known[set] == nil then
    local kids = {}
    for above, kid in next, set.kids do kids[above] = where(kid, level, value, known) end
    known[set] = make(set.level, kids) or false
  end
  return known[set] or nil
end

sets.where = where

--- Gives `where` for level 0, as a function of the site. Sites that always go together share it.
function sets.by_site(set)
  local ends, seen, known = {}, {}, {}
  local function gather(node)
    seen[node], ends[#ends + 1] = true, node.level == 0 and node or nil
    for _, kid in next, node.level > 0 and node.kids or NONE do
      if not seen[kid] then gather(kid) end
    end
  end
  return function(site)
    if not ends[1] then gather(set) end
    local key = 0
    for index, node in ipairs(ends) do
      if node.kids[site] then key = key .. " " .. index end
    end
    known[key] = known[key] or where(set, 0, site)
    return known[key]
  end
end

--- By level, each { part of `a`, part of `b` } that the same values lead to. What happens at and
--- below one level can then be studied without going through those above it.
function sets.layers(a, b)
  local layers = { [a.level] = { { a, b } } }
  for level = a.level, 1, -1 do
    local below, seen = {}, {}
    for _, pair in ipairs(layers[level]) do
      for value, kid in next, pair[1].kids do
        local other = pair[2].kids[value]
        local key = other and kid.id << 32 | other.id
        if key and not seen[key] then below[#below + 1], seen[key] = { kid, other }, true end
      end
    end
    layers[level - 1] = below
  end
  return layers
end

--- The state of a set for which `costs[level][value]` add up to least, as its values by level.
--- With no costs, it has the lowest values that it can.
function sets.pick(set, costs)
  local sums, choices, state = { [DONE] = 0 }, {}, {}
  local function weigh(node)
    if sums[node] then return sums[node] end
    local least, choice
    for value, kid in next, node.kids do
      local sum = costs and (costs[node.level][value] or 0) + weigh(kid) or 0
      if not least or sum < least or sum == least and value < choice then
        least, choice = sum, value
      end
    end
    sums[node], choices[node] = least, choice
    return least
  end
  while set ~= DONE do
    weigh(set)
    state[set.level], set = choices[set], set.kids[choices[set]]
  end
  return state
end

--- The set of one state.
function sets.only(state)
  local set = DONE
  for level = 0, #state do set = make(level, { [state[level]] = set }) end
  return set
end

function sets.has(set, state)
  while set and set ~= DONE do set = set.kids[state[set.level]] end
  return set ~= nil
end

--- How many states a set has, as a float.
function sets.count(set, known)
  known = known or { [DONE] = 1.0 }
  if not known[set] then
    local count = 0.0
    for _, kid in next, set.kids do count = count + sets.count(kid, known) end
    known[set] = count
  end
  return known[set]
end

return sets
