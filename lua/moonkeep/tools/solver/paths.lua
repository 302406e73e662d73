-- Finds the moves that lead to a state. A path is a list of { link, before, after }.
local graph = require "moonkeep.tools.solver.graph"
local relations = require "moonkeep.tools.solver.relations"
local sets = require "moonkeep.tools.solver.sets"

local paths = {}

local NONE = {}
-- The states among which a path is proved shortest, and the work that may go into that.
local FEW_STATES, MOST_STEPS = 1000000, 800000

--- The first move by one of these links from a state into a set, or with no set to anywhere.
local function move_into(links, state, set)
  for _, link in ipairs(links) do
    for _, rule in ipairs(link.source.number == state[0] and link.rules or NONE) do
      local after = (link.target or not set) and relations.apply(rule, state)
      if after and (not set or sets.has(set, after)) then
        return { link = link, before = state, after = after }
      end
    end
  end
end

--- Goes back from the goal breadth first. Gives nil if that is too much work.
local function shortest(round, goal)
  round.count = round.count or sets.count(round.reach)
  if round.count > FEW_STATES then return nil end
  round.backwards = round.backwards or graph.backwards(round)
  local layers, seen, limit = { goal }, goal, sets.steps() + MOST_STEPS
  while not sets.has(seen, round.first) do
    if sets.steps() > limit then return nil end
    layers[#layers + 1] =
      sets.difference(relations.once(layers[#layers], round.backwards, round.reach), seen)
    seen = sets.union(seen, layers[#layers])
  end
  local path, state = {}, round.first
  for index = #layers - 1, 1, -1 do
    path[#path + 1] = move_into(round.sites[state[0]].links, state, layers[index])
    state = path[#path].after
  end
  return path
end

--- By level and value, a cost that falls whenever the move that first gave a value is undone.
local function costs_of(round)
  local costs = { [0] = { [round.first[0]] = -1 } }
  for level = 1, #round.levels do costs[level] = { [0] = 0 } end
  for _, rule in ipairs(round.rules) do
    local spent, firsts = 0, {}
    while rule.rest do
      spent = spent + (rule.from ~= rule.to and costs[rule.level][rule.from] or 0)
      firsts[#firsts + 1], rule = not costs[rule.level][rule.to] and rule or nil, rule.rest
    end
    for _, part in ipairs(firsts) do costs[part.level][part.to] = spent // #firsts + 1 end
  end
  return costs
end

--- Calls `visit(before, cost)` with each reachable state from which a rule leads to `after`, until
--- it gives an answer. The cost is how much more that of `before` is.
local function each_before(round, rule, after, visit)
  local before, part = {}, rule
  while part and part.to == after[part.level] do part = part.rest end
  if part then return nil end
  local function descend(set, step, cost)
    while set and set.level > step.level do
      before[set.level], set = after[set.level], set.kids[after[set.level]]
    end
    local costs, values = round.costs[step.level], { step.from }
    if set and step.from == relations.ANY then
      values = { table.unpack(sets.values(set, step.level)) }
      table.sort(values, function(a, b) return costs[a] < costs[b] end)
    end
    for _, value in ipairs(set and values or NONE) do
      local sum = cost + (costs[value] or 0) - (costs[step.to] or 0)
      before[step.level] = value
      local answer = set.kids[value] and (step.rest and descend(set.kids[value], step.rest, sum)
        or not step.rest and visit(table.move(before, 0, #after, 0, {}), sum))
      if answer then return answer end
    end
  end
  return descend(round.reach, rule, 0)
end

--- The nearest way back from a move's state to a cheaper one, as moves that each have the `next`.
--- Walks are tried before any deed that does not help at once.
local function undo_one(round, last)
  local near, far, seen = { { before = last.before, cost = 0, move = last } }, {}, {}
  while near[1] do
    for _, it in ipairs(near) do
      sets.spend(#it.before // 10 + 1)
      for _, link in ipairs(round.sites[it.before[0]].entrances) do
        for _, rule in ipairs(link.rules) do
          local found = each_before(round, rule, it.before, function(before, cost)
            local key = table.concat(before, " ", 0)
            if seen[key] then return nil end
            local move = { link = link, before = before, after = it.before, next = it.move }
            if it.cost + cost < 0 then return move end
            seen[key] = true
            table.insert(link.edge.has_deed and far or near,
              { before = before, cost = it.cost + cost, move = move })
          end)
          if found then return found end
        end
      end
    end
    near, far = far, {}
  end
end

--- From the cheapest state of the goal, undoes whatever is nearest until the start is reached.
local function greedy(round, goal)
  round.costs = round.costs or costs_of(round)
  local path, move = {}, { before = sets.pick(goal, round.costs) }
  while move.before[0] ~= round.first[0] do move = undo_one(round, move) end
  while move.link do path[#path + 1], move = move, move.next end
  return path
end

--- A way to one of the states of `goal`, and whether it is the shortest. If `links` are given, it
--- ends with one of them, which leads `into` that set.
function paths.to(round, goal, links, into)
  if not goal then return nil end
  local found = shortest(round, goal)
  local path = found or greedy(round, goal)
  path[#path + 1] = links and move_into(links, path[1] and path[#path].after or round.first, into)
  return path, found ~= nil
end

return paths
