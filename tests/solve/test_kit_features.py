"""Own verbs, players, panels, floors and typed text are searched, or said to be beyond it."""

import pytest

from check.checking import found
from solve.solving import DOOR, KEY, STATE, dead_ends, solved, wins
from support import kit_game

pytestmark = pytest.mark.slow

WALKER = 'player = Player "ines" { room = "quay", x = 20, y = 50 }\n'
TWO = 'ada = Player "ada" { room = "quay" } ben = Player "ben" { room = "quay" }\n'
PRIZE = 'Thing "prize" { x = 280, y = 50, use = function() win() end }\n'
FLOOR = 'Room "quay" { walk = { { 0, 0, 300, 0, 300, 99, 0, 99 } } }\n'


def test_a_games_own_verbs_are_moves(tmp_path):
    main = 'Verb "tie" { preposition = "to" } Verb "pull" {}'
    quay = """Thing "rope" { take = true }
    Thing "post" { tie = { rope = function(self) self.tied = true end, hat = "No." },
      pull = function(self) if self.tied then win() end end }"""
    solution = solved(tmp_path, main, quay=quay)
    assert wins(tmp_path, solution) == ["take rope", "tie rope to post", "pull post"]
    assert [it.name for it in solution.unreached] == ["thing quay/post: tie.hat"]


def test_it_matters_which_player_carries_a_thing(tmp_path):
    quay = """Thing "key" { take = function(key) ada:pick_up(key) end }
    Thing "door" { with = { key = function() if Player.current() == ben then win() end end } }"""
    way = wins(tmp_path, solved(tmp_path, TWO, quay=quay))
    assert way == ["take key", "use key with ben", "switch ben", "use key with door"]


def test_a_gift_to_one_who_cannot_be_played_is_a_dead_end(tmp_path):
    solution = solved(tmp_path, TWO + "ben.selectable = false", quay=KEY + DOOR)
    assert dead_ends(solution) == [["take key", "use key with ben"]]
    assert "thing quay/key is carried by ben" in solution.dead_ends[0].changes


PAD = """Closeup "pad" { leave = function() state.code = "" end }
for _, name in ipairs { "a", "b" } do
  Thing(name) { use = function()
    state.code = string.sub(state.code .. name, -2)
    if state.code == "ba" then state.open = true end
  end }
end"""
SAFE = """Thing "pad" { use = function() show "pad" end }
Thing "safe" { use = function() if state.open then win() end end }"""


def test_a_close_up_is_opened_worked_and_left(tmp_path):
    solution = solved(tmp_path, STATE + 'state.code = ""', quay=SAFE, pad=PAD)
    assert wins(tmp_path, solution) == ["use pad", "use b", "use a", "back", "use safe"]
    assert solution.unreached == []


def test_check_plays_in_a_close_up_and_visits_one_that_play_never_opens(tmp_path):
    never = """Closeup "never" { setup = function() ambient(function() while true do wait(1)
    state.ticks = 1 end end) end }"""
    pad = PAD + '\nThing "knob" { drag = function() say(nil) end }'
    kit_game(tmp_path, STATE + 'state.code = ""', quay=SAFE, pad=pad, never=never)
    assert sorted(found(tmp_path, random_turns=10)) == [
        ("ambient-write", "rooms/never.lua:2"),
        ("script-error", "rooms/pad.lua:8"),
    ]


@pytest.mark.parametrize(
    ("test", "verdict"),
    [("x > 95", "winnable"), ("x > 40 and x < 50", "winnable"), ("x * x == 49", "inconclusive")],
)
def test_drags_are_sampled(tmp_path, test, verdict):
    main = f"""Overlay "o" {{}} show "o" Thing "slot" {{ room = "o", x = 100, y = 9 }}
    Thing "coin" {{ room = "o", drag = function(_, x) if {test} then win() end end }}"""
    solution = solved(tmp_path, main)
    assert solution.verdict == verdict
    assert "dragged anywhere" in " ".join(solution.reasons + solution.assumptions)


@pytest.mark.parametrize(
    ("test", "verdict"), [("true", "winnable"), ("actor.x == 77", "inconclusive")]
)
def test_a_region_is_walked_into(tmp_path, test, verdict):
    quay = f"""Region "plate" {{ area = {{ 100, 0, 20, 20 }},
      enter = function(_, actor) if {test} then win() end end }}"""
    assert solved(tmp_path, WALKER, quay=quay).verdict == verdict


@pytest.mark.parametrize("change", ["rock.y = 500", "rock.footprint = nil", 'rock.room = "tower"'])
def test_a_footprint_bars_the_way_until_another_room_clears_it(tmp_path, change):
    quay = FLOOR + PRIZE + 'Thing "up" { x = 9, y = 50, exit = "tower" }'
    quay += 'Thing "rock" { x = 150, y = 50, footprint = { -9, -60, 18, 120 } }'
    tower = f"""local rock = Thing.get "quay/rock"
    Thing "lever" {{ use = function() {change} end }}
    Thing "down" {{ exit = "quay", arrive = {{ x = 20, y = 50 }} }}"""
    way = wins(tmp_path, solved(tmp_path, WALKER, quay=quay, tower=tower))
    assert way == ["go up", "use lever", "go down", "use prize"]


def test_it_matters_which_island_the_player_is_on(tmp_path):
    islands = "{ { 0, 0, 99, 0, 99, 99, 0, 99 } }, { { 200, 0, 300, 0, 300, 99, 200, 99 } }"
    quay = f'Room "quay" {{ walk = {{ {islands} }} }}' + PRIZE
    assert solved(tmp_path, WALKER, quay=quay).verdict == "unwinnable"
    quay += 'Thing "vine" { x = 50, y = 50, use = function() player.x = 250 end }'
    assert wins(tmp_path, solved(tmp_path, WALKER, quay=quay)) == ["use vine", "use prize"]


@pytest.mark.parametrize(
    ("word", "verdict"), [('"moon"', "winnable"), ('("noom"):reverse()', "inconclusive")]
)
def test_typed_answers_are_sampled(tmp_path, word, verdict):
    quay = f'Thing "door" {{ use = function() if ask "Word?" == {word} then win() end end }}'
    assert solved(tmp_path, quay=quay).verdict == verdict


def test_a_position_that_a_script_asks_for_matters(tmp_path):
    quay = """Thing "far" { x = 200, y = 50 }
    Thing "bell" { look = function() if player:current_position() > 150 then win() end end }"""
    assert wins(tmp_path, solved(tmp_path, WALKER, quay=quay)) == ["go far", "look bell"]


def test_a_floor_matters_if_a_script_asks_whether_a_walk_got_there(tmp_path):
    quay = """local room = Room "quay" { walk = { { 0, 0, 99, 0, 99, 99, 0, 99 } } }
    Thing "plank" { use = function() room.walk = { { 0, 0, 300, 0, 300, 99, 0, 99 } } end }
    Thing "jump" { use = function() if select(2, player:walk_to(250, 50)) then win() end end }"""
    assert wins(tmp_path, solved(tmp_path, WALKER, quay=quay)) == ["use plank", "use jump"]


def test_what_a_cutaway_shows_has_been_reached(tmp_path):
    quay = 'Thing "a" { use = function() cutaway("den", function() say "Ha." end) win() end }'
    assert solved(tmp_path, quay=quay, den='Thing "throne" {}').unreached == []


def test_a_follower_is_led_to_another_room(tmp_path):
    main = (
        """dog = Npc "dog" { room = "quay", talk = function(it) it:start_following(player) end }"""
    )
    tower = """Thing "down" { exit = "quay" }
    Thing "hole" { use = function() if dog.room == "tower" then win() end end }"""
    solution = solved(tmp_path, main, quay='Thing "up" { exit = "tower" }', tower=tower)
    assert wins(tmp_path, solution) == ["talk dog", "go up", "use hole"]


def test_control_passes_to_a_player_in_another_room(tmp_path):
    main = TWO.replace('"ben" { room = "quay"', '"ben" { room = "cell"')
    quay = KEY + 'Thing "hatch" { with = { key = function(_, key) ben:pick_up(key) end } }'
    way = wins(tmp_path, solved(tmp_path, main, quay=quay, cell=DOOR))
    assert way == ["take key", "use key with hatch", "switch ben", "use key with door"]


def test_a_deadly_region_is_walked_round(tmp_path):
    pit = 'Region "pit" { area = { 140, 30, 20, 40 }, enter = function() lose() end }'
    assert wins(tmp_path, solved(tmp_path, WALKER, quay=FLOOR + PRIZE + pit))[-1] == "use prize"


def test_all_that_one_move_spawns_are_told_apart(tmp_path):
    main = 'Rat = Npc.template "rat" { use = function(self) self:remove() end }'
    quay = """local quay = Room "quay" {}
    function quay:enter() for _ = 1, 5 do Rat:spawn { room = "quay" } end end
    Thing "door" { use = function() if #quay:npcs() == 0 then win() end end }"""
    assert len(wins(tmp_path, solved(tmp_path, main, quay=quay))) == 6


def test_losing_any_spawn_in_one_way_is_one_dead_end(tmp_path):
    main = 'Key = Thing.template "key" { take = true }'
    quay = """Room "quay" { enter = function() for _ = 1, 2 do Key:spawn { room = "quay" } end end }
    Thing "well" { with = { key = function(_, key) key:remove() end } }
    Thing "door" { use = function() if #player.inventory == 2 then win() end end }"""
    assert len(solved(tmp_path, main, quay=quay).dead_ends) == 1


def test_a_refusal_to_reach_may_change_the_game(tmp_path):
    main = WALKER + "player.refusals = { reach = function() win() end }"
    islands = "{ { 0, 0, 99, 0, 99, 99, 0, 99 } }, { { 200, 0, 300, 0, 300, 99, 200, 99 } }"
    quay = f'Room "quay" {{ walk = {{ {islands} }} }} Thing "cup" {{ x = 250, y = 50 }}'
    assert wins(tmp_path, solved(tmp_path, main, quay=quay)) == ["go cup"]


def test_handlers_for_items_may_be_inherited(tmp_path):
    door = """local locks = { key = function() win() end }
    Thing "door" { with = setmetatable({}, { __index = locks }) }"""
    assert wins(tmp_path, solved(tmp_path, quay=KEY + door)) == ["take key", "use key with door"]


def test_a_journal_is_not_taken_for_a_code(tmp_path):
    quay = """for i = 1, 9 do
      Thing("clue" .. i) { look = function() state.notes = state.notes .. "I saw clue " .. i end }
    end
    Thing "door" { use = function() win() end, take = function(door) door:remove() end }"""
    solution = solved(tmp_path, STATE + 'state.notes = ""', quay=quay)
    assert (solution.verdict, dead_ends(solution)) == ("winnable", [["take door"]])


def test_a_move_that_spawns_and_rolls_dice_is_followed(tmp_path):
    main = STATE + 'Orb = Thing.template "orb" { use = function(orb) orb:remove() end }'
    quay = """Thing "well" { use = function()
      local last = state.orb
      if last and not last.removed then return end
      state.orb, state.is_lucky = Orb:spawn { room = "quay" }, math.random(2) == 1 and last ~= nil
    end }
    Thing "door" { use = function() if state.is_lucky then win() end end }"""
    way = wins(tmp_path, solved(tmp_path, main, quay=quay))
    assert way == ["use well", "use orb", "use well", "use door"]
