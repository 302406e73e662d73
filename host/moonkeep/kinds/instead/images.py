"""INSTEAD's picture names: a file, `box:`, `blank:`, `pad:`, or layers as in `a.png;b.png@4,8`."""

import re
from functools import lru_cache

from PIL import Image, ImageColor, ImageOps, ImageStat

from moonkeep.core.files import Folder
from moonkeep.drawing.pictures import Cel, pictures_of

MAX_MADE_SIDE = 2048
MAX_LAYERS = 256
PAPER = (236, 231, 218, 255)
DARK = 64

_BOX = re.compile(r"(box|blank):(\d{1,4})x(\d{1,4})(?:,([^,]*))?(?:,(\d{1,3}))?")
_PAD = re.compile(r"pad:([\d ]{1,20}),(.*)")
_PLACE = re.compile(r"(c?)\s*(-?\d{1,5})\s*,\s*(-?\d{1,5})")


@lru_cache(maxsize=64)
def load_image(assets: Folder, name: str) -> Image.Image | None:
    """RGBA, fit for a dark page, or None where INSTEAD too would show nothing. Do not change it."""
    first, *layers = name.removeprefix("comb:").split(";")
    image = _single(assets, first)
    if image is None:
        return None
    image = image.copy()
    for layer in layers[:MAX_LAYERS]:
        file, _, place = layer.partition("@")
        if over := _single(assets, file):
            image.alpha_composite(over, _corner(place, over))
    return image if name.startswith("box:") else _on_paper_if_dark(image)


def _single(assets: Folder, name: str) -> Image.Image | None:
    name = name.strip().replace("\\", "/")
    if padded := _PAD.fullmatch(name):
        margins = [min(int(margin), MAX_MADE_SIDE // 4) for margin in padded[1].split()] or [0]
        top, right, bottom, left = (margins * 4)[:4]
        inner = _plain(assets, padded[2].strip())
        return inner and ImageOps.expand(inner, (left, top, right, bottom), fill=(0, 0, 0, 0))
    return _plain(assets, name)


def _plain(assets: Folder, name: str) -> Image.Image | None:
    box = _BOX.fullmatch(name)
    if not box:
        return pictures_of(assets).get(Cel(name))
    width, height = (min(max(int(side), 1), MAX_MADE_SIDE) for side in box.group(2, 3))
    alpha = min(int(box[5] or 255), 255) if box[1] == "box" else 0
    try:
        colour = ImageColor.getrgb((box[4] or "black").strip())
    except ValueError:
        colour = PAPER
    return Image.new("RGBA", (width, height), (*colour[:3], alpha))


def _corner(place: str, layer: Image.Image) -> tuple[int, int]:
    found = _PLACE.match(place.strip())
    if not found:
        return 0, 0
    x, y = int(found[2]), int(found[3])
    return (x - layer.width // 2, y - layer.height // 2) if found[1] else (x, y)


def _on_paper_if_dark(image: Image.Image) -> Image.Image:
    """INSTEAD's own page is white, and a drawing in ink on nothing would vanish on ours."""
    ink = ImageStat.Stat(image.convert("L"), image.getchannel("A"))
    if ink.count[0] and ink.mean[0] < DARK:
        return Image.alpha_composite(Image.new("RGBA", image.size, PAPER), image)
    return image
