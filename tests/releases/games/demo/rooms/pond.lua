-- luacheck: ignore
local items = require "items"
local sprites = require "sprites"
local goose, keeper = Npc.get "goose", Npc.get "keeper"

-- The set

local NEST = { x = 246, y = 136 }

local pond = Room "pond" {
  label = "Millpond", background = "pond.png",
  look = "Black water, whispering reeds, and a goose's nest with a very large egg in it.",
  walk = { { 10, 138, 110, 138, 118, 132, 224, 132, 226, 146, 270, 148, 270, 157, 10, 157 } },
  scale = { { 130, 0.92 }, { 144, 1 } },
}

Thing "sky" { scenery = true, sprite = sprites.twinkle, x = 180, y = 54, depth = 0 }
Thing "ripples" { scenery = true, sprite = sprites.ripples, x = 170, y = 122, depth = 0 }
Thing "fireflies" { scenery = true, sprite = sprites.fireflies, x = 240, y = 120 }
Thing "straw" { scenery = true, image = "nest.png", x = 246, y = 142 }
Thing "reeds" { scenery = true, image = "pond_front.png", x = 160, y = 180 }
local fish = Thing "fish" { scenery = true, sprite = sprites.fish, x = 176, y = 114 }
Thing "village" {
  label = "village lane", area = { 0, 110, 26, 48 }, stand = { x = 12, y = 146, facing = "west" },
  look = "Back to the village.",
  exit = "village", arrive = { x = 618, y = 142, facing = "west" },
}
Thing "wheel" {
  label = "mill wheel", sprite = sprites.wheel, x = 104, y = 108,
  stand = { x = 116, y = 136, facing = "north" },
  look = "It was hit by a moon at forty miles an hour, and it's never run better.",
  with = { handle = "It's the one thing in the village that turns without me." },
}
Thing "trough" {
  area = { 80, 120, 32, 16 }, stand = { x = 92, y = 144, facing = "north" },
  look = "The miller rings the bell, and the goose comes running. She's trained him well.",
}
local bell = Thing "bell" {
  label = "dinner bell", sprite = sprites.bell, x = 66, y = 112,
  stand = { x = 54, y = 140, facing = "east" },
  look = "'Ring for goose.'",
}
local moon = Thing "moon" {
  image = "moon.png", icon = "icon_moon.png", x = NEST.x, y = NEST.y,
  stand = { x = 220, y = 141, facing = "east" },
  look = "The moon, stone cold and gone right out. It'll take a star to light it again.",
}

-- The story

function pond.setup()
  music "night.wav"
  ambient(function()
    while true do
      wait(math.random(5, 11))
      fish:play "leap"
      sound "plop.wav"
    end
  end)
end

function bell:use()
  sound "bell.wav"
  self:play "ring"
  if not goose.sitting then return player:say "She's already at table." end
  if state.moon ~= "lost" then return player:say "She won't leave it. I think it's ripening." end
  goose:go_to_supper()
  player:say "That won't keep her long."
end

local function guard_the_nest()
  goose:honk()
  player:say "Not while she's sitting on it. I'm fond of these fingers."
end

function moon.take()
  if goose.sitting then return guard_the_nest() end
  player:say "If she finds the nest empty, she'll hunt me for life. I need a big, round decoy."
end

moon.with = {
  cheese = function(self, cheese)
    if player:has(self) then return player:say "No swaps back." end
    if goose.sitting then return guard_the_nest() end
    player:drop(cheese, NEST)
    items.pocket(self)
    cheese.depth, state.moon = nil, "dark"
    player:play "reach"
    player:say "One moon. Cold and dark, but only slightly sat on."
  end,
  star = function(self, star)
    if state.moon == "lost" then return player:say "I'd better get it out of the nest first." end
    if not player:has(star) then return player:say(star.take) end
    star:remove()
    state.moon, self.icon = "lit", "icon_moon_lit.png"
    self.look = "Full, bright and warm as a loaf. It belongs on the hook, on top of the Keep."
    sound "chime.wav"
    player:say "In through the little hatch, and... oh. Oh, that's lovely. To the roof!"
    keeper:go_to_roof()
  end,
  bucket = "She'd never take a bucket for an egg.",
}
