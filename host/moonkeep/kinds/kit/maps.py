"""Answers kit/maps.lua: what a Tiled map gives a room and its figures, as Lua's own fields."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from moonkeep.core.files import composed
from moonkeep.core.game import Game
from moonkeep.drawing.tiled import split_name
from moonkeep.drawing.tiled.model import STILL, UNTINTED, Map, MapObject, Point, Tile, bounds
from moonkeep.drawing.tiled.reading import blaming_map, read_map
from moonkeep.kinds.kit.art.sprites import DIRECTIONS

Json = dict[str, Any]

_ENTRANCE = "from."
_PARTS = ("stand", "footprint")
_NAME = re.compile(r'name"?\s*[:=]\s*"([^"\n]*)"')


def check_picture(game: Game, name: str) -> None:
    file, part = split_name(name)
    read_map(game.assets, file).picture(part)


def describe(game: Game, name: str, room: Json) -> Json:
    """`room` has the `panel` that it is, if it is one, and that panel's `x` and `y`."""
    tiled_map, screen = read_map(game.assets, name), game.manifest.size
    corner: Point = (0, 0)
    if room.get("panel") and "x" in room and "y" in room:
        corner = room["x"], room["y"]
    elif room.get("panel") == "closeup":
        corner = (screen[0] - tiled_map.size[0]) // 2, (screen[1] - tiled_map.size[1]) // 2
    describer = _Describer(tiled_map, screen, corner, scrolls=not room.get("panel"))
    with blaming_map(name):
        return describer.objects() | {"scenery": list(describer.scenery())}


@dataclass(frozen=True)
class _Describer:
    map: Map
    screen: tuple[int, int]
    corner: Point
    scrolls: bool

    def scenery(self) -> Iterator[Json]:
        for key in self.map.scenery:
            picture = self.map.pictures[key]
            left, _, right, bottom = picture.edges
            x, y = self._numbers([(left + (right - left) // 2, bottom)], picture.parallax)
            yield {"x": x, "y": y} | self._looks(key) | self._visuals(picture.parallax)

    def objects(self) -> Json:
        named: dict[str, Json] = {}
        entrances: dict[str, Json] = {}
        outlines: dict[str, list[list[float]]] = {"walk": [], "walk.hole": []}
        problems, lines = [], self._lines()
        for one in self.map.objects:
            line, problem = lines.get(one.name, 1), None
            if not one.name:
                problem = "has no name. Name it after a figure or a region, or `walk`."
            elif one.name.lower() in outlines and not _is_shape(one.points):
                problem = "has no inside. Draw it as a rectangle, an ellipse or a polygon."
            elif one.name.lower() in outlines:
                outlines[one.name.lower()].append(self._numbers(one.points, STILL))
            elif one.name.lower().startswith(_ENTRANCE):
                entry: Json = {"id": one.id, "line": line, "fields": {}}
                entry = entrances.setdefault(composed(one.name)[len(_ENTRANCE) :], entry)
                problem = self._fill(entry["fields"], one, "stand")
            else:
                name, _, part = composed(one.name).rpartition(".")
                name, part = (
                    (name, part.lower()) if part.lower() in _PARTS else (composed(one.name), "")
                )
                entry = named.setdefault(name, {"id": one.id, "line": line, "fields": {}})
                problem = self._fill(entry["fields"], one, part)
            if problem:
                title = f'"{one.name}"' if one.name else "at {:.0f}, {:.0f}".format(*one.points[0])
                problems.append({"line": line, "text": f"object {one.id}, {title}, {problem}"})
        islands = [[outline, *outlines["walk.hole"]] for outline in outlines["walk"]]
        if outlines["walk.hole"] and not islands:
            width, height = self.map.size[0] - 1, self.map.size[1] - 1
            islands = [[[0, 0, width, 0, width, height, 0, height], *outlines["walk.hole"]]]
        walk = {"walk": islands if islands[1:] else islands[0]} if islands else {}
        return {"objects": named, "entrances": entrances, "problems": problems} | walk

    def _fill(self, fields: Json, one: MapObject, part: str) -> str | None:
        """Returns why the object is of no use, if it is of none."""
        numbers, is_point = self._numbers(one.points, one.parallax), len(one.points) == 1
        facing = str(one.properties.get("facing") or "").strip().lower()
        if not (is_point or _is_shape(one.points)):
            return "has no inside. Draw it as a point, a rectangle, an ellipse or a polygon."
        if part and is_point != (part == "stand"):
            return f"must be {'a shape' if is_point else 'a point'}."
        if facing and facing not in DIRECTIONS:
            return f'has the `facing` "{facing}". Use {", ".join(DIRECTIONS)}.'
        place = {"x": numbers[0], "y": numbers[1]} | ({"facing": facing} if facing else {})
        if part:
            given: Json = {part: place if is_point else numbers}
        elif is_point:
            given = place | (self._looks(one.picture) if one.picture else {})
        else:
            given = {"area": _as_area(numbers)}
        if next(iter(given)) in fields:
            return "repeats an earlier one. Rename it, or delete it."
        fields.update(given | ({} if part else self._visuals(one.parallax)))
        return None

    def _looks(self, key: str) -> Json:
        picture, image = self.map.pictures[key], f"{self.map.name}#{key}"
        # A thing's picture stays a plain file's if it can, since play may copy its name.
        layer = picture.layers[0]
        file = layer.stamps[0].tile.file
        if key.isdigit() and layer.tint == UNTINTED:
            size = self.map.files.size_of(file)
            image = file if layer.stamps[0].tile == Tile(file, (0, 0, *size), size) else image
        return {"image": image} | ({} if picture.depth is None else {"depth": picture.depth})

    def _visuals(self, parallax: Point) -> Json:
        return {"visuals": {"parallax": parallax}} if self.scrolls and parallax != STILL else {}

    def _numbers(self, points: Sequence[Point], parallax: Point) -> list[float]:
        """Tiled measures parallax at the screen's middle, and the kit at its corner."""
        shift = [
            self.corner[axis]
            + self.scrolls
            * (1 - parallax[axis])
            * (self.screen[axis] / 2 - self.map.parallax_origin[axis])
            for axis in (0, 1)
        ]
        return [_tidy(point[axis] + shift[axis]) for point in points for axis in (0, 1)]

    def _lines(self) -> dict[str, int]:
        lines = self.map.files.read(self.map.name).decode(errors="replace").split("\n")
        return {name: n for n, line in enumerate(lines, 1) for name in _NAME.findall(line) if name}


def _is_shape(points: Sequence[Point]) -> bool:
    left, top, right, bottom = bounds(points)
    return len(points) > 2 and left < right and top < bottom


def _as_area(numbers: list[float]) -> list[float]:
    match numbers:
        case [left, top, right, y, x, bottom, last_x, last_y] if (
            (last_x, y, x, last_y) == (left, top, right, bottom) and left < right and top < bottom
        ):
            return [left, top, _tidy(right - left), _tidy(bottom - top)]
    return numbers


def _tidy(number: float) -> float:
    """Lua tells 40 from 40.0."""
    near = round(number, 2)
    return int(near) if near == int(near) else near
