-- What a save would lose, and how much of that a load or a room's `setup` gives back.
--
-- An item is { id, scope, name, place, value }: a variable that has changed, or a function that
-- was stored in an entity during play. Its id is the same in every VM.
local blame = require "moonkeep.base.blame"
local checksum = require "moonkeep.tools.checker.checksum"
local entities = require "moonkeep.persist.entities"
local fingerprint = require "moonkeep.tools.checker.fingerprint"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"
local loading = require "moonkeep.persist.loading"
local order = require "moonkeep.base.order"
local scene = require "moonkeep.kit.scene"
local setting_up = require "moonkeep.tools.checker.setting_up"
local tracking = require "moonkeep.base.tracking"
local variables = require "moonkeep.tools.checker.variables"
local world = require "moonkeep.kit.world"
local writer = require "moonkeep.persist.writer"

local unsaved = {}

local stored = setmetatable({}, { __mode = "k" })

hooks.on("change", function(_, _, value)
  if type(value) ~= "function" then return end
  stored[value] = { at = blame.caller(), by_setup = setting_up.now() }
end)

local function add_functions(items, record, at_hand)
  local queue, paths = { record.entity }, { [record.entity] = "" }
  for _, t in ipairs(queue) do
    local contents, transient = tracking.contents(t), t == record.entity and record.transient or {}
    for _, key in ipairs(order.plain_keys(contents)) do
      local value = not transient[key] and contents[key]
      if type(value) == "table" and not paths[value] and not tracking.records[value] then
        queue[#queue + 1], paths[value] = value, writer.path(paths[t], key)
      elseif type(value) == "function" and not writer.tags[value] then
        local name = entities.describe(record) .. ": " .. writer.path(paths[t], key)
        local how = stored[value] or {}
        variables.reach(value)
        table.insert(items, {
          id = name, scope = "function", name = name, value = fingerprint(value) .. checksum(value),
          place = how.at or blame.definition(value) or record.where, by_setup = how.by_setup,
          entity = { record.kind, record.name }, at_hand_in = at_hand and world.player.room,
        })
      end
    end
  end
end

local function stored_functions()
  local items, at_hand = json.list(), { [world.get("room", world.player.room)] = true }
  for _, entity in ipairs(world.within_reach()) do at_hand[entity] = true end
  for _, kind in ipairs(entities.KINDS) do
    for _, record in next, entities.all[kind] do
      if record.template and not record.fields.removed then
        add_functions(items, record, at_hand[record.entity])
      end
    end
  end
  return items
end

--- Every item. A variable's `authors` are those since the last call.
function unsaved.list()
  local items = stored_functions()
  variables.scan()
  for _, variable in ipairs(variables.all) do
    local value = variable.authors and fingerprint(variable.read())
    if value and value ~= variable.first then
      table.insert(items, {
        id = variable.id, scope = variable.scope, name = variable.name, place = variable.place,
        value = value, changes = variable.changes,
        authors = json.list(order.keys(variable.authors)),
      })
    end
    variable.authors = variable.authors and {}
  end
  return items
end

--- The present values of the wanted items, as a list for each id.
local function values_of(wanted, owners)
  local values, functions = {}, {}
  for id in next, wanted do values[id] = json.list() end
  for record in next, owners do add_functions(functions, record) end
  for _, item in ipairs(functions) do
    if wanted[item.id] then table.insert(values[item.id], item.value) end
  end
  variables.scan()
  for _, variable in ipairs(variables.all) do
    if wanted[variable.id] then table.insert(values[variable.id], fingerprint(variable.read())) end
  end
  return values
end

local function set_up(name)
  -- A `setup` may fail in a state that it would never meet in play.
  scene.try(function()
    local room = world.get("room", name)
    if room.setup then room:setup() end
  end)
end

--- Runs every room's `setup` twice, which spoils this VM. For each of the items, tells its values
--- as `loaded` and after any `setup`, whether one `sets` it, and whether that `accumulates`.
function unsaved.rebuilt(items)
  local wanted, owners = {}, {}
  for _, item in ipairs(items) do
    wanted[item.id] = { after_setup = json.list() }
    local owner = item.entity and loading.find(table.unpack(item.entity))
    if owner then owners[owner] = true end
  end
  for id, values in next, values_of(wanted, owners) do wanted[id].loaded = values end
  local rooms = order.keys(world.room_files())
  for name, record in next, entities.all.room do
    if record.file == "main.lua" then rooms[#rooms + 1] = name end
  end
  for index, name in ipairs(rooms) do
    set_up(name)
    local once = values_of(wanted, owners)
    set_up(name)
    for id, values in next, values_of(wanted, owners) do
      local result = wanted[id]
      table.move(once[id], 1, #once[id], #result.after_setup + 1, result.after_setup)
      result.accumulates = result.accumulates or #values == #once[id]
        and table.concat(values) ~= table.concat(once[id])
    end
    host.progress(index, #rooms)
  end
  for _, variable in ipairs(variables.all) do
    if wanted[variable.id] and variable.authors then wanted[variable.id].sets = true end
  end
  return wanted
end

return unsaved
