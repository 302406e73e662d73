"""Plays a game one action at a time. Before each, a twin loads a save and takes it too."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from operator import methodcaller
from typing import Any

from moonkeep.core.errors import MoonkeepError, SaveError, ScriptError
from moonkeep.core.events import Event
from moonkeep.core.game import Game
from moonkeep.core.playthrough import Playthrough
from moonkeep.core.protocol import Resume, Wait
from moonkeep.core.restore import WENT_BACK
from moonkeep.core.waits import length_of_wait
from moonkeep.fronts.text.commands import Commands
from moonkeep.tools.check import ports
from moonkeep.tools.check.causes import IDLE_SECONDS, Causes
from moonkeep.tools.check.faults import finding_from
from moonkeep.tools.check.folders import reading_files_once
from moonkeep.tools.check.report import ChangedTable, Finding, Place, Report, split_place
from moonkeep.tools.check.requests import ChangedTables, PassTime
from moonkeep.tools.check.source import Sources
from moonkeep.tools.check.survey import Survey
from moonkeep.tools.check.twin import Outcome, ScratchStore, contrast, under_way, without_fields
from moonkeep_db import Slot, StoreError

Step = Callable[[Playthrough], list[Event]]

# A script that loops could otherwise ask for thousands of loads a command.
MOST_ACTIONS, MOST_BACKGROUND_ACTIONS = 500, 50
# One unknown cause can spoil every save that follows.
MOST_DIFFERENCES = 3
CAUSES = (
    "unsaved-variable",
    "unsaved-function",
    "unsaved-value",
    "computed-default",
    "ambient-write",
)


class Comparison:
    def __init__(
        self, game: Game, seed: int, report: Report, sources: Sources, survey: Survey | None
    ) -> None:
        """Only a kit game has a `survey`."""
        self._store = ScratchStore(game.id)
        game = reading_files_once(game) if survey else game
        playing = partial(
            Playthrough,
            game,
            self._store,
            seed=seed,
            autosave=False,
            screenshots=False,
            tool="checker",
        )
        self.play, self._twin = playing(dev=not survey), playing()
        self._report, self._sources = report, sources
        self._causes = survey and Causes(survey, sources, self.note)
        self._host_commands = Commands(self.play)
        self._slot: Slot | None = None
        self._walkers: set[tuple[str, str]] = set()
        self._met = "in the opening"
        self._commands: list[str] = []
        self._seen: dict[str, Any] = {}
        self._has_parted = self._is_explained = False

    @property
    def quitting(self) -> bool:
        return self._host_commands.quitting

    def begin(self) -> list[Event] | None:
        """Starts a new game. Like `run`, it returns None after a script error."""
        self._met, self._commands = "in the opening", []
        return self._play_out(self._opening())

    def run(self, line: str, met: str) -> list[Event] | None:
        """Plays a line as the text front would. `met` says where, for what is found there."""
        self._probe()
        self._met, self._has_parted = met, False
        self._commands.append(line)
        self._report.commands += 1
        events = self._play_out(self._turn(line))
        if events is None:
            self._commands.pop()
            with suppress(MoonkeepError):
                self.play.undo()
        return events

    def end(self) -> None:
        """Examines the state in which this game was left."""
        if self.play.error:
            return
        self._probe(is_last=True)
        self._try_in_twin(lambda _: [])
        if not self._causes:
            self._note_changes()

    def visit_the_rest(self) -> None:
        self._met, self._commands = "in a room that play never reached", []
        if self._causes:
            self._causes.visit_the_rest(self._twin)

    def close(self) -> None:
        self.play.close()
        self._twin.close()
        self._store.close()

    def note(self, finding: Finding) -> None:
        # A name that was found missing is no news when play trips over it.
        if not finding.kind.startswith("missing") or not any(
            known.kind == finding.kind
            and (known.message == finding.message or known.place == finding.place)
            for known in self._report.findings
        ):
            self._report.add(replace(finding, met=self._met, commands=tuple(self._commands)))

    def _note_changes(self) -> None:
        known = {(it.path, it.place, it.caution) for it in self._report.changed_tables}
        for found in self.play.ask(ChangedTables()) or ():
            if found.get("caution") == "function":
                self.note(ports.lost_function(found["path"], found.get("place")))
            elif (found["path"], found.get("place"), found.get("caution")) not in known:
                self._report.changed_tables.append(ChangedTable(**found))

    def _play_out(self, actions: Iterator[list[Event]]) -> list[Event] | None:
        try:
            return [event for events in actions for event in events]
        except ScriptError as error:
            self.note(finding_from(str(error), self._sources))
            return None

    def _opening(self) -> Iterator[list[Event]]:
        yield self._alone(self.play.new_game())
        if self._causes:
            yield self._take(lambda play: play.send(Resume(hold=1)))
            yield from self._rest_of_turn()

    def _turn(self, line: str) -> Iterator[list[Event]]:
        ms = length_of_wait(line)
        if ms is not None and self._causes:
            yield from self._wait(ms)
        elif ms is not None:
            yield self._take(lambda play: Commands(play).run(line))
        elif line.startswith("/") and not line.startswith("//"):
            yield self._alone(self._host_command(line))
        else:
            yield self._take(lambda play: play.type(line.removeprefix("/"), hold=1))
            yield from self._rest_of_turn()

    def _host_command(self, line: str) -> list[Event]:
        try:
            return self._host_commands.run(line)
        except (SaveError, StoreError) as refusal:
            return [Event("hint", str(refusal))]

    def _rest_of_turn(self) -> Iterator[list[Event]]:
        left = MOST_ACTIONS
        while self.play.status.held:
            left = min(left - 1, left if self._seen["input_blocked"] else self._patience())
            yield self._take(methodcaller("send", Resume(1 if left > 0 else None)))

    def _wait(self, ms: int) -> Iterator[list[Event]]:
        left = self._patience()
        while ms > 0:
            stride = min(ms, self._seen.get("due_in", ms)) if left > 0 else ms
            yield self._take(methodcaller("send", PassTime(stride)))
            ms, left = ms - stride, left - 1
        yield self._take(methodcaller("send", Wait(0)))

    def _patience(self) -> int:
        """Each load replays all of a record that keeps growing, so one of those is hurried."""
        return 0 if self._report.count("long-script") else MOST_BACKGROUND_ACTIONS

    def _alone(self, events: list[Event]) -> list[Event]:
        self._is_comparable(self.play, events)
        return events

    def _take(self, step: Step) -> list[Event]:
        loaded = self._try_in_twin(step)
        events = step(self.play)
        if not (self._is_comparable(self.play, events) and loaded):
            return events
        if isinstance(loaded, ScriptError):
            self._failed(loaded)
        else:
            with self._store.trial():
                self._compare(Outcome.of(self.play, events), loaded)
        return events

    def _compare(self, unbroken: Outcome, loaded: Outcome) -> bool:
        """Whether the two games are alike. If not, that is noted."""
        moved = self._seen.get("in_motion", ())
        both = (without_fields(it, self._walkers, moved) for it in (unbroken, loaded))
        difference = contrast(*both)
        if difference:
            self._parted(f"{difference}.")
        return not difference

    def _is_comparable(self, play: Playthrough, events: list[Event]) -> bool:
        """False if an ambient script had a part in what just happened: a load restarts those."""
        if not self._causes:
            return True
        seen = self._causes.observe(play, events)
        if play is self.play:
            self._seen = seen
        return not seen["disturbed"]

    def _try_in_twin(self, step: Step) -> Outcome | ScriptError | None:
        """Compares the twin as it loads, then tells what the step does there."""
        if not self._save():
            return None
        self._report.saves_compared += 1
        with self._store.trial():
            try:
                self._load()
            except SaveError as error:
                self._failed(error.__context__ or error)
                return None
            if not self._compare(self._standing(self.play), self._standing(self._twin)):
                return None
            try:
                events = step(self._twin)
            except ScriptError as error:
                return error
            return Outcome.of(self._twin, events) if self._is_comparable(self._twin, []) else None

    def _probe(self, is_last: bool = False) -> None:
        """Between commands, tries on spare copies what the walkthrough does not."""
        if not (self._causes and self._save()):
            return
        # A save that does not load is reported by the comparison that follows.
        with self._store.trial(), suppress(SaveError, ScriptError):
            if not self.play.status.in_turn:
                self._causes.judge_losses(self.play, self._load)
            if not self.play.status.ended:
                with self._idling():
                    self._causes.idle(self._load)
            if is_last:
                self._causes.open_rooms(self._load())

    @contextmanager
    def _idling(self) -> Iterator[None]:
        met, commands = self._met, self._commands
        self._met, self._commands = f"{met}, then waiting", [*commands, f"/wait {IDLE_SECONDS}"]
        try:
            yield
        finally:
            self._met, self._commands = met, commands

    def _save(self) -> bool:
        if self.play.status.no_saving:
            return False
        # A load puts whoever an ambient script is walking or animating where they were seen.
        moment = self.play.status.moment if self._causes else {}
        moving = *moment.get("walkers", ()), *moment.get("tweens", ())
        self._walkers = {(it["kind"], it["name"]) for it in moving}
        self._slot = self.play.save("check", overwrite=self._slot.id if self._slot else None)
        return True

    def _load(self) -> Playthrough:
        assert self._slot
        loaded = self._twin.load(self._slot)
        if Event("notice", WENT_BACK) in loaded:
            raise SaveError("its scripts take another course, so it goes back a turn.")
        if not self._causes:
            ports.refuse_notices(loaded)
        return self._twin

    def _standing(self, play: Playthrough) -> Outcome:
        return Outcome.of(play, under_way(play) if self._causes else ports.on_show(play))

    def _failed(self, error: BaseException) -> None:
        place, message = split_place(str(error))
        self._parted(f"it fails: {message}", place)

    def _parted(self, how: str, place: Place | None = None) -> None:
        """A difference is only a symptom, so it is reported when no cause has been."""
        enough = self._report.count("load-differs") >= MOST_DIFFERENCES
        if self._has_parted or enough or self._is_explained or self._report.count(*CAUSES):
            return
        self._has_parted = True
        symptom = f"After a save and a load, {how}"
        suspects = self._causes.suspects(self.play, self._twin) if self._causes else []
        self._is_explained = bool(suspects)
        for suspect in suspects:
            self.note(replace(suspect, message=f"{suspect.message} {symptom}"))
        if not suspects:
            self.note(Finding("load-differs", place, symptom))
