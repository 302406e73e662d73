"""Paint with materials, add light, then dither the result down to the palette."""

import math
from collections.abc import Sequence
from pathlib import Path

from palette import COLOURS, Material
from PIL import Image
from shapes import Point, Shape, halo, rim
from textures import Texture

Pixels = dict[Point, str]
BAYER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))


def _threshold(x: int, y: int, spread: float) -> float:
    return 0.5 + ((BAYER[y % 4][x % 4] + 0.5) / 16 - 0.5) * spread


class Canvas:
    def __init__(self) -> None:
        self.material: dict[Point, Material] = {}
        self.level: dict[Point, float] = {}
        self.warmth: dict[Point, float] = {}

    def paint(self, shape: Shape, material: Material, level: float | Texture) -> None:
        for point in shape:
            self.material[point] = material
            self.level[point] = level(*point) if callable(level) else level
            self.warmth[point] = 0

    def solid(
        self, shape: Shape, material: Material, level: float | Texture, side: int = -1
    ) -> None:
        """Paint a shape with a bright top, a bright `side` and a dark underside."""
        self.paint(shape, material, level)
        bright = rim(shape, 0, -1) | rim(shape, side, 0)
        self.shade(bright, 0.9)
        self.shade((rim(shape, 0, 1) | rim(shape, -side, 0)) - bright, -0.9)

    def raised(
        self, shape: Shape, material: Material, level: float | Texture, side: int = -1
    ) -> None:
        """A solid that darkens what is just behind it."""
        self.shade(halo(shape), -1)
        self.solid(shape, material, level, side)

    def shade(self, shape: Shape, amount: float | Texture) -> None:
        for point in shape & self.level.keys():
            self.level[point] += amount(*point) if callable(amount) else amount

    def stamp(self, pixels: Pixels) -> None:
        for point, colour in pixels.items():
            self.paint({point}, Material(colour), 0)

    def light(self, x: int, y: int, rx: float, ry: float, power: float, warm: bool = True) -> None:
        for (i, j), material in self.material.items():
            reach = 1 - math.hypot((i - x) / rx, (j - y) / ry)
            if reach > 0 and material.warm:
                self.level[i, j] += power * reach**1.6
                self.warmth[i, j] += reach * 1.5 if warm else -reach

    def vignette(self, width: int, power: float = 1.2) -> None:
        for (x, y), material in self.material.items():
            edge = max(0, 1 - min(x, width - x) / 50) ** 2 + max(0, (y - 148) / 32)
            self.level[x, y] -= power * edge if material.warm else 0

    def pixels(self) -> Pixels:
        result = {}
        for (x, y), material in self.material.items():
            warm = self.warmth[x, y] > _threshold(x, y, 0.25)
            ramp = material.warm if warm else material.cool
            # Lit surfaces dither only near a step, so their texture stays crisp.
            spread = 0.3 if material.warm else 0.7
            step = math.floor(self.level[x, y] + _threshold(x, y, spread))
            result[x, y] = ramp[max(0, min(len(ramp) - 1, step))]
        return result


def drawn(art: str, x: int = 0, y: int = 0) -> Pixels:
    """A picture written in palette letters, a word a row, with dots for gaps."""
    return {
        (x + i, y + j): colour
        for j, row in enumerate(art.split())
        for i, colour in enumerate(row)
        if colour != "."
    }


def filled(shape: Shape, colour: str) -> Pixels:
    return dict.fromkeys(shape, colour)


def moved(pixels: Pixels, dx: int, dy: int) -> Pixels:
    return {(x + dx, y + dy): colour for (x, y), colour in pixels.items()}


def outlined(pixels: Pixels, colour: str = "k") -> Pixels:
    return filled(halo(set(pixels)), colour) | pixels


class Folder:
    """Where the pictures are written."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def picture(self, name: str, pixels: Pixels, width: int, height: int) -> None:
        self.sheet(name, [[pixels]], width, height)

    def cutout(self, name: str, pixels: Pixels, x: int, y: int, width: int, height: int) -> None:
        """Save the part of a room whose bottom centre is (x, y): where its Thing stands."""
        self.picture(name, moved(pixels, width // 2 - x, height - y), width, height)

    def sheet(self, name: str, rows: Sequence[Sequence[Pixels]], width: int, height: int) -> None:
        index = {letter: number for number, letter in enumerate(COLOURS, start=1)}
        image = Image.new("P", (width * max(map(len, rows)), height * len(rows)))
        image.putpalette(bytes.fromhex("000000" + "".join(COLOURS.values())))
        for row, frames in enumerate(rows):
            for column, frame in enumerate(frames):
                for (x, y), colour in frame.items():
                    if 0 <= x < width and 0 <= y < height:
                        image.putpixel((column * width + x, row * height + y), index[colour])
        image.save(self.path / f"{name}.png", transparency=0, optimize=True)
