"""Follows the game's camera smoothly, and fades each new room in."""

import math
import time

LAG_MS = 220
LONGEST_STEP_MS = 50
CLOSE_ENOUGH = 0.1
FADE_IN_SECONDS = 0.35


class Camera:
    def __init__(self) -> None:
        self.moving = False
        self._x: float | None = None
        self._last_moved = 0.0
        self._arrived = -math.inf

    def cut(self, fade_in: bool) -> None:
        self._x = None
        if fade_in:
            self._arrived = time.monotonic()

    def follow(self, goal: float, now: float) -> float:
        elapsed = max(now - self._last_moved, 0)
        if not self.moving:  # then a long gap was an idle screen, and not a slow frame
            elapsed = min(elapsed, LONGEST_STEP_MS)
        behind = 0 if self._x is None else (goal - self._x) * math.exp(-elapsed / LAG_MS)
        self.moving = abs(behind) > CLOSE_ENOUGH
        self._x, self._last_moved = goal - behind if self.moving else goal, now
        return self._x

    @property
    def darkness(self) -> float:
        return max(0, 1 - (time.monotonic() - self._arrived) / FADE_IN_SECONDS)
