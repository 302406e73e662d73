-- Reads a finished round: from which states the game can still be won, from which it cannot, and of
-- which that is unsure.
local graph = require "moonkeep.tools.solver.graph"
local relations = require "moonkeep.tools.solver.relations"
local sets = require "moonkeep.tools.solver.sets"

local judgement = {}

local difference, union, image, NONE = sets.difference, sets.union, relations.image, {}
-- A player who will lose this soon is not stuck, only losing.
local LAST_MINUTES_MS = 120000

-- Remarks that may hide a way to win; and those that are taken to only if no way is found at all.
local BLIND = { unsaved = true, window = true, ["suspect text"] = true }
local SAMPLED = { ask = true, combination = true, crowd = true, dice = true, drag = true,
  position = true, region = true, text = true }

--- If a link only waits for something to happen, for how many ms.
local function wait_of(link)
  local command = link.edge.move.command or NONE
  return link.target and command.wait and not command.short_by and (link.edge.ms or 0)
end

local function remarking_edge(link)
  return link.edge.remark and link.edge
end

local function leading_move(link)
  return link.target and link.edge.move
end

local function losing(round)
  local lost = graph.ended(round, "lost")
  local waits, queue = graph.classes(round, wait_of), { lost and { lost, 0 } }
  for _, it in ipairs(queue) do
    for _, links in ipairs(waits) do
      local waited = it[2] + wait_of(links[1])
      links.relation = links.relation or graph.relation(links, true)
      local more = waited <= LAST_MINUTES_MS
        and difference(image(it[1], links.relation, round.reach), lost)
      if more then lost, queue[#queue + 1] = union(lost, more), { more, waited } end
    end
  end
  return lost
end

local function is_doubt(edge, is_won, clock)
  local kind, move = edge.remark[1], edge.move
  if kind == "clock" then return clock.level end
  if kind == "scenery" then return move.has_effect end
  local is_blind = BLIND[kind] or kind == "ask" and not move.has_forks
    or kind == "combination" and move.has_effect
  return is_blind or SAMPLED[kind] and not is_won
end

--- Gives the states that are `stuck` and `unsure`, and the remarks that are `doubts` or
--- `assumptions`.
---@param clock table the cell for the time of day
function judgement.of(round, clock)
  local live = graph.leading_to(round, graph.ended(round, "won"))
  local found = { is_won = sets.has(live, round.first), doubts = {}, assumptions = {} }
  local hopeful, not_live, open_ones = live, difference(round.reach, live), {}
  for _, links in ipairs(graph.classes(round, remarking_edge)) do
    local edge = links[1].edge
    local open = is_doubt(edge, found.is_won, clock) and image(not_live, graph.relation(links))
    if open then hopeful, open_ones[#open_ones + 1] = union(hopeful, open), edge.remark end
    if edge.remark[1] ~= "scenery" or edge.move.has_effect then
      table.insert(edge.remark[1] == "unsaved" and found.doubts or found.assumptions, edge.remark)
    end
  end
  if open_ones[1] then hopeful = graph.leading_to(round, hopeful) end
  local not_lost = not_live and difference(not_live, losing(round))
  found.stuck, found.is_hopeless = difference(not_lost, hopeful), not sets.has(hopeful, round.first)
  found.unsure = difference(not_lost, found.stuck)
  table.move(open_ones, 1, found.unsure and #open_ones or 0, #found.doubts + 1, found.doubts)
  return found
end

--- Whether a link may get the player stuck only by taking time, as waiting would.
local function passes_time(link)
  local edge, before, after = link.edge, link.source.agenda, link.target.agenda
  if before == after or not before or wait_of(link) then return false end
  return not edge.has_deed or edge.move.command.short_by or #(after or NONE) < #before
end

local function does_more(link)
  return not passes_time(link)
end

--- For each move that can leave the player stuck, its `links` and the `states` from which it does.
function judgement.ways_in(round, stuck)
  local free, ways = difference(round.reach, stuck), {}
  if not (stuck and free) then return ways end
  local is_fatal = relations.joining(stuck, free)
  local function sources(links, test)
    local relation = graph.relation(links, true, test)
    return relation and is_fatal(relation) and image(stuck, relation, free)
  end
  local by_waiting = sources(round.links, wait_of)
  for _, links in ipairs(graph.classes(round, leading_move)) do
    local states = union(sources(links, does_more),
      difference(sources(links, passes_time), by_waiting))
    ways[#ways + 1] = states and { links = links, states = states }
  end
  return ways
end

return judgement
