-- The player's commands: which can be given now, which handler each runs, and carrying one out.
-- A command is { act, target, item }, where `act` names a verb.
local input = require "moonkeep.kit.input"
local scene = require "moonkeep.kit.scene"
local scheduler = require "moonkeep.kit.scheduler"
local speech = require "moonkeep.kit.speech"
local tracking = require "moonkeep.base.tracking"
local verbs = require "moonkeep.kit.verbs"
local walking = require "moonkeep.kit.walking"
local world = require "moonkeep.kit.world"

local commands = {}

local records = tracking.records

local function refusal(verb, item)
  local own = world.player.refusals
  return own and own[item and verb.preposition or verb.name]
    or item and verb.pair_refusal or verb.refusal
end

--- The handler of a verb, or nil. On an actor `go` is a method, so only a thing's counts.
local function handler_of(entity, name)
  if name == "go" and records[entity].kind ~= "thing" then return nil end
  return entity[name] or nil
end

--- Whether the entity has an answer of its own to the verb of that name.
function commands.handles(entity, name)
  return name == "go" and entity.exit ~= nil or handler_of(entity, name) ~= nil
end

local function key_for(handlers, other)
  local record = records[other]
  return (handlers or {})[record.name] and record.name or record.short_name or record.default_label
end

--- The handler for an item and a target, the one of them that has it, and its key there.
local function pair_handler(verb, item, target)
  local field = verb.preposition
  for _, attempt in ipairs {
    { target, key_for(target[field], item) }, { item, key_for(item[field], target) },
    { target, "*" }, { item, "*" },
  } do
    local owner, key = attempt[1], attempt[2]
    local handler = owner[field] and owner[field][key]
    if handler then return handler, owner, key end
  end
end

local function outlined(verb, target, item)
  local handler, owner, key = handler_of(target, verb.name), target, nil
  if item then handler, owner, key = pair_handler(verb, item, target) end
  return {
    act = verb.name, target = target, item = item, handler = handler, owner = owner,
    field = key and verb.preposition .. "." .. key or verb.name, refusal = refusal(verb, item),
  }
end

--- Every command with a target that could be given now. Each also has its `refusal`, and its
--- `handler` if there is one, which is in that `field` of its `owner`.
function commands.available()
  local list, reach = {}, input.wanted() == "command" and world.within_reach() or {}
  for _, target in ipairs(reach) do
    for _, verb in ipairs(verbs.targeted) do list[#list + 1] = outlined(verb, target) end
  end
  for _, verb in ipairs(verbs.targeted) do
    for _, item in ipairs(verb.preposition and world.inventory() or {}) do
      for _, target in ipairs(reach) do
        list[#list + 1] = target ~= item and outlined(verb, target, item) or nil
      end
    end
  end
  return list
end

--- Walks to a place or an entity in a way that the player's next command may cut short.
function commands.approach(target)
  local _ <close> = input.hold("approach", scheduler.current)
  walking.walk(world.player, target)
end

local function look_around()
  scene.describe()
  local room = scene.current()
  if type(room.look) == "function" then room:look() end
end

local function combine(verb, item, target)
  local handler, owner = pair_handler(verb, item, target)
  if not handler then return speech.handle(refusal(verb, item), target, item) end
  speech.handle(handler, owner, owner == target and item or target)
end

--- Carries out a command. Runs as the turn's own script.
function commands.perform(name, target, item)
  if name == "inventory" then return scene.describe_inventory() end
  if not target then return look_around() end
  local player = world.player
  local carried = player:has(target)
  if not verbs.named[name].walk then
    walking.face(player, carried and player or target)
  elseif not carried and target ~= player and walking.can_reach(player, target) then
    commands.approach(target)
    -- It may have left while the player was on the way.
    if target.removed or target.room ~= player.room then return end
  end
  if item then return combine(verbs.named[name], item, target) end
  if name == "use" and not target.use and target.exit then name = "go" end
  local handler = handler_of(target, name)
  if name == "take" and carried then
    speech.say(player, "I already have that.")
  elseif name == "take" and handler == true then
    player:pick_up(target)
  elseif not handler and name == "go" and target.exit then
    player:go(target.exit, target.arrive)
  else
    speech.handle(handler or refusal(verbs.named[name]), target)
  end
end

return commands
