-- One round of the search: finds every state that play can reach, as far as the tracked cells tell
-- states apart.
--
-- A site has the `set` of its states, and a link for each edge that leaves it: { source, edge,
-- target }. Its `history` says by which link each part of the set first came.
--
-- Puzzles that lean on each other in many places make the sets large. A loose round forgets which
-- step needed which, and so finds every state that play can reach and some that it cannot. What is
-- found among those counts only once `search.back` has traced it to the start.
local edges = require "moonkeep.tools.solver.edges"
local moves = require "moonkeep.tools.solver.moves"
local sets = require "moonkeep.tools.solver.sets"
local stage = require "moonkeep.tools.solver.stage"

local search = {}

local NONE = {}

--- Raised after a round's `most_steps`, if another could do better.
search.TOO_LARGE = {}

--- A queue in which nothing waits twice.
local function queue()
  local items, first, last, waiting = {}, 1, 0, {}
  return function(item)
    if not waiting[item] then last, items[last + 1], waiting[item] = last + 1, item, true end
  end, function()
    local item = items[first]
    if item then first, items[first], waiting[item] = first + 1, nil, nil end
    return item
  end
end

local function site_with(round, numbers)
  local key, site = "", { numbers = numbers, links = {}, exits = {}, entrances = {}, history = {} }
  for _, cell in ipairs(stage.cells) do
    key, site[cell.is_site] = key .. (numbers[cell] or 0) .. " ", cell.values[numbers[cell] or 0]
  end
  if not round.sites[key] then
    round.sites[key], round.sites[#round.sites + 1], site.visited = site, site, {}
    round.on_state(numbers, round)
  end
  return round.sites[key]
end

local function link_for(round, site, edge)
  local link = { source = site, edge = edge }
  site.links[edge], site.links[#site.links + 1] = link, link
  if edge.error or edge.remark then return link end
  local numbers = {}
  for _, cell in ipairs(stage.cells) do numbers[cell] = edge.writes[cell] or site.numbers[cell] end
  link.target = site_with(round, numbers)
  table.insert(link.target.entrances, link)
  if link.target ~= site then table.insert(site.exits, link) end
  return link
end

local function has_code(round, move)
  for _, level in ipairs(move.levels) do
    if round.levels[level].is_wide == "text" or round.levels[level].is_code then return true end
  end
end

--- Schedules the growth of sets. Sites that are joined `share` what they
--- have
--- before more is done in one. `work(site, is_due)` then makes just the moves of which a cell has
--- changed. That is only a guess, so the caller must try every move at the end.
---@return fun(site: table, move: table?) on_growth
---@return function settle
local function schedule(share, work)
  local to_share, next_to_share = queue()
  local to_work, next_to_work = queue()
  local changed_at, made_at, time = {}, {}, 0

  local function is_due(site, move)
    local times = made_at[move] or {}
    -- What is carried mostly acts alike in every room.
    local place = move.rooms and not move.rooms[site.room] or site
    local last, latest = times[place], 0
    made_at[move], times[place] = times, time
    if not last then return true end
    for _, level in ipairs(move.levels) do latest = math.max(latest, changed_at[level] or 0) end
    return latest > last
  end

  local function on_growth(site, move)
    time = time + 1
    for cell in next, move and move.written or NONE do changed_at[cell.level or 0] = time end
    to_share(site)
    to_work(site)
  end

  return on_growth, function()
    repeat
      for other in next_to_share do share(other) end
      local site = next_to_work()
      if site then work(site, is_due) end
    until not site
  end
end

--- Fills in a round, which has a `number`, the tracked cells by `levels`, and `on_state` to call
--- with each state that is played in.
function search.run(round)
  local time, most_steps, listing = 0, sets.steps() + round.most_steps, 0
  local on_growth, settle, has_played
  round.sites, round.marks = {}, {}

  local function cross(link, set)
    local target, edge = link.target, link.edge
    local grown = sets.union(target.set, sets.image(set, edge.loose or edge.relation))
    if grown == target.set then return end
    time, target.set = time + 1, grown
    if not round.is_loose then
      table.insert(target.history, { set = grown, link = link, from = set, time = time })
    end
    on_growth(target, edge.has_deed and edge.move)
  end

  local function work(site, is_due)
    local before = site.set
    site.moves, site.listing = site.listing == listing and site.moves or moves.at(site), listing
    for _, move in ipairs(site.moves) do
      -- A code is keyed in breadth first, so that if it must be cut short, the short ones are in.
      local set = move.round == round.number and has_code(round, move) and before or site.set
      local mark = set.id << 24 | move.version
      local last = site.visited[move]
      if last ~= mark and (not is_due or not move.is_idle
        and (is_due(site, move) or last and last & 0xFFFFFF ~= move.version)) then
        if sets.steps() > most_steps and (round.has_new_writes or not round.is_loose) then
          error(search.TOO_LARGE)
        end
        site.visited[move], has_played = mark, true
        for _, edge in ipairs(edges.of(round, move, site, set)) do
          local link = site.links[edge] or link_for(round, site, edge)
          if link.target then cross(link, set) end
        end
      end
    end
  end

  on_growth, settle = schedule(function(site)
    for _, link in ipairs(site.exits) do cross(link, site.set) end
  end, work)
  round.root = site_with(round, {})
  round.root.set, round.root.history[1] = sets.FIRST, { set = sets.FIRST, time = 0 }
  repeat
    repeat
      has_played = moves.refresh()
      listing = listing + (has_played and 1 or 0)
      for _, site in ipairs(round.sites) do
        if site.set then on_growth(site) end
      end
      settle()
    until not has_played
    for index = 1, #round.sites do
      if round.sites[index].set then work(round.sites[index]) end
      settle()
    end
  until not has_played
  round.on_state({}, round)
end

--- By level, the links that change its cell.
local function writers_in(round)
  local writers = {}
  for _, site in ipairs(round.sites) do
    for _, link in ipairs(site.entrances) do
      for cell in next, link.edge.has_deed and link.edge.move.written or NONE do
        writers[cell.level or 0] = writers[cell.level or 0] or {}
        table.insert(writers[cell.level or 0], link)
      end
    end
  end
  return writers
end

--- A region with every state that can lead into it, or if it `is_brief`, enough to have the start.
--- In a loose round, also a history of { set, link, to } for each site.
---
--- What a move needs is traced at once, depth first, since each open need makes the sets larger.
function search.back(round, goal, is_brief)
  local region, trail, has_grown = {}, round.is_loose and {}, true
  local to_share, next_to_share = queue()
  local needs, tried = {}, {}
  round.writers = round.writers or writers_in(round)

  local function grow(site, set, link)
    if set == region[site] then return false end
    if trail then
      trail[site] = trail[site] or {}
      table.insert(trail[site], { set = set, link = link, to = link and region[link.target] })
    end
    region[site], has_grown = set, true
    to_share(site)
    return true
  end

  local function cross(link)
    local source, target = link.source, region[link.target]
    if tried[link] == target or region[source] == source.set then return end
    tried[link] = target
    local more = sets.preimage(source.set, link.edge.relation, target)
    if not grow(source, sets.union(region[source], more), link) then return end
    for _, level in ipairs(link.edge.move.levels) do needs[#needs + 1] = round.writers[level] end
  end

  local function settle()
    local links, at = NONE, 1
    while not (is_brief and region[round.root]) do
      for site in next_to_share do
        for _, link in ipairs(site.entrances) do
          if link.source ~= site then cross(link) end
        end
      end
      if not links[at] then
        if not needs[1] then return end
        links, at = table.remove(needs), 1
      end
      cross(links[at])
      at = at + 1
    end
  end

  for _, site in ipairs(round.sites) do grow(site, goal[site]) end
  while has_grown and not (is_brief and region[round.root]) do
    has_grown = false
    for index = #round.sites, 1, -1 do
      for _, link in ipairs(round.sites[index].entrances) do
        if not (is_brief and region[round.root]) then cross(link) end
        settle()
      end
    end
  end
  return region, trail
end

return search
