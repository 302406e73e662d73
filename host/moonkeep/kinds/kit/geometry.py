"""Points and boxes, in a room's pixels."""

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

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] - self.x < self.width and 0 <= point[1] - self.y < self.height


def clamp(value: float, low: float, high: float) -> float:
    """`low` wins where the two cross."""
    return max(low, min(value, high))
