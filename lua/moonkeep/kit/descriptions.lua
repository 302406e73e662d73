-- What the text front reads in place of a picture.
local panels = require "moonkeep.kit.panels"
local tracking = require "moonkeep.base.tracking"
local world = require "moonkeep.kit.world"

local descriptions = {}

local function listing(heading, list, test)
  local labels = {}
  for _, entity in ipairs(list) do
    if not entity.scenery and test(entity) then labels[#labels + 1] = world.label(entity) end
  end
  return labels[1] and heading .. table.concat(labels, ", ") .. "." or nil
end

--- The `text` of a figure in a panel, unless it is empty or a word of the label.
function descriptions.of_text(entity, text)
  local label = world.label(entity)
  text = tostring(text or "")
  local is_known = string.find(string.lower(" " .. label .. " "), string.lower(" " .. text .. " "),
    1, true)
  return text ~= "" and not is_known and label .. ": " .. text or nil
end

function descriptions.heading(room)
  local form = panels.kind(room) == "overlay" and "-- %s --" or "== %s =="
  return string.format(form, world.label(room))
end

function descriptions.of_room(room)
  local kind, visible = panels.kind(room), world.visible(tracking.records[room].name)
  local lines = { descriptions.heading(room) }
  lines[#lines + 1] = type(room.look) == "string" and room.look or nil
  lines[#lines + 1] = listing("Here: ", visible, function(entity) return not entity.exit end)
  lines[#lines + 1] = listing("Exits: ", visible, function(entity) return entity.exit end)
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
  return listing("You carry: ", world.inventory(), world.label) or "You carry nothing."
end

return descriptions
