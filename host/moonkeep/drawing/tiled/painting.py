"""Paints a map's layers into one picture."""

from collections.abc import Callable
from functools import cache, partial

from PIL import Image, ImageChops, ImageColor

from moonkeep.drawing.masks import make_transparent
from moonkeep.drawing.tiled.files import MapFiles
from moonkeep.drawing.tiled.model import UNTINTED, Picture, Tile, Tint

_Read = Callable[[str], Image.Image]


def paint(picture: Picture, files: MapFiles) -> Image.Image:
    left, top, right, bottom = picture.edges
    canvas = Image.new("RGBA", (right - left, bottom - top), _in_bytes(picture.colour))
    for layer in picture.layers:
        look_of = cache(partial(_look, cache(files.picture), layer.tint))
        for stamp in layer.stamps:
            image, corner = look_of(stamp.tile), [stamp.left - left, stamp.top - top]
            for axis in (0, 1):
                if layer.repeats[axis]:
                    image, corner[axis] = _repeated(image, axis, corner[axis], canvas.size[axis]), 0
            _lay(canvas, image, *corner)
    return canvas


def _look(read: _Read, tint: Tint, tile: Tile) -> Image.Image:
    image = read(tile.file).crop(tile.part)
    if tile.transparent:
        image = make_transparent(image, ImageColor.getrgb("#" + tile.transparent[-6:]))
    for is_flipped, flip in (
        (tile.flip_diagonal, Image.Transpose.TRANSPOSE),
        (tile.flip_across, Image.Transpose.FLIP_LEFT_RIGHT),
        (tile.flip_down, Image.Transpose.FLIP_TOP_BOTTOM),
    ):
        image = image.transpose(flip) if is_flipped else image
    if image.size != tile.size:
        is_whole = tile.size[0] % image.width == tile.size[1] % image.height == 0
        image = image.resize(tile.size, Image.Resampling.NEAREST if is_whole else None)
    if tile.degrees:
        turned = image.rotate(-tile.degrees, Image.Resampling.BILINEAR, expand=True)
        width, height = tile.turned_size
        x, y = (turned.width - width) // 2, (turned.height - height) // 2
        image = turned.crop((x, y, x + width, y + height))
    if tint != UNTINTED:
        image = ImageChops.multiply(image, Image.new("RGBA", image.size, _in_bytes(tint)))
    return image


def _repeated(image: Image.Image, axis: int, start: int, length: int) -> Image.Image:
    """A strip of that length, in which one copy begins at `start`."""
    step = image.size[axis]
    strip = Image.new("RGBA", (image.width, length) if axis else (length, image.height))
    for at in range(start % step - step, length, step):
        strip.paste(image, (0, at) if axis else (at, 0))
    return strip


def _lay(canvas: Image.Image, image: Image.Image, x: int, y: int) -> None:
    right, bottom = min(image.width, canvas.width - x), min(image.height, canvas.height - y)
    left, top = max(0, -x), max(0, -y)
    if left < right and top < bottom:
        canvas.alpha_composite(image, (x + left, y + top), (left, top, right, bottom))


def _in_bytes(colour: Tint) -> tuple[int, ...]:
    return tuple(round(255 * min(max(part, 0), 1)) for part in colour)
