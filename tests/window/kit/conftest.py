import pytest

from moonkeep.kinds.kit.window import camera
from support import kit_game
from window.kit.player import Player
from window.kit.views import paint_assets, painted_game
from window.test_gamepad import plug_in  # noqa: F401


@pytest.fixture
def game(tmp_path):
    return painted_game(tmp_path)


@pytest.fixture
def begin(invisible_window, tmp_path, monkeypatch):
    """Starts a new game, and closes it after the test."""
    monkeypatch.setattr(camera, "FADE_IN_SECONDS", 1e-9)
    players = []

    def begin(path, size=(640, 360), **options):
        players.append(Player(path, tmp_path / "game.saves", size=size, **options))
        return players[-1]

    yield begin
    for player in players:
        player.close()


@pytest.fixture
def play(begin, tmp_path):
    """As `begin`, for a game that is written on the spot, with a few pictures to use."""

    def play(main="", *, size=(640, 360), dev=False, **rooms):
        paint_assets(tmp_path / "game" / "assets")
        return begin(kit_game(tmp_path / "game", main, **rooms), size, dev=dev)

    return play
