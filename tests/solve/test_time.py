"""Timers, waiting, and scripts that run beside the player."""

import pytest

from solve.solving import DOOR, KEY, STATE, dead_ends, solved, wins

GATE = """local gate = Thing "gate" { shut = function() state.open = false end }
function gate.use() if state.open then win() end end
Thing "lever" { use = function()
  if state.open or state.broken then return end
  state.open, state.broken = true, %s
  after(%d, gate, "shut")
  wait(5)
end }"""


def test_a_window_that_can_be_opened_again(tmp_path):
    solution = solved(tmp_path, quay=GATE % ("false", 20))
    assert wins(tmp_path, solution) == ["use lever", "use gate"]


def test_a_window_that_opens_once(tmp_path):
    solution = solved(tmp_path, quay=GATE % ("true", 20))
    assert dead_ends(solution) == [["use lever", "/wait 15"]]


def test_a_window_that_is_too_short(tmp_path):
    assert solved(tmp_path, quay=GATE % ("false", 4)).verdict == "unwinnable"


def test_waiting_is_a_move(tmp_path):
    quay = """local ferry = Thing "ferry" { hidden = true, use = function() win() end }
    function ferry:dock() self.hidden = false end
    Room "quay" { enter = function() after(600, ferry, "dock") end }"""
    assert wins(tmp_path, solved(tmp_path, quay=quay)) == ["/wait 600", "use ferry"]


def test_the_quick_way_is_found_though_the_slow_one_is_as_short(tmp_path):
    quay = """local quay = Room "quay" { flood = function() lose() end }
    function quay:enter() after(30, self, "flood") end
    Thing "mud" { go = function() wait(25) player:go "tower" end }
    Thing "path" { exit = "tower" }"""
    tower = 'Thing "bell" { use = function() wait(10) win() end }'
    assert wins(tmp_path, solved(tmp_path, quay=quay, tower=tower)) == ["go path", "use bell"]


def test_a_command_that_must_be_under_way_when_a_timer_fires(tmp_path):
    quay = """local quay = Room "quay" { bolt = function() if state.flying then win() end end }
    function quay:enter() after(60, self, "bolt") end
    Thing "kite" { use = function() state.flying = true wait(2) state.flying = false end }"""
    solution = solved(tmp_path, quay=quay)
    assert solution.walkthrough.commands == ["/wait 59.9", "use kite"]


@pytest.mark.parametrize(
    "tide",
    [
        "while true do\n wait(50)\n state.low = not state.low\n end",
        "while true do wait(45) wait(45) state.low = true wait(9) state.low = false end",
    ],
)
def test_a_background_script_that_never_rests(tmp_path, tide):
    quay = f"""Room "quay" {{ enter = function() start(function()\n{tide}\nend) end }}
    Thing "sands" {{ use = function() if state.low and player:has "key" then win() end end }}
    Thing "well" {{ with = {{ key = function(_, key) key:remove() end }} }}"""
    solution = solved(tmp_path, quay=quay + KEY)
    assert (solution.verdict, solution.walkthrough.commands[-1]) == ("winnable", "use sands")
    assert dead_ends(solution) == [["take key", "use key with well"]]


def test_a_clock_that_ticks_for_ever_adds_few_states(tmp_path):
    quay = """local quay = Room "quay" { hours = 0 }
    function quay:tick()
      self.hours = self.hours + 1
      after(7, self, "tick")
    end
    function quay:enter() self:tick() end
    Thing "gull" { look = function() say "A gull." end }"""
    solution = solved(tmp_path, quay=quay + KEY + DOOR)
    assert wins(tmp_path, solution) and solution.states < 10


def test_what_only_the_window_is_quick_enough_for_is_not_called_impossible(tmp_path):
    quay = """Thing "bell" { use = function()
      start(function() state.away = true wait(10) state.away = false end)
    end }
    Thing "gate" { use = function() if state.away then win() end end }"""
    solution = solved(tmp_path, quay=quay)
    assert solution.verdict == "inconclusive"
    assert "sooner in the window" in " ".join(solution.reasons)


def test_a_story_that_an_ambient_script_starts(tmp_path):
    quay = """local key = Thing "key" { hidden = true, take = true }
    function key:wash_up() self.hidden = false end
    Room "quay" { setup = function() ambient(function() wait(30) start(key, "wash_up") end) end }"""
    solution = solved(tmp_path, quay=quay + DOOR)
    assert wins(tmp_path, solution) == ["/wait 30", "take key", "use key with door"]


GUARD = 'guard = Npc "guard" { room = "quay", x = 10, y = 100 } ' + STATE
SAFE = 'Thing "safe" { use = function() if %s then win() end end }\n'


def patrol(away, back, seconds=10):
    return f"""Room "quay" {{ setup = function()
      ambient(function() while true do wait(0.1) end end)
      ambient(function() while true do wait({seconds}) {away} wait(10) {back} end end)
    end }}\n"""


@pytest.mark.parametrize(
    ("away", "back", "test"),
    [
        ("guard:walk_to(200, 100)", "guard:walk_to(10, 100)", "guard.x > 100"),
        ('guard:face "north"', 'guard:face "south"', 'guard.facing == "north"'),
        ('guard.animation = "nap"', "guard.animation = nil", "guard.animation"),
        ("guard.room = nil", 'guard.room = "quay"', "not guard.room"),
    ],
)
def test_waiting_until_an_ambient_script_has_moved_a_guard(tmp_path, away, back, test):
    quay = patrol(away, back, seconds=70) + SAFE % f'{test} and player:has "key"'
    commands = wins(tmp_path, solved(tmp_path, GUARD, quay=quay + KEY))
    assert (len(commands), commands[-1]) == (3, "use safe")


def test_a_story_that_an_ambient_script_starts_late_and_only_on_a_condition(tmp_path):
    quay = """local key = Thing "key" { hidden = true, take = true }
    function key:wash_up() self.hidden = false end
    Thing "net" { use = function() state.cast = true end }
    Room "quay" { setup = function() ambient(function()
      while true do wait(500) if state.cast then start(key, "wash_up") end end
    end) end }"""
    commands = wins(tmp_path, solved(tmp_path, quay=quay + DOOR))
    assert commands == ["use net", "/wait 500", "take key", "use key with door"]


def test_a_chance_that_an_ambient_script_ends_for_good_is_one_dead_end(tmp_path):
    quay = 'Room "quay" { setup = function() ambient(function() wait(5) guard:go "tower" end) end }'
    solution = solved(tmp_path, GUARD + "function guard:talk() win() end", quay=quay, tower="")
    assert dead_ends(solution) == [["/wait 5"]]


def test_a_guard_whom_no_handler_minds_leaves_no_doubt(tmp_path):
    quay = patrol("guard:walk_to(200, 100)", "guard:walk_to(10, 100)") + SAFE % "false"
    solution = solved(tmp_path, GUARD, quay=quay)
    assert (solution.verdict, solution.states) == ("unwinnable", 1)


@pytest.mark.parametrize("setup", ["", "turn()"])
def test_an_ambient_script_that_a_verb_starts(tmp_path, setup):
    quay = f"""local function turn() ambient(function() wait(10) guard:face "north" end) end
    Room "quay" {{ setup = function() if state.rung then {setup} end end }}
    Thing "bell" {{ use = function() state.rung = true turn() end }}"""
    solution = solved(tmp_path, GUARD, quay=quay + SAFE % 'guard.facing == "north"')
    assert wins(tmp_path, solution) == ["use bell", "/wait 10", "use safe"]


RACE = """local quay = Room "quay" { flood = function() lose() end }
Thing "boots" { use = function() state.ready = true end }
Thing "gun" { use = function() after(10, quay, "flood") player:go "sands" end }"""


@pytest.mark.parametrize("delay", ["wait(8)", 'say(("Puff. "):rep(20))'])
def test_a_field_that_only_saves_time(tmp_path, delay):
    sands = f"""Thing "run" {{ go = function()
      if not state.ready then {delay} end
      player:go "isle"
    end }}"""
    isle = 'Thing "bell" { use = function() wait(5) win() end }'
    solution = solved(tmp_path, quay=RACE, sands=sands, isle=isle)
    assert wins(tmp_path, solution) == ["use boots", "use gun", "go run", "use bell"]


def test_words_that_decide_no_race_add_no_states(tmp_path):
    gull = """Thing "gull" { look = function(self)
      self.looks = (self.looks or 0) + 1
      if self.looks == 3 then say "That gull again." end
    end }"""
    plain = solved(tmp_path, quay=GATE % ("false", 20))
    solution = solved(tmp_path, quay=GATE % ("false", 20) + gull)
    assert wins(tmp_path, solution) and solution.states == plain.states


@pytest.mark.slow
@pytest.mark.parametrize(("seconds", "found"), [(60, []), (300, [["take berry"]])])
def test_a_loss_that_is_long_in_coming_is_a_dead_end(tmp_path, seconds, found):
    quay = f"""Thing "berry" {{ bite = function() lose() end, take = function(self)
      if not state.is_sick then after({seconds}, self, "bite") end
      state.is_sick = true
    end }}
    Thing "door" {{ use = function() if not state.is_sick then win() end end }}"""
    assert dead_ends(solved(tmp_path, quay=quay)) == found


@pytest.mark.slow
def test_the_timer_of_a_removed_spawn_does_nothing_to_the_next(tmp_path):
    main = STATE + 'Egg = Thing.template "egg" { hatch = function() win() end }'
    quay = """Thing "hen" { take = function() if state.egg then state.egg:remove() end end,
      use = function()
        if state.egg and not state.egg.removed then return end
        state.egg = nil
        state.egg = Egg:spawn { room = "quay" }
        if not state.has_laid then after(20, state.egg, "hatch") end
        state.has_laid = true
      end }"""
    assert dead_ends(solved(tmp_path, main, quay=quay)) == [["use hen", "take hen"]]
