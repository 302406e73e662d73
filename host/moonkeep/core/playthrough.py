"""The headless game: commands in, events out. Every front, tool and test drives this."""

import secrets
from contextlib import suppress
from functools import partial
from itertools import islice
from types import TracebackType
from typing import Any, Literal, Self

from moonkeep.core.autosave import Autosaver
from moonkeep.core.errors import SaveError, ScriptError
from moonkeep.core.events import Event
from moonkeep.core.faults import Faults
from moonkeep.core.game import Game
from moonkeep.core.history import History, Point, Snapshot, Turn
from moonkeep.core.protocol import (
    LINE_TOO_LONG,
    LONGEST_LINE,
    Answer,
    Progress,
    Reply,
    Request,
    Resume,
    Status,
    Type,
    View,
)
from moonkeep.core.restore import Restorer, VmOptions
from moonkeep.core.resume import Bookmark, Origin
from moonkeep.core.screenshot import take_screenshot
from moonkeep.core.stopwatch import Stopwatch
from moonkeep.core.transcript import Transcript
from moonkeep.core.undo import check_undo, point_before, point_before_failure
from moonkeep.core.vm import Limits, Vm
from moonkeep_db import Details, Row, Run, Slot, Store, StoreError


class Playthrough:
    """One game being played. With no `store`, its saves are kept in memory.

    `seed` fixes a new game's dice and clock. `tool` names a module of lua/moonkeep/tools that a
    kit game loads first, and that adds requests; with `dev` it is the inspector. Methods
    that run Lua raise ScriptError; after one, only `undo`, `load`, `new_game`, `save` and `close`
    are of use.
    """

    def __init__(
        self,
        game: Game,
        store: Store | None = None,
        *,
        seed: int | None = None,
        autosave: bool = True,
        screenshots: bool = True,
        dev: bool = False,
        tool: str | None = None,
        limits: Limits | None = None,
        on_progress: Progress | None = None,
    ) -> None:
        self.game = game
        self.store = store or Store(None, game.id)
        self.status = Status()
        self.transcript = Transcript()
        self._owns_store = store is None
        self._seed, self._autosaves, self._screenshots = seed, autosave, screenshots
        self._options = VmOptions(dev, tool, limits or Limits(), on_progress)
        self._origin = Origin(0, False, game.manifest.lua)
        self._history = History(self.store.new_run())
        self._vm: Vm | None = None
        self._autosaver = Autosaver(self.store)
        self._time_played = Stopwatch()
        self._faults = Faults(excuses=tool is None)

    # Playing

    def new_game(self) -> list[Event]:
        """Runs up to the opening's first action; `resume` or `Advance` goes on."""
        seed = secrets.randbits(31) if self._seed is None else self._seed
        origin = Origin(seed, self._seed is not None, self.game.manifest.lua)
        return self._switch_to(self.store.new_run(), origin, moment=None)

    def type(self, command: str, hold: int | None = None) -> list[Event]:
        """Plays a text command to its end at once, or holds it after `hold` actions."""
        return self.send(Type(command, hold))

    def resume(self) -> list[Event]:
        """Goes on from a hold, a load or a new game, as `type` would have."""
        return self.send(Resume())

    def send(self, request: Request[Any]) -> list[Event]:
        """Plays a request, and autosaves if that ends a turn."""
        if len(request.command or "") > LONGEST_LINE:
            return [Event("hint", LINE_TOO_LONG)]
        reply = self._request(request)
        if any(isinstance(item, Turn) for item in reply.record):
            self._autosaver.note_turn()
        if self._autosaver.owed and not self.status.in_turn:
            reply.events += self._autosave()
        return reply.events

    def ask(self, question: Request[Answer]) -> Answer:
        """A request that is made for its answer and is no turn."""
        answer: Answer = self._request(question).answer
        return answer

    def view(self) -> dict[str, Any]:
        """What there is to see now, in the driver's own terms."""
        return self.ask(View())

    def set_paused(self, paused: bool) -> None:
        """Time in a menu is not time played."""
        self._time_played.set_paused(paused)

    def rows(self) -> list[Row]:
        return self._history.rows.all()

    def turns(self, count: int | None = None) -> list[Turn]:
        """The last turns, or all that are still kept, oldest first."""
        return [turn for turn, _ in islice(self._history.turns(), count)][::-1]

    def recent_commands(self, count: int) -> list[str]:
        """For a replay, so they stop at a barrier. If that leaves none, `undo` says why."""
        reach = None if self._options.dev else self._history.turns_since_barrier()
        return [turn.turn for turn in self.turns(min(count, reach or count))]

    @property
    def error(self) -> str | None:
        """The script error that stopped the game, until play goes on."""
        return self._faults.current

    @property
    def last_fault(self) -> tuple[str, str | None] | None:
        """The newest script error of this run or its save, with the command that met it."""
        return self._faults.last

    # Going back

    def undo(self, turns: int = 1) -> list[Event]:
        """Takes back the last turn. After a script error, that is the turn that failed.

        Otherwise only `dev` can take back what happened while the game had saving off.
        """
        if self.error is not None:
            return self._recover()
        if not self._options.dev:
            check_undo(self.game, self.status, self._history, turns)
        events = self._go_to(point_before(self._history, turns))
        self._autosaver.note_turn()
        return events + self._autosave()

    def reload(self, game: Game) -> list[Event]:
        """Keeps the place in an edited game. If that fails to start, the old one goes on."""
        old_game, self.game = self.game, game
        old_excused, self._faults.excused = self._faults.excused, set()
        since = self._migration_from(old_game.manifest.save_version)
        try:
            events = self._go_to(self._history.now(self.status.moment), since)
        except BaseException:
            self.game, self._faults.excused = old_game, old_excused
            raise
        self._faults.last = None
        return events

    def snapshot(self) -> Snapshot:
        """This moment, as a save would hold it but with no slot, picture or undo history."""
        return self._history.snapshot(self.status.moment)

    def restore(self, snapshot: Snapshot) -> list[Event]:
        """Goes to a snapshot in a new VM, as a load does."""
        run = self.store.new_run()
        History(run).begin_at(snapshot)
        return self._switch_to(run, self._origin, snapshot.moment)

    # Saving

    def save(
        self, title: str, kind: Literal["manual", "quick"] = "manual", overwrite: int | None = None
    ) -> Slot:
        """After a script error, saves the game as it was before that turn, with the error."""
        if self.error is not None:
            self._recover()
        if self._vm is None:
            raise SaveError("Could not save: no game is under way.")
        if self.status.no_saving:
            raise SaveError(f"Could not save. {self.status.no_saving}")
        self._time_played.note_activity()
        run, details, picture = self._history.run_to_save(), self._details(), b""
        # A view that fails changes nothing, so the game can still be saved as it stands.
        with suppress(ScriptError):
            picture = self._screenshot()
        return self.store.save(run, details, picture, title=title, kind=kind, overwrite=overwrite)

    def load(self, slot: Slot | str) -> list[Event]:
        """`slot` may be an id, a title or "latest". A load that fails changes nothing."""
        slot = self.store.find(slot) if isinstance(slot, str) else slot
        details = slot.details
        if details.save_version > self.game.manifest.save_version:
            raise SaveError(
                f'Could not load "{slot.title}": it is from a newer version of {self.game.title} '
                f"({details.game_version}). The save is untouched. Update the game to load it."
            )
        refusal = f'Could not load "{slot.title}", which is untouched.'
        since = self._migration_from(details.save_version)
        self._faults.excuse_current()
        try:
            run, resume = self.store.load(slot), Bookmark.of(details)
            events = self._switch_to(run, resume.origin, resume.moment, since)
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            raise SaveError(f"{refusal} It is not a whole save.") from error
        except ScriptError as error:
            raise SaveError(f"{refusal} The game cannot go on from it: {error}") from None
        self._time_played.start_at(details.play_time)
        self._faults.last = (details.error, resume.failed_command) if details.error else None
        return events

    def autosave(self) -> list[Event]:
        """Autosaves now, even in the middle of a cutscene. A failure is a "problem" event."""
        return self._autosave(leaving=True)

    def stop_autosaving(self) -> None:
        self._autosaves = False

    def close(self) -> list[Event]:
        """Autosaves, and lets go of the worker."""
        self._autosaver.left_in_opening = self.status.in_turn and not self.turns(1)
        self._time_played.note_activity()
        events = self.autosave()
        if self._vm:
            self._vm.close()
            self._vm = None
        self._history.close()
        if self._owns_store:
            self.store.close()
        return events

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: object, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self.close()

    def _request(self, request: Request[Any]) -> Reply:
        if self._vm is None:
            raise ScriptError(self.error or "No game is under way.")
        self._time_played.note_activity()
        try:
            reply = self._vm.request(request, time=self._origin.clock())
        except BaseException as error:
            self._vm, command = None, request.command
            if self.status.in_turn:
                command = next((turn.turn for turn in self.turns(1)), None)
            self._faults.note(str(error), command)
            raise
        self._accept(reply)
        return reply

    def _accept(self, reply: Reply) -> None:
        self._history.record(reply.record)
        self.status = reply.status
        self.transcript.add(self._history.latest_turn, reply.events)

    def _recover(self) -> list[Event]:
        self._faults.excuse_current()
        return self._go_to(point_before_failure(self._history, self.status))

    def _migration_from(self, save_version: int) -> int | None:
        return save_version if save_version < self.game.manifest.save_version else None

    def _go_to(self, point: Point, migrate_from: int | None = None) -> list[Event]:
        restorer = self._restorer(self._history, self._origin, migrate_from)
        return self._adopt(*restorer.restore(point))

    def _switch_to(
        self, run: Run, origin: Origin, moment: Any, migrate_from: int | None = None
    ) -> list[Event]:
        farewell = self.autosave()
        try:
            history = History(run, keep_all_turns=self._options.dev)
            vm, reply = self._restorer(history, origin, migrate_from).restore(history.now(moment))
        except BaseException:
            run.close()
            raise
        self._history.close()
        self._history, self._origin = history, origin
        self._autosaver = Autosaver(self.store)
        self._time_played.start_at(0)
        self._faults.last = None
        self.transcript.clear()
        return farewell + self._adopt(vm, reply)

    def _restorer(self, history: History, origin: Origin, migrate_from: int | None) -> Restorer:
        launch = self._options.launch(self.game, origin, self._faults.excused)
        new_vm = partial(self._options.new_vm, self.game, origin, history, self.store)
        return Restorer(history, self.game.kind, new_vm, launch, migrate_from)

    def _adopt(self, vm: Vm, reply: Reply) -> list[Event]:
        if self._vm:
            self._vm.close()
        self._vm, self._faults.current = vm, None
        if self.game.kind.repeats_transcript:
            self.transcript.clear()
        self.transcript.forget_after(self._history.latest_turn)
        self._accept(reply)
        return reply.events

    def _details(self) -> Details:
        error, command = self._faults.last or (None, None)
        return Details(
            game_version=self.game.manifest.version,
            save_version=self.game.manifest.save_version,
            room=self.status.room,
            play_time=self._time_played.seconds,
            finished=self.status.ended is not None,
            resume=Bookmark(self._origin, self.status.moment, command).to_json(),
            error=error,
        )

    def _screenshot(self) -> bytes:
        if not self._screenshots:
            return b""
        return take_screenshot(self.game, self.view(), self.transcript)

    def _autosave(self, leaving: bool = False) -> list[Event]:
        # The autosave stays just short of an ending, so that Continue leads into a live game.
        is_over = self.status.ended or self.status.doomed
        if not self._autosaves or self._vm is None or self.status.no_saving or is_over:
            return []
        try:
            run = self._history.run_to_save()
            self._autosaver.write(run, self._details(), self._screenshot, leaving)
        except StoreError as error:
            return [Event("problem", str(error))]
        return []
