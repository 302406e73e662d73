-- Room, Player, Npc, Global, Thing and persistable: how a game says what it has.
local blame = require "moonkeep.base.blame"
local bridge = require "moonkeep.persist.bridge"
local entities = require "moonkeep.persist.entities"
local fields = require "moonkeep.kit.fields"
local files = require "moonkeep.kit.files"
local hooks = require "moonkeep.base.hooks"
local loading = require "moonkeep.persist.loading"
local recording = require "moonkeep.kit.scripts.recording"
local spawning = require "moonkeep.kit.spawning"
local tracking = require "moonkeep.base.tracking"
local world = require "moonkeep.kit.world"

local declarations = {}

loading.add_kind("template")

loading.attach {
  open_room = world.open_room,
  search = world.search,
  declare = function(record)
    if string.find(record.name, "#", 1, true) then return spawning.declare(record) end
    world.declare(record)
  end,
}

hooks.on("declare", function(record)
  hooks.run("validate", function() fields.check(record) end, record.where, record)
end)

local function check_top_level(title, advice)
  if entities.declaring == "main.lua" or files.room then return end
  if entities.declaring then
    error(title .. " declares, but only a handler requires this file, so a load would not run it. "
      .. "Require it at the top level of main.lua.", 0)
  end
  error(title .. " declares, so it belongs at the top level of a file." .. (advice or ""), 0)
end

--- `fn`, refused inside a handler: a load runs only the top levels again.
function declarations.top_level_only(title, fn)
  return function(...)
    check_top_level(title)
    return fn(...)
  end
end

--- For what every load must be told again, before any room's file runs.
function declarations.check_in_main(call)
  if entities.declaring ~= "main.lua" then
    error(call .. " belongs at the top level of main.lua, or of a file that it requires", 0)
  end
end

local function check_in_main(title, name)
  if entities.declaring ~= "main.lua" then
    error(title .. ' "' .. name .. '" belongs in main.lua, or in a file that it requires', 0)
  end
end

local complete_record = function() end

--- Has `complete(record)` add to the fields of each entity, as soon as it is declared.
function declarations.complete_with(complete)
  complete_record = complete
end

--- Makes `Title "name" { ... }`. `declare(name, fields)` returns the record.
local function form(title, declare)
  return function(name, given)
    local to_find = string.find(title, ".", 1, true) and ""
      or string.format(' To find one, write %s.get "%s".', title, tostring(name))
    check_top_level(title, to_find .. " To make something during play, spawn it from a template.")
    entities.check_name(title, name)
    if string.find(name, "/", 1, true) then error(title .. ' "' .. name .. '" has a / in it', 0) end
    local where, completed = blame.caller(), false
    local function no_table()
      error(string.format('%s "%s" needs a table after it.%s', title, name, to_find), 0)
    end
    local function complete(body)
      if type(body) ~= "table" or tracking.records[body] then no_table() end
      completed = true
      local copy = {}
      for key, value in next, tracking.contents(body) do copy[key] = value end
      local record = declare(name, copy)
      record.where, record.short_name, record.class = where, name, tracking.metatable(body)
      for key, value in next, copy do entities.check_field(record, key, value) end
      files.add(record)
      complete_record(record)
      return record.entity
    end
    if given ~= nil then return complete(given) end
    files.check_later(function() return completed or no_table() end, where)
    return setmetatable({}, {
      __call = function(_, body) return complete(body) end,
      __index = no_table,
      __newindex = no_table,
    })
  end
end

-- A room's rows were fetched together before its file ran, so these have none if none came.
local function declare_in_room(kind, name, given)
  local record = entities.declare(kind, name, given)
  record.fetched = record.fetched or files.room ~= nil
  files.bind_to_room()
  return record
end

local DECLARE = {}

function DECLARE.Room(name, given)
  if files.room and name ~= files.room then
    error(string.format('%s must declare Room "%s", not "%s": a room is named after its file. '
      .. "Give each room, close-up and overlay its own, such as rooms/%s.lua",
      entities.declaring, files.room, name, name), 0)
  elseif not files.room and world.room_files()[name] then
    error(string.format('room "%s" has a file of its own, %s', name, world.room_files()[name]), 0)
  end
  return declare_in_room("room", name, given)
end

function DECLARE.Thing(name, given)
  if files.room and given.room and given.room ~= files.room then
    error(string.format('Thing "%s" belongs in the file of the room where it starts', name), 0)
  end
  if given.room == nil then given.room = files.room end
  local home = files.room or type(given.room) == "string" and given.room
  return declare_in_room("thing", home and home .. "/" .. name or name, given)
end

function DECLARE.Player(name, given)
  check_in_main("Player", name)
  if not given.room then error('Player "' .. name .. '" needs a room to start in', 0) end
  given.inventory = given.inventory or {}
  local record = entities.declare("player", name, given)
  record.always = { "room", "x", "y", "facing" }
  world.add_player(record.entity)
  return record
end

for _, title in ipairs { "Npc", "Global" } do
  DECLARE[title] = function(name, given)
    check_in_main(title, name)
    return entities.declare(string.lower(title), name, given)
  end
end

local function template_form(title)
  return form(title .. ".template", function(name, given)
    check_in_main(title .. ".template", name)
    local kind = string.lower(title)
    local spawn = { kind = kind, name = name }
    for key, value in next, given do entities.check_field(spawn, key, value) end
    return entities.declare("template", kind .. "/" .. name, given)
  end)
end

local function current_player()
  return world.player
end

--- The global that declares and finds entities of one kind.
---@param kind? string if it is not the title in lower case
function declarations.kind(title, declare, kind)
  local declaration = form(title, declare)
  kind = kind or string.lower(title)
  return setmetatable({
    current = kind == "player" and recording.question("player", current_player) or nil,
    get = function(name) return world.get(kind, name) end,
    template = (kind == "npc" or kind == "thing") and template_form(title) or nil,
  }, { __call = function(_, ...) return declaration(...) end })
end

declarations.room = DECLARE.Room

--- The globals Room, Player, Npc, Global and Thing.
declarations.kinds = {}

for title, declare in next, DECLARE do
  declarations.kinds[title] = declarations.kind(title, declare)
end

--- Makes a table of your own an entity. It keeps its metatable and gains `persist`.
---@generic T: table
---@param t T
---@param kind "room"|"player"|"npc"|"global"|"thing"
---@param name string
---@return T
function declarations.persistable(t, kind, name)
  check_top_level("persistable")
  if rawequal(t, files.env) then
    check_in_main("persistable", name)
    entities.rename(tracking.records[t], bridge.kind_named(kind), name)
    return t
  end
  local record = files.add(entities.adopt(t, bridge.kind_named(kind), name))
  if files.room then entities.tag_with_room(record, files.room) end
  return t
end

--- Lets tables with this metatable be saved under a name, which outlasts any edit to the files.
---@param name string
---@param metatable table
---@return table metatable
function declarations.register_class(name, metatable)
  check_top_level("register_class")
  local record = entities.register_class(name, metatable)
  if record then files.add(record) end
  return metatable
end

return declarations
