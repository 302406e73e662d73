"""A save's picture. It is drawn from the game's view, so it needs no window and shows no menu."""

from collections.abc import Iterable
from io import BytesIO
from typing import Any

from PIL import Image

from moonkeep.core.events import Event
from moonkeep.core.game import Game

LARGEST = (480, 270)


def take_screenshot(game: Game, view: dict[str, Any], transcript: Iterable[Event]) -> bytes:
    """A PNG that fits in `LARGEST`."""
    picture = game.kind.draw(game, view, transcript)
    picture.thumbnail(LARGEST, Image.Resampling.BILINEAR)
    png = BytesIO()
    picture.save(png, "PNG", compress_level=1)
    return png.getvalue()
