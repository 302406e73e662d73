-- luacheck: ignore
local items = require "items"
local sprites = require "sprites"

-- The set: twice as wide as the screen, so it scrolls.

local village = Room "village" {
  label = "Village", background = "village.png",
  look = "Nether Wane's only street. A moon-wide trail of damage leads to the millpond.",
  walk = {
    { 24, 130, 204, 130, 216, 112, 232, 112, 244, 130, 632, 130, 632, 157, 24, 157 },
    { 294, 137, 342, 137, 342, 151, 294, 151 }, -- the well
  },
  scale = { { 112, 0.7 }, { 132, 1 } },
}

Thing "stars" { scenery = true, sprite = sprites.twinkle, x = 574, y = 56, depth = 0 }
Thing "smoke" { scenery = true, sprite = sprites.smoke, x = 296, y = 32 }
Thing "waves" { scenery = true, sprite = sprites.ripples, x = 580, y = 116 }
Thing "weeds" { scenery = true, image = "village_front.png", x = 320, y = 180 }
Thing "keep" {
  label = "Keep", area = { 40, 72, 36, 52 }, stand = { x = 58, y = 131, facing = "north" },
  look = "Home. The sign says 'Moons raised nightly'.",
  exit = "workshop", arrive = { x = 284, y = 132, facing = "west" },
}
Thing "hill" {
  label = "hill path", area = { 204, 62, 42, 56 }, stand = { x = 224, y = 113, facing = "north" },
  look = "Someone up there is doing scales, sadly.",
  exit = "hill", arrive = { x = 30, y = 150, facing = "east" },
}
Thing "inn" {
  area = { 430, 78, 32, 46 }, stand = { x = 446, y = 131, facing = "north" },
  look = "The Half Moon. There's seawater coming out under the door.",
  exit = "inn", arrive = { x = 34, y = 136, facing = "east" },
}
Thing "pond" {
  label = "millpond lane", area = { 600, 86, 40, 70 },
  stand = { x = 628, y = 142, facing = "east" },
  look = "The moon went that way. So did part of the fence.",
  exit = "pond", arrive = { x = 20, y = 146, facing = "east" },
}
Thing "sign" {
  label = "painted sign", area = { 362, 64, 20, 24 },
  look = "Half a moon. Tonight that makes it the best we've got.",
}
Thing "boat" {
  area = { 530, 66, 56, 48 }, stand = { x = 552, y = 132, facing = "north" },
  look = "The water's never been so high. The Tide came in and hasn't gone out.",
}
local cat = Thing "cat" {
  sprite = sprites.cat, x = 178, y = 108, stand = { x = 160, y = 132, facing = "east" },
  look = "She watched a moon fall off a high ledge. She looks professionally impressed.",
  talk = "She has no comment at this time.",
}
local well = Thing "well" {
  image = "well.png", x = 318, y = 151, depth = 144, stand = { x = 288, y = 146, facing = "east" },
  look = "The bucket's at the bottom, and the windlass has only a square socket.",
  use = "There's no handle to wind it with.",
}

-- The story

function village.setup()
  music "night.wav"
  ambient(function()
    while true do
      wait(math.random(3, 7))
      cat:play "swish"
    end
  end)
end

well.with = {
  handle = function(self)
    if self.wound then return player:say "There's nothing else down there but wishes." end
    sound "ratchet.wav"
    for _ = 1, 3 do player:play "reach" end
    self.wound, self.look, self.use = true, "A well with no bucket.", "It's done its bit."
    items.pocket(items.bucket:spawn {})
    player:say "One bucket. And the handle's come off again, so I'll keep that too."
  end,
  moon = "It's been wet enough tonight.",
}
