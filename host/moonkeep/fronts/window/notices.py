"""Brief notices, and the sign that shows while the player has to wait."""

import time
from dataclasses import dataclass

import pygame

from moonkeep.ui import paint, theme
from moonkeep.ui.lettering import Font
from moonkeep.ui.theme import Colour

MOST_SHOWN = 3
MOST_LINES = 5
CHARACTERS_READ_A_SECOND = 16
# A wait that is over sooner is not worth a flash of words.
PATIENCE = 0.35
_WARNINGS = (theme.DANGER, theme.ACCENT)


@dataclass(frozen=True)
class _Notice:
    text: str
    colour: Colour
    until: float


class Notices:
    def __init__(self) -> None:
        self._notices: list[_Notice] = []
        self._wait: tuple[str, float] | None = None
        self._progress: float | None = None

    def tell(self, text: str, colour: Colour = theme.DIM) -> None:
        until = time.monotonic() + min(15, 1.6 + len(text) / CHARACTERS_READ_A_SECOND)
        # News makes earlier news stale, but never hides a warning.
        others = [old for old in self._notices if old.colour in _WARNINGS and old.text != text]
        self._notices = [*others, _Notice(text, colour, until)][-MOST_SHOWN:]

    def cheer(self, text: str) -> None:
        self.tell(text, theme.GOOD)

    def alert(self, text: str) -> None:
        self.tell(text, theme.ACCENT)

    def warn(self, problem: object) -> None:
        self.tell(str(problem), theme.DANGER)

    @property
    def texts(self) -> list[str]:
        return [notice.text for notice in self._notices]

    @property
    def waiting(self) -> bool:
        return self._wait is not None

    def wait_for(self, what: str | None) -> None:
        self._wait = (what, time.monotonic() + PATIENCE) if what else None
        self._progress = None

    def progress(self, done: int, total: int) -> None:
        self._progress = max(0, min(1, done / max(1, total)))

    def redraw_in(self) -> float | None:
        now = time.monotonic()
        changes = [notice.until for notice in self._notices]
        if self._wait and self._wait[1] > now:
            changes.append(self._wait[1])
        return max(0, min(changes) - now) if changes else None

    def draw(self, surface: pygame.Surface) -> None:
        now, scale = time.monotonic(), theme.scale(surface.size)
        self._notices = [notice for notice in self._notices if notice.until > now]
        top = round(14 * scale)
        for notice in self._notices:
            top = _draw_notice(surface, notice, top, scale) + round(8 * scale)
        if self._wait and self._wait[1] <= now:
            self._draw_wait(surface, self._wait[0], scale)

    def _draw_wait(self, surface: pygame.Surface, what: str, scale: float) -> None:
        panel = pygame.Rect(0, 0, 380 * scale, (76 if self._progress is None else 104) * scale)
        panel.center = surface.get_rect().center
        paint.veil(surface, 150)
        _draw_panel(surface, panel, scale)
        words = Font(round(21 * scale)).render(what, theme.TEXT)
        surface.blit(words, words.get_rect(center=(panel.centerx, panel.top + 38 * scale)))
        if self._progress is not None:
            bar = pygame.Rect(
                panel.left + 32 * scale, panel.top + 70 * scale, 316 * scale, 8 * scale
            )
            paint.box(surface, bar, theme.HOVER, bar.height)
            bar.width = max(bar.height, round(bar.width * self._progress))
            paint.box(surface, bar, theme.ACCENT, bar.height)


def _draw_notice(surface: pygame.Surface, notice: _Notice, top: int, scale: float) -> int:
    font, pad = Font(round(18 * scale)), round(11 * scale)
    lines = font.wrap(notice.text[:1000], round(680 * scale))[:MOST_LINES]
    width = max(map(font.width, lines)) + 5 * pad
    panel = pygame.Rect(
        (surface.width - width) // 2, top, width, len(lines) * font.height + 2 * pad
    )
    _draw_panel(surface, panel, scale)
    dot = (panel.left + 1.8 * pad, top + pad + font.height // 2)
    pygame.draw.aacircle(surface, notice.colour, dot, 5 * scale)
    for number, line in enumerate(lines):
        place = (panel.left + 3.2 * pad, top + pad + number * font.height)
        surface.blit(font.render(line, theme.TEXT), place)
    return panel.bottom


def _draw_panel(surface: pygame.Surface, panel: pygame.Rect, scale: float) -> None:
    paint.box(surface, panel, theme.PANEL, round(10 * scale), alpha=245)
    paint.box(surface, panel, theme.EDGE, round(10 * scale), outline=1)
