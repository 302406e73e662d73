-- luacheck: ignore
local items = require "items"
local sprites = require "sprites"
local wolf = Npc.get "wolf"

-- The set

local CRATER = { room = "hill", x = 84, y = 146, stand = { x = 104, y = 148, facing = "west" } }

local hill = Room "hill" {
  label = "Howling Hill", background = "hill.png",
  look = "A bare hilltop with one old tree and the best acoustics in the county.",
  walk = { { 14, 146, 70, 136, 170, 136, 190, 128, 236, 128, 250, 142, 250, 157, 14, 157 } },
  scale = { { 128, 0.9 }, { 146, 1 } },
}

Thing "sky" { scenery = true, sprite = sprites.twinkle, x = 110, y = 70, depth = 0 }
Thing "fireflies" { scenery = true, sprite = sprites.fireflies, x = 250, y = 150 }
Thing "grass" { scenery = true, image = "hill_front.png", x = 160, y = 180 }
Thing "village" {
  label = "village path", area = { 0, 118, 32, 40 }, stand = { x = 16, y = 150, facing = "west" },
  look = "Downhill all the way. The moon found that too.",
  exit = "village", arrive = { x = 224, y = 116, facing = "south" },
}
Thing "score" {
  label = "music stand", area = { 104, 92, 20, 38 }, stand = { x = 108, y = 138, facing = "north" },
  look = "'Nocturne in Awoo Minor.' Eleven pages, one word.",
}
Thing "owl" {
  area = { 270, 91, 13, 18 }, stand = { x = 246, y = 146, facing = "east" },
  look = "The music critic.",
  talk = "She only ever asks who. I'd rather not say.",
}
local loose_star = Thing "wobbler" {
  label = "loose star", sprite = sprites.loose_star, x = 84, y = 146,
  area = { 72, 14, 24, 24 }, stand = { x = 84, y = 150, facing = "north" },
  look = "It's hanging by a thread. One really loud noise would bring it down.",
  take = "I'm about four feet tall.",
  talk = "BOO! No. It needs a trained voice.",
}
local branch = Thing "branch" {
  label = "low branch", area = { 186, 62, 56, 26 }, stand = { x = 194, y = 131, facing = "east" },
  look = "From where the wolf stands, anything hung here would seem to be in the sky.",
}
local understudy = Thing "understudy" {
  label = "hanging crescent", image = "crescent.png", x = 204, y = 100, hidden = true,
  look = "The understudy, having the night of its life.",
  take = "And break his heart?",
}

-- The story

local function howl_down_the_star()
  player:walk_to { x = 220, y = 142, facing = "west" }
  wolf:say "Ah! There she is! Thinner than I remember, and is that a stalk? No matter."
  sound "howl.wav"
  together(
    function() wolf:play "howl" end,
    function() player:say "My teeth are humming." end,
    function()
      wait(1.5)
      loose_star:play "fall"
      loose_star:remove()
      items.star:spawn(CRATER)
      sound "chime.wav"
    end
  )
  state.star_fell = true
  wolf.look = "He is waiting, modestly, for the flowers."
  wolf:say "Do keep the star. I get so many."
end

function hill.setup() music "night.wav" end

branch.with = {
  crescent = function(_, crescent)
    player:play "reach"
    crescent:remove()
    understudy.hidden = false
    cutscene(howl_down_the_star)
  end,
  banana = function() wolf:say "That is a banana. Even I can see it isn't silver." end,
  cheese = "The branch would snap.",
  moon = "It has to go a lot higher than that.",
}
