"""Draws a room's geometry over it, and turns Shift-clicks into coordinates."""

from collections.abc import Sequence

import pygame

from moonkeep.drawing.theme import Colour
from moonkeep.kinds.kit.geometry import Point, Shape
from moonkeep.kinds.kit.view import View
from moonkeep.kinds.kit.window.frame import Frame, clear_of
from moonkeep.tools.dev.chrome import code_font
from moonkeep.ui.canvas import Position
from moonkeep.ui.input import Input

# In the room's pixels. A shorter drag is a click.
LEAST_DRAG = 3
REGION = (120, 190, 255)


def draw_guides(frame: Frame, view: View) -> None:
    theme, shot = frame.theme, frame.shot
    taken: list[pygame.Rect] = []

    def trace(points: Sequence[Point], colour: Colour, width: int, closed: bool = True) -> None:
        if len(corners := [frame.to_window(point) for point in points]) > 1:
            pygame.draw.lines(frame.surface, colour, closed, corners, width)

    def outline(shape: Shape, name: str, colour: Colour, width: int) -> None:
        if frame.to_rect(shape.bounds).colliderect(frame.rect):
            trace(shape.corners, colour, width)
            corner = frame.to_window(min(shape.corners, key=lambda point: point[::-1]))
            taken.append(_tag(frame, name.rpartition("/")[2], colour, corner, taken))

    with frame.clipped(frame.rect):
        frame.box(frame.rect, theme.background, alpha=90)
        if not shot.closeup:
            for island in view.room.floor:
                for index, polygon in enumerate(island):
                    trace(polygon.corners, theme.danger if index else theme.good, frame.px(3))
            for region in view.room.regions:
                outline(region.area, region.name, REGION, frame.px(2))
            for figure in view.figures:
                if figure.footprint:
                    trace(figure.footprint.corners, theme.danger, frame.px(2))
                if figure.walk:
                    trace(figure.walk.path, theme.text, frame.px(3), closed=False)
        for placed in shot.hotspots:
            name = placed.figure.ref.partition(":")[2]
            outline(placed.shape, name + " (pixels)" * placed.figure.by_pixels, theme.accent, 1)
            if placed.cel:
                frame.dot(frame.to_window(placed.box.feet), theme.text, frame.px(3))


class Picker:
    """While Shift is held, a click gives a place, a drag an area, and more clicks a polygon."""

    def __init__(self) -> None:
        self._corners: list[Position] = []
        self._pressed: Position | None = None
        self._pointer: Position | None = None

    def takes(self, given: Input, frame: Frame) -> bool:
        if given.means("point"):
            self._pointer = given.position
        if not _shift_is_held():
            self._corners.clear()
        if given.means("click"):
            return _shift_is_held() and given.is_over(frame.rect)
        return given.means("release") and self._pressed is not None

    def pick(self, position: Position, frame: Frame) -> str | None:
        """The Lua for what has been picked, once the button is up."""
        x, y = _pixel(position, frame)
        if self._pressed is None:
            self._pressed = x, y
            return None
        (left, top), self._pressed = self._pressed, None
        width, height = abs(x - left), abs(y - top)
        if min(width, height) >= LEAST_DRAG:
            return f"area = {{ {min(x, left)}, {min(y, top)}, {width}, {height} }}"
        self._corners.append((left, top))
        if len(self._corners) == 1:
            return f"x = {left}, y = {top}"
        return "{ " + ", ".join(f"{x}, {y}" for x, y in self._corners) + " }"

    def draw(self, frame: Frame, always: bool) -> None:
        pointer = self._pointer
        if not (pointer and frame.rect.collidepoint(pointer) and (always or _shift_is_held())):
            return
        corners = [_place(corner, frame) for corner in self._corners]
        if self._pressed:
            start = _place(self._pressed, frame)
            box = pygame.Rect(start, (pointer[0] - start[0], pointer[1] - start[1]))
            box.normalize()
            pygame.draw.rect(frame.surface, frame.theme.text, box, 1)
        elif corners:
            pygame.draw.aalines(frame.surface, frame.theme.text, False, [*corners, pointer])
        text = "{}, {}".format(*_pixel(pointer, frame))
        place = pointer[0] + frame.px(16), pointer[1] + frame.px(48)
        _tag(frame, text, frame.theme.text, place, [])


def _tag(
    frame: Frame, text: str, colour: Colour, bottom_left: Position, taken: list[pygame.Rect]
) -> pygame.Rect:
    font = code_font(frame, 18 / frame.text_size)
    rect = frame.tag(text, font, (frame.px(8), 0), bottomleft=bottom_left)
    rect = clear_of(rect, taken, frame.rect)
    frame.box(rect, frame.theme.background, alpha=200)
    frame.write(text, font, colour, center=rect.center)
    return rect


def _pixel(position: Position, frame: Frame) -> Position:
    """In a close-up, places are the screen's."""
    (x, y), (left, top) = frame.to_room(position), _origin(frame)
    return int(x - left), int(y - top)


def _place(pixel: Position, frame: Frame) -> Position:
    left, top = _origin(frame)
    return frame.to_window((pixel[0] + left, pixel[1] + top))


def _origin(frame: Frame) -> Point:
    return frame.shot.origin if frame.shot.closeup else (0, 0)


def _shift_is_held() -> bool:
    return bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
