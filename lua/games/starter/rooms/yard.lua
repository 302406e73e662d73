-- A room's file is named after it, and declares the things that start there.

-- For art, put a picture in assets/ and add: background = "yard.png"
local yard = Room "yard" {
  label = "Back Yard",
  look = "Frost on the cobbles, an hour before dawn.",
  visits = 0, -- A field of your own is saved like any other.
}

-- `enter` runs when the player arrives, but not when a save is loaded.
function yard:enter()
  self.visits = self.visits + 1
  if self.visits == 1 then player:say "No smell of bread. Something is wrong." end
end

-- The verbs are look, use, take and talk. A string is a line for the player to say.
-- For a verb of your own, write Verb "push" {} in main.lua, and give a thing a `push`.
Thing "firewood" { look = "Dry enough.", take = true }
Thing "cat" { look = "Waiting for somewhere warm to sit.", talk = "She has no comment." }

Thing "door" { label = "bakery door", look = "It's ajar.", exit = "bakery" }
