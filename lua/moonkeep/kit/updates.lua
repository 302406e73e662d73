-- After a game's files have changed: finds what a save holds that the game no longer has.
local engine = require "moonkeep.kit.engine"
local entities = require "moonkeep.persist.entities"
local host = require "moonkeep.base.host"
local loading = require "moonkeep.persist.loading"
local tracking = require "moonkeep.base.tracking"
local world = require "moonkeep.kit.world"

local updates = {}

local NAMES_SHOWN, ROWS_BETWEEN_REPORTS = 12, 2000

-- The kinds of row that mean nothing to a player.
local UNNAMED = { shared = true, script = true, file = true, class = true }

local function is_lost_room(name)
  return type(name) == "string" and not world.has_room(name)
end

local function send_home(record)
  if record.plain then return end
  local room, home = record.fields.room, record.template
  if is_lost_room(record.fields.exit) then record.entity.exit = home.exit end
  if not is_lost_room(room) then return end
  for _, field in ipairs { "room", "x", "y" } do record.entity[field] = home[field] end
  if record.entity ~= world.player then return end
  host.event { kind = "notice", text = string.format(
    'This version of the game has no room "%s", so you are back in "%s".', room, home.room) }
end

--- Reports rows whose entity is gone, and moves whoever was in a room that is gone.
function updates.audit()
  local saved, gone = loading.fetch_all(), {}
  for index, record in ipairs(saved) do
    local name = entities.describe(record)
    if not UNNAMED[record.kind] and not engine.raw[name] then
      if not loading.search(record.kind, record.name) then
        gone[#gone + 1] = name
      elseif record.kind == "npc" or record.kind == "thing" then
        send_home(record)
      end
    end
    if index % ROWS_BETWEEN_REPORTS == 0 then host.progress(index, #saved) end
  end
  if not gone[1] then return end
  local more = #gone > NAMES_SHOWN and " and " .. #gone - NAMES_SHOWN .. " more" or ""
  host.event { kind = "notice", text = "This version of the game no longer has "
    .. table.concat(gone, ", ", 1, math.min(#gone, NAMES_SHOWN)) .. more
    .. ". What was saved for them is kept." }
end

function updates.rehouse_player()
  send_home(tracking.records[world.player])
end

return updates
