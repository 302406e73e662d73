"""Writes maps in the shape of Tiled's JSON."""

import json
from io import BytesIO

from PIL import Image

from support import kit_game, write

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
QUAY = 'Room "quay" { background = "quay.tmj" }\n'
# Tile 1 is red with a white top left corner, and tile 2 is green.
TILES = {"firstgid": 1, "name": "t", "image": "tiles.png", "tilewidth": 10, "tileheight": 10}
TILES |= {"imagewidth": 20, "imageheight": 10, "columns": 2, "tilecount": 2}
CRATE = {"firstgid": 3, "name": "c", "tilewidth": 10, "tileheight": 20, "columns": 0}
CRATE |= {"tilecount": 1, "tiles": [{"id": 0, "image": "crate.png"}]}


def png(colour, size, *patches):
    picture, file = Image.new("RGB", size, colour), BytesIO()
    for patch in patches:
        picture.paste(*patch)
    picture.save(file, "PNG")
    return file.getvalue()


PICTURES = {
    "assets/tiles.png": png(RED, (20, 10), (GREEN, (10, 0, 20, 10)), (WHITE, (0, 0, 3, 2))),
    "assets/crate.png": png(GREEN, (10, 20)),
    "assets/sky.png": png(BLUE, (640, 180)),
    "assets/post.png": png(RED, (10, 180)),
}


def point(name, x, y, **more):
    return {"name": name, "x": x, "y": y, "point": True, **more}


def box(name, x, y, width, height, **more):
    return {"name": name, "x": x, "y": y, "width": width, "height": height, **more}


def crate(name, x, y, **more):
    """At its bottom left corner, as Tiled places a tile."""
    return box(name, x, y, 10, 20, gid=3, **more)


def polygon(name, x, y, *corners):
    return {"name": name, "x": x, "y": y, "polygon": [{"x": a, "y": b} for a, b in corners]}


def properties(**values):
    return [{"name": name, "value": value} for name, value in values.items()]


def objects(*listed, **more):
    return {"type": "objectgroup", "objects": listed, **more}


def image(file, **more):
    return {"type": "imagelayer", "image": file, **more}


def tiles(data, width=2, height=2, **more):
    return {"type": "tilelayer", "data": data, "width": width, "height": height, **more}


def tmj(*layers, **more):
    """640 by 180 pixels."""
    found = [one for layer in layers for one in layer.get("objects", ())]
    for number, one in enumerate(found, 1):
        one.update(id=number, visible=one.get("visible", True))
    whole = {"type": "map", "orientation": "orthogonal", "tilesets": [TILES, CRATE]}
    whole |= {"width": 64, "height": 18, "tilewidth": 10, "tileheight": 10}
    shown = [{"visible": True, "opacity": 1, **layer} for layer in layers]
    return json.dumps(whole | {"layers": shown} | more, indent=1, ensure_ascii=False)


def mapped(folder, *layers, main="", quay="", **rooms):
    """A game whose quay has that map."""
    write(folder, PICTURES | {"assets/quay.tmj": tmj(*layers)})
    return kit_game(folder, main, quay=quay if "Room " in quay else QUAY + quay, **rooms)
