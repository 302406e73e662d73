"""INSTEAD's picture names: a file, `box:`, `blank:`, `pad:`, or layers as in `a.png;b.png@4,8`."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate

from PIL import Image, ImageOps, ImageSequence

from moonkeep.core.errors import GameError
from moonkeep.drawing.cache import MEGABYTE, Cache, bytes_of
from moonkeep.drawing.decoding import MAX_PIXELS, MAX_SIDE, is_too_large, read_picture
from moonkeep.kinds.instead.files import Assets
from moonkeep.kinds.instead.theme import read_colour

MAX_LAYERS = 256
MAX_ANIMATION_PIXELS = 2 * MAX_PIXELS
SHORTEST_FRAME = 20

_BOX = re.compile(r"(box|blank):\s*(\d+)\s*x\s*(\d+)[^,]*(?:,([^,]*))?(?:,\s*(\d{1,3}).*)?")
_PAD = re.compile(r"pad:\s*(\d[\d. ]{0,40}),(.*)")
_PLACE = re.compile(r"(c?)\s*(-?\d{1,5})[\d.]*\s*,\s*(-?\d{1,5})")

Sprites = Callable[[str], Image.Image | None]


class UnreadableError(GameError):
    """To the game, such a file is as good as missing."""


@dataclass(frozen=True)
class Animation:
    frames: list[Image.Image]
    ends: list[int]
    """Of each frame, in milliseconds from the start."""
    plays: int
    """0 is for ever."""

    def at(self, ms: float) -> tuple[Image.Image, float | None]:
        """The frame, and the milliseconds until the next."""
        laps, ms = divmod(ms, self.ends[-1])
        if 0 < self.plays <= laps:
            return self.frames[-1], None
        index = next(index for index, end in enumerate(self.ends) if end > ms)
        return self.frames[index], self.ends[index] - ms


_files = Cache[Image.Image | None](128 * MEGABYTE, bytes_of)
_animations = Cache[Animation | None](
    256 * MEGABYTE, lambda it: sum(map(bytes_of, it.frames if it else ()))
)


def check_size(width: int, height: int) -> None:
    if is_too_large(width, height):
        raise GameError(
            f"a picture of {width} by {height} pixels is too large. "
            f"The most is {MAX_SIDE} a side, and {MAX_PIXELS} in all"
        )


def load_image(assets: Assets, name: str, sprites: Sprites) -> Image.Image | None:
    """None where INSTEAD too would show nothing. Raises GameError for a bad or huge one."""
    if "spr:" not in name:
        return load_file(assets, name)
    return _compose(assets, name, sprites)


def load_file(assets: Assets, name: str) -> Image.Image | None:
    """As `load_image`, for a name with no sprite in it. Do not change it."""
    image = _files.get((assets, name), lambda: _compose(assets, name, lambda _: None))
    _files.trim()
    return image


def load_animation(assets: Assets, name: str) -> Animation | None:
    """For a GIF of several frames."""
    if not name.strip().lower().endswith(".gif"):
        return None
    animation = _animations.get((assets, name), lambda: _read_animation(assets, name))
    _animations.trim()
    return animation


def _read_animation(assets: Assets, name: str) -> Animation | None:
    if not ((path := assets.file(name.strip())) and load_file(assets, name)):
        return None
    frames, lengths = list[Image.Image](), []
    with Image.open(path) as image:
        try:
            for frame in ImageSequence.Iterator(image):
                if (len(frames) + 1) * frame.width * frame.height > MAX_ANIMATION_PIXELS:
                    break
                frames.append(frame.convert("RGBA"))
                lengths.append(max(int(frame.info.get("duration") or 100), SHORTEST_FRAME))
        except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
            pass  # the frames before the damage still play
        plays = image.info.get("loop", 0)
    return Animation(frames, list(accumulate(lengths)), plays) if len(frames) > 1 else None


def _compose(assets: Assets, name: str, sprites: Sprites) -> Image.Image | None:
    name = name.strip().removeprefix("comb:").replace("\\", "/")
    if padded := _PAD.fullmatch(name):
        margins = [int(margin.partition(".")[0] or 0) for margin in padded[1].split()]
        top, right, bottom = (margins * 3)[:3]
        left = margins[3] if margins[3:] else right
        if not (inner := _layers(assets, padded[2], sprites)):
            return None
        check_size(inner.width + left + right, inner.height + top + bottom)
        return ImageOps.expand(inner.convert("RGBA"), (left, top, right, bottom), (0, 0, 0, 0))
    return _layers(assets, name, sprites)


def _layers(assets: Assets, name: str, sprites: Sprites) -> Image.Image | None:
    first, *layers = name.removeprefix("comb:").split(";")
    image = _single(assets, first, sprites)
    if image is None or not layers:
        return image
    image = image.convert("RGBA")
    for layer in layers[:MAX_LAYERS]:
        file, _, place = layer.partition("@")
        if over := file.strip() and load_image(assets, file, sprites):
            image.alpha_composite(over.convert("RGBA"), _corner(place, over))
    return image


def _single(assets: Assets, name: str, sprites: Sprites) -> Image.Image | None:
    name = name.strip()
    if name.startswith("spr:"):
        return sprites(name)
    if box := _BOX.fullmatch(name):
        size = int(box[2][:20]), int(box[3][:20])
        check_size(*size)
        alpha = min(int(box[5] or 255), 255) if box[1] == "box" else 0
        colour = read_colour(box[4]) or (255, 255, 255) if box[4] is not None else (0, 0, 0)
        return Image.new("RGBA", size, (*colour, alpha)) if min(size) else None
    path = assets.file(name)
    try:
        return read_picture(path, name) if path else None
    except GameError as error:
        raise UnreadableError(str(error)) from error


def _corner(place: str, layer: Image.Image) -> tuple[int, int]:
    found = _PLACE.match(place.strip())
    if not found:
        return 0, 0
    x, y = int(found[2]), int(found[3])
    return (x - layer.width // 2, y - layer.height // 2) if found[1] else (x, y)
