"""A room's floor with its obstacles cut out, and the way across it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from moonkeep.kinds.kit.floors import clipping
from moonkeep.kinds.kit.floors.clipping import Shape
from moonkeep.kinds.kit.floors.islands import Island
from moonkeep.kinds.kit.floors.rings import SLACK, Polygon, Ring
from moonkeep.kinds.kit.floors.search import shortest_path
from moonkeep.kinds.kit.geometry import Point

# How far over a footprint an actor can reach, as to a cup on a table.
ARM_LENGTH = 24

# When one obstacle moves, the other rings stay as they were.
_ring = lru_cache(1024)(Ring)


class Route(NamedTuple):
    path: list[Point]
    is_cut_off: bool
    """By a footprint or a gap. A target that merely lies off the floor is not."""


class Floor:
    def __init__(self, ground: Shape, obstacles: Sequence[Polygon] = ()) -> None:
        self._ground = _islands_of(ground)
        self._islands = (
            _islands_of(clipping.difference(ground, obstacles)) if obstacles else self._ground
        )

    def place(self, point: Point) -> Point:
        """The nearest at which an actor can stand."""
        island = _nearest(self._islands, point)
        return island.place(point) if island else point

    def route(self, start: Point, target: Point, body: Polygon | None = None) -> Route:
        """To as near the target as can be. To touch its `body`, a footprint, is to reach it."""
        island = _nearest(self._islands, start)
        first = island.place(start) if island else start
        path = shortest_path(island, first, island.place(target)) if island else None
        if not (island and path):
            return Route([start], is_cut_off=True)
        is_cut_off = self._is_cut_off(island, target, body)
        return Route(path if first == start else [start, *path], is_cut_off)

    def is_clear(self, path: Sequence[Point]) -> bool:
        island = _nearest(self._islands, path[0])
        return (
            island is not None
            and all(island.nearest(point)[0] <= SLACK for point in path)
            and not any(island.obstacle(*leg) for leg in pairwise(path))
        )

    def _is_cut_off(self, island: Island, target: Point, body: Polygon | None) -> bool:
        wanted = min(ground.nearest(target) for ground in self._ground)[1]
        gap, point = island.nearest(wanted)
        if body and _ring(body, True).nearest(*point).distance <= SLACK:
            return False
        least = min(other.nearest(wanted)[0] for other in self._islands)
        return gap > min(least + SLACK, ARM_LENGTH)


def _islands_of(shape: Shape) -> list[Island]:
    return [
        Island([_ring(polygon, index > 0) for index, polygon in enumerate(island)])
        for island in shape
    ]


def _nearest(islands: Sequence[Island], point: Point) -> Island | None:
    return min(islands, key=lambda island: island.nearest(point)[0], default=None)
