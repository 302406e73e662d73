-- The player, the story's state and the other characters. Each room has a file in rooms/.
-- There is no save code to write: every field of everything declared here is saved.

state = Global "state" { oven_lit = false }

player = Player "robin" { label = "Robin", room = "yard", color = "#fbdc7c" }

local baker = Npc "baker" {
  label = "Baker", room = "bakery", color = "#f2a7a0",
  look = "Floury to the elbows, and shivering.",
}

-- A dialogue begins at `start`. An option stays in its node unless `to` leads elsewhere.
local chat = Dialogue "baker" {
  start = {
    {
      id = "bread", "Any bread today?", once = true,
      when = function() return not state.oven_lit end,
      run = function() baker:say "Not with a cold oven. There's firewood in the yard." end,
    },
    {
      id = "thanks", "Is that loaf for me?", to = "end",
      when = function() return state.oven_lit end,
      run = function()
        baker:say "The first one always goes to the stoker."
        win "It is too hot to hold, and you eat it anyway."
      end,
    },
    { id = "bye", "Goodbye.", to = "end" },
  },
}

function baker.talk()
  chat:run()
end
