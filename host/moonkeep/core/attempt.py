"""One try at bringing back a point of a run's history, up to the start of the game's own VM."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from moonkeep.core.events import Event
from moonkeep.core.history import Changes, History, Point, Rest
from moonkeep.core.protocol import Migrate, Reply, Request

Ask = Callable[[Request[Any], Sequence[str]], Reply]
"""Sends a request, with steps, to a VM of its own."""


class Attempt:
    """It changes the working rows, which `roll_back` undoes. Only `commit` changes the log."""

    def __init__(
        self, history: History, point: Point, drop: bool, migrate_from: int | None, ask: Ask
    ) -> None:
        self.history, self.point, self.drop, self.ask = history, point, drop, ask
        self.moment, self.steps = point.moment, history.steps(point)
        self.events: list[Event] = []
        # A new game has nothing to migrate.
        self._migrate_from = None if point.moment is None else migrate_from
        self._cuts_history = migrate_from is not None
        self._displaced: Changes = {}
        self._position = point.rest
        self._to_point: Changes = {}

    def put(self, changes: Changes) -> Changes:
        """Returns what the rows that changed held before."""
        before = self.history.rows.put(changes)
        self._displaced = before | self._displaced
        return before

    def migrated(self, steps: list[str]) -> Reply:
        """What the game's migrations, if any are due, make of the working rows and of `steps`."""
        if self._migrate_from is None:
            return Reply(record=[*steps], answer=self.moment)
        return self.ask(Migrate(self.moment, self._migrate_from), steps)

    def migrate(self) -> Changes:
        """Returns what the rows that changed held before."""
        reply = self.migrated(self.steps)
        self.moment = reply.answer
        self.steps = [item for item in reply.record if isinstance(item, str)]
        self.events += [replace(event, again=True) for event in reply.events]
        return self.put(reply.rows)

    def rest_here(self, moment: Any, to_point: Changes) -> None:
        """Says that the working rows and `moment` now describe the point, with no steps.

        `to_point` is the history's `rows_at` there, from before the attempt changed any.
        """
        self.moment, self.steps = moment, []
        self._position, self._to_point = self.point.end, to_point

    def roll_back(self) -> None:
        self.history.rows.put(self._displaced)

    def commit(self) -> None:
        # A replay tells its steps and rows again, so the log is rebuilt from the rest onward.
        self.history.forget_from(self._position)
        if self._cuts_history:
            self.history.forget_before(self._position)
        elif self._position > self.point.rest:
            net_change = self.history.rows.put(self._displaced | self._to_point)
            self.history.record([net_change, Rest()])
