"""Where the game's picture lies in the window, and how large things are drawn there."""

import math
from dataclasses import dataclass
from pathlib import Path

import pygame

from moonkeep.kinds.kit.geometry import Box, Point, Size
from moonkeep.ui import theme
from moonkeep.ui.lettering import Font

# Whole zooms keep every pixel square, which is worth this much of the window.
LEAST_SHARE_FOR_WHOLE_ZOOM = 0.85


@dataclass(frozen=True)
class Viewport:
    rect: pygame.Rect
    zoom: float
    face: Path
    text_size: float

    @classmethod
    def fit(cls, window: Size, game: Size, face: Path, text_size: float) -> "Viewport":
        zoom = min(window[0] / game[0], window[1] / game[1])
        if math.floor(zoom) >= zoom * LEAST_SHARE_FOR_WHOLE_ZOOM:
            zoom = math.floor(zoom)
        width, height = round(game[0] * zoom), round(game[1] * zoom)
        rect = pygame.Rect((window[0] - width) // 2, (window[1] - height) // 2, width, height)
        return cls(rect, zoom, face, text_size)

    def px(self, length: float) -> int:
        """A length that was chosen for a picture of 1280 by 720."""
        return max(1, round(length * theme.scale(self.rect.size)))

    def font(self, size: float) -> Font:
        return Font(self.px(size * self.text_size), self.face)

    def to_window(self, point: Point, camera: float = 0) -> tuple[int, int]:
        # Rounded apart, so that whatever stands still scrolls as one with the background.
        x = round(point[0] * self.zoom) - round(camera * self.zoom)
        return self.rect.x + x, self.rect.y + round(point[1] * self.zoom)

    def to_rect(self, box: Box, camera: float = 0) -> pygame.Rect:
        size = round(box.width * self.zoom), round(box.height * self.zoom)
        return pygame.Rect(self.to_window((box.x, box.y), camera), size)

    def to_room(self, position: tuple[int, int], camera: float) -> Point:
        x, y = position[0] - self.rect.x, position[1] - self.rect.y
        return x / self.zoom + camera, y / self.zoom
