"""What makes no difference does not multiply the states, and what does is followed exactly."""

import pytest

from solve.solving import DOOR, KEY, STATE, dead_ends, played, solved, wins

pytestmark = pytest.mark.slow

PLAIN_STATES = 3
"""Of a game with a key and a door: before the key, with it, and won."""

KNOCKER = """Thing "door" { knocks = 0, use = function(self)
  self.knocks = self.knocks + 1
  if %s then win() end
end }"""
COINS = """state = Global "state" { coins = 0, bought = 0 }
function buy()
  if state.coins < 3 then return say "No." end
  state.coins = state.coins - 3
  if state.bought == 1 then win() end
  state.bought = 1
end"""
BEGGAR = 'Thing "hat" { use = function()\n state.coins = state.coins + 1\n end }\n'


@pytest.mark.parametrize(
    "body",
    [
        "self.looks = (self.looks or 0) + 1",
        'self.looks = (self.looks or 0) + 1 say(self.looks > 2 and "Again." or self.looks .. "!")',
        'if self.seen then say "Again." end self.seen = true',
        'self.mood = math.random(1000) say(({ "a", "b" })[math.random(2)])',
        "player:walk_to(math.random(300), 100) self.seen_at = os.clock()",
        'local gull = Gull:spawn { room = "quay" } say "Shoo." gull:remove()',
        'table.insert(state.tally, "gull")',
        "looks = looks + 1",
        'state.tally[#state.tally + 1] = "gull"',
        "state.tally.gull = (state.tally.gull or 0) + 1",
    ],
)
def test_what_only_changes_words_adds_no_states(tmp_path, body):
    main = """state = Global "state" { tally = {} } looks = 0 Gull = Npc.template "gull" {}
    player = Player "ines" { room = "quay", x = 1, y = 1 }"""
    gull = f'Thing "post" {{ look = function(self)\n{body}\nend }}'
    solution = solved(tmp_path, main, quay=KEY + DOOR + gull)
    assert wins(tmp_path, solution) == ["take key", "use key with door"]
    assert solution.states == PLAIN_STATES


def test_small_talk_adds_one_state(tmp_path):
    talk = "".join(f'{{ id = "q{it}", "{it}?", once = true, run = "Hm." }},' for it in range(8))
    main = f"""local chat = Dialogue "lee" {{ start = {{ {talk} {{ id = "x", "Bye", to = "end" }}
    }} }}
    Npc "lee" {{ room = "quay", talk = function() chat:run() end }}"""
    solution = solved(tmp_path, main, quay='Thing "bell" { use = function() win() end }')
    assert (solution.states, solution.unreached) == (3, [])


@pytest.mark.parametrize(
    ("test", "knocks"),
    [("self.knocks >= 3", 3), ("self.knocks == 14", 14), ("self.knocks == 2 * 3 * 2", 12)],
)
def test_a_counter_that_opens_a_door(tmp_path, test, knocks):
    assert wins(tmp_path, solved(tmp_path, quay=KNOCKER % test)) == ["use door"] * knocks


def test_a_counter_that_can_be_overshot(tmp_path):
    quay = """Thing "bell" { use = function()
      state.rings = (state.rings or 0) + 1
    end }
    Thing "door" { use = function() if state.rings == 2 then win() end end }"""
    solution = solved(tmp_path, quay=quay)
    assert dead_ends(solution) == [["use bell"] * 3]
    assert "global state: rings" in solution.assumptions[0]
    assert wins(tmp_path, solved(tmp_path, quay=quay.replace("rings == 2", "rings and true")))


def test_a_counter_that_goes_round(tmp_path):
    quay = """Thing "dial" { use = function()
      state.turns = (state.turns or 0) + 1
    end }
    Thing "door" { use = function() if (state.turns or 0) % 3 == 2 then win() end end }"""
    assert wins(tmp_path, solved(tmp_path, quay=quay)) == ["use dial", "use dial", "use door"]


def test_two_dials_that_are_only_right_together(tmp_path):
    quay = """for _, name in ipairs { "a", "b" } do
      Thing(name) { use = function() state[name] = (state[name] + 1) % 3 end }
    end
    Thing "door" { use = function() if state.a .. state.b == "21" then win() end end }"""
    solution = solved(tmp_path, 'state = Global "state" { a = 0, b = 0 }', quay=quay)
    assert sorted(wins(tmp_path, solution)) == ["use a", "use a", "use b", "use door"]
    assert solution.assumptions == []


def test_a_tune_that_must_be_keyed_in(tmp_path):
    quay = """for _, name in ipairs { "a", "b" } do
      Thing(name) { use = function()
        state.tune = ((state.tune or "") .. name):sub(-4)
        if state.tune == "bbab" then win() end
      end }
    end"""
    assert wins(tmp_path, solved(tmp_path, quay=quay)) == ["use b", "use b", "use a", "use b"]


def test_the_time_of_day_casts_doubt_only_if_it_decides(tmp_path):
    quay = 'Thing "door" { use = function() if os.date "%%H" == "19" then %s end end }'
    assert solved(tmp_path, quay=quay % "win()").verdict == "inconclusive"
    assert solved(tmp_path, quay=quay % 'say "Evening."').verdict == "unwinnable"


def test_coins_without_end(tmp_path):
    solution = solved(tmp_path, COINS, quay=BEGGAR + 'Thing "stall" { use = buy }')
    assert sorted(wins(tmp_path, solution)) == ["use hat"] * 6 + ["use stall"] * 2
    assert "global state: coins" in " ".join(solution.assumptions)


def test_coins_that_must_be_saved_up_before_a_one_way_door(tmp_path):
    quay = BEGGAR + 'Thing "gate" { exit = "market" }'
    solution = solved(tmp_path, COINS, quay=quay, market='Thing "stall" { use = buy }')
    assert solution.walkthrough.commands == ["use hat"] * 6 + ["go gate"] + ["use stall"] * 2
    assert (solution.verdict, dead_ends(solution)) == ("winnable", [["go gate"]])


@pytest.mark.parametrize(
    ("declaration", "flags"),
    [
        ('local flags = Global "state" { flags = { deep = {} } }.flags.deep', "flags"),
        ('local flags = persistable({}, "global", "flags")', "flags"),
        (
            'local t = {} Global "a" { t = t } b = Global "b" { t = t } local flags = t',
            "b.t",
        ),
    ],
)
def test_state_behind_a_local_name_is_seen(tmp_path, declaration, flags):
    main = f"""{declaration}
    Thing "lever" {{ room = "quay", use = function() flags.pulled = true end }}
    Thing "door" {{ room = "quay", use = function() for _ in pairs({flags}) do win() end end }}"""
    assert wins(tmp_path, solved(tmp_path, main)) == ["use lever", "use door"]


def test_the_globals_of_a_rooms_file_are_no_change(tmp_path):
    def states(name, helper):
        quay = KEY + DOOR + 'Thing "up" { exit = "tower" }'
        quay += 'Room "quay" { leave = function() print(state) end }'
        return solved(
            tmp_path / name, quay=quay, tower=helper + ' Thing "down" { exit = "quay" }'
        ).states

    assert states("with", "function helper() end") == states("without", "")


def test_raw_rows_are_seen(tmp_path):
    quay = """Thing "lever" { use = function() luaController.persist_global("up", "true") end }
    Thing "door" { use = function() if luaController.fetch_global "up" then win() end end }"""
    assert wins(tmp_path, solved(tmp_path, quay=quay)) == ["use lever", "use door"]


def test_raw_rows_with_the_same_text_are_told_apart(tmp_path):
    quay = """for _, name in ipairs { "left", "right" } do
      Thing(name) { use = function()
        if not state.chosen then luaController.persist_global(name, "true") end
        state.chosen = true
      end }
    end
    Thing "door" { use = function() if luaController.fetch_global "left" then win() end end }"""
    [dead_end] = solved(tmp_path, quay=quay).dead_ends
    assert dead_end.way.commands == ["use right"]


@pytest.mark.parametrize("declared", ["", "t = ledger,"])
def test_a_table_from_main_that_a_room_declares_is_seen_from_another(tmp_path, declared):
    quay = """Thing "stairs" { exit = "tower" }
    Thing "vase" { t = ledger,
      use = function(self) self.t.seen = true end, take = function(self) self.t.broken = true end,
    }"""
    tower = (
        f'Thing "door" {{ {declared} use = function() if not ledger.broken then win() end end }}'
    )
    assert dead_ends(solved(tmp_path, "ledger = {}", quay=quay, tower=tower)) == [["take vase"]]


def test_a_list_that_is_added_to_and_read(tmp_path):
    quay = """Thing "pen" { use = function()
      state.log[#state.log + 1] = "x"
      if state.log[3] then win() end
    end }"""
    solution = solved(tmp_path, 'state = Global "state" { log = {} }', quay=quay)
    assert wins(tmp_path, solution) == ["use pen"] * 3


def test_text_that_grows_until_it_matters(tmp_path):
    quay = """Thing "pen" { use = function()
      state.text = (state.text or "") .. "x"
      if #state.text == 12 then win() end
    end }"""
    assert wins(tmp_path, solved(tmp_path, quay=quay)) == ["use pen"] * 12


def test_a_limit_in_a_table_of_constants(tmp_path):
    quay = "local RULES = { knocks = 90 }\n" + KNOCKER % "self.knocks == RULES.knocks"
    assert wins(tmp_path, solved(tmp_path, quay=quay)) == ["use door"] * 90


def test_a_handler_that_setup_stores(tmp_path):
    quay = """local door = Thing "door" {}
    Room "quay" { setup = function()
      local oiled = state.oiled
      door.use = function() if oiled then win() end end
    end }
    Thing "shed" { exit = "shed" }"""
    shed = 'Thing "oil" { use = function() state.oiled = true end } Thing "out" { exit = "quay" }'
    solution = solved(tmp_path, quay=quay, shed=shed)
    assert wins(tmp_path, solution) == ["go shed", "use oil", "go out", "use door"]


def test_spawns_without_end(tmp_path):
    main = STATE + 'Gull = Npc.template "gull" { room = "quay" }'
    quay = KEY + DOOR + 'Thing "bread" { use = function() Gull:spawn {} end }'
    solution = solved(tmp_path, main, quay=quay)
    assert wins(tmp_path, solution) and "gull" in solution.assumptions[0]


def test_spawns_that_are_counted(tmp_path):
    main = STATE + 'Gull = Npc.template "gull" { room = "quay" }'
    quay = """Thing "bread" { use = function() Gull:spawn {} end }
    Thing "net" { use = function() if #Room.get("quay"):npcs() >= 5 then win() end end }"""
    assert wins(tmp_path, solved(tmp_path, main, quay=quay)) == ["use bread"] * 5 + ["use net"]


def test_where_the_player_stands(tmp_path):
    main = 'player = Player "ines" { room = "quay", x = 10, y = 100 }'
    quay = """Thing "rock" { x = 250, y = 100 }
    Thing "star" { look = function() if player.x > 200 then win() end end }
    Thing "bell" { x = 20, y = 100, use = function() end }"""
    assert wins(tmp_path, solved(tmp_path, main, quay=quay)) == ["go rock", "look star"]


@pytest.mark.parametrize(
    "test",
    [
        "math.random(6) == 6",
        "math.random() < 0.1",
        "math.floor(math.random() * 6) == 2",
        '("x"):rep(math.random(30)) == "xxxxxxx"',
    ],
)
def test_a_roll_that_may_be_tried_again(tmp_path, test):
    quay = f'Thing "lock" {{ use = function() if {test} then win() end end }}'
    assert set(wins(tmp_path, solved(tmp_path, quay=quay))) == {"use lock"}


def test_large_rolls_that_are_only_compared_cast_no_doubt(tmp_path):
    quay = """Thing "orc" { use = function(self)
      self.hit, state.hurt = math.random(100) <= 60, math.random() < 0.4
    end, talk = function(self) if self.hit and not state.hurt then self:remove() end end }
    Thing "key" { take = true, use = function(self) self:remove() end }"""
    solution = solved(tmp_path, quay=quay + DOOR)
    assert (solution.verdict, dead_ends(solution)) == ("winnable", [["use key"]])


def test_a_roll_that_decides_once_and_for_all(tmp_path):
    quay = """Room "quay" { enter = function() state.calm = math.random(4) > 1 end }
    Thing "boat" { use = function() if state.calm then win() end end }"""
    solution = solved(tmp_path, quay=quay)
    assert played(tmp_path, solution.walkthrough).ended == "won"
    (dead_end,) = solution.dead_ends
    dead_end.way.commands.append("use boat")
    assert played(tmp_path, dead_end.way).ended is None


@pytest.mark.slow
def test_removing_one_thing_leaves_the_others_carried(tmp_path):
    main = STATE + 'player.inventory = { Thing "a" {}, Thing "b" {}, Thing "c" {} }'
    quay = """Thing "pawn" { talk = function()
      if not player:has "b" then return end
      local names = {}
      for index, it in ipairs(player.inventory) do names[index] = it.name end
      player.inventory[choose(names)]:remove()
      state.is_paid = true
    end }
    Thing "door" { with = { b = function() if state.is_paid then win() end end } }"""
    solution = solved(tmp_path, main, quay=quay)
    assert solution.verdict == "winnable"
    assert [it.way.labels[-1] for it in solution.dead_ends] == ["b", None]


@pytest.mark.slow
def test_a_counter_that_leaps_over_the_number_that_matters(tmp_path):
    quay = """Thing "heap" { use = function() state.coins = state.coins + 10 end }
    Thing "toll" { use = function() state.coins = math.max(0, state.coins - 1) end }
    Thing "imp" { talk = function() state.is_cursed = state.is_cursed or state.coins == 13 end }
    Thing "door" { use = function() if not state.is_cursed then win() end end }"""
    solution = solved(tmp_path, 'state = Global "state" { coins = 0 }', quay=quay)
    assert [way[-1] for way in dead_ends(solution)] == ["talk imp"]


@pytest.mark.slow
@pytest.mark.parametrize("first", ["{}", "{ [7] = true }"])
def test_a_list_with_holes(tmp_path, first):
    quay = """for i = 1, 3 do
      Thing("slot" .. i) { use = function() state.slots[i] = not state.slots[i] or nil end }
    end
    Thing "door" { look = function() say(#state.slots .. " slots") end, use = function()
      if state.slots[1] and not state.slots[2] and state.slots[3] then win() end
    end }"""
    solution = solved(tmp_path, STATE + f"state.slots = {first}", quay=quay)
    assert wins(tmp_path, solution) == ["use slot1", "use slot3", "use door"]


@pytest.mark.slow
def test_a_list_that_is_replaced_before_its_length_is_first_asked_for(tmp_path):
    quay = """Thing "fill" { use = function() state.list = { "fish" } end }
    Thing "up" { exit = "tower" }"""
    tower = """Thing "empty" { use = function() state.list = {} end } Thing "down" { exit = "quay" }
    Thing "door" { use = function() if #state.list > 0 then win() end end }"""
    solution = solved(tmp_path, STATE + "state.list = {}", quay=quay, tower=tower)
    assert wins(tmp_path, solution) == ["use fill", "go up", "use door"]


@pytest.mark.slow
def test_a_list_that_is_filled_in_any_order(tmp_path):
    quay = """for i = 1, 3 do Thing("slot" .. i) { use = function() state.slots[i] = true end } end
    Thing "door" { use = function() if #state.slots == 3 then win() end end }"""
    assert len(wins(tmp_path, solved(tmp_path, STATE + "state.slots = {}", quay=quay))) == 4


@pytest.mark.slow
def test_a_counter_that_stops_rising_far_below_its_start(tmp_path):
    quay = """Thing "lee" { use = function() state.mood = state.mood - 1 end,
      talk = function() if state.mood > -30 then state.mood = state.mood + 1 end end }
    Thing "door" { use = function() if state.mood >= 3 then win() end end }"""
    assert dead_ends(solved(tmp_path, STATE + "state.mood = 0", quay=quay)) == [["use lee"] * 30]


@pytest.mark.slow
def test_a_record_that_has_moved_up_its_list(tmp_path):
    main = STATE + 'state.jobs = { { name = "mop" }, { name = "fish" } }'
    quay = """Thing "boss" { talk = function() table.remove(state.jobs, 1) end, use = function()
      local job = state.jobs[1]
      if job and job.name == "fish" then if job.is_done then win() end job.is_done = true end
    end, look = function() if not state.jobs[1] then lose() end end }"""
    solution = solved(tmp_path, main, quay=quay)
    assert solution.walkthrough.commands == ["talk boss", "use boss", "use boss"]


@pytest.mark.slow
def test_a_walkthrough_answers_what_is_asked_after_the_win(tmp_path):
    quay = 'Thing "door" { use = function() win() choose { "Bow" } end }'
    assert wins(tmp_path, solved(tmp_path, quay=quay)) == ["use door", "1"]
