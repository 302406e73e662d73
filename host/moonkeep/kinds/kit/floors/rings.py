"""One edge of a floor, all the way round: an island's outline, or a hole in it."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from moonkeep.kinds.kit.geometry import Point

Polygon = tuple[Point, ...]
Circle = tuple[float, float, float]

SLACK = 0.75
"""Positions are whole pixels, so one on a slanted edge can lie this far off the floor."""
# A line may shave a corner, but not cross a thin wall, which saves more than this many pixels.
MOST_SHAVED = 4
SHAVE_SAMPLES = 12
ON_THE_EDGE = 1e-6


class Nearest(NamedTuple):
    distance: float
    point: Point
    along: float
    """How far round the ring it lies."""


class Corner(NamedTuple):
    """One that juts into the floor, with the steps from it to its two neighbours."""

    x: float
    y: float
    back_x: float
    back_y: float
    on_x: float
    on_y: float


def edges_of(points: Sequence[Point]) -> list[tuple[Point, Point]]:
    return list(pairwise((points[-1], *points)))


def crosses(start: Point, end: Point, circles: Sequence[Circle]) -> bool:
    """Whether a line passes through one of the circles, abreast of its middle."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    square = dx * dx + dy * dy
    length = math.sqrt(square)
    for middle_x, middle_y, radius in circles:
        across, down = middle_x - x, middle_y - y
        if 0 < across * dx + down * dy < square and abs(across * dy - down * dx) < radius * length:
            return True
    return False


class Ring:
    def __init__(self, points: Polygon, is_hole: bool) -> None:
        self.is_hole = is_hole
        self._edges = edges_of(points)
        self._length = sum(math.dist(*edge) for edge in self._edges)
        across, down = zip(*points, strict=True)
        self.bounds = min(across), min(down), max(across), max(down)
        area = sum(ax * by - ay * bx for (ax, ay), (bx, by) in self._edges)
        winding = area if is_hole else -area
        self.corners = [
            Corner(x, y, ax - x, ay - y, bx - x, by - y)
            for ((ax, ay), (x, y)), (bx, by) in zip(
                self._edges, (*points[1:], points[0]), strict=True
            )
            if ((x - ax) * (by - y) - (y - ay) * (bx - x)) * winding > 0
        ]

    @cached_property
    def core(self) -> Circle:
        """A circle that lies well off the floor, by which most blocked lines are known at once."""
        left, top, right, bottom = self.bounds
        x, y = (left + right) / 2, (top + bottom) / 2
        return x, y, self.nearest(x, y).distance - 2 * SLACK if self.excludes(x, y) else 0

    def excludes(self, x: float, y: float) -> bool:
        """Whether a point is on the side where there is no floor."""
        left, top, right, bottom = self.bounds
        inside = False
        if left <= x <= right and top <= y <= bottom:
            for (ax, ay), (bx, by) in self._edges:
                if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
                    inside = not inside
        return inside == self.is_hole

    def nearest(self, x: float, y: float) -> Nearest:
        least, best, best_along, along = math.inf, (x, y), 0.0, 0.0
        for (ax, ay), (bx, by) in self._edges:
            dx, dy = bx - ax, by - ay
            square = dx * dx + dy * dy
            share = ((x - ax) * dx + (y - ay) * dy) / square if square else 0
            share = 0 if share < 0 else 1 if share > 1 else share
            px, py, length = ax + dx * share, ay + dy * share, math.sqrt(square)
            gap = math.sqrt((px - x) * (px - x) + (py - y) * (py - y))
            if gap < least:
                least, best, best_along = gap, (px, py), along + length * share
            along += length
        return Nearest(least, best, best_along)

    def blocks(self, x: float, y: float, dx: float, dy: float) -> bool:
        """Whether the line from x, y that goes dx, dy leaves the floor here."""
        if crosses((x, y), (x + dx, y + dy), [self.core]):
            return True
        # Cut wherever it meets an edge. Each piece is then wholly on the floor or wholly off.
        cuts = [0.0, 1.0]
        ax, ay = self._edges[0][0]
        before = dx * (ay - y) - dy * (ax - x)
        for (ax, ay), (bx, by) in self._edges:
            after = dx * (by - y) - dy * (bx - x)
            if before * after <= 0 and before != after:
                cut = ((ax - x) * (by - ay) - (ay - y) * (bx - ax)) / (after - before)
                if 0 < cut < 1:
                    cuts.append(cut)
            before = after
        cuts.sort()
        for first, last in pairwise(cuts):
            middle = x + dx * (first + last) / 2, y + dy * (first + last) / 2
            if not self.excludes(*middle) or (depth := self.nearest(*middle)[0]) < ON_THE_EDGE:
                continue
            ends = [(x + dx * cut, y + dy * cut) for cut in (first, last)]
            if depth > SLACK or not self._is_shave(*ends):
                return True
        return False

    def _is_shave(self, a: Point, b: Point) -> bool:
        """Whether a piece of a line that is off the floor keeps close to one edge or corner."""
        apart, length = abs(self.nearest(*a).along - self.nearest(*b).along), math.dist(a, b)
        # In a convex hole, no part of it can be over twice as deep as its middle.
        is_convex = self.is_hole and len(self.corners) == len(self._edges)
        shares = () if is_convex else (step / SHAVE_SAMPLES for step in range(1, SHAVE_SAMPLES))
        return min(apart, self._length - apart) <= length + MOST_SHAVED and all(
            self.nearest(a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share).distance
            <= 2 * SLACK
            for share in shares
        )
