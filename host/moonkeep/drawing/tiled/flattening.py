"""How much of a map's layers can ever be seen, which is all that is painted."""

import math
from collections.abc import Sequence

from moonkeep.core.errors import GameError
from moonkeep.drawing.decoding import MAX_PIXELS, MAX_SIDE, is_too_large
from moonkeep.drawing.tiled.model import Layer, Picture, Point


def flatten(
    layers: Sequence[Layer], parallax: Point, size: tuple[int, int], origin: Point
) -> Picture | None:
    """None if no part of them comes into view."""
    (left, right), (top, bottom) = (
        _extent(layers, axis, _in_view(size[axis], parallax[axis], origin[axis])) for axis in (0, 1)
    )
    if left >= right or top >= bottom:
        return None
    refuse_if_too_large(right - left, bottom - top)
    return Picture(layers, (left, top, right, bottom), parallax)


def refuse_if_too_large(width: int, height: int) -> None:
    if is_too_large(width, height):
        raise GameError(
            f"it needs a picture of {width:,} by {height:,} pixels. The most is {MAX_SIDE:,} a "
            f"side, and {MAX_PIXELS:,} in all. Make the map smaller."
        )


def _in_view(length: int, factor: float, origin: float) -> tuple[int, int]:
    """Along one axis, for any screen from a point's size to the map's."""
    ends = 0, factor * length, (factor - 1) * length / 2, (factor + 1) * length / 2
    shift = (1 - factor) * origin
    return math.floor(min(ends) + shift), math.ceil(max(ends) + shift)


def _extent(layers: Sequence[Layer], axis: int, seen: tuple[int, int]) -> tuple[int, int]:
    if any(layer.repeats[axis] for layer in layers):
        return seen
    edges = [stamp.edges for layer in layers for stamp in layer.stamps]
    start, end = min(it[axis] for it in edges), max(it[axis + 2] for it in edges)
    return max(start, seen[0]), min(end, seen[1])
