"""Reads a figure's `visuals`."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from moonkeep.core.errors import GameError
from moonkeep.drawing.colours import WHITE, Colour
from moonkeep.kinds.kit.art import values
from moonkeep.kinds.kit.geometry import Point

LARGEST_ZOOM = 100


class Visuals(NamedTuple):
    parallax: Point = (1, 1)
    opacity: float = 1
    tint: Colour = WHITE
    zoom: float = 1
    rotation: float = 0
    """Degrees clockwise, about its feet."""
    mask: str | None = None


def _up_to(most: float, value: Any) -> float:
    if not 0 <= value <= most:
        raise ValueError(value)
    return float(value)


def _parallax(value: Any) -> Point:
    return values.pair(value if isinstance(value, dict | list) else [value, value], default=1)


class Key(NamedTuple):
    read: Callable[[Any], Any]
    wanted: str


KEYS = {
    "parallax": Key(_parallax, "a number, or { x, y }"),
    "opacity": Key(partial(_up_to, 1), "a number from 0 to 1"),
    "tint": Key(values.colour, 'a colour in quotes, such as "#ffcc66"'),
    "zoom": Key(partial(_up_to, LARGEST_ZOOM), f"a number from 0 to {LARGEST_ZOOM}"),
    "rotation": Key(values.number, "a number of degrees"),
    "mask": Key(values.text, "a picture's name"),
}


def read_visuals(table: Any) -> tuple[Visuals, list[str]]:
    """What is amiss counts as absent and is listed, for a game may mean something else by it."""
    if not isinstance(table, dict):
        advice = "If the field is your own, give it another name."
        return Visuals(), [f"`visuals` must be a table, such as {{ opacity = 0.5 }}. {advice}"]
    found, slips = {}, list(values.unknown_keys(table, KEYS, "`visuals`"))
    for key, (read, wanted) in KEYS.items():
        try:
            if (value := values.key_of(table, key, read, wanted, "`visuals`")) is not None:
                found[key] = value
        except GameError as error:
            slips.append(str(error))
    return Visuals(**found), slips
