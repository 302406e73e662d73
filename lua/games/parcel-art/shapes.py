"""Outlines, as lists of points. Angles are in degrees, clockwise from the right."""

from itertools import pairwise
from math import cos, pi, radians, sin

Point = tuple[float, float]
Outline = list[Point]


def polygon(*numbers: float) -> Outline:
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def arc(x: float, y: float, across: float, down: float, start: float, end: float) -> Outline:
    steps = 16 + int(max(across, down) / 2)
    angles = (radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return [(x + across * cos(angle), y + down * sin(angle)) for angle in angles]


def oval(x: float, y: float, across: float, down: float = 0) -> Outline:
    return arc(x, y, across, down or across, 0, 180) + arc(x, y, across, down or across, 180, 360)


def box(x: float, y: float, width: float, height: float, radius: float = 3) -> Outline:
    left, top, right, bottom = x + radius, y + radius, x + width - radius, y + height - radius
    corners = ((right, bottom), (left, bottom), (left, top), (right, top))
    return [
        point
        for turn, corner in enumerate(corners)
        for point in arc(*corner, radius, radius, turn * 90, turn * 90 + 90)
    ]


def arch(x: float, y: float, width: float, height: float) -> Outline:
    top = arc(x + width / 2, y + width / 2, width / 2, width / 2, 180, 360)
    return [*top, (x + width, y + height), (x, y + height)]


def star(x: float, y: float, outer: float, inner: float, points: int = 5) -> Outline:
    radii = enumerate([outer, inner] * points)
    return [(x + r * sin(i * pi / points), y - r * cos(i * pi / points)) for i, r in radii]


def _spline(points: Outline) -> Outline:
    """A Catmull-Rom spline through all but the first and last points."""

    def between(a: float, b: float, c: float, d: float, t: float) -> float:
        return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))

    spans = (zip(*points[i : i + 4], strict=True) for i in range(len(points) - 3))
    return [
        (between(*xs, t / 12), between(*ys, t / 12)) for xs, ys in spans for t in range(12)
    ] + points[-2:-1]


def curve(*numbers: float) -> Outline:
    points = polygon(*numbers)
    return _spline([points[0], *points, points[-1]])


def blob(*numbers: float) -> Outline:
    points = polygon(*numbers)
    return _spline([points[-1], *points, *points[:2]])


def leaf(length: float, width: float, droop: float = 0) -> Outline:
    """Points right from the origin."""
    along = [step / 16 for step in range(17)]
    return [
        (length * t, droop * t * t + side * width * sin(pi * t))
        for side, order in ((-1, along), (1, along[::-1]))
        for t in order
    ]


def hill(bottom: float, *skyline: float) -> Outline:
    top = curve(*skyline)
    return [*top, (top[-1][0], bottom), (top[0][0], bottom)]


def scallops(left: float, right: float, y: float, span: float, dip: float) -> Outline:
    """A row of hanging curves, which is a wave from below and a frill from above."""
    count = max(1, round((right - left) / span))
    edges = [left + (right - left) * i / count for i in range(count + 1)]
    return [
        (a + (b - a) * t / 12, y + dip * sin(pi * t / 12))
        for a, b in pairwise(edges)
        for t in range(13)
    ]
