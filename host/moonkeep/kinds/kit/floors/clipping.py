"""Makes islands of the polygons that a game gives, which may touch, overlap or cross themselves."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

import pyclipper

from moonkeep.kinds.kit.floors.rings import Polygon

Shape = tuple[tuple[Polygon, ...], ...]
"""Islands, each an outline and then its holes."""

# Clipper works in whole numbers, so a pixel is this many of its units.
SCALE = 4096
HAIR = 4
LINE_WIDTH = SCALE // 16
# A corner stays one corner unless it is sharper than about a degree.
MITER_LIMIT = 100

_Path = Sequence[Sequence[int]]


def union(islands: Shape) -> Shape:
    """A hole is cut only from its own island, so another island can lie in it."""
    paths: list[_Path] = []
    for outline, *holes in islands:
        # An outline with no area is a line to walk along.
        ground = _filled(outline) or _offsetter(
            [_scaled(outline)], pyclipper.ET_CLOSEDLINE, pyclipper.JT_SQUARE
        ).Execute(LINE_WIDTH)
        paths += _clip(ground, _all_filled(holes))
    return _shape(_clip(paths, []), [polygon for island in islands for polygon in island])


def difference(shape: Shape, obstacles: Sequence[Polygon]) -> Shape:
    paths = [path for island in shape for path in _wound(island)]
    polygons = [polygon for island in shape for polygon in island]
    return _shape(_clip(paths, _all_filled(obstacles)), [*polygons, *obstacles])


def merged(rectangles: Iterable[Polygon]) -> Shape:
    """The union of many that are all wound one way."""
    return _shape(_clip([_scaled(rectangle) for rectangle in rectangles], []), [])


def _scaled(polygon: Polygon) -> _Path:
    return [(round(x * SCALE), round(y * SCALE)) for x, y in polygon]


def _unscaled(path: _Path) -> Polygon:
    return tuple((x / SCALE, y / SCALE) for x, y in path)


@lru_cache(1024)
def _filled(polygon: Polygon) -> list[_Path]:
    return list(pyclipper.SimplifyPolygon(_scaled(polygon), pyclipper.PFT_EVENODD))


def _all_filled(polygons: Iterable[Polygon]) -> list[_Path]:
    return [path for polygon in polygons for path in _filled(polygon)]


def _wound(island: Sequence[Polygon]) -> Iterator[_Path]:
    for index, path in enumerate(map(_scaled, island)):
        yield path if pyclipper.Orientation(path) == (index == 0) else path[::-1]


def _offsetter(
    paths: Sequence[_Path], ends: int = pyclipper.ET_CLOSEDPOLYGON, joins: int = pyclipper.JT_MITER
) -> Any:
    offsetter = pyclipper.PyclipperOffset(MITER_LIMIT)
    offsetter.AddPaths(paths, joins, ends)
    return offsetter


def _clip(ground: Sequence[_Path], obstacles: Sequence[_Path]) -> list[_Path]:
    if not ground:
        return []
    clipper, nonzero = pyclipper.Pyclipper(), pyclipper.PFT_NONZERO
    clipper.AddPaths(ground, pyclipper.PT_SUBJECT)
    if obstacles:
        clipper.AddPaths(obstacles, pyclipper.PT_CLIP)
    return list(clipper.Execute(pyclipper.CT_DIFFERENCE, nonzero, nonzero))


def _islands(node: Any) -> Iterator[list[_Path]]:
    for outline in node.Childs:
        yield [outline.Contour, *(hole.Contour for hole in outline.Childs)]
        for hole in outline.Childs:
            yield from _islands(hole)


def _shape(paths: list[_Path], given: list[Polygon]) -> Shape:
    # Clipper can leave rings that touch, along an edge or at a point. A hair more joins the floor
    # that touches, and then a hair less than before joins the obstacles that do.
    grown = _offsetter(paths).Execute(HAIR)
    islands = _islands(_offsetter(grown).Execute2(-2 * HAIR))
    originals = {_likeness_of(polygon): (rank, polygon) for rank, polygon in enumerate(given)}

    def ranked(path: _Path) -> tuple[float, Polygon]:
        """A polygon that came through whole keeps its own numbers and order, which settle ties."""
        return originals.get(_likeness(pyclipper.CleanPolygon(path, 2 * HAIR))) or (
            math.inf,
            _unscaled(path),
        )

    return tuple(
        (ranked(outline)[1], *(hole for _, hole in sorted(map(ranked, holes))))
        for outline, *holes in islands
    )


def _likeness(path: _Path) -> frozenset[tuple[int, int]]:
    """Its corners, to the nearest quarter of a pixel."""
    return frozenset((round(4 * x / SCALE), round(4 * y / SCALE)) for x, y in path)


@lru_cache(1024)
def _likeness_of(polygon: Polygon) -> frozenset[tuple[int, int]]:
    """Without the corners that do not turn. One that crosses itself is like nothing."""
    paths = _filled(polygon)
    corners = _likeness(pyclipper.CleanPolygon(paths[0])) if len(paths) == 1 else frozenset()
    return corners if corners <= _likeness(_scaled(polygon)) else frozenset()
