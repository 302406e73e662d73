"""A scrolling part of the window that holds set text, and knows where its links are."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import pygame

from moonkeep.core.files import Folder
from moonkeep.drawing.theme import Colour
from moonkeep.kinds.instead.layout import Block, draw_span
from moonkeep.kinds.instead.view import Span
from moonkeep.ui.canvas import Canvas, rendered
from moonkeep.ui.scroller import Scroller


@dataclass(frozen=True)
class Placed:
    """A word, a space or an image, in the pane's own pixels."""

    span: Span
    rect: pygame.Rect
    text_size: int
    ink: Colour


class Pane:
    def __init__(self, assets: Folder) -> None:
        self.rect, self.scroller = pygame.Rect(), Scroller()
        self.height = 0
        """Of all that it holds."""
        self.placed: list[Placed] = []
        self._buttons: list[tuple[int | None, pygame.Rect]] = []
        self._assets = assets

    def clear(self) -> None:
        self.placed, self._buttons, self.height = [], [], 0

    def add(self, block: Block, size: int, ink: Colour, corner: tuple[int, int]) -> None:
        for piece in block.pieces:
            rect = pygame.Rect(piece.x, piece.y, piece.width, piece.height).move(corner)
            self.placed.append(Placed(piece.span, rect, size, ink))
        self.height = max(self.height, corner[1] + block.height)

    def add_button(self, link: int | None, rect: pygame.Rect) -> None:
        """A plate under a link's words, all of which can be clicked."""
        self._buttons.append((link, rect))
        self.height = max(self.height, rect.bottom)

    def fit(self, canvas: Canvas, rect: pygame.Rect) -> None:
        self.rect = rect
        self.scroller.fit(canvas, rect, self.height)

    def link_at(self, position: tuple[int, int]) -> int | None:
        if not self.rect.collidepoint(position):
            return None
        spots = ((link, self.on_screen(rect)) for link, rect in self._spots())
        return next((link for link, rect in spots if rect.collidepoint(position)), None)

    def reveal(self, wanted: int) -> pygame.Rect | None:
        """Scrolls to a link, if it is in this pane, and returns where its first word now is."""
        for link, rect in self._spots():
            if link == wanted:
                self.scroller.reveal(rect.top, rect.bottom)
                return self.on_screen(rect)
        return None

    def draw(self, canvas: Canvas, lit: int | None, ink_of: Callable[[int], Colour]) -> None:
        with canvas.clipped(self.rect):
            for link, rect in self._buttons:
                colour = canvas.theme.hover if link and link == lit else canvas.theme.raised
                canvas.box(self.on_screen(rect), colour, min(rect.height // 4, 12))
            for placed in self.placed:
                span, rect = placed.span, self.on_screen(placed.rect)
                if not rect.colliderect(self.rect):
                    continue
                ink = ink_of(span.link) if span.link else placed.ink
                is_lit = lit is not None and span.link == lit
                if is_lit and not self._buttons:
                    span = replace(span, underline=True)
                drawn = rendered(draw_span, self._assets, span, placed.text_size, rect.size, ink)
                canvas.blit(drawn, topleft=rect.topleft)
                if is_lit and span.image:
                    canvas.box(rect, ink, outline=2)
        self.scroller.draw(canvas)

    def _spots(self) -> Iterator[tuple[int, pygame.Rect]]:
        words = ((placed.span.link, placed.rect) for placed in self.placed)
        return ((link, rect) for link, rect in (*self._buttons, *words) if link)

    def on_screen(self, rect: pygame.Rect) -> pygame.Rect:
        return rect.move(self.rect.left, self.rect.top - self.scroller.offset)
