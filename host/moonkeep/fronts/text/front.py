"""The text front's loop."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from moonkeep.core import signals
from moonkeep.core.errors import MoonkeepError, ScriptError
from moonkeep.core.events import Event
from moonkeep.core.playthrough import Playthrough
from moonkeep.core.protocol import Progress
from moonkeep.core.watch import Watcher, reload_edited
from moonkeep.core.words import mark, tr
from moonkeep.fronts.text.commands import Commands
from moonkeep.fronts.text.terminal import Terminal
from moonkeep_db import StoreError

WAYS_OUT = mark("/undo goes back to before that turn. You can also /load, /restart or /quit.")


def run_text(
    make_playthrough: Callable[[Progress], Playthrough], load: str | None, dev: bool
) -> int:
    """Plays until the input ends, and returns the exit status."""
    terminal = Terminal()
    playthrough = make_playthrough(terminal.show_progress)
    front, went_well = _Front(playthrough, terminal, dev), True
    try:
        # A terminal that closes gives both, in either order.
        with suppress(KeyboardInterrupt):
            with suppress(EOFError):
                went_well = front.run(load)
            signals.ignore()
    finally:
        signals.ignore()
        problems = playthrough.close()
        terminal.end_prompt()
        terminal.show(problems)
    return 0 if went_well and (terminal.interactive or not terminal.autosave_failed) else 1


class _Front:
    def __init__(self, playthrough: Playthrough, terminal: Terminal, dev: bool) -> None:
        self._play, self._terminal = playthrough, terminal
        self._commands = Commands(playthrough, terminal.confirm if terminal.interactive else None)
        self._watcher = Watcher(playthrough.game) if dev else None

    def run(self, load: str | None) -> bool:
        """Whether all went well. A person can go on after a failure, but a pipe cannot."""
        start = self._commands.restart if load is None else self._commands.load
        if not self._attempt(partial(start, load or "")):
            return False
        while not self._commands.quitting:
            line = self._terminal.read(self._play.game.kind.prompt)
            if not line.startswith("/"):
                self._terminal.accept()
            if self._watcher and (changed := self._watcher.changes()):
                self._attempt(partial(self._reload, changed))
            if not self._attempt(partial(self._commands.run, line)):
                if not self._terminal.interactive:
                    return False
                if self._play.error:
                    self._terminal.say(tr(WAYS_OUT))
        return True

    def _reload(self, changed: list[Path]) -> list[Event]:
        events = reload_edited(self._play, changed)
        return [Event("notice", "Reloaded."), *(event for event in events if not event.again)]

    def _attempt(self, action: Callable[[], list[Event]]) -> bool:
        failure = None
        try:
            events = action()
        except (MoonkeepError, StoreError) as error:
            failure, events = error, error.events if isinstance(error, ScriptError) else []
        except KeyboardInterrupt:
            # The turn may be half recorded, so the last autosave must stand.
            self._play.stop_autosaving()
            raise
        notices = self._play.store.notices
        while notices:
            self._terminal.say(notices.pop(0))
        self._terminal.show(events)
        if failure:
            self._terminal.say(str(failure))
        return failure is None
