-- What a round knows of where moves lead. Its `sites` go by number, and each has a link for every
-- edge that leaves it: { source, edge, target, rules }. Its `events` are those rules by level.
local relations = require "moonkeep.tools.solver.relations"
local sets = require "moonkeep.tools.solver.sets"
local stage = require "moonkeep.tools.solver.stage"
local zones = require "moonkeep.tools.solver.zones"

local graph = {}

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

--- Gives a site the rules that an edge has gained, as events of `home` or a higher level. Returns
--- the lowest and the highest of those levels, if there are any.
function graph.extend(round, site, edge, home)
  local link = site.links[edge] or link_for(round, site, edge)
  local target, lowest, highest = link.target, nil, nil
  for index = #link.rules + 1, #edge.rules do
    local rule = chain(edge.rules[index], site, target or site)
    local level = math.max(home, rule.level)
    link.rules[index] = rule
    if target then
      if level == 0 then zones.join(site, target) end
      rule.event = level == 0 and rule or chain(edge.rules[index], zones.of(site), zones.of(target))
      round.rules[#round.rules + 1] = rule
      append(round.pending, level, rule.event)
      lowest, highest = math.min(lowest or level, level), math.max(highest or level, level)
    end
  end
  return lowest, highest
end

--- Makes events of the rules that have been added.
function graph.settle(round)
  for level, rules in next, round.pending do
    round.events[level] = sets.union(round.events[level], relations.of(rules))
    round.pending[level] = nil
  end
end

--- Begins with the first state, and the shortcuts of the round before that are still no deeds.
function graph.start(round, shortcuts)
  round.sites, round.links, round.rules, round.shortcuts = {}, {}, {}, {}
  round.events, round.pending, round.first = {}, {}, { [0] = 1 }
  for level = 1, #round.levels do round.first[level] = 0 end
  round.reach = sets.only(round.first)
  site_with(round, {})
  for _, it in ipairs(shortcuts) do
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
  graph.settle(round)
end

--- The relation of the links that `test` holds for.
function graph.relation(links, is_backwards, test)
  local rules = {}
  for _, link in ipairs(links) do
    if not test or test(link) then table.move(link.rules, 1, #link.rules, #rules + 1, rules) end
  end
  return relations.of(rules, is_backwards)
end

--- The events that undo a round's rules, which go `by_zones` or site by site.
function graph.backwards(round, by_zones)
  local events = {}
  for _, rule in ipairs(round.rules) do
    append(events, rule.level, by_zones and rule.event or rule)
  end
  for _, it in ipairs(by_zones and round.shortcuts or NONE) do append(events, 0, it.rule) end
  for level, rules in next, events do events[level] = relations.of(rules, true) end
  return events
end

--- The states from which play can reach one of `goal`.
function graph.leading_to(round, goal)
  return goal and relations.saturation(graph.backwards(round, true))(goal, 0, round.reach)
end

--- A round's links that `key(link)` is true of, as a list of lists in which it is the same.
function graph.classes(round, key)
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
function graph.ended(round, how)
  local rules = {}
  for number, site in ipairs(round.sites) do
    local has_ended = site.ending == how and not site.question
    rules[#rules + 1] = has_ended and { level = 0, from = number, to = number } or nil
  end
  return relations.image(round.reach, relations.of(rules))
end

return graph
