"""Reads the plain values of an author's tables. Each raises one of `MISFITS` for a wrong one."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, TypeVar

from PIL import ImageColor

from moonkeep.core.errors import GameError, did_you_mean
from moonkeep.drawing.colours import Colour
from moonkeep.kinds.kit.geometry import Point

T = TypeVar("T")
Json = Mapping[str, Any]

LARGEST_NUMBER = 1_000_000
MISFITS = (TypeError, ValueError, LookupError, AttributeError, OverflowError)


def text(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    return value


def number(value: Any) -> float:
    if not abs(value) <= LARGEST_NUMBER:
        raise ValueError(value)
    return float(value)


def count(value: Any) -> int:
    if number(value) < 1:
        raise ValueError(value)
    return int(value)


def colour(value: Any) -> Colour:
    red, green, blue = (min(part, 255) for part in ImageColor.getrgb(value)[:3])
    return red, green, blue


def pair(value: Any, default: float = 0) -> Point:
    """`{ 4, 2 }` or `{ x = 4, y = 2 }`."""
    if isinstance(value, dict) and value.keys() <= {"x", "y"}:
        value = [value.get("x", default), value.get("y", default)]
    x, y = value
    return number(x), number(y)


def key_of(table: Json, key: str, read: Callable[[Any], T], wanted: str, owner: str) -> T | None:
    """None if it is absent. Raises GameError if it is not what is `wanted`."""
    value = table.get(key)
    try:
        return None if value is None or value is False else read(value)
    except MISFITS:
        raise GameError(f"in {owner}, `{key}` must be {wanted}.") from None


def unknown_keys(table: Json, known: Collection[str], owner: str) -> Iterator[str]:
    for key in sorted(table.keys() - set(known)):
        yield f'{owner} has an unknown key "{key}".{did_you_mean(key, known)}'
