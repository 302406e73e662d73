"""Traces a floor that was painted."""

import math
import re
from collections.abc import Iterator
from itertools import islice

from PIL import Image

from moonkeep.core.errors import GameError
from moonkeep.drawing.masks import painted
from moonkeep.kinds.kit.floors import clipping
from moonkeep.kinds.kit.floors.clipping import Shape
from moonkeep.kinds.kit.floors.rings import Polygon

LEAST_ALPHA = 128
# Under a pixel, so that stairs become slopes while a line one pixel wide stays.
TOLERANCE = 0.95
MOST_RUNS = 20_000


def trace(mask: Image.Image, name: str) -> Shape:
    """Black or transparent is off the floor. A pixel's middle has its coordinates."""
    runs = list(islice(_runs(mask), MOST_RUNS + 1))
    if len(runs) > MOST_RUNS:
        raise GameError(
            f'the mask "{name}" is too speckled: its rows have over {MOST_RUNS:,} stretches of '
            "floor. Paint the floor in solid white on solid black."
        )
    traced = clipping.merged(runs)
    smooth = tuple(tuple(map(_smoothed, island)) for island in traced)
    return clipping.union(smooth)


def _runs(mask: Image.Image) -> Iterator[Polygon]:
    pixels = painted(mask).point(lambda level: level >= LEAST_ALPHA).tobytes()
    for y in range(mask.height):
        for run in re.finditer(b"\x01+", pixels[y * mask.width : (y + 1) * mask.width]):
            left, right = run.start() - 0.5, run.end() - 0.5
            yield (left, y - 0.5), (right, y - 0.5), (right, y + 0.5), (left, y + 0.5)


def _smoothed(polygon: Polygon) -> Polygon:
    """Douglas and Peucker's method. Clipper's CleanPolygon drifts far from a curve."""
    count = len(polygon)
    points = (*polygon, polygon[0])
    far = max(range(count), key=lambda index: math.dist(points[0], points[index]))
    kept, spans = {0, far}, [(0, far), (far, count)]
    while spans:
        first, last = spans.pop()
        (ax, ay), (bx, by) = points[first], points[last]
        offsets = [
            (abs((bx - ax) * (y - ay) - (by - ay) * (x - ax)), index)
            for index, (x, y) in enumerate(points[first + 1 : last], first + 1)
        ]
        offset, index = max(offsets, default=(0, 0))
        if offset > TOLERANCE * math.hypot(bx - ax, by - ay):
            kept.add(index)
            spans += [(first, index), (index, last)]
    return tuple(points[index] for index in sorted(kept)) if len(kept) > 2 else polygon
