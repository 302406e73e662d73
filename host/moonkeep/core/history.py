"""A run's log: the journal, the turns and what rows were before, from which any point is rebuilt.

A point is the rows as they were at a rest, plus the journal's steps since. docs/rows.md has the
entries' format.
"""

import json
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from moonkeep.core.errors import SaveError
from moonkeep_db import Key, Run

TURNS_KEPT = 120
# Timers can fill the log while nobody plays; past this, the oldest turns go early.
ENTRIES_KEPT = 200_000

DAMAGED = "The history in this save is damaged. The save is untouched."

_REST, _TURN, _WAS = '{"rest":true}', '{"turn":', '{"was":'


@dataclass(frozen=True)
class Rest:
    """The rows alone describe the game here."""


@dataclass(frozen=True)
class Barrier:
    """A player's undo cannot go back across this."""


@dataclass(frozen=True)
class Turn:
    """The player's command begins here."""

    turn: str
    """The command, as the text front would take it."""
    moment: Any = None
    continues: bool = False
    """It answers a script that an earlier turn began, as a dialogue choice does."""


Changes = dict[Key, str | None]
Item = Rest | Barrier | Turn | Changes | str


@dataclass(frozen=True)
class Point:
    rest: int
    end: int
    moment: Any


@dataclass(frozen=True)
class Snapshot:
    """A point that stands alone: the rows of its rest, and the steps since."""

    rows: Changes
    steps: list[str]
    moment: Any


class History:
    def __init__(self, run: Run, keep_all_turns: bool = False) -> None:
        self.run = run
        self._turns_kept = ENTRIES_KEPT if keep_all_turns else TURNS_KEPT
        self._log = log = run.log
        positions = range(log.first, log.end)
        self._turns = [at for at in positions if log[at].startswith(_TURN)]
        self._rests = [at + 1 for at in positions if log[at] == _REST]

    def record(self, items: Iterable[Item]) -> None:
        for item in items:
            if isinstance(item, str):
                self._log.append(item)
            elif isinstance(item, Turn):
                self._turns.append(self._log.end)
                self._log.append(_compact(vars(item)))
            elif isinstance(item, Rest):
                if self._rest_before(self._log.end) < self._log.end:
                    self._log.append(_REST)
                    self._rests.append(self._log.end)
            elif isinstance(item, Barrier):
                self._log.append('{"barrier":true}')
            elif before := self.run.rows.put(item):
                self._log.append(_compact({"was": [[*key, data] for key, data in before.items()]}))
        self._trim()

    def now(self, moment: Any) -> Point:
        return Point(self._rest_before(self._log.end), self._log.end, moment)

    def turns(self) -> Iterator[tuple[Turn, Point]]:
        """Each turn with the point at its start, newest first."""
        for at in reversed(self._turns):
            turn = _turn_in(self._log[at])
            yield turn, Point(self._rest_before(at), at, turn.moment)

    def steps(self, point: Point) -> list[str]:
        entries = (self._log[at] for at in range(point.rest, point.end))
        return [entry for entry in entries if not entry.startswith(_WAS)]

    def rows_at(self, position: int) -> Changes:
        """The changes that take today's rows back to what they were there."""
        changes: Changes = {}
        for at in reversed(range(position, self._log.end)):
            if self._log[at].startswith(_WAS):
                changes |= _rows_in(self._log[at])
        return changes

    def snapshot(self, moment: Any) -> Snapshot:
        point = self.now(moment)
        rows: Changes = {(row.kind, row.name): row.data for row in self.run.rows.all()}
        return Snapshot(rows | self.rows_at(point.rest), self.steps(point), moment)

    def begin_at(self, snapshot: Snapshot) -> None:
        self.run.rows.put(snapshot.rows)
        self.record(snapshot.steps)

    def forget_from(self, position: int) -> None:
        self._log.truncate(position)
        del self._turns[bisect_right(self._turns, position - 1) :]
        del self._rests[bisect_right(self._rests, position) :]

    def forget_before(self, position: int) -> None:
        self._log.trim(position)
        del self._turns[: bisect_right(self._turns, position - 1)]
        del self._rests[: bisect_right(self._rests, position)]

    def _rest_before(self, position: int) -> int:
        """The log's own start is a rest, because it is only ever cut at one."""
        index = bisect_right(self._rests, position)
        return self._rests[index - 1] if index else self._log.first

    def _trim(self) -> None:
        oldest_turn = self._turns[-self._turns_kept] if len(self._turns) > self._turns_kept else 0
        cut = self._rest_before(max(oldest_turn, self._log.end - ENTRIES_KEPT))
        if cut > self._log.first:
            self.forget_before(cut)


def _turn_in(entry: str) -> Turn:
    """An imported log is only known to be JSON."""
    match _parse(entry):
        case {"turn": str(words), **rest}:
            return Turn(words, rest.get("moment"), bool(rest.get("continues")))
    raise SaveError(DAMAGED)


def _rows_in(entry: str) -> Changes:
    rows, changes = _parse(entry)["was"], {}
    for row in rows if isinstance(rows, list) else [rows]:
        match row:
            case [str(kind), str(name), str() | None as data]:
                changes[kind, name] = data
            case _:
                raise SaveError(DAMAGED)
    return changes


def _parse(entry: str) -> Any:
    try:
        value = json.loads(entry)
        # Half a character, written as an escape, could not be stored again.
        if "\\u" in entry:
            _compact(value).encode()
    except (ValueError, RecursionError):
        raise SaveError(DAMAGED) from None
    return value


def _compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)
