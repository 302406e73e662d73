"""A save's picture. It is drawn from the game's view, so it needs no window and shows no menu."""

from collections.abc import Iterable
from io import BytesIO
from typing import Any

from PIL import Image

from moonkeep.core.events import Event
from moonkeep.core.game import Game

LARGEST = (480, 270)


def take_screenshot(game: Game, view: dict[str, Any], transcript: Iterable[Event]) -> bytes:
    """A PNG that fits in `LARGEST`, or nothing: no failure to draw is worth a player's save."""
    png = BytesIO()
    try:
        picture = game.kind.draw(game, view, transcript)
        picture.thumbnail(LARGEST, Image.Resampling.BILINEAR)
        picture.save(png, "PNG", compress_level=1)
    except Exception:
        return b""
    return png.getvalue()
