"""Writes a room's layout as a Tiled map."""

from itertools import count
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from paper import ASSETS
from PIL import Image


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})


class Map:
    def __init__(self, width: int) -> None:
        self._root = _add(
            Element("document"), "map", version="1.10", orientation="orthogonal",
            width=width // 40, height=18, tilewidth=40, tileheight=40,
            parallaxoriginx=640, parallaxoriginy=360,
        )  # fmt: skip
        self._tiles = _add(
            self._root,
            "tileset",
            firstgid=1,
            name="pictures",
            tilewidth=40,
            tileheight=40,
            columns=0,
        )
        self._layer_ids, self._object_ids = count(1), count(1)

    def _image(self, parent: Element, picture: str) -> tuple[int, int]:
        with Image.open(ASSETS / f"{picture}.webp") as image:
            width, height = image.size
        _add(parent, "image", source=f"{picture}.webp", width=width, height=height)
        return width, height

    def image_layer(self, picture: str, y: int = 0, parallax: float = 1) -> None:
        name = picture.rpartition("/")[2]
        layer = _add(
            self._root,
            "imagelayer",
            id=next(self._layer_ids),
            name=name,
            offsetx=0,
            offsety=y,
            parallaxx=parallax,
        )
        self._image(layer, picture)

    def object_layer(self, name: str, parallax: float = 1) -> None:
        self._layer = _add(
            self._root, "objectgroup", id=next(self._layer_ids), name=name, parallaxx=parallax
        )

    def _object(self, name: str, x: float, y: float, **more: object) -> Element:
        return _add(self._layer, "object", id=next(self._object_ids), name=name, x=x, y=y, **more)

    def picture(self, name: str, picture: str, x: float, y: float) -> None:
        """Stands `picture` with the middle of its bottom edge at `x`, `y`."""
        width, height = self._image(_add(self._tiles, "tile", id=len(self._tiles)), picture)
        self._object(name, x - width / 2, y, gid=len(self._tiles), width=width, height=height)

    def point(self, name: str, x: float, y: float, facing: str = "") -> None:
        point = self._object(name, x, y)
        if facing:
            _add(_add(point, "properties"), "property", name="facing", value=facing)
        _add(point, "point")

    def area(self, name: str, x: float, y: float, width: float, height: float) -> None:
        self._object(name, x, y, width=width, height=height)

    def polygon(self, name: str, *corners: tuple[float, float]) -> None:
        _add(self._object(name, 0, 0), "polygon", points=" ".join(f"{x},{y}" for x, y in corners))

    def save(self, name: str) -> None:
        self._root.set("nextlayerid", str(next(self._layer_ids)))
        self._root.set("nextobjectid", str(next(self._object_ids)))
        indent(self._root, " ")
        ElementTree(self._root).write(ASSETS / f"{name}.tmx", "UTF-8", xml_declaration=True)
