"""Undo and the stretches in which a game has saving off."""

import pytest

from moonkeep.core.errors import SaveError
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
