"""Draws a room's geometry over it, and turns Shift-clicks into coordinates."""

import pygame

from moonkeep.drawing.theme import Colour
from moonkeep.kinds.kit.geometry import Point
from moonkeep.kinds.kit.view import View
from moonkeep.kinds.kit.window.frame import Frame, clear_of
from moonkeep.tools.dev.chrome import code_font
from moonkeep.ui.canvas import Position
from moonkeep.ui.input import Input

# In the room's pixels. A shorter drag is a click.
LEAST_DRAG = 3


def draw_guides(frame: Frame, view: View) -> None:
    def draw_path(points: list[Point], colour: Colour, closed: bool) -> None:
        corners = [frame.to_window(point) for point in points]
        if len(corners) > 1:
            pygame.draw.lines(frame.surface, colour, closed, corners, frame.px(3))

    frame.box(frame.rect, frame.theme.background, alpha=90)
    for index, polygon in enumerate(view.room.walk):
        draw_path(list(polygon), frame.theme.danger if index else frame.theme.good, closed=True)
    taken: list[pygame.Rect] = []
    for placed in frame.shot.hotspots:
        box, figure = frame.to_rect(placed.hotspot), placed.figure
        if figure.walk:
            draw_path(list(figure.walk.path), frame.theme.text, closed=False)
        if box.colliderect(frame.rect):
            pygame.draw.rect(frame.surface, frame.theme.accent, box, 1)
            if placed.cel:
                feet = frame.to_window(placed.box.feet)
                pygame.draw.aacircle(frame.surface, frame.theme.text, feet, frame.px(3))
            name = figure.ref.partition(":")[2].removeprefix(f"{view.room.name}/")
            taken.append(_tag(frame, name, frame.theme.accent, box.topleft, taken))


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
        corners = [frame.to_window(corner) for corner in self._corners]
        if self._pressed:
            start = frame.to_window(self._pressed)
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
    x, y = frame.to_room(position)
    return int(x), int(y)


def _shift_is_held() -> bool:
    return bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
