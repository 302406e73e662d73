"""Answers kit/floors.lua. Each question begins with a room's `walk` and its footprints, as JSON."""

import json
from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from moonkeep.core.game import Game, Question
from moonkeep.drawing.decoding import read_picture
from moonkeep.drawing.pictures import Cel, pictures_of
from moonkeep.kinds.kit.floors import clipping, masks
from moonkeep.kinds.kit.floors.clipping import Shape
from moonkeep.kinds.kit.floors.floor import Floor
from moonkeep.kinds.kit.floors.rings import Polygon
from moonkeep.kinds.kit.geometry import Point, clamp

# Far beyond any picture, and well within Clipper's numbers.
FARTHEST = 1e7
HAIR = 0.01


def floor_questions(game: Game) -> dict[str, Question]:
    answers = {"route": _route, "place": _place, "clear": _are_clear, "islands": _islands}
    return {name: partial(_ask, game, answer) for name, answer in answers.items()}


def _ask(game: Game, answer: Any, walk: bytes, footprints: bytes, *given: bytes) -> list[str]:
    return [json.dumps(answer(_ground(game, walk), footprints, *map(json.loads, given)))]


def _route(ground: Shape, footprints: bytes, ends: Any, body: int) -> Any:
    start, target = map(_point, ends)
    own = _footprints(footprints)[body - 1] if body else None
    route = _floor(ground, footprints).route(start, target, own)
    return {"path": list(map(_whole, route.path)), "is_cut_off": route.is_cut_off}


def _place(ground: Shape, footprints: bytes, point: Any) -> Point:
    return _floor(ground, footprints).place(_point(point))


def _are_clear(ground: Shape, footprints: bytes, paths: Any) -> list[bool]:
    floor = _floor(ground, footprints)
    return [floor.is_clear(list(map(_point, path))) for path in paths]


def _islands(ground: Shape, _footprints: bytes) -> Any:
    return [
        [[n for point in polygon for n in _whole(point)] for polygon in island] for island in ground
    ]


def _point(pair: Sequence[float]) -> Point:
    return clamp(pair[0], -FARTHEST, FARTHEST), clamp(pair[1], -FARTHEST, FARTHEST)


def _whole(point: Point) -> list[float]:
    """Clipping moves a corner by a hair, and Lua tells 40 from 40.0."""
    return [round(number) if abs(number - round(number)) < HAIR else number for number in point]


@lru_cache(16)
def _floor(ground: Shape, footprints: bytes) -> Floor:
    return Floor(ground, _footprints(footprints))


@lru_cache(16)
def _footprints(text: bytes) -> list[Polygon]:
    return [_placed(x, y, tuple(numbers)) for x, y, numbers in json.loads(text)]


@lru_cache(1024)
def _placed(x: float, y: float, numbers: Sequence[float]) -> Polygon:
    steps = zip(numbers[::2], numbers[1::2], strict=True)
    return tuple(_point((x + across, y + down)) for across, down in steps)


def _ground(game: Game, walk: bytes) -> Shape:
    """`walk` is a list of islands, or else names a mask or the background of a room with none."""
    if walk.startswith(b"["):
        return _drawn(walk)
    given = json.loads(walk)
    if name := given.get("mask"):
        path = game.assets.source_asset(name)  # play must not depend on the language
        return _traced(path, name, path.stat().st_mtime_ns)
    name = given.get("background")
    picture = pictures_of(game.assets).get(Cel(name)) if name else None
    width, height = map(max, game.manifest.size, picture.size if picture else (0, 0))
    return ((((0, 0), (width - 1, 0), (width - 1, height - 1), (0, height - 1)),),)


@lru_cache(64)
def _drawn(walk: bytes) -> Shape:
    islands = json.loads(walk)
    return clipping.union(
        tuple(tuple(_placed(0, 0, tuple(numbers)) for numbers in island) for island in islands)
    )


@lru_cache(64)
def _traced(path: Path, name: str, _edited: int) -> Shape:
    return masks.trace(read_picture(path, name), name)
