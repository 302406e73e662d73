"""Games that ask, and games that keep a timer's handle."""

from solve.solving import solved, wins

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
