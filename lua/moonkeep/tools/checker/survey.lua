-- The tool with which `moonkeep check` loads every room of a game that never begins.
require "moonkeep.tools.checker"
local blame = require "moonkeep.base.blame"
local entities = require "moonkeep.persist.entities"
local environment = require "moonkeep.sandbox.environment"
local faults = require "moonkeep.tools.checker.faults"
local fields = require "moonkeep.kit.fields"
local files = require "moonkeep.kit.files"
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"
local loading = require "moonkeep.persist.loading"
local order = require "moonkeep.base.order"
local requests = require "moonkeep.kit.requests"
local resuming = require "moonkeep.kit.resuming"
local templates = require "moonkeep.persist.templates"
local tracking = require "moonkeep.base.tracking"
local variables = require "moonkeep.tools.checker.variables"
local world = require "moonkeep.kit.world"

local compile_file, compiled, all_loaded = environment.compile_file, json.list(), true

function environment.compile_file(source, name, env)
  table.insert(compiled, name)
  return compile_file(source, name, env)
end

local reads = json.list()

--- Makes the tables with this metatable tell when a room's top level reads a plain value.
local function note_reads(metatable, owner_of)
  local index = metatable.__index
  function metatable.__index(t, key)
    local value, file = index(t, key), entities.declaring
    local owner = file and file ~= "main.lua" and owner_of(t)
    local is_plain = type(value) ~= "table" and type(value) ~= "function" or key == "has"
    if owner and owner.file ~= file and is_plain and key ~= "name" then
      table.insert(reads, {
        kind = owner.kind, name = owner.name, key = tostring(key), place = blame.caller(),
      })
    end
    return value
  end
end

local nested = {}
tracking.track(nested)
note_reads(entities.metatable, function(entity) return tracking.records[entity] end)
note_reads(debug.getmetatable(nested), function(t)
  return (templates.declarers(t)[1] or {}).record
end)

local on_sealed = files.on_sealed

function files.on_sealed(record)
  on_sealed(record)
  for _, key in ipairs(order.plain_keys(record.fields)) do
    faults.check_field(record, key, record.fields[key], record.where)
  end
end

function resuming.begin()
  local rooms = order.keys(world.room_files())
  for index, name in ipairs(rooms) do
    local loaded = faults.attempt(world.room_files()[name] .. ":1", loading.open_room, name)
    all_loaded = all_loaded and loaded
    host.progress(index, #rooms)
  end
  -- Every status names the player's room, so there has to be one.
  if not entities.named("room", world.player.room).fields then
    entities.declare("room", world.player.room, {})
  end
end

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
      if record.where and record.template then table.insert(declared, outline(record)) end
    end
  end
  local room_globals = {}
  for _, variable in ipairs(variables.all) do
    if variable.scope == "global" and string.find(variable.place, "^rooms/") then
      room_globals[variable.name] = variable.place
    end
  end
  host.answer {
    files = compiled, all_loaded = all_loaded, entities = declared, room_globals = room_globals,
    reads = reads,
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
