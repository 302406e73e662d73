-- One round of the search: finds every state that play can reach, as far as the tracked cells tell
-- states apart. Rules are learnt as states call for them.
--
-- A round gains `reach`, the set of its states, and `sites`, by number. A site has a link for each
-- edge that leaves it: { source, edge, target, rules }.
local edges = require "moonkeep.tools.solver.edges"
local moves = require "moonkeep.tools.solver.moves"
local relations = require "moonkeep.tools.solver.relations"
local sets = require "moonkeep.tools.solver.sets"
local stage = require "moonkeep.tools.solver.stage"
local zones = require "moonkeep.tools.solver.zones"

local search = {}

local NONE = {}

local function site_with(round, numbers)
  local key, site = "", { numbers = numbers, links = {}, entrances = {}, leads_to = {} }
  for _, cell in ipairs(stage.cells) do
    key, site[cell.is_site] = key .. (numbers[cell] or 0) .. " ", cell.values[numbers[cell] or 0]
  end
  if not round.sites[key] then
    site.number = #round.sites + 1
    round.sites[key], round.sites[site.number] = site, site
    round.on_state(numbers, round)
  end
  return round.sites[key]
end

local function link_for(round, site, edge)
  local link, numbers = { source = site, edge = edge, rules = {} }, {}
  for _, cell in ipairs(stage.cells) do numbers[cell] = edge.writes[cell] or site.numbers[cell] end
  link.target = not (edge.error or edge.remark) and site_with(round, numbers) or nil
  if link.target then table.insert(link.target.entrances, link) end
  site.links[edge], site.links[#site.links + 1], round.links[#round.links + 1] = link, link, link
  return link
end

local function append(lists, key, item)
  local list = lists[key] or {}
  lists[key], list[#list + 1] = list, item
end

local function chain(steps, source, target)
  local rule = { level = 0, from = source.number, to = target.number }
  for _, it in ipairs(steps) do rule = { level = it[1], from = it[2], to = it[3], rest = rule } end
  return rule
end

--- Gives a link the rules that its edge has gained. They are events of `home`, or a higher level.
local function extend(round, link, home)
  local source, target, move = link.source, link.target, link.edge.move
  for index = #link.rules + 1, #link.edge.rules do
    local steps = link.edge.rules[index]
    local rule = chain(steps, source, target or source)
    local level = math.max(home, rule.level)
    link.rules[index] = rule
    if target then
      if level == 0 then zones.join(source, target) end
      round.rules[#round.rules + 1] = rule
      rule.event = level == 0 and rule or chain(steps, zones.of(source), zones.of(target))
      append(round.pending, level, rule.event)
      local is_late = round.swept[move] ~= move.version or level > home
      if is_late then round.lowest = math.min(round.lowest or level, level) end
    end
  end
end

--- Begins with the shortcuts of the round before, but for those that now write a tracked cell.
local function add_shortcuts(round, earlier)
  for _, it in ipairs(earlier) do
    local is_deed = false
    for cell in next, it.move.written do is_deed = is_deed or cell.level end
    if not is_deed then
      it.source = site_with(round, it.source.numbers)
      it.target = site_with(round, it.target.numbers)
      it.rule, round.shortcuts[#round.shortcuts + 1] = chain(NONE, it.source, it.target), it
      zones.join(it.source, it.target)
      append(round.pending, 0, it.rule)
    end
  end
end

local function add_events(round)
  for level, rules in next, round.pending do
    round.events[level] = sets.union(round.events[level], relations.of(rules))
    round.pending[level] = nil
  end
end

local function offers(round, site)
  if site.listing ~= round.listing then
    site.listing, site.offers = round.listing, {}
    for _, move in ipairs(moves.at(site)) do site.offers[move] = true end
  end
  return site.offers
end

--- Learns what a group's moves do in these states, which have only the group's levels.
local function study(round, group, shadow)
  local at = sets.by_site(shadow)
  for _, number in ipairs(sets.values(shadow, 0)) do
    local site, set = round.sites[number], nil
    local offered = offers(round, site)
    for _, move in ipairs(group) do
      if offered[move] and move.shown == group.shown then
        set = set or at(number)
        for _, edge in ipairs(edges.of(round, move, site, set)) do
          extend(round, site.links[edge] or link_for(round, site, edge), group.shown.level)
        end
      end
    end
  end
end

--- By their highest level, the groups of moves that touch the same tracked cells.
local function grouped(round, is_wanted)
  local by_level, groups = {}, {}
  for _, move in ipairs(moves.all) do
    local shown = edges.levels(round, move)
    if is_wanted(move) then
      if not groups[shown] then
        groups[shown] = { shown = shown }
        append(by_level, shown.level, groups[shown])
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
      add_events(round)
    end
  end
end

local function sweep_group(round, group, layer)
  local shadow, due = nil, { shown = group.shown }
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
  for level in next, round.pending do round.lowest = math.min(round.lowest or level, level) end
  add_events(round)
end

--- Fills in a round, which has a `number`, the tracked cells by `levels`, `on_state` to call with
--- each state that is played in, and `on_work` to call often.
function search.run(round, shortcuts)
  round.sites, round.links, round.rules, round.marks, round.shortcuts = {}, {}, {}, {}, {}
  round.events, round.pending, round.swept, round.listing = {}, {}, {}, 0
  round.first, round.lowest = { [0] = 1 }, 0
  for level = 1, #round.levels do round.first[level] = 0 end
  round.reach = sets.only(round.first)
  site_with(round, {})
  add_shortcuts(round, shortcuts)
  add_events(round)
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
  add_events(round)
  round.reach = relations.saturation(round.events)(round.reach, 0)
end

--- The relation of the links that `test` holds for.
function search.relation(links, is_backwards, test)
  local rules = {}
  for _, link in ipairs(links) do
    if not test or test(link) then table.move(link.rules, 1, #link.rules, #rules + 1, rules) end
  end
  return relations.of(rules, is_backwards)
end

--- The events that undo a round's rules, which go `by_zones` or site by site.
function search.backwards(round, by_zones)
  local events = {}
  for _, rule in ipairs(round.rules) do
    append(events, rule.level, by_zones and rule.event or rule)
  end
  for _, it in ipairs(by_zones and round.shortcuts or NONE) do append(events, 0, it.rule) end
  for level, rules in next, events do events[level] = relations.of(rules, true) end
  return events
end

--- The states from which play can reach one of `goal`.
function search.leading_to(round, goal)
  return goal and relations.saturation(search.backwards(round, true))(goal, 0, round.reach)
end

--- A round's links that `key(link)` is true of, as a list of lists in which it is the same.
function search.classes(round, key)
  local classes, by_key = {}, {}
  for _, link in ipairs(round.links) do
    local class = key(link)
    if class then
      append(by_key, class, link)
      classes[#classes + 1] = not by_key[class][2] and by_key[class] or nil
    end
  end
  return classes
end

--- The states in which the game has ended in this way.
function search.ended(round, how)
  local rules = {}
  for number, site in ipairs(round.sites) do
    rules[#rules + 1] = site.ending == how and { level = 0, from = number, to = number } or nil
  end
  return relations.image(round.reach, relations.of(rules))
end

return search
