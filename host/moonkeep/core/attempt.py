"""One try at bringing back a point of a run's history, up to the start of the game's own VM."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from moonkeep.core.events import Event
from moonkeep.core.history import Changes, History, Point, Rest
from moonkeep.core.protocol import Launch, Migrate, Reply, Request
from moonkeep.core.vm import Vm


class Attempt:
    """It changes the working rows, which `roll_back` undoes. Only `commit` changes the log."""

    def __init__(
        self,
        history: History,
        point: Point,
        drop: bool,
        migrate_from: int | None,
        new_vm: Callable[[], Vm],
        launch: Launch,
    ) -> None:
        self.history, self.point, self.drop = history, point, drop
        self._new_vm, self._launch = new_vm, launch
        self.moment, self.steps = point.moment, history.steps(point)
        self.events: list[Event] = []
        # A new game has nothing to migrate.
        self.migrate_from = None if point.moment is None else migrate_from
        self._cuts_history = migrate_from is not None
        self._displaced: Changes = {}
        self._position = point.rest
        self._to_point: Changes = {}

    def put(self, changes: Changes) -> Changes:
        """Returns what the rows that changed held before."""
        before = self.history.rows.put(changes)
        _keep_first(self._displaced, before)
        return before

    def ask(
        self,
        request: Request[Any],
        steps: Sequence[str],
        on_rows: Callable[[Changes], None] | None = None,
    ) -> Reply:
        """Sends a request to a VM of its own."""
        vm = self._new_vm()
        vm.on_rows = on_rows
        reply = vm.request(request, steps, **vars(self._launch))
        vm.close()
        return reply

    def migrate(self) -> Changes:
        """Runs any migrations that are due. Returns what the rows that changed held before."""
        before: Changes = {}
        if self.migrate_from is None:
            return before
        request = Migrate(self.moment, self.migrate_from)
        reply = self.ask(request, self.steps, lambda rows: _keep_first(before, self.put(rows)))
        self.moment = reply.answer
        self.steps = [item for item in reply.record if isinstance(item, str)]
        self.events += [replace(event, again=True) for event in reply.events]
        return before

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


def _keep_first(earlier: Changes, later: Changes) -> None:
    for key, data in later.items():
        earlier.setdefault(key, data)
