"""A theme's fonts, frames and cursors. Any that would spoil the menu is refused."""

import string
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, cast

from PIL import Image, ImageChops, ImageStat

from moonkeep.core.errors import GameError
from moonkeep.core.files import Folder
from moonkeep.drawing import fonts
from moonkeep.drawing.colours import CLEAR, LEGIBLE, Colour, contrast, opposite
from moonkeep.drawing.decoding import read_picture
from moonkeep.drawing.theme import values
from moonkeep.drawing.theme.document import UnfitError
from moonkeep.drawing.theme.model import NineSlice, Picture

LARGEST_PART = 1024
"""Pixels a side, of a frame, a cursor or an icon."""
_PROBE_SIZE, _PROBE = 40, "Save Load Continue Quit 0123"
# How much wider and taller than the usual face's a line may be, and still fit the menu.
_WIDEST, _TALLEST = 1.25, 1.2
_SAMPLES = 48
_SOLID = 200


def face(assets: Folder, name: str) -> Path:
    path = assets.asset(name)
    try:
        fonts.check(path)
    except OSError as error:
        unknown = "is no TrueType or OpenType file"
        why = f"cannot be read: {error.strerror}" if error.errno else unknown
        raise GameError(f'the font "{name}" {why}.') from error
    return path


def legible_face(assets: Folder, value: Any) -> Path:
    name = values.file_name(value)
    path, letters = face(assets, name), string.ascii_letters + string.digits
    try:
        font = fonts.open_face(path, _PROBE_SIZE)
        _, top, _, bottom = font.getbbox("H", anchor="ls")
        ascent, descent = font.getmetrics()
        is_sound = _PROBE_SIZE / 4 <= bottom - top <= 2 * _PROBE_SIZE and -top <= ascent * 1.2
        is_sound &= ascent + descent <= 3 * _PROBE_SIZE
        is_sound &= 0.2 <= font.getlength(_PROBE) / len(_PROBE) / _PROBE_SIZE <= 1.5
        # A face of capitals alone has 36 shapes, and some letters are drawn alike.
        is_sound = is_sound and len({bytes(font.getmask(each)) for each in letters}) >= 28
    except OSError as error:
        raise GameError(f'the font "{name}" is damaged. Copy it again.') from error
    if not is_sound:
        raise GameError(
            f'the font "{name}" has no Latin letters and digits of a size that can be read. '
            "Choose another."
        )
    return path


def largest_scale(path: Path) -> float:
    """At which this face still fits where the usual one does."""
    own, usual = (fonts.open_face(each, _PROBE_SIZE) for each in (path, fonts.REGULAR))
    across = _WIDEST * usual.getlength(_PROBE) / own.getlength(_PROBE)
    return min(across, _TALLEST * sum(usual.getmetrics()) / max(1, sum(own.getmetrics())))


def picture(assets: Folder, value: Any) -> Picture:
    name = values.file_name(value)
    return Picture(read_picture(assets.asset(name), name))


def part(assets: Folder, value: Any) -> Picture:
    return cut(picture(assets, value), None)


def cut(found: Picture, crop: tuple[int, int, int, int] | None) -> Picture:
    """That part of a sheet, or all of it."""
    if crop:
        (x, y, width, height), sheet = crop, found.image
        if x + width > sheet.width or y + height > sheet.height:
            raise UnfitError(
                f"has a crop that runs off its picture, which is {sheet.width} by {sheet.height}. "
                "Write [x, y, width, height]."
            )
        found = Picture(sheet.crop((x, y, x + width, y + height)))
    if max(found.image.size) > LARGEST_PART:
        raise UnfitError(f"is over {LARGEST_PART} pixels a side. Export it smaller.")
    if found.image.getbbox() is None:
        raise UnfitError("is wholly transparent. Export it again.")
    return found


def nine_slice(given: Mapping[str, Any], behind: Colour, inks: Sequence[Colour]) -> NineSlice:
    """`inks` must all be read on it. With none, words take whatever colour suits it."""
    image = given["image"].image
    left, top, right, bottom = border = given.get("border", (min(image.size) // 3,) * 4)
    if left + right >= image.width or top + bottom >= image.height:
        raise UnfitError(
            f"has a border that leaves no middle in a picture of {image.width} by {image.height}. "
            "Make the border smaller."
        )
    middle = image.crop((left, top, image.width - right, image.height - bottom))
    seen = _flattened(middle, behind)
    ground = cast(Colour, tuple(round(level) for level in ImageStat.Stat(seen).mean))
    for ink in inks or [opposite(ground)]:
        if _share_unlike(seen, ink, LEGIBLE if inks else CLEAR) < 0.95:
            raise UnfitError(
                "has a middle on which words cannot be read. Make it plainer"
                + (", and nearer to colors.panel." if inks else ".")
            )
    is_hollow = ImageStat.Stat(middle.getchannel("A")).mean[0] < _SOLID
    return NineSlice(image, border, given.get("tile", False), ground, is_hollow)


def look_alike(one: NineSlice, other: NineSlice) -> bool:
    first, second = (_flattened(each.image, each.ground).resize((32, 32)) for each in (one, other))
    return max(ImageStat.Stat(ImageChops.difference(first, second)).rms) < 6


def cursor(given: Mapping[str, Any], grounds: Sequence[Colour]) -> Picture:
    """Without its clear margins, so that limiting its size cannot make it a speck."""
    image, (x, y) = given["image"].image, given.get("hotspot", (0, 0))
    if x >= image.width or y >= image.height:
        raise UnfitError(
            f"has a hotspot outside its picture, which is {image.width} by {image.height}. "
            "Count from [0, 0] at the top left."
        )
    left, top, right, bottom = image.getbbox()
    left, top = min(left, x), min(top, y)
    image = image.crop((left, top, max(right, x + 1), max(bottom, y + 1)))
    if any(_share_unlike(_flattened(image, each), each, 1.8) < 0.04 for each in grounds):
        raise UnfitError(
            "could not be seen on the menu. Make it bolder, or give it an outline that stands "
            "out from colors.background and colors.panel."
        )
    return Picture(image, (x - left, y - top))


def _flattened(image: Image.Image, behind: Colour) -> Image.Image:
    size = min(image.width, _SAMPLES), min(image.height, _SAMPLES)
    sample = image.resize(size, Image.Resampling.NEAREST)
    return Image.alpha_composite(Image.new("RGBA", size, behind), sample).convert("RGB")


def _share_unlike(image: Image.Image, colour: Colour, least: float) -> float:
    counts = cast(list[tuple[int, Colour]], image.getcolors(_SAMPLES**2))
    unlike = sum(count for count, each in counts if contrast(each, colour) >= least)
    return unlike / (image.width * image.height)
