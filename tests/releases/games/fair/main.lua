-- luacheck: ignore
-- Files' variables, and each feature of the kit that keeps state of its own.
Verb "push" { words = { "shove" } }
state = Global "state" { prizes = { coconut = 1, goldfish = 2, bear = { size = 3 } } }
ines = Player "ines" { label = "Ines", room = "green", x = 10, y = 100 }
tom = Player "tom" { label = "Tom", room = "tent", x = 30, y = 100 }
goose = Npc "goose" { room = "green", x = 40, y = 120 }

MOODS = { calm = {}, cross = {} }
STALLS, mood, visits = {}, MOODS.calm, 0
local laps, tickets = 0, { "red" }
local Purse = {}
Purse.__index = Purse
function Purse:count() return phrase("{n} coin", "{n} coins", { n = #self }) end

on("enter", function() visits = visits + 1 end)
function state:ring() say "The bell rings." end

function state:carousel()
  local tune = math.random(100)
  while true do
    wait(100)
    laps = laps + 1
    if laps % 5 == 0 then say("Lap " .. laps .. " to tune " .. tune) end
  end
end

function state:buy()
  table.insert(tickets, 1, "blue")
  self.purse, mood = setmetatable({ 1, 1 }, Purse), MOODS.cross
  self.prizes.goldfish, self.prizes.bear.size = nil, 4
  self.boast = self.purse:count()
end

function goose:talk() self:start_following(ines) end
function goose:use()
  start(function() say(self:walk_to(300, 100) and "Across." or "Stopped.") end)
end

Overlay "score" {}
Thing "points" {
  room = "score", text = 0, x = 300, y = 14, shortcut = "p",
  use = function(self) self.text = self.text + 1 say("Points: " .. self.text) end,
}

local function report()
  local prizes = state.prizes
  say(("%s in %s. Laps %d, visits %d, cross %s, goose in %s."):format(
    Player.current().label, Player.current().room, laps, visits, mood == MOODS.cross, goose.room))
  say(("%s; %s; %s %s; %s; %s."):format(table.concat(tickets, " "), table.concat(STALLS, " "),
    prizes.goldfish, prizes.bear.size, state.boast or "nothing", state.purse and #state.purse))
end
Thing "programme" { room = "score", x = 20, y = 14, text = "?", look = report }
show "score"
