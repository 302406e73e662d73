"""Watches a kit game from inside as it is played, for the faults that would spoil its saves."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from moonkeep.core.errors import ScriptError
from moonkeep.core.events import Event
from moonkeep.core.playthrough import Playthrough
from moonkeep.core.protocol import Wait
from moonkeep.tools.check import defaults, losses
from moonkeep.tools.check.faults import finding_from, findings_from
from moonkeep.tools.check.report import Finding, Place
from moonkeep.tools.check.requests import (
    Ambients,
    Functions,
    Idle,
    Observe,
    OpenRooms,
    Rebuilt,
    RunAhead,
    SetUpAgain,
    Visit,
)
from moonkeep.tools.check.source import Sources
from moonkeep.tools.check.survey import Survey

IDLE_SECONDS = 180
ROOMS_OPENED_A_TURN = 10
STRAY_AMBIENT = (
    "this ambient script is started outside `setup`, so it is gone after a load. "
    "Start it in the room's `setup`, behind a saved flag if it is not always wanted."
)


class Causes:
    """`load` is always a function that gives a spare copy of the game as it stands."""

    def __init__(self, survey: Survey, sources: Sources, note: Callable[[Finding], None]) -> None:
        self._survey, self._sources, self._note = survey, sources, note
        self._unvisited = set(survey.rooms)
        self._judged: set[tuple[object, ...]] = set()
        self._rooms_owed = 0

    def observe(self, play: Playthrough, events: Iterable[Event]) -> dict[str, Any]:
        """Notes what has come to light in this VM, and returns all that it told."""
        seen: dict[str, Any] = play.ask(Observe())
        self._unvisited.discard(seen["room"])
        self._note_ambient_writes(events)
        for finding in (
            *findings_from(seen["faults"], self._sources),
            *(losses.lost_value(value, self._sources) for value in seen["unsaved"]),
            *defaults.changed(self._survey.defaults, seen["defaults"], self._sources),
        ):
            self._note(finding)
        return seen

    def judge_losses(self, play: Playthrough, load: Callable[[], Playthrough]) -> None:
        """For a game between turns. What a running script's record gives back is judged again."""
        self._judge_ambients(play, load)
        items = {(*_identity(item), play.status.at_rest): item for item in _functions(play)}
        for item in items.values():
            for finding in losses.lost_locals(item, self._sources):
                self._note(finding)
        news = [item for key, item in items.items() if key not in self._judged]
        self._judged |= items.keys()
        rebuilt = load().ask(Rebuilt(items=news)) if news else {}
        for item in news:
            if losses.is_lost(item, rebuilt[item["id"]]):
                self._note(losses.lost_function(item))

    def suspects(self, play: Playthrough, twin: Playthrough) -> list[Finding]:
        """What might be why the two have parted, though it had looked harmless."""
        has_too = [] if twin.error else [(it["id"], it["value"]) for it in _functions(twin)]
        lacking = [it for it in _functions(play) if (it["id"], it["value"]) not in has_too]
        return [*map(losses.lost_function, lacking)]

    def idle(self, load: Callable[[], Playthrough]) -> None:
        """Leaves a copy alone for some minutes, which a walkthrough never does."""
        spare = load()
        self._rooms_owed += ROOMS_OPENED_A_TURN
        try:
            self.observe(spare, spare.send(Idle(seconds=IDLE_SECONDS)))
            self._judge_ambients(spare, lambda: _set_up_again(spare))
            for finding in findings_from(spare.ask(RunAhead()), self._sources):
                self._note(finding)
        except ScriptError as error:
            self._note(finding_from(str(error), self._sources))
        if self._rooms_owed >= len(self._survey.rooms):
            self.open_rooms(load() if spare.error else spare)

    def open_rooms(self, spare: Playthrough) -> None:
        """Runs every room's file in this state, to compare what it declares."""
        self._rooms_owed = 0
        self.observe(spare, spare.send(OpenRooms()))

    def visit_the_rest(self, spare: Playthrough) -> None:
        """Watches the scenery of the rooms that play never reached."""
        for room in sorted(self._unvisited):
            # The story has not led here, so an error may be no fault.
            with suppress(ScriptError):
                spare.new_game()
                spare.resume()
                self._note_ambient_writes(spare.send(Visit(room=room)) + spare.send(Wait(ms=0)))
                self._judge_ambients(spare, lambda: _set_up_again(spare))
                self._note_ambient_writes(spare.send(Idle(seconds=IDLE_SECONDS)))

    def _judge_ambients(self, play: Playthrough, load: Callable[[], Playthrough]) -> None:
        """One that a handler starts is sound if `setup` would now start it too."""
        strays = [it for it in play.ask(Ambients()) if it["stray"]]
        if not (strays and play.status.at_rest):
            return
        restarted = {it["code"] for it in load().ask(Ambients())}
        for stray in strays:
            if stray["code"] not in restarted:
                self._note(Finding("unsaved-ambient", Place.parse(stray["place"]), STRAY_AMBIENT))

    def _note_ambient_writes(self, events: Iterable[Event]) -> None:
        for event in events:
            if event.kind == "finding":
                self._note(finding_from(event.text, self._sources, "ambient-write"))


def _set_up_again(spare: Playthrough) -> Playthrough:
    spare.send(SetUpAgain())
    return spare


def _functions(play: Playthrough) -> list[dict[str, Any]]:
    return sorted(play.ask(Functions()), key=lambda item: item["id"])


def _identity(item: losses.Item) -> tuple[object, ...]:
    return item["id"], item["value"], item.get("at_hand_in")
