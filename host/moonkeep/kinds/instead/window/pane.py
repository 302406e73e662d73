"""A scrolling part of the window that holds set text, and knows where its links are."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import pygame
from PIL import Image

from moonkeep.core.files import Folder
from moonkeep.kinds.instead.images import load_image
from moonkeep.kinds.instead.layout import Block, Typesetter, face_of
from moonkeep.kinds.instead.view import Span, Text
from moonkeep.ui import paint, theme
from moonkeep.ui.lettering import Font
from moonkeep.ui.scroller import Scroller
from moonkeep.ui.theme import Colour


@dataclass(frozen=True)
class Placed:
    """A word, a space or an image, in the pane's own pixels."""

    span: Span
    rect: pygame.Rect
    font: Font
    ink: Colour


@lru_cache(maxsize=256)
def set_text(assets: Folder, text: Text, size: int, width: int) -> Block:
    return Typesetter(assets, size, _measure).set(text, width)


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
            self.placed.append(Placed(piece.span, rect, Font(size, face_of(piece.span)), ink))
        self.height = max(self.height, corner[1] + block.height)

    def add_button(self, link: int | None, rect: pygame.Rect) -> None:
        """A plate under a link's words, all of which can be clicked."""
        self._buttons.append((link, rect))
        self.height = max(self.height, rect.bottom)

    def fit(self, rect: pygame.Rect, scale: float) -> None:
        self.rect = rect
        track = pygame.Rect(rect.right + 10 * scale, rect.top, 6 * scale, rect.height)
        self.scroller.fit(track, self.height, scale)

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

    def draw(
        self, surface: pygame.Surface, lit: int | None, ink_of: Callable[[int], Colour]
    ) -> None:
        surface.set_clip(self.rect)
        for link, rect in self._buttons:
            colour = theme.HOVER if link and link == lit else theme.RAISED
            paint.box(surface, self.on_screen(rect), colour, min(rect.height // 4, 12))
        for placed in self.placed:
            rect, link = self.on_screen(placed.rect), placed.span.link
            if rect.colliderect(self.rect):
                is_lit = link is not None and link == lit
                self._draw_piece(
                    surface, placed, rect, ink_of(link) if link else placed.ink, is_lit
                )
        surface.set_clip(None)
        self.scroller.draw(surface)

    def _draw_piece(
        self, surface: pygame.Surface, placed: Placed, rect: pygame.Rect, ink: Colour, lit: bool
    ) -> None:
        span, font = placed.span, placed.font
        if span.image:
            surface.blit(_picture(self._assets, span.image, rect.size), rect)
            if lit:
                pygame.draw.rect(surface, ink, rect, 2)
            return
        top = rect.centery - font.height // 2
        surface.blit(font.render(span.text, ink), (rect.left, top))
        baseline, thickness = top + font.ascent, max(1, font.size // 16)
        if span.underline or (lit and not self._buttons):
            surface.fill(ink, (rect.left, baseline + font.size // 6, rect.width, thickness))
        if span.strike:
            surface.fill(ink, (rect.left, baseline - font.size // 3, rect.width, thickness))

    def _spots(self) -> Iterator[tuple[int, pygame.Rect]]:
        words = ((placed.span.link, placed.rect) for placed in self.placed)
        return ((link, rect) for link, rect in (*self._buttons, *words) if link)

    def on_screen(self, rect: pygame.Rect) -> pygame.Rect:
        return rect.move(self.rect.left, self.rect.top - self.scroller.offset)


@lru_cache(maxsize=8192)
def _measure(text: str, face: Path, size: int) -> int:
    return Font(size, face).width(text)


@lru_cache(maxsize=32)
def _picture(assets: Folder, name: str, size: tuple[int, int]) -> pygame.Surface:
    image = load_image(assets, name) or Image.new("RGBA", size)
    pixels = image.resize(size, Image.Resampling.LANCZOS).tobytes()
    return pygame.image.frombytes(pixels, size, "RGBA")
