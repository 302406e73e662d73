"""A game's pictures, decoded once, and scaled only where they show."""

import math
from functools import lru_cache, partial
from typing import NamedTuple

from PIL import Image, ImageOps

from moonkeep.core.errors import GameError
from moonkeep.core.files import Folder
from moonkeep.drawing.cache import MEGABYTE, Cache
from moonkeep.drawing.decoding import read_picture

__all__ = ["Cel", "Pictures", "pictures_of", "read_picture", "scaled_part"]

BYTES_KEPT = 384 * MEGABYTE
# Below this zoom, uneven pixels look worse than soft ones.
LEAST_UNEVEN_ZOOM = 2

Edges = tuple[int, int, int, int]
"""Left, top, right and bottom."""


class Cel(NamedTuple):
    """A whole picture, or one frame of a sprite sheet."""

    file: str
    frame: Edges | None = None
    flip: bool = False


class Pictures:
    """One that cannot be shown is None, and `problems` says why."""

    def __init__(self, assets: Folder) -> None:
        self.problems: dict[str, str] = {}
        self._assets = assets
        self._kept: Cache[Image.Image | None] = Cache(
            BYTES_KEPT, lambda picture: 4 * picture.width * picture.height if picture else 0
        )

    def get(self, cel: Cel) -> Image.Image | None:
        return self._kept.get(cel, partial(self._make, cel))

    def _make(self, cel: Cel) -> Image.Image | None:
        self._kept.trim()
        try:
            if cel.frame:
                return self._cut(cel, cel.frame)
            return read_picture(self._assets.asset(cel.file), cel.file)
        except GameError as error:
            self.problems.setdefault(cel.file, str(error))
            return None

    def _cut(self, cel: Cel, edges: Edges) -> Image.Image | None:
        sheet, (_, _, right, bottom) = self.get(Cel(cel.file)), edges
        if sheet and (right > sheet.width or bottom > sheet.height):
            raise GameError(
                f'The picture "{cel.file}" is {sheet.width} by {sheet.height} pixels, but its '
                f"sprite has a frame that ends at {right}, {bottom}. "
                "Check the sprite's width, height, rows and frames.",
            )
        frame = sheet and sheet.crop(edges)
        return ImageOps.mirror(frame) if frame and cel.flip else frame


@lru_cache(1)
def pictures_of(assets: Folder) -> Pictures:
    """Shared by the window and by screenshots. A game that is opened again starts afresh."""
    return Pictures(assets)


def scaled_part(picture: Image.Image, size: tuple[int, int], part: Edges) -> Image.Image:
    """That part of `picture` as it would be at `size`. The rest costs nothing."""
    across, down = picture.width / size[0], picture.height / size[1]
    left, right = part[0] * across, min(part[2] * across, picture.width)
    top, bottom = part[1] * down, min(part[3] * down, picture.height)
    wanted = part[2] - part[0], part[3] - part[1]
    if size == picture.size or size[1] >= picture.height * LEAST_UNEVEN_ZOOM:
        return picture.resize(wanted, Image.Resampling.NEAREST, (left, top, right, bottom))
    # Smoothing first converts all that it is given, so it gets only the part and a margin.
    margin = math.ceil(max(across, down)) + 1
    x, y = max(0, int(left) - margin), max(0, int(top) - margin)
    far = min(int(right) + margin, picture.width), min(int(bottom) + margin, picture.height)
    within = left - x, top - y, right - x, bottom - y
    return picture.crop((x, y, *far)).resize(wanted, Image.Resampling.HAMMING, within)
