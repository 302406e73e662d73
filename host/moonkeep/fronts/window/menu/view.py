"""Shows the top of the stack, and feeds it input."""

from collections.abc import Callable
from dataclasses import replace

import pygame

from moonkeep.fronts.window.menu.page import Stack
from moonkeep.fronts.window.title import draw_background
from moonkeep.ui.canvas import Canvas
from moonkeep.ui.input import Input
from moonkeep.ui.screen import Context


class MenuView:
    def __init__(self, stack: Stack, context: Context) -> None:
        self.draw_game: Callable[[Canvas], None] | None = None
        """Until there is one, the title's picture is behind the menu."""
        self._stack, self._context = stack, context
        self._still = Canvas(pygame.Surface((1, 1)), context.theme)
        self._built_for: object = None

    def handle(self, given: Input) -> None:
        self._build()
        self._stack.pages[-1].handle(given)

    def fit(self, canvas: Canvas) -> None:
        """Input may come for a page before it is drawn, so this is told of every frame's canvas."""
        if (canvas.rect, canvas.scale) != (self._still.rect, self._still.scale):
            surface = pygame.Surface(canvas.rect.size, depth=32)
            self._still = Canvas(surface, canvas.theme, window=canvas.window)
            self._stack.refresh()

    def draw(self, canvas: Canvas) -> list[pygame.Rect]:
        """Returns what a notice must not cover."""
        self._build()
        canvas.surface.blit(self._still.surface)
        canvas.announced.extend(self._still.announced)
        page = self._stack.pages[-1]
        page.draw(canvas)
        return [*self._still.written, *(widget.rect for widget in page.widgets)]

    def redraw_in(self) -> float | None:
        return 0 if self._stack.needs_building else None

    def _build(self) -> None:
        stack, pages, context = self._stack, self._stack.pages, self._context
        shown = stack.session.slots, stack.session.copies, context.using_gamepad, context.theme
        if not stack.needs_building and self._built_for == shown:
            return
        stack.needs_building, self._built_for = False, shown
        canvas = self._still = replace(self._still, theme=context.theme)
        if self.draw_game:
            self.draw_game(canvas)
        else:
            draw_background(canvas, context.game)
        over_another = pages[-1].is_question and len(pages) > 1
        pages[-2 if over_another else -1].paint_backdrop(canvas)
        if over_another:
            pages[-2].lay_out(canvas)
            pages[-2].draw(canvas)
            canvas.veil(170)
        canvas.written.clear()
        canvas.announced.clear()
        pages[-1].lay_out(canvas)
