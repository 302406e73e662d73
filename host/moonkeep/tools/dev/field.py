"""A box that takes one line of typing."""

import pygame

from moonkeep.drawing import fonts
from moonkeep.ui import paint, theme
from moonkeep.ui.editor import Editor
from moonkeep.ui.lettering import Font

TEXT_SIZE = 15


def code_font(scale: float) -> Font:
    return Font(round(TEXT_SIZE * scale), fonts.MONO)


class Field(Editor):
    def __init__(self, prompt: str = "", text: str = "") -> None:
        """`prompt` shows while it is empty."""
        super().__init__()
        self.text, self.caret = text, len(text)
        self.rect = pygame.Rect()
        self._prompt = prompt

    def draw(self, surface: pygame.Surface, rect: pygame.Rect, font: Font, focused: bool) -> None:
        self.rect, margin = rect, font.size // 2
        paint.box(surface, rect, theme.NIGHT, margin // 2)
        paint.box(surface, rect, theme.ACCENT if focused else theme.EDGE, margin // 2, outline=1)
        inside = rect.inflate(-2 * margin, 0)
        caret = font.width(self.text[: self.caret])
        scrolled = max(0, caret - inside.width + 1)
        words = font.render(self.text or self._prompt, theme.TEXT if self.text else theme.FAINT)
        top = rect.centery - font.height // 2
        surface.blit(words, (inside.x, top), (scrolled, 0, inside.width, font.height))
        if focused:
            surface.fill(theme.ACCENT, (inside.x + caret - scrolled, top, 1, font.height))
