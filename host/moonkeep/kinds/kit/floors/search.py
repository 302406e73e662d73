"""The shortest path across an island: A* over the corners of its rings.

Nothing is built beforehand, so that an obstacle is cheap to move. A line is tested only when it is
the best that is left, and a ring's corners join in only once it has blocked a line. The path is
still the shortest: it is that among the rings that have joined, and the others do not touch it.
"""

import heapq
from collections.abc import Iterable
from math import hypot, sqrt
from typing import NamedTuple

from moonkeep.kinds.kit.floors.islands import Island
from moonkeep.kinds.kit.floors.rings import SLACK, Circle, Corner, Ring, crosses
from moonkeep.kinds.kit.geometry import Point

# A line may shave a corner, so every test of a side allows this much.
MARGIN = 2 * SLACK
GOAL = -1

Wedge = tuple[float, float, float, float]
"""Two normals. A taut string that is wound round a corner leaves it on the side of both."""
ANY_WAY: Wedge = (0, 0, 0, 0)


class _Stop(NamedTuple):
    """A point to which the shortest way is known."""

    point: Point
    cost: float
    before: "_Stop | None"
    wedge: Wedge
    shadows: list[Circle]
    """The cores of the rings that have blocked a line from here, and are likely to again."""


class _Joined(NamedTuple):
    """A ring's corners by their ranks, and a circle around them."""

    x: float
    y: float
    radius: float
    corners: list[tuple[int, Corner]]


def shortest_path(island: Island, start: Point, goal: Point) -> list[Point] | None:
    """Of two equal paths, it takes that by the corner which comes first in the island."""
    return _Search(island, start, goal).run()


class _Search:
    def __init__(self, island: Island, start: Point, goal: Point) -> None:
        self._island, self._goal = island, goal
        self._first_rank, count = {}, 0
        for ring in island.rings:
            self._first_rank[ring], count = count, count + len(ring.corners)
        self._joined: list[_Joined] = []
        self._open = {GOAL: Corner(*goal, 0, 0, 0, 0)}
        self._stops: list[_Stop] = []
        # Each is an estimate of the whole path, a corner's rank, its cost, and a stop's index.
        self._lines: list[tuple[float, int, float, int]] = []
        self._add(_Stop(start, 0, None, ANY_WAY, []))

    def run(self) -> list[Point] | None:
        while self._lines:
            _, rank, cost, index = heapq.heappop(self._lines)
            if not (corner := self._open.get(rank)):
                continue
            stop, point = self._stops[index], corner[:2]
            if crosses(stop.point, point, stop.shadows):
                continue
            if ring := self._island.obstacle(stop.point, point):
                stop.shadows.append(ring.core)
                self._join(ring)
            elif rank == GOAL:
                return [*_way_to(stop), self._goal]
            else:
                del self._open[rank]
                self._add(_Stop(point, cost, stop, _wedge(stop.point, corner), []))
        return None

    def _add(self, stop: _Stop) -> None:
        index, dx, dy = len(self._stops), self._goal[0] - stop[0][0], self._goal[1] - stop[0][1]
        self._stops.append(stop)
        cost = stop.cost + sqrt(dx * dx + dy * dy)
        heapq.heappush(self._lines, (cost, GOAL, cost, index))
        self._offer(index, self._joined)

    def _join(self, ring: Ring) -> None:
        if ring not in self._first_rank:
            return
        corners = list(enumerate(ring.corners, self._first_rank.pop(ring)))
        x, y, _ = ring.core
        radius = max(hypot(corner.x - x, corner.y - y) for corner in ring.corners) + MARGIN
        joined = [_Joined(x, y, radius, corners)]
        self._open.update(corners)
        self._joined += joined
        for index in range(len(self._stops)):
            self._offer(index, joined)

    def _offer(self, index: int, rings: Iterable[_Joined]) -> None:
        """Queues the lines from a stop that a taut string could take."""
        (x, y), cost, _, (turn_x, turn_y, edge_x, edge_y), _ = self._stops[index]
        goal_x, goal_y = self._goal
        for middle_x, middle_y, radius, corners in rings:
            dx, dy = middle_x - x, middle_y - y
            if dx * turn_x + dy * turn_y < -radius:
                continue
            distance = hypot(dx, dy)
            if dx * edge_x + dy * edge_y < -radius * hypot(edge_x, edge_y) - MARGIN * distance:
                continue
            # The start may lie a little inside a ring, or see past one of its corners.
            is_any_side = index == 0
            for rank, (to_x, to_y, back_x, back_y, on_x, on_y) in corners:
                dx, dy = to_x - x, to_y - y
                if dx * turn_x + dy * turn_y < -MARGIN:
                    continue
                length = sqrt(dx * dx + dy * dy)
                margin = MARGIN * length
                if dx * edge_x + dy * edge_y < -margin:
                    continue
                # A line that has a corner's neighbours to either side of it leads into the ring.
                back, on = dx * back_y - dy * back_x, dx * on_y - dy * on_x
                if is_any_side or back * on >= 0 or abs(back) <= margin or abs(on) <= margin:
                    dx, dy = to_x - goal_x, to_y - goal_y
                    estimate = cost + length + sqrt(dx * dx + dy * dy)
                    heapq.heappush(self._lines, (estimate, rank, cost + length, index))


def _wedge(before: Point, corner: Corner) -> Wedge:
    """Between straight on, and the edge that a turn round the corner meets first."""
    x, y, back_x, back_y, on_x, on_y = corner
    dx, dy = x - before[0], y - before[1]
    back, on = dx * back_y - dy * back_x, dx * on_y - dy * on_x
    if back * on < 0 or back == on == 0:
        return ANY_WAY
    side, length = 1 if back + on > 0 else -1, hypot(dx, dy)
    is_on_first = (on_x * back_y - on_y * back_x) * side > 0
    edge_x, edge_y = (on_x, on_y) if is_on_first else (back_x, back_y)
    return -dy * side / length, dx * side / length, edge_y * side, -edge_x * side


def _way_to(stop: _Stop | None) -> list[Point]:
    way = []
    while stop:
        way.append(stop.point)
        stop = stop.before
    return way[::-1]
