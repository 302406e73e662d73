-- Sites between which play can always go both ways are one zone. In the search's events one of them
-- stands for all, so that the moves of a whole zone share the work below their cells.
--
-- A walk often reads cells that do not stop it, as a room's `setup` does. If it was plain in one
-- round, the next takes it for a shortcut that needs nothing, and checks that afterwards.
local zones = {}

--- The site that stands for this one.
function zones.of(site)
  while site.zone do site = site.zone end
  return site
end

--- Notes that play can always go from one site to another.
function zones.join(site, other)
  site.leads_to[other] = true
  if other.leads_to[site] and zones.of(site) ~= zones.of(other) then
    zones.of(site).zone = zones.of(other)
  end
end

--- Where a move has led from every state of a site, if it has done nothing else.
local function plain_target(site, move)
  local variant = move.variants[site]
  local link = variant and not (variant[2] or variant.can_fail) and site.links[variant[1]]
  return link and not link.edge.has_deed and link.target
end

--- Each { source, target, move } that was plain in a round.
function zones.shortcuts(round)
  local list = {}
  for _, link in ipairs(round.links) do
    local move, target = link.edge.move, link.target
    if target and plain_target(link.source, move) == target then
      list[#list + 1] = { source = link.source, target = target, move = move }
    end
  end
  return list
end

--- Whether every shortcut that a round has taken has turned out plain again.
function zones.were_right(round)
  for _, it in ipairs(round.shortcuts) do
    if it.source.offers and plain_target(it.source, it.move) ~= it.target then return false end
  end
  return true
end

return zones
