"""Plays a save's last turns again at a pace that can be watched."""

import time
from collections import deque

from moonkeep.core.events import Event
from moonkeep.core.playthrough import Playthrough
from moonkeep.core.protocol import Type, Wait
from moonkeep.core.waits import length_of_wait
from moonkeep.core.words import tr
from moonkeep.fronts.window.notices import Notices
from moonkeep.ui.runner import Runner

TURNS = 10
SECONDS_BETWEEN = 1.0


class Rerun:
    def __init__(self, runner: Runner, notices: Notices) -> None:
        self._runner, self._notices = runner, notices
        self._commands: deque[str] = deque()
        self._total, self._due = 0, 0.0
        self._has_clock = False

    def start(self, slot_id: int) -> None:
        commands: list[str] = []

        def rewind(playthrough: Playthrough) -> list[Event]:
            events = playthrough.load(playthrough.store.slot(slot_id))
            self._has_clock = playthrough.game.kind.has_clock
            fault = playthrough.last_fault
            commands.extend(playthrough.recent_commands(TURNS))
            if commands:
                events = playthrough.undo(len(commands))
            if fault and fault[1] is not None:
                commands.append(fault[1])
            return events

        self._notices.wait_for(tr("Loading…"))
        self._runner.switch(rewind, lambda: self._begin(commands))

    @property
    def running(self) -> bool:
        return bool(self._commands)

    def stop(self) -> None:
        self._commands.clear()

    def poll(self, free: bool) -> None:
        """`free` if the game could take a command now."""
        if not free or self._runner.busy:
            self._due = time.monotonic() + SECONDS_BETWEEN
        elif self._commands and self._due <= time.monotonic():
            self._play(self._commands.popleft())

    def _begin(self, commands: list[str]) -> None:
        self._commands, self._total = deque(commands), len(commands)
        self._due = time.monotonic() + SECONDS_BETWEEN
        self._notices.tell(
            tr("Any key takes over.") if commands else tr("This save has no turns to show.")
        )

    def _play(self, command: str) -> None:
        n, total = self._total - len(self._commands), self._total
        self._notices.tell(tr("{n} of {total}: {command}", n=n, total=total, command=command))
        if self._has_clock and (ms := length_of_wait(command)) is not None:
            self._runner.send(Wait(ms))
        else:
            self._runner.send(Type(text=command, begin_only=True))
