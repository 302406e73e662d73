-- What the text front reads in place of a picture.
local panels = require "moonkeep.kit.panels"
local tracking = require "moonkeep.base.tracking"
local translation = require "moonkeep.kit.translation"
local world = require "moonkeep.kit.world"

local descriptions = {}

local mark = translation.mark

local function listing(sentence, list, test)
  local labels = {}
  for _, entity in ipairs(list) do
    if not entity.scenery and test(entity) then labels[#labels + 1] = world.shown_label(entity) end
  end
  return labels[1] and translation.own(sentence, { list = translation.listed(labels) }) or nil
end

--- The `text` of a figure in a panel, unless it is empty or a word of the label.
function descriptions.of_text(entity, text)
  local label = world.shown_label(entity)
  text = translation.show(text or "")
  local is_known = string.find(string.lower(" " .. label .. " "), string.lower(" " .. text .. " "),
    1, true)
  return text ~= "" and not is_known and label .. ": " .. text or nil
end

function descriptions.heading(room)
  local form = panels.kind(room) == "overlay" and "-- %s --" or "== %s =="
  return string.format(form, world.shown_label(room))
end

function descriptions.of_room(room)
  local kind, visible = panels.kind(room), world.visible(tracking.records[room].name)
  local lines = { descriptions.heading(room) }
  lines[#lines + 1] = type(room.look) == "string" and translation.show(room.look) or nil
  lines[#lines + 1] = listing(mark "Here: {list}.", visible, function(it) return not it.exit end)
  lines[#lines + 1] = listing(mark "Exits: {list}.", visible, function(it) return it.exit end)
  for _, entity in ipairs(kind and visible or {}) do
    lines[#lines + 1] = descriptions.of_text(entity, entity.text)
  end
  return table.concat(lines, "\n")
end

--- The room of that name or the close-up that covers it, and then the overlays.
function descriptions.of_scene(name)
  local parts = { descriptions.of_room(panels.closeup() or world.get("room", name)) }
  for _, overlay in ipairs(panels.open "overlay") do
    parts[#parts + 1] = descriptions.of_room(overlay)
  end
  return table.concat(parts, "\n")
end

function descriptions.of_inventory()
  return listing(mark "You carry: {list}.", world.inventory(), world.label)
    or translation.own "You carry nothing."
end

--- The news that a player has picked something up.
function descriptions.of_taking(player, thing)
  local sentence = player == world.player and mark "Taken: {thing}."
    or mark "{name} takes: {thing}."
  return translation.own(sentence,
    { name = world.shown_label(player), thing = world.shown_label(thing) })
end

--- The last words of a game that was "won" or "lost".
function descriptions.of_ending(ending)
  local words = ending == "won" and mark "You have won" or mark "The end"
  return "*** " .. translation.own(words) .. " ***"
end

return descriptions
