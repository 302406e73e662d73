-- luacheck: ignore
-- Mind the Moon. There is no save code anywhere in this game: the engine keeps every field.
local sprites = require "sprites"

state = Global "state" {
  moon = "new", -- then "lost", "dark", "lit" and "hung"
  star_fell = false,
}

player = Player "pim" {
  label = "Pim", sprite = sprites.pim, color = "#fbdc7c", speed = 70,
  room = "roof", x = 208, y = 140, facing = "east",
  look = "Apprentice moonkeeper, first class. As in: I've had one class.",
  refusals = {
    use = "That wasn't in the training.",
    take = "I'd only drop it.",
    talk = "It's the strong, silent type.",
    with = "No. I've broken enough for one night.",
  },
}

require "items"
require "cast.keeper"
require "cast.landlord"
require "cast.tide"
require "cast.wolf"
require "cast.goose"
