"""Draws the game's pictures at the window's resolution."""

from functools import partial
from itertools import product
from typing import Any

import pygame

from moonkeep.drawing.cache import MEGABYTE, Cache
from moonkeep.drawing.pictures import Cel, Edges, Pictures, pictures_of
from moonkeep.drawing.styles import NO_WASH, PLAIN, Style, styled_part, turned_edges
from moonkeep.ui.canvas import Position, Size

TILE = 256
BYTES_KEPT = 56 * MEGABYTE

Tile = tuple[pygame.Surface, Position] | None


class Tiles:
    """Scales tile by tile and keeps what was drawn lately, so any room fits in memory."""

    def __init__(self, pictures: Pictures) -> None:
        self._pictures, self._drawn = pictures, Cache(BYTES_KEPT, _bytes_in)

    @property
    def pictures(self) -> Pictures:
        """Those of the player's language, which the menu may have changed."""
        assets = self._pictures.assets
        if self._pictures.language != assets.language:
            self._pictures, self._drawn = pictures_of(assets), Cache(BYTES_KEPT, _bytes_in)
        return self._pictures

    def begin_frame(self) -> None:
        self._drawn.trim()

    def draw(
        self, surface: pygame.Surface, cel: Cel, rect: pygame.Rect, style: Style = PLAIN
    ) -> None:
        size, clip = rect.size, surface.get_clip().move(-rect.x, -rect.y)
        left, top, right, bottom = turned_edges(size, style.rotation)
        seen = clip.clip(left, top, right - left, bottom - top)
        if not (seen and rect):
            return
        columns = range(seen.left - (seen.left - left) % TILE, seen.right, TILE)
        rows = range(seen.top - (seen.top - top) % TILE, seen.bottom, TILE)
        for y, x in product(rows, columns):
            edges = x, y, min(x + TILE, right), min(y + TILE, bottom)
            if tile := self._get(cel, style, size, edges):
                surface.blit(tile[0], rect.move(tile[1]))

    def _get(self, *tile: Any) -> Tile:
        return self._drawn.get(tile, partial(self._make, *tile))

    def _make(self, cel: Cel, style: Style, size: Size, edges: Edges) -> Tile:
        """Trimmed to what shows, and with no needless alpha, to save time each frame."""
        if style.wash != NO_WASH:
            clean = self._get(cel, style._replace(wash=NO_WASH), size, edges)
            return clean and (_washed(clean[0], style.wash), clean[1])
        image = styled_part(self.pictures, cel, style, size, edges)
        if image is None or (shown := image.getbbox()) is None:
            return None
        image = image.crop(shown)
        surface = pygame.image.frombuffer(image.tobytes(), image.size, "RGBA")
        opaque = image.getchannel("A").getextrema() == (255, 255)
        corner = edges[0] + shown[0], edges[1] + shown[1]
        return surface.convert() if opaque else surface.convert_alpha(), corner


def _bytes_in(tile: Tile) -> int:
    return 4 * tile[0].width * tile[0].height if tile else 0


def _washed(clean: pygame.Surface, wash: tuple[int, int, int, int]) -> pygame.Surface:
    """From the clean tile, so that a fade or a change of tint scales nothing again."""
    washed = clean.convert_alpha() if wash[3] < NO_WASH[3] else clean.copy()
    washed.fill(wash, special_flags=pygame.BLEND_RGBA_MULT)
    return washed
