"""One frame in the window: where the game's picture lies, and how large things are drawn there."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pygame

from moonkeep.drawing.theme import Colour
from moonkeep.drawing.typesetting import Font
from moonkeep.kinds.kit.geometry import Box, Point
from moonkeep.kinds.kit.shot import Shot
from moonkeep.kinds.kit.window.tiles import Tiles
from moonkeep.ui.canvas import Canvas, Position, Size, rendered

# Whole zooms keep every pixel square, which is worth this much of the window.
LEAST_SHARE_FOR_WHOLE_ZOOM = 0.85


def fit(window: pygame.Rect, game: Size) -> tuple[pygame.Rect, float]:
    """The picture's place and its zoom."""
    zoom = min(window.width / game[0], window.height / game[1])
    if math.floor(zoom) >= zoom * LEAST_SHARE_FOR_WHOLE_ZOOM:
        zoom = math.floor(zoom)
    width, height = round(game[0] * zoom), round(game[1] * zoom)
    corner = (window.width - width) // 2, (window.height - height) // 2
    return pygame.Rect(corner, (width, height)), zoom


@dataclass(frozen=True)
class Frame(Canvas):
    """A canvas whose `rect` is the game's picture. The last one drawn is what a player aims at."""

    picture: pygame.Rect
    zoom: float
    text_size: float
    shot: Shot
    tiles: Tiles

    @property
    def rect(self) -> pygame.Rect:
        return self.picture

    @property
    def size(self) -> Point:
        """In the game's pixels."""
        return self.rect.width / self.zoom, self.rect.height / self.zoom

    def font(self, size: float, face: Path | None = None) -> Font:
        return super().font(size * self.text_size, face or self.theme.game_face)

    def to_window(self, point: Point) -> Position:
        # Rounded apart, so that whatever stands still scrolls as one with the background.
        # The nudge keeps a panel still, whose places have had the camera's added to them.
        zoom, (left, top) = self.zoom, self.shot.origin
        x = round(point[0] * zoom + 1e-3) - round(left * zoom)
        return self.rect.x + x, self.rect.y + round(point[1] * zoom + 1e-3) - round(top * zoom)

    def to_rect(self, box: Box) -> pygame.Rect:
        size = round(box.width * self.zoom), round(box.height * self.zoom)
        return pygame.Rect(self.to_window((box.x, box.y)), size)

    def to_room(self, position: Position) -> Point:
        x, y = position[0] - self.rect.x, position[1] - self.rect.y
        return x / self.zoom + self.shot.origin[0], y / self.zoom + self.shot.origin[1]

    def paragraph(
        self, text: str, size: int, colour: Colour, room: Size, centred: bool = True
    ) -> pygame.Surface:
        return rendered(Font.paragraph, self.font(size), text, colour, room, centred)

    def plate(self, rect: pygame.Rect) -> None:
        """What words stand on, so that they read over any picture."""
        self.box(rect, self.theme.background, self.px(8), alpha=225)

    def marker(self, centre: Position, colour: Colour) -> None:
        self.dot(centre, self.theme.background, self.px(9))
        self.dot(centre, colour, self.px(6))


def clear_of(rect: pygame.Rect, taken: Sequence[pygame.Rect], bounds: pygame.Rect) -> pygame.Rect:
    """`rect` inside `bounds`, moved as little as will keep it off the others, if anything will."""
    rect = rect.clamp(bounds)
    places = [rect]
    for other in taken:
        places += [rect.move_to(bottom=other.top), rect.move_to(top=other.bottom)]
        places += [rect.move_to(right=other.left), rect.move_to(left=other.right)]
    free = (place for place in places if bounds.contains(place) and place.collidelist(taken) < 0)
    return min(free, key=lambda place: abs(place.x - rect.x) + abs(place.y - rect.y), default=rect)
