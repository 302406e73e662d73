-- $Name: The Cellar$
-- luacheck: ignore 111 112 113
instead_version "1.9.1"
require "timer"
require "xact"

local drips = 0

game.use = "That does nothing."

key = obj { nam = "key", dsc = "A {key} hangs on a nail.", tak = "Taken.", inv = "Iron." }

door = obj {
  nam = "door",
  dsc = "The {door} is shut.",
  act = function() return "Locked. Drips so far: " .. drips .. ". Rats: " .. rnd(1000) .. "." end,
  used = function(_, item) return item == key and walk(yard) or nil end,
}

cat = obj { nam = "cat", dsc = "A {cat} watches.", act = function() return walk(chat) end }

chat = dlg {
  nam = "The cat",
  phr = { { "Any mice?", "It yawns." }, { always = true, "Goodbye.", "It blinks.", [[back()]] } },
}

main = room {
  nam = "Cellar",
  dsc = "It is " .. txtem "damp" .. " here. You could {shout(Help)|shout}.",
  obj = { key, door, cat, xact("shout", function(_, word) return word .. "!" end) },
  way = { "nook" },
  timer = function() drips = drips + 1 end,
}

nook = room { nam = "Nook", dsc = "Cobwebs.", way = { "main" } }
yard = room { nam = "Yard", dsc = "You are free." }

function init()
  set_music("drone.wav", 2)
  timer:set(100)
end
