-- Chooses among things that have one label, as two keys may.
local commands = require "moonkeep.kit.commands"
local tracking = require "moonkeep.base.tracking"
local world = require "moonkeep.kit.world"

local lookalikes = {}

local PLACING = { room = true, x = true, y = true, area = true, stand = true, depth = true }

--- Lower is better: a handler for this very item, which does more than speak, comes first.
local function rank(outline)
  if outline.act == "take" and world.player:has(outline.target) then return 10 end
  if not outline.handler then return 9 end
  if not outline.item then return 0 end
  local other = tracking.records[outline.owner == outline.item and outline.target or outline.item]
  return (outline.key == "*" and 4 or 0) + (type(outline.handler) == "string" and 2 or 0)
    + (outline.key == other.name and 0 or 1)
end

local function has_all_of(a, b)
  for key, value in next, tracking.contents(a) do
    local is_plain = type(value) ~= "table" and type(value) ~= "function" and not PLACING[key]
    if is_plain and tracking.contents(b)[key] ~= value then return false end
  end
  return true
end

--- Whether the choice between two items may matter, though their handlers rank alike.
local function is_in_doubt(a, b)
  if a.item == b.item or not a.handler then return false end
  if a.handler ~= b.handler then return true end
  if type(a.handler) ~= "function" or debug.getinfo(a.handler, "u").nparams < 2 then
    return false
  end
  local first, second = tracking.records[a.item], tracking.records[b.item]
  return first.short_name ~= second.short_name or first.spawned ~= second.spawned
    or not (has_all_of(a.item, b.item) and has_all_of(b.item, a.item))
end

--- The command that fits best, of a verb on one of `targets` and, if given, with one of `items`.
--- If only the player can tell, returns nil and the items to choose from.
function lookalikes.choose(verb, targets, items)
  local best, doubts
  for _, item in ipairs(items or { false }) do
    for _, target in ipairs(targets) do
      local outline = (target ~= item or #targets == 1 and #items == 1)
        and commands.outline(verb, target, item or nil)
      if outline and (not best or rank(outline) < rank(best)) then
        best, doubts = outline, { item }
      elseif outline and rank(outline) == rank(best) and is_in_doubt(best, outline) then
        doubts[#doubts + 1] = doubts[#doubts] ~= item and item or nil
      end
    end
  end
  if doubts[2] then return nil, doubts end
  return { act = verb.name, target = best.target, item = best.item }
end

return lookalikes
