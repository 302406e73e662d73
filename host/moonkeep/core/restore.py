"""Brings a new VM to a point of a run's history, or as near as the game's edits allow."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from moonkeep.core.attempt import Attempt
from moonkeep.core.errors import SaveError
from moonkeep.core.events import Event
from moonkeep.core.game import Game, Kind
from moonkeep.core.history import History, Point
from moonkeep.core.protocol import Launch, Progress, Reply, Start
from moonkeep.core.resume import Origin
from moonkeep.core.vm import DivergedError, Limits, Vm
from moonkeep_db import Store

WENT_BACK = "The game has changed since this was saved, so it goes on from the start of that turn."
CUT_SHORT = "The game has changed since this was saved, so what was under way is cut short."


@dataclass(frozen=True)
class VmOptions:
    """What all the VMs of one Playthrough have in common."""

    dev: bool
    tool: str | None
    limits: Limits
    on_progress: Progress | None

    def new_vm(self, game: Game, origin: Origin, history: History, store: Store) -> Vm:
        return Vm(game, origin.lua, history.rows, store, self.limits, self.on_progress)

    def launch(self, game: Game, origin: Origin, excused: set[str]) -> Launch:
        return Launch(
            config=game.config,
            save_version=game.manifest.save_version,
            seed=origin.seed,
            imported=origin.imported,
            time=origin.clock(),
            megabytes=self.limits.megabytes,
            dev=self.dev,
            tool=self.tool or ("inspector" if self.dev else None),
            excused=sorted(excused),
        )


@dataclass(frozen=True)
class Restorer:
    history: History
    kind: Kind
    new_vm: Callable[[], Vm]
    launch: Launch
    migrate_from: int | None = None

    def restore(self, point: Point) -> tuple[Vm, Reply]:
        """A failure changes nothing."""
        for target, drop in self._fallbacks(point):
            try:
                vm, reply = self._try(target, drop)
            except DivergedError:
                continue
            if drop or target is not point:
                reply.events.insert(0, Event("notice", CUT_SHORT if target is point else WENT_BACK))
            return vm, reply
        raise SaveError("Could not load: the game has changed too much. The save is untouched.")

    def _fallbacks(self, point: Point) -> Iterator[tuple[Point, bool]]:
        """Each point to try, and whether to drop the scripts that cannot go on from it."""
        yield point, False
        for turn, start in self.history.turns():
            if start.end < point.end:
                yield start, False
                if not turn.continues:
                    break
        else:
            if beginning := self.history.beginning():
                yield beginning, False
        yield point, True

    def _try(self, point: Point, drop: bool) -> tuple[Vm, Reply]:
        attempt = Attempt(self.history, point, drop, self.migrate_from, self.new_vm, self.launch)
        try:
            if not self.kind.upgrade(attempt):
                attempt.put(self.history.rows_at(point.rest))
                attempt.migrate()
            vm = self.new_vm()
            reply = vm.request(Start(attempt.moment, drop), attempt.steps, **vars(self.launch))
        except BaseException:
            attempt.roll_back()
            raise
        attempt.commit()
        reply.events[:0] = attempt.events
        return vm, reply
