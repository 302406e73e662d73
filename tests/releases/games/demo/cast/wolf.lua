-- luacheck: ignore
local sprites = require "sprites"

local wolf = Npc "wolf" {
  label = "Wolf", sprite = sprites.wolf, color = "#bcd0e4",
  room = "hill", x = 140, y = 128, stand = { x = 176, y = 138, facing = "west" },
  look = "The finest tenor in the county, all dressed up with nothing to howl at.",
  wants_moon = false,
  with = {
    banana = function(self) self:say "I am an artist. I do not sing to anything yellow." end,
    crescent = function(self) self:say "Exquisite. But one howls UP. Could it hang somewhere?" end,
    cheese = function(self) self:say "Dairy? Before a performance?" end,
    moon = function(self) self:say "It's gone out! Oh, cover it up, I can't bear to look." end,
  },
}

local chat = Dialogue "wolf" {
  spoken = true,
  start = {
    { id = "why", "Why aren't you howling?", once = true, run = function()
      wolf:say "At WHAT? I have a top C that shakes the stars loose, and no moon to aim it at."
      player:say "Would it have to be the real one?"
      wolf:say "Anything curved and silver. I am short-sighted, and desperate."
      wolf:say "Ask the Tide. Everything washes up with her sooner or later."
      wolf.wants_moon = true
    end },
    {
      id = "needs", "What was it you needed?",
      when = function() return wolf.wants_moon and not state.star_fell end,
      run = function() wolf:say "Curved, silver, hanging from that branch. Try the Tide." end,
    },
    {
      id = "bravo", "That was quite a note.",
      when = function() return state.star_fell end,
      run = function() wolf:say "I once brought down the whole of Orion's belt. He was livid." end,
    },
    { id = "eat", "You won't eat me, will you?", run = function()
      wolf:say "In that coat? Oilskin is murder on the throat."
    end },
    { id = "bye", "Rest your voice.", to = "end" },
  },
}

function wolf.talk() chat:run() end
