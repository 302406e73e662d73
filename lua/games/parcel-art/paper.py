"""Cuts shapes out of coloured paper, and lays them one on another."""

import cmath
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from math import radians
from pathlib import Path
from random import Random
from typing import NamedTuple

from palette import dark
from PIL import Image, ImageChops, ImageDraw, ImageFilter
from shapes import Outline, oval

ASSETS = Path(__file__).parents[1] / "parcel" / "assets"
SUPERSAMPLE = 4


class Piece(NamedTuple):
    mask: Image.Image
    left: int
    top: int


class Sheet:
    """A picture whose top left corner is at `left`, `top` of the coordinates drawn in."""

    def __init__(self, width: int, height: int, left: float = 0, top: float = 0) -> None:
        self.image = Image.new("RGBA", (width, height))
        self._origin, self._across, self._down = complex(-left, -top), 1 + 0j, 1j

    @contextmanager
    def at(
        self, x: float, y: float, turn: float = 0, zoom: float = 1, flip: bool = False
    ) -> Iterator[None]:
        before = self._origin, self._across, self._down
        axis = cmath.rect(zoom, radians(turn))
        self._origin = self._place(x, y)
        self._across, self._down = (
            (axis.real * self._across + axis.imag * self._down) * (-1 if flip else 1),
            axis.real * self._down - axis.imag * self._across,
        )
        yield
        self._origin, self._across, self._down = before

    def _place(self, x: float, y: float) -> complex:
        return self._origin + x * self._across + y * self._down

    def cut(
        self,
        color: str,
        *outlines: Outline,
        to: str = "",
        lift: float = 2.5,
        on: Piece | None = None,
        opacity: float = 1,
    ) -> Piece:
        """Lays one piece, shading down `to` a colour, `lift` above the rest, trimmed to `on`."""
        piece = self._mask(outlines, margin=int(lift * 4) + 2)
        mask, left, top = piece
        if on:
            x, y = left - on.left, top - on.top
            mask = ImageChops.multiply(mask, on.mask.crop((x, y, x + mask.width, y + mask.height)))
        paper = Image.new("RGB", mask.size, color)
        if lift or to:
            ramp = Image.linear_gradient("L").resize(mask.size, Image.Resampling.BILINEAR)
            paper.paste(to or dark(color, 0.09), mask=ramp)
        if lift:
            shadow = Image.new("RGBA", mask.size, "#3a2a55")
            fallen = ImageChops.offset(mask, round(lift * 0.4), round(lift))
            blurred = fallen.filter(ImageFilter.GaussianBlur(lift * 0.9))
            shadow.putalpha(blurred.point(lambda value: value * 0.3))
            self.image.alpha_composite(shadow, (left, top))
            edge = ImageChops.subtract(mask, ImageChops.offset(mask, 1, 1))
            paper.paste("white", mask=edge.point(lambda value: value * 0.4))
        paper.putalpha(mask.point(lambda value: value * opacity))
        self.image.alpha_composite(paper, (left, top))
        return Piece(mask, left, top)

    def paint(
        self, color: str, *outlines: Outline, on: Piece | None = None, opacity: float = 1
    ) -> Piece:
        return self.cut(color, *outlines, lift=0, on=on, opacity=opacity)

    def shadow(self, x: float, y: float, width: float) -> None:
        self.paint("#6b4a55", oval(x, y, width, 3 + width / 10), opacity=0.16)

    def line(
        self, color: str, width: float, *paths: Outline, end: float = 0, lift: float = 0
    ) -> Piece:
        """Lays round-ended strips, which taper if given the width at their `end`."""
        strips = (part for path in paths for part in strip(path, width, end or width))
        return self.cut(color, *strips, lift=lift)

    def _mask(self, outlines: tuple[Outline, ...], margin: int) -> Piece:
        placed = [[self._place(*point) for point in outline] for outline in outlines]
        xs = [point.real for outline in placed for point in outline]
        ys = [point.imag for outline in placed for point in outline]
        left, top = int(min(xs)) - margin, int(min(ys)) - margin
        size = int(max(xs)) + margin - left, int(max(ys)) + margin - top
        mask = Image.new("L", (size[0] * SUPERSAMPLE, size[1] * SUPERSAMPLE))
        draw = ImageDraw.Draw(mask)
        for outline in placed:
            points = ((point - complex(left, top)) * SUPERSAMPLE for point in outline)
            draw.polygon([(point.real, point.imag) for point in points], fill=255)
        return Piece(mask.reduce(SUPERSAMPLE), left, top)

    def finished(self) -> Image.Image:
        tile, grain = _grain(), Image.new("RGB", self.image.size)
        for x in range(0, grain.width, tile.width):
            for y in range(0, grain.height, tile.height):
                grain.paste(tile, (x, y))
        picture = ImageChops.add(self.image.convert("RGB"), grain, offset=-128)
        picture.putalpha(self.image.getchannel("A"))
        return picture

    def save(self, name: str) -> None:
        save(self.finished(), name)


def strip(path: Outline, width: float, end: float) -> Iterator[Outline]:
    radii = [(width + (end - width) * i / (len(path) - 1)) / 2 for i in range(len(path))]
    joints = [(complex(*point), radius) for point, radius in zip(path, radii, strict=True)]
    for point, radius in joints:
        yield oval(point.real, point.imag, radius)
    for (a, near), (b, far) in pairwise(joints):
        side = cmath.rect(1, cmath.phase(b - a)) * 1j
        corners = a + side * near, b + side * far, b - side * far, a - side * near
        yield [(corner.real, corner.imag) for corner in corners]


@cache
def _grain() -> Image.Image:
    """Paper's tooth, fibres and mottling, about a middle grey."""
    dice, size = Random(1), 768
    grain = Image.new("L", (size, size), 128)
    for across, down, depth in ((512, 512, 9), (110, 380, 5), (40, 40, 3)):
        noise = Image.frombytes("L", (across, down), dice.randbytes(across * down))
        noise = noise.resize((size, size), Image.Resampling.BICUBIC)
        faint = noise.point([round(128 + (value - 128) * depth / 200) for value in range(256)])
        grain = ImageChops.add(grain, faint, offset=-128)
    return grain.convert("RGB")


def save(picture: Image.Image, name: str) -> None:
    path = ASSETS / f"{name}.webp"
    path.parent.mkdir(parents=True, exist_ok=True)
    picture.save(path, quality=86, alpha_quality=90)
