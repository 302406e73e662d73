-- What the player's commands do: which handler each runs, and what is said when there is none.
local scene = require "moonkeep.kit.scene"
local scheduler = require "moonkeep.kit.scheduler"
local speech = require "moonkeep.kit.speech"
local tracking = require "moonkeep.base.tracking"
local walking = require "moonkeep.kit.walking"
local world = require "moonkeep.kit.world"

local verbs = {}

local records = tracking.records

verbs.ALL = { "look", "use", "take", "talk", "go" }
verbs.KNOWN = { look = true, use = true, take = true, talk = true, go = true, inventory = true }

local REFUSALS = {
  look = "Nothing special about it.",
  use = "I can't see how to use that.",
  take = "I can't take that.",
  talk = "No answer.",
  go = "That leads nowhere.",
  with = "That doesn't work.",
}

local function refuse(verb, ...)
  local own = world.player.refusals
  speech.handle(own and own[verb] or REFUSALS[verb], ...)
end

--- The handler of a verb, or nil. On an actor `go` is a method, so only a thing's counts.
local function handler_of(entity, verb)
  if verb == "go" and records[entity].kind ~= "thing" then return nil end
  return entity[verb] or nil
end

function verbs.handles(entity, verb)
  if verb == "go" then return entity.exit ~= nil or handler_of(entity, verb) ~= nil end
  return handler_of(entity, verb) ~= nil
end

local function with_key(owner, other)
  local handlers, record = owner.with or {}, records[other]
  return handlers[record.name] and record.name or record.short_name or record.default_label
end

--- The handler for using `item` on `target`, the one of them that has it, and its key in `with`.
function verbs.combination(item, target)
  for _, attempt in ipairs {
    { target, with_key(target, item) }, { item, with_key(item, target) },
    { target, "*" }, { item, "*" },
  } do
    local owner, key = attempt[1], attempt[2]
    local handler = owner.with and owner.with[key]
    if handler then return handler, owner, key end
  end
end

local function combine(item, target)
  local handler, owner = verbs.combination(item, target)
  if not handler then return refuse("with", target, item) end
  speech.handle(handler, owner, owner == target and item or target)
end

--- Walks to a place or an entity in a way that the player's next command may cut short.
function verbs.approach(target)
  local script = scheduler.current
  script.approaching = true
  walking.walk(world.player, target)
  script.approaching = false
end

local function look_around()
  scene.describe()
  local room = world.get("room", scene.room)
  if type(room.look) == "function" then room:look() end
end

--- Carries out a command. Runs as the turn's own script.
function verbs.perform(verb, target, item)
  if verb == "inventory" then return scene.describe_inventory() end
  if not target then return look_around() end
  local player = world.player
  local carried = player:has(target)
  if verb == "look" then
    walking.face(player, carried and player or target)
  elseif not carried and target ~= player and walking.can_reach(player, target) then
    verbs.approach(target)
    -- It may have left while the player was on the way.
    if target.removed or target.room ~= player.room then return end
  end
  if item then return combine(item, target) end
  if verb == "use" and not target.use and target.exit then verb = "go" end
  local handler = handler_of(target, verb)
  if verb == "take" and carried then
    speech.say(player, "I already have that.")
  elseif verb == "take" and handler == true then
    player:pick_up(target)
  elseif handler then
    speech.handle(handler, target)
  elseif verb == "go" and target.exit then
    player:go(target.exit, target.arrive)
  else
    refuse(verb, target)
  end
end

return verbs
