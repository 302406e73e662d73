-- One round of the search: finds every state that play can reach, as far as the tracked cells tell
-- states apart.
--
-- A site has the `set` of its states, and a link for each edge that leaves it: { source, edge,
-- target }. Its `history` says by which link each part of the set first came.
local edges = require "moonkeep.tools.solver.edges"
local moves = require "moonkeep.tools.solver.moves"
local sets = require "moonkeep.tools.solver.sets"
local stage = require "moonkeep.tools.solver.stage"

local search = {}

--- A queue in which nothing waits twice.
function search.queue()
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

--- Fills in a round, which has a `number`, the tracked cells by `levels`, and `on_state` to call
--- with each state that is played in.
function search.run(round)
  local to_spread, next_to_spread = search.queue()
  local to_work, next_to_work = search.queue()
  local time = 0
  round.sites, round.marks = {}, {}

  local function cross(link, set)
    local target = link.target
    local grown = sets.union(target.set, sets.image(set, link.edge.relation))
    if grown == target.set then return end
    time, target.set = time + 1, grown
    table.insert(target.history, { set = grown, link = link, from = set, time = time })
    to_spread(target)
    to_work(target)
  end

  local function work(site, does_idle)
    local before, has_played = site.set, false
    site.moves = site.listed == round.listing and site.moves or moves.at(site)
    site.listed = round.listing
    for _, move in ipairs(site.moves) do
      -- A code is keyed in breadth first, so that if it must be cut short, the short ones are in.
      local set = move.round == round.number and has_code(round, move) and before or site.set
      local mark = set.id << 24 | move.version
      if site.visited[move] ~= mark and (does_idle or not move.is_idle) then
        site.visited[move], has_played = mark, true
        for _, edge in ipairs(edges.of(round, move, site, set)) do
          local link = site.links[edge] or link_for(round, site, edge)
          if link.target then cross(link, set) end
        end
      end
    end
    return has_played
  end

  -- Rooms that are joined share their states before anything more is done in one of them.
  local function settle()
    for site in next_to_work do
      local before
      repeat
        before = site.set
        work(site)
      until site.set == before
      for source in next_to_spread do
        for _, link in ipairs(source.exits) do cross(link, source.set) end
      end
    end
  end

  round.root, round.listing = site_with(round, {}), 0
  round.root.set = sets.FIRST
  table.insert(round.root.history, { set = sets.FIRST, time = 0 })
  local does_idle = false
  repeat
    local has_played = moves.refresh()
    if has_played then round.listing = round.listing + 1 end
    for index = 1, #round.sites do
      local site = round.sites[index]
      has_played = site.set and work(site, does_idle) or has_played
      settle()
    end
    local is_done = does_idle and not has_played
    does_idle = not has_played
  until is_done
  round.on_state({}, round)
end

return search
