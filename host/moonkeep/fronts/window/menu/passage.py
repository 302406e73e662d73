"""Lines of text that scroll."""

from collections.abc import Sequence

import pygame

from moonkeep.fronts.window.menu.canvas import Canvas
from moonkeep.fronts.window.menu.controls import Control
from moonkeep.ui import keys
from moonkeep.ui.lettering import Font
from moonkeep.ui.scroller import Scroller
from moonkeep.ui.theme import Colour


class Passage(Control):
    """It never takes the focus: its page offers it every event first."""

    def __init__(
        self, canvas: Canvas, area: pygame.Rect, font: Font, lines: Sequence[tuple[str, Colour]]
    ) -> None:
        super().__init__(area)
        self.enabled, self._font, self.lines = False, font, lines
        self.scroller = Scroller()
        track = pygame.Rect(area.right + canvas.px(10), area.top, canvas.px(8), area.height)
        self.scroller.fit(track, len(lines) * font.height, canvas.scale)

    def handle(self, event: pygame.Event) -> bool:
        if keys.pressed(event, pygame.K_UP, pygame.K_DOWN) and self.scroller.limit:
            step = 2 * self._font.height * (1 if event.key == pygame.K_DOWN else -1)
            self.scroller.scroll_to(self.scroller.offset + step)
            return True
        return self.scroller.handle(event)

    def draw(self, surface: pygame.Surface) -> None:
        first, hidden = divmod(self.scroller.offset, self._font.height)
        count = self.rect.height // self._font.height + 2
        surface.set_clip(self.rect)
        for number, (text, colour) in enumerate(self.lines[first : first + count]):
            y = self.rect.top - hidden + number * self._font.height
            surface.blit(self._font.render(text, colour), (self.rect.left, y))
        surface.set_clip(None)
        self.scroller.draw(surface)
