sidle = Npc "sidle" {
  label = "Captain Sidle", aliases = { "crab" }, room = "beach", color = "#c9382e",
  sprite = "cast/sidle.json", portrait = "portraits/sidle.json",
  look = either(
    "Forty years at sea, and he has never once seen where he was going.",
    "A real captain! I hope that's his own moustache."
  ),
  take = "He pinches back.",
  use = "He doesn't care to be handled.",
}

function sidle:rig()
  sail:remove()
  self.has_sail, self.met = true, true
  Thing.get("beach/ferry").image = "props/ferry_rigged.webp"
  sound "sound/take.ogg"
  self:say "Me sail! And Sunday dinner's saved as well. Step aboard when ye're ready."
end

function sidle:cast_off()
  if Player.current():has(sail) then self:rig() end
  self.met = true
  if not self.has_sail then
    return self:say "No sail, no sailing. The wind's hung it up that palm tree."
  elseif parcel.room == "office" then
    return self:say "Post goes free. But I don't see any post."
  elseif not parcel.stamped then
    return self:say "No stamp? Then that's not post, it's luggage. Luggage is nine pounds."
  end
  cutscene(function()
    self:say "All aboard! Full speed sideways!"
    music("sound/lullaby.ogg", { fade = 4, volume = 0.6 })
    cutaway("sea", function()
      local boat = Thing.get "sea/boat"
      together(function() animate(boat, { x = 1000 }, 9) end, function()
        wait(1.5)
        short:say "Are we nearly there yet?"
        self:say "Couldn't tell ye. I'm facing the side."
      end)
    end)
    Player.current():go "island"
  end)
end

local chat = Dialogue "sidle" {
  spoken = true,
  start = {
    { id = "go", "To the island, please.", to = "end", run = function() sidle:cast_off() end },
    { id = "island", "What's the island like?", once = true, run = function()
      sidle:say "Warm. Goes up and down a bit. Never quite where I left it."
    end },
    { id = "row", "Couldn't we row?", once = true,
      when = function() return sidle.met and not sidle.has_sail end,
      run = function() sidle:say "With these claws? I had two oars. Now I've sixteen." end },
    { id = "bye", "Carry on, Captain.", to = "end" },
  },
}

function sidle:talk() chat:run() end

sidle.with = {
  sail = sidle.rig,
  parcel = sidle.cast_off,
  plank = function(self) self:say "Nobody walks those any more. It's all forms now." end,
  ["*"] = function(self) self:say "Best not. I'd only snip it." end,
}
