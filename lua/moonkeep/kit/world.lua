-- Finds entities by name, running rooms' files on first need, and knows who is in which room.
local engine = require "moonkeep.kit.engine"
local entities = require "moonkeep.persist.entities"
local environment = require "moonkeep.sandbox.environment"
local files = require "moonkeep.kit.files"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local loading = require "moonkeep.persist.loading"
local order = require "moonkeep.base.order"
local panels = require "moonkeep.kit.panels"
local tracking = require "moonkeep.base.tracking"
local translation = require "moonkeep.kit.translation"

local world = {}

local all, records = entities.all, tracking.records

-- The kinds whose names begin with their room's.
local IN_A_ROOM = { thing = true, region = true }

--- The player in control. With several it is saved state, so a script's read of it is recorded.
world.player = nil

local control = engine.define "players"

local room_files, opened, saved_in, present = nil, {}, {}, {}
local players, is_player = {}, {}
-- By room, the records that are `present`, sorted.
local in_their_order, WEAK_KEYS = {}, { __mode = "k" }

local function player_in_control(_, key)
  if key ~= "player" then return nil end
  local current = control.current
  return is_player[current] and current or players[1]
end

function world.add_player(entity)
  players[#players + 1], is_player[entity] = entity, true
  world.player = not players[2] and entity or nil
  if players[2] then setmetatable(world, { __index = player_in_control }) end
end

function world.set_player(entity)
  control.current = players[2] and entity
end

--- Keeps control with the player who has had it, if an update has declared others before them.
function world.keep_control()
  if is_player[control.current] then return end
  for _, player in ipairs(players) do
    if loading.row(records[player]) then return world.set_player(player) end
  end
  world.set_player(players[1])
end

--- Every player, as declared.
function world.players()
  return players
end

function world.is_player(entity)
  return is_player[entity] == true
end

local IS_FIGURE = { thing = true, npc = true, player = true }

function world.is_figure(value)
  return records[value] ~= nil and IS_FIGURE[records[value].kind]
end

--- The players that the person playing may switch among.
function world.selectable_players()
  local list = {}
  for _, player in ipairs(players[2] and players or {}) do
    list[#list + 1] = player.selectable ~= false and player or nil
  end
  return list
end

--- The set of rooms that have a file.
function world.room_files()
  if not room_files then
    room_files = {}
    for _, entry in ipairs(host.ask "room_files") do
      local name = string.match(entry, "^([^.].*)%.[Ll][Uu][Aa]$")
      if name then room_files[name] = "rooms/" .. entry end
    end
  end
  return room_files
end

function world.has_room(name)
  local record = all.room[name]
  return world.room_files()[name] ~= nil or record ~= nil and record.where ~= nil
end

local function rows_in(name)
  saved_in[name] = saved_in[name] or loading.prefetch(host.ask("rows_in", name))
  return saved_in[name]
end

local function open_room(name)
  local file = world.room_files()[name]
  if not file or opened[name] then return end
  opened[name] = true
  rows_in(name)
  local chunk = files.chunk(file)
  files.top_level(file, name, function()
    chunk()
    if not (all.room[name] and all.room[name].fields) then
      error(string.format('%s:1: the file must declare Room "%s" { ... }', file, name), 0)
    end
  end)
end

world.open_room = open_room

-- A module may declare things, so it is left to the room's file that requires it, if one does.
local function open_file(record)
  local room = string.match(record.name, "^rooms%.(.*)")
  if room then return open_room(room) end
  local path = string.gsub(record.name, "%.", "/")
  if entities.declaring or not environment.find_file { path .. ".lua", path .. "/init.lua" } then
    return
  end
  if not world.search(function() return record.fields end) then files.require(record.name) end
end

--- Runs the file that would declare a stub.
function world.declare(record)
  if record.kind == "file" then open_file(record) end
  if record.kind == "room" then open_room(record.name) end
  if IN_A_ROOM[record.kind] then open_room(string.match(record.name, "^(.*)/")) end
end

--- Runs rooms' files until `test()` gives something, and returns that.
function world.search(test)
  for _, room in ipairs(order.keys(world.room_files())) do
    open_room(room)
    local found = test()
    if found then return found end
  end
end

local function declared_names(kind, prefix)
  local names = {}
  for name, record in next, all[kind] do
    if record.where and string.sub(name, 1, #prefix) == prefix then
      names[string.sub(name, #prefix + 1)] = true
    end
  end
  return names
end

--- Raises the error for a name that the game lacks, with the nearest that it has.
function world.missing(kind, name)
  local room, short = string.match(name, "^(.*)/(.*)$")
  if IN_A_ROOM[kind] and room then
    if not world.has_room(room) then world.missing("room", room) end
    error(string.format('no %s "%s" in room "%s".%s',
      kind, short, room, host.suggest(short, declared_names(kind, room .. "/"))), 0)
  end
  local known = declared_names(kind, "")
  for other in next, kind == "room" and world.room_files() or {} do known[other] = true end
  for other in next, IN_A_ROOM[kind] and known or {} do
    if string.match(other, "[^/]*$") == name then known = { [other] = true } end
  end
  local suggestion = host.suggest(name, known)
  if suggestion == "" and IN_A_ROOM[kind] then
    suggestion = ' Name its room too: "room/' .. kind .. '".'
  end
  if suggestion == "" and kind == "room" then suggestion = " Write rooms/" .. name .. ".lua." end
  error(string.format('no %s "%s".%s', kind, name, suggestion), 0)
end

function world.check_room(name)
  if type(name) ~= "string" then
    error('a room is given by its name in quotes, such as "quay", not by a ' .. type(name), 0)
  end
  if not world.has_room(name) then world.missing("room", name) end
end

--- The entity of that name. A top level may name one that is declared further down.
function world.get(kind, name)
  if type(name) ~= "string" then
    error("write " .. string.gsub(kind, "^.", string.upper) .. '.get "name", with a dot', 0)
  end
  local function check()
    if not loading.search(kind, name) then world.missing(kind, name) end
  end
  -- A room's existence is known without running its file, which can then wait until it is needed.
  if entities.declaring and kind == "room" then
    files.check_later(function() world.check_room(name) end)
  elseif entities.declaring then
    files.check_later(check)
  else
    check()
  end
  return entities.named(kind, name).entity
end

--- Notes that an NPC or thing is now in `room`, which may be nil.
function world.place(record, room)
  if record.kind ~= "npc" and record.kind ~= "thing" then return end
  if record.placed_in then
    present[record.placed_in][record], in_their_order[record.placed_in] = nil, nil
  end
  record.placed_in = type(room) == "string" and room or nil
  if not record.placed_in then return end
  present[room] = present[room] or {}
  present[room][record], in_their_order[room] = true, nil
  -- Only a spawn can be let go of, and weak tables lengthen the collector's pauses.
  if record.spawned then setmetatable(present[room], WEAK_KEYS) end
end

hooks.on("load", function(record) world.place(record, rawget(record.fields, "room")) end)

hooks.on("change", function(t, key, value)
  local record = key == "room" and records[t]
  if not record or not (record.kind == "npc" or record.kind == "thing" or is_player[t]) then
    return
  end
  if value and not record.plain or is_player[t] then world.check_room(value) end
  world.place(record, value)
end)

--- In format 1, a room's row could hold the changes to a table from main.lua. Opens such rooms.
function world.open_shared_rooms()
  for _, room in ipairs(order.keys(tracking.contents(engine.story.rooms or {}))) do
    open_room(room)
  end
end

-- The same order whichever rooms' files have run: by file, then as declared or spawned.
local function in_order(a, b)
  if a.file ~= b.file then return a.file < b.file end
  return a.sequence < b.sequence
end

local function sorted_records(room)
  if in_their_order[room] then return in_their_order[room] end
  local list = {}
  for record in next, present[room] or {} do list[#list + 1] = record end
  table.sort(list, in_order)
  in_their_order[room] = list
  return list
end

--- The NPCs or things whose `room` is this one, hidden ones included.
function world.occupants(room, kind)
  open_room(room)
  local saved = rows_in(room)
  for index = #saved, 1, -1 do
    local record = table.remove(saved, index)
    loading.find(record.kind, record.name)
  end
  local found = {}
  for _, record in ipairs(sorted_records(room)) do
    if record.kind == kind and not rawget(record.fields, "removed") then
      found[#found + 1] = record.entity
    end
  end
  return found
end

--- What a player carries, less anything that was removed or that an update took out.
---@param player? table the one in control by default
function world.inventory(player)
  local carried = {}
  for _, thing in ipairs((player or world.player).inventory or {}) do
    if records[thing] and not thing.removed then carried[#carried + 1] = thing end
  end
  return carried
end

--- The inventory, unless a close-up hides it.
function world.items_at_hand()
  local closeup = panels.closeup()
  return closeup and closeup.inventory == false and {} or world.inventory()
end

--- The figures that show in a room, which is the player's unless named, but for that player.
function world.visible(room)
  room = room or world.player.room
  local shown, carried = {}, {}
  for _, player in ipairs(players) do
    for _, thing in ipairs(world.inventory(player)) do carried[thing] = true end
    local is_here = player ~= world.player and player.room == room and not player.hidden
    shown[#shown + 1] = is_here and player or nil
  end
  for _, kind in ipairs { "npc", "thing" } do
    for _, entity in ipairs(world.occupants(room, kind)) do
      if not entity.hidden and not carried[entity] then shown[#shown + 1] = entity end
    end
  end
  return shown
end

--- Everything that the player can name now. A close-up takes the place of their room.
function world.within_reach()
  local reach, closeup = world.items_at_hand(), panels.closeup()
  local function add(room)
    for _, entity in ipairs(world.visible(room and records[room].name)) do
      if not entity.scenery then reach[#reach + 1] = entity end
    end
  end
  add(closeup)
  for _, overlay in ipairs(panels.open "overlay") do add(overlay) end
  reach[#reach + 1] = not closeup and world.player or nil
  return reach
end

--- A name that no other entity has.
function world.ref(entity)
  return records[entity].kind .. ":" .. records[entity].name
end

--- What an entity is called in the game's own language, as in the log of turns.
function world.label(entity)
  return translation.source(entity.label or records[entity].name)
end

--- What the player reads for it.
function world.shown_label(entity)
  return translation.show(entity.label or records[entity].name)
end

return world
