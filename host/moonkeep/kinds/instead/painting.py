"""The steps of a recipe that change a picture. Each may do so in place, and returns the result.

A picture is in RGB while it is known to be opaque, which is quicker, and otherwise in RGBA.
"""

from collections.abc import Callable

from PIL import Image, ImageDraw

from moonkeep.drawing.masks import make_transparent

Picture = Image.Image
Area = tuple[int, int, int, int]

OVERSAMPLING = 3


def paint(verb: str, picture: Picture, words: list[str], source: Picture | None) -> Picture:
    if verb in _WHOLE:
        return _WHOLE[verb](_with_alpha(picture), words[0])
    x, y, width, height = map(int, words[:4])
    area = x, y, x + width, y + height
    if min(x, y) < 0 or area[2] > picture.width or area[3] > picture.height:
        raise ValueError("a step outside its picture")
    if source is None:
        return _INKED[verb](picture, area, *words[4:])
    left, top = int(words[4]), int(words[5])
    if (left, top, width, height) != (0, 0, *source.size):
        source = source.crop((left, top, left + width, top + height))
    if words[6:] and words[6] != "255":
        source = _fade(source.convert("RGBA"), words[6])
    return _BLITS[verb](picture, area, source)


def colour_of(digits: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(digits))


def _with_alpha(picture: Picture) -> Picture:
    return picture if picture.mode == "RGBA" else picture.convert("RGBA")


def _fade(picture: Picture, alpha: str) -> Picture:
    table = [value * int(alpha) // 255 for value in range(256)]
    picture.putalpha(picture.getchannel("A").point(table))
    return picture


def _key(picture: Picture, colour: str) -> Picture:
    return make_transparent(picture, colour_of(colour)[:3])


def _copy(picture: Picture, area: Area, source: Picture) -> Picture:
    picture = _with_alpha(picture)
    picture.paste(source, area)
    return picture


def _paste(picture: Picture, area: Area, source: Picture) -> Picture:
    picture.paste(source if source.mode == "RGB" else source.convert("RGB"), area)
    return picture


def _draw(picture: Picture, area: Area, source: Picture) -> Picture:
    """As SDL blends, which takes no notice of how clear the picture beneath is."""
    if source.mode == "RGB":
        return _paste(picture, area, source)
    picture.paste(source if picture.mode == "RGB" else source.convert("RGB"), area, source)
    return picture


def _compose(picture: Picture, area: Area, source: Picture) -> Picture:
    if "RGB" in (picture.mode, source.mode):
        return _draw(picture, area, source)
    picture.alpha_composite(source, area[:2])
    return picture


def _fill(picture: Picture, area: Area, colour: str) -> Picture:
    picture = picture if colour.endswith("ff") else _with_alpha(picture)
    picture.paste(colour_of(colour), area)
    return picture


def _tint(picture: Picture, area: Area, colour: str) -> Picture:
    size = area[2] - area[0], area[3] - area[1]
    return _compose(picture, area, Image.new("RGBA", size, colour_of(colour)))


def _points(picture: Picture, _: Area, *runs: str) -> Picture:
    data = bytearray(_with_alpha(picture).tobytes())
    for run in runs:
        start, digits = run.split(":")
        data[4 * int(start) : 4 * int(start) + len(digits) // 2] = bytes.fromhex(digits)
    return Image.frombytes("RGBA", picture.size, data)


def _shape(picture: Picture, area: Area, kind: str, colour: str, *numbers: str) -> Picture:
    size = area[2] - area[0], area[3] - area[1]
    zoom = OVERSAMPLING if kind.startswith("smooth") and max(size) < 2048 else 1
    corners = [(int(n) - area[axis % 2]) * zoom + zoom // 2 for axis, n in enumerate(numbers)]
    *ink, alpha = colour_of(colour)
    mask = Image.new("L", (size[0] * zoom, size[1] * zoom))
    pen = ImageDraw.Draw(mask)
    if kind == "polygon":
        pen.polygon(corners, alpha)
    elif kind.endswith("line"):
        pen.line(corners, alpha, zoom)
    else:
        pen.ellipse(corners, alpha if kind == "disc" else None, alpha, zoom)
    layer = Image.new("RGBA", size, (*ink, 0))
    layer.putalpha(mask.reduce(zoom))
    return _compose(picture, area, layer)


_WHOLE = {"fade": _fade, "key": _key}
_BLITS = {"copy": _copy, "paste": _paste, "draw": _draw, "compose": _compose}
_INKED: dict[str, Callable[..., Picture]] = {
    "fill": _fill,
    "tint": _tint,
    "points": _points,
    "shape": _shape,
}
