-- The functions that play has stored, which no row holds, and which of them a `setup` gives back.
--
-- An item is { id, place, value, entity, locals }. Its id is the same in every VM.
local blame = require "moonkeep.base.blame"
local checksum = require "moonkeep.tools.checker.checksum"
local edits = require "moonkeep.persist.edits"
local entities = require "moonkeep.persist.entities"
local fingerprint = require "moonkeep.tools.checker.fingerprint"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"
local loading = require "moonkeep.persist.loading"
local order = require "moonkeep.base.order"
local rebuilding = require "moonkeep.kit.rebuilding"
local replay = require "moonkeep.kit.scripts.replay"
local scheduler = require "moonkeep.kit.scheduler"
local tracking = require "moonkeep.base.tracking"
local types = require "moonkeep.base.types"
local unsaved = require "moonkeep.tools.unsaved"
local world = require "moonkeep.kit.world"
local writer = require "moonkeep.persist.writer"

local functions = {}

local stored = setmetatable({}, { __mode = "k" })

hooks.on("change", function(_, _, value)
  if type(value) ~= "function" then return end
  local script = scheduler.current
  stored[value] = { at = blame.caller(), by_setup = script and script.in_setup and true }
end)

-- losses.lua tells of an iterator, which no `setup` could give back as it was.
local function is_made_in_play(value)
  return writer.is_nameless_function(value) and not types.is_iterator(value)
end

local function add_functions(items, record, at_hand)
  local queue, paths = { record.entity }, { [record.entity] = "" }
  for _, t in ipairs(queue) do
    local contents, transient = tracking.contents(t), t == record.entity and record.transient or {}
    for _, key in ipairs(order.plain_keys(contents)) do
      local value = not transient[key] and contents[key]
      if type(value) == "table" and not paths[value] and not tracking.records[value] then
        if entities.owner(value) then
          queue[#queue + 1], paths[value] = value, writer.path(paths[t], key)
        end
      elseif is_made_in_play(value) and value ~= edits.original(t, key) then
        value = replay.function_of(value) or value
        local how = stored[value] or {}
        table.insert(items, {
          id = record.title .. ": " .. writer.path(paths[t], key), by_setup = how.by_setup,
          value = fingerprint(value) .. checksum(value),
          place = how.at or blame.definition(value) or record.where,
          entity = { record.kind, record.name }, at_hand_in = at_hand and world.player.room,
          locals = json.list(unsaved.locals(value)),
        })
      end
    end
  end
end

function functions.list()
  local items, at_hand = json.list(), { [world.get("room", world.player.room)] = true }
  for _, entity in ipairs(world.within_reach()) do at_hand[entity] = true end
  for kind, named in next, entities.all do
    for _, record in next, kind ~= "script" and named or {} do
      if record.template and not record.fields.removed then
        add_functions(items, record, at_hand[record.entity])
      end
    end
  end
  return items
end

local function set_up(name)
  -- A `setup` may fail in a state that it would never meet in play.
  rebuilding.try(function()
    local room = world.get("room", name)
    if room.setup then room:setup() end
  end)
end

--- Runs every room's `setup`, which spoils this VM. For each of the items, tells its values as
--- `loaded` and `after_setup`.
function functions.rebuilt(items)
  local wanted, owners = {}, {}
  for _, item in ipairs(items) do
    wanted[item.id] = { loaded = json.list(), after_setup = json.list() }
    owners[item.id] = item.entity
  end
  local function note(when)
    for id, owner in next, owners do
      local found, record = {}, loading.find(table.unpack(owner))
      if record and record.template then add_functions(found, record) end
      for _, item in ipairs(found) do
        if item.id == id then table.insert(wanted[id][when], item.value) end
      end
    end
  end
  note "loaded"
  local rooms = order.keys(world.room_files())
  for name, record in next, entities.all.room do
    if record.file == "main.lua" then rooms[#rooms + 1] = name end
  end
  for index, name in ipairs(rooms) do
    set_up(name)
    note "after_setup"
    host.progress(index, #rooms)
  end
  return wanted
end

return functions
