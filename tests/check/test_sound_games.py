"""Sound ways of writing what test_losses.py gets wrong. None may raise an alarm."""

import pytest

from check.checking import checked, game
from check.pieces import case, in_setup, lamp, scenery

SOUND = [
    case("counter", quay="local n = 0" + lamp("n = n + 1")),
    case("flag", quay="local met" + lamp("if not met then met = true end")),
    case("name", quay="local a, who" + lamp('who = "Lee"')),
    case("entity", quay="local held" + lamp("held = self")),
    case("list", quay="local log = {}" + lamp('table.insert(log, "x")')),
    case("deep", quay="local t = { a = { n = 1 } }" + lamp("t.a.n = 2")),
    case("tally", quay="local t = {}" + lamp("t.n = (t.n or 0) + 1")),
    case("unread roll", quay="local pin" + lamp("pin = pin or math.random(9)")),
    case("set", quay="local t = {}" + lamp("if not t.a then t.a = true end")),
    case(
        "set on entry",
        quay="local lee\nfunction quay:enter() lee = self end",
        steps="",
    ),
    case("global", main="score = 0", quay=lamp("score = 5")),
    case("global table", main="flags = {}", quay=lamp("flags.lit = true")),
    case(
        "module",
        files={"tally.lua": "local count = 0\nreturn { add = function() count = 1 end }"},
        quay='local tally = require "tally"' + lamp("tally.add()"),
    ),
    case(
        "closure",
        quay="local function counter()\n local n = 0\n return function() n = n + 1 end\nend\n"
        + "local tick = counter()"
        + lamp("tick()"),
    ),
    case(
        "in a dialogue",
        quay='local asked = false\nlocal chat = Dialogue "d" { start = {\n'
        + '{ id = "a", "A", to = "end", run = function() asked = true end } } }'
        + lamp("chat:run()"),
        steps="use lamp; 1",
    ),
    case("counted by setup", quay="local n = 0" + in_setup("n = n + 1"), steps=""),
    case(
        "reset by setup",
        quay="local tries" + in_setup("tries = 3") + lamp("tries = tries - 1"),
    ),
    case(
        "dice in what looks like a cache",
        main="function roll() return math.random(1000000) end",
        quay="local pin" + lamp("pin = pin or roll() say(pin)"),
        steps="use lamp; use lamp",
    ),
    case(
        "constant compared by identity",
        quay="local MOODS = { calm = {}, angry = {} }"
        + lamp("say(tostring(state.mood == MOODS.angry)) state.mood = MOODS.angry"),
        steps="use lamp; use lamp; use lamp",
    ),
    case(
        "constant as a key",
        main="RECIPES = { { name = 'bun' } }",
        quay=lamp("state.list[RECIPES[1]] = true"),
        steps="use lamp; use lamp",
    ),
    case(
        "endless script",
        quay="function quay:enter()\n start(function()\n while true do wait(1) end end)\nend",
        steps="",
    ),
    case(
        "long wait by name",
        quay="function quay:burn()\n wait(600) end" + lamp('start(quay, "burn")'),
    ),
    case(
        "long wait in a turn",
        quay='Thing "lamp" {\n use = function()\n wait(150) end }',
    ),
    case("a file's function in a field", quay="local function f() end" + lamp("self.look = f")),
    case(
        "chosen by setup from what has changed since",
        quay=lamp("state.lit = true")
        + in_setup("lamp.look = state.lit and function() say 'A' end or function() end"),
        steps="use lamp; look lamp",
    ),
    case(
        "a table that only unloaded rooms declare",
        main="ledger = { n = 0 }",
        quay=lamp("ledger.n = ledger.n + 1"),
        tower='Thing "desk" { t = ledger }',
        roof='Thing "desk" { t = ledger }',
        steps="go tower; go roof; go quay; use lamp",
    ),
    case("saved counter", quay=lamp("state.rings = state.rings + 1 say(state.rings)")),
    case("constants", quay='local LINES = { "A", { "B" } }' + lamp("say(LINES[2][1])")),
    case(
        "names for saved state",
        quay="local s, list, bag = state, state.list, player.inventory"
        + lamp("s.lit = true list[#list + 1] = #bag player:pick_up(self)"),
        steps="use lamp; use lamp",
    ),
    case(
        "a table that the template declares",
        quay='local seen = {}\nThing "box" { seen = seen }' + lamp("seen.lamp = true"),
    ),
    case(
        "caches",
        quay="""local here, rooms, squares = nil, {}, {}
        local function room(name)
          if not rooms[name] then rooms[name] = Room.get(name) end
          return rooms[name]
        end
        local function square(n)
          local known = squares[n]
          if known then return known end
          squares[n] = n * n
          return squares[n]
        end"""
        + lamp('here = here or Room.get "quay" say(room("tower").name .. square(3))'),
        tower="",
        steps="use lamp; use lamp",
    ),
    case(
        "caches inside other things",
        files={
            "util.lua": """local M = { cache = {} }
            function M:room(name)
              self.cache[name] = self.cache[name] or Room.get(name)
              return self.cache[name]
            end
            return M"""
        },
        quay="""local util, vowels, even = require "util", nil, {}
        local rooms = setmetatable({}, { __index = function(t, name)
          t[name] = Room.get(name)
          return t[name]
        end })
        local function is_vowel(letter)
          if vowels then return vowels[letter] end
          vowels = {}
          for vowel in ("aeiou"):gmatch "." do vowels[vowel] = true end
          return vowels[letter]
        end
        local function is_even(n)
          if even[n] == nil then even[n] = n % 2 == 0 end
          return even[n]
        end"""
        + lamp('print(util:room "quay", rooms.quay, is_vowel "a", is_even(2))'),
        steps="use lamp; use lamp",
    ),
    case(
        "a local table that the state takes over",
        quay="local bag = { n = 0 }"
        + lamp("state.bag = state.bag or bag state.bag.n = state.bag.n + 1 say(state.bag.n)"),
        steps="use lamp; use lamp",
    ),
    case(
        "locals that setup rebuilds",
        quay="local glow, who"
        + in_setup('glow, who = state.lit, Thing.get "quay/bell"')
        + lamp('state.lit, glow = true, true player:go "tower"'),
        tower="",
        steps="use lamp; go quay",
    ),
    case(
        "a flag that lasts one turn",
        quay="local busy = false" + lamp('busy = true say "A" say(tostring(busy)) busy = false'),
    ),
    case(
        "closures that setup rebuilds",
        quay="local function glow(lamp) lamp.look = function() say 'Lit.' end end"
        + lamp("state.lit = true glow(self)")
        + in_setup("if state.lit then glow(lamp) end self.on_ring = function() end"),
        tower="",
        steps="use lamp; look lamp; go tower; go quay; look lamp",
    ),
    case(
        "a closure that another room's setup rebuilds",
        main='function glow() Thing.get("tower/a").look = function() say "Lit." end end',
        quay=lamp("state.lit = true glow()"),
        tower='Room "tower" { setup = function() if state.lit then glow() end end } Thing "a" {}',
        steps="use lamp; go tower; look a; go quay",
    ),
    case(
        "a template's function moved, and transient fields",
        quay='Thing "box" { transient = { "fn", "t" }, t = {}, open = function() say "Open." end }'
        + lamp('local b = Thing.get "quay/box" b.look, b.fn, b.t.n = b.open, function() end, 1'),
        steps="use lamp; look box",
    ),
    case(
        "spawns and classes",
        main="""Gull = Npc.template "gull" { hunger = 2, talk = function(self) self:remove() end }
        Bag = register_class("Bag", {}) Bag.__index = Bag
        function Bag:add(n) self.n = self.n + n end""",
        quay=lamp(
            'state.gull = Gull:spawn { room = "quay" }'
            "state.bag = state.bag or setmetatable({ n = 0 }, Bag) state.bag:add(math.random(9))"
        ),
        steps="use lamp; use lamp; talk gull",
    ),
    case(
        "chatter with dice, a memory and legs",
        main="""lee = Npc "lee" { room = "quay", x = 5, y = 5 }
        function lee:talk() self:walk_to(90, 9) end""",
        quay="local said, mood = 0, nil"
        + in_setup(
            """mood = math.random(100)
            ambient(function() while true do
              said = said + mood lee:say(said) lee:walk_to(math.random(99), 5) wait(math.random(2))
            end end)"""
        )
        + lamp('say "A" wait(3) say(math.random(1000))'),
        steps="use lamp; /wait 7; talk lee; use lamp",
    ),
    case(
        "scenery that starts a story",
        quay=scenery('start(quay, "ring")')
        + "function quay:ring() state.rings = state.rings + 1 say 'Dong.' end",
        steps="/wait 15; /wait 30",
    ),
    case(
        "scenery that a verb starts, and setup from then on",
        quay="""local function drip() ambient(function()
          ambient(function() while true do wait(7) end end)
        end) end"""
        + lamp("state.lit = true drip()")
        + in_setup("if state.lit then drip() else ambient(function() wait(999) end) end"),
        steps="use lamp; /wait 1",
    ),
    case(
        "timers and a short script beside the player",
        quay='function quay:tick() state.rings = state.rings + 1 after(200, self, "tick") end'
        + lamp('after(1, quay, "tick") start(function() wait(90) state.lit = true end)'),
        steps="use lamp; look; /wait 500",
    ),
    case(
        "a long talk",
        quay='local chat = Dialogue "d" { start = { { id = "b", "B", to = "end" },\n'
        + '{ id = "a", "A", run = function() say(("long "):rep(600)) end } } }'
        + lamp("chat:run()"),
        steps="use lamp; 2; /wait 400; 2; 2; 1",
    ),
    case(
        "persistable tables",
        main='own = persistable({ n = 0, deep = {} }, "global", "own")',
        quay='local mine = persistable({}, "global", "mine")'
        + lamp("own.n = own.n + 1 own.deep[own.n] = true mine.x = own.n"),
        steps="use lamp; use lamp",
    ),
    case(
        "the profile and clocks",
        quay=lamp('local n = profile.get "n" or 0 say(n) profile.set("n", n + 1) say(os.time())'),
        steps="use lamp; use lamp",
    ),
    case(
        "a local while saving is off",
        quay="local n = 0" + lamp("n = 1 - n allow_saving(n == 0)"),
        steps="use lamp; use lamp",
    ),
    case(
        "defaults from constants, a shared table and a registry",
        main='PRICE, ALL = 3, {} lee = Npc "lee" { color = "#ffffff" }',
        files={"shared.lua": "return { words = { 'A' } }"},
        quay='ALL[#ALL + 1] = "quay"' + lamp("state.lit = true state.list[1] = #ALL > 0"),
        tower="""Thing "a" { look = "Costs " .. PRICE, color = lee.color, list = state.list,
          words = require("shared").words }""",
        roof='Thing "a" { words = require("shared").words } ALL[#ALL + 1] = "roof"',
        steps="use lamp; go tower; go roof; go quay",
    ),
    case(
        "a table from main.lua that two rooms declare",
        main="ledger = { n = 0 }",
        quay='Thing "book" { t = ledger, use = function(it) it.t.n = it.t.n + 1 say "A" end }',
        tower='Thing "desk" { t = ledger, use = function(self) self.t.n = self.t.n * 2 + 1 end }',
        steps="go tower; use desk; go quay; use book; go tower; use desk; go quay",
    ),
    case(
        "host commands",
        quay=lamp("state.rings = state.rings + 1 say 'A' say 'B'"),
        steps="# Start; /save one; use lamp; /undo; /step 1; use lamp; /resume; /load one; look",
    ),
]


@pytest.mark.parametrize("parts", SOUND)
def test_a_sound_game_has_no_finding(tmp_path, parts):
    assert checked(game(tmp_path, **parts)).findings == []
