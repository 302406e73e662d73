"""A figure of a panel that follows the pointer, or the arrows, until the player lets go."""

import math

from moonkeep.kinds.kit.geometry import Point, clamp
from moonkeep.kinds.kit.motion import whereabouts
from moonkeep.kinds.kit.placing import Placed
from moonkeep.kinds.kit.requests import Drag
from moonkeep.kinds.kit.window.frame import Frame
from moonkeep.ui.canvas import Position
from moonkeep.ui.input import Input

# In the window's pixels. A hand that moves less than this meant to click.
LEAST_DRAG = 6
STEPS_ACROSS = 64


class Dragging:
    def __init__(self, frame: Frame, placed: Placed, grip: Position | None) -> None:
        """`grip` is where the button went down. With none, the arrows move it."""
        self.ref, self.by_keys = placed.figure.ref, grip is None
        self.offset: Point = (0, 0)
        self.has_moved = self.is_dropped = False
        left, top = frame.shot.origin
        self._grip, self._box = grip, placed.box.moved(-left, -top)
        self._feet = whereabouts(placed.figure, 0)[0] or self._box.feet

    def follow(self, frame: Frame, given: Input) -> None:
        grip, position = self._grip, given.position
        across, down = given.step("left", "right"), given.step("up", "down")
        if self.by_keys and (across or down):
            step = 1 if given.shift else max(1, round(frame.size[0] / STEPS_ACROSS))
            self._move_by(frame, self.offset[0] + across * step, self.offset[1] + down * step)
        elif grip and position and (self.has_moved or math.dist(position, grip) >= LEAST_DRAG):
            across, down = position[0] - grip[0], position[1] - grip[1]
            self._move_by(frame, across / frame.zoom, down / frame.zoom)

    def drop(self) -> Drag:
        """It is drawn where it fell until the game has said whether it stays."""
        self.is_dropped = True
        x, y = self._feet[0] + self.offset[0], self._feet[1] + self.offset[1]
        return Drag(target=self.ref, x=x, y=y)

    def _move_by(self, frame: Frame, across: float, down: float) -> None:
        """Its middle stays on the screen, so that it can be taken up again."""
        (x, y), (width, height) = self._box.centre, frame.size
        self.offset = round(clamp(across, -x, width - x)), round(clamp(down, -y, height - y))
        self.has_moved = True
