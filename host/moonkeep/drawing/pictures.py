"""A game's pictures, decoded once, and scaled only where they show."""

import math
from functools import lru_cache, partial
from typing import NamedTuple

from PIL import Image, ImageOps

from moonkeep.core.errors import GameError
from moonkeep.core.files import Folder
from moonkeep.drawing.cache import MEGABYTE, Cache, bytes_of
from moonkeep.drawing.decoding import read_picture
from moonkeep.drawing.masks import painted
from moonkeep.drawing.tiled import is_map, map_picture

BYTES_KEPT = 384 * MEGABYTE
# Below this zoom, uneven pixels look worse than soft ones.
LEAST_UNEVEN_ZOOM = 2
PIXEL_ART_COLOURS, PIXEL_ART_OPACITIES = 256, 8

Edges = tuple[int, int, int, int]
"""Left, top, right and bottom."""


class Cel(NamedTuple):
    """A whole picture, or one frame of a sprite sheet."""

    file: str
    frame: Edges | None = None
    flip: bool = False
    wraps: bool = False
    """Whether a frame past the sheet's right edge lies in the rows below."""
    untrimmed: Edges | None = None
    """The frame with the clear border that the sheet leaves out, from its own top left."""


class Stencil(NamedTuple):
    alpha: Image.Image
    edges: Edges | None
    """Around what it lets through."""


class Pictures:
    """One that cannot be shown is None, and `problems` says why."""

    def __init__(self, assets: Folder) -> None:
        self.problems: dict[str, str] = {}
        self.assets = assets
        self._kept = Cache[Image.Image | None](BYTES_KEPT, bytes_of)
        self._stencils: Cache[Stencil | None] = Cache(
            BYTES_KEPT // 4, lambda it: it.alpha.width * it.alpha.height if it else 0
        )
        self._is_pixel_art: dict[str, bool] = {}
        self._solid_from: dict[Cel, float] = {}

    def get(self, cel: Cel) -> Image.Image | None:
        return self._kept.get(cel, partial(self._make, cel))

    def stencil(self, mask: str) -> Stencil | None:
        """Black or transparent is left out, and any other colour is let through."""
        return self._stencils.get(mask, partial(self._make_stencil, mask))

    def is_pixel_art(self, file: str) -> bool:
        """It has few colours and hard edges. Flat vector art has only the first."""
        if file not in self._is_pixel_art:
            picture = self.get(Cel(file))
            self._is_pixel_art[file] = bool(
                picture
                and picture.getcolors(PIXEL_ART_COLOURS)
                and picture.getchannel("A").getcolors(PIXEL_ART_OPACITIES)
            )
        return self._is_pixel_art[file]

    def solid_from(self, cel: Cel) -> float:
        """How far down it, from 0 to 1, the rest is wholly opaque."""
        if cel not in self._solid_from and (picture := self.get(cel)):
            gaps = ImageOps.invert(picture.getchannel("A")).getbbox()
            # Scaling blends a few rows with their neighbours.
            self._solid_from[cel] = (gaps[3] + 3) / picture.height if gaps else 0
        return self._solid_from.get(cel, 1)

    def problem_with(self, cel: Cel) -> str | None:
        sheet = self.get(Cel(cel.file))
        return _overrun(cel, sheet) if sheet else self.problems[cel.file]

    def misfit(self, mask: str, cel: Cel) -> str | None:
        """Why that mask cannot cut from that picture, though both can be read."""
        stencil, picture = self.stencil(mask), self.get(cel)
        if not (stencil and picture) or stencil.alpha.size == picture.size:
            return None
        return (
            f'The mask "{mask}" is {stencil.alpha.width} by {stencil.alpha.height} pixels. Make it '
            f'as large as the background "{cel.file}", {picture.width} by {picture.height}.'
        )

    def _make(self, cel: Cel) -> Image.Image | None:
        self._kept.trim()
        if cel == Cel(cel.file):
            return self._read(cel.file)
        if problem := self.problem_with(cel):
            self.problems.setdefault(cel.file, problem)
            return None
        picture = self.get(Cel(cel.file))
        if picture and cel.frame:
            picture = picture.crop(_edges_in(picture, cel))
        if picture and cel.untrimmed:
            picture = picture.crop(cel.untrimmed)
        return ImageOps.mirror(picture) if picture and cel.flip else picture

    def _make_stencil(self, mask: str) -> Stencil | None:
        self._stencils.trim()
        if (picture := self._read(mask)) is None:
            return None
        alpha = painted(picture)
        return Stencil(alpha, alpha.getbbox())

    def _read(self, file: str) -> Image.Image | None:
        try:
            if is_map(file):
                return map_picture(self.assets, file)
            return read_picture(self.assets.asset(file), file)
        except GameError as error:
            self.problems.setdefault(file, str(error))
            return None


def _edges_in(sheet: Image.Image, cel: Cel) -> Edges:
    left, top, right, bottom = cel.frame or (0, 0, *sheet.size)
    if not cel.wraps:
        return left, top, right, bottom
    width, height = right - left, bottom - top
    row, column = divmod(left // width, max(1, sheet.width // width))
    return column * width, row * height, (column + 1) * width, (row + 1) * height


def _overrun(cel: Cel, sheet: Image.Image) -> str | None:
    _, _, right, bottom = _edges_in(sheet, cel)
    if right <= sheet.width and bottom <= sheet.height:
        return None
    return (
        f'The picture "{cel.file}" is {sheet.width} by {sheet.height} pixels, but its '
        f"sprite has a frame that ends at {right}, {bottom}. "
        "Check the sprite's width, height, rows and frames."
    )


def pictures_of(assets: Folder) -> Pictures:
    """Shared by the window and by screenshots. An edit, or another language, starts afresh."""
    return _pictures(assets, assets.language)


@lru_cache(1)
def _pictures(assets: Folder, language: str) -> Pictures:
    return Pictures(assets)


def scaled_part(
    picture: Image.Image, size: tuple[int, int], part: Edges, smooth: bool = False
) -> Image.Image:
    """That part of `picture` as it would be at `size`. The rest costs nothing."""
    across, down = picture.width / size[0], picture.height / size[1]
    left, right = part[0] * across, min(part[2] * across, picture.width)
    top, bottom = part[1] * down, min(part[3] * down, picture.height)
    wanted = part[2] - part[0], part[3] - part[1]
    if size == picture.size or (not smooth and size[1] >= picture.height * LEAST_UNEVEN_ZOOM):
        return picture.resize(wanted, Image.Resampling.NEAREST, (left, top, right, bottom))
    # Smoothing first converts all that it is given, so it gets only the part and a margin.
    margin = math.ceil(max(across, down)) + 2
    x, y = max(0, int(left) - margin), max(0, int(top) - margin)
    far = min(int(right) + margin, picture.width), min(int(bottom) + margin, picture.height)
    within = left - x, top - y, right - x, bottom - y
    how = Image.Resampling.BICUBIC if smooth and down < 1 else Image.Resampling.HAMMING
    return picture.crop((x, y, *far)).resize(wanted, how, within)
