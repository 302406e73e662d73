-- The tool with which `moonkeep check` loads every room of a game that never begins.
local blame = require "moonkeep.base.blame"
local checker = require "moonkeep.tools.checker"
local entities = require "moonkeep.persist.entities"
local faults = require "moonkeep.tools.checker.faults"
local fields = require "moonkeep.kit.fields"
local files = require "moonkeep.kit.files"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"
local maps = require "moonkeep.kit.maps"
local order = require "moonkeep.base.order"
local showing = require "moonkeep.kit.showing"
local slips = require "moonkeep.tools.slips"
local sprites = require "moonkeep.kit.sprites"
local templates = require "moonkeep.persist.templates"
local tracking = require "moonkeep.base.tracking"
local verbs = require "moonkeep.kit.verbs"
local world = require "moonkeep.kit.world"

local requests = { observe = checker.observe }

local reads, all_loaded, is_peeking = json.list(), true, false

-- Where each global that a room's file makes is first given a value.
local room_globals = {}

hooks.on("write", function(t, name)
  local place = rawequal(t, files.env) and tracking.contents(t)[name] == nil and blame.caller()
  if place and string.find(place, "^rooms/") then room_globals[tostring(name)] = place end
end)

-- Notes when a room's top level reads a plain value that another file declared.
hooks.on("read", function(t, key)
  local file = entities.declaring
  if is_peeking or key == nil or key == "name" or not file or file == "main.lua" then return end
  local owner = tracking.records[t]
    or not tracking.metatable(t) and (templates.declarers(t)[1] or {}).record
  if not owner or rawequal(t, files.env) and room_globals[key] then return end
  tracking.contents(t) -- Loading it may run another file, whose reads count too.
  is_peeking = true
  local kind = type(t[key])
  is_peeking = false
  if owner.file ~= file and (kind ~= "table" and kind ~= "function" or key == "has") then
    table.insert(reads, {
      kind = owner.kind, name = owner.name, key = tostring(key), place = blame.caller(),
    })
  end
end)

hooks.on("declare", function(record)
  for _, key in ipairs(order.plain_keys(record.fields)) do
    faults.check_field(record, key, record.fields[key], record.where)
  end
end)

slips.in_declarations(faults.note_slip)

hooks.around("begin", function()
  local rooms = order.keys(world.room_files())
  for index, name in ipairs(rooms) do
    local loaded = faults.attempt(world.room_files()[name] .. ":1", world.open_room, name)
    all_loaded = all_loaded and loaded
    host.progress(index, #rooms)
  end
  for _, text in ipairs(maps.findings()) do faults.note(text, "map-object") end
  -- Every status names the player's room, so there has to be one.
  if not entities.named("room", world.player.room).fields then
    entities.declare("room", world.player.room, {})
  end
end)

local function outline(record)
  local types = {}
  for _, key in ipairs(order.plain_keys(record.fields)) do
    local value = record.fields[key]
    local is_sentence = type(value) == "string" and string.find(value, " ", 1, true)
    types[key] = value and (is_sentence and "sentence" or type(value)) or "false"
  end
  local items = json.list()
  for _, verb in ipairs(verbs.targeted) do
    local handlers = verb.pair_field and record.fields[verb.pair_field]
    for key in next, type(handlers) == "table" and tracking.contents(handlers) or {} do
      table.insert(items, tostring(key))
    end
  end
  return {
    kind = record.kind, name = record.name, short_name = record.short_name or record.name,
    place = record.where, plain = record.plain == true, fields = types, items = items,
    nodes = json.list(order.plain_keys(record.nodes or {})),
  }
end

local function is_needed(thing)
  for _, verb in ipairs(verbs.targeted) do
    local handler = thing[verb.name] or verb.pair_field and thing[verb.pair_field]
    if handler and type(handler) ~= "string" then return true end
  end
  return thing.exit ~= nil
end

--- Where a thing lies, if it shows from the start and does more than answer with a line.
local function placement(record)
  local thing = record.fields
  local room = type(thing.room) == "string" and entities.all.room[thing.room]
  if record.kind ~= "thing" or record.plain or not (room and room.fields) then return nil end
  if thing.hidden or thing.scenery or thing.shortcut or not is_needed(thing) then return nil end
  local area = fields.numbers(thing.area, 4) and { table.unpack(tracking.contents(thing.area)) }
  if not (area or type(thing.x) == "number" and type(thing.y) == "number") then return nil end
  local background = not room.panel and room.fields.background
  return {
    name = record.name, place = record.where, room = room.name, area = area or nil,
    x = not area and thing.x or nil, y = not area and thing.y or nil,
    sprite = sprites.plain(thing.sprite), visuals = sprites.plain(thing.visuals),
    image = type(thing.image) == "string" and thing.image or nil,
    background = type(background) == "string" and background or nil,
  }
end

function requests.outline()
  local declared, placed, dressed = json.list(), json.list(), {}
  for _, records in next, entities.all do
    for _, record in next, records do
      if record.where and record.template and not record.lean then
        table.insert(declared, outline(record))
        placed[#placed + 1] = placement(record)
        local sprite = not record.plain and sprites.plain(record.fields.sprite)
        dressed[record.where .. " " .. (record.short_name or record.name)] = sprite
          and { title = record.title, sprite = sprite } or nil
      end
    end
  end
  local verb_fields = {}
  for _, verb in ipairs(verbs.targeted) do
    if verb.field then verb_fields[verb.field] = "handler" end
    if verb.pair_field then verb_fields[verb.pair_field] = "table" end
  end
  host.answer {
    files = files.names, all_loaded = all_loaded, entities = declared, room_globals = room_globals,
    reads = reads, verbs = verb_fields, placed = placed, sprites = dressed,
  }
end

local LOOK_UP = {
  asset = fields.check_asset, room = world.check_room, module = files.require, verb = verbs.get,
  panel = function(name) showing.find(name, "show") end,
}

--- Notes a fault for each of `names`, which are { kind, name, place }, that the game lacks.
function requests.look_up(request)
  for _, wanted in ipairs(request.names) do
    faults.attempt(wanted.place, function()
      if LOOK_UP[wanted.kind] then return LOOK_UP[wanted.kind](wanted.name) end
      world.get(wanted.kind, wanted.name)
    end)
  end
end

return requests
