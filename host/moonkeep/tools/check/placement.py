"""Things that the player needs and cannot click, because they lie outside their rooms."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from moonkeep.core import source as lua
from moonkeep.core.errors import GameError
from moonkeep.core.game import Game
from moonkeep.drawing.decoding import read_picture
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
        place, edges = Place.parse(thing["place"]), _edges(game, thing)
        if not _is_outside(edges, screen) or _is_moved(place, sources):
            continue
        # Rooms scroll sideways only.
        size = max(screen[0], _size_of(game, thing.get("background"))[0]), screen[1]
        if _is_outside(edges, size):
            yield Finding(
                "outside-room",
                place,
                f'thing {thing["name"]} lies outside room "{thing["room"]}", which is '
                f"{size[0]:g} by {size[1]:g}, so it cannot be clicked. Move it, or hide it.",
            )


def _is_outside(edges: Edges, room: Size) -> bool:
    left, top, right, bottom = edges
    return right < 0 or bottom < 0 or left > room[0] or top > room[1]


def _edges(game: Game, thing: Mapping[str, Any]) -> Edges:
    area = thing.get("area") or []
    if len(area) == RECTANGLE:
        return area[0], area[1], area[0] + area[2], area[1] + area[3]
    if area:
        return min(area[::2]), min(area[1::2]), max(area[::2]), max(area[1::2])
    width, height = thing.get("frame") or _size_of(game, thing.get("image"))
    return thing["x"] - width / 2, thing["y"] - height, thing["x"] + width / 2, thing["y"]


def _size_of(game: Game, picture: str | None) -> Size:
    """A picture that is missing or damaged is another check's finding."""
    try:
        return read_picture(game.assets.asset(picture), picture).size if picture else (0, 0)
    except GameError:
        return 0, 0


def _is_moved(place: Place, sources: Sources) -> bool:
    """Whether its file has a script that moves something, which may bring it on."""
    return any(
        lua.key(it.target) in ("x", "y", "area") and lua.function_around(it.target)
        for it in sources[place.file].assignments
        if not lua.text(it.target).startswith("player.")
    )
