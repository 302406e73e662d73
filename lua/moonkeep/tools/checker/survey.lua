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
local order = require "moonkeep.base.order"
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

hooks.around("begin", function()
  local rooms = order.keys(world.room_files())
  for index, name in ipairs(rooms) do
    local loaded = faults.attempt(world.room_files()[name] .. ":1", world.open_room, name)
    all_loaded = all_loaded and loaded
    host.progress(index, #rooms)
  end
  -- Every status names the player's room, so there has to be one.
  if not entities.named("room", world.player.room).fields then
    entities.declare("room", world.player.room, {})
  end
end)

local function outline(record)
  local types, with = {}, record.fields.with
  for _, key in ipairs(order.plain_keys(record.fields)) do
    local value = record.fields[key]
    local is_sentence = type(value) == "string" and string.find(value, " ", 1, true)
    types[key] = value and (is_sentence and "sentence" or type(value)) or nil
  end
  local items = json.list()
  for key in next, type(with) == "table" and tracking.contents(with) or {} do
    table.insert(items, tostring(key))
  end
  return {
    kind = record.kind, name = record.name, short_name = record.short_name or record.name,
    place = record.where, plain = record.plain == true, fields = types, items = items,
    nodes = json.list(order.plain_keys(record.nodes or {})),
  }
end

function requests.outline()
  local declared = json.list()
  for _, records in next, entities.all do
    for _, record in next, records do
      if record.where and record.template and not record.lean then
        table.insert(declared, outline(record))
      end
    end
  end
  local verb_names = {}
  for index, verb in ipairs(verbs.targeted) do verb_names[index] = verb.name end
  host.answer {
    files = files.names, all_loaded = all_loaded, entities = declared, room_globals = room_globals,
    reads = reads, verbs = verb_names,
  }
end

local LOOK_UP = { asset = fields.check_asset, room = world.check_room, module = files.require }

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
