-- luacheck: ignore
local baker = Npc.get "baker"

local bakery = Room "bakery" { label = "Bakery" }

-- `setup` makes the room match the story. It runs on every arrival and after every load.
function bakery:setup()
  self.look = state.oven_lit and "Warm, and it smells of bread." or "As cold as the yard."
end

-- A function is a script. It waits for each line, and the player can save at any point in it.
local function light_the_oven(oven, firewood)
  firewood:remove()
  cutscene(function()
    say "The embers catch, and the oven begins to roar."
    baker:say "Stand back! Loaves going in!"
    wait(1)
    state.oven_lit = true
    oven.look, baker.look = "Roaring.", "Holding a loaf, and looking my way."
    bakery:setup()
  end)
end

Thing "oven" {
  look = "Down to its last embers.",
  with = { firewood = light_the_oven }, -- use firewood with oven
}

Thing "door" { label = "yard door", look = "Back to the frost.", exit = "yard" }
