-- Seen only in the crossing's cutaway.
local sea = Room "sea" { label = "At sea", background = "island/sea.webp" }

local drift = require "drift"
local boat = Thing "boat" { image = "props/crossing.webp", x = 220, y = 640, scenery = true }
local swell = Thing "swell" { image = "island/swell.webp", x = 640, y = 724, scenery = true }
local surf = Thing "surf" { image = "island/surf.webp", x = 640, y = 776, scenery = true }

function sea:setup()
  sound("sound/waves.ogg", { loop = true })
  drift(boat, { rotation = 3 }, { rotation = -3 }, 1.3)
  drift(swell, { x = 700 }, { x = 580 }, 2)
  drift(surf, { x = 580 }, { x = 700 }, 2.6)
end
