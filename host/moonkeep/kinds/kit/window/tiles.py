"""Draws the game's pictures at the window's resolution."""

from functools import partial
from itertools import product
from typing import Any

import pygame

from moonkeep.drawing.cache import MEGABYTE, Cache, bytes_of
from moonkeep.drawing.pictures import Cel, Edges, Pictures
from moonkeep.drawing.styles import NO_WASH, PLAIN, Style, styled_part, turned_edges
from moonkeep.ui.canvas import Position, Size, surface_of

TILE = 256
LARGEST_UNTILED = 512
BYTES_KEPT = 88 * MEGABYTE
# Scaling a whole picture beats scaling its tiles, until most of it lies out of sight.
MOST_PIXELS_STRETCHED = 6_000_000

Tile = tuple[pygame.Surface, Position] | None
Wash = tuple[int, int, int, int]


class Tiles:
    """Scales tile by tile and keeps what was drawn lately, so any room fits in memory."""

    def __init__(self, pictures: Pictures) -> None:
        self.pictures = pictures
        self._drawn = Cache[Tile](BYTES_KEPT, lambda tile: bytes_of(tile and tile[0]))

    def begin_frame(self) -> None:
        self._drawn.trim()

    def draw(
        self,
        surface: pygame.Surface,
        cel: Cel,
        rect: pygame.Rect,
        style: Style = PLAIN,
        changing: frozenset[str] = frozenset(),
    ) -> None:
        """What is `changing` lasts one frame. It is not kept, or it would oust the rest."""
        size, clip = rect.size, surface.get_clip().move(-rect.x, -rect.y)
        left, top, right, bottom = turned_edges(size, style.rotation)
        seen = clip.clip(left, top, right - left, bottom - top)
        if not (seen and rect):
            return
        is_simple = style.smooth and not (style.rotation or style.mask)
        if "zoom" in changing and is_simple and size[0] * size[1] <= MOST_PIXELS_STRETCHED:
            self._stretch(surface, cel, rect, style.wash)
            return
        side = TILE if max(size) > LARGEST_UNTILED else 2 * LARGEST_UNTILED
        columns = range(seen.left - (seen.left - left) % side, seen.right, side)
        rows = range(seen.top - (seen.top - top) % side, seen.bottom, side)
        get = self._make if changing else self._get
        if changing & {"zoom", "rotation"}:
            get = self._render
        for y, x in product(rows, columns):
            if tile := get(cel, style, size, (x, y, min(x + side, right), min(y + side, bottom))):
                surface.blit(tile[0], rect.move(tile[1]))

    def _stretch(self, surface: pygame.Surface, cel: Cel, rect: pygame.Rect, wash: Wash) -> None:
        """Ten times as fast as Pillow, and a little softer."""

        def premultiplied() -> Tile:  # or clear pixels' colours would bleed into the edges
            picture = self.pictures.get(cel)
            return (surface_of(picture).premul_alpha(), (0, 0)) if picture else None

        if whole := self._drawn.get(cel, premultiplied):
            stretched = pygame.transform.smoothscale(whole[0], rect.size)
            if wash != NO_WASH:
                dimmed = [part * wash[3] // 255 for part in wash[:3]]
                stretched.fill([*dimmed, wash[3]], special_flags=pygame.BLEND_RGBA_MULT)
            surface.blit(stretched, rect, special_flags=pygame.BLEND_PREMULTIPLIED)

    def _get(self, *tile: Any) -> Tile:
        return self._drawn.get(tile, partial(self._make, *tile))

    def _make(self, cel: Cel, style: Style, size: Size, edges: Edges) -> Tile:
        """From the clean tile, so that a fade or a change of tint scales nothing again."""
        if style.wash == NO_WASH:
            return self._render(cel, style, size, edges)
        if (clean := self._get(cel, style._replace(wash=NO_WASH), size, edges)) is None:
            return None
        return _washed(clean[0].copy(), style.wash), clean[1]

    def _render(self, cel: Cel, style: Style, size: Size, edges: Edges) -> Tile:
        """Trimmed to what shows, and with no needless alpha, to save time each frame."""
        image = styled_part(self.pictures, cel, style._replace(wash=NO_WASH), size, edges)
        if image is None or (shown := image.getbbox()) is None:
            return None
        image = image.crop(shown)
        surface = pygame.image.frombuffer(image.tobytes(), image.size, "RGBA")
        is_opaque = image.getchannel("A").getextrema() == (255, 255)
        surface = surface.convert() if is_opaque else surface.convert_alpha()
        return _washed(surface, style.wash), (edges[0] + shown[0], edges[1] + shown[1])


def _washed(surface: pygame.Surface, wash: Wash) -> pygame.Surface:
    if wash[3] < NO_WASH[3] and not surface.get_flags() & pygame.SRCALPHA:
        surface = surface.convert_alpha()
    if wash != NO_WASH:
        surface.fill(wash, special_flags=pygame.BLEND_RGBA_MULT)
    return surface
