-- Finds the moves that lead to a state. A path is a list of { link, before, after }.
local relations = require "moonkeep.tools.solver.relations"
local search = require "moonkeep.tools.solver.search"
local sets = require "moonkeep.tools.solver.sets"

local paths = {}

-- The states among which a path is proved shortest, and the work that may go into that.
local FEW_STATES, MOST_STEPS = 1000000, 800000

--- By level and value, a cost that falls whenever the move that first gave a value is undone.
local function costs_of(round)
  local costs = { [0] = { [round.first[0]] = -0.5 } }
  for level = 1, #round.levels do costs[level] = { [0] = 0 } end
  for _, rule in ipairs(round.rules) do
    local sum, part = 1.0, rule
    while part.rest do
      sum, part = sum + (part.from ~= part.to and costs[part.level][part.from] or 0), part.rest
    end
    while rule.rest do
      costs[rule.level][rule.to], rule = costs[rule.level][rule.to] or sum, rule.rest
    end
  end
  return costs
end

--- The first move by one of these links from a state into a set, or with no set to anywhere.
local function move_into(links, state, set)
  for _, link in ipairs(links) do
    for _, rule in ipairs(link.source.number == state[0] and link.rules or {}) do
      local after = (link.target or not set) and relations.apply(rule, state)
      if after and (not set or sets.has(set, after)) then
        return { link = link, before = state, after = after }
      end
    end
  end
end

--- Goes back from a set, breadth first, until `choose` gives a state from a layer, or false.
--- Returns the path from that state, and the state.
local function retreat(round, goal, choose)
  local layers, seen, start = { goal }, goal, choose(goal)
  while start == nil do
    local layer = relations.once(layers[#layers], round.backwards, round.reach)
    layer = sets.difference(layer, seen)
    layers[#layers + 1], seen, start = layer, sets.union(seen, layer), choose(layer)
  end
  local path, state = {}, start
  for index = start and #layers - 1 or 0, 1, -1 do
    path[#path + 1] = move_into(round.sites[state[0]].links, state, layers[index])
    state = path[#path].after
  end
  return start and path, start
end

local function shortest(round, goal)
  local limit = sets.steps() + MOST_STEPS
  return sets.count(round.reach) < FEW_STATES and retreat(round, goal, function(layer)
    if sets.has(layer, round.first) then return round.first end
    if sets.steps() > limit then return false end
  end)
end

--- From the cheapest state of the goal, undoes whatever is nearest until the start is reached.
local function greedy(round, goal)
  local path, state, cost = {}, sets.pick(goal, round.costs)
  while cost >= 0 do
    local part
    part, state = retreat(round, sets.only(state), function(layer)
      local cheapest, sum = sets.pick(layer, round.costs)
      if sum >= cost then return nil end
      cost = sum
      return cheapest
    end)
    path = table.move(path, 1, #path, #part + 1, part)
  end
  return path
end

--- A way to one of the states of `goal`, and whether it is the shortest. If `links` are given, it
--- ends with one of them, which leads `into` that set.
function paths.to(round, goal, links, into)
  if not goal then return nil end
  if not round.costs then round.costs, round.backwards = costs_of(round), search.backwards(round) end
  local found = shortest(round, goal)
  local path = found or greedy(round, goal)
  path[#path + 1] = links and move_into(links, path[1] and path[#path].after or round.first, into)
  return path, found and true
end

return paths
