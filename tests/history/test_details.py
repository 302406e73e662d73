"""What a save says of itself: the time played, and its picture."""

import time

import pytest

from moonkeep.core.errors import GameError
from moonkeep.core.stopwatch import LONGEST_THOUGHT
from support import do, rows_of, scripted, started


def test_time_played_leaves_out_the_menu_and_long_silences(tmp_path, monkeypatch):
    monotonic, passed = time.monotonic, []
    monkeypatch.setattr(time, "monotonic", lambda: monotonic() + sum(passed))
    with started(scripted(tmp_path, "")) as play:
        passed.append(60)
        play.set_paused(True)
        passed.append(100)
        slot = play.save("in the menu")
        assert slot.details.play_time == pytest.approx(60, abs=10)
        play.load(slot)
        passed.append(100)
        play.set_paused(False)
        passed.append(3600)
        assert play.save("later").details.play_time == pytest.approx(60 + LONGEST_THOUGHT, abs=10)


@pytest.mark.parametrize("error", [MemoryError(), GameError("a damaged font")])
def test_a_picture_that_cannot_be_drawn_costs_no_save(error, tmp_path, monkeypatch):
    def draw(*_):
        raise error

    with started(scripted(tmp_path, "player.coins = 1"), autosave=True) as play:
        monkeypatch.setattr(play.game.kind, "draw", draw)
        do(play, "use 1", "/save mine")
        for slot in play.store.slots():
            play.load(str(slot.id))
            assert rows_of(play)["player ines"]["coins"] == 1
        assert {slot.kind for slot in play.store.slots()} == {"auto", "manual"}
