"""Draws the game's pictures at the window's resolution."""

import math
from itertools import product

import pygame
from PIL import Image

from moonkeep.drawing.pictures import Cel, Pictures
from moonkeep.kinds.kit.geometry import Size

TILE = 256
# Below this zoom, uneven pixels look worse than soft ones.
LEAST_UNEVEN_ZOOM = 2

Tile = tuple[pygame.Surface, tuple[int, int]] | None
Key = tuple[Cel, Size, int, int]


class Tiles:
    """Scales tile by tile and keeps only what the last frame drew, so any room fits in memory."""

    def __init__(self, pictures: Pictures) -> None:
        self.pictures = pictures
        self._drawn: dict[Key, Tile] = {}
        self._drawn_before: dict[Key, Tile] = {}

    def begin_frame(self) -> None:
        self._drawn, self._drawn_before = {}, self._drawn

    def draw(self, surface: pygame.Surface, cel: Cel, rect: pygame.Rect) -> None:
        picture = self.pictures.get(cel)
        seen = rect.clip(surface.get_clip()).move(-rect.x, -rect.y)
        if picture is None or not seen:
            return
        columns = range(seen.left - seen.left % TILE, seen.right, TILE)
        rows = range(seen.top - seen.top % TILE, seen.bottom, TILE)
        for left, top in product(columns, rows):
            key = cel, rect.size, left, top
            if key in self._drawn_before:
                self._drawn[key] = self._drawn_before[key]
            elif key not in self._drawn:
                part = pygame.Rect(left, top, TILE, TILE).clip((0, 0), rect.size)
                self._drawn[key] = _tile(_scaled_part(picture, rect.size, part), part)
            if tile := self._drawn[key]:
                surface.blit(tile[0], rect.move(tile[1]))


def _scaled_part(picture: Image.Image, size: Size, part: pygame.Rect) -> Image.Image:
    across, down = picture.width / size[0], picture.height / size[1]
    left, right = part.left * across, min(part.right * across, picture.width)
    top, bottom = part.top * down, min(part.bottom * down, picture.height)
    if size == picture.size or size[1] >= picture.height * LEAST_UNEVEN_ZOOM:
        return picture.resize(part.size, Image.Resampling.NEAREST, (left, top, right, bottom))
    # Smoothing first converts all that it is given, so it gets only the part and a margin.
    margin = math.ceil(max(across, down)) + 1
    x, y = max(0, int(left) - margin), max(0, int(top) - margin)
    far = min(int(right) + margin, picture.width), min(int(bottom) + margin, picture.height)
    within = left - x, top - y, right - x, bottom - y
    return picture.crop((x, y, *far)).resize(part.size, Image.Resampling.HAMMING, within)


def _tile(image: Image.Image, part: pygame.Rect) -> Tile:
    """Trimmed to what shows, and with no alpha where none is needed: both save time each frame."""
    alpha = image.getchannel("A")
    shown = alpha.getbbox()
    if shown is None:
        return None
    image = image.crop(shown)
    surface = pygame.image.frombuffer(image.tobytes(), image.size, "RGBA")
    opaque = alpha.getextrema() == (255, 255)
    corner = part.x + shown[0], part.y + shown[1]
    return surface.convert() if opaque else surface.convert_alpha(), corner
