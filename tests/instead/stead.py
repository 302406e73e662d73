"""Games for INSTEAD's library, and ways to play them."""

from pathlib import Path

import pytest

from moonkeep.core.game import Options
from moonkeep.core.playthrough import Playthrough
from moonkeep.kinds.registry import open_game
from support import do, texts, write

GAMES = Path(__file__).parent / "games"
LIGHTHOUSE, CELLAR, MODULES = GAMES / "lighthouse", GAMES / "cellar", GAMES / "modules"
INSTALLED = Path("/usr/share/games/instead")
TUTORIAL = INSTALLED / "games/tutorial3"

needs_library = pytest.mark.skipif(not TUTORIAL.is_dir(), reason="instead-data is not installed")

TO_THE_DAWN = ["колокол", "1", "1", "1", "Башня", "спички,1", "канистра,лампа", "канистра"]
TO_THE_DAWN += ["спички,лампа", "/wait 0.7", "/wait 0.4", "1", "/wait 5"]
TO_THE_YARD = ["1", "/wait 0.25", "door", "/wait 0.25", "door", "cat", "1", "1", "key", "key,door"]


def stead3(folder, source, room=""):
    """`room` holds fields of the first room."""
    return write(folder, {"main3.lua": f'{source}\nroom {{ nam = "main", {room} }}\n'})


def opened(path, store=None, *, seed=1, autosave=False, limits=None, **options):
    game = open_game(path, Options(**options))
    return Playthrough(game, store, seed=seed, autosave=autosave, limits=limits)


def begun(path, store=None, **options):
    play = opened(path, store, **options)
    play.new_game()
    return play


def page(events):
    return "".join(texts(events, "description"))


def after(play, *lines):
    """What the last of the lines shows."""
    do(play, *lines[:-1])
    return page(do(play, lines[-1]))
