"""Follows the game's camera smoothly, and fades each new room in."""

import math
import time
from pathlib import Path

from moonkeep.drawing.pictures import Pictures
from moonkeep.kinds.kit.geometry import Point, Size
from moonkeep.kinds.kit.shot import Shot, aim, compose, subject_of
from moonkeep.kinds.kit.view import View

LAG_MS = 220
LONGEST_STEP_MS = 50
CLOSE_ENOUGH = 0.1
FADE_IN_SECONDS = 0.35


class Camera:
    def __init__(self) -> None:
        self.moving = False
        self._at: Point | None = None
        self._last_moved = 0.0
        self._arrived = -math.inf

    def cut(self, fade_in: bool) -> None:
        self._at = None
        if fade_in:
            self._arrived = time.monotonic()

    def shoot(
        self, view: View, pictures: Pictures, size: Size, now: float, face: Path, zoom: float
    ) -> Shot:
        goal, followed = aim(view, pictures, size, now), subject_of(view)
        if self._at and followed and followed.tweens:  # its author has chosen its pace
            was = aim(view, pictures, size, self._last_moved)
            self._at = self._at[0] + goal[0] - was[0], self._at[1] + goal[1] - was[1]
        camera = self._follow(goal, now)
        return compose(view, pictures, size, now, camera, face, zoom)

    def _follow(self, goal: Point, now: float) -> Point:
        elapsed = max(now - self._last_moved, 0)
        if not self.moving:  # then a long gap was an idle screen, and not a slow frame
            elapsed = min(elapsed, LONGEST_STEP_MS)
        (x, y), share = self._at or goal, math.exp(-elapsed / LAG_MS)
        near = goal[0] + (x - goal[0]) * share, goal[1] + (y - goal[1]) * share
        self.moving = math.dist(near, goal) > CLOSE_ENOUGH
        self._at, self._last_moved = near if self.moving else goal, now
        return self._at

    @property
    def darkness(self) -> float:
        return max(0, 1 - (time.monotonic() - self._arrived) / FADE_IN_SECONDS)
