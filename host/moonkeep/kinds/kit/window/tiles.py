"""Draws the game's pictures at the window's resolution."""

from functools import partial
from itertools import product

import pygame
from PIL import Image

from moonkeep.drawing.cache import Cache
from moonkeep.drawing.pictures import Cel, Pictures, scaled_part
from moonkeep.ui.canvas import Position, Size

TILE = 256

Tile = tuple[pygame.Surface, Position] | None


class Tiles:
    """Scales tile by tile and keeps only what the last frame drew, so any room fits in memory."""

    def __init__(self, pictures: Pictures) -> None:
        self.pictures = pictures
        self._drawn: Cache[Tile] = Cache(0, lambda _: 4 * TILE**2)

    def begin_frame(self) -> None:
        self._drawn.trim()

    def draw(self, surface: pygame.Surface, cel: Cel, rect: pygame.Rect) -> None:
        picture = self.pictures.get(cel)
        seen = rect.clip(surface.get_clip()).move(-rect.x, -rect.y)
        if picture is None or not seen:
            return
        columns = range(seen.left - seen.left % TILE, seen.right, TILE)
        rows = range(seen.top - seen.top % TILE, seen.bottom, TILE)
        for left, top in product(columns, rows):
            make = partial(_tile, picture, rect.size, left, top)
            if tile := self._drawn.get((cel, rect.size, left, top), make):
                surface.blit(tile[0], rect.move(tile[1]))


def _tile(picture: Image.Image, size: Size, left: int, top: int) -> Tile:
    """Trimmed to what shows, and with no alpha where none is needed: both save time each frame."""
    edges = left, top, min(left + TILE, size[0]), min(top + TILE, size[1])
    image = scaled_part(picture, size, edges)
    alpha = image.getchannel("A")
    shown = alpha.getbbox()
    if shown is None:
        return None
    image = image.crop(shown)
    surface = pygame.image.frombuffer(image.tobytes(), image.size, "RGBA")
    opaque = alpha.getextrema() == (255, 255)
    return surface.convert() if opaque else surface.convert_alpha(), (
        left + shown[0],
        top + shown[1],
    )
