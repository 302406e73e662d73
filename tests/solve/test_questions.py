"""Games that ask, and games that keep a timer's handle."""

import pytest

from solve.solving import DOOR, dead_ends, solved, wins

pytestmark = pytest.mark.slow

SAFE = """
Thing "safe" { use = function()
  if choose { "Kick", "Dial" } == 1 then return end
  if ask "Word?" == "swordfish" and tonumber(ask "Code?") == state.code then win() end
end }
"""

FUSE = """
Thing "fuse" { use = function() cancel(state.fuse) state.fuse = after(60, state, "boom") end }
Thing "door" { use = function() if cancel(state.fuse) then win() end end }
"""


def test_answers_are_found_in_the_asking_function_and_the_fields_that_it_names(tmp_path):
    solution = solved(tmp_path, 'state = Global "state" { code = 4711 }', quay=SAFE)
    assert list(wins(tmp_path, solution)) == ["use safe", "2", "swordfish", "4711"]


def test_a_timer_that_is_set_again_makes_no_new_state(tmp_path):
    main = 'state = Global "state" { boom = "Pop." }'
    solution = solved(tmp_path, main, states=20, quay=FUSE)
    assert list(wins(tmp_path, solution)) == ["use fuse", "use door"]


def test_answers_are_found_in_a_table_in_which_the_answer_is_looked_up(tmp_path):
    main = 'WORDS = { ["open " .. "sesame"] = true } function knows(word) return WORDS[word] end'
    quay = 'Thing "cave" { talk = function() if knows(ask "Word?") then win() end end }'
    assert wins(tmp_path, solved(tmp_path, main, quay=quay)) == ["talk cave", "open sesame"]


def test_a_code_that_is_rolled_for_each_game(tmp_path):
    quay = """Room "quay" { enter = function() state.pin = math.random(1000, 9999) end }
    Thing "safe" { use = function() if tonumber(ask "Pin?") == state.pin then win() end end }"""
    assert len(wins(tmp_path, solved(tmp_path, quay=quay))) == 2


def test_an_answer_that_waits_in_an_expression_for_the_next(tmp_path):
    quay = """local function pick() return choose { "One", "Two" } end
    Thing "dial" { use = function() if pick() * 10 + pick() == 21 then win() end end }"""
    assert wins(tmp_path, solved(tmp_path, quay=quay)) == ["use dial", "2", "1"]


def test_options_that_ask_the_same_question_go_on_differently(tmp_path):
    quay = """local function sure() choose { "Yes", "Indeed" } end
    local chat = Dialogue "lee" {
      start = { { id = "a", "A", run = sure, to = "end" },
        { id = "b", "B", run = sure, to = "b" } },
      b = { { id = "win", "Win", run = function() win() end, to = "end" } } }
    Thing "lee" { talk = function() chat:run() end }"""
    assert wins(tmp_path, solved(tmp_path, quay=quay)) == ["talk lee", "2", "1", "1"]


def test_exits_that_ask_the_same_question_lead_to_different_rooms(tmp_path):
    quay = """Room "quay" { leave = function() choose { "Bye" } end }
    Thing "a" { exit = "a" } Thing "b" { exit = "b" }"""
    rooms = {"a": 'Thing "out" { exit = "quay" }', "b": 'Room "b" { enter = function() win() end }'}
    assert wins(tmp_path, solved(tmp_path, quay=quay, **rooms)) == ["go b", "1"]


@pytest.mark.parametrize("fields", ["'A', when = above", "function() return above() and 'A' end"])
def test_an_error_in_an_options_condition_or_words(tmp_path, fields):
    quay = f"""local function above() return state.n > 0 end
    local chat = Dialogue "lee" {{ start = {{
      {{ id = "a", once = true, {fields} }}, {{ id = "bye", "Bye", to = "end" }} }} }}
    Thing "lee" {{ talk = function() chat:run() end, use = function() state.n = nil end }}
    Thing "door" {{ use = function() win() end }}"""
    solution = solved(tmp_path, 'state = Global "state" { n = 1 }', quay=quay)
    assert solution.verdict == "winnable"
    assert [it.way.commands for it in solution.errors] == [["use lee", "talk lee"]]


@pytest.mark.parametrize(
    ("test", "answer"),
    [
        ('text:lower():find("towel", 1, true)', "towel"),
        ('text:match "^%s*an? echo%.?$"', "a echo"),
        ("text == 'it\\'s me'", "it's me"),
        (f'text == "{"la " * 20}la"', "la " * 20 + "la"),
        ("text == table.concat(state.digits)", "312"),
    ],
)
def test_answers_are_found_in_patterns_and_lists(tmp_path, test, answer):
    main = f"""state = Global "state" {{ digits = {{ 3, 1, 2 }} }}
    function is_right(text) return {test} end"""
    quay = 'Thing "cave" { talk = function() if is_right(ask "Word?") then win() end end }'
    assert wins(tmp_path, solved(tmp_path, main, quay=quay)) == ["talk cave", answer]


def test_a_number_between_two_limits(tmp_path):
    quay = """Thing "imp" { talk = function()
      local bid = tonumber(ask "Bid?") or 0
      if bid > 50 and bid < 60 then win() end
    end }"""
    assert wins(tmp_path, solved(tmp_path, quay=quay)) == ["talk imp", "51"]


def test_a_field_that_decides_only_which_answer_is_right(tmp_path):
    quay = """Room "quay" { enter = function() state.is_day = true end }
    Thing "cave" { talk = function()
      if ask "Word?" == (state.is_day and "sun" or "moon") then win() end
    end }"""
    assert wins(tmp_path, solved(tmp_path, quay=quay)) == ["talk cave", "sun"]


def test_the_same_words_at_two_questions_are_two_dead_ends(tmp_path):
    quay = """local key = Thing "key" { take = true }
    Thing "imp" { talk = function() if choose { "Yes", "No" } == 1 then key:remove() end end }
    Thing "elf" { talk = function() if choose { "Yes", "No" } == 1 then key:remove() end end }"""
    found = dead_ends(solved(tmp_path, quay=quay + DOOR))
    assert sorted(found) == [["talk elf", "1"], ["talk imp", "1"]]


def test_a_spent_handle_cancels_no_later_timer(tmp_path):
    quay = """local bell = Thing "bell" { ring = function() win() end }
    Thing "fuse" { talk = function(self) cancel(self.old) end, use = function(self)
      if self.old then return end
      self.old = after(10, bell, "ring")
      cancel(self.old)
      after(10, bell, "ring")
    end }"""
    assert wins(tmp_path, solved(tmp_path, quay=quay)) == ["use fuse", "/wait 10"]


def test_an_option_that_two_nodes_share(tmp_path):
    quay = """local bye = { id = "bye", "Bye", to = "end" }
    local chat = Dialogue "lee" { start = { bye, { id = "on", "On", to = "two" } },
      two = { bye, { id = "win", "Win", run = function() win() end, to = "end" } } }
    Thing "lee" { talk = function() chat:run() end }"""
    solution = solved(tmp_path, quay=quay)
    assert wins(tmp_path, solution) == ["talk lee", "2", "2"]
    assert solution.unreached == []


def test_a_choice_that_lists_the_inventory_in_the_order_of_taking(tmp_path):
    quay = """Thing "a" { take = function(a) if player:has "b" then player:pick_up(a) end end }
    Thing "b" { take = true }
    Thing "gift" { use = function() player:pick_up "a" lose() end }
    Thing "pawn" { talk = function()
      local names = { "Nothing" }
      for _, it in ipairs(player.inventory) do table.insert(names, it.name) end
      if names[choose(names)] == "a" then win() end
    end }"""
    assert wins(tmp_path, solved(tmp_path, quay=quay)) == ["take b", "take a", "talk pawn", "3"]
