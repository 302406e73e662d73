-- luacheck: std lua54+moonkeep, globals state player Gull Purse, no unused args
local CALM = { wind = 0 }
local quay = Room "quay" { visits = 0, weather = CALM }
local lee = Npc.get "lee"
local notes = persistable({ pages = 0 }, "global", "notes")
local chat = Dialogue "chat" {
  start = {
    { id = "who", "Who are you?", once = true, run = "The ferryman." },
    { id = "bye", "Goodbye.", to = "end" },
  },
}

function quay:enter() self.visits = self.visits + 1 end

function quay:setup()
  ambient(function()
    while not state.showing do wait(0.25) end
    lee.facing = "west"
    if not lee.hailed then start(lee, "hail") end
  end)
end

local key = Thing "key" { take = true }
Thing "stairs" { exit = "tower" }
Thing "hut" { talk = function() chat:run() end }

local function pack(chest)
  local ring = {}
  ring.next, notes.pages, state.torch = ring, 2, nil
  state.numbers = { 1, 1.0, math.mininteger, -0.0, 0 / 0, math.huge, 0.1 }
  state.keys = { [1] = "a", ["1"] = "b", [true] = "c", [0.5] = "d", [key] = "e", ["$"] = "f" }
  state.names = { quay, player, lee, state, key, Gull, chat, notes, chest.reply }
  state.ring, state.bytes, state.empty = ring, "\0\255é", {}
  state.purse, chest.bag = setmetatable({ n = 2 }, Purse), state.bag
  quay.weather, state.class = { wind = 9 }, Purse
  table.insert(state.bag, "net")
  for number = 1, 3 do chest.gull = Gull:spawn { room = "quay", number = number } end
  chest.gull:remove()
  luaController.persist_room("cave", '{"damp": true}')
  profile.set("packed", ring)
  after(1000, lee, "call")
end

local function words(...)
  local all = table.pack(...)
  for index = 1, all.n do all[index] = tostring(all[index]) end
  say(table.concat(all, " "))
end

local function unpack(chest)
  local numbers, keys, names = state.numbers, state.keys, state.names
  words(numbers[1], numbers[2], numbers[3], numbers[4], numbers[5] ~= numbers[5], numbers[6])
  words(numbers[7], keys[1], keys["1"], keys[true], keys[0.5], keys[key], keys["$"])
  words(names[1], names[2], names[3], names[4], names[5], names[6] == Gull, names[7] == chat)
  words(names[8] == notes, notes.pages, names[9](), state.ring.next == state.ring)
  words(state.bytes == "\0\255é", next(state.empty), state.torch, state.purse:worth())
  words(state.class == Purse)
  words(chest.bag == state.bag, chest.bag[2], chest.gull.removed, #quay:npcs(), quay.visits)
  words(luaController.fetch_room "cave", chat:chosen "who", player:has(key), state.coins)
  words(lee.hailed, state.chimed, lee.facing, math.random(1000), CALM.wind, quay.weather.wind)
end

Thing "chest" { use = pack, look = unpack, reply = function() return "reply" end }

Thing "bell" {
  use = function()
    cutscene(function()
      local roll, hour = math.random(1000), os.time()
      state.coins, state.showing = state.coins + 1, true
      after(1, lee, "chime")
      together(
        function() player:walk_to(190, 100) end,
        function() for count = 1, 3 do lee:say("Stroke " .. count) end end
      )
      words("Rolled", roll, hour > 0)
    end)
  end,
}
