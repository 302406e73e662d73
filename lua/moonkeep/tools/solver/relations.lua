-- Applies rules to whole sets of states. A rule is a chain of { level, from, to, rest }, highest
-- level first, which ends with the site. A relation holds many rules as a diagram: by `from`, then
-- by `to`, and under `sets.OTHERS` those that begin lower.
--
-- `events` has a relation for each level, of rules that touch nothing above it. A set that is given
-- as `within` bounds what is found, and a relation that runs backwards needs one.
local sets = require "moonkeep.tools.solver.sets"

local relations = {}

local next, make, union, DONE, OTHERS = next, sets.make, sets.union, sets.DONE, sets.OTHERS

--- The `from` of a rule that writes a cell without reading it.
relations.ANY = -1

local ANY, NONE = relations.ANY, {}

--- The relation of some rules, or nil for none.
function relations.of(rules, is_backwards)
  local level, groups, others, kids = -1, {}, {}, {}
  for _, rule in ipairs(rules) do level = math.max(level, rule.level) end
  if level < 0 then return rules[1] end
  for _, rule in ipairs(rules) do
    local from, to = rule.from, rule.to
    if is_backwards then from, to = to, from end
    if rule.level < level then others[#others + 1] = rule else
      groups[from] = groups[from] or {}
      groups[from][to] = groups[from][to] or {}
      table.insert(groups[from][to], rule.rest or DONE)
    end
  end
  for from, group in next, groups do
    for to, rests in next, group do group[to] = relations.of(rests, is_backwards) end
    kids[from] = make(level, group)
  end
  kids[OTHERS] = relations.of(others, is_backwards)
  return make(level, kids)
end

--- What has been found: a table for each `within`, or where there is none, for each level.
local function memory()
  return setmetatable({}, { __index = function(known, within)
    known[within] = {}
    return known[within]
  end })
end

--- Gives `image(set, relation, within)`; `step`, which adds the image's kids to a table; and their
--- memory. `close` may enlarge each part of an image as it is made.
local function imaging(close)
  local known, image = memory(), nil

  local function follow(kids, kid, arcs, within)
    for to, rest in next, arcs.kids do
      if to == ANY then
        for value, bound in next, within.kids do
          kids[value] = union(kids[value], image(kid, rest, bound))
        end
      elseif not within or within.kids[to] then
        kids[to] = union(kids[to], image(kid, rest, within and within.kids[to]))
      end
    end
  end

  local function step(set, relation, within, kids)
    if relation.level == set.level then
      local arcs = relation.kids
      for from, kid in next, set.kids do
        if arcs[from] then follow(kids, kid, arcs[from], within) end
        if arcs[ANY] then follow(kids, kid, arcs[ANY], within) end
      end
      relation = arcs[OTHERS]
    end
    for value, kid in next, relation and set.kids or NONE do
      if not within or within.kids[value] then
        local found = image(kid, relation, within and within.kids[value])
        kids[value] = kids[value] and union(kids[value], found) or found
      end
    end
    return kids
  end

  function image(set, relation, within)
    if relation == DONE then return DONE end
    local cache, key = known[within or set.level], set.id << 32 | relation.id
    local found = cache[key]
    if found ~= nil then return found or nil end
    found = make(set.level, step(set, relation, within, {}))
    if found and close and (within or found ~= set) then found = close(found, within) end
    cache[key] = found or false
    return found
  end

  return image, step, known
end

--- The states that a relation leads to from those of a set.
function relations.image(set, relation, within)
  return set and relation and imaging()(set, relation, within)
end

--- Gives a function which says whether a relation leads from any state of `a` to one of `b`.
function relations.joining(a, b)
  local layers, image = sets.layers(a, b), imaging()
  return function(relation)
    for _, pair in ipairs(layers[relation.level]) do
      if image(pair[1], relation, pair[2]) then return true end
    end
  end
end

--- The states that any one event leads to.
function relations.once(start, events, bounds)
  local known, _, step = memory(), imaging()
  local function once(set, within)
    if set == DONE or not within then return nil end
    if known[within][set] == nil then
      local kids = {}
      for value, kid in next, set.kids do kids[value] = once(kid, within.kids[value]) end
      if events[set.level] then step(set, events[set.level], within, kids) end
      known[within][set] = make(set.level, kids) or false
    end
    return known[within][set] or nil
  end
  return once(start, bounds)
end

--- Gives `saturate(set, lowest, within)`, which adds all that the events lead to. It uses up the
--- events of a level before any from above, which keeps the diagrams small (Ciardo, Lüttgen and
--- Siminiceanu, 2001). `lowest` is the first level whose events may add anything.
--- `learn(part)` is shown each part before its level's events are applied, and may add to those.
function relations.saturation(events, learn)
  local known = memory()
  local step, images

  local function close(set, within)
    local closed, level = known[within or set.level], set.level
    if closed[set] then return closed[set] end
    local fresh, kids = set, nil
    while fresh do
      if learn then learn(fresh) end
      local changed = events[level] and step(fresh, events[level], within, {}) or NONE
      for value, kid in next, changed do
        local old = kids and kids[value] or set.kids[value]
        kid = union(old, kid)
        if kid == old then changed[value] = nil else
          kids = kids or {}
          kids[value], changed[value] = kid, kid
        end
      end
      fresh = next(changed) and make(level, changed)
    end
    for value, kid in next, kids and set.kids or NONE do kids[value] = kids[value] or kid end
    closed[set] = kids and make(level, kids) or set
    closed[closed[set]] = closed[set]
    return closed[set]
  end

  local function saturate(set, lowest, within)
    local closed, kids = known[within or set.level], {}
    if set.level < lowest or closed[set] then return closed[set] or set end
    for value, kid in next, set.kids do
      kids[value] = saturate(kid, lowest, within and within.kids[value])
    end
    closed[set] = close(make(set.level, kids), within)
    return closed[set]
  end

  step, images = select(2, imaging(close))
  return function(set, lowest, within)
    for level = lowest, set.level do known[level], images[level] = nil, nil end
    return saturate(set, lowest, within)
  end
end

--- The state that a rule leads to from one, or nil if it does not apply.
function relations.apply(rule, state)
  local part = rule
  while part and (part.from == ANY or part.from == state[part.level]) do part = part.rest end
  if part then return nil end
  local after = table.move(state, 0, #state, 0, {})
  while rule do after[rule.level], rule = rule.to, rule.rest end
  return after
end

return relations
