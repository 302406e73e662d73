"""What a page is built on."""

from dataclasses import dataclass
from pathlib import Path

import pygame
from pygame_gui import UIManager

from moonkeep.drawing import fonts
from moonkeep.ui import paint, theme
from moonkeep.ui.lettering import Font
from moonkeep.ui.theme import Colour


@dataclass(frozen=True)
class Canvas:
    """Sizes given to it are for a window of 1280 by 720. Places are in real pixels."""

    surface: pygame.Surface
    """The backdrop, on which a page paints whatever does not change."""
    manager: UIManager
    game_face: Path

    @property
    def rect(self) -> pygame.Rect:
        return self.surface.get_rect()

    @property
    def scale(self) -> float:
        return theme.scale(self.surface.size)

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def font(self, size: float, face: Path = fonts.REGULAR) -> Font:
        return Font(max(11, self.px(size)), face)

    def write(self, text: str, font: Font, colour: Colour, **place: tuple[int, int]) -> pygame.Rect:
        """One line, at a `place` such as `topleft=(x, y)`."""
        line = font.render(text, colour)
        rect = line.get_rect(**place)
        self.surface.blit(line, rect)
        return rect

    def write_lines(self, lines: list[str], font: Font, colour: Colour, x: int, y: int) -> int:
        """Returns the y below the last line."""
        for line in lines:
            y = self.write(line, font, colour, topleft=(x, y)).bottom
        return y

    def panel(self, width: float, height: int) -> pygame.Rect:
        """A centred panel with `height` real pixels inside its margin, and that inside."""
        margin = self.px(28)
        inside = pygame.Rect(0, 0, self.panel_width(width), height)
        inside.center = self.rect.center
        outside = inside.inflate(2 * margin, 2 * margin)
        paint.box(self.surface, outside, theme.PANEL, self.px(14))
        paint.box(self.surface, outside, theme.EDGE, self.px(14), outline=1)
        return inside

    def panel_width(self, width: float) -> int:
        return min(self.px(width), self.rect.width - self.px(96))

    def hint(self, key: str, meaning: str, x: int, y: int) -> int:
        """A key's cap and what it does, centred on `y`. Returns the x for the next hint."""
        font = self.font(14)
        cap = pygame.Rect(x, 0, font.width(key) + self.px(14), font.height + self.px(4))
        cap.centery = y
        paint.box(self.surface, cap, theme.RAISED, self.px(5), alpha=220)
        self.write(key, font, theme.TEXT, center=cap.center)
        words = self.write(meaning, font, theme.DIM, midleft=(cap.right + self.px(7), y))
        return words.right + self.px(20)
