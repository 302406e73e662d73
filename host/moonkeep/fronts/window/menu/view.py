"""Shows the top of the stack, and feeds it input."""

import time
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import pygame
from pygame_gui import UIManager

from moonkeep.core.errors import GameError
from moonkeep.fronts.window.menu.canvas import Canvas
from moonkeep.fronts.window.menu.controls import Field
from moonkeep.fronts.window.menu.page import Stack
from moonkeep.fronts.window.menu.skin import skin
from moonkeep.ui import paint, theme
from moonkeep_db import Slot

CARET_SECONDS = 0.1


class MenuView:
    def __init__(self, stack: Stack, game_face: Path) -> None:
        self._stack, self._game_face = stack, game_face
        self._draw_scene: Callable[[pygame.Surface], None] | None = None
        self._size = (0, 0)
        self._canvas: Canvas | None = None
        self._slots_shown: list[Slot] | None = None
        self._updated_at = time.monotonic()

    def prepare(
        self, size: tuple[int, int], draw_scene: Callable[[pygame.Surface], None] | None
    ) -> None:
        """With no `draw_scene`, the cover is behind the menu."""
        self._size, self._draw_scene = size, draw_scene

    def handle(self, event: pygame.Event) -> None:
        manager = self._built().manager
        self._stack.pages[-1].handle(event)
        if not self._stack.needs_building:
            manager.process_events(event)
            manager.update(0)  # a field must take in one key before the next

    def draw(self, surface: pygame.Surface) -> None:
        canvas, now = self._built(), time.monotonic()
        canvas.manager.update(now - self._updated_at)
        self._updated_at = now
        surface.blit(canvas.surface)
        self._draw_controls(surface, canvas, -1)

    def redraw_in(self) -> float | None:
        if self._stack.needs_building:
            return 0
        typing = any(isinstance(c, Field) and c.focused for c in self._stack.pages[-1].controls)
        return CARET_SECONDS if typing else None

    def _built(self) -> Canvas:
        stack, canvas = self._stack, self._canvas
        current = not stack.needs_building and self._slots_shown is stack.session.slots
        if canvas and current and canvas.surface.size == self._size:
            return canvas
        canvas = self._canvas = Canvas(self._backdrop(), self._manager(), self._game_face)
        stack.needs_building, self._slots_shown = False, stack.session.slots
        over_another = stack.pages[-1].is_question and len(stack.pages) > 1
        stack.pages[-2 if over_another else -1].paint_backdrop(canvas)
        if over_another:
            stack.pages[-2].lay_out(canvas)
            canvas.manager.update(0)
            self._draw_controls(canvas.surface, canvas, -2)
            paint.veil(canvas.surface, 170)
            canvas.manager.clear_and_reset()
        stack.pages[-1].lay_out(canvas)
        return canvas

    def _draw_controls(self, surface: pygame.Surface, canvas: Canvas, page: int) -> None:
        for control in self._stack.pages[page].controls:
            control.draw(surface)
        canvas.manager.draw_ui(surface)

    def _manager(self) -> UIManager:
        scale = theme.scale(self._size)
        if self._canvas is None or self._canvas.scale != scale:
            return UIManager(self._size, skin(scale), enable_live_theme_updates=False)
        manager = self._canvas.manager
        manager.set_focus_set(None)
        manager.set_window_resolution(self._size)
        manager.clear_and_reset()
        return manager

    def _backdrop(self) -> pygame.Surface:
        surface = pygame.Surface(self._size, depth=32)
        if self._draw_scene:
            self._draw_scene(surface)
        elif picture := self._cover():
            paint.cover(surface, picture)
        else:
            paint.night_sky(surface)
        return surface

    def _cover(self) -> pygame.Surface | None:
        game = self._stack.session.game
        if name := game.manifest.cover:
            with suppress(pygame.error, GameError):
                return pygame.image.load(BytesIO(game.assets.read(name) or b""), name).convert()
        return None
