"""Games for INSTEAD's library, and ways to play them."""

import wave
from pathlib import Path

import pytest
from PIL import ImageChops

from moonkeep.core.game import Options
from moonkeep.core.playthrough import Playthrough
from moonkeep.kinds.instead.recipes import read_recipe
from moonkeep.kinds.instead.renderer import Renderer
from moonkeep.kinds.registry import open_game
from support import do, texts, write

GAMES = Path(__file__).parent / "games"
LIGHTHOUSE, CELLAR, MODULES = GAMES / "lighthouse", GAMES / "cellar", GAMES / "modules"
INSTALLED = Path("/usr/share/games/instead")
TUTORIAL = INSTALLED / "games/tutorial3"

needs_library = pytest.mark.skipif(not TUTORIAL.is_dir(), reason="instead-data is not installed")

RED, GREEN, BLUE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)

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


def said(folder, expression, source="", **options):
    """The values of a Lua expression, as a STEAD3 game finds them at its start."""
    show = "local function show(...) local t = {...} for i = 1, select('#', ...) do "
    show += "t[i] = tostring(t[i]) end return table.concat(t, ' ') end"
    modules = 'require "sprite"; require "theme"; require "snd"'
    game = stead3(folder, f"{modules}; {show}; {source}", f"dsc = show({expression})")
    with opened(game, **options) as play:
        return page(play.new_game()).split("\n")[2]


def acts(*bodies):
    """A room's field, with a link that runs each body."""
    links = (f'obj {{ dsc = "{{x}}", act = function() {body} end }}' for body in bodies)
    return f"obj = {{ {', '.join(links)} }}"


def screen(play):
    """Drawn afresh, with nothing kept from earlier frames."""
    return Renderer(play.game).render(read_recipe(play.view()["screen"])).convert("RGB")


def box_of(picture, colour):
    """Left, top, right and bottom of the pixels of that colour, or None."""
    bands = zip(picture.split(), colour, strict=True)
    red, green, blue = (band.point(lambda v, c=c: 255 * (v == c)) for band, c in bands)
    return ImageChops.darker(red, ImageChops.darker(green, blue)).getbbox()


def silence(path, seconds):
    path.parent.mkdir(exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(b"\x80" * int(8000 * seconds))
