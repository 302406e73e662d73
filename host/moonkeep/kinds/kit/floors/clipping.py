"""Makes islands of the polygons that a game gives, which may touch, overlap or cross themselves."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

import pyclipper

from moonkeep.kinds.kit.floors.rings import Polygon

Shape = tuple[tuple[Polygon, ...], ...]
"""Islands, each an outline and then its holes."""

# Clipper works in whole numbers, so a pixel is this many of its units.
SCALE = 256
HAIR = SCALE // 16

_Path = Sequence[Sequence[int]]


def union(islands: Shape) -> Shape:
    """A hole is cut only from its own island, so another island can lie in it."""
    paths: list[_Path] = []
    for outline, *holes in islands:
        # An outline with no area is a line to walk along.
        ground = _filled(outline) or _offset([_scaled(outline)], pyclipper.ET_CLOSEDLINE, HAIR)
        paths += pyclipper.PolyTreeToPaths(_clip(ground, _all_filled(holes)))
    return _shape(paths, [], [polygon for island in islands for polygon in island])


def difference(shape: Shape, obstacles: Sequence[Polygon]) -> Shape:
    paths = [path for island in shape for path in _wound(island)]
    polygons = [polygon for island in shape for polygon in island]
    return _shape(paths, _all_filled(obstacles), [*polygons, *obstacles])


def inset(shape: Shape) -> Shape:
    """Smaller by a hair all round."""
    paths = [path for island in shape for path in _wound(island)]
    return _shape(_offset(paths, pyclipper.ET_CLOSEDPOLYGON, -HAIR), [], [])


def merged(rectangles: Iterable[Polygon]) -> Shape:
    """The union of many that are all wound one way, without the corners that do not turn."""
    tree = _clip([_scaled(rectangle) for rectangle in rectangles], [], is_strict=False)
    return tuple(tuple(map(_unscaled, island)) for island in _islands(tree))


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


def _offset(paths: Sequence[_Path], ends: int, by: int) -> list[_Path]:
    offset = pyclipper.PyclipperOffset()
    offset.AddPaths(paths, pyclipper.JT_MITER, ends)
    return list(offset.Execute(by))


def _clip(ground: Sequence[_Path], obstacles: Sequence[_Path], is_strict: bool = True) -> Any:
    if not ground:
        return pyclipper.PyPolyNode()
    clipper = pyclipper.Pyclipper()
    clipper.StrictlySimple = is_strict
    clipper.AddPaths(ground, pyclipper.PT_SUBJECT)
    if obstacles:
        clipper.AddPaths(obstacles, pyclipper.PT_CLIP)
    return clipper.Execute2(pyclipper.CT_DIFFERENCE, pyclipper.PFT_NONZERO, pyclipper.PFT_NONZERO)


def _islands(node: Any) -> Iterator[list[_Path]]:
    for outline in node.Childs:
        yield [outline.Contour, *(hole.Contour for hole in outline.Childs)]
        for hole in outline.Childs:
            yield from _islands(hole)


def _shape(ground: Sequence[_Path], obstacles: Sequence[_Path], given: list[Polygon]) -> Shape:
    islands = list(_islands(_clip(ground, obstacles)))
    corners = Counter((x, y) for island in islands for path in island for x, y in path)
    # Nobody fits between two obstacles that meet at a point.
    plugs = [
        [(x - SCALE, y), (x, y - SCALE), (x + SCALE, y), (x, y + SCALE)]
        for (x, y), count in corners.items()
        if count > 1
    ]
    if plugs:
        islands = list(_islands(_clip(ground, [*obstacles, *plugs])))
    return _as_given(islands, given)


def _as_given(islands: list[list[_Path]], given: list[Polygon]) -> Shape:
    """A polygon that came through whole keeps its own numbers and order, which settle ties."""
    originals = {_key_of(polygon): (rank, polygon) for rank, polygon in enumerate(given)}

    def ranked(path: _Path) -> tuple[float, Polygon]:
        return originals.get(frozenset(map(tuple, path))) or (math.inf, _unscaled(path))

    return tuple(
        (ranked(outline)[1], *(hole for _, hole in sorted(map(ranked, holes))))
        for outline, *holes in islands
    )


@lru_cache(1024)
def _key_of(polygon: Polygon) -> frozenset[tuple[int, ...]]:
    """Its corners as Clipper gives them back. One that crosses itself never comes through whole."""
    paths = _filled(polygon)
    corners = frozenset(map(tuple, paths[0])) if len(paths) == 1 else frozenset()
    return corners if corners <= frozenset(map(tuple, _scaled(polygon))) else frozenset()
