"""Shapes are sets of pixels, so they combine with |, & and -."""

import math
from collections.abc import Callable, Iterable
from itertools import pairwise

Point = tuple[int, int]
Shape = set[Point]


def rect(x: int, y: int, width: int, height: int) -> Shape:
    return {(i, j) for i in range(x, x + width) for j in range(y, y + height)}


def oval(x: float, y: float, rx: float, ry: float | None = None) -> Shape:
    ry = ry or rx
    box = rect(int(x - rx) - 1, int(y - ry) - 1, int(rx * 2) + 4, int(ry * 2) + 4)
    return {(i, j) for i, j in box if math.hypot((i + 0.5 - x) / rx, (j + 0.5 - y) / ry) <= 1}


def arch(x: int, y: int, width: int, height: int) -> Shape:
    radius = width / 2
    top = oval(x + radius, y + radius, radius)
    return top | rect(x, y + width // 2, width, height - width // 2)


def _corners(flat: tuple[float, ...]) -> list[tuple[float, float]]:
    return list(zip(flat[::2], flat[1::2], strict=True))


def poly(*flat: float) -> Shape:
    corners = _corners(flat)
    edges = list(pairwise([*corners, corners[0]]))
    shape: Shape = set()
    for y in range(int(min(flat[1::2])) - 1, int(max(flat[1::2])) + 1):
        cuts = sorted(
            x0 + (y + 0.5 - y0) * (x1 - x0) / (y1 - y0)
            for (x0, y0), (x1, y1) in edges
            if (y0 <= y + 0.5) != (y1 <= y + 0.5)
        )
        for left, right in _corners(tuple(cuts)):
            shape |= {(x, y) for x in range(round(left), round(right))}
    return shape


def line(*flat: float, width: float = 1, tip: float | None = None) -> Shape:
    """A line through the points, tapering from `width` to `tip`."""
    spine = []
    for (x0, y0), (x1, y1) in pairwise(_corners(flat)):
        steps = max(1, round(max(abs(x1 - x0), abs(y1 - y0))))
        spine += [
            (x0 + (x1 - x0) * i / steps, y0 + (y1 - y0) * i / steps) for i in range(steps + 1)
        ]
    shape = {(math.floor(x + 0.5), math.floor(y + 0.5)) for x, y in spine}
    for i, (x, y) in enumerate(spine):
        across = width + ((tip or width) - width) * i / len(spine)
        if across > 1.2:
            shape |= oval(x + 0.3, y + 0.3, across / 2)
    return shape


def curve(*flat: float, width: float = 1, tip: float | None = None) -> Shape:
    """A Bezier curve with any number of control points."""
    path: list[float] = []
    for step in range(13):
        points, t = _corners(flat), step / 12
        while len(points) > 1:
            points = [(a + (c - a) * t, b + (d - b) * t) for (a, b), (c, d) in pairwise(points)]
        path += map(round, points[0])
    return line(*path, width=width, tip=tip)


def below(skyline: Callable[[int], float], left: int, right: int, bottom: int) -> Shape:
    return {(x, y) for x in range(left, right) for y in range(round(skyline(x)), bottom)}


def shift(shape: Iterable[Point], dx: int, dy: int) -> Shape:
    return {(x + dx, y + dy) for x, y in shape}


def rim(shape: Shape, dx: int, dy: int) -> Shape:
    """The edge of a shape that faces the direction (dx, dy)."""
    return shape - shift(shape, -dx, -dy)


def halo(shape: Shape) -> Shape:
    """The pixels that touch a shape from outside."""
    around = (shift(shape, dx, dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)))
    return set().union(*around) - shape


def union(shapes: Iterable[Shape]) -> Shape:
    return set().union(*shapes)
