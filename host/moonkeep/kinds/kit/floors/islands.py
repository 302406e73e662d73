"""A connected piece of floor, and the shortest path across it."""

import heapq
import math
from collections.abc import Iterable, Sequence

from moonkeep.kinds.kit.floors.rings import SLACK, Corner, Ring
from moonkeep.kinds.kit.geometry import Point

_Ranked = tuple[int, Corner]


class Island:
    """`rings` are its outline and then its holes. Of two equal paths, their order picks one."""

    def __init__(self, rings: Sequence[Ring]) -> None:
        self.rings = rings
        # A convex outline is in nobody's way.
        self._obstacles = [(*ring.bounds, ring) for ring in rings if ring.corners]

    def nearest(self, point: Point) -> tuple[float, Point]:
        """Its nearest point, and how far off that is."""
        # Rings do not cross, so the one that shuts a point out is also the nearest.
        for ring in self.rings:
            if ring.excludes(*point):
                return ring.nearest(*point)[:2]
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

    def path(self, start: Point, goal: Point) -> list[Point] | None:
        return _Search(self, start, goal).run()


class _Search:
    """A* over corners, with nothing built beforehand, so that an obstacle is cheap to move.

    A line is tested only when it is the best that is left, and a ring's corners join in only once
    it has blocked a line. The path is still the shortest: it is that among the rings that have
    joined, and the others do not touch it.
    """

    _GOAL = -1

    def __init__(self, island: Island, start: Point, goal: Point) -> None:
        self._island, self._goal = island, goal
        self._first_rank, count = {}, 0
        for ring in island.rings:
            self._first_rank[ring], count = count, count + len(ring.corners)
        self._open: dict[int, Corner] = {self._GOAL: Corner(*goal, 0, 0, 0, 0)}
        # Each is a corner, the length of the way to it, and the index of the one before.
        self._reached: list[tuple[Corner, float, int]] = [(Corner(*start, 0, 0, 0, 0), 0, 0)]
        self._lines: list[tuple[float, int, float, int]] = []

    def run(self) -> list[Point] | None:
        self._offer(0, self._open.items())
        while self._lines:
            _, rank, cost, index = heapq.heappop(self._lines)
            if not (corner := self._open.get(rank)):
                continue
            if ring := self._island.obstacle(self._reached[index][0][:2], corner[:2]):
                self._join(ring)
            elif rank == self._GOAL:
                return [*self._way_to(index), self._goal]
            else:
                self._reached.append((self._open.pop(rank), cost, index))
                self._offer(len(self._reached) - 1, self._open.items())
        return None

    def _join(self, ring: Ring) -> None:
        if ring in self._first_rank:
            corners = list(enumerate(ring.corners, self._first_rank.pop(ring)))
            self._open.update(corners)
            for index in range(len(self._reached)):
                self._offer(index, corners)

    def _offer(self, index: int, corners: Iterable[_Ranked]) -> None:
        """Queues the lines from a corner that was reached which a taut string could take."""
        (x, y, back_x, back_y, on_x, on_y), cost, _ = self._reached[index]
        (goal_x, goal_y), sqrt = self._goal, math.sqrt
        for rank, (to_x, to_y, to_back_x, to_back_y, to_on_x, to_on_y) in corners:
            dx, dy = to_x - x, to_y - y
            length = sqrt(dx * dx + dy * dy)
            # A line that has a corner's neighbours to either side of it leads into that corner.
            # The path's own ends may lie a little inside one.
            if index and rank != self._GOAL:
                margin = 2 * SLACK * length
                back, on = dx * back_y - dy * back_x, dx * on_y - dy * on_x
                if (back > margin and on < -margin) or (on > margin and back < -margin):
                    continue
                back, on = dx * to_back_y - dy * to_back_x, dx * to_on_y - dy * to_on_x
                if (back > margin and on < -margin) or (on > margin and back < -margin):
                    continue
            dx, dy = to_x - goal_x, to_y - goal_y
            estimate = cost + length + sqrt(dx * dx + dy * dy)
            heapq.heappush(self._lines, (estimate, rank, cost + length, index))

    def _way_to(self, index: int) -> list[Point]:
        way = [self._reached[index][0][:2]]
        while index:
            index = self._reached[index][2]
            way.append(self._reached[index][0][:2])
        return way[::-1]
