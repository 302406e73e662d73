-- A game with several players: handing control from one to another. world.lua knows who has it.
local effects = require "moonkeep.base.effects"
local input = require "moonkeep.kit.input"
local panels = require "moonkeep.kit.panels"
local recording = require "moonkeep.kit.scripts.recording"
local scene = require "moonkeep.kit.scene"
local scheduler = require "moonkeep.kit.scheduler"
local showing = require "moonkeep.kit.showing"
local speech = require "moonkeep.kit.speech"
local translation = require "moonkeep.kit.translation"
local walking = require "moonkeep.kit.walking"
local world = require "moonkeep.kit.world"

local players = {}

local hand_control_to = recording.opaque("control", function(player)
  if player == world.player then return false end
  if input.held "approach" then walking.halt(world.player) end
  local was_in_closeup = panels.closeup()
  showing.close_closeups()
  world.set_player(player)
  speech.describe(translation.own("You are now {name}.", { name = world.shown_label(player) }))
  if was_in_closeup and player.room == scene.room then scene.describe() end
  return player.room ~= scene.room
end)

--- Makes this the player whom commands move. Nobody travels, so no `leave` or `enter` runs.
function players.take_control(player)
  scheduler.running_story("take_control", "change the player")
  if effects.allow "scene" and hand_control_to(player) then scene.switch() end
end

scheduler.define_beginning("switch", function(command)
  return function() players.take_control(command.switch) end
end)

return players
