"""Finds the tile that a number stands for, and the numbers in a tile layer."""

import base64
import struct
import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from moonkeep.core.errors import GameError
from moonkeep.drawing.tiled.files import Json, MapFiles
from moonkeep.drawing.tiled.model import Point, Tile

MOST_CELLS = 2**20
_FLIP_ACROSS, _FLIP_DOWN, _FLIP_DIAGONAL, _NUMBER = 1 << 31, 1 << 30, 1 << 29, (1 << 28) - 1
_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS


class Found(NamedTuple):
    tile: Tile
    offset: Point
    anchor: Point
    """The point of a tile object that its x and y give, in fractions of its size."""
    fits_grid: bool


class Tilesets:
    """Those of one map or template."""

    def __init__(self, listed: Sequence[Json], file: str, files: MapFiles) -> None:
        self._files = files
        self._found: dict[int, Found] = {}
        self._sets: list[tuple[int, str, Json]] = []
        for entry in sorted(listed, key=lambda entry: -entry["firstgid"]):
            home = files.beside(file, entry["source"]) if "source" in entry else file
            tileset = files.document(home) if "source" in entry else entry
            self._sets.append((entry["firstgid"], home, tileset))

    def find(self, gid: int) -> Found:
        if gid not in self._found:
            self._found[gid] = self._look_up(gid)
        return self._found[gid]

    def _look_up(self, gid: int) -> Found:
        lost = GameError(f"tile {gid & _NUMBER} is in no tileset. Draw it again in Tiled.")
        sets = (it for it in self._sets if it[0] <= gid & _NUMBER)
        first, home, tileset = next(sets, (0, "", {}))
        number = (gid & _NUMBER) - first
        own: Json = next((it for it in tileset.get("tiles", ()) if it["id"] == number), {})
        if not (written := own.get("image") or tileset.get("image")):
            raise lost
        file = self._files.beside(home, written)
        whole = self._files.size_of(file)
        if own.get("image"):
            x, y = int(own.get("x", 0)), int(own.get("y", 0))
            width, height = int(own.get("width", whole[0])), int(own.get("height", whole[1]))
        else:
            width, height = tileset["tilewidth"], tileset["tileheight"]
            margin, gap = tileset.get("margin", 0), tileset.get("spacing", 0)
            row, column = divmod(number, (whole[0] - margin + gap) // (width + gap))
            x, y = margin + column * (width + gap), margin + row * (height + gap)
        if x + width > whole[0] or y + height > whole[1]:
            raise lost
        flips = (bool(gid & flag) for flag in (_FLIP_DIAGONAL, _FLIP_ACROSS, _FLIP_DOWN))
        size = (height, width) if gid & _FLIP_DIAGONAL else (width, height)
        part, offset = (x, y, x + width, y + height), tileset.get("tileoffset", {})
        return Found(
            Tile(file, part, size, tileset.get("transparentcolor"), *flips),
            (offset.get("x", 0), offset.get("y", 0)),
            _anchor(tileset.get("objectalignment", "unspecified")),
            tileset.get("tilerendersize") == "grid",
        )


def _anchor(alignment: str) -> Point:
    if alignment == "unspecified":
        return 0, 1
    across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
    return across, 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5


def cells(layer: Json) -> Iterator[tuple[int, int, int]]:
    """The column, the row and the number of each tile in a tile layer."""
    chunks = layer.get("chunks", [layer])
    if sum(abs(chunk["width"] * chunk["height"]) for chunk in chunks) > MOST_CELLS:
        raise GameError(f"a layer has over {MOST_CELLS:,} cells. Use larger tiles.")
    for chunk in chunks:
        x, y, width = int(chunk.get("x", 0)), int(chunk.get("y", 0)), int(chunk["width"])
        for index, gid in enumerate(_numbers(chunk["data"], layer, width * int(chunk["height"]))):
            if gid & _NUMBER:
                yield x + index % width, y + index // width, gid


def _numbers(data: str | list[int], layer: Json, count: int) -> Sequence[int]:
    if isinstance(data, list):
        return data[:count]
    if layer.get("encoding") == "csv":
        return [int(number) for number in data.split(",")[:count]]
    packed, compression = base64.b64decode(data), layer.get("compression")
    if compression in ("zlib", "gzip"):
        packed = zlib.decompressobj(_ZLIB_OR_GZIP).decompress(packed, 4 * count + 1)
    elif compression:
        raise GameError(
            f"its tiles are compressed with {compression}. "
            "In Map Properties, set Tile Layer Format to CSV or to zlib."
        )
    return struct.unpack(f"<{count}I", packed)
