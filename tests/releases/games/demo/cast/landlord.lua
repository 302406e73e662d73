-- luacheck: ignore
local items = require "items"
local sprites = require "sprites"

local landlord = Npc "landlord" {
  label = "Landlord", sprite = sprites.landlord, color = "#eab054",
  room = "inn", x = 104, y = 120, stand = { x = 118, y = 136, facing = "north" },
  look = "He is drying a glass. It's the only thing in here he has any hope of drying.",
}

local chat = Dialogue "landlord" {
  spoken = true,
  start = {
    { id = "trade", "How's business?", run = function()
      landlord:say "Fullest we've ever been. It's mostly herring."
    end },
    {
      id = "cheese", "May I have that big round cheese?",
      when = function() return landlord.animation ~= "bail" end,
      run = function()
        landlord:say "My prize Full Cream? Never."
        landlord:say "Unless you had a bucket. Tonight I'd give anything for a bucket."
      end,
    },
    { id = "bye", "Stay dry.", to = "end" },
  },
}

function landlord.talk()
  Room.get("inn").quarrelling = false
  chat:run()
end

landlord.with = {
  bucket = function(self, bucket)
    Room.get("inn").quarrelling = false
    cutscene(function()
      bucket:remove()
      self.animation, self.look = "bail", "He is bailing the sea out of the window, into the sea."
      self:say "A bucket! With a bottom! Take the cheese, child. Take it with my blessing."
      Npc.get("tide"):say "He's going to bail out the sea. How sweet."
      items.pocket(Thing.get "inn/cheese")
    end)
  end,
  handle = "He wants something that holds water.",
}
