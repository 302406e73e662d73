-- luacheck: ignore
local sprites = require "sprites"
local landlord, tide = Npc.get "landlord", Npc.get "tide"

-- The set

local inn = Room "inn" {
  label = "The Half Moon", background = "inn.png",
  look = "Low beams, a good fire, and four inches of sea.",
  walk = { { 20, 132, 196, 134, 196, 146, 290, 148, 290, 157, 20, 157 } },
  visited = false, quarrelling = false,
}

Thing "fire" { scenery = true, sprite = sprites.fire, x = 280, y = 112 }
Thing "bar" { scenery = true, image = "bar.png", x = 120, y = 130, depth = 126 }
Thing "wash" { scenery = true, sprite = sprites.ripples, x = 100, y = 158, depth = 0 }
Thing "swell" { scenery = true, sprite = sprites.ripples, x = 236, y = 160, depth = 0 }
Thing "barrels" { scenery = true, image = "inn_front.png", x = 160, y = 180 }
Thing "door" {
  label = "street door", area = { 16, 64, 34, 58 }, stand = { x = 33, y = 133, facing = "north" },
  look = "The way out, for those who can go out.",
  exit = "village", arrive = { x = 446, y = 134, facing = "south" },
}
Thing "trophy" {
  label = "stuffed pike", area = { 256, 48, 48, 20 },
  stand = { x = 270, y = 150, facing = "north" },
  look = "It's been watching the water rise with growing optimism.",
}
Thing "porthole" {
  area = { 194, 42, 36, 36 },
  look = "It used to be a square window. The building is adapting.",
}
Thing "crab" {
  area = { 70, 86, 18, 18 }, depth = 127, stand = { x = 80, y = 136, facing = "north" },
  look = "He came in with the Tide and has already been promoted.",
  talk = "He's busy. He's moving the money sideways.",
}
local cheese = Thing "cheese" {
  image = "cheese.png", icon = "icon_cheese.png", x = 152, y = 106, depth = 127,
  look = "Big, round and pale. In a poor light, it could be the moon. Or an enormous egg.",
}

-- The story

local QUARREL = {
  { landlord, "Time, madam, please. You were due out at six." },
  { tide, "I go out when the moon calls for me, and not before." },
  { landlord, "There is a crab in my till." },
  { tide, "He's very good with figures." },
  { landlord, "Oh, for a bucket. My finest cheese for a bucket!" },
}

-- Runs beside the player, who may wander about, interrupt or walk out.
function inn:quarrel()
  self.quarrelling = true
  for _, line in ipairs(QUARREL) do
    if not self.quarrelling then return end
    local speaker, words = table.unpack(line)
    speaker:say(words)
  end
  self.quarrelling = false
end

function inn.setup() music "hearth.wav" end

function inn:enter()
  if not self.visited then start(self, "quarrel") end
  self.visited = true
end

function inn:leave() self.quarrelling = false end

cheese.with = { bucket = "I should offer the bucket to the landlord." }

function cheese:take()
  if self.room == "pond" then return player:say "It's her egg now." end
  landlord:say "Paws off. That cheese goes to whoever brings me a bucket."
end
