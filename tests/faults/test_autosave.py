"""When the game saves by itself, and how far undo goes back."""

import apsw
import pytest

from faults.games import BELFRY, rings, rings_by_slot
from moonkeep.core.autosave import TURNS_BETWEEN_KEPT
from moonkeep.core.errors import ScriptError
from moonkeep.core.history import TURNS_KEPT
from moonkeep.core.protocol import Advance
from moonkeep.kinds.kit.requests import Act
from moonkeep_db import StoreError
from moonkeep_db.rotation import OLDER_AUTOSAVES_KEPT
from support import do, moonkeep, said, texts

EXTRAS = """
Thing "organ" { use = function() cutscene(function() say "Do." say "Re." say "Mi." end) end }
Thing "crack" { use = function() state.rings = 99 say "Crack." error "boom" end }
Thing "vow" { use = function() allow_saving(false) end, look = function() allow_saving(true) end }
Thing "ledge" { use = function() lose "You fall." end }
"""
GAME = BELFRY | {"quay": BELFRY["quay"] + EXTRAS}


@pytest.fixture(autouse=True)
def belfry(player):
    player.install(**GAME)


def counts(player):
    return [count for _, count in rings_by_slot(player)]


def test_every_turn_is_autosaved_into_the_run_s_one_slot(player):
    play = player.start(autosave=True)
    for turn in (1, 2, 3):
        do(play, "use bell")
        assert rings_by_slot(player) == [("Autosave", turn)]


def test_a_run_with_no_turn_writes_nothing(player):
    player.start("/help", "dance", autosave=True).close()
    assert not player.saves.exists()


def test_a_new_game_and_a_load_leave_the_last_run_s_autosave_alone(player):
    lines = ["use bell", "/save one", "use bell", "use bell", "/restart", "look", "/load one"]
    player.start(*lines, "use bell", autosave=True)
    assert rings_by_slot(player) == [("Autosave", 2), ("Autosave", 0), ("Autosave", 3), ("one", 1)]


def test_a_bounded_number_of_older_autosaves_is_kept_at_room_changes(player, disk):
    player.start(*["use bell", "go door"] * 12, autosave=True)
    assert counts(player) == [12, *range(12, 12 - OLDER_AUTOSAVES_KEPT, -1)]


def test_a_game_with_no_rooms_keeps_an_older_autosave_every_so_many_turns(player, disk):
    player.install_terminal_game("local n = 0 while io.read() do n = n + 1 print(n) end")
    play = player.start(*["on"] * (TURNS_BETWEEN_KEPT + 5), autosave=True)
    after = [texts(do(player.load(slot)[0], "on"), "output") for slot in play.store.slots()]
    assert after == [[f"{TURNS_BETWEEN_KEPT + 6}\n"], [f"{TURNS_BETWEEN_KEPT}\n"]]


def test_leaving_in_the_middle_of_a_cutscene_autosaves_there(player):
    left = moonkeep("play", *player.arguments, "--text", typed="/step 2\nuse organ\n")
    _, events = player.load("latest")
    assert (left.stdout.splitlines()[-1], said(events)) == ("Re.", ["Mi."])


def test_a_turn_in_real_time_is_autosaved_when_it_has_played_out(player):
    play = player.start("use bell", autosave=True)
    play.send(Act(verb="use", target="thing:quay/bell"))
    assert counts(player) == [1]
    play.send(Advance(ms=5000))
    assert counts(player) == [2]


def test_a_turn_that_ends_in_a_script_error_is_never_autosaved(player):
    play = player.start("use bell", autosave=True)
    play.send(Act(verb="use", target="thing:quay/crack"))
    with pytest.raises(ScriptError, match="boom"):
        play.send(Advance(ms=5000))
    play.close()
    assert counts(player) == [1]


def test_nothing_is_autosaved_while_saving_is_off(player):
    play = player.start("use bell", "use vow", "use bell", autosave=True)
    assert counts(player) == [1]
    do(play, "look vow")
    assert counts(player) == [2]


def test_the_autosave_stays_just_short_of_an_ending(player):
    player.start("use bell", "use ledge", autosave=True).close()
    assert said(do(player.load("latest")[0], "use bell")) == ["2"]


def test_a_read_only_folder_gets_a_message_and_play_goes_on(player, disk):
    play, open_file = player.start("use bell", "/save one", autosave=True), disk.xOpen

    def make_no_file(name, flags):
        if flags[0] & apsw.SQLITE_OPEN_MAIN_JOURNAL:
            raise apsw.ReadOnlyError("attempt to write a readonly database")
        return open_file(name, flags)

    disk.xOpen = make_no_file
    events = do(play, "use bell")
    assert (said(events), "read-only" in texts(events, "problem")[0]) == (["2"], True)
    with pytest.raises(StoreError, match="read-only"):
        play.save("two")
    do(play, "/undo", "/load one")
    assert said(do(play, "use bell")) == ["2"]


def test_a_folder_that_cannot_be_made_is_told_once_and_play_goes_on(player):
    player.saves.parent.write_text("a file in the way")
    result = moonkeep("play", *player.arguments, "--text", typed="use bell\n" * 3)
    assert (result.stdout.split()[-3:], result.returncode) == (["1", "2", "3"], 1)
    assert result.stderr.count("Could not autosave") == 1


def test_undo_goes_back_over_100_turns_even_after_a_save_and_a_load(player):
    player.save_after(*["use bell"] * (TURNS_KEPT + 10))
    play, _ = player.load()
    do(play, "/undo")
    assert rings(play) == TURNS_KEPT + 9
    play.undo(TURNS_KEPT - 1)
    assert (TURNS_KEPT >= 100, rings(play)) == (True, 10)
    assert texts(do(play, "/undo"), "hint") == ["There is nothing to undo."]


def test_an_undo_is_autosaved(player):
    player.start("use bell", "use bell", "/undo", autosave=True)
    assert counts(player) == [1]


def test_a_game_can_switch_undo_off_but_a_script_error_can_still_be_left(player):
    player.install(**GAME, toml="undo = false")
    play = player.start("use bell")
    assert texts(do(play, "/undo"), "hint") == ["This game has no undo."]
    with pytest.raises(ScriptError):
        do(play, "use crack")
    do(play, "/undo")
    assert rings(play) == 1
