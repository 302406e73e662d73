-- The methods of each kind of entity.
local departures = require "moonkeep.kit.departures"
local descriptions = require "moonkeep.kit.descriptions"
local dialogue = require "moonkeep.kit.dialogue"
local effects = require "moonkeep.base.effects"
local entities = require "moonkeep.persist.entities"
local fields = require "moonkeep.kit.fields"
local findings = require "moonkeep.kit.findings"
local following = require "moonkeep.kit.following"
local host = require "moonkeep.base.host"
local laps = require "moonkeep.kit.scripts.laps"
local order = require "moonkeep.base.order"
local panels = require "moonkeep.kit.panels"
local players = require "moonkeep.kit.players"
local maps = require "moonkeep.kit.maps"
local recording = require "moonkeep.kit.scripts.recording"
local removed = require "moonkeep.persist.removed"
local scene = require "moonkeep.kit.scene"
local scheduler = require "moonkeep.kit.scheduler"
local spawning = require "moonkeep.kit.spawning"
local speech = require "moonkeep.kit.speech"
local sprites = require "moonkeep.kit.sprites"
local tracking = require "moonkeep.base.tracking"
local walking = require "moonkeep.kit.walking"
local world = require "moonkeep.kit.world"

local records = tracking.records

local Any, Figure, Actor, Player, Room = {}, {}, {}, {}, {}

local check_place = recording.opaque("place", function(place)
  local ok, wanted = fields.is_place(place)
  if not ok then error("this needs " .. wanted, 0) end
end)

local put = recording.opaque("put", function(entity, room, place)
  place = place or {}
  check_place(place)
  entity.room = room
  entity.x, entity.y = place.x or entity.x, place.y or entity.y
  entity.facing = place.facing or entity.facing
end)

local function take_from_inventory(thing)
  for _, player in ipairs(world.players()) do
    local inventory = player.inventory
    for index = #inventory, 1, -1 do
      if inventory[index] == thing then table.remove(inventory, index) end
    end
  end
end

local function is_named(thing, name)
  local record = records[thing]
  return name == record.name or name == (record.short_name or record.default_label)
end

local function first_named(things, name)
  for _, thing in ipairs(things) do
    if is_named(thing, name) then return thing end
  end
end

--- A name means what is carried, or else what is in the close-up or the room, or else any thing.
local function thing_from(player, value, method)
  if type(value) == "string" then
    local closeup, carried = panels.closeup(), first_named(world.inventory(player), value)
    for _, other in ipairs(world.players()) do
      carried = carried or first_named(world.inventory(other), value)
    end
    return carried or closeup and first_named(Room.things(closeup), value)
      or first_named(world.occupants(player.room, "thing"), value)
      or world.get("thing", value)
  end
  if records[value] and records[value].kind ~= "room" and not world.is_player(value) then
    return value
  end
  error(method .. " needs a thing, not " .. tostring(value), 0)
end

--- Takes it out of the game. `removed` is then true wherever it is still referenced.
function Any:remove()
  if world.is_player(self) then
    error("the player cannot be removed. Call lose() instead.", 0)
  end
  take_from_inventory(self)
  self.removed = true
  removed.release_if_unsaved(records[self])
end

---@param text string
function Figure:say(text)
  speech.say(self, text)
end

local length_of = recording.question("length", sprites.length)

--- Plays an animation of its sprite once, and waits for the end.
---@param animation string
function Figure:play(animation)
  if type(animation) ~= "string" then error("play needs an animation's name in quotes", 0) end
  scheduler.perform {
    kind = "play", actor = self, animation = animation, about = animation,
    duration = length_of(self, animation),
  }
end

local check_options = recording.opaque("options", function(options)
  findings.check_options("walk_to", options, { anywhere = true })
end)

--- Walks to an entity, a place, or x and y. With `{ anywhere = true }`, it ignores the floor.
---@return boolean finished false if the walk was interrupted
---@return boolean got_there
function Actor:walk_to(target, y, options)
  if type(target) ~= "number" or type(y) == "table" then y, options = nil, y end
  if type(target) == "number" then target = { x = target, y = y or self.y } end
  if not records[target] then check_place(target) end
  if options then check_options(options) end
  local anywhere = type(options) == "table" and options.anywhere and true or nil
  local outcome = walking.walk(self, target, anywhere)
  return outcome ~= false, outcome == true
end

--- Where its feet are now, also on the way.
---@return number x, number y
function Actor:current_position()
  local point = walking.position(self)
  return point[1], point[2]
end

function Actor:stop_walking()
  if not walking.must_yield(self) then walking.halt(self) end
end

Actor.start_following, Actor.stop_following = following.start, following.stop

---@param target string|table a direction, a figure or a place
function Actor:face(target)
  if type(target) == "table" then return walking.face(self, target) end
  if not fields.DIRECTIONS[target] then
    error(string.format('"%s" is not a direction.%s',
      tostring(target), host.suggest(target, fields.DIRECTIONS)), 0)
  end
  self.facing = target
end

-- A record holds the room itself, which a migration can rename.
local room_named = recording.opaque("room", function(room)
  room = records[room] and records[room].name or room
  world.check_room(room)
  return entities.named("room", room).entity
end)

local move = recording.opaque("put", function(actor, room, place)
  place = place or maps.entrance(room, actor.room)
  local is_adrift = actor.room ~= room and not (type(place) == "table" and (place.x or place.y))
  put(actor, room, place)
  -- A player's x and y from the last room may be nowhere in this one.
  if is_adrift and world.is_player(actor) then walking.land(actor) end
  following.bring_along()
end)

--- Moves to another room at once. For the player, the scene changes.
---@param room string
---@param place? { x: number, y: number, facing: string }
function Actor:go(room, place)
  room = (records[room_named(room) or false] or {}).name
  scheduler.running("go")
  local is_player = self == world.player
  if is_player and not effects.allow "scene" then return end
  if is_player then scheduler.running_story("go", "change the scene") end
  if walking.must_yield(self) then return end
  if is_player and not departures.depart(self, room) then return end
  walking.halt(self)
  move(self, room, place)
  if self == world.player then scene.arrive() end
end

---@param thing table|string the thing, or its name: "matches" or "quay/matches"
---@return boolean
function Player:has(thing)
  for _, carried in ipairs(world.inventory(self)) do
    if thing == carried or is_named(carried, thing) then return true end
  end
  return false
end

function Player:pick_up(thing)
  thing = thing_from(self, thing, "pick_up")
  if thing.removed then
    error(tostring(thing) .. " was removed for good. To put one aside, drop it and hide it.", 0)
  end
  if self:has(thing) then return end
  if world.players()[2] then take_from_inventory(thing) end
  thing.room = nil
  table.insert(self.inventory, thing)
  speech.describe(descriptions.of_taking(self, thing))
end

--- Leaves a thing in this room, at `place` or at the player's feet.
function Player:drop(thing, place)
  thing = thing_from(self, thing, "drop")
  take_from_inventory(thing)
  put(thing, self.room, place or { x = self.x, y = self.y })
end

Player.take_control = players.take_control

function Room:npcs()
  return world.occupants(records[self].name, "npc")
end

function Room:things()
  return world.occupants(records[self].name, "thing")
end

for _, method in ipairs { Figure.say, Figure.play, Actor.walk_to } do laps.leaf(method) end
Any.remove = recording.opaque("remove", Any.remove)
Player.pick_up = recording.opaque("pick_up", Player.pick_up)
Player.drop = recording.opaque("drop", Player.drop)
Player.has = recording.question("has", Player.has)
Room.npcs = recording.question("npcs", Room.npcs)
Room.things = recording.question("things", Room.things)

-- A replay has no use for a spawn that its record lacks, but the script may speak to it.
local spawn = recording.opaque("spawn", spawning.spawn, function(self)
  return spawning.spawn(self)
end)

local function share_and_spawn(self, given)
  for _, key in ipairs(type(given) == "table" and order.keys(given) or {}) do
    recording.share(rawget(given, key))
  end
  return spawn(self, given)
end

local methods_by_kind = {}
local TAKES_AN_ENTITY = {
  walk_to = true, face = true, start_following = true, has = true, pick_up = true, drop = true,
}

local function pass_on(...)
  return ...
end

local function methods_of(...)
  local methods = {}
  for _, group in ipairs { ... } do
    for name, method in next, group do
      methods[name] = function(self, ...)
        local has_it = records[self] and methods_by_kind[records[self].kind]
        if not (has_it and has_it[name]) or TAKES_AN_ENTITY[name] and select("#", ...) == 0 then
          error("write a colon, not a dot: someone:" .. name .. "(...)", 0)
        end
        -- No tail call, which would hide from a loop's record which method this is.
        return pass_on(method(self, ...))
      end
      laps.leaf(methods[name])
    end
  end
  return methods
end

methods_by_kind.room = methods_of(Room)
methods_by_kind.thing = methods_of(Any, Figure)
methods_by_kind.npc = methods_of(Any, Figure, Actor)
methods_by_kind.player = methods_of(Any, Figure, Actor, Player)
methods_by_kind.dialogue = dialogue.methods
methods_by_kind.template = { spawn = share_and_spawn }

return methods_by_kind
