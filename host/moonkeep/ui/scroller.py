"""A scroll position and its bar, for content that is drawn only where it shows."""

import pygame

from moonkeep.ui import paint, theme

WHEEL_STEP = 72


class Scroller:
    def __init__(self) -> None:
        self.offset = 0
        self._track = pygame.Rect()
        self._content, self._scale = 0, 1.0
        self._grip: int | None = None

    def fit(self, track: pygame.Rect, content: int, scale: float) -> None:
        """`track` is as tall as what shows of the `content` pixels."""
        self._track, self._content, self._scale = track, content, scale
        self.scroll_to(self.offset)

    @property
    def limit(self) -> int:
        return max(0, self._content - self._track.height)

    def scroll_to(self, offset: float) -> None:
        self.offset = max(0, min(round(offset), self.limit))

    def reveal(self, top: int, bottom: int) -> None:
        self.scroll_to(min(top, max(self.offset, bottom - self._track.height)))

    def handle(self, event: pygame.Event) -> bool:
        """The wheel, the bar, Page Up and Page Down."""
        page = self._track.height * 0.85
        match event.type:
            case pygame.MOUSEWHEEL:
                self.scroll_to(self.offset - event.precise_y * WHEEL_STEP * self._scale)
            case pygame.KEYDOWN if event.key in (pygame.K_PAGEUP, pygame.K_PAGEDOWN):
                self.scroll_to(self.offset + (page if event.key == pygame.K_PAGEDOWN else -page))
            case pygame.MOUSEBUTTONDOWN if self._grabs(event):
                thumb, y = self._thumb(), event.pos[1]
                self._grip = y - thumb.top if thumb.top <= y < thumb.bottom else thumb.height // 2
                self._drag(y - self._grip)
            case pygame.MOUSEMOTION if self._grip is not None:
                self._drag(event.pos[1] - self._grip)
            case pygame.MOUSEBUTTONUP if self._grip is not None:
                self._grip = None
            case _:
                return False
        return True

    def draw(self, surface: pygame.Surface) -> None:
        if self.limit:
            colour = theme.FAINT if self._grip is None else theme.DIM
            paint.box(surface, self._track, theme.RAISED, self._track.width, alpha=150)
            paint.box(surface, self._thumb(), colour, self._track.width)

    def _grabs(self, event: pygame.Event) -> bool:
        near = self._track.inflate(2 * self._track.width, 0).collidepoint(event.pos)
        return bool(self.limit and near and event.button == pygame.BUTTON_LEFT)

    def _thumb(self) -> pygame.Rect:
        track = self._track
        height = min(track.height, max(round(36 * self._scale), track.height**2 // self._content))
        top = track.top + (track.height - height) * self.offset // self.limit
        return pygame.Rect(track.left, top, track.width, height)

    def _drag(self, thumb_top: int) -> None:
        if self.limit:
            travel = max(1, self._track.height - self._thumb().height)
            self.scroll_to((thumb_top - self._track.top) / travel * self.limit)
