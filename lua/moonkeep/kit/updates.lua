-- After a game's files have changed: finds what a save holds that the game no longer has.
local engine = require "moonkeep.kit.engine"
local entities = require "moonkeep.persist.entities"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local loading = require "moonkeep.persist.loading"
local tracking = require "moonkeep.base.tracking"
local world = require "moonkeep.kit.world"

local updates = {}

local NAMES_SHOWN, ROWS_BETWEEN_REPORTS = 12, 2000
local ROWS_CHECKED_AT_ONCE = 3000
local ROOM_FIELDS = { '"room":"', '"exit":"' }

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

local function report(gone)
  if not gone[1] then return end
  local more = #gone > NAMES_SHOWN and " and " .. #gone - NAMES_SHOWN .. " more" or ""
  host.event { kind = "notice", text = "This version of the game no longer has "
    .. table.concat(gone, ", ", 1, math.min(#gone, NAMES_SHOWN)) .. more
    .. ". What was saved for them is kept." }
end

local function check(kind, name, gone)
  local title = kind .. " " .. name
  if UNNAMED[kind] or engine.raw[title] then return end
  local record = loading.search(kind, name)
  if not record then gone[#gone + 1] = title end
  if record and (kind == "npc" or kind == "thing") then send_home(record) end
end

-- By room, the things whose rows are to be checked when its file runs.
local postponed = {}

hooks.on("load", function(record)
  local names, gone = record.kind == "room" and postponed[record.name], {}
  if not names then return end
  postponed[record.name] = nil
  for _, name in ipairs(names) do check("thing", name, gone) end
  report(gone)
end)

local function names_a_lost_room(text)
  for _, label in ipairs(ROOM_FIELDS) do
    local _, at = string.find(text, label, 1, true)
    while at do
      if is_lost_room(string.match(text, '^[^"]*', at + 1)) then return true end
      _, at = string.find(text, label, at, true)
    end
  end
  return false
end

--- The room whose file has not run, and alone can tell whether this row's entity is still there.
local function unopened_room(kind, name, text)
  local room = kind == "thing" and string.match(name, "^(.*)/")
  if not (room and world.room_files()[room]) or names_a_lost_room(text) then return nil end
  return not (entities.all.room[room] or {}).fields and room or nil
end

--- Reports rows whose entity is gone, and moves whoever was in a room that is gone. In a very large
--- save, most things are left until their rooms are needed, unless the author asks `for_all`.
function updates.audit(for_all)
  local parts, gone, reported = host.ask("all_rows"), {}, 0
  for at = 1, #parts, 3 do
    local kind, name, number = parts[at], parts[at + 1], at // 3
    local can_wait = number > ROWS_CHECKED_AT_ONCE and not for_all
    local room = can_wait and unopened_room(kind, name, parts[at + 2])
    if room then
      postponed[room] = postponed[room] or {}
      table.insert(postponed[room], name)
    else
      check(kind, name, gone)
    end
    if number - reported >= ROWS_BETWEEN_REPORTS then
      reported = number
      host.progress(number, #parts // 3)
    end
  end
  report(gone)
end

function updates.rehouse_players()
  world.keep_control()
  for _, player in ipairs(world.players()) do send_home(tracking.records[player]) end
end

return updates
