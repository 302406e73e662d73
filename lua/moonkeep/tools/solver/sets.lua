-- Sets of states as decision diagrams, in which puzzles that do not touch cost their sum, not
-- their product. A set is { level, kids }, with a smaller set for each value that the cell at that
-- level can have. A level that is skipped has the value 0. Nil is the empty set, and equal sets
-- are one table.
--
-- A relation is a set of rules: { level, arcs, rest }. `arcs[from][to]` has the remainder of those
-- that mention that level, and `rest` has the others.
local sets = {}

local next, max = next, math.max

--- The `from` of a rule that writes a cell without reading it.
sets.ANY = -1
--- The set of the one state in which every cell has the value 0.
sets.FIRST = { level = 0, id = 1 }

local ANY, FIRST, DONE, NONE = sets.ANY, sets.FIRST, { level = 0, id = 2 }, {}
local PATIENCE, MOST_REMEMBERED = 20000, 400000

local last_id, unique = 2, setmetatable({}, { __mode = "v" })
local caches, steps, next_pause, on_pause = nil, 0, PATIENCE, function() end
local unions, meets, differences, images, sources, shadows

local function forget()
  unions, meets, differences, images, sources, shadows, caches = {}, {}, {}, {}, {}, {}, steps
end
forget()

--- Has `listener` called every so often in a long operation. It may raise an error.
function sets.on_pause(listener)
  on_pause = listener
end

--- How much work has been done.
function sets.steps()
  return steps
end

local function new_id()
  last_id = last_id + 1
  return last_id
end

local function is_same(node, kids)
  local count, own = 0, node.kids
  for value, kid in next, kids do
    if own[value] ~= kid then return false end
    count = count + 1
  end
  return count == node.count
end

--- The set with these kids, which is often `like`.
local function make(level, kids, like)
  steps = steps + 1
  if steps > next_pause then
    next_pause = steps + PATIENCE
    if steps - caches > MOST_REMEMBERED then forget() end
    on_pause()
  end
  if like and like.level == level and is_same(like, kids) then return like end
  local hash, count = level, 0
  for value, kid in next, kids do
    local mixed = (kid.id << 20 ~ value) * 0x9E3779B97F4A7C15
    hash, count = hash + (mixed ~ mixed >> 29) * 0xBF58476D1CE4E5B9, count + 1
  end
  if count == 0 or count == 1 and kids[0] then return kids[0] end
  hash = hash ~ hash >> 32
  local node = unique[hash]
  while node and not (node.level == level and is_same(node, kids)) do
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

local function kids_at(set, level)
  return set.level == level and set.kids or { [0] = set }
end

local function kid_at(set, level, value)
  if set.level == level then return set.kids[value] end
  return value == 0 and set or nil
end

local function union(a, b)
  if not a or a == b then return b or nil end
  if not b then return a end
  if a.level < b.level or a.level == b.level and a.id < b.id then a, b = b, a end
  local key = a.id << 32 | b.id
  local found = unions[key]
  if found then return found end
  local kids = {}
  for value, kid in next, a.kids do kids[value] = kid end
  if b.level < a.level then kids[0] = union(kids[0], b) else
    for value, kid in next, b.kids do kids[value] = union(kids[value], kid) end
  end
  found = make(a.level, kids, a)
  unions[key] = found
  return found
end

local function intersection(a, b)
  if not (a and b) then return nil end
  if a == b then return a end
  if a.level < b.level then a, b = b, a end
  if a.level > b.level then return intersection(a.kids[0], b) end
  local key = a.id << 32 | b.id
  local found = meets[key]
  if found ~= nil then return found or nil end
  local kids = {}
  for value, kid in next, a.kids do kids[value] = intersection(kid, b.kids[value]) end
  found = make(a.level, kids, a)
  meets[key] = found or false
  return found
end

local function difference(a, b)
  if not a or a == b then return nil end
  if not b then return a end
  if a.level < b.level then return difference(a, b.kids[0]) end
  local key = a.id << 32 | b.id
  local found = differences[key]
  if found ~= nil then return found or nil end
  local kids = {}
  for value, kid in next, a.kids do kids[value] = difference(kid, kid_at(b, a.level, value)) end
  found = make(a.level, kids, a)
  differences[key] = found or false
  return found
end

sets.union, sets.intersection, sets.difference = union, intersection, difference

--- Adds a rule to a relation, or to nil, and returns the relation. The rule is a list of
--- { level, from, to }, highest level first.
function sets.relate(relation, rule, at)
  at = at or 1
  local step = rule[at]
  if not (step or relation and relation ~= DONE) then return DONE end
  if step and (not relation or relation.level < step[1]) then
    relation = { level = step[1], arcs = {}, rest = relation }
  end
  if step and relation.level == step[1] then
    local arcs = relation.arcs[step[2]] or {}
    relation.arcs[step[2]], arcs[step[3]] = arcs, sets.relate(arcs[step[3]], rule, at + 1)
  else
    relation.rest = sets.relate(relation.rest, rule, at)
  end
  relation.id = new_id()
  return relation
end

--- Whether a relation leaves every state as it is.
function sets.is_identity(relation)
  return relation == DONE
end

--- The states that a relation leads to from those of a set.
local function image(set, relation)
  if relation == DONE or not set then return set end
  local key = set.id << 32 | relation.id
  local found = images[key]
  if found ~= nil then return found or nil end
  local kids, level = {}, max(set.level, relation.level)
  if relation.level < level then
    for value, kid in next, set.kids do kids[value] = image(kid, relation) end
    found = make(level, kids, set)
  else
    local arcs = relation.arcs
    for from, kid in next, kids_at(set, level) do
      for to, rest in next, arcs[from] or NONE do kids[to] = union(kids[to], image(kid, rest)) end
      for to, rest in next, arcs[ANY] or NONE do kids[to] = union(kids[to], image(kid, rest)) end
    end
    found = union(make(level, kids), relation.rest and image(set, relation.rest))
  end
  images[key] = found or false
  return found
end

--- The states of `within` from which a relation leads into `target`.
local function preimage(within, relation, target)
  if not (within and target) then return nil end
  if relation == DONE then return intersection(within, target) end
  local cache, key = sources[relation.id] or {}, within.id << 32 | target.id
  sources[relation.id] = cache
  local found = cache[key]
  if found ~= nil then return found or nil end
  local kids, level = {}, max(within.level, relation.level, target.level)
  for from, kid in next, kids_at(within, level) do
    if relation.level < level then
      kids[from] = preimage(kid, relation, kid_at(target, level, from))
    else
      for to, rest in next, relation.arcs[from] or NONE do
        kids[from] = union(kids[from], preimage(kid, rest, kid_at(target, level, to)))
      end
      for to, rest in next, relation.arcs[ANY] or NONE do
        kids[from] = union(kids[from], preimage(kid, rest, kid_at(target, level, to)))
      end
    end
  end
  found = make(level, kids, within)
  if relation.level == level and relation.rest then
    found = union(found, preimage(within, relation.rest, target))
  end
  cache[key] = found or false
  return found
end

sets.image, sets.preimage = image, preimage

local NO_LEVELS = { level = 0, id = 0, above = {} }

--- Some levels, for `project`. Give them lowest first.
function sets.levels(list)
  local levels = NO_LEVELS
  for _, level in ipairs(list) do
    levels.above[level] = levels.above[level]
      or { level = level, rest = levels, id = new_id(), above = {} }
    levels = levels.above[level]
  end
  return levels
end

--- A set with 0 at all but these levels.
local function project(set, levels)
  while levels.level > set.level do levels = levels.rest end
  if levels == NO_LEVELS then return FIRST end
  local key = set.id << 32 | levels.id
  local found = shadows[key]
  if found then return found end
  if levels.level == set.level then
    local kids = {}
    for value, kid in next, set.kids do kids[value] = project(kid, levels.rest) end
    found = make(set.level, kids)
  else
    steps = steps + 1
    for _, kid in next, set.kids do found = union(found, project(kid, levels)) end
  end
  shadows[key] = found
  return found
end

sets.project = project

--- By each value that the states of a set have at a level, those states, with 0 there instead.
function sets.split(set, level, known)
  if set.level <= level then return kids_at(set, level) end
  known = known or {}
  if known[set] then return known[set] end
  local parts = {}
  for above, kid in next, set.kids do
    for value, part in next, sets.split(kid, level, known) do
      parts[value] = parts[value] or {}
      parts[value][above] = part
    end
  end
  for value, kids in next, parts do parts[value] = make(set.level, kids) end
  known[set] = parts
  return parts
end

--- One state of a set, as its values by level. It takes the lowest values that it can.
function sets.pick(set)
  local state = {}
  while set ~= FIRST do
    local least = math.huge
    for value in next, set.kids do least = value < least and value or least end
    state[set.level], set = least > 0 and least or nil, set.kids[least]
  end
  return state
end

--- The set of one such state.
function sets.only(state)
  local levels, set = {}, FIRST
  for level in next, state do levels[#levels + 1] = level end
  table.sort(levels)
  for _, level in ipairs(levels) do set = make(level, { [state[level]] = set }) end
  return set
end

--- How many states a set has, as a float.
function sets.count(set, known)
  if set == FIRST then return 1.0 end
  if not known[set] then
    local count = 0.0
    for _, kid in next, set.kids do count = count + sets.count(kid, known) end
    known[set] = count
  end
  return known[set]
end

return sets
