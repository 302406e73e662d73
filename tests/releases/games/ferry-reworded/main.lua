-- luacheck: ignore
-- The ferry after an update that needs no migration: new words, a new field and a new thing.
-- Every line has moved, too.
state = Global "state" { coins = 3, weather = "fair", tides = 0, cargo = { "rope" }, log = {} }
player = Player "ines" { label = "Ines", room = "quay", x = 10, y = 100, speed = 50 }
Gull = Npc.template "gull" {
  fed = 0,
  look = function(self) say(self.name .. " has had " .. self.fed) end,
  cry = function(self) say(self.name .. " cries") end,
}
Crate = register_class("Crate", { __index = { weight = function(self) return #self * 7 end } })

local lee = Npc "lee" { label = "Lee", room = "quay", x = 200, y = 100, speed = 20 }

local function note(text) table.insert(state.log, text) end

-- An endless loop, whose count and list live only in locals.
function lee:watch_tide()
  local heights = {}
  for tide = 1, math.huge do
    wait(400)
    heights[#heights + 1] = math.random(9)
    state.tides = state.tides + 1
    say("High water " .. tide .. " of " .. state.tides .. ": " .. table.concat(heights, " "))
  end
end

function lee:ring()
  state.rung = (state.rung or 0) + 1
  self:say("Bell " .. state.rung)
  if state.rung < 4 then after(700, self, "ring") end
end

-- Its locals are a roll, a spawn that is removed meanwhile, and tables that others change.
function lee:sail()
  local roll, coins, cargo = math.random(1000), state.coins, state.cargo
  local crate, tally = setmetatable({ "salt" }, Crate), { knots = 0 }
  local gull, stray = Gull:spawn { room = "quay" }, Gull:spawn { room = "quay" }
  state.crate, state.stray, self.crate = crate, stray, crate
  after(900, gull, "cry")
  start(function()
    for _ = 1, 3 do
      wait(500)
      tally.knots = tally.knots + roll
      start(function()
        local knots = tally.knots
        wait(250)
        gull.fed = gull.fed + 1
        note("knots " .. knots)
      end)
    end
  end)
  together(
    function()
      wait(1000)
      table.insert(crate, "tar")
      self:say("Midstream, carrying " .. table.concat(cargo, " and "))
    end,
    function()
      for word in ("north by west"):gmatch "%a+" do
        wait(650)
        note(word)
      end
    end
  )
  self:say(("Ashore. Roll %d, then %d. Knots %d."):format(roll, math.random(1000), tally.knots))
  self:say(("Coins were %d and are %d. Crate %d."):format(coins, state.coins, crate:weight()))
  self:say(("Same: %s %s."):format(crate == state.crate, cargo == state.cargo))
  self:say(("%s fed %d. %s removed: %s."):format(gull.name, gull.fed, stray.name, stray.removed))
  state.landed = true
end

local chat = Dialogue "fare" {
  spoken = true,
  start = {
    { id = "who", "Who are you?", once = true, run = function() lee:say "The ferryman." end },
    { id = "fare", "What's the fare?", to = "haggle" },
    { id = "bye", "Goodbye.", to = "end" },
  },
  haggle = {
    { id = "pay", "Take it.", to = "start", when = function() return state.coins > 0 end,
      run = function()
        state.coins = state.coins - 1
        lee:say "Much obliged."
        lee:say("That leaves you " .. state.coins .. ".")
      end },
    { id = "back", "Never mind.", to = "start" },
  },
}

function lee:talk()
  local before, mood = state.coins, math.random(100)
  chat:run()
  self:say("You paid " .. before - state.coins .. ". Mood " .. mood .. ".")
end

player.inventory = {
  Thing "log" {
    look = function()
      say(("In %s at %d. Coins %d, tides %d, bells %d, crate %d, met %s."):format(
        player.room, math.floor(player.x), state.coins, state.tides, state.rung or 0,
        state.crate and state.crate:weight() or 0, chat:chosen "who"))
      say(table.concat(state.cargo, ", ") .. "; " .. table.concat(state.log, ", "))
    end,
  },
}
