"""Draws a room's geometry over it, and turns Shift-clicks into coordinates."""

import pygame

from moonkeep.kinds.kit.geometry import Point
from moonkeep.kinds.kit.shot import Shot
from moonkeep.kinds.kit.view import View
from moonkeep.kinds.kit.window import parts
from moonkeep.kinds.kit.window.viewport import Viewport
from moonkeep.tools.dev.field import code_font
from moonkeep.ui import paint, theme
from moonkeep.ui.theme import Colour

# In the room's pixels. A shorter drag is a click.
LEAST_DRAG = 3

Pixel = tuple[int, int]


def draw_guides(surface: pygame.Surface, viewport: Viewport, shot: Shot, view: View) -> None:
    def draw_path(points: list[Point], colour: Colour, closed: bool) -> None:
        corners = [viewport.to_window(point, shot.camera) for point in points]
        if len(corners) > 1:
            pygame.draw.lines(surface, colour, closed, corners, viewport.px(3))

    paint.box(surface, viewport.rect, theme.NIGHT, 0, alpha=90)
    for index, polygon in enumerate(view.room.walk):
        draw_path(list(polygon), theme.DANGER if index else theme.GOOD, closed=True)
    taken: list[pygame.Rect] = []
    for placed in shot.hotspots:
        box, figure = viewport.to_rect(placed.hotspot, shot.camera), placed.figure
        if figure.walk:
            draw_path(list(figure.walk.path), theme.TEXT, closed=False)
        if box.colliderect(viewport.rect):
            pygame.draw.rect(surface, theme.ACCENT, box, 1)
            if placed.cel:
                feet = viewport.to_window(placed.box.feet, shot.camera)
                pygame.draw.aacircle(surface, theme.TEXT, feet, viewport.px(3))
            name = figure.ref.partition(":")[2].removeprefix(f"{view.room.name}/")
            taken.append(_tag(surface, viewport, name, theme.ACCENT, box.topleft, taken))


class Picker:
    """While Shift is held, a click gives a place, a drag an area, and more clicks a polygon."""

    def __init__(self) -> None:
        self._corners: list[Pixel] = []
        self._pressed: Pixel | None = None
        self._pointer: tuple[int, int] | None = None

    def takes(self, event: pygame.Event, viewport: Viewport) -> bool:
        if event.type == pygame.MOUSEMOTION:
            self._pointer = event.pos
        if not _shift_is_held():
            self._corners.clear()
        if event.type == pygame.MOUSEBUTTONDOWN:
            return _shift_is_held() and viewport.rect.collidepoint(event.pos)
        return event.type == pygame.MOUSEBUTTONUP and self._pressed is not None

    def handle(self, event: pygame.Event, viewport: Viewport, shot: Shot) -> str | None:
        """The Lua for what has been picked, once the button is up."""
        x, y = _pixel(event.pos, viewport, shot)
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

    def draw(self, surface: pygame.Surface, viewport: Viewport, shot: Shot, always: bool) -> None:
        pointer = self._pointer
        if not (pointer and viewport.rect.collidepoint(pointer) and (always or _shift_is_held())):
            return
        corners = [viewport.to_window(corner, shot.camera) for corner in self._corners]
        if self._pressed:
            start = viewport.to_window(self._pressed, shot.camera)
            box = pygame.Rect(start, (pointer[0] - start[0], pointer[1] - start[1]))
            box.normalize()
            pygame.draw.rect(surface, theme.TEXT, box, 1)
        elif corners:
            pygame.draw.aalines(surface, theme.TEXT, False, [*corners, pointer])
        text = "{}, {}".format(*_pixel(pointer, viewport, shot))
        place = pointer[0] + viewport.px(16), pointer[1] + viewport.px(48)
        _tag(surface, viewport, text, theme.TEXT, place, [])


def _tag(
    surface: pygame.Surface,
    viewport: Viewport,
    text: str,
    colour: Colour,
    bottom_left: tuple[int, int],
    taken: list[pygame.Rect],
) -> pygame.Rect:
    words = code_font(1.2 * theme.scale(surface.size)).render(text, colour)
    rect = words.get_rect().inflate(viewport.px(8), 0).move_to(bottomleft=bottom_left)
    rect = parts.clear_of(rect, taken, viewport.rect)
    paint.box(surface, rect, theme.NIGHT, 0, alpha=200)
    surface.blit(words, words.get_rect(center=rect.center))
    return rect


def _pixel(position: tuple[int, int], viewport: Viewport, shot: Shot) -> Pixel:
    x, y = viewport.to_room(position, shot.camera)
    return int(x), int(y)


def _shift_is_held() -> bool:
    return bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
