"""When one run autosaves, keeps an older autosave, and takes a new picture."""

import time
from collections.abc import Callable

from moonkeep_db import Details, Run, Store

# A picture costs more than the rest of an autosave, so quick turns in one room share one.
PICTURE_SECONDS = 5
# Stands in for room changes in a game that has no rooms.
TURNS_BETWEEN_KEPT = 50


class Autosaver:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._turns = self._kept_at_turn = 0
        self._room: str | None = None
        self._pictured_at = 0.0
        self.owed = self.left_in_opening = False

    def note_turn(self) -> None:
        self._turns += 1
        self.owed = True

    def write(
        self, run: Run, details: Details, take_picture: Callable[[], bytes], leaving: bool
    ) -> None:
        """A run with no turn writes nothing, unless it is left in the game's opening."""
        if not self._turns:
            if self.left_in_opening:
                self._store.autosave_opening(run, details, take_picture())
            return
        self.owed = False
        first, moved = self._room is None, details.room != self._room
        long_stay = not details.room and self._turns - self._kept_at_turn >= TURNS_BETWEEN_KEPT
        keep = not first and (moved or long_stay)
        stale = leaving or moved or time.monotonic() - self._pictured_at > PICTURE_SECONDS
        picture = take_picture() if stale else None
        self._store.autosave(run, details, picture, keep_previous=keep, verify=leaving)
        self._room = details.room
        if keep:
            self._kept_at_turn = self._turns
        if stale:
            self._pictured_at = time.monotonic()
