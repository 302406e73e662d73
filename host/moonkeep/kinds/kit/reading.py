"""Turns the driver's JSON into a View. Its fields are the author's, so each is checked."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, TypeVar

from moonkeep.core.errors import GameError
from moonkeep.core.files import Folder
from moonkeep.kinds.kit.art import values
from moonkeep.kinds.kit.art.sheets import is_art, read_sprite
from moonkeep.kinds.kit.art.sprites import Sprite
from moonkeep.kinds.kit.art.values import LARGEST_NUMBER, MISFITS, Json
from moonkeep.kinds.kit.art.visuals import Visuals, read_visuals
from moonkeep.kinds.kit.geometry import Box, Point, Polygon, Shape
from moonkeep.kinds.kit.view import (
    Fade,
    Figure,
    Line,
    Option,
    Panel,
    Playing,
    Region,
    Room,
    Shake,
    Tween,
    Verb,
    View,
    Walk,
)

T = TypeVar("T")

LARGEST_SCALE = 8


def read_view(view: Json, assets: Folder) -> View:
    """A field that cannot be drawn counts as absent, and the view's `problems` name it."""
    verbs = {verb["name"]: Verb(**verb) for verb in view["verbs"]}
    fade, reader = view.get("fade"), _Reader(verbs, assets)
    for_items = next((verb for verb in verbs.values() if verb.preposition), None)
    waits = view.get("busy") or view.get("options") or "prompt" in view
    return View(
        now=view["now"],
        held_until=view.get("held_until", 0),
        loops_began=view.get("loops_began", 0),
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
        verbs=list(verbs.values())[::-1],
        look_verb=verbs.get(view.get("look_verb")),
        item_verb=verbs.get(view.get("item_verb"), for_items),
        selected_verb=verbs.get(view.get("verb")),
        busy=bool(view.get("busy")),
        takes_clicks=bool(view.get("takes_clicks") or not waits),
        cutscene=bool(view.get("cutscene")),
        cutaway=bool(view.get("cutaway")),
        camera=reader.camera(view),
        fade=Fade(fade["began"], fade["ends"], fade["from"], fade["to"]) if fade else None,
        shakes=[
            Shake(it["began"], it["ends"], it.get("strength")) for it in view.get("shakes", ())
        ],
        problems=reader.problems,
    )


class _Reader:
    def __init__(self, verbs: Mapping[str, Verb], assets: Folder) -> None:
        self._verbs, self._assets = verbs, assets
        self.problems: list[str] = []

    def room(self, room: Json) -> Room:
        field = partial(self._field, room)
        return Room(
            name=room["name"],
            label=str(room.get("label", room["name"])),
            look=field("look", values.text),
            background=field("background", values.text),
            floor=field("floor", _islands) or [],
            regions=field("regions", _regions) or [],
            scale=field("scale", _scale) or [],
        )

    def panel(self, panel: Json) -> Panel:
        field = partial(self._field, panel)
        return Panel(
            name=panel["name"],
            label=str(panel["label"]),
            look=field("look", values.text),
            background=field("background", values.text),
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
            default_verb=self._verbs.get(figure.get("default_verb", "")),
            item_verbs={item: self._named(names) for item, names in for_items.items()},
            acts=bool(figure.get("acts")),
            exit=bool(figure.get("exit")),
            position=self._point(figure),
            facing=field("facing", values.text) or "south",
            image=field("image", values.text),
            sprite=self._sprite(figure, "sprite"),
            animation=field("animation", values.text),
            depth=field("depth", values.number),
            area=None if by_pixels else field("area", _shape),
            by_pixels=by_pixels,
            footprint=field("footprint", _polygon),
            icon=field("icon", values.text),
            scenery=bool(figure.get("scenery")),
            walk=field("walk", _walk),
            playing=Playing(**playing) if playing else None,
            visuals=read_visuals(figure["visuals"])[0] if "visuals" in figure else Visuals(),
            tweens=[Tween(**tween) for tween in figure.get("tweens", ())],
            text=field("text", values.text),
            color=field("color", values.colour) if "text" in figure else None,
            shortcut=field("shortcut", values.text),
            draggable=bool(figure.get("draggable")),
        )

    def camera(self, view: Json) -> float | Point | str | None:
        stage = {"ref": "engine:stage", "camera": (target := view.get("camera"))}
        return self._field(stage, "camera", values.pair) if isinstance(target, dict) else target

    def line(self, line: Json) -> Line:
        return Line(
            began=line["began"],
            ends=line["ends"],
            text=line["text"],
            ref=line.get("ref"),
            speaker=line.get("speaker"),
            color=self._field(line, "color", values.colour),
            ambient=bool(line.get("ambient")),
            portrait=self._sprite(line, "portrait") if is_art(line.get("portrait")) else None,
            mouth=tuple((at, shape) for at, shape in line.get("mouth") or ()),
        )

    def _sprite(self, source: Json, key: str) -> Sprite | None:
        try:
            return read_sprite(source[key], self._assets) if source.get(key) else None
        except GameError as error:
            self._complain(source, str(error))
            return None

    def _named(self, names: Iterable[str]) -> list[Verb]:
        return [self._verbs[name] for name in names]

    def _point(self, source: Json) -> Point | None:
        x, y = self._field(source, "x", values.number), self._field(source, "y", values.number)
        return None if x is None or y is None else (x, y)

    def _field(self, source: Json, key: str, read: Callable[[Any], T]) -> T | None:
        value = source.get(key)
        if value is None or value is False:
            return None
        try:
            return read(value)
        except MISFITS:
            self._complain(source, f"{key} must be {_WANTED[read]}.")
            return None

    def _complain(self, source: Json, problem: str) -> None:
        kind, _, name = source.get("ref", f"room:{source.get('name')}").partition(":")
        self.problems.append(f'{kind} "{name}": {problem}')


def _polygon(value: Any) -> Polygon:
    numbers = [values.number(number) for number in value]
    if not numbers:
        raise ValueError(value)
    return Polygon(list(zip(numbers[::2], numbers[1::2], strict=True)))


def _shape(value: Any) -> Shape:
    if len(value) > len(Box._fields):
        return _polygon(value)
    box = Box(*map(values.number, value))
    if min(box.width, box.height) < 0:
        raise ValueError(value)
    return box


def _walk(value: Any) -> Walk:
    path = [values.pair(point) for point in value["path"]]
    return Walk(value["began"], value["ends"], path, value.get("set_out", value["began"]))


def _islands(value: Any) -> list[list[Polygon]]:
    return [[_polygon(polygon) for polygon in island] for island in value]


def _regions(value: Any) -> list[Region]:
    return [Region(region["name"], _polygon(region["area"])) for region in value]


def _scale(value: Any) -> list[Point]:
    stops = sorted((values.number(y), values.number(factor)) for y, factor in value)
    if not all(0 < factor <= LARGEST_SCALE for _, factor in stops):
        raise ValueError(value)
    return stops


_WANTED: dict[Callable[[Any], object], str] = {
    values.text: "text in quotes",
    values.number: f"a number, no larger than {LARGEST_NUMBER:,}",
    values.colour: 'a colour such as "#ffcc66"',
    _polygon: "a polygon, { x1, y1, x2, y2, ... }",
    _shape: '{ x, y, width, height }, a polygon { x1, y1, x2, y2, ... } or "pixels"',
    _walk: "between places that can be drawn",
    _islands: "within places that can be drawn",
    _regions: "within places that can be drawn",
    _scale: f"{{ {{ y, factor }}, {{ y, factor }} }}, with factors above 0, up to {LARGEST_SCALE}",
    values.pair: "{ x, y }",
}
