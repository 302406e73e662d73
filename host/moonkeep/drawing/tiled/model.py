"""A map once it is read: pictures to paint, and objects. Places are the map's pixels."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from moonkeep.core.errors import GameError
from moonkeep.drawing.tiled.files import MapFiles

Point = tuple[float, float]
Edges = tuple[int, int, int, int]
"""Left, top, right and bottom."""
Tint = tuple[float, ...]
"""What red, green, blue and alpha are multiplied by."""

STILL: Point = (1, 1)
UNTINTED: Tint = (1, 1, 1, 1)


class Tile(NamedTuple):
    """A part of a picture's file, as it is to look. An image layer's is the whole."""

    file: str
    part: Edges
    size: tuple[int, int]
    """Before it is turned."""
    transparent: str | None = None
    flip_diagonal: bool = False
    flip_across: bool = False
    flip_down: bool = False
    degrees: float = 0
    """Clockwise."""

    @property
    def turned_size(self) -> tuple[int, int]:
        width, height = self.size
        corners = turned([(0, 0), (width, 0), (width, height), (0, height)], self.degrees)
        left, top, right, bottom = bounds(corners)
        return round(right - left), round(bottom - top)


class Stamp(NamedTuple):
    tile: Tile
    left: int
    top: int

    @property
    def edges(self) -> Edges:
        width, height = self.tile.turned_size if self.tile.degrees else self.tile.size
        return self.left, self.top, self.left + width, self.top + height


@dataclass(frozen=True)
class Layer:
    stamps: Sequence[Stamp]
    tint: Tint
    repeats: tuple[bool, bool] = (False, False)
    """Across and down."""


@dataclass(frozen=True)
class Picture:
    """Layers that move together, and so are painted once, as one."""

    layers: Sequence[Layer]
    edges: Edges
    parallax: Point = STILL
    depth: float | None = None
    """With none, its lower edge decides, as a figure's feet do."""
    colour: Tint = (0, 0, 0, 0)


@dataclass(frozen=True)
class MapObject:
    id: int
    name: str
    points: Sequence[Point]
    """One for a point or a tile's feet, and otherwise the outline."""
    parallax: Point
    properties: Mapping[str, object]
    picture: str | None = None
    """For a tile that is not hidden, the key in the map's `pictures`."""


@dataclass(frozen=True)
class Map:
    name: str
    size: tuple[int, int]
    parallax_origin: Point
    pictures: Mapping[str, Picture]
    """By what follows the # in their names. The background has nothing there."""
    scenery: Sequence[str]
    """The keys of those that are neither the background nor a named object's."""
    objects: Sequence[MapObject]
    files: MapFiles

    def picture(self, key: str) -> Picture:
        if key not in self.pictures:
            raise GameError(f'The map "{self.name}" has no tile object with the id {key}.')
        return self.pictures[key]


def turned(points: Iterable[Point], degrees: float) -> list[Point]:
    """Clockwise about 0, 0."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return [(x * cos - y * sin, x * sin + y * cos) for x, y in points]


def bounds(points: Iterable[Point]) -> tuple[float, float, float, float]:
    across, down = zip(*points, strict=True)
    return min(across), min(down), max(across), max(down)
