"""Shows the top of the stack, and feeds it input."""

from collections.abc import Callable

import pygame

from moonkeep.drawing.pictures import Cel, pictures_of
from moonkeep.fronts.window.menu.page import Stack
from moonkeep.ui import backdrops
from moonkeep.ui.canvas import Canvas, Size, surface_of
from moonkeep.ui.input import Input
from moonkeep.ui.screen import Context


class MenuView:
    def __init__(self, stack: Stack, context: Context) -> None:
        self.size: Size = (1, 1)
        self.draw_game: Callable[[Canvas], None] | None = None
        """Until there is one, the cover is behind the menu."""
        self._stack, self._context = stack, context
        self._still = pygame.Surface((0, 0))
        self._built_for: object = None

    def handle(self, given: Input) -> None:
        self._build()
        self._stack.pages[-1].handle(given)

    def draw(self, canvas: Canvas) -> None:
        self._build()
        canvas.blit(self._still)
        self._stack.pages[-1].draw(canvas)

    def redraw_in(self) -> float | None:
        return 0 if self._stack.needs_building else None

    def _build(self) -> None:
        stack, pages = self._stack, self._stack.pages
        shown = self.size, stack.session.slots, stack.session.copies
        if not stack.needs_building and self._built_for == shown:
            return
        stack.needs_building, self._built_for = False, shown
        self._still = pygame.Surface(self.size, depth=32)
        canvas = Canvas(self._still, self._context.theme)
        (self.draw_game or self._draw_cover)(canvas)
        over_another = pages[-1].is_question and len(pages) > 1
        pages[-2 if over_another else -1].paint_backdrop(canvas)
        if over_another:
            pages[-2].lay_out(canvas)
            pages[-2].draw(canvas)
            canvas.veil(170)
        pages[-1].lay_out(canvas)

    def _draw_cover(self, canvas: Canvas) -> None:
        game = self._context.game
        if game.manifest.cover and (
            cover := pictures_of(game.assets).get(Cel(game.manifest.cover))
        ):
            backdrops.cover(canvas.surface, surface_of(cover))
        else:
            backdrops.night_sky(canvas)
