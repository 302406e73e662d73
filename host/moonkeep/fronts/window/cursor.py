"""The theme's cursors, for the mouse and for a gamepad's pointer."""

from contextlib import suppress

import pygame

from moonkeep.drawing.nine_slice import zoom_within, zoomed
from moonkeep.drawing.theme import Cursor, Picture
from moonkeep.ui.canvas import Canvas, Position, rendered
from moonkeep.ui.display import density

# Of its longer side, in a window of 1280 by 720.
SMALLEST, LARGEST = 16, 72


class MouseCursor:
    """The system draws it, so it keeps up with the hand while the window is at rest."""

    def __init__(self) -> None:
        self._shown: tuple[Picture, float] | None = None

    def show(self, canvas: Canvas, name: Cursor) -> None:
        picture = _picture(canvas, name)
        wanted = (picture, _zoom(canvas, picture) / density()) if picture else None
        if wanted != self._shown:
            self._shown = wanted
            with suppress(pygame.error):  # where there are no cursors to set, the system's stays
                pygame.mouse.set_cursor(
                    pygame.Cursor(*_drawn(*wanted)) if wanted else pygame.SYSTEM_CURSOR_ARROW
                )


def draw_gamepad_pointer(canvas: Canvas, name: Cursor, position: Position) -> None:
    if picture := _picture(canvas, name):
        (x, y), surface = _drawn(picture, _zoom(canvas, picture))
        canvas.surface.blit(surface, (position[0] - x, position[1] - y))
    else:
        canvas.dot(position, canvas.theme.background, canvas.px(8))
        canvas.dot(position, canvas.theme.text, canvas.px(5))


def _picture(canvas: Canvas, name: Cursor) -> Picture | None:
    stand_ins: tuple[Cursor, ...] = ("active", "normal") if name == "exit" else ("normal",)
    return next(filter(None, map(canvas.theme.cursors.get, (name, *stand_ins))), None)


def _zoom(canvas: Canvas, picture: Picture) -> float:
    side = max(picture.image.size)
    return max(canvas.px(SMALLEST) / side, zoom_within(canvas.art_zoom, canvas.px(LARGEST) / side))


def _drawn(picture: Picture, zoom: float) -> tuple[Position, pygame.Surface]:
    """Its hotspot, and its picture."""
    surface, (x, y) = rendered(zoomed, picture, zoom), picture.hotspot
    across = min(int((x + 0.5) * zoom), surface.width - 1)
    return (across, min(int((y + 0.5) * zoom), surface.height - 1)), surface
