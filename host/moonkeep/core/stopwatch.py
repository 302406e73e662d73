"""Counts time played, which leaves out the menu and time away from the game."""

import time

# A longer silence, in seconds, is time away.
LONGEST_THOUGHT = 120


class Stopwatch:
    def __init__(self) -> None:
        self._paused = False
        self.start_at(0)

    def start_at(self, seconds: float) -> None:
        self.seconds, self._last_active = seconds, time.monotonic()

    def note_activity(self) -> None:
        now = time.monotonic()
        if not self._paused:
            self.seconds += min(now - self._last_active, LONGEST_THOUGHT)
        self._last_active = now

    def set_paused(self, paused: bool) -> None:
        self.note_activity()
        self._paused = paused
