"""Draws part of a picture at another size: turned, cut by a mask, tinted or faded."""

import math
from typing import NamedTuple

from PIL import Image, ImageChops

from moonkeep.drawing.colours import WHITE
from moonkeep.drawing.pictures import LEAST_UNEVEN_ZOOM, Cel, Edges, Pictures, scaled_part

Size = tuple[int, int]

NO_WASH = (*WHITE, 255)


class Style(NamedTuple):
    smooth: bool = False
    """Whether it is enlarged softly, and not as pixel art."""
    rotation: float = 0
    """Degrees clockwise, about its middle."""
    mask: str | None = None
    wash: tuple[int, int, int, int] = NO_WASH
    """What its red, green, blue and alpha are multiplied by."""


PLAIN = Style()


def turned_edges(size: Size, rotation: float) -> Edges:
    """What a picture of that size covers once it is turned, from the top left that it had."""
    if not rotation:
        return 0, 0, *size
    cos, sin = abs(math.cos(math.radians(rotation))), abs(math.sin(math.radians(rotation)))
    across = math.ceil(round((size[0] * cos + size[1] * sin - size[0]) / 2, 6))
    down = math.ceil(round((size[0] * sin + size[1] * cos - size[1]) / 2, 6))
    return -across, -down, size[0] + across, size[1] + down


def styled_part(
    pictures: Pictures, cel: Cel, style: Style, size: Size, part: Edges
) -> Image.Image | None:
    """That part of the picture as it would be at `size`, or None if nothing shows there."""
    picture = pictures.get(cel)
    if picture is None:
        return None
    cut = None
    if style.mask and (stencil := pictures.stencil(style.mask)):
        cut = _shaped(stencil.alpha, style, size, part)
        if cut.getbbox() is None:
            return None
    image = _shaped(picture, style, size, part)
    if cut:
        image.putalpha(ImageChops.multiply(image.getchannel("A"), cut))
    if style.wash != NO_WASH:
        image = ImageChops.multiply(image, Image.new("RGBA", image.size, style.wash))
    return image


def _shaped(picture: Image.Image, style: Style, size: Size, part: Edges) -> Image.Image:
    if not style.rotation:
        return scaled_part(picture, size, part, style.smooth)
    cos, sin = math.cos(math.radians(style.rotation)), math.sin(math.radians(style.rotation))

    def source(x: float, y: float) -> tuple[float, float]:
        x, y = x - size[0] / 2, y - size[1] / 2
        return x * cos + y * sin + size[0] / 2, y * cos - x * sin + size[1] / 2

    # It is scaled first, since turning alone would skip pixels as it shrinks a picture.
    xs, ys = zip(*(source(x, y) for x in part[::2] for y in part[1::2]), strict=True)
    left, top = max(0, int(min(xs)) - 2), max(0, int(min(ys)) - 2)
    right, bottom = min(size[0], int(max(xs)) + 3), min(size[1], int(max(ys)) + 3)
    wanted = part[2] - part[0], part[3] - part[1]
    if left >= right or top >= bottom:
        return Image.new(picture.mode, wanted)
    upright = scaled_part(picture, size, (left, top, right, bottom), style.smooth)
    # A clear border gives the edges something to blend with.
    upright = upright.crop((-1, -1, upright.width + 1, upright.height + 1))
    x, y = source(*part[:2])
    is_crisp = not style.smooth and size[1] >= picture.height * LEAST_UNEVEN_ZOOM
    how = Image.Resampling.NEAREST if is_crisp else Image.Resampling.BILINEAR
    matrix = cos, sin, x - left + 1, -sin, cos, y - top + 1
    return upright.transform(wanted, Image.Transform.AFFINE, matrix, how)
