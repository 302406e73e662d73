"""Things that the player needs and cannot click, because they lie outside their rooms."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from moonkeep.core import source as lua
from moonkeep.core.errors import GameError
from moonkeep.core.game import Game
from moonkeep.drawing.pictures import Cel, pictures_of
from moonkeep.kinds.kit.art.sheets import read_sprite
from moonkeep.kinds.kit.art.sprites import Frame
from moonkeep.kinds.kit.art.visuals import Visuals, read_visuals
from moonkeep.kinds.kit.geometry import Box, box_around, transformed
from moonkeep.tools.check.report import Finding, Place
from moonkeep.tools.check.source import Sources

RECTANGLE = 4
"""How many numbers an `area` has that is no polygon."""

Size = tuple[float, float]
Edges = tuple[float, float, float, float]


def things_outside(
    game: Game, things: Sequence[Mapping[str, Any]], sources: Sources
) -> Iterator[Finding]:
    """`things` are as lua/moonkeep/tools/checker/survey.lua places them."""
    screen = game.manifest.size
    for thing in things:
        place, visuals = Place.parse(thing["place"]), read_visuals(thing.get("visuals"))[0]
        edges = _edges(game, thing, visuals)
        if not _is_outside(edges, screen) or _is_moved(place, sources):
            continue
        width, height = _size_of(game, Cel(thing.get("background", "")))
        size = max(screen[0], width), max(screen[1], height)
        across, down = (max(0, factor) for factor in visuals.parallax)
        reach = screen[0] + (size[0] - screen[0]) * across, screen[1] + (size[1] - screen[1]) * down
        if _is_outside(edges, reach):
            yield Finding(
                "outside-room",
                place,
                f'thing {thing["name"]} lies outside room "{thing["room"]}", which is '
                f"{size[0]:g} by {size[1]:g}, so it cannot be clicked. Move it, or hide it.",
            )


def _is_outside(edges: Edges, room: Size) -> bool:
    left, top, right, bottom = edges
    return right < 0 or bottom < 0 or left > room[0] or top > room[1]


def _edges(game: Game, thing: Mapping[str, Any], visuals: Visuals) -> Edges:
    area = thing.get("area") or []
    if len(area) == RECTANGLE:
        shape = Box(*area)
    elif area:
        shape = box_around(list(zip(area[::2], area[1::2], strict=True)))
    else:
        frame = Frame(Cel(thing.get("image", "")))
        with suppress(GameError):  # it is another check's finding
            frame = read_sprite(thing.get("sprite"), game.assets).still.frames[0]
        size = _size_of(game, frame.cel)
        shape = Box(*frame.corner(size), *size).moved(thing["x"], thing["y"])
    feet = shape.feet if area else (thing["x"], thing["y"])
    x, y, width, height = transformed(shape, feet, visuals.zoom, visuals.rotation).bounds
    return x, y, x + width, y + height


def _size_of(game: Game, cel: Cel) -> tuple[int, int]:
    """A picture that is missing or damaged is another check's finding."""
    picture = pictures_of(game.assets).get(cel) if cel.file else None
    return picture.size if picture else (0, 0)


def _is_moved(place: Place, sources: Sources) -> bool:
    """Whether its file has a script that moves something, which may bring it on."""
    source = sources[place.file]
    return any(call.name == "animate" for call in source.global_calls()) or any(
        lua.key(it.target) in ("x", "y", "area") and lua.function_around(it.target)
        for it in source.assignments
        if not lua.text(it.target).startswith("player.")
    )
