import time

import pytest

from moonkeep.ui.display import open_window
from window import games
from window.harness import Desktop
from window.seat import Clock, Seat


@pytest.fixture
def desktop(tmp_path):
    with Desktop(tmp_path) as desktop:
        yield desktop


@pytest.fixture
def invisible_window(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    window = open_window("Test")
    yield window
    window.destroy()


@pytest.fixture
def sit(invisible_window, tmp_path):
    """Opens a game's shell. Those of one test share their saves, and all are closed after it."""
    seats = []

    def open_seat(path, saves="game.saves", **options):
        seats.append(Seat(path, tmp_path / saves, **options))
        return seats[-1]

    yield open_seat
    for seat in seats:
        seat.close()


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(time, "monotonic", clock := Clock())
    return clock


@pytest.fixture
def cave(tmp_path):
    return games.cave(tmp_path / "cave")


@pytest.fixture
def quay(tmp_path):
    return games.quay(tmp_path / "quay")


@pytest.fixture
def in_cave(sit, cave):
    seat = sit(cave)
    seat.choose("New Game")
    return seat


@pytest.fixture
def on_quay(sit, quay):
    seat = sit(quay)
    seat.choose("New Game")
    return seat
