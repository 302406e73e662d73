"""Reloads the game when its author saves a file, and holds it while a file is broken."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path

from moonkeep.core.events import Event
from moonkeep.core.playthrough import Playthrough
from moonkeep.core.protocol import Advance
from moonkeep.core.watch import Watcher, names_within, reload_edited
from moonkeep.drawing.theme import Theme
from moonkeep.drawing.typesetting import forget_faces
from moonkeep.ui.screen import Context

SECONDS_BETWEEN_LOOKS = 0.1


class Reloader:
    def __init__(self, context: Context, reloaded: Callable[[list[str]], None]) -> None:
        """`reloaded` is given the names of the files that changed."""
        self.problem: str | None = None
        """Why the game waits for a fix."""
        self.has_begun = False
        self._context, self._runner, self._game = context, context.runner, context.game
        self._reloaded = reloaded
        # A large game takes longer than a frame to look through.
        self._watcher, self._thread = Watcher(context.game), ThreadPoolExecutor(1)
        self._look: Future[list[Path]] | None = None
        self._next_look = 0.0
        self._changed: set[Path] = set()
        self._settling = False

    def poll(self, failing: bool) -> None:
        """`failing` while the shell shows a script error."""
        if self._look is None and self._next_look <= time.monotonic():
            self._look = self._thread.submit(self._watcher.changes)
        elif self._look and self._look.done():
            changes, self._look = self._look.result(), None
            self._next_look = time.monotonic() + SECONDS_BETWEEN_LOOKS
            self._changed.update(changes)
            # An editor may empty or rename a file as it saves, so this waits for a quiet look.
            if self._settling and not changes:
                self._reload(failing)
            self._settling = bool(changes)

    def share_game(self) -> None:
        """Gives the window the edited game, which its first view needs."""
        if (game := self._game) is self._context.game:
            return
        self._context.adopt(game)
        changed = names_within(game.assets.root, list(self._changed))
        self._context.audio.adopt(game.assets, set(changed))

    def _reload(self, failing: bool) -> None:
        changed = sorted(self._changed)
        if any(face in self._changed for face in _faces(self._context.theme)):
            # The new file may be damaged, so nothing is drawn in it until the game has accepted it.
            self._context.theme = Theme(size=self._context.theme.size)
        if any(path.suffix.lower() != ".lua" for path in changed):
            forget_faces()
        done = partial(self._done, changed)
        if self.has_begun:
            self._runner.send(Advance(ms=0))
            job = partial(self._keep_place, changed)
            self._runner.switch(job, done, None if failing else self._hold)
        elif failing:
            self._runner.switch(lambda playthrough: self._reopen(playthrough).new_game(), done)
        else:
            self._runner.call(self._reopen, lambda _: done())

    def _done(self, changed: list[Path]) -> None:
        self.share_game()
        self.problem = None
        self._changed.difference_update(changed)
        self._reloaded(names_within(self._game.folders["game"].root, changed))

    def _hold(self, error: Exception) -> None:
        self.problem = str(error)

    # These run on the runner's thread.

    def _reopen(self, playthrough: Playthrough) -> Playthrough:
        playthrough.game = self._game = self._game.kind.reopen(self._game)
        return playthrough

    def _keep_place(self, changed: list[Path], playthrough: Playthrough) -> list[Event]:
        events = reload_edited(playthrough, changed)
        self._game = playthrough.game
        return events


def _faces(theme: Theme) -> list[Path]:
    return [value for value in vars(theme).values() if isinstance(value, Path)]
