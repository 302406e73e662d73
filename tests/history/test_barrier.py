"""Undo and the stretches in which a game has saving off."""

import pytest

from moonkeep.core.errors import SaveError, ScriptError
from support import do, rows_of, scripted, started, texts

GAMBLE = ('allow_saving(false, "The dice are out.")', "player.rolls = (player.rolls or 0) + 1")


def test_undo_and_replay_are_refused_while_saving_is_off(tmp_path):
    with started(scripted(tmp_path, *GAMBLE)) as play:
        do(play, "use 1", "use 2")
        assert texts(do(play, "/undo"), "hint") == ["Could not undo. The dice are out."]
        with pytest.raises(SaveError, match="The dice are out"):
            play.undo(len(play.recent_commands(5)))
        assert rows_of(play)["player ines"]["rolls"] == 1


def test_an_author_can_undo_while_saving_is_off(tmp_path):
    with started(scripted(tmp_path, *GAMBLE), dev=True) as play:
        do(play, "use 1", "use 2", "/undo")
        assert "rolls" not in rows_of(play)["player ines"]


def test_undo_stops_at_the_end_of_such_a_stretch_in_a_loaded_game_too(tmp_path):
    with started(scripted(tmp_path, *GAMBLE, "allow_saving(true)")) as play:
        do(play, "use 1", "use 2", "use 3", "use 2", "/save here", "/load here")
        assert texts(do(play, "/replay 9"), "notice") == ["> use 2"]
        do(play, "/undo")
        for go_back in (play.undo, lambda: play.undo(len(play.recent_commands(9)))):
            with pytest.raises(SaveError, match="does not allow taking that back"):
                go_back()
        assert rows_of(play)["player ines"]["rolls"] == 1


def test_a_gamble_within_one_turn_cannot_be_undone(tmp_path):
    with started(scripted(tmp_path, " ".join(GAMBLE) + " allow_saving(true)")) as play:
        do(play, "use 1", "/undo")
        assert rows_of(play)["player ines"]["rolls"] == 1


def test_a_turn_that_fails_is_taken_back_all_the_same(tmp_path):
    with started(scripted(tmp_path, GAMBLE[0] + ' say "Rolling." error "boom"')) as play:
        do(play, "/step 0", "use 1")
        with pytest.raises(ScriptError, match="boom"):
            play.resume()
        play.undo()
        assert (play.status.no_saving, play.turns()) == (None, [])
