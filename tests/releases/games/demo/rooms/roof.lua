-- luacheck: ignore
local items = require "items"
local sprites = require "sprites"
local keeper = Npc.get "keeper"

-- The set

local DOOR = { x = 44, y = 136, facing = "north" }
local BY_STOVE = { x = 126, y = 134, facing = "south" }

local roof = Room "roof" {
  label = "Top of the Keep", background = "roof.png",
  look = "The top of the Keep, where the moon is hoisted every evening. Nearly every evening.",
  walk = { { 30, 134, 76, 134, 110, 130, 200, 130, 214, 143, 290, 143, 296, 156, 24, 156 } },
  scale = { { 128, 0.95 }, { 140, 1 } },
}

Thing "stars" { scenery = true, sprite = sprites.twinkle, x = 140, y = 62, depth = 0 }
Thing "pennant" { scenery = true, sprite = sprites.pennant, x = 280, y = 16 }
Thing "stairs" {
  label = "workshop stairs", area = { 30, 82, 28, 48 }, stand = DOOR,
  look = "Two hundred and six steps.",
  exit = "workshop", arrive = { x = 38, y = 132, facing = "east" },
}
Thing "telescope" {
  area = { 82, 84, 34, 44 }, stand = { x = 88, y = 136, facing = "north" },
  look = "For checking that the moon is the right way up.",
  use = "I can see as far as the millpond. There's a very smug goose.",
}
local hook = Thing "hook" {
  sprite = sprites.hook, x = 170, y = 132, depth = 120, animation = "loaded",
  area = { 156, 72, 28, 46 }, stand = { x = 150, y = 134, facing = "east" },
  look = "The moon goes here. It's the first thing they teach you.",
}
local winch = Thing "winch" {
  sprite = sprites.winch, x = 236, y = 140, animation = "ready",
  stand = { x = 208, y = 140, facing = "east" },
  look = "Oak, brass, and a square socket where the handle used to be.",
  use = "Not without its handle.",
}

-- The story

local function drop_the_moon()
  keeper:say "Your first moonrise, Pim. Gently does it."
  sound "ratchet.wav"
  winch.animation = "turn"
  for _ = 1, 2 do player:play "reach" end
  sound "crash.wav"
  winch.animation, hook.animation, state.moon = "idle", "idle", "lost"
  player:pick_up(items.handle)
  together(
    function()
      hook:play "drop"
      sound "splash.wav"
    end,
    function()
      player:face "west"
      wait(1.2)
      player:say "Is the handle meant to come off?"
    end,
    function() keeper:walk_to { x = 140, y = 132, facing = "north" } end
  )
  keeper:face "east"
  keeper:say "That was the millpond. Fetch it back and light it. I'll put the kettle on."
  keeper:walk_to(DOOR)
  keeper:go("workshop", BY_STOVE)
  player:face "south"
end

local function raise_the_moon()
  keeper:say "Wait. Hairpin. It's been held on with a hairpin since before you were born."
  player:say "You might have mentioned that."
  music "moonrise.wav"
  winch.animation, hook.animation = "turn", "risen"
  together(
    function() hook:play "rise" end,
    function() keeper:say "Gently... gently..." end,
    function() for _ = 1, 6 do player:play "reach" end end
  )
  winch.animation, roof.background = "ready", "roof_moonlit.png"
  sound "chime.wav"
  together(
    function() player:walk_to { x = 182, y = 142, facing = "north" } end,
    function() keeper:walk_to { x = 158, y = 142, facing = "north" } end
  )
  sound "howl.wav"
  say "On the hill, a tenor finds his note. At the inn, the Tide gathers her skirts and goes out."
  say "By the millpond a goose sits on a cheese, full of hope."
  player:say "It's got a new dent."
  keeper:say "So it has. That one's yours, Keeper Pim."
  wait(1)
end

function roof.setup() music "night.wav" end

function roof.enter()
  if state.moon == "new" then cutscene(drop_the_moon) end
end

hook.with = {
  moon = function(self, moon)
    if state.moon ~= "lit" then return player:say "Not while it's dark. Nobody would notice." end
    player:play "reach"
    moon:remove()
    state.moon, self.animation = "hung", "loaded"
    keeper:say "Now the winch."
  end,
  cheese = "People have suspected it for years. I won't be the one to prove them right.",
  crescent = "It's meant to be full tonight. There would be letters.",
}

winch.with = {
  handle = function(_, handle)
    if state.moon ~= "hung" then return player:say "First I need a shining moon on that hook." end
    handle:remove()
    cutscene(raise_the_moon)
    profile.set("moon_raised", true)
    win "The moon rose two hours late, smelling slightly of goose. Nobody ever wrote in."
  end,
}
