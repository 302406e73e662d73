-- luacheck: ignore
local sprites = require "sprites"

local AT_DOOR = { x = 44, y = 136, facing = "east" }
local BY_HOOK = { x = 108, y = 146, facing = "east" }

local keeper = Npc "keeper" {
  label = "Keeper", sprite = sprites.keeper, color = "#e59a88", speed = 55,
  room = "roof", x = 108, y = 146, facing = "east",
  look = "Fifty-one years of moonrises, and never a minute late. Until me.",
  with = {
    moon = "She'd sooner see it on the hook, and shining.",
    handle = "She says I've earned it.",
  },
}

local function advise_on_moon()
  if player:has "cheese" then
    keeper:say "No goose can resist a dinner bell. Ring it, then be quick with that cheese."
  elseif player:has "bucket" then
    keeper:say "I hear the inn is flooded. A landlord might give a lot for a bucket."
  else
    keeper:say "It rolled to the millpond. Whatever you take from a goose, leave her its double."
    keeper:say "Try the inn. And that handle fits the village well, if you need a bucket."
  end
end

local function advise_on_light()
  if player:has "star" then
    keeper:say "Star goes in moon, dear. It isn't astronomy."
  elseif state.star_fell then
    keeper:say "Never pick up a star bare-handed. Treat it like a teapot."
  elseif player:has "crescent" then
    keeper:say "Hang that in the tree on the hill, and cover your ears."
  elseif player:has "banana" then
    keeper:say "Nice curve on that banana. Pity it isn't silver."
  else
    keeper:say "Only a star will light it. There's a loose one over the hill."
    keeper:say "One good howl would do. See the wolf, then see what the Tide has washed up."
  end
end

local function advise()
  if state.moon == "lost" then
    advise_on_moon()
  elseif state.moon == "dark" then
    advise_on_light()
  else
    keeper:say "Moon on the hook, handle in the winch. In that order."
  end
end

local chat = Dialogue "keeper" {
  spoken = true,
  start = {
    { id = "hint", "What should I do now?", run = advise },
    { id = "sacked", "Am I sacked?", run = function()
      keeper:say "Do you know why the moon has all those dents?"
      player:say "Meteors?"
      keeper:say "Apprentices. The big one on the left is mine."
    end },
    { id = "bye", "I'll get on, then.", to = "end" },
  },
}

function keeper:talk()
  self:face(player)
  chat:run()
end

function keeper:go_to_roof()
  if player.room == "workshop" then
    self:say "Now that's a moon. I'll see you upstairs."
    self:walk_to(Thing.get "workshop/stairs")
  end
  if player.room == "roof" then
    self:go("roof", AT_DOOR)
    self:walk_to(BY_HOOK)
    self:say "I saw the glow from the stairs."
  else
    self:go("roof", BY_HOOK)
  end
end
