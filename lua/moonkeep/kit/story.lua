-- Every way in which a story script is started or woken from outside any script.
local commands = require "moonkeep.kit.commands"
local departures = require "moonkeep.kit.departures"
local dialogue = require "moonkeep.kit.dialogue"
local ending = require "moonkeep.kit.ending"
local engine = require "moonkeep.kit.engine"
local entities = require "moonkeep.persist.entities"
local game_verbs = require "moonkeep.kit.game_verbs"
local input = require "moonkeep.kit.input"
local panels = require "moonkeep.kit.panels"
local scene = require "moonkeep.kit.scene"
local scheduler = require "moonkeep.kit.scheduler"
local showing = require "moonkeep.kit.showing"
local timers = require "moonkeep.kit.timers"
local tracking = require "moonkeep.base.tracking"
local walking = require "moonkeep.kit.walking"
local world = require "moonkeep.kit.world"

local story = {}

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

return story
