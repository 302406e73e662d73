"""A run's log: the turns, the journal and what rows were before, from which any point is rebuilt.

A point is the rows as they were at a rest, plus the journal's steps since. A rest matters only
while it is the last before a turn, a step or the end. So changes and rests wait in memory until the
log is needed, and then join those that it ends with: a turn has one `was` entry, however many
ticks follow it.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from moonkeep.core import entries
from moonkeep.core.entries import BARRIER, REST, TURN_BEGINS, WAS_BEGINS, Edit, WayBack
from moonkeep.core.entries import Turn as Turn
from moonkeep.core.errors import SaveError
from moonkeep_db import Key, Run

TURNS_KEPT = 120
# A journal can fill the log in a few turns; past this, the oldest go early.
ENTRIES_KEPT = 200_000
# Forgotten entries leave the log together, which spares most autosaves a third of their pages.
ENTRIES_CUT_AT_ONCE = 24


@dataclass(frozen=True)
class Rest:
    """The rows alone describe the game here."""


@dataclass(frozen=True)
class Barrier:
    """A player's undo cannot go back across this."""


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
        self.rows = run.rows
        self._run, self._log = run, run.log
        self._turns_kept = ENTRIES_KEPT if keep_all_turns else TURNS_KEPT
        self._turns: list[int] = []
        self._rests: list[int] = []
        self._barriers: list[int] = []
        for at in range(self._log.first, self._log.end):
            self._index(at, self._log[at])
        self._first = self._log.first
        self._forget_old_turns()
        # What the log has yet to hear of.
        self._before_rest: dict[Key, Edit] = {}
        self._since_rest: dict[Key, Edit] = {}
        self._rest_owed = self._barrier_owed = False

    def record(self, items: Iterable[Item]) -> None:
        for item in items:
            if isinstance(item, dict):
                before = self.rows.put(item)
                _extend(self._since_rest, {key: Edit(before[key], item[key]) for key in before})
            elif isinstance(item, Rest):
                _extend(self._before_rest, self._since_rest)
                self._since_rest, self._rest_owed = {}, True
            elif isinstance(item, Barrier):
                self._barrier_owed = True
            elif isinstance(item, Turn):
                self._catch_up()
                self._append(entries.write_turn(item))
            else:
                if self._rest_owed:
                    self._catch_up()
                self._append(item)
        self._forget_old_turns()
        if self._first - self._log.first >= ENTRIES_CUT_AT_ONCE:
            self._log.trim(self._first)

    def run_to_save(self) -> Run:
        self._catch_up()
        return self._run

    def close(self) -> None:
        self._run.close()

    def now(self, moment: Any) -> Point:
        self._catch_up()
        return Point(self._rest_before(self._log.end), self._log.end, moment)

    def turns(self) -> Iterator[tuple[Turn, Point]]:
        """Each turn with the point at its start, newest first."""
        for at in reversed(self._turns):
            turn = entries.read_turn(self._log[at])
            yield turn, Point(self._rest_before(at), at, turn.moment)

    @property
    def latest_turn(self) -> int:
        """Its position in the log, or -1 before the first."""
        return self._turns[-1] if self._turns else -1

    def turns_since_barrier(self) -> int | None:
        """How many have begun since the last barrier, or None if that keeps none from undo."""
        barrier = self._log.end if self._barrier_owed else max(self._barriers[-1:], default=0)
        barred = bisect_left(self._turns, barrier)
        return len(self._turns) - barred if barred else None

    def beginning(self) -> Point | None:
        """The point before a new game's opening, if the log still reaches back to it."""
        first = self._first
        return None if any(self._all_rows_at(first).values()) else Point(first, first, None)

    def steps(self, point: Point) -> list[str]:
        found = (self._log[at] for at in range(point.rest, point.end))
        return [entry for entry in found if entry != BARRIER and not entry.startswith(WAS_BEGINS)]

    def rows_at(self, position: int) -> Changes:
        """The changes that take today's rows back to those of a rest, or of a turn's start."""
        self._catch_up()
        changes: Changes = {}
        for at in reversed(range(position, self._log.end)):
            if (entry := self._log[at]).startswith(WAS_BEGINS):
                for key, way in entries.read_was(entry).items():
                    later = changes[key] if key in changes else self.rows.get(*key)
                    changes[key] = entries.follow(way, later)
        return changes

    def snapshot(self, moment: Any) -> Snapshot:
        point = self.now(moment)
        return Snapshot(self._all_rows_at(point.rest), self.steps(point), moment)

    def begin_at(self, snapshot: Snapshot) -> None:
        self.rows.put(snapshot.rows)
        self.record(snapshot.steps)

    def forget_from(self, position: int) -> None:
        self._log.truncate(position)
        del self._turns[bisect_left(self._turns, position) :]
        del self._barriers[bisect_left(self._barriers, position) :]
        del self._rests[bisect_right(self._rests, position) :]

    def forget_before(self, position: int) -> None:
        self._log.trim(position)
        self._start_at(position)

    def _start_at(self, position: int) -> None:
        self._first = position
        del self._turns[: bisect_left(self._turns, position)]
        del self._barriers[: bisect_left(self._barriers, position)]
        del self._rests[: bisect_right(self._rests, position)]

    def _all_rows_at(self, position: int) -> Changes:
        rows: Changes = {(row.kind, row.name): row.data for row in self.rows.all()}
        return rows | self.rows_at(position)

    def _catch_up(self) -> None:
        """Writes what has waited: a barrier, the changes up to a rest, it, and those since."""
        if self._rest_owed:
            if self._before_rest or self._barrier_owed:
                if self._last() == REST:
                    self.forget_from(self._log.end - 1)
                self._append_edits(self._before_rest)
            if self._rest_before(self._log.end) < self._log.end:
                self._append(REST)
        if self._since_rest or self._barrier_owed:
            self._append_edits(self._since_rest)
        self._before_rest, self._since_rest, self._rest_owed = {}, {}, False

    def _append_edits(self, edits: dict[Key, Edit]) -> None:
        ways: dict[Key, WayBack] = {}
        if self._last().startswith(WAS_BEGINS):
            ways, edits = self._reopen_last(edits)
        if self._barrier_owed and self._last() != BARRIER:
            self._append(BARRIER)
        self._barrier_owed = False
        ways |= {key: entries.way_back(edit) for key, edit in edits.items() if edit.old != edit.new}
        if ways:
            self._append(entries.write_was(ways))

    def _reopen_last(self, edits: dict[Key, Edit]) -> tuple[dict[Key, WayBack], dict[Key, Edit]]:
        """Takes a `was` entry off the log. Gives what stands of it, and `edits` from its start."""
        try:
            ways = entries.read_was(self._last())
            longer = {
                key: Edit(entries.follow(ways.pop(key), old), new)
                for key, (old, new) in edits.items()
                if key in ways
            }
        except SaveError:
            # A damaged entry stops only the undo that reaches it.
            return {}, edits
        self.forget_from(self._log.end - 1)
        return ways, edits | longer

    def _last(self) -> str:
        return self._log[self._log.end - 1] if self._log.end > self._first else ""

    def _append(self, entry: str) -> None:
        self._index(self._log.end, entry)
        self._log.append(entry)

    def _index(self, at: int, entry: str) -> None:
        if entry == REST:
            self._rests.append(at + 1)
        elif entry == BARRIER:
            self._barriers.append(at)
        elif entry.startswith(TURN_BEGINS):
            self._turns.append(at)

    def _rest_before(self, position: int) -> int:
        """The log's own start is a rest, because it is only ever cut at one."""
        index = bisect_right(self._rests, position)
        return self._rests[index - 1] if index else self._first

    def _forget_old_turns(self) -> None:
        oldest_turn = self._turns[-self._turns_kept] if len(self._turns) > self._turns_kept else 0
        cut = self._rest_before(max(oldest_turn, self._log.end - ENTRIES_KEPT))
        if cut > self._first:
            self._start_at(cut)


def _extend(edits: dict[Key, Edit], later: dict[Key, Edit]) -> None:
    """A row that is back as it was is forgotten, as a spawn that came and went."""
    for key, edit in later.items():
        earlier = edits.pop(key, None)
        if earlier is None:
            edits[key] = edit
        elif earlier.old != edit.new:
            edits[key] = Edit(earlier.old, edit.new)
