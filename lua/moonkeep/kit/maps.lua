-- Tiled maps. A room's map fills in the fields that the room and its figures are declared without.
-- That happens before their templates are taken, so a save holds nothing of a map.
local api = require "moonkeep.kit.api"
local declarations = require "moonkeep.kit.declarations"
local files = require "moonkeep.kit.files"
local findings = require "moonkeep.kit.findings"
local geometry = require "moonkeep.kit.geometry"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"
local order = require "moonkeep.base.order"
local tracking = require "moonkeep.base.tracking"
local world = require "moonkeep.kit.world"

local maps = {}

local NONE = {}
local IS_PLACED = { thing = true, npc = true, player = true, region = true }

-- By room: its map, or false if it has none; and the records declared before the room itself.
local of_room, waiting = {}, {}
-- By a map's file: the map, and the names that the rooms which use it have.
local uses = {}
local described = {}

local has_maps

local function game_has_maps()
  if has_maps == nil then has_maps = host.ask("has_maps")[1] ~= nil end
  return has_maps
end

local function is_map(name)
  return type(name) == "string" and string.find(string.lower(name), "%.tm[jx]$")
end

local function number(value)
  return type(value) == "number" and math.abs(value) < math.huge and value or nil
end

--- The host's account of a map. A panel's places are the screen's, so they depend on its corner.
local function describe(file, panel, x, y)
  local room = json.encode { panel = panel, x = panel and number(x), y = panel and number(y) }
  described[file .. room] = described[file .. room] or json.decode(host.ask("map", file, room)[1])
  return described[file .. room]
end

local function declared(record, key)
  local value = record.fields[key]
  if value == nil and record.class then
    return tracking.inherited(record.class, record.entity, key)
  end
  return value
end

-- Rooms may share a map, and each needs tables of its own.
local function copy(value)
  if type(value) ~= "table" then return value end
  local own = {}
  for key, item in next, value do own[key] = copy(item) end
  return own
end

local function give(record, key, value)
  if declared(record, key) == nil then record.fields[key] = copy(value) end
end

-- The figure's place allows for its layer's parallax, which a tint in Lua must not take away.
local function give_visuals(record, given)
  local own = declared(record, "visuals")
  if type(own) ~= "table" then return give(record, "visuals", given) end
  local both = copy(given)
  for key, value in next, tracking.contents(own) do both[key] = value end
  record.fields.visuals = both
end

local function place_figure(record, given)
  local is_actor = record.kind ~= "thing"
  for _, key in ipairs { "x", "y", "facing", "stand", "depth" } do give(record, key, given[key]) end
  if given.visuals then give_visuals(record, given.visuals) end
  if not declared(record, "sprite") then give(record, "image", given.image) end
  -- An area stays where it is, so an actor takes only a place from it.
  if given.area and is_actor then
    local left, _, right, bottom = geometry.bounds(geometry.polygon(given.area))
    give(record, "x", (left + right) // 2)
    give(record, "y", bottom)
  else
    give(record, "area", given.area)
  end
  local feet = { number(declared(record, "y")) or 0, number(declared(record, "x")) or 0 }
  local footprint = copy(given.footprint)
  for index, value in ipairs(footprint or NONE) do
    footprint[index] = value - feet[index % 2 + 1]
  end
  give(record, "footprint", footprint)
end

local function place(record, map)
  local object = map and map.objects[record.short_name]
  if map then uses[map.file].names[record.short_name] = true end
  if not object then return end
  if record.kind == "region" then return give(record, "area", object.fields.area) end
  place_figure(record, object.fields)
end

local function findings_in(file)
  local use, found = uses[file], {}
  local function add(line, text)
    table.insert(found, string.format("assets/%s:%d: %s", file, line, text))
  end
  for _, problem in ipairs(use.map.problems) do add(problem.line, problem.text) end
  for _, name in ipairs(order.keys(use.map.objects)) do
    local object, known = use.map.objects[name], { walk = true }
    for other in next, use.names do known[other] = true end
    local advice = not known[name] and host.suggest(name, known)
    if advice then
      add(object.line, string.format(
        'object %d, "%s", names nothing that begins in room "%s".%s', object.id, name, use.room,
        advice ~= "" and advice or string.format(' Declare Thing "%s" there, or delete it.', name)))
    end
  end
  for _, room in ipairs(order.keys(use.map.entrances)) do
    local object, is_room, why = use.map.entrances[room], pcall(world.check_room, room)
    if not is_room then
      add(object.line, string.format('object %d, "from.%s": %s', object.id, room, why))
    end
  end
  return found
end

--- "file:line: ..." for each object that does nothing in the rooms whose files have run.
function maps.findings()
  local all = {}
  for _, file in ipairs(order.keys(uses)) do
    for _, text in ipairs(findings_in(file)) do table.insert(all, text) end
  end
  return all
end

local function open_map(room, file)
  local map = describe(file, room.panel, declared(room, "x"), declared(room, "y"))
  map.file, uses[file] = file, uses[file] or { map = map, names = {}, room = room.name }
  give(room, "walk", map.walk)
  of_room[room.name] = map
  if not findings.are_wanted then return end
  files.check_later(function()
    for _, text in ipairs(findings_in(file)) do findings.tell(text) end
  end)
end

declarations.complete_with(function(record)
  local room = IS_PLACED[record.kind] and (record.fields.room or files.room)
  if record.kind == "room" then
    local background = declared(record, "background")
    of_room[record.name] = false
    if is_map(background) then
      hooks.run("validate", function() open_map(record, background) end, record.where)
    end
    for _, figure in ipairs(waiting[record.name] or NONE) do
      if not figure.template then place(figure, of_room[record.name]) end
    end
    waiting[record.name] = nil
  elseif type(room) == "string" and of_room[room] == nil then
    waiting[room] = waiting[room] or {}
    table.insert(waiting[room], record)
  elseif room then
    place(record, of_room[room])
  end
end)

-- A figure of main.lua needs its place now, though its room's file would otherwise run later.
table.insert(files.after_main, function()
  if not (next(waiting) and game_has_maps()) then return end
  for _, room in ipairs(order.keys(waiting)) do world.open_room(room) end
end)

--- The place that a room's map has for an actor who comes from another room, or nil.
function maps.entrance(room, from)
  if game_has_maps() then world.open_room(room) end
  local object = of_room[room] and of_room[room].entrances[from or false]
  return object and object.fields.stand or nil
end

local function add_scenery(figures, shown, panel)
  if not is_map(shown.background) then return end
  local ok, map = pcall(describe, shown.background, panel, shown.x, shown.y)
  -- The window names the fault when it asks for the background.
  for index, piece in ipairs(ok and map.scenery or NONE) do
    local figure = copy(piece)
    figure.ref, figure.kind = "map:" .. shown.name .. "/" .. index, "thing"
    figure.label, figure.scenery, figure.verbs = piece.image, true, json.list()
    table.insert(figures, index, figure)
  end
end

api.extend_view(function(seen)
  add_scenery(seen.figures, seen.room)
  for _, panel in ipairs(seen.panels) do add_scenery(panel.figures, panel, panel.kind) end
end)

return maps
