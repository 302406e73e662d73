"""A removed spawn lasts for as long as something refers to it, and no longer."""

import pytest

from moonkeep.core.vm import Limits
from support import do, printed, reload, rows_of, scripted, started

MAIN = """state = Global "state" {} Rat = Npc.template "rat" { label = "rat" }
function king() return Rat:spawn { label = "King Rat", room = "quay", loot = { "crown" } } end"""
ROOMS = {"quay": "", "cellar": ""}


def game(folder, *scripts):
    return started(scripted(folder, *scripts, main=MAIN, **ROOMS))


def rats(play):
    return [name for name in rows_of(play) if "rat#" in name]


@pytest.mark.parametrize("loads", [False, True])
@pytest.mark.parametrize(
    ("keep", "find", "forget"),
    [
        ("state.last = rat", "state.last", "state.last = nil"),
        ("state.dead = { { rat } }", "state.dead[1][1]", "state.dead[1] = nil"),
        ("state.dead = { [rat] = true }", "next(state.dead)", "state.dead = nil"),
        ('Room.get("cellar").a = rat', 'Room.get("cellar").a', 'Room.get("cellar").a = 1'),
        ("rat.own = rat state.a = rat", "state.a.own", "state.a = nil"),
        (
            "state.a = Rat:spawn { b = rat } rat.b = state.a state.a:remove()",
            "state.a.b",
            "state.a = nil",
        ),
        (
            "state.a = { rat } player.a, rat.a = state.a, state.a",
            "state.a[1]",
            "state.a, player.a = nil",
        ),
    ],
)
def test_it_keeps_its_fields_until_nothing_refers_to_it(tmp_path, keep, find, forget, loads):
    tell = f"local rat = {find} print(rat.label, rat.loot[1], rat.removed)"
    remove = 'Room.get("quay"):npcs()[1]:remove()'
    with game(tmp_path, f"local rat = king() {keep}", remove, tell, forget) as play:
        for line in ("use 1", "use 2"):
            do(play, line)
            if loads:
                reload(play)
        assert printed(do(play, "use 3", "look")) == ["King Rat\tcrown\ttrue", "== quay =="]
        if loads:
            reload(play)
        do(play, "use 4")
        assert rats(play) == []
        do(play, "/undo")
        assert printed(do(play, "use 3")) == ["King Rat\tcrown\ttrue"]


def test_a_script_may_save_one_that_it_removed_earlier(tmp_path):
    script = "start(function() local rat = king() rat:remove() wait(100) state.last = rat end)"
    with game(tmp_path, script, "print(state.last.label)") as play:
        do(play, "use 1", "look", "/wait 100")
        reload(play)
        assert printed(do(play, "use 2")) == ["King Rat"]


def test_one_of_two_referrers_is_enough_even_if_its_row_is_not_loaded(tmp_path):
    keep = 'state.a = king() Room.get("cellar").a = state.a state.a:remove()'
    with game(tmp_path, keep, "state.a = nil", 'print(Room.get("cellar").a.label)') as play:
        for line in ("use 1", "use 2"):
            do(play, line)
            reload(play)
        assert printed(do(play, "use 3")) == ["King Rat"]


def test_one_turn_can_spawn_and_remove_without_end(tmp_path):
    folder = scripted(tmp_path, "for _ = 1, 15000 do king():remove() end", main=MAIN)
    with started(folder, limits=Limits(megabytes=14)) as play:
        do(play, "use 1")
        assert not rats(play)


@pytest.mark.parametrize(
    "script",
    [
        "for _ = 1, 100 do king():remove() end",
        "for _ = 1, 100 do king().removed = true end",
        "for _, rat in ipairs(state.a or {}) do rat:remove() end "
        "state.a = {} for at = 1, 100 do state.a[at] = king() end",
    ],
)
def test_spawning_and_removing_takes_no_more_memory_as_it_goes_on(tmp_path, script):
    folder = scripted(tmp_path, script, main=MAIN)
    with started(folder, limits=Limits(megabytes=4)) as play:
        do(play, *["use 1"] * 40)
        assert len(rats(play)) == 100 * ("state.a" in script)
