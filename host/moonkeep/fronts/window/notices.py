"""Brief notices, and the sign that shows while the player has to wait."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import pygame

from moonkeep.core.messages import tr_message
from moonkeep.drawing.theme import Tone
from moonkeep.ui.canvas import Canvas, Size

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
        self._drawn = self._notices
        self._wait: tuple[str, float] | None = None
        self._progress: float | None = None
        self.rect = pygame.Rect()
        """Where they were last drawn."""
        self._spot: int | None = 0
        """Which of `_spots` they keep to, or None for a strip of their own."""

    def tell(self, text: str, tone: Tone = "dim") -> None:
        until = time.monotonic() + min(15, 1.6 + len(text) / CHARACTERS_READ_A_SECOND)
        # News makes earlier news stale, but never hides a warning.
        others = [old for old in self._notices if old.tone in _WARNINGS and old.text != text]
        self._notices = [*others, _Notice(text, tone, until)][-MOST_SHOWN:]

    def cheer(self, text: str) -> None:
        self.tell(text, "good")

    def alert(self, text: str) -> None:
        self.tell(tr_message(text), "accent")

    def warn(self, problem: object) -> None:
        self.tell(tr_message(str(problem)), "danger")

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
        if self._notices != self._drawn:  # drawing a screen may bring a complaint
            return 0
        now = time.monotonic()
        changes = [notice.until for notice in self._notices]
        if self._wait and self._wait[1] > now:
            changes.append(self._wait[1])
        return max(0, min(changes) - now) if changes else None

    def draw(self, canvas: Canvas, draw_rest: Callable[[Canvas], list[pygame.Rect] | None]) -> None:
        """`draw_rest` returns what it would not have covered, as `Screen.occupied` does.

        Notices float where that leaves room. Failing that, the rest gives up a strip at the foot.
        """
        now, gap = time.monotonic(), canvas.px(8)
        self._notices = self._drawn = [notice for notice in self._notices if notice.until > now]
        lines = [_lines_of(canvas, notice) for notice in self._drawn]
        panels = [_panel_for(canvas, each) for each in lines]
        width = max((one.w for one in panels), default=0)
        height = sum(one.h + gap for one in panels)
        self.rect = self._make_room(canvas, (width, max(0, height - gap)), draw_rest)
        top = self.rect.top
        for notice, words, panel in zip(self._drawn, lines, panels, strict=True):
            _draw_notice(canvas, notice, words, panel.move_to(midtop=(self.rect.centerx, top)))
            canvas.announce(notice.text, notice.until, news=True)
            top += panel.height + gap
        if self._wait and self._wait[1] <= now:
            self._draw_wait(canvas, self._wait[0])

    def _make_room(
        self, canvas: Canvas, size: Size, draw_rest: Callable[[Canvas], list[pygame.Rect] | None]
    ) -> pygame.Rect:
        if not self._drawn:
            self._spot = 0
            draw_rest(canvas)
            return pygame.Rect()
        if self._spot is not None:
            taken, spots = draw_rest(canvas), _spots(canvas, size)
            order = () if taken is None else (self._spot, *range(len(spots)))
            self._spot = next((n for n in order if spots[n].collidelist(taken or []) < 0), None)
            if self._spot is not None:
                return spots[self._spot]
        top = max(canvas.rect.height // 2, canvas.rect.bottom - size[1] - canvas.px(16))
        canvas.surface.fill(canvas.theme.background)
        draw_rest(canvas.above(top))
        return pygame.Rect((0, 0), size).move_to(midtop=(canvas.rect.centerx, top + canvas.px(8)))

    def _draw_wait(self, canvas: Canvas, what: str) -> None:
        px, theme = canvas.px, canvas.theme
        panel = pygame.Rect(0, 0, px(380), px(76 if self._progress is None else 104))
        panel.center = canvas.rect.center
        canvas.veil(150)
        canvas.announce(what)
        canvas.panel(panel, px(10), alpha=245)
        canvas.write(
            *canvas.fitted(what, 21, px(350)),
            theme.text,
            center=(panel.centerx, panel.top + px(38)),
        )
        if self._progress is not None:
            bar = pygame.Rect(panel.left + px(32), panel.top + px(70), px(316), px(8))
            canvas.box(bar, theme.hover, bar.height)
            bar.width = max(bar.height, round(bar.width * self._progress))
            canvas.box(bar, theme.accent, bar.height)


def _spots(canvas: Canvas, size: Size) -> list[pygame.Rect]:
    area, rect = canvas.rect.inflate(-canvas.px(28), -canvas.px(28)), pygame.Rect((0, 0), size)
    corners = ("midtop", "topleft", "midbottom", "bottomright", "bottomleft")
    beside_button = rect.move_to(topright=area.move(-canvas.px(50), 0).topright)
    return [*(rect.move_to(**{name: getattr(area, name)}) for name in corners), beside_button]


def _lines_of(canvas: Canvas, notice: _Notice) -> list[str]:
    return canvas.font(18).wrap(notice.text[:1000], canvas.px(680))[:MOST_LINES]


def _panel_for(canvas: Canvas, lines: list[str]) -> pygame.Rect:
    font, pad = canvas.font(18), canvas.px(11)
    return pygame.Rect(
        0, 0, max(map(font.width, lines)) + 5 * pad, len(lines) * font.height + 2 * pad
    )


def _draw_notice(canvas: Canvas, notice: _Notice, lines: list[str], panel: pygame.Rect) -> None:
    font, pad = canvas.font(18), canvas.px(11)
    canvas.panel(panel, canvas.px(10), alpha=245)
    x, y = panel.left, panel.top + pad
    canvas.dot(
        (x + 1.8 * pad, y + font.height // 2), getattr(canvas.theme, notice.tone), canvas.px(5)
    )
    canvas.write_lines(
        lines, font, canvas.theme.text, x + round(3.2 * pad), y, panel.width - 5 * pad
    )
