"""Small games with a theme, and pictures and fonts for it."""

import shutil

from PIL import Image, ImageDraw

from moonkeep.drawing import fonts
from moonkeep.drawing.theme import theme_of
from moonkeep.kinds.registry import open_game
from support import kit_game, write

PAPER, INK, PINK = (244, 236, 216), (58, 42, 26), (255, 0, 200)
LIGHT = '[colors]\nbackground = "#f4ecd8"\ntext = "#3a2a1a"\n'


def paint_parts(assets):
    """rim.png is a dark frame with a pink border, and noise.png one that hides any words."""
    assets.mkdir(parents=True, exist_ok=True)
    rim = Image.new("RGB", (12, 12), PINK)
    rim.paste((20, 20, 30), (2, 2, 10, 10))
    rim.save(assets / "rim.png")
    noise = Image.new("RGB", (30, 30), "white")
    for y in range(0, 30, 2):
        ImageDraw.Draw(noise).line((0, y, 30, y), "black")
    noise.save(assets / "noise.png")
    Image.new("RGBA", (8, 8)).save(assets / "clear.png")
    Image.new("RGB", (8, 8), (11, 14, 26)).save(assets / "night.png")
    Image.new("RGB", (1025, 4), "white").save(assets / "long.png")
    shutil.copy(fonts.MONO, assets / "mono.ttf")
    write(assets, {"broken.ttf": b"no font", "broken.png": b"no picture", "broken.ogg": b"no"})


def themed(folder, theme, main="", name="theme.toml", **rooms):
    paint_parts(folder / "assets")
    return write(kit_game(folder, main, **rooms), {name: theme})


def read(folder, theme, **options):
    return theme_of(open_game(themed(folder, theme, **options)))
