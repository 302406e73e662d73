-- Every way in which a story script is started or woken from outside any script.
local blame = require "moonkeep.base.blame"
local commands = require "moonkeep.kit.commands"
local departures = require "moonkeep.kit.departures"
local dialogue = require "moonkeep.kit.dialogue"
local ending = require "moonkeep.kit.ending"
local engine = require "moonkeep.kit.engine"
local entities = require "moonkeep.persist.entities"
local game_verbs = require "moonkeep.kit.game_verbs"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local input = require "moonkeep.kit.input"
local order = require "moonkeep.base.order"
local panels = require "moonkeep.kit.panels"
local scene = require "moonkeep.kit.scene"
local scheduler = require "moonkeep.kit.scheduler"
local showing = require "moonkeep.kit.showing"
local timers = require "moonkeep.kit.timers"
local tracking = require "moonkeep.base.tracking"
local walking = require "moonkeep.kit.walking"
local world = require "moonkeep.kit.world"

local story = {}

--- Whether the author is watching, and wants findings.
story.dev = false

function story.report_findings()
  story.dev = true
end

--- Tells the author of the keys in a call's options that mean nothing.
function story.report_unknown_keys(call, options, known)
  if not (story.dev and type(options) == "table") then return end
  for _, key in ipairs(order.keys(tracking.contents(options))) do
    local text = not known[key] and string.format('%s: %s has no option "%s".%s',
      blame.caller(), call, tostring(key), host.suggest(tostring(key), known))
    if text then host.event { kind = "finding", text = text } end
  end
end

scheduler.define_beginning("arrive", function() return scene.arrive end)
scheduler.define_beginning("act", function(command)
  return function() commands.perform(command.act, command.target, command.item) end
end)
scheduler.define_beginning("walk", function(command)
  return function()
    -- A game with no avatar must not gain one that walks unseen before every verb.
    if world.player.x or not world.player.hidden then commands.approach(command.walk) end
  end
end)

--- Starts a script that the player must wait for.
local function start_own(begins, script, keeps_walking)
  local approach = not keeps_walking and input.held "approach"
  if approach then
    walking.halt(world.player)
    scheduler.cancel(approach.script)
  end
  input.hold("command", script)
  scheduler.start(begins, script)
end

local listeners = {}

--- Has `listener` called, outside any script, whenever something has happened.
function story.on_change(listener)
  table.insert(listeners, listener)
end

local function start_command(command)
  local target = command.target or command.drag or command.back
  local is_on_overlay = commands.is_on_overlay(command)
  if not is_on_overlay then game_verbs.deselect() end
  local script = { name = target and tracking.records[target].where, by_player = true }
  start_own(command, script, is_on_overlay)
end

local MOST_MOVES = 100

-- Setting the player's `room` by hand changes the scene too.
local function follow_player()
  for moves = 1, math.huge do
    if not scene.room or world.player.room == scene.room then break end
    if moves > MOST_MOVES then
      local where = tracking.records[scene.current()].where
      error(string.format('%s: room "%s" sends the player on for ever', where, scene.room), 0)
    end
    start_own({ arrive = true }, {})
  end
end

local function timers_must_wait()
  return input.held "cutscene" or input.held "dialogue" or input.chooser() or panels.closeup()
end

--- Does what follows from whatever has just happened.
function story.follow_through()
  for _, listener in ipairs(listeners) do listener() end
  follow_player()
  ending.conclude()
  local traveller = departures.next_in_line()
  if traveller then return story.wake(traveller) end
  if dialogue.refresh() then return story.follow_through() end
  if timers.can_pause() then timers.set_paused(timers_must_wait()) end
  dialogue.offer()
  departures.forget_trips()
  local click = input.wanted() == "command" and panels.next_click()
  if not click then return end
  if commands.is_possible(click) then start_command(click) end
  return story.follow_through()
end

--- A new game enters its first room.
function story.begin()
  engine.story.begun = true
  world.set_player(world.player)
  entities.persist(tracking.records[world.player])
  showing.begin()
  start_own({ arrive = true }, { name = tracking.records[world.player].where })
  story.follow_through()
end

--- Carries out the player's command, which is as commands.lua describes.
function story.command(command)
  start_command(command)
  story.follow_through()
end

--- Ends a script's action. `choice` is the id of the option that the player chose.
function story.wake(script, choice)
  scheduler.wake(script, choice)
  story.follow_through()
end

function story.fire(timer)
  timers.fire(timer)
  story.follow_through()
end

--- Sets a field from outside any script.
function story.set(entity, key, value)
  entity[key] = value
  story.follow_through()
end

local SCENERY = { x = true, y = true, facing = true, animation = true, room = true, visuals = true }
local AMBIENT_WRITE = "%s: an ambient script changes %s (%s). "
  .. 'Start a story script for that: start(entity, "method").'

hooks.on("change", function(t, key)
  local script = story.dev and scheduler.current
  if not (script and script.ambient) then return end
  local owner = entities.owner(t)
  if not owner or owner.kind == "file" or owner.kind == "script" then return end
  if owner.entity == t and (SCENERY[key] or t == engine.stage) then return end
  if rawequal(owner.fields.visuals, t) then return end
  local where = blame.caller() or script.name
  local text = string.format(AMBIENT_WRITE, where, entities.describe(owner), tostring(key))
  host.event { kind = "finding", text = text }
end)

return story
