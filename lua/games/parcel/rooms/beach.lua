local beach = Room "beach" {
  label = "The beach", background = "beach.tmx",
  look = "Sand, sun, and a ferry at the far end.",
}

local drift = require "drift"
local clouds = Thing "clouds" { scenery = true }
local swell = Thing "swell" { scenery = true }
local surf = Thing "surf" { scenery = true }

function beach:setup()
  music("sound/round.ogg", { volume = 0.6, fade = 1 })
  sound("sound/waves.ogg", { loop = true, volume = 0.6 })
  drift(clouds, { x = 700 }, { x = 780 }, 20)
  drift(swell, { x = 1000 }, { x = 1050 }, 4)
  drift(surf, { x = 1830 }, { x = 1770 }, 3)
  drift(Thing.get "beach/ferry", { y = 526 }, { y = 533 }, 1.7)
end

-- The seesaw, with the low end on the left.
local SEAT, FOOT = { x = 975, y = 546 }, { x = 1262, y = 590 }
local seesaw = Thing "seesaw" {
  image = "props/plank.webp", hidden = true, depth = 540, visuals = { rotation = -20 },
  area = { 940, 480, 300, 100 }, aliases = { "barrel", "plank" },
  look = either("A frog-delivery system.", "Low end for me, high end for Long!"),
  take = "It took minutes to build. It stays.",
}

Thing "barrel" {
  look = either("A barrel, on its side. A natural pivot.", "It's like the middle bit of a seesaw."),
  take = "It is wedged in the sand.",
  use = either("It wants something laid across it.", "Boing. No. It needs a springy bit on top."),
  with = {
    plank = function(self)
      plank:remove()
      self.scenery, seesaw.hidden = true, false
      sound "sound/thump.ogg"
      short:say "A seesaw! Bags I the low end."
    end,
  },
}

local function take_seat()
  if short.y ~= SEAT.y then
    short:walk_to(seesaw)
    animate(short, SEAT, 0.3, { ease = "out" })
  end
  short:face "east"
end

local function launch()
  together(take_seat, function() long:walk_to(FOOT) end)
  long:face "west"
  long:say "Anything fragile, liquid or perishable?"
  short:say "All three!"
  long:play "stamp"
  sound "sound/thump.ogg"
  sound "sound/up.ogg"
  shake(0.3)
  short.animation = "fly"
  long:face "east"
  together(
    function() animate(seesaw, { rotation = 20 }, 0.12) end,
    function() animate(short, { x = sail.x, y = 200, rotation = 360 }, 1, { ease = "out" }) end
  )
  short:pick_up(sail)
  short.animation, short.visuals = "glide", {}
  sound "sound/down.ogg"
  animate(short, { x = 1540, y = 340, rotation = -12 }, 1, { ease = "in_out" })
  animate(short, { x = 1440, y = 480, rotation = 12 }, 1, { ease = "in_out" })
  animate(short, { x = 1590, y = 606, rotation = 0 }, 1, { ease = "in_out" })
  short.animation = "idle"
  short:face "west"
  short:say "I got the sail! I saw our house! I swallowed a bee!"
  long:say "Air mail. We should charge more."
end

function seesaw:use()
  if sail.room ~= "beach" then
    either("One frog a day is the limit.", "Maybe when the bee's settled down.")()
  elseif Player.current() == short then
    take_seat()
    self.has_volunteer = true
    short:say "Ready for posting! Now Long has to stamp on the other end."
  elseif self.has_volunteer then
    cutscene(launch)
  else
    long:say "There is nobody on the low end. Short must volunteer. It is in the contract."
  end
end

Thing "post office" { aliases = { "door" }, exit = "office", look = "One door each." }

Thing "ferry" {
  aliases = { "boat" },
  look = either("Seaworthy, in the sense that it deserves the sea.", "I'm sitting at the front."),
  use = function() sidle:cast_off() end,
  go = function() sidle:cast_off() end,
  take = "We take it by getting in.",
  with = { sail = function() sidle:rig() end, parcel = function() sidle:cast_off() end },
}

Thing "island" {
  stand = false,
  look = either("Our destination. One tree, no house number.", "Is it me, or is it breathing?"),
  use = "That will take a ferry.",
}

Thing "pillar box" {
  look = either("Collections daily, by Mr Prompt, annually.", "I was born behind that."),
  talk = function() say "Something inside says 'Occupied.'" end,
  with = { parcel = "It would only come back to us." },
}

Thing "huts" {
  look = either("Dunroamin, Dunswimmin and Dunpayinrent.", "Hermit crabs. They've done well."),
  use = "Nobody answers. That's hermits for you.",
  talk = "Nobody answers. That's hermits for you.",
}

Thing "palm" {
  aliases = { "tree" },
  look = either("It is taller than I am. I find that rude.", "It goes up even further than Long."),
  use = either("I shook it. It was unmoved.", "I'm not that kind of frog. That's my cousin."),
}

Thing "sandcastle" {
  aliases = { "castle" },
  look = either("Number 4, The Beach. The address changes with each tide.", "Just my size!"),
  use = either("I never step on a customer.", "I knocked. Now it needs a new door."),
  take = "It would arrive as sand.",
}
