"""Gives Tiled's XML files the shape of its JSON ones, so that one reader serves both."""

from typing import Any
from xml.etree.ElementTree import Element

_NUMBERS = {
    *("x", "y", "width", "height", "rotation", "opacity", "offsetx", "offsety"),
    *("parallaxx", "parallaxy", "parallaxoriginx", "parallaxoriginy"),
}
_WHOLE_NUMBERS = {
    *("id", "gid", "firstgid", "tilewidth", "tileheight", "columns", "margin", "spacing"),
    *("visible", "infinite", "repeatx", "repeaty"),
}
_LAYERS = {"layer": "tilelayer"} | {it: it for it in ("imagelayer", "objectgroup", "group")}
_LISTS = {"tileset": "tilesets", "object": "objects", "tile": "tiles", "chunk": "chunks"}


def as_json(element: Element) -> dict[str, Any]:
    result: dict[str, Any] = {
        key: float(text) if key in _NUMBERS else int(text) if key in _WHOLE_NUMBERS else text
        for key, text in element.attrib.items()
    }
    if element.tag in _LAYERS:
        result["type"] = _LAYERS[element.tag]
    if element.tag in ("data", "chunk") and element.find("chunk") is None:
        text, tiles = (element.text or "").strip(), element.findall("tile")
        return result | {"data": text or [int(tile.get("gid", 0)) for tile in tiles]}
    for child in element:
        _add(result, child, element.tag)
    return result


def _add(result: dict[str, Any], child: Element, parent: str) -> None:
    match child.tag:
        case tag if tag in _LAYERS:
            result.setdefault("layers", []).append(as_json(child))
        case tag if parent == "template" or tag == "tileoffset":
            result[tag] = as_json(child)
        case tag if tag in _LISTS:
            result.setdefault(_LISTS[tag], []).append(as_json(child))
        case "data":
            result.update(as_json(child))
        case "image":
            result.update(image=child.get("source"), transparentcolor=child.get("trans"))
        case "properties":
            result["properties"] = [{"value": it.text, **it.attrib} for it in child]
        case "polygon" | "polyline":
            pairs = (pair.split(",") for pair in child.get("points", "").split())
            result[child.tag] = [{"x": float(x), "y": float(y)} for x, y in pairs]
        case "point" | "ellipse" | "text":
            result[child.tag] = True
