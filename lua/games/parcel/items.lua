-- What can be carried. Each starts in a room, whose map places it.

parcel = Thing "parcel" {
  room = "office", icon = "icons/parcel.webp",
  look = either(
    "It is addressed to ISLA ND. The spacing is a disgrace.",
    "It's for the island! It's ever so light. Maybe it's a balloon."
  ),
  take = either(function(self)
    long:play "reach"
    collect(self)
    long:say "Eleven years of dust, and no stamp."
  end, "I can't even reach the shelf that's under the shelf. This is one for Long."),
  use = either("Open the post? I would sooner moult.", "I only shook it a bit. It said 'rustle'."),
}

stamp = Thing "stamp" {
  room = "office", icon = "icons/stamp.webp",
  look = either("A second-class stamp. I try not to judge.", "Mint condition! Tastes of it, too."),
  take = either(function()
    long:play "stoop"
    long:say "My beak goes under, but then it cannot open. Short has the tongue for this."
  end, function(self)
    sound "sound/slurp.ogg"
    short:play "lick"
    collect(self)
    short:say "Got it! And it's ready licked."
  end),
  use = "It belongs on a parcel.",
}

local function stick_stamp()
  stamp:remove()
  parcel.stamped, parcel.icon = true, "icons/parcel_stamped.webp"
  sound "sound/thump.ogg"
  long:say "There. It is no longer a box. It is Post."
end

parcel.with = {
  stamp = function(self)
    if self.room == "office" then return Player.current():say "The parcel must come down first." end
    if stamp.room == "office" then return Player.current():say "The stamp must come out first." end
    stick_stamp()
  end,
}

plank = Thing "plank" {
  room = "beach", icon = "icons/plank.webp", aliases = { "driftwood" },
  look = either("Long, straight, says little. A good plank.", "Ooh, that looks springy."),
  take = either(function(self)
    cutscene(function()
      sound "sound/splash.ogg"
      long:walk_to(self.x - 80, 540, { anywhere = true })
      long:face "east"
      long:play "stoop"
      collect(self)
      long:walk_to(self.x - 60, 590, { anywhere = true })
      long:say "Not even the knees."
    end)
  end, "That's salt water! I'd come out a pickle. Long's the one for wading."),
  use = "It needs something round to balance on.",
  with = {
    short = function() short:say "It's three of me long. You keep it." end,
    sail = "Even with a plank, I fall short. No offence to Short.",
    palm = "It is too short for a ladder, and has too few rungs. None.",
  },
}

sail = Thing "sail" {
  room = "beach", icon = "icons/sail.webp",
  look = either("The ferry's sail. It was plainly once a tablecloth.", "Spotty! Like my mum."),
  take = either(function()
    long:play "reach"
    long:say "Too high. I have never had to say that before."
    short:say "Can't you fly?"
    long:say "Not in uniform."
  end, "I'd need a much bigger hop. A hop with machinery in it."),
  use = "The Captain will want this.",
}
