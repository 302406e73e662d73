"""Points and shapes, in a room's pixels."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

Point = tuple[float, float]
Size = tuple[int, int]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def feet(self) -> Point:
        return self.x + self.width / 2, self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def bounds(self) -> "Box":
        return self

    @property
    def corners(self) -> Sequence[Point]:
        right, bottom = self.x + self.width, self.y + self.height
        return (self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] - self.x < self.width and 0 <= point[1] - self.y < self.height

    def moved(self, across: float, down: float) -> "Box":
        return Box(self.x + across, self.y + down, self.width, self.height)

    def meets(self, other: "Box") -> bool:
        return (
            -self.width < self.x - other.x < other.width
            and -self.height < self.y - other.y < other.height
        )


@dataclass(frozen=True)
class Polygon:
    corners: Sequence[Point]

    @cached_property
    def bounds(self) -> Box:
        return box_around(self.corners)

    @property
    def centre(self) -> Point:
        """Inside it, even if it is a ring or an arch."""
        x, y = self.bounds.centre
        left, right = max(self._spans(y), key=lambda span: span[1] - span[0], default=(x, x))
        return (left + right) / 2, y

    def holds(self, point: Point) -> bool:
        return any(left <= point[0] < right for left, right in self._spans(point[1]))

    def moved(self, across: float, down: float) -> "Polygon":
        return Polygon([(x + across, y + down) for x, y in self.corners])

    def _spans(self, y: float) -> list[tuple[float, float]]:
        """The stretches of a level line that lie inside."""
        crossings = sorted(
            x1 + (x2 - x1) * (y - y1) / (y2 - y1)
            for (x1, y1), (x2, y2) in pairwise([*self.corners, self.corners[0]])
            if (y1 <= y) != (y2 <= y)
        )
        return list(zip(crossings[::2], crossings[1::2], strict=True))


Shape = Box | Polygon


def transformed(shape: Shape, about: Point, zoom: float, rotation: float) -> Shape:
    """Scaled about a point, and turned about it by degrees clockwise."""
    if zoom == 1 and not rotation:
        return shape
    cos, sin = zoom * math.cos(math.radians(rotation)), zoom * math.sin(math.radians(rotation))
    steps = ((x - about[0], y - about[1]) for x, y in shape.corners)
    corners = [(about[0] + x * cos - y * sin, about[1] + x * sin + y * cos) for x, y in steps]
    return box_around(corners) if isinstance(shape, Box) and not rotation else Polygon(corners)


def box_around(points: Sequence[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def clamp(value: float, low: float, high: float) -> float:
    """`low` wins where the two cross."""
    return max(low, min(value, high))
