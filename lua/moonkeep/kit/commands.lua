-- The player's commands: which can be given now, which handler each runs, and carrying one out.
-- A command is { act, target, item }, where `act` names a verb; or else { walk = place },
-- { switch = player }, { back = close-up } or { drag = figure, x, y }.
local descriptions = require "moonkeep.kit.descriptions"
local entities = require "moonkeep.persist.entities"
local game_verbs = require "moonkeep.kit.game_verbs"
local hooks = require "moonkeep.base.hooks"
local input = require "moonkeep.kit.input"
local panels = require "moonkeep.kit.panels"
local recording = require "moonkeep.kit.scripts.recording"
local scene = require "moonkeep.kit.scene"
local scheduler = require "moonkeep.kit.scheduler"
local speech = require "moonkeep.kit.speech"
local tracking = require "moonkeep.base.tracking"
local translation = require "moonkeep.kit.translation"
local verbs = require "moonkeep.kit.verbs"
local walking = require "moonkeep.kit.walking"
local world = require "moonkeep.kit.world"

local commands = {}

local records = tracking.records

local OUT_OF_REACH = translation.mark_line "I can't get there."

local function refusal(verb, item)
  local own = world.player.refusals
  return own and own[item and verb.pair_field or verb.name]
    or item and verb.pair_refusal or verb.refusal
end

--- A field, unless it is a method: an actor's `go` and the player's `drop` are no handlers.
local function own_field(entity, name)
  local methods = entities.methods[records[entity].kind]
  return name and not (methods and methods[name]) and entity[name] or nil
end

--- Whether the entity has an answer of its own to the verb of that name.
function commands.handles(entity, name)
  return name == "go" and entity.exit ~= nil or own_field(entity, verbs.named[name].field) ~= nil
end

local function key_for(handlers, other)
  local record = records[other]
  return (handlers or {})[record.name] and record.name or record.short_name or record.default_label
end

--- The handler for an item and a target, the one of them that has it, and its key there.
local function pair_handler(verb, item, target)
  local targets, items = own_field(target, verb.pair_field), own_field(item, verb.pair_field)
  for _, attempt in ipairs {
    { target, targets, key_for(targets, item) }, { item, items, key_for(items, target) },
    { target, targets, "*" }, { item, items, "*" },
  } do
    local owner, handlers, key = attempt[1], attempt[2], attempt[3]
    local handler = handlers and handlers[key]
    if handler then return handler, owner, key end
  end
end

local function is_gift(verb, target)
  return verb == verbs.for_giving() and world.is_player(target) and target ~= world.player
end

--- A command with what would come of it: its `refusal`, and its `handler` if there is one, which is
--- in that `field` of its `owner`, under `key` for an item. `is_gift` if it hands the item over.
function commands.outline(verb, target, item)
  local handler, owner, key = own_field(target, verb.field), target, nil
  if item then handler, owner, key = pair_handler(verb, item, target) end
  return {
    act = verb.name, target = target, item = item, handler = handler, owner = owner, key = key,
    field = key and verb.pair_field .. "." .. key or verb.name, refusal = refusal(verb, item),
    is_gift = item and not handler and is_gift(verb, target),
  }
end

--- The outline of every command with a verb and a target that could be given now.
function commands.available()
  local list, reach = {}, input.wanted() == "command" and world.within_reach() or {}
  for _, target in ipairs(reach) do
    for _, verb in ipairs(verbs.targeted) do
      list[#list + 1] = verb.field and commands.outline(verb, target)
    end
  end
  for _, verb in ipairs(verbs.targeted) do
    for _, item in ipairs(verb.preposition and world.items_at_hand() or {}) do
      for _, target in ipairs(reach) do
        list[#list + 1] = target ~= item and commands.outline(verb, target, item) or nil
      end
    end
  end
  return list
end

--- The verbs to which a figure has an answer, the most particular first.
function commands.handled(entity, is_carried)
  local names, look = {}, verbs.for_anything()
  for index = #verbs.targeted, 1, -1 do
    local verb = verbs.targeted[index]
    local fits = verb ~= look and not (is_carried and verb.not_carried)
    if fits and commands.handles(entity, verb.name) then names[#names + 1] = verb.name end
  end
  return names
end

--- The verb of a plain click on a figure, if the game has settled that.
---@param panel table|nil the one that it lies in
---@return Verb|nil
function commands.click_verb(entity, panel)
  local selected = game_verbs.selected()
  if selected and selected.field and panels.kind(panel) ~= "overlay" then return selected end
  local name = entity.default_verb or panel and (commands.handled(entity)[1] or "look")
  local verb = verbs.named[name or false]
  return verb and verb.field and verb or nil
end

local function has(list, wanted)
  for _, entity in ipairs(list) do
    if entity == wanted then return true end
  end
  return false
end

--- Whether all that a command names is there to be named.
---@param reach? table[] what is within reach, if the caller has it
function commands.is_possible(command, reach)
  if command.walk then return not panels.closeup() end
  if command.back then return command.back == panels.closeup() end
  if command.switch then return has(world.selectable_players(), command.switch) end
  local verb, target = verbs.named[command.act or false], command.target or command.drag
  if not target then return verb and verb.alone end
  if not has(reach or world.within_reach(), target) then return false end
  if command.drag then return panels.of(target) and type(target.drag) == "function" end
  if not command.item then return verb and verb.field ~= nil end
  return verb and verb.preposition and has(world.items_at_hand(), command.item)
end

--- Whether it leaves alone what the player has under way: a walk, and a selected verb.
function commands.is_on_overlay(command)
  local target = command.target or command.drag
  return target and panels.kind(panels.of(target)) == "overlay"
end

--- Walks to a place or an entity in a way that the player's next command may cut short.
--- Returns what the walk does.
function commands.approach(target)
  local _ <close> = input.hold("approach", scheduler.current)
  return walking.walk(world.player, target)
end

local closeup = recording.question("closeup", panels.closeup)

local function look_around()
  scene.describe()
  local room = closeup() or scene.current()
  if type(room.look) == "function" then room:look() end
end

local function combine(verb, item, target)
  local handler, owner = pair_handler(verb, item, target)
  if handler then return speech.handle(handler, owner, owner == target and item or target) end
  if is_gift(verb, target) then return target:pick_up(item) end
  speech.handle(refusal(verb, item), target, item)
end

local is_still_possible = recording.question("possible", function(target, name, item)
  return hooks.run("lookup", commands.is_possible, { act = name, target = target, item = item })
end)

--- Walks up to the target. Returns whether the command still stands: anything may change meanwhile.
local function come_to(target, name, item)
  local player = world.player
  local outcome = commands.approach(target)
  if not outcome or player ~= world.player or target.room ~= player.room then return false end
  if not is_still_possible(target, name, item) then return false end
  if outcome == "barred" then
    speech.handle((player.refusals or {}).reach or OUT_OF_REACH, target)
  end
  return outcome ~= "barred"
end

--- Carries out a verb. Runs as the turn's own script.
function commands.perform(name, target, item)
  if name == "inventory" then return speech.describe(descriptions.of_inventory()) end
  if not target then return look_around() end
  local player, verb = world.player, verbs.named[name]
  local carried = player:has(target)
  -- What lies in a close-up or an overlay is at hand, as what is carried is.
  if not carried and target.room == player.room then
    if not verb.walk then
      walking.face(player, target)
    elseif target ~= player and walking.can_reach(player, target) then
      if not come_to(target, name, item) then return end
    end
  end
  if item then return combine(verb, item, target) end
  if name == "use" and not target.use and target.exit then name = "go" end
  local handler = own_field(target, name)
  if name == "take" and carried then
    speech.say(player, translation.mark_line "I already have that.")
  elseif name == "take" and handler == true then
    player:pick_up(target)
  elseif not handler and name == "go" and target.exit then
    player:go(target.exit, target.arrive)
  else
    speech.handle(handler or refusal(verb), target)
  end
end

scheduler.define_beginning("drag", function(command)
  return function() speech.handle(command.drag.drag, command.drag, command.x, command.y) end
end)

return commands
