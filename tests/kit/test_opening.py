import pytest

from moonkeep.api import open_game
from support import MANIFEST, PLAYER, kit_game, said, started, write


def test_a_function_that_never_runs_does_not_make_a_terminal_game(tmp_path):
    main = "local function debug_prompt()\n  return io.read()\nend"
    with started(kit_game(tmp_path, main, quay='Thing "bell" { use = "Ding." }')) as play:
        assert said(play.type("use bell")) == ["Ding."]


@pytest.mark.parametrize(
    ("kind", "files"),
    [
        ("kit", {"main.lua": 'require "cast"', "cast.lua": PLAYER}),
        ("kit", {"main.lua": "-- to do"}),
        ("terminal", {"main.lua": f"--[[\n{PLAYER}]] print(1)"}),
        ("terminal", {"main.lua": f"local Player = require 'engine'\n{PLAYER}"}),
        ("terminal", {"main.lua": f"require 'own'\n{PLAYER}", "own.lua": "function Player() end"}),
        ("terminal", {"main.lua": "Room = dofile 'x.lua'", "rooms/a.lua": 'Room "a" {}'}),
    ],
)
def test_a_kit_game_is_known_by_what_it_declares(tmp_path, kind, files):
    assert open_game(write(tmp_path, {"game.toml": MANIFEST, **files})).kind.name == kind
