"""A game's icon, for its window and for its built program."""

from PIL import Image, ImageDraw, ImageOps

from moonkeep.core.errors import GameError
from moonkeep.core.game import Game
from moonkeep.drawing.decoding import read_picture
from moonkeep.drawing.theme import Colour, Theme

ICON, WINDOW_SIDE = "icon.png", 64
_OVERSAMPLING = 4


def icon_of(game: Game, side: int) -> Image.Image:
    """Its asset icon.png, or else the middle of its cover, or else a moon. Raises GameError."""
    name = game.assets.spelling_of(ICON) or game.manifest.cover
    if name is None:
        return moon(side)
    picture = read_picture(game.assets.asset(name), name)
    # Pixel art stays crisp.
    method = Image.Resampling.NEAREST if 2 * min(picture.size) <= side else Image.Resampling.LANCZOS
    square = ImageOps.pad if name.lower() == ICON else ImageOps.fit
    return square(picture, (side, side), method)


def window_icon(game: Game) -> Image.Image:
    """A spoilt picture must not stop play."""
    try:
        return icon_of(game, WINDOW_SIDE)
    except GameError:
        return moon(WINDOW_SIDE)


def moon(side: int, colour: Colour = Theme.accent) -> Image.Image:
    radius, clear = side * _OVERSAMPLING // 2, (*colour, 0)
    pen = ImageDraw.Draw(large := Image.new("RGBA", (2 * radius, 2 * radius), clear))
    pen.circle((radius, radius), radius - 1, colour)
    pen.circle((radius * 1.45, radius * 0.7), radius * 0.85, clear)
    return large.reduce(_OVERSAMPLING)
