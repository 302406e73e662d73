"""Reads a map as Tiled's specification describes it."""

import math
import struct
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

from moonkeep.core.errors import GameError
from moonkeep.core.files import Folder
from moonkeep.drawing.tiled.files import Json, MapFiles
from moonkeep.drawing.tiled.flattening import flatten, refuse_if_too_large
from moonkeep.drawing.tiled.model import (
    STILL,
    UNTINTED,
    Layer,
    Map,
    MapObject,
    Picture,
    Point,
    Stamp,
    Tile,
    Tint,
    bounds,
    turned,
)
from moonkeep.drawing.tiled.tilesets import Found, Tilesets, cells

BEHIND, IN_FRONT = -100_000, 100_000
ELLIPSE_CORNERS = 24
FARTHEST = 500_000
_MALFORMED = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError)


@dataclass(frozen=True)
class _Look:
    """What a layer has from its own fields and its groups'."""

    offset: Point = (0, 0)
    parallax: Point = STILL
    tint: Tint = UNTINTED
    is_visible: bool = True
    depth: float | None = None

    def within(self, layer: Json) -> "_Look":
        *colour, alpha = _colour(layer.get("tintcolor") or "#ffffff")
        tint = (*colour, alpha * layer.get("opacity", 1))
        depth = _properties(layer).get("depth", self.depth)
        return _Look(
            (self.offset[0] + layer.get("offsetx", 0), self.offset[1] + layer.get("offsety", 0)),
            (
                self.parallax[0] * layer.get("parallaxx", 1),
                self.parallax[1] * layer.get("parallaxy", 1),
            ),
            tuple(a * b for a, b in zip(self.tint, tint, strict=True)),
            self.is_visible and bool(layer.get("visible", True)),
            None if depth is None else _depth(depth, layer),
        )


@lru_cache(256)
def read_map(assets: Folder, name: str) -> Map:
    """A game that is opened again has another Folder, and so reads afresh. Raises GameError."""
    files = MapFiles(assets)
    files.path(name)
    with blaming_map(name):
        return _Reader(name, files).read()


@contextmanager
def blaming_map(name: str) -> Iterator[None]:
    """A field of the wrong type or size may fail wherever it is used."""
    try:
        yield
    except GameError as error:
        raise GameError(f'the map "{name}" cannot be used: {error}') from error
    except (*_MALFORMED, zlib.error, struct.error) as error:
        raise GameError(
            f'the map "{name}" cannot be used: it is not a map as Tiled writes one '
            f"({type(error).__name__}: {error}). Save it again in Tiled."
        ) from error


class _Reader:
    def __init__(self, name: str, files: MapFiles) -> None:
        self._name, self._files, self._map = name, files, files.document(name)
        self._tilesets = Tilesets(self._map.get("tilesets", ()), name, files)
        self._objects: list[MapObject] = []
        self._pictures: dict[str, Picture] = {}
        self._scenery: list[str] = []
        # Each named tile that lies under a picture raises the depth of all that is above it.
        self._behind = BEHIND

    def read(self) -> Map:
        given = self._map
        if given["orientation"] != "orthogonal":
            raise GameError(
                f"it is {given['orientation']}. In Map Properties, set Orientation to Orthogonal."
            )
        width, height = given["width"] * given["tilewidth"], given["height"] * given["tileheight"]
        if not given.get("infinite"):
            refuse_if_too_large(width, height)
        layers = list(_leaves(given.get("layers", ()), _Look()))
        seen = {index: layer for index, it in enumerate(layers) if (layer := self._drawn(*it))}
        # Figures stand in the top object layer, unless every picture would then cover them.
        groups = [n for n, (layer, _) in enumerate(layers) if layer["type"] == "objectgroup"]
        top = len(layers) if seen and min(seen) > max(groups, default=-1) else max([0, *groups])
        ground = max((index for index in seen if index < top), default=-1)
        depths = []
        for index, (source, look) in enumerate(layers):
            usual = IN_FRONT if index > top else self._behind
            depths.append(usual if look.depth is None else look.depth)
            is_flat = index < ground or look.depth is not None
            if index in groups and (stamps := self._add_objects(source, look, is_flat)):
                seen[index] = Layer(stamps, look.tint)
        drawn = sorted(seen.items())
        if given.get("infinite") and drawn:
            edges = [stamp.edges for _, layer in drawn for stamp in layer.stamps]
            width, height = max(it[2] for it in edges), max(it[3] for it in edges)
        size = max(1, int(width)), max(1, int(height))
        refuse_if_too_large(*size)
        origin = float(given.get("parallaxoriginx", 0)), float(given.get("parallaxoriginy", 0))

        def placing(item: tuple[int, Layer]) -> tuple[Point, float]:
            return layers[item[0]][1].parallax, depths[item[0]]

        runs = [(key, [layer for _, layer in run]) for key, run in groupby(drawn, placing)]
        lowest = runs.pop(0)[1] if runs and runs[0][0] == (STILL, BEHIND) else []
        colour = _colour(given.get("backgroundcolor") or "#00000000")
        self._pictures[""] = Picture(lowest, (0, 0, *size), colour=colour)
        scenery = []
        for number, ((parallax, depth), run) in enumerate(runs, 1):
            if picture := flatten(run, parallax, size, origin):
                self._pictures[f"layer{number}"] = replace(picture, depth=depth)
                scenery.append(f"layer{number}")
        scenery += self._scenery
        return Map(self._name, size, origin, self._pictures, scenery, self._objects, self._files)

    def _drawn(self, layer: Json, look: _Look) -> Layer | None:
        if not look.is_visible:
            return None
        if layer["type"] == "imagelayer" and layer.get("image"):
            file = self._files.beside(self._name, layer["image"])
            size = self._files.size_of(file)
            tile = Tile(file, (0, 0, *size), size, layer.get("transparentcolor"))
            x, y = look.offset[0] + layer.get("x", 0), look.offset[1] + layer.get("y", 0)
            repeats = bool(layer.get("repeatx")), bool(layer.get("repeaty"))
            return Layer([Stamp(tile, round(x), round(y))], look.tint, repeats)
        stamps = list(self._tiles(layer, look)) if layer["type"] == "tilelayer" else []
        return Layer(stamps, look.tint) if stamps else None

    def _tiles(self, layer: Json, look: _Look) -> Iterator[Stamp]:
        grid = width, height = self._map["tilewidth"], self._map["tileheight"]
        order = self._map.get("renderorder", "right-down")
        across, down = -1 if "left" in order else 1, -1 if "up" in order else 1
        for column, row, gid in sorted(cells(layer), key=lambda it: (down * it[1], across * it[0])):
            found = self._tilesets.find(gid)
            tile = found.tile._replace(size=grid) if found.fits_grid else found.tile
            x, y = look.offset[0] + found.offset[0], look.offset[1] + found.offset[1]
            left, bottom = round(x + column * width), round(y + (row + 1) * height)
            yield Stamp(tile, left, bottom - tile.size[1])

    def _add_objects(self, layer: Json, look: _Look, is_flat: bool) -> list[Stamp]:
        """Returns the unnamed tiles of a flat layer, among which no figure can stand."""
        flat, objects = [], [self._completed(own) for own in layer.get("objects", ())]
        if layer.get("draworder", "topdown") == "topdown":
            objects.sort(key=lambda it: it[0].get("y", 0) if it[0].get("gid") else -math.inf)
        for given, tilesets in objects:
            name, key = given.get("name", "").strip(), None
            at = look.offset[0] + given.get("x", 0), look.offset[1] + given.get("y", 0)
            if given.get("gid"):
                stamp = _stamp(given, tilesets.find(given["gid"]), at)
                left, top, right, bottom = stamp.edges
                refuse_if_too_large(right - left, bottom - top)
                points: Sequence[Point] = [(left + (right - left) // 2, bottom)]
                is_visible = look.is_visible and given.get("visible", True)
                if is_visible and is_flat and not name:
                    flat.append(stamp)
                elif is_visible:
                    key, layers = str(given["id"]), [Layer([stamp], look.tint)]
                    depth = look.depth
                    if is_flat and depth is None:
                        depth, self._behind = self._behind + 1, self._behind + 2
                    self._pictures[key] = Picture(layers, stamp.edges, look.parallax, depth)
                    self._scenery += [] if name else [key]
            else:
                outline = turned(_outline(given), given.get("rotation", 0))
                points = [(at[0] + x, at[1] + y) for x, y in outline]
            if not all(abs(number) <= FARTHEST for point in points for number in point):
                raise GameError(f"object {given['id']} lies over {FARTHEST:,} pixels away.")
            # With no name, a tile is scenery and a text is a note.
            if name or not (given.get("gid") or "text" in given):
                name = name or ("walk" if layer.get("name", "").strip().lower() == "walk" else "")
                self._objects.append(
                    MapObject(
                        int(given["id"]), name, points, look.parallax, _properties(given), key
                    )
                )
        return flat

    def _completed(self, own: Json) -> tuple[Json, Tilesets]:
        """An object with what it takes from its template, and the tilesets of its tile."""
        if "template" not in own:
            return own, self._tilesets
        file = self._files.beside(self._name, own["template"])
        template, tilesets = self._files.document(file), self._tilesets
        if "gid" not in own and "tileset" in template:
            tilesets = Tilesets([template["tileset"]], file, self._files)
        properties = [*template["object"].get("properties", ()), *own.get("properties", ())]
        return template["object"] | own | {"properties": properties}, tilesets


def _leaves(layers: Sequence[Json], outer: _Look) -> Iterator[tuple[Json, _Look]]:
    """From the bottom up, with each group opened."""
    for layer in layers:
        if layer["type"] == "group":
            yield from _leaves(layer.get("layers", ()), outer.within(layer))
        elif layer["type"] in ("tilelayer", "imagelayer", "objectgroup"):
            yield layer, outer.within(layer)
        else:
            raise ValueError(f'no layer has the type "{layer["type"]}"')


def _outline(given: Json) -> list[Point]:
    """From the object's own x and y, before it is turned."""
    width, height = given.get("width", 0), given.get("height", 0)
    if corners := given.get("polygon") or given.get("polyline"):
        return [(corner["x"], corner["y"]) for corner in corners]
    if given.get("point") or not (width or height):
        return [(0, 0)]
    if given.get("ellipse"):
        angles = (math.tau * n / ELLIPSE_CORNERS for n in range(ELLIPSE_CORNERS))
        return [((1 + math.cos(it)) * width / 2, (1 + math.sin(it)) * height / 2) for it in angles]
    return [(0, 0), (width, 0), (width, height), (0, height)]


def _stamp(given: Json, found: Found, at: Point) -> Stamp:
    natural, degrees = found.tile.size, given.get("rotation", 0)
    width, height = given.get("width") or natural[0], given.get("height") or natural[1]
    x = (found.offset[0] / natural[0] - found.anchor[0]) * width
    y = (found.offset[1] / natural[1] - found.anchor[1]) * height
    corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
    left, top, _, _ = bounds(turned(corners, degrees))
    size = max(1, round(width)), max(1, round(height))
    tile = found.tile._replace(size=size, degrees=degrees)
    return Stamp(tile, round(at[0] + left), round(at[1] + top))


def _properties(given: Json) -> Json:
    return {it["name"].lower(): it.get("value") for it in given.get("properties", ())}


def _depth(value: float | str, layer: Json) -> float:
    try:
        if abs(float(value)) <= FARTHEST:
            return float(value)
    except ValueError:
        pass
    raise GameError(f'the property "depth" of the layer "{layer.get("name")}" must be a number.')


def _colour(text: str) -> Tint:
    """Tiled writes #RRGGBB or #AARRGGBB."""
    alpha, *rest = bytes.fromhex(text.removeprefix("#").rjust(8, "f"))
    return tuple(part / 255 for part in (*rest, alpha))
