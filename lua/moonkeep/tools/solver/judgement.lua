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

--- Gives { stuck, unsure } as regions, and the remarks that are `doubts` or `assumptions`.
---@param clock table the cell for the time of day
function judgement.of(round, clock)
  local live, trail = search.back(round, judgement.ended(round, "won"))
  local found = { trail = trail, is_won = live[round.root] ~= nil, doubts = {}, assumptions = {} }
  local hopeful, lost = region_of(round, function(site) return live[site] end), losing(round)
  local open_ones = {}
  judgement.each(round, "remark", function(link, states)
    local edge, site = link.edge, link.source
    local open = is_doubt(edge, found.is_won, clock) and sets.difference(states, live[site])
    if open then
      hopeful[site], open_ones[#open_ones + 1] = sets.union(hopeful[site], open), edge.remark
    end
    if edge.remark[1] ~= "scenery" or edge.move.has_effect then
      table.insert(edge.remark[1] == "unsaved" and found.doubts or found.assumptions, edge.remark)
    end
  end)
  if open_ones[1] then hopeful = search.back(round, hopeful) end
  local function real(part, but)
    local region = region_of(round, function(site)
      return sets.difference(sets.difference(part(site), but[site]), lost[site])
    end)
    return (not round.is_loose or search.back(round, region, true)[round.root]) and region or {}
  end
  found.unsure = real(function(site) return hopeful[site] end, live)
  found.stuck = real(function(site) return site.set end, hopeful)
  found.is_hopeless = not hopeful[round.root]
  table.move(open_ones, 1, next(found.unsure) and #open_ones or 0, #found.doubts + 1, found.doubts)
  return found
end

--- Whether a link may get the player stuck only by taking time, as waiting would.
local function passes_time(link)
  local edge, before, after = link.edge, link.source.agenda, link.target.agenda
  if before == after or not before or is_wait(link) then return false end
  return not edge.has_deed or edge.move.command.short_by or #(after or NONE) < #before
end

--- For each move that can leave the player stuck, a list of { site, link, states } from which it
--- does.
function judgement.ways_in(round, stuck)
  local by_move = {}
  for _, site in ipairs(next(stuck) and round.sites or NONE) do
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
        table.insert(by_move[move], { site = site, link = link, states = states })
      end
    end
  end
  for index, move in ipairs(by_move) do by_move[index] = by_move[move] end
  return by_move
end

return judgement
