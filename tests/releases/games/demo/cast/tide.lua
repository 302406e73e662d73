-- luacheck: ignore
local items = require "items"
local sprites = require "sprites"

local tide = Npc "tide" {
  label = "Tide", sprite = sprites.tide, color = "#9be3d4",
  room = "inn", x = 222, y = 140, stand = { x = 186, y = 142, facing = "east" },
  look = "The Tide is in.",
  with = { bucket = "That's the landlord's fight, not mine." },
}

local chat = Dialogue "tide" {
  spoken = true,
  start = {
    { id = "out", "Shouldn't you be going out?", run = function()
      tide:say "Without the moon? Darling, I never go out unaccompanied."
    end },
    { id = "flotsam", "Washed up anything good?", to = "flotsam" },
    { id = "bye", "I won't keep you.", to = "end" },
  },
  flotsam = {
    { id = "treasure", "Any treasure?", run = function()
      tide:say "Nine hundred left boots. I'm holding out for a pair."
    end },
    {
      id = "banana", "Anything shaped like a moon?", once = true, to = "end",
      when = function() return Npc.get("wolf").wants_moon end,
      run = function()
        tide:say "Only this. It's come four thousand miles, and it hasn't said a word."
        items.pocket(items.banana:spawn {})
        player:say "A banana. Well, it's the right shape."
      end,
    },
    { id = "back", "Never mind.", to = "start" },
  },
}

function tide.talk()
  Room.get("inn").quarrelling = false
  chat:run()
end
