-- luacheck: ignore
local sprites = require "sprites"

local ON_NEST = { x = 246, y = 118, facing = "west" }
local BY_NEST = { x = 222, y = 134, facing = "east" }
local AT_TROUGH = { x = 122, y = 134, facing = "west" }
local SUPPER_SECONDS = 20

local goose = Npc "goose" {
  label = "Goose", sprite = sprites.goose, color = "#f4f6ee", speed = 80,
  room = "pond", x = ON_NEST.x, y = ON_NEST.y, facing = ON_NEST.facing,
  animation = "sit", depth = 139,
  look = "She has laid the biggest egg in history, and she doesn't remember a thing.",
  with = { cheese = "She's not hungry for cheese. It would make a lovely egg, though." },
  sitting = true,
}

function goose:honk()
  sound "honk.wav"
  self:say "HONK."
end

function goose:talk()
  player:say "Madam, that is not an egg."
  self:honk()
end

function goose:go_to_supper()
  self.sitting, self.animation, self.depth = false, nil, nil
  self:go("pond", BY_NEST)
  self:walk_to(AT_TROUGH)
  after(SUPPER_SECONDS, self, "go_home")
end

-- Timers run wherever the player is, so she only makes a show of it for an audience.
function goose:go_home()
  if player.room == "pond" then self:walk_to(BY_NEST) end
  self:go("pond", ON_NEST)
  self.sitting, self.animation, self.depth = true, "sit", 139
  if player.room == "pond" then self:honk() end
end
