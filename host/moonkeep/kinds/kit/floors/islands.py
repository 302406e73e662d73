"""A connected piece of floor."""

import math
from collections.abc import Sequence

from moonkeep.kinds.kit.floors.rings import SLACK, Ring
from moonkeep.kinds.kit.geometry import Point


class Island:
    """`rings` are its outline and then its holes. Of two equal paths, their order picks one."""

    def __init__(self, rings: Sequence[Ring]) -> None:
        self.rings = rings
        # A convex outline is in nobody's way.
        self._obstacles = [(*ring.bounds, ring) for ring in rings if ring.corners]

    def nearest(self, point: Point) -> tuple[float, Point]:
        """Its nearest point, and how far off that is."""
        # Rings do not cross, so the one that shuts a point out is also the nearest.
        x, y = point
        if self.rings[0].excludes(x, y):
            return self.rings[0].nearest(x, y)[:2]
        for left, top, right, bottom, ring in self._obstacles:
            if left <= x <= right and top <= y <= bottom and ring.excludes(x, y):
                return ring.nearest(x, y)[:2]
        return 0, point

    def place(self, point: Point) -> Point:
        """Where an actor stands to be as near as can be."""
        distance, (x, y) = self.nearest(point)
        return point if distance <= SLACK else (math.floor(x + 0.5), math.floor(y + 0.5))

    def obstacle(self, start: Point, end: Point) -> Ring | None:
        """One that blocks the straight line, if any does."""
        (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
        west, east = (x, end[0]) if dx > 0 else (end[0], x)
        north, south = (y, end[1]) if dy > 0 else (end[1], y)
        for left, top, right, bottom, ring in self._obstacles:
            if left > east or right < west or top > south or bottom < north:
                continue
            aside = dx * (top + bottom - 2 * y) - dy * (left + right - 2 * x)
            is_near = abs(aside) <= abs(dx) * (bottom - top) + abs(dy) * (right - left)
            if is_near and ring.blocks(x, y, dx, dy):
                return ring
        return None
