"""Turns the driver's JSON into a View. Its fields are the author's, so each is checked."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from PIL import ImageColor

from moonkeep.kinds.kit.geometry import Box, Point
from moonkeep.kinds.kit.view import (
    Animation,
    Fade,
    Figure,
    Line,
    Music,
    Option,
    Playing,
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
    return View(
        now=view["now"],
        room=reader.room(view["room"]),
        figures=[reader.figure(figure) for figure in view["figures"]],
        inventory=[reader.figure(item) for item in view["inventory"]],
        lines=[reader.line(line) for line in view["lines"]],
        options=[Option(each["id"], each["text"]) for each in view.get("options", ())],
        look_verb=verbs[view["look_verb"]],
        item_verb=verbs[view["item_verb"]],
        busy=bool(view.get("busy")),
        cutscene=bool(view.get("cutscene")),
        camera=view.get("camera"),
        fade=Fade(fade["began"], fade["ends"], fade["from"], fade["to"]) if fade else None,
        music=reader.music(view),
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
            walk=field("walk", _polygons) or [],
            scale=field("scale", _scale) or [],
        )

    def figure(self, figure: Json) -> Figure:
        field = partial(self._field, figure)
        x, y = field("x", _number), field("y", _number)
        playing = figure.get("playing")
        return Figure(
            ref=figure["ref"],
            kind=figure["kind"],
            label=str(figure["label"]),
            verbs=[self._verbs[name] for name in figure["verbs"]],
            exit=bool(figure.get("exit")),
            position=None if x is None or y is None else (x, y),
            facing=field("facing", _text) or "south",
            image=field("image", _text),
            sprite=field("sprite", _sprite),
            animation=field("animation", _text),
            depth=field("depth", _number),
            area=field("area", _box),
            icon=field("icon", _text),
            scenery=bool(figure.get("scenery")),
            walk=field("walk", _walk),
            playing=Playing(**playing) if playing else None,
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


def _box(value: Any) -> Box:
    box = Box(*map(_number, value))
    if min(box.width, box.height) < 0:
        raise ValueError(value)
    return box


def _music(value: Any) -> Music:
    return Music(_text(value["file"]), _number(value.get("volume", 1)))


def _walk(value: Any) -> Walk:
    return Walk(value["began"], value["ends"], [(_number(x), _number(y)) for x, y in value["path"]])


def _polygons(value: Any) -> list[list[Point]]:
    flat = [[_number(number) for number in polygon] for polygon in value]
    return [list(zip(numbers[::2], numbers[1::2], strict=True)) for numbers in flat]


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
    _box: "{ x, y, width, height }",
    _music: "a file name with a volume",
    _walk: "between places that can be drawn",
    _polygons: "a list of polygons, each { x1, y1, x2, y2, ... }",
    _scale: f"{{ {{ y, factor }}, {{ y, factor }} }}, with factors above 0, up to {LARGEST_SCALE}",
    _sprite: "{ image, width, height, animations = { name = { row, frames, fps } } }, "
    "with sizes, rows and frames of 1 or more",
}
