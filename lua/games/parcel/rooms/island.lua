local island = Room "island" {
  label = "The island", background = "island.tmx",
  look = "A smooth, warm, purple island. It has a doorbell, and no door.",
}

local drift = require "drift"
local swell = Thing "swell" { scenery = true }
local surf = Thing "surf" { scenery = true }

Thing "ground" { scenery = true, depth = 0 }
Thing "hat" { image = "props/hat.webp", x = 880, y = 380, scenery = true, hidden = true }
Thing "spout" {
  image = "props/spout.webp", x = 990, y = 386, scenery = true, hidden = true,
  visuals = { zoom = 0.1 },
}
Thing "confetti" {
  image = "props/confetti.webp", x = 640, y = 0, depth = 900, scenery = true, hidden = true,
}

function island:setup()
  sound("sound/waves.ogg", { loop = true, volume = 0.4 })
  if isla.animation ~= "awake" then sound("sound/snore.ogg", { loop = true, volume = 0.6 }) end
  drift(swell, { x = 600 }, { x = 680 }, 3.5)
  drift(surf, { x = 690 }, { x = 590 }, 4.5)
end

function island:enter()
  cutscene(function()
    say "The Captain has gone round the back, to park."
    short:say "The ground's all warm. And it's snoring."
    long:say "That is geology, Short. Find the doorbell."
  end)
end

local read_notice = either(function()
  rhyme.read_top = true
  long:say(rhyme.top)
  long:say "Then it says 'continued below'. A long way below."
end, "I can see the underneath of it. Long could read the front.")

local read_small_print = either(
  "I cannot get my spectacles that low. Small print is Short's department.",
  function()
    rhyme.read_bottom = true
    short:say(rhyme.bottom)
  end
)

Thing "notice" { aliases = { "sign" }, look = read_notice, use = read_notice }
Thing "small print" { look = read_small_print, use = read_small_print }

Thing "doorbell" {
  aliases = { "chimes", "bell" }, default_verb = "use",
  look = "Four chimes. It is the kind of doorbell that has to be learnt.",
  use = function() show "doorbell" end,
  with = { parcel = "Ring first. Someone has to sign for it." },
}

Thing "hole" {
  look = either("A hole, with a warm draught. It smells of shrimp.", "It blew my hat off!"),
  use = either("I do not put my beak where it is not wanted.", "Nope. It's breathing."),
  talk = function() say "'Hello,' says the echo, and yawns." end,
  with = { parcel = "It would only be blown back out. We must ring." },
}

Thing "rock" {
  stand = false,
  look = either("A forked rock. Any likeness to a tail is erosion.", "That rock waved at me."),
}

Thing "tree" {
  stand = false, aliases = { "palm" },
  look = either("About eleven years old, I should say.", "No sail in it. I checked."),
}
