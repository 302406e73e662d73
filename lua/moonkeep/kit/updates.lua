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
  if not (record or gone[title]) then gone[#gone + 1], gone[title] = title, true end
  if record and (kind == "npc" or kind == "thing") then send_home(record) end
end

--- Checks those that `is_wanted(kind, name)` of rows that the host sent in threes.
local function check_rows(parts, gone, is_wanted)
  for at = 1, #parts, 3 do
    local kind, name, number = parts[at], parts[at + 1], at // 3 + 1
    if not is_wanted or is_wanted(kind, name) then check(kind, name, gone) end
    if number % ROWS_BETWEEN_REPORTS == 0 then host.progress(number, #parts // 3) end
  end
end

local function room_of(kind, name)
  return kind == "thing" and string.match(name, "^(.*)/")
end

local function check_things_of(room, gone)
  check_rows(host.ask("rows_in", room), gone, function(kind, name)
    return room_of(kind, name) == room
  end)
end

-- The rooms whose things are to be checked when their files run.
local postponed = {}

hooks.on("load", function(record)
  if record.kind ~= "room" or not postponed[record.name] then return end
  local gone = {}
  postponed[record.name] = nil
  check_things_of(record.name, gone)
  report(gone)
end)

--- One spawn stands for all of its template's, and a room's things wait until its file runs.
local function check_large_save(gone)
  for _, label in ipairs(ROOM_FIELDS) do
    for _, room in ipairs(host.ask("texts_after", label)) do
      if is_lost_room(room) then check_rows(host.ask("rows_with", label .. room .. '"'), gone) end
    end
  end
  check_rows(host.ask("one_row_per_prefix"), gone, function(kind, name)
    local room = room_of(kind, name)
    if not room then return true end
    if world.room_files()[room] and not (entities.all.room[room] or {}).fields then
      postponed[room] = true
    else
      check_things_of(room, gone)
    end
  end)
end

--- Reports rows whose entity is gone, and moves whoever was in a room that is gone. In a very large
--- save, most things are left until their rooms are needed, unless the author asks `for_all`.
function updates.audit(for_all)
  local gone = {}
  if for_all or tonumber(host.ask("row_count")[1]) <= ROWS_CHECKED_AT_ONCE then
    check_rows(host.ask("all_rows"), gone)
  else
    check_large_save(gone)
  end
  report(gone)
end

function updates.rehouse_players()
  world.keep_control()
  for _, player in ipairs(world.players()) do send_home(tracking.records[player]) end
end

return updates
