"""Reads every picture: for the window, for screenshots and for `check`."""

import warnings
from functools import lru_cache
from pathlib import Path
from typing import IO, NamedTuple

from PIL import Image, ImageOps

from moonkeep.core.errors import GameError
from moonkeep.core.files import Folder

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
MAX_SIDE = 16_384
MAX_PIXELS = 4096 * 4096
SHEETS_KEPT = 64
CELS_KEPT = 512


class Cel(NamedTuple):
    """A whole picture, or one frame of a sprite sheet."""

    file: str
    frame: tuple[int, int, int, int] | None = None
    """Left, top, right and bottom."""
    flip: bool = False


class Pictures:
    """Decoded once. One that cannot be shown is None, and `problems` says why."""

    def __init__(self, assets: Folder) -> None:
        self.problems: dict[str, str] = {}
        self._assets = assets
        self._sheet = lru_cache(SHEETS_KEPT)(self._load)
        self.get = lru_cache(CELS_KEPT)(self._cut)

    def _load(self, file: str) -> Image.Image | None:
        try:
            return read_picture(self._assets.asset(file), file)
        except GameError as error:
            self.problems[file] = str(error)
            return None

    def _cut(self, cel: Cel) -> Image.Image | None:
        sheet = self._sheet(cel.file)
        if sheet is None or cel.frame is None:
            return sheet
        _, _, right, bottom = cel.frame
        if right > sheet.width or bottom > sheet.height:
            self.problems.setdefault(
                cel.file,
                f'The picture "{cel.file}" is {sheet.width} by {sheet.height} pixels, but its '
                f"sprite has a frame that ends at {right}, {bottom}. "
                "Check the sprite's width, height, rows and frames.",
            )
            return None
        frame = sheet.crop(cel.frame)
        return ImageOps.mirror(frame) if cel.flip else frame


@lru_cache(1)
def pictures_of(assets: Folder) -> Pictures:
    """Shared by the window and by screenshots. A game that is opened again starts afresh."""
    return Pictures(assets)


def read_picture(source: Path | IO[bytes], file: str) -> Image.Image:
    """As RGBA. Raises GameError, which calls it `file`."""
    too_large = GameError(
        f'The picture "{file}" is too large. The most is {MAX_SIDE:,} pixels a side, '
        f"and {MAX_PIXELS:,} in all."
    )
    try:
        with (
            warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning),
            Image.open(source, formats=FORMATS) as image,
        ):
            if max(image.size) > MAX_SIDE or image.width * image.height > MAX_PIXELS:
                raise too_large
            return image.convert("RGBA")
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, SyntaxError, ValueError) as error:
        raise GameError(
            f'The picture "{file}" is damaged, or is none of {", ".join(FORMATS)}.'
        ) from error
