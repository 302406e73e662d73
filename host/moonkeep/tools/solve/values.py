"""The values that each cell has been seen to hold, and which others are worth trying."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from moonkeep.tools.solve.run import Happening, Run

# A cell with more values than this is open: it is sampled, where others are tried in full.
MOST_VALUES = 8
FAR_OFF = (16, 64, 256, 1024)
SWEEP = 64
# A move that changes a cell by more amounts than this, and to more values, is not counting.
MOST_STEPS = 3

_POSITION = re.compile(r"(thing|npc|player) [^\t]*\t[xy]")
_TABLE = re.compile(r'<table|<\{(?!"\$)')


class Values:
    def __init__(self) -> None:
        self.seen: dict[str, list[str]] = {}
        """Each list begins with the cell's first value."""
        self.lessons = 0
        """Goes up with anything new."""
        self.happenings: dict[str, dict[str, list[str]]] = {}
        """By room and cell, the first tokens of what ambient scripts have done."""
        self._open: set[str] = set()
        self._changes: dict[str, dict[str, set[tuple[str, str]]]] = defaultdict(dict)

    def learn(self, run: Run) -> None:
        for cell, (old, new) in run.changes.items():
            self._add(cell, (old, new))
            self._changes[cell].setdefault(run.move.id, set()).add((old, new))
            if cell in run.counted and not self.is_open(cell):
                start, end = number(old) or 0, number(new) or 0
                steps = range(1, MOST_VALUES + 2)
                self._add(cell, (as_token(start + (end - start) * it) for it in steps))
        for cell, new, old in run.glimpsed:
            self._add(cell, (old, new))
        for happening in run.happenings:
            self._add_happening(happening)

    def is_scenery(self, cell: str) -> bool:
        return any(cell in cells for cells in self.happenings.values())

    def first(self, cell: str) -> str:
        return self.seen[cell][0] if cell in self.seen else "null"

    def is_open(self, cell: str) -> bool:
        return cell in self._open

    def holds_objects(self, cell: str) -> bool:
        """Whether it has held a table, a function or an entity, which cannot be supposed."""
        return any(token.startswith("<") for token in self.seen[cell])

    def holds_only_tables(self, cell: str) -> bool:
        return all(_TABLE.match(token) for token in self.seen[cell])

    def is_orderly(self, cell: str) -> bool:
        """Whether it is counted up and down or set outright, unlike a code that is keyed in."""
        for changes in self._changes[cell].values():
            ends = {new for _, new in changes}
            steps = {(number(new) or 0) - (number(old) or 0) for old, new in changes}
            is_text = any(number(it) is None for it in ends)
            if len(ends) > MOST_STEPS and (is_text or len(steps) > MOST_STEPS):
                return is_position(cell)
        return True

    def near(self, cell: str, here: float, marks: Iterable[float]) -> list[float]:
        """The numbers beside each mark, on the sides to which the cell has gone."""
        numbers = self._numbers(cell)
        low = numbers[0] if numbers and min(*numbers, here) == numbers[0] else -float("inf")
        high = numbers[0] if numbers and max(*numbers, here) == numbers[0] else float("inf")
        beside = (round(mark) + step for mark in marks for step in (-1, 0, 1))
        return [it for it in beside if numbers and low <= it <= high]

    def onward(self, cell: str, here: float, steps: Iterable[int]) -> list[float]:
        """The numbers so many steps from `here`, each way that the cell has gone."""
        numbers = self._numbers(cell)
        signs = {1 if it > numbers[0] else -1 for it in numbers if it != numbers[0]}
        return [here + sign * step for step in steps for sign in signs]

    def longer(self, cell: str, marks: Iterable[float]) -> list[str]:
        """For text that is only added to, its tokens at lengths beside the marks and far off."""
        pairs = (pair for changes in self._changes[cell].values() for pair in changes)
        grows = all(old == "null" or new.startswith(old[:-1]) for old, new in pairs)
        texts = (json.loads(it) for it in self.seen[cell] if it[0] == '"')
        longest = max(texts, key=len, default="")
        lengths = {round(mark) + step for mark in (*marks, *FAR_OFF) for step in (0, 1)}
        return [
            json.dumps((longest * length)[:length], ensure_ascii=False)
            for length in lengths
            if grows and 0 < len(longest) < length <= FAR_OFF[-1]
        ]

    def _numbers(self, cell: str) -> list[float]:
        return [it for it in map(number, self.seen[cell]) if it is not None]

    def _add_happening(self, happening: Happening) -> None:
        room, cell, token, old = happening
        known = self.happenings.setdefault(room, {}).setdefault(cell, [])
        if token not in known and len(known) < MOST_VALUES:
            known.append(token)
            self.lessons += 1
        if cell:
            self._add(cell, (old, token))

    def _add(self, cell: str, tokens: Iterable[str]) -> None:
        known, is_full = self.seen.setdefault(cell, []), is_position(cell)
        for token in tokens:
            if token in known:
                continue
            if len(known) < MOST_VALUES or (token[0] == "<" and not self.holds_objects(cell)):
                known.append(token)
                self.lessons += 1
            else:
                is_full = True
        if is_full and not self.is_open(cell):
            self._open.add(cell)
            self.lessons += 1


def is_position(cell: str) -> bool:
    return _POSITION.fullmatch(cell) is not None


@cache
def number(token: str) -> float | None:
    return json.loads(token) if token[0] in "-0123456789" else None


def as_token(value: float) -> str:
    return str(int(value) if value == int(value) else value)
