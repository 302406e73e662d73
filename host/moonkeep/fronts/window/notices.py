"""Brief notices, and the sign that shows while the player has to wait."""

import time
from dataclasses import dataclass

import pygame

from moonkeep.drawing.theme import Tone
from moonkeep.ui.canvas import Canvas

MOST_SHOWN = 3
MOST_LINES = 5
CHARACTERS_READ_A_SECOND = 16
# A wait that is over sooner is not worth a flash of words.
PATIENCE = 0.35
_WARNINGS = ("accent", "danger")


@dataclass(frozen=True)
class _Notice:
    text: str
    tone: Tone
    until: float


class Notices:
    def __init__(self) -> None:
        self._notices: list[_Notice] = []
        self._wait: tuple[str, float] | None = None
        self._progress: float | None = None

    def tell(self, text: str, tone: Tone = "dim") -> None:
        until = time.monotonic() + min(15, 1.6 + len(text) / CHARACTERS_READ_A_SECOND)
        # News makes earlier news stale, but never hides a warning.
        others = [old for old in self._notices if old.tone in _WARNINGS and old.text != text]
        self._notices = [*others, _Notice(text, tone, until)][-MOST_SHOWN:]

    def cheer(self, text: str) -> None:
        self.tell(text, "good")

    def alert(self, text: str) -> None:
        self.tell(text, "accent")

    def warn(self, problem: object) -> None:
        self.tell(str(problem), "danger")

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

    def draw(self, canvas: Canvas) -> None:
        now, top = time.monotonic(), canvas.px(14)
        self._notices = [notice for notice in self._notices if notice.until > now]
        for notice in self._notices:
            top = _draw_notice(canvas, notice, top) + canvas.px(8)
        if self._wait and self._wait[1] <= now:
            self._draw_wait(canvas, self._wait[0])

    def _draw_wait(self, canvas: Canvas, what: str) -> None:
        px, theme = canvas.px, canvas.theme
        panel = pygame.Rect(0, 0, px(380), px(76 if self._progress is None else 104))
        panel.center = canvas.rect.center
        canvas.veil(150)
        canvas.panel(panel, px(10), alpha=245)
        canvas.write(what, canvas.font(21), theme.text, center=(panel.centerx, panel.top + px(38)))
        if self._progress is not None:
            bar = pygame.Rect(panel.left + px(32), panel.top + px(70), px(316), px(8))
            canvas.box(bar, theme.hover, bar.height)
            bar.width = max(bar.height, round(bar.width * self._progress))
            canvas.box(bar, theme.accent, bar.height)


def _draw_notice(canvas: Canvas, notice: _Notice, top: int) -> int:
    font, pad = canvas.font(18), canvas.px(11)
    lines = font.wrap(notice.text[:1000], canvas.px(680))[:MOST_LINES]
    size = max(map(font.width, lines)) + 5 * pad, len(lines) * font.height + 2 * pad
    panel = pygame.Rect((0, 0), size).move_to(midtop=(canvas.rect.centerx, top))
    canvas.panel(panel, canvas.px(10), alpha=245)
    dot = (panel.left + 1.8 * pad, top + pad + font.height // 2)
    canvas.dot(dot, getattr(canvas.theme, notice.tone), canvas.px(5))
    canvas.write_lines(lines, font, canvas.theme.text, panel.left + round(3.2 * pad), top + pad)
    return panel.bottom
