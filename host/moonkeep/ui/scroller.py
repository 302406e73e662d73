"""Scrolling, for content that is drawn only where it shows."""

from collections.abc import Iterator, Sequence

import pygame

from moonkeep.drawing.theme import Colour
from moonkeep.drawing.typesetting import Font
from moonkeep.ui.canvas import Canvas
from moonkeep.ui.input import Input
from moonkeep.ui.widgets import Widget

WHEEL_STEP = 72


class Scroller:
    """A scroll position and its bar."""

    def __init__(self) -> None:
        self.offset = 0
        self._track = pygame.Rect()
        self._content, self._scale = 0, 1.0
        self._grip: int | None = None

    def fit(self, canvas: Canvas, area: pygame.Rect, content: int, gap: float = 10) -> None:
        """`area` shows part of `content` pixels, and the bar stands `gap` to its right."""
        self._track = area.move_to(left=area.right + canvas.px(gap), width=canvas.px(6))
        self._content, self._scale = content, canvas.scale
        self.scroll_to(self.offset)

    @property
    def limit(self) -> int:
        return max(0, self._content - self._track.height)

    def scroll_to(self, offset: float) -> None:
        self.offset = max(0, min(round(offset), self.limit))

    def reveal(self, top: int, bottom: int) -> None:
        self.scroll_to(min(top, max(self.offset, bottom - self._track.height)))

    def rows(self, count: int, height: int) -> Iterator[tuple[int, int]]:
        """The number and the y of each row that is in sight."""
        end = min(count, -(-(self.offset + self._track.height) // height))
        for index in range(self.offset // height, end):
            yield index, self._track.top + index * height - self.offset

    def handle(self, given: Input) -> bool:
        """The wheel, the bar, Page Up and Page Down."""
        y = given.position[1] if given.position else 0
        if given.means("scroll"):
            self.scroll_to(self.offset + given.wheel * WHEEL_STEP * self._scale)
        elif step := given.step("page_up", "page_down"):
            self.scroll_to(self.offset + step * self._track.height * 0.85)
        elif self.limit and given.clicks(self._track.inflate(2 * self._track.width, 0)):
            thumb = self._thumb()
            self._grip = y - thumb.top if thumb.top <= y < thumb.bottom else thumb.height // 2
            self._drag(y - self._grip)
        elif self._grip is not None and given.means("point"):
            self._drag(y - self._grip)
        elif self._grip is not None and given.means("release"):
            self._grip = None
        else:
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        if self.limit:
            colour = canvas.theme.faint if self._grip is None else canvas.theme.dim
            canvas.box(self._track, canvas.theme.raised, self._track.width, alpha=150)
            canvas.box(self._thumb(), colour, self._track.width)

    def _thumb(self) -> pygame.Rect:
        track = self._track
        height = min(track.height, max(round(36 * self._scale), track.height**2 // self._content))
        top = track.top + (track.height - height) * self.offset // self.limit
        return pygame.Rect(track.left, top, track.width, height)

    def _drag(self, thumb_top: int) -> None:
        if self.limit:
            travel = max(1, self._track.height - self._thumb().height)
            self.scroll_to((thumb_top - self._track.top) / travel * self.limit)


class TextBox(Widget):
    """Paragraphs that scroll. It never takes the focus: its owner offers it each input first."""

    def __init__(
        self,
        canvas: Canvas,
        area: pygame.Rect,
        font: Font,
        paragraphs: Sequence[tuple[str, Colour]],
        at_end: bool = False,
        centred: bool = False,
    ) -> None:
        super().__init__(area)
        self.enabled, self.font, self.scroller = False, font, Scroller()
        self._centred = centred
        self.lines = [(line, ink) for text, ink in paragraphs for line in font.wrap(text, area.w)]
        self.scroller.fit(canvas, area, len(self.lines) * font.height)
        self.scroller.scroll_to(self.scroller.limit if at_end else 0)

    def handle(self, given: Input) -> bool:
        if (step := given.step("up", "down")) and self.scroller.limit:
            self.scroller.scroll_to(self.scroller.offset + 2 * step * self.font.height)
            return True
        return self.scroller.handle(given)

    def draw(self, canvas: Canvas) -> None:
        rows = list(self.scroller.rows(len(self.lines), self.font.height))
        canvas.announce(" ".join(self.lines[index][0] for index, _ in rows))
        with canvas.clipped(self.rect):
            for index, y in rows:
                text, ink = self.lines[index]
                if self._centred:
                    canvas.write(text, self.font, ink, midtop=(self.rect.centerx, y))
                else:
                    canvas.write_lines([text], self.font, ink, self.rect.left, y, self.rect.width)
        self.scroller.draw(canvas)
