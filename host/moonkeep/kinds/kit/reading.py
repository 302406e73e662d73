"""Turns the driver's JSON into a View. Its fields are the author's, so each is checked."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, TypeVar

from PIL import ImageColor

from moonkeep.kinds.kit.geometry import Box, Point, Polygon, Shape
from moonkeep.kinds.kit.view import (
    Animation,
    Fade,
    Figure,
    Line,
    Music,
    Option,
    Panel,
    Playing,
    Region,
    Room,
    Sprite,
    Verb,
    View,
    Walk,
)

T = TypeVar("T")
Json = Mapping[str, Any]

LARGEST_NUMBER = 1_000_000
LARGEST_SCALE = 8


def read_view(view: Json) -> View:
    """A field that cannot be drawn counts as absent, and the view's `problems` name it."""
    verbs = {verb["name"]: Verb(**verb) for verb in view["verbs"]}
    fade, reader = view.get("fade"), _Reader(verbs)
    for_items = next((verb for verb in verbs.values() if verb.preposition), None)
    waits = view.get("busy") or view.get("options") or "prompt" in view
    return View(
        now=view["now"],
        room=reader.room(view["room"]),
        figures=[reader.figure(figure) for figure in view["figures"]],
        panels=[reader.panel(panel) for panel in view.get("panels", ())],
        player=view.get("player"),
        players=[reader.figure(player) for player in view.get("players", ())],
        inventory=[reader.figure(item) for item in view["inventory"]],
        inventory_hidden=bool(view.get("inventory_hidden")),
        lines=[reader.line(line) for line in view["lines"]],
        options=[Option(each["id"], each["text"]) for each in view.get("options", ())],
        prompt=view.get("prompt"),
        look_verb=verbs.get(view.get("look_verb")),
        item_verb=verbs.get(view.get("item_verb"), for_items),
        selected_verb=verbs.get(view.get("verb")),
        busy=bool(view.get("busy")),
        takes_clicks=bool(view.get("takes_clicks") or not waits),
        cutscene=bool(view.get("cutscene")),
        cutaway=bool(view.get("cutaway")),
        camera=view.get("camera"),
        fade=Fade(fade["began"], fade["ends"], fade["from"], fade["to"]) if fade else None,
        music=reader.music(view),
        track_began=view.get("track_began", 0),
        problems=reader.problems,
    )


class _Reader:
    def __init__(self, verbs: Mapping[str, Verb]) -> None:
        self._verbs = verbs
        self.problems: list[str] = []

    def room(self, room: Json) -> Room:
        field = partial(self._field, room)
        return Room(
            name=room["name"],
            label=str(room.get("label", room["name"])),
            look=field("look", _text),
            background=field("background", _text),
            floor=field("floor", _islands) or [],
            regions=field("regions", _regions) or [],
            scale=field("scale", _scale) or [],
        )

    def panel(self, panel: Json) -> Panel:
        field = partial(self._field, panel)
        return Panel(
            name=panel["name"],
            label=str(panel["label"]),
            look=field("look", _text),
            background=field("background", _text),
            corner=self._point(panel),
            is_closeup=panel["kind"] == "closeup",
            figures=[self.figure(figure) for figure in panel["figures"]],
        )

    def figure(self, figure: Json) -> Figure:
        field, playing = partial(self._field, figure), figure.get("playing")
        by_pixels, for_items = figure.get("area") == "pixels", figure.get("item_verbs") or {}
        return Figure(
            ref=figure["ref"],
            kind=figure["kind"],
            label=str(figure["label"]),
            verbs=self._named(figure["verbs"]),
            all_verbs=self._named(figure.get("all_verbs", ())),
            item_verbs={item: self._named(names) for item, names in for_items.items()},
            acts=bool(figure.get("acts")),
            exit=bool(figure.get("exit")),
            position=self._point(figure),
            facing=field("facing", _text) or "south",
            image=field("image", _text),
            sprite=field("sprite", _sprite),
            animation=field("animation", _text),
            depth=field("depth", _number),
            area=None if by_pixels else field("area", _shape),
            by_pixels=by_pixels,
            footprint=field("footprint", _polygon),
            icon=field("icon", _text),
            scenery=bool(figure.get("scenery")),
            walk=field("walk", _walk),
            playing=Playing(**playing) if playing else None,
            text=field("text", _text),
            color=field("color", _colour) if "text" in figure else None,
            shortcut=field("shortcut", _text),
            draggable=bool(figure.get("draggable")),
        )

    def music(self, view: Json) -> Music | None:
        return self._field({"ref": "engine:stage", "music": view.get("music")}, "music", _music)

    def line(self, line: Json) -> Line:
        return Line(
            began=line["began"],
            ends=line["ends"],
            text=line["text"],
            ref=line.get("ref"),
            speaker=line.get("speaker"),
            color=self._field(line, "color", _colour),
            ambient=bool(line.get("ambient")),
        )

    def _named(self, names: Iterable[str]) -> list[Verb]:
        return [self._verbs[name] for name in names]

    def _point(self, source: Json) -> Point | None:
        x, y = self._field(source, "x", _number), self._field(source, "y", _number)
        return None if x is None or y is None else (x, y)

    def _field(self, source: Json, key: str, read: Callable[[Any], T]) -> T | None:
        value = source.get(key)
        if value is None or value is False:
            return None
        try:
            return read(value)
        except (TypeError, ValueError, LookupError, AttributeError):
            kind, _, name = source.get("ref", f"room:{source.get('name')}").partition(":")
            self.problems.append(f'{kind} "{name}": {key} must be {_WANTED[read]}.')
            return None


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    return value


def _number(value: Any) -> float:
    if not abs(value) <= LARGEST_NUMBER:
        raise ValueError(value)
    return float(value)


def _count(value: Any) -> int:
    if _number(value) < 1:
        raise ValueError(value)
    return int(value)


def _colour(value: Any) -> tuple[int, int, int]:
    red, green, blue = (min(part, 255) for part in ImageColor.getrgb(value)[:3])
    return red, green, blue


def _polygon(value: Any) -> Polygon:
    numbers = [_number(number) for number in value]
    if not numbers:
        raise ValueError(value)
    return Polygon(list(zip(numbers[::2], numbers[1::2], strict=True)))


def _shape(value: Any) -> Shape:
    if len(value) > len(Box._fields):
        return _polygon(value)
    box = Box(*map(_number, value))
    if min(box.width, box.height) < 0:
        raise ValueError(value)
    return box


def _music(value: Any) -> Music:
    return Music(_text(value["file"]), _number(value.get("volume", 1)))


def _walk(value: Any) -> Walk:
    return Walk(value["began"], value["ends"], [(_number(x), _number(y)) for x, y in value["path"]])


def _islands(value: Any) -> list[list[Polygon]]:
    return [[_polygon(polygon) for polygon in island] for island in value]


def _regions(value: Any) -> list[Region]:
    return [Region(region["name"], _polygon(region["area"])) for region in value]


def _scale(value: Any) -> list[Point]:
    stops = sorted((_number(y), _number(factor)) for y, factor in value)
    if not all(0 < factor <= LARGEST_SCALE for _, factor in stops):
        raise ValueError(value)
    return stops


def _sprite(value: Any) -> Sprite:
    animations = {
        name: Animation(
            row=_count(each.get("row", Animation.row)),
            frames=_count(each.get("frames", Animation.frames)),
            fps=_number(each.get("fps", Animation.fps)),
            flip=bool(each.get("flip")),
        )
        for name, each in (value.get("animations") or {}).items()
    }
    return Sprite(
        _text(value["image"]), _count(value["width"]), _count(value["height"]), animations
    )


_WANTED: dict[Callable[[Any], object], str] = {
    _text: "text in quotes",
    _number: f"a number, no larger than {LARGEST_NUMBER:,}",
    _colour: 'a colour such as "#ffcc66"',
    _polygon: "a polygon, { x1, y1, x2, y2, ... }",
    _shape: '{ x, y, width, height }, a polygon { x1, y1, x2, y2, ... } or "pixels"',
    _music: "a file name with a volume",
    _walk: "between places that can be drawn",
    _islands: "within places that can be drawn",
    _regions: "within places that can be drawn",
    _scale: f"{{ {{ y, factor }}, {{ y, factor }} }}, with factors above 0, up to {LARGEST_SCALE}",
    _sprite: "{ image, width, height, animations = { name = { row, frames, fps } } }, "
    "with sizes, rows and frames of 1 or more",
}
