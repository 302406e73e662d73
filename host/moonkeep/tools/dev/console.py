"""A line of Lua, under a log of what the game printed and what went wrong."""

from collections import deque
from collections.abc import Callable

import pygame

from moonkeep.tools.dev.field import Field, code_font
from moonkeep.ui import keys, theme
from moonkeep.ui.scroller import Scroller
from moonkeep.ui.theme import Colour

ENTRIES_KEPT = 200
LONGEST_ENTRY = 2000


class Console:
    def __init__(self, run: Callable[[str], None]) -> None:
        self.field = Field("A line of Lua")
        self.rect = pygame.Rect()
        self._run, self._scroller = run, Scroller()
        self._entries: deque[tuple[str, Colour]] = deque(maxlen=ENTRIES_KEPT)
        self._lines: list[tuple[str, Colour]] = []
        self._wrapped_to: tuple[int, int] | None = None

    @property
    def texts(self) -> list[str]:
        return [text for text, _ in self._entries]

    def write(self, text: str, colour: Colour = theme.TEXT) -> None:
        self._entries.append((text[:LONGEST_ENTRY].expandtabs(4), colour))
        self._wrapped_to = None

    def handle(self, event: pygame.Event) -> None:
        if not keys.pressed(event, *keys.ENTER):
            _ = self._scroller.handle(event) or self.field.handle(event)
        elif line := self.field.take().strip():
            self.field.remember(line)
            self.write(f"> {line}", theme.DIM)
            self._run(line)

    def draw(self, surface: pygame.Surface, rect: pygame.Rect, scale: float, focused: bool) -> None:
        self.rect, font, margin = rect, code_font(scale), round(10 * scale)
        surface.fill(theme.PANEL, rect)
        inside = rect.inflate(-2 * margin, -2 * margin)
        entry = inside.move_to(height=font.height + margin).move_to(bottom=inside.bottom)
        self.field.draw(surface, entry, font, focused)
        log = inside.move_to(height=(entry.top - inside.top - 2) // font.height * font.height)
        stale = self._wrapped_to != (log.width, font.size)
        if stale:
            self._wrapped_to = log.width, font.size
            self._lines = [
                (line, colour)
                for text, colour in self._entries
                for line in font.wrap(text, log.width - margin)
            ]
        track = log.move_to(width=margin // 2).move_to(right=log.right)
        self._scroller.fit(track, len(self._lines) * font.height, scale)
        if stale:
            self._scroller.scroll_to(self._scroller.limit)
        first = self._scroller.offset // font.height
        for row, (line, colour) in enumerate(self._lines[first:][: log.height // font.height]):
            surface.blit(font.render(line, colour), (log.x, log.y + row * font.height))
        self._scroller.draw(surface)
