"""The splices that turn one text into another, found in about the time it takes to read them.

difflib is quadratic on a long row. This trims what two stretches share at their ends, finds a long
piece of one in the other, and does the same on each side of that piece.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

# Keeping a shorter piece saves less than one more splice costs.
SHORTEST_PIECE = 24
# Bounds the time spent on a text that has changed all over.
MOST_SPLICES = 2000
_EIGHTHS = (4, 2, 6, 0, 8)


class Splice(NamedTuple):
    """Puts `text` in place of `removed` characters, from the one at index `at`."""

    at: int
    removed: int
    text: str


def splices_between(source: str, target: str) -> list[Splice]:
    """In order of position, each counted in `source`."""
    found: list[Splice] = []
    stretches = deque([(0, source, target)])
    while stretches:
        at, old, new = stretches.popleft()
        head = _shared_length(old, new, from_end=False)
        at, old, new = at + head, old[head:], new[head:]
        tail = _shared_length(old, new, from_end=True)
        old, new = old[: len(old) - tail], new[: len(new) - tail]
        if len(found) + len(stretches) < MOST_SPLICES and (piece := _shared_piece(old, new)):
            in_old, in_new, size = piece
            stretches.append((at, old[:in_old], new[:in_new]))
            stretches.append((at + in_old + size, old[in_old + size :], new[in_new + size :]))
        elif old or new:
            found.append(Splice(at, len(old), new))
    return sorted(found)


def spliced(source: str, splices: Iterable[Splice]) -> str:
    """Raises ValueError for splices that are out of order or do not fit."""
    parts, done = [], 0
    for at, removed, text in splices:
        if not done <= at <= at + removed <= len(source):
            raise ValueError("the splices do not fit")
        parts += [source[done:at], text]
        done = at + removed
    return "".join([*parts, source[done:]])


def _shared_length(one: str, other: str, from_end: bool) -> int:
    """Of their common start or end. Halving leaves the comparing to C."""
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        part = slice(-middle, -low or None) if from_end else slice(low, middle)
        low, high = (middle, high) if one[part] == other[part] else (low, middle - 1)
    return low


def _shared_piece(old: str, new: str) -> tuple[int, int, int] | None:
    """Where it is in each, and its size. Long ones come first, as a list's items look alike."""
    for size in _sizes(min(len(old), len(new))):
        for eighth in _EIGHTHS:
            in_new = (len(new) - size) * eighth // 8
            piece = new[in_new : in_new + size]
            # A text that repeats itself has the piece in many places, and the nearest is best.
            places = [old.find(piece, in_new), old.rfind(piece, 0, in_new + size)]
            if found := [place for place in places if place >= 0]:
                return min(found, key=lambda place: abs(place - in_new)), in_new, size
    return None


def _sizes(length: int) -> Iterator[int]:
    size = length // 3
    while size > SHORTEST_PIECE:
        yield size
        size //= 4
    if length >= SHORTEST_PIECE:
        yield SHORTEST_PIECE
