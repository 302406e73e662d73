"""Decides which states count as the same. It starts by following almost nothing, and is refined
whenever a cell is shown to make a difference."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from moonkeep.tools.solve.dice import Dice
from moonkeep.tools.solve.landmarks import Landmarks
from moonkeep.tools.solve.run import EVE_MS, Cells, Due, Run, State
from moonkeep.tools.solve.values import Values, number

REFINEMENTS_BEFORE_PERIOD = 4
TIMERS_OF_A_NAME = 2

# These decide which moves there are, which the search lists without watching.
_ALWAYS = re.compile(
    r"carried .*|engine story\t(ending|over|begun)"
    r"|(thing|npc|player) [^\t]*\t(room|removed|hidden|scenery|exit|take|go|footprint)"
    r"|player [^\t]*\tselectable|room [^\t]*\tinventory|region [^\t]*\t(hidden|area)"
    # No move reads a displaced table by this name until it has been displaced.
    r'|[^\t]*\t\["the first .*'
)
_HANDLER = re.compile(r"[^\t]*\t(look|use|talk|(with|refusals)\t[^\t]*)")
_SPAWN = re.compile(r"(?:thing|npc) ([^\t#]*)#(\d+)")

View = frozenset[tuple[str, str]]


class RefinedError(Exception):
    """The abstraction has changed, so the search must begin again."""


class Key(NamedTuple):
    """States with one key are the same, but for how long their timers have left."""

    view: View
    room: str
    hidden: tuple[object, ...]
    """All that is not in cells."""
    pending: tuple[str, ...]
    on_eve: bool
    ended: str | None


@dataclass(frozen=True)
class Span:
    """The values of a number that are told apart. Beyond them, only its place in a period is."""

    low: float
    high: float
    period: int = 1
    refinements: int = 0

    def classify(self, value: float) -> str | None:
        if self.low <= value <= self.high:
            return None
        return f"{'above' if value > self.high else 'below'} {math.floor(value) % self.period}"


class Abstraction:
    def __init__(self, landmarks: Landmarks) -> None:
        self.landmarks = landmarks
        self.spans: dict[str, Span] = {}
        self.crowd = 3
        """How many live spawns of one template are told apart."""
        self.thorough = False
        """Whether counters are tried at every small value, as they are before any bad news."""
        self.times_speech = False
        """Whether a cell matters if it only makes for more words while a timer runs."""
        self.values = Values()
        self.dice = Dice(landmarks)
        self._exact: set[str] = set()

    def follows(self, cell: str) -> bool:
        return not self.in_crowd(cell) and (
            cell in self._exact or cell in self.spans or _is_always_followed(cell)
        )

    def in_crowd(self, name: str) -> bool:
        """Whether a cell or a move is about a spawn that is past the number told apart."""
        return "#" in name and any(int(it[2]) > self.crowd for it in _SPAWN.finditer(name))

    def classify(self, cell: str, token: str) -> str:
        """The same for two values of a cell that count as the same."""
        if not self.follows(cell):
            return ""
        span, value = self.spans.get(cell), number(token)
        if span is None or value is None or cell in self._exact:
            return token
        return span.classify(value) or token

    def value(self, cells: Cells, cell: str) -> str:
        return cells.get(cell) or self.values.first(cell)

    def view(self, cells: Cells) -> View:
        classes = ((it, self.classify(it, token)) for it, token in cells.items())
        return frozenset(
            (cell, kind)
            for cell, kind in classes
            if kind and kind != self.classify(cell, self.values.first(cell))
        )

    def key(self, state: State) -> Key:
        pending = tuple(due.name for due in told_apart(state.due))
        on_eve = any(due.timer and due.ms <= EVE_MS for due in state.due[:1])
        hidden = (state.scripts, *state.opaque.items())
        return Key(self.view(state.cells), state.room, hidden, pending, on_eve, state.ended)

    def learn(self, run: Run) -> None:
        """Takes in the values that a run showed. Raises RefinedError if they change the moves."""
        self.values.learn(run)
        self.follow(cell for cell, tokens in run.changes.items() if _changes_moves(cell, *tokens))

    def follow(self, cells: Iterable[str]) -> None:
        """Tells all values of these cells apart from now on. Raises RefinedError if that is new."""
        if new := {cell for cell in cells if not self.follows(cell) and not self.in_crowd(cell)}:
            self._exact |= new
            raise RefinedError

    def follow_exactly(self, cell: str) -> None:
        self._exact.add(cell)

    def alike(self, cell: str, token: str, others: Iterable[str]) -> list[str]:
        """Those of `others` that count as the same as `token`, nearest first."""
        kind, here = self.classify(cell, token), number(token) or 0
        alike = {it for it in others if it != token and self.classify(cell, it) == kind}
        return sorted(alike, key=lambda it: (abs((number(it) or 0) - here), it))

    def period(self, cell: str) -> int:
        return self.spans[cell].period if cell in self.spans else 1

    def separate(self, cell: str, token: str, other: str) -> None:
        """Refines the abstraction so that it tells these two values of a cell apart."""
        here, there = number(token), number(other)
        numbers = [it for it in (here, there) if it is not None]
        if not numbers:
            self._exact.add(cell)
            return
        if here is not None and there is not None and abs(there - here) >= 1:
            numbers = [here, there - math.copysign(1, there - here)]
        old = self.spans.get(cell) or Span(numbers[0], numbers[0])
        # A counter that goes on making a difference however high it gets is going round.
        goes_round = old.refinements >= REFINEMENTS_BEFORE_PERIOD
        period = self.landmarks.period if goes_round else old.period
        low, high = min(old.low, *numbers), max(old.high, *numbers)
        self.spans[cell] = Span(low, high, period, old.refinements + 1)

    def widen(self, cell: str) -> None:
        span = self.spans[cell]
        more = span.high - span.low + 2
        self.spans[cell] = replace(span, low=span.low - more, high=span.high + more)


def told_apart(due: tuple[Due, ...]) -> list[Due]:
    """What is due, less the later ones of a timer that was set many times."""
    counts: Counter[str] = Counter()
    kept = []
    for it in due:
        counts[it.name] += 1
        if counts[it.name] <= TIMERS_OF_A_NAME:
            kept.append(it)
    return kept


def template_of(name: str) -> str | None:
    found = _SPAWN.search(name)
    return found[1] if found else None


@cache
def _is_always_followed(cell: str) -> bool:
    return _ALWAYS.fullmatch(cell) is not None


def _changes_moves(cell: str, old: str, new: str) -> bool:
    if old.startswith("<function") or new.startswith("<function"):
        return True
    return _HANDLER.fullmatch(cell) is not None and not old[0] == new[0] == '"'
