"""Brings a new VM to a point of a run's history, by rows, migrations and replay."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from moonkeep.core.errors import SaveError
from moonkeep.core.events import Event
from moonkeep.core.history import History, Point
from moonkeep.core.protocol import Launch, Migrate, Reply, Start
from moonkeep.core.vm import DivergedError, Vm

WENT_BACK = "The game has changed since this was saved, so it goes on from the start of that turn."


@dataclass(frozen=True)
class Restorer:
    history: History
    new_vm: Callable[[], Vm]
    launch: Launch
    migrate_from: int | None = None

    def restore(self, point: Point) -> tuple[Vm, Reply]:
        """Goes to `point`, or as near as edited scripts allow. A failure changes nothing."""
        for attempt, (target, drop_scripts) in enumerate(self._attempts(point)):
            try:
                vm, reply = self._replay(target, drop_scripts)
            except DivergedError:
                continue
            if attempt:
                reply.events.insert(0, Event("notice", WENT_BACK))
            return vm, reply
        raise SaveError("Could not load: the game has changed too much. The save is untouched.")

    def _attempts(self, point: Point) -> Iterator[tuple[Point, bool]]:
        yield point, False
        last_resort = replace(point, end=point.rest)
        starts = (pair for pair in self.history.turns() if point.rest <= pair[1].end < point.end)
        for age, (turn, start) in enumerate(starts):
            # A dialogue choice is only worth going back to if its script can be replayed.
            if age == 0 or not turn.continues:
                yield start, False
            if not turn.continues:
                last_resort = replace(start, rest=start.end)
                break
        yield last_resort, True

    def _replay(self, point: Point, drop_scripts: bool) -> tuple[Vm, Reply]:
        rows = self.history.run.rows
        steps, moment = self.history.steps(point), point.moment
        displaced = rows.put(self.history.rows_at(point.rest))
        printed: list[Event] = []
        try:
            if self.migrate_from is not None:
                migration = self._migrate(steps, moment, self.migrate_from)
                for changes in (item for item in migration.record if isinstance(item, dict)):
                    displaced = rows.put(changes) | displaced
                steps = [item for item in migration.record if isinstance(item, str)]
                moment = migration.answer
                printed = [replace(event, again=True) for event in migration.events]
            vm = self.new_vm()
            reply = vm.request(Start(moment, drop_scripts), steps, **vars(self.launch))
        except BaseException:
            rows.put(displaced)
            raise
        # The replay tells its steps and rows again, so the log is rebuilt from the rest onward.
        self.history.forget_from(point.rest)
        if self.migrate_from is not None or drop_scripts:
            self.history.forget_before(point.rest)
        reply.events[:0] = printed
        return vm, reply

    def _migrate(self, steps: list[str], moment: Any, since: int) -> Reply:
        vm = self.new_vm()
        reply = vm.request(Migrate(moment, since), steps, **vars(self.launch))
        vm.close()
        return reply
