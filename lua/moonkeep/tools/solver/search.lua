-- One round of the search: finds `reach`, the set of every state that play can come to, as far as
-- the tracked cells tell states apart. Rules are learnt as states call for them.
local graph = require "moonkeep.tools.solver.graph"
local moves = require "moonkeep.tools.solver.moves"
local relations = require "moonkeep.tools.solver.relations"
local sets = require "moonkeep.tools.solver.sets"
local visits = require "moonkeep.tools.solver.visits"

local search = {}

local NONE = {}

local function offers(round, site)
  if site.listing ~= round.listing then
    site.listing, site.offers = round.listing, {}
    for _, move in ipairs(moves.at(site)) do site.offers[move] = true end
  end
  return site.offers
end

--- Learns what a group's moves do in these states, which have only the group's levels.
local function study(round, group, shadow)
  local at, home = sets.by_site(shadow), group.shown.level
  for _, number in ipairs(sets.values(shadow, 0)) do
    local site, set = round.sites[number], nil
    local offered = offers(round, site)
    for _, move in ipairs(group) do
      if offered[move] and move.shown == group.shown then
        set = set or at(number)
        for _, edge in ipairs(visits.edges(round, move, site, set)) do
          local lowest, highest = graph.extend(round, site, edge, home)
          local is_late = lowest
            and (group.is_sweep or highest > home or round.swept[move] ~= move.version)
          if is_late then round.lowest = math.min(round.lowest or lowest, lowest) end
        end
      end
    end
  end
end

--- By their highest level, the groups of moves that touch the same tracked cells.
local function grouped(round, is_wanted)
  local by_level, groups = {}, {}
  for _, move in ipairs(moves.all) do
    local shown = visits.levels(round, move)
    if is_wanted(move) then
      if not groups[shown] then
        groups[shown] = { shown = shown }
        by_level[shown.level] = by_level[shown.level] or {}
        table.insert(by_level[shown.level], groups[shown])
      end
      table.insert(groups[shown], move)
    end
  end
  return by_level
end

local function can_act(move)
  for cell in next, move.written do
    if cell.level or cell.is_site then return true end
  end
end

--- Learns on the way, of the moves that are known to do something.
local function learn(round, part)
  round.on_work()
  for _, group in ipairs(round.groups[part.level] or NONE) do
    local news = sets.difference(sets.project(part, group.shown), group.seen)
    if news then
      group.seen, round.part = sets.union(group.seen, news), part
      study(round, group, news)
      graph.settle(round)
    end
  end
end

local function sweep_group(round, group, layer)
  local shadow, due = nil, { shown = group.shown, is_sweep = true }
  for _, it in ipairs(layer) do shadow = sets.union(shadow, sets.project(it[1], group.shown)) end
  for _, move in ipairs(group) do
    local is_new = move.shadow ~= shadow or move.shadow_version ~= move.version
    due[#due + 1] = is_new and move or nil
    round.swept[move], move.shadow, move.shadow_version = move.version, shadow, move.version
  end
  if due[1] then study(round, due, shadow) end
end

--- Tries each move in every state that has been found, until none has more to teach.
local function sweep(round)
  local layers = sets.layers(round.reach, round.reach)
  round.part, round.swept = round.reach, {}
  repeat
    if moves.refresh() then
      round.listing, round.swept = round.listing + 1, {}
      for _, move in ipairs(moves.all) do move.shadow = nil end
    end
    local groups = grouped(round, function(move) return round.swept[move] ~= move.version end)
    for level = 0, #round.levels do
      for _, group in ipairs(groups[level] or NONE) do sweep_group(round, group, layers[level]) end
    end
  until not next(groups)
  graph.settle(round)
end

--- Fills in a round, which has a `number`, the tracked cells by `levels`, `on_state` to call with
--- each state that is played in, and `on_work` to call often.
function search.run(round, shortcuts)
  round.marks, round.swept, round.listing, round.lowest = {}, {}, 0, 0
  graph.start(round, shortcuts)
  moves.refresh()
  for _, move in ipairs(moves.all) do round.swept[move], move.shadow = move.version, nil end
  local saturate = relations.saturation(round.events, function(part) learn(round, part) end)
  -- `lowest` is the first level with a rule that came too late for some of the states.
  while round.lowest do
    local lowest = round.lowest
    round.groups, round.lowest = grouped(round, can_act), nil
    round.reach = saturate(round.reach, lowest)
    sweep(round)
  end
  round.on_state({}, round)
end

--- For a round that was cut short: applies the rules that it has.
function search.finish(round)
  graph.settle(round)
  round.reach = relations.saturation(round.events)(round.reach, 0)
end

return search
