-- luacheck: ignore
-- Things that start in no room. Templates are spawned when the story needs one.
local sprites = require "sprites"

local items = {}

--- Pick a thing up, with a little fanfare.
function items.pocket(thing)
  player:pick_up(thing)
  sound "take.wav"
end

items.handle = Thing "handle" {
  label = "winch handle", icon = "icon_handle.png",
  look = "It fits anything with a square socket. Briefly.",
}

items.bucket = Thing.template "bucket" {
  icon = "icon_bucket.png",
  look = "Empty, and no holes. Just the thing for a flood.",
}

items.banana = Thing.template "banana" {
  icon = "icon_banana.png",
  look = "The shape of a crescent moon. The colour of a banana.",
  use = "I never eat on duty.",
}

items.crescent = Thing.template "crescent" {
  label = "silver crescent", icon = "icon_crescent.png",
  look = "Hung up somewhere, it would fool anyone who wanted to be fooled.",
}

items.star = Thing.template "star" {
  label = "fallen star", sprite = sprites.star, icon = "icon_star.png",
  look = "Smaller than they look from far away. Hot enough to light anything.",
  take = "Ow! It's hotter than the Keeper's teapot. I need something to wrap it in.",
  with = {
    cosy = function(self, cosy)
      player:play "reach"
      cosy:remove()
      items.pocket(self)
      player:say "Snug. It smells faintly of toast."
    end,
    bucket = "It would burn straight through. I need something woolly.",
  },
}

return items
