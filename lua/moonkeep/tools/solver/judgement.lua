-- Reads a finished round: from which states the game can still be won, from which it cannot, and of
-- which that is unsure. A region is a set of states for each site.
local search = require "moonkeep.tools.solver.search"
local sets = require "moonkeep.tools.solver.sets"

local judgement = {}

local NONE = {}
-- A player who will lose this soon is not stuck, only losing.
local LAST_MINUTES_MS = 120000

-- Remarks that may hide a way to win; and those that are taken to only if no way is found at all.
local BLIND = { unsaved = true, window = true, ["suspect text"] = true }
local SAMPLED = { ask = true, combination = true, crowd = true, dice = true, drag = true,
  position = true, region = true, text = true }

--- Adds to a region every state that can lead into it, by the links of which `allows` holds.
local function close(round, region, allows)
  local to_spread, next_to_spread = search.queue()
  local to_work, next_to_work = search.queue()
  local function cross(link)
    local source = link.source
    if region[source] == source.set or allows and not allows(link) then return end
    local more = sets.preimage(source.set, link.edge.relation, region[link.target])
    local grown = sets.union(region[source], more)
    if grown == region[source] then return end
    region[source] = grown
    to_spread(source)
    to_work(source)
  end
  for _, site in ipairs(round.sites) do
    if region[site] then to_work(site) end
  end
  for site in next_to_work do
    for _, link in ipairs(site.entrances) do cross(link) end
    for target in next_to_spread do
      for _, link in ipairs(target.entrances) do
        if link.source ~= target then cross(link) end
      end
    end
  end
  return region
end

local function region_of(round, part)
  local region = {}
  for _, site in ipairs(round.sites) do region[site] = site.set and part(site) or nil end
  return region
end

function judgement.ended(round, how)
  return region_of(round, function(site) return site.ending == how and site.set end)
end

--- Calls `visit(link, states)` for each link that has this field in its edge, and is met.
function judgement.each(round, field, visit)
  for _, site in ipairs(round.sites) do
    for _, link in ipairs(site.links) do
      local states = link.edge[field] and sets.image(site.set, link.edge.relation)
      if states then visit(link, states) end
    end
  end
end

local function is_wait(link)
  local command = link.edge.move.command or NONE
  return command.wait and not command.short_by
end

local function losing(round)
  local region, queue = judgement.ended(round, "lost"), {}
  for _, site in ipairs(round.sites) do
    queue[#queue + 1] = region[site] and { site, region[site], 0 }
  end
  for _, it in ipairs(queue) do
    for _, link in ipairs(it[1].entrances) do
      local source, waited = link.source, it[3] + (link.edge.ms or 0)
      local more = is_wait(link) and waited <= LAST_MINUTES_MS
        and sets.difference(sets.preimage(source.set, link.edge.relation, it[2]), region[source])
      if more then
        region[source], queue[#queue + 1] =
          sets.union(region[source], more), { source, more, waited }
      end
    end
  end
  return region
end

local function is_doubt(edge, is_won, clock)
  local kind, move = edge.remark[1], edge.move
  if kind == "clock" then return clock.level end
  if kind == "scenery" then return move.has_effect end
  local is_blind = BLIND[kind] or kind == "ask" and not move.has_forks
    or kind == "combination" and move.has_effect
  return is_blind or SAMPLED[kind] and not is_won
end

--- Gives { live, stuck, unsure } as regions, and the remarks that are `doubts` or `assumptions`.
---@param clock table the cell for the time of day
function judgement.of(round, clock)
  local live = close(round, judgement.ended(round, "won"))
  local found = { live = live, is_won = live[round.root] ~= nil, doubts = {}, assumptions = {} }
  local hopeful, lost = region_of(round, function(site) return live[site] end), losing(round)
  judgement.each(round, "remark", function(link, states)
    local edge, site = link.edge, link.source
    local open = is_doubt(edge, found.is_won, clock) and sets.difference(states, live[site])
    if open then hopeful[site] = sets.union(hopeful[site], open) end
    if edge.remark[1] ~= "scenery" or edge.move.has_effect then
      table.insert((open or edge.remark[1] == "unsaved") and found.doubts
        or found.assumptions, edge.remark)
    end
  end)
  if found.doubts[1] then close(round, hopeful) end
  found.unsure = region_of(round, function(site)
    return sets.difference(sets.difference(hopeful[site], live[site]), lost[site])
  end)
  found.stuck = region_of(round, function(site)
    return sets.difference(sets.difference(site.set, hopeful[site]), lost[site])
  end)
  found.is_hopeless = not hopeful[round.root]
  return found
end

--- Whether a link may get the player stuck only by taking time, as waiting would.
local function passes_time(link)
  local edge, before, after = link.edge, link.source.agenda, link.target.agenda
  if before == after or not before or is_wait(link) then return false end
  return not edge.has_deed or edge.move.command.short_by or #(after or NONE) < #before
end

--- For each move that can leave the player stuck, a list of { link, states } from which it does.
function judgement.ways_in(round, stuck)
  local by_move = {}
  for _, site in ipairs(round.sites) do
    local free, by_waiting = sets.difference(site.set, stuck[site]), nil
    for _, link in ipairs(site.links) do
      if link.target and is_wait(link) then
        by_waiting = sets.union(by_waiting,
          sets.preimage(free, link.edge.relation, stuck[link.target]))
      end
    end
    for _, link in ipairs(site.links) do
      local states = link.target and sets.preimage(free, link.edge.relation, stuck[link.target])
      if states and passes_time(link) then states = sets.difference(states, by_waiting) end
      if states then
        local move = link.edge.move
        if not by_move[move] then by_move[move], by_move[#by_move + 1] = {}, move end
        table.insert(by_move[move], { link = link, states = states })
      end
    end
  end
  for index, move in ipairs(by_move) do by_move[index] = by_move[move] end
  return by_move
end

return judgement
