"""Maps from the Tiled editor. A game with none imports nothing beyond this file.

Moonkeep reads them itself. pytiled-parser opens any path that a map names, lets a template
override its instance, and refuses an XML template in a JSON map, which is what Tiled saves.
"""

import re

from PIL.Image import Image

from moonkeep.core.errors import GameError
from moonkeep.core.files import Folder

MAP_SUFFIXES = (".tmj", ".tmx")
PART_SUFFIXES = (".tsj", ".tsx", ".tj", ".tx")
"""Of tilesets and templates."""
_NAME = re.compile(r"(?is)(.*\.tm[jx])(?:#(\w+))?")


def is_map(name: str) -> bool:
    """Whether it names a map, or one of a map's pictures, as "quay.tmj#layer2" does."""
    return _NAME.fullmatch(name) is not None


def split_name(name: str) -> tuple[str, str]:
    """The map's file, and the part after any #."""
    match = _NAME.fullmatch(name)
    return (match[1], match[2] or "") if match else (name, "")


def map_picture(assets: Folder, name: str) -> Image:
    """A map's own name gives its background, which has the map's size. Raises GameError."""
    from moonkeep.drawing.tiled.painting import paint
    from moonkeep.drawing.tiled.reading import blaming_map, read_map

    file, part = split_name(name)
    tiled_map = read_map(assets, file)
    with blaming_map(file):
        return paint(tiled_map.picture(part), tiled_map.files)


def check_map_pictures(assets: Folder, name: str) -> None:
    """Raises GameError for a damaged one. A map that cannot be read is its room's fault to tell."""
    from moonkeep.drawing.tiled.reading import read_map

    try:
        tiled_map = read_map(assets, split_name(name)[0])
    except GameError:
        return
    layers = (layer for picture in tiled_map.pictures.values() for layer in picture.layers)
    for file in sorted({stamp.tile.file for layer in layers for stamp in layer.stamps}):
        tiled_map.files.picture(file)
