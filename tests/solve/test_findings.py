"""Each kind of finding is planted and named, and its sound twin gets none."""

import pytest

from moonkeep.core.errors import ScriptError
from moonkeep.core.vm import Limits
from moonkeep.kinds.registry import open_game
from moonkeep.tools.solve import prospects, replay
from solve.solving import DOOR, KEY, STATE, dead_ends, played, solved, wins
from support import do, kit_game, started

WELL = 'Thing "well" { with = { key = function(_, key) %s end } }\n'


def test_the_walkthrough_is_the_shortest(tmp_path):
    solution = solved(
        tmp_path,
        quay=KEY + 'Thing "lane" { exit = "lane" } Thing "ladder" { exit = "tower" }',
        lane='Thing "stairs" { exit = "tower" } Thing "back" { exit = "quay" }',
        tower=DOOR + 'Thing "back" { exit = "quay" }',
    )
    assert wins(tmp_path, solution) == ["take key", "go ladder", "use key with door"]
    assert solution.unreached == solution.assumptions == []


def test_losing_the_key_is_a_dead_end(tmp_path):
    solution = solved(tmp_path, quay=KEY + DOOR + WELL % "key:remove()")
    assert dead_ends(solution) == [["take key", "use key with well"]]
    assert "thing quay/key is no longer carried" in solution.dead_ends[0].changes
    assert solution.verdict == "winnable" and not solution.is_clean


@pytest.mark.parametrize("twin", ["player:drop(key)", "key:remove() lose()"])
def test_it_is_none_if_the_key_comes_back_or_the_game_is_lost(tmp_path, twin):
    assert wins(tmp_path, solved(tmp_path, quay=KEY + DOOR + WELL % twin))


def test_each_dead_end_is_told_once_by_its_shortest_way(tmp_path):
    chute = 'Thing "chute" { exit = "tower" } Thing "hat" { take = true }'
    solution = solved(tmp_path, quay=KEY + chute + WELL % "key:remove()", tower=DOOR)
    assert dead_ends(solution) == [["go chute"], ["take key", "use key with well"]]
    assert played(tmp_path, solution.dead_ends[0].way).room == "tower"


def test_a_game_that_cannot_be_won(tmp_path):
    solution = solved(tmp_path, quay='Thing "key" { take = "Too heavy." }' + DOOR)
    assert (solution.verdict, solution.walkthrough, solution.dead_ends) == ("unwinnable", None, [])


def test_a_script_error_is_named_with_the_way_to_it(tmp_path):
    solution = solved(tmp_path, quay=KEY + DOOR + WELL % "state.depth = state.depth + 1")
    (failure,) = solution.errors
    assert failure.message.startswith("rooms/quay.lua:3: attempt to perform arithmetic")
    assert failure.way.commands == ["take key", "use key with well"]
    with pytest.raises(ScriptError, match="arithmetic"):
        played(tmp_path, failure.way)
    assert not solution.is_clean


def test_an_error_that_only_a_third_look_meets(tmp_path):
    gull = """Thing "gull" { looks = 0, look = function(self)
      self.looks = self.looks + 1
      say(({ "A gull.", "Still a gull." })[%s])
    end }"""
    (failure,) = solved(tmp_path, quay=KEY + DOOR + gull % "self.looks").errors
    assert failure.way.commands == ["look gull"] * 3
    assert wins(tmp_path, solved(tmp_path, quay=KEY + DOOR + gull % "math.min(self.looks, 2)"))


def test_an_error_in_the_opening(tmp_path):
    solution = solved(tmp_path, quay='Room "quay" { enter = function() error "no" end }')
    assert [(it.message, it.way.commands) for it in solution.errors] == [
        ("rooms/quay.lua:1: no", [])
    ]


@pytest.mark.parametrize("open_", [False, True])
def test_what_can_never_be_reached(tmp_path, open_):
    main = f"""{STATE} Gull = Npc.template "gull" {{ room = "quay" }}
    local chat = Dialogue "lee" {{ start = {{
      {{ id = "secret", "Psst.", when = function() return {str(open_).lower()} end, run = function()
        if not state.told then Gull:spawn {{}} end
        state.told, Thing.get("quay/hatch").hidden = true, false
      end }},
      {{ id = "bye", "Bye.", to = "end" }},
    }} }}
    Npc "lee" {{ room = "quay", talk = function() chat:run() end, with = {{ gold = "Ta." }} }}"""
    solution = solved(
        tmp_path,
        main,
        quay=KEY + DOOR + 'Thing "hatch" { exit = "vault", hidden = true, look = "Oak." }',
        vault='Thing "gold" { take = true } Thing "up" { exit = "quay" }',
    )
    assert solution.is_clean
    assert {(it.kind, it.name, it.place) for it in solution.unreached} == (
        set()
        if open_
        else {
            ("room", "room vault", "rooms/vault.lua:1"),
            ("thing", "thing quay/hatch", "rooms/quay.lua:3"),
            ("thing", "template npc/gull", "main.lua:2"),
            ("option", "dialogue lee: start.secret", "main.lua:3"),
            ("handler", "npc lee: with.gold", "main.lua:10"),
        }
    )


def test_a_dialogue_choice_can_be_a_dead_end(tmp_path):
    main = """state = Global "state" {}
    local chat = Dialogue "lee" { start = {
      { id = "who", "Who are you?", once = true, run = "Lee." },
      { id = "rude", "Nice hat.", once = true, run = function() state.cross = true end },
      { id = "ferry", "Row me over.", when = function() return not state.cross end, run = win },
      { id = "bye", "Bye.", to = "end" },
    } }
    Npc "lee" { room = "quay", talk = function() chat:run() end }"""
    solution = solved(tmp_path, main.replace("run = win", 'to = "end", run = function() win() end'))
    assert solution.walkthrough.commands == ["talk lee", "3"]
    assert dead_ends(solution) == [["talk lee", "2"]]
    assert solution.dead_ends[0].way.labels == [None, "Nice hat."]


def test_stopping_early_is_inconclusive_even_with_a_win_in_hand(tmp_path):
    hats = "".join(f'Thing "hat{number}" {{ take = true }}' for number in range(6))
    solution = solved(tmp_path, quay='Thing "bell" { use = function() win() end }' + hats, states=9)
    assert (solution.verdict, solution.unreached) == ("inconclusive", [])
    assert solution.walkthrough.commands == ["use bell"]
    assert "--states 9" in solution.reasons[0]


@pytest.mark.parametrize(
    ("declaration", "knocks"),
    [
        ("local n = 0", "n"),
        ("n = 0", "n"),
        ("local t = { deep = { n = 0 } }", "t.deep.n"),
        ("local t = { 0 }", "t[1]"),
        ('local C = register_class("C", { n = 0 })', "C.n"),
    ],
)
def test_a_files_variable_is_state(tmp_path, declaration, knocks):
    knock = f"{knocks} = ({knocks} + 1) % 4 if {knocks} == 2 then win() end"
    quay = f'{declaration}\nThing "door" {{ use = function() {knock} end }}'
    assert wins(tmp_path, solved(tmp_path, quay=quay)) == ["use door"] * 2


@pytest.mark.parametrize("held", ["mood", "state.mood", "list[1]"])
def test_constants_that_look_alike_are_told_apart(tmp_path, held):
    quay = f"""local CALM, CROSS, list, mood = {{}}, {{}}, {{}}
    Thing "cat" {{ use = function() {held} = {held} and CROSS or CALM end }}
    Thing "door" {{ use = function() if {held} == CROSS then win() end end }}"""
    assert wins(tmp_path, solved(tmp_path, quay=quay)) == ["use cat", "use cat", "use door"]


def test_a_local_that_two_scripts_share_is_state(tmp_path):
    quay = """Room "quay" { enter = function()
      local n = 0
      start(function() for _ = 1, 3 do wait(100) n = n + (state.on or 0) end end)
      start(function() wait(350) if n == 2 then win() else lose() end end)
    end }
    Thing "tap" { use = function() state.on = 1 end }"""
    solution = solved(tmp_path, quay=quay)
    assert played(tmp_path, solution.walkthrough).ended == "won"


@pytest.mark.parametrize(
    ("quay", "words"),
    [
        (
            """local knock = coroutine.wrap(function() coroutine.yield() coroutine.yield(1) end)
            Thing "door" { use = function() if knock() then win() end end }""",
            "a coroutine",
        ),
        (
            """local door, key = Thing "door" {}, Thing "key" {}
            Room "quay" { setup = function()
              local turned
              key.use = function() turned = true end
              door.use = function() if turned then win() end end
            end }""",
            "the local turned",
        ),
    ],
)
def test_state_that_no_save_holds_is_inconclusive(tmp_path, quay, words):
    solution = solved(tmp_path, quay=quay)
    assert solution.verdict == "inconclusive"
    assert words in " ".join(solution.reasons)


@pytest.mark.parametrize(
    "owner",
    [
        'Global "g" { v = setmetatable({}, register_class("V", { __index = methods })) }.v',
        'setmetatable(Global "g" {}, { __index = methods })',
        'persistable(methods, "global", "g")',
    ],
)
def test_a_local_behind_a_method_is_state(tmp_path, owner):
    main = f"""local broken
    do local methods = {{ smash = function() broken = true end,
      is_broken = function() return broken end }} owner = {owner} end"""
    quay = """Thing "vase" { use = function() owner.smash() end }
    Thing "door" { use = function() if not owner.is_broken() then win() end end }"""
    assert dead_ends(solved(tmp_path, main, quay=quay)) == [["use vase"]]


@pytest.mark.parametrize("write", ["G", "G.bag"])
def test_a_local_table_that_also_holds_a_saved_one(tmp_path, write):
    main = 'local G = { bag = Global "state" { bag = {} }.bag }\n'
    main += f'Thing "vase" {{ room = "quay", use = function() {write}.broken = true end }}'
    assert solved(tmp_path, main, quay=KEY + DOOR).verdict == "winnable"


def test_a_dead_end_tells_its_changes_in_an_authors_words(tmp_path):
    quay = """Room "quay" { enter = function()
      if math.random(2) == 2 then state.foe, state.debts = player, { { 1 } } end
    end }
    Thing "door" { use = function() if not (state.foe or state.debts) then win() end end }"""
    [dead_end] = solved(tmp_path, quay=quay).dead_ends
    assert "global state: foe = player ines" in dead_end.changes
    assert not [it for it in dead_end.changes if "engine" in it or "{" in it]


def test_a_profile_write_stays_in_the_state_that_made_it(tmp_path):
    quay = """Thing "pit" { use = function() profile.set("fell", true) %s end }
    Thing "door" { use = function() if profile.get "fell" then win() end end }"""
    solution = solved(tmp_path, quay=quay % "lose()")
    assert solution.verdict == "unwinnable"
    assert "profile" in solution.assumptions[0]
    assert wins(tmp_path, solved(tmp_path, quay=quay % "")) == ["use pit", "use door"]


def test_whether_a_save_can_still_be_won(tmp_path):
    chat = """local chat = Dialogue "well" { start = { { id = "bye", "Bye.", to = "end" } } }
    Thing "echo" { talk = function() chat:run() end }"""
    game = open_game(kit_game(tmp_path, STATE, quay=KEY + DOOR + WELL % "key:remove()" + chat))
    with started(tmp_path) as play:
        do(play, "take key", "talk echo")
        assert prospects(game, play.snapshot(), seconds=600).can_be_won is True
        assert prospects(game, play.snapshot(), seconds=-1).can_be_won is None
        do(play, "1", "use key with well")
        assert prospects(game, play.snapshot(), seconds=600).can_be_won is False


def test_a_handler_that_play_makes_is_followed(tmp_path):
    quay = """local door = Thing "door" {}
    Thing "lever" { use = function() door.use = function() win() end end }"""
    assert wins(tmp_path, solved(tmp_path, quay=quay)) == ["use lever", "use door"]


def test_a_spawn_on_the_way_into_a_dead_end_is_told_as_one(tmp_path):
    oven = """Thing "oven" { with = {
      key = function(_, key) key:remove() Bun:spawn { room = "quay" } end,
    } }"""
    [dead_end] = solved(tmp_path, 'Bun = Thing.template "bun" {}', quay=KEY + DOOR + oven).dead_ends
    assert [it for it in dead_end.changes if "bun" in it] == [
        "thing bun#1 is spawned",
        'thing bun#1: room = "quay"',
    ]


@pytest.mark.slow
def test_a_script_that_never_ends_is_an_error_with_its_place(tmp_path, monkeypatch):
    monkeypatch.setattr(replay, "LIMITS", Limits(seconds=3))
    solution = solved(tmp_path, quay=KEY + DOOR + WELL % "while true do end")
    assert [it.message for it in solution.errors] == ["rooms/quay.lua:3: this script never ends"]


def test_a_room_whose_file_fails_is_an_error_on_the_way_in(tmp_path):
    quay = KEY + DOOR + 'Thing "up" { exit = "tower" }'
    (failure,) = solved(tmp_path, quay=quay, tower='error "no"').errors
    assert (failure.message, failure.way.commands) == ("rooms/tower.lua:1: no", ["go up"])


def test_a_rooms_file_that_reads_what_play_changes_is_inconclusive(tmp_path):
    quay = 'Thing "lever" { use = function() state.open = true end } Thing "up" { exit = "tower" }'
    tower = 'local open = state.open Thing "door" { use = function() if open then win() end end }'
    solution = solved(tmp_path, quay=quay, tower=tower)
    assert solution.verdict == "inconclusive"
    assert "rooms/tower.lua:1" in " ".join(solution.reasons)


def test_what_shows_only_during_a_script_has_been_reached(tmp_path):
    quay = """local gas, guard = Thing "gas" { hidden = true }, Npc.get "guard"
    Thing "bell" { use = function() gas.hidden = false guard:go "quay" win() end }"""
    assert solved(tmp_path, 'Npc "guard" {}', quay=quay).unreached == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "script"),
    [
        ("Room", 'player:go "far" win()'),
        ("Room", 'player:go "far" say "Zz." player:go "quay"'),
        ("Closeup", 'show "far" win()'),
        ("Closeup", 'show "far" wait(2) hide "far"'),
        ("Closeup", 'show "far" choose { "Done" } hide "far"'),
    ],
)
def test_a_scene_that_is_only_passed_through_has_been_reached(tmp_path, kind, script):
    quay = KEY + DOOR + f'Thing "bed" {{ use = function() {script} end }}'
    far = f'{kind} "far" {{ leave = function() end }} Thing "sheep" {{ scenery = true }}'
    names = {it.name for it in solved(tmp_path, quay=quay, far=far).unreached}
    assert names <= {"room far: leave"}
