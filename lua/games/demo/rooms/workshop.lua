local items = require "items"
local sprites = require "sprites"
local keeper = Npc.get "keeper"

-- The set

local workshop = Room "workshop" {
  label = "Workshop", background = "workshop.png",
  look = "A round, warm room that smells of tea and moon polish.",
  walk = {
    { 22, 128, 300, 128, 304, 157, 40, 157, 16, 142 },
    { 178, 139, 250, 139, 250, 152, 178, 152 }, -- the bench
  },
}

Thing "fire" { scenery = true, sprite = sprites.fire, x = 92, y = 113 }
Thing "bench" { scenery = true, image = "bench.png", x = 214, y = 152, depth = 146 }
Thing "clutter" { scenery = true, image = "workshop_front.png", x = 160, y = 180 }
Thing "stairs" {
  label = "roof stairs", area = { 18, 58, 38, 62 }, stand = { x = 38, y = 129, facing = "north" },
  look = "Two hundred and six steps, and every one of them up.",
  exit = "roof", arrive = { x = 46, y = 138, facing = "east" },
}
Thing "door" {
  label = "front door", area = { 270, 62, 34, 58 }, stand = { x = 286, y = 129, facing = "north" },
  look = "It leads out to the village.",
  exit = "village", arrive = { x = 60, y = 134, facing = "east" },
}
Thing "stove" {
  area = { 74, 78, 36, 44 }, stand = { x = 92, y = 132, facing = "north" },
  look = "It hasn't gone out in fifty-one years. Nor has the Keeper, much.",
  with = { moon = "Ordinary fire won't take. A moon burns starlight." },
}
Thing "spares" {
  label = "spare moons", area = { 208, 38, 50, 58 },
  stand = { x = 232, y = 130, facing = "north" },
  look = "Halves, quarters and a gibbous, all cracked. The gap is where we keep the new moon.",
  take = "They'd fall to bits. They're only here for parts.",
}
Thing "chart" {
  label = "wall chart", area = { 14, 18, 38, 26 },
  look = "Tonight's route: up, across, down. Someone has underlined 'up'.",
}
Thing "socks" {
  area = { 72, 50, 50, 14 }, stand = { x = 92, y = 132, facing = "north" },
  look = "The Keeper's. She knits a pair every night, between moonrise and moonset.",
  take = "They're more darn than sock. They wouldn't keep out a draught.",
}
Thing "teapot" { scenery = true, image = "teapot.png", x = 156, y = 106, depth = 120 }
local cosy = Thing "cosy" {
  label = "tea cosy", image = "cosy.png", icon = "icon_cosy.png", x = 156, y = 106, depth = 121,
  stand = { x = 160, y = 130, facing = "north" },
  look = "Triple-knit. No heat has ever got through it.",
}
local paint = Thing "paint" {
  label = "silver paint", image = "paint.png", x = 196, y = 130, depth = 147,
  stand = { x = 174, y = 146, facing = "east" },
  look = "'Moon Silver. Makes anything look like the moon, if it's the right shape.'",
  take = "The pot has been stuck to the bench for years. I can dip things in it.",
}
local logbook = Thing "logbook" {
  image = "logbook.png", x = 228, y = 130, depth = 147,
  stand = { x = 255, y = 146, facing = "west" },
}

-- The story

function workshop.setup() music "hearth.wav" end

-- The profile outlives every save and every new game.
function logbook.look()
  player:say "'Monday: moon up. Tuesday: moon up. Wednesday: moon up.' It's a gripping read."
  if profile.get "moon_raised" then
    player:say "'Moon up, eventually. Pim.' Odd. I feel I've done all this before."
  end
end

function cosy:take()
  if not state.star_fell then
    return keeper:say "Not unless you've something hotter than my tea to put in it."
  end
  keeper:say "For a star? Go on, then. Don't singe the bobble."
  player:play "reach"
  items.pocket(self)
end

paint.with = {
  banana = function(_, banana)
    player:play "reach"
    banana:remove()
    player:pick_up(items.crescent:spawn {})
    sound "chime.wav"
    player:say "One silver crescent. High in potassium."
  end,
  cheese = "It's pale enough already.",
  moon = "It doesn't need paint. It needs a light inside.",
}
