"""Draws the game's screen in the window: its pictures stretched, and its text at full sharpness."""

from dataclasses import replace

import pygame
from PIL import Image

from moonkeep.core.game import Game
from moonkeep.drawing.cache import MEGABYTE, Cache, bytes_of
from moonkeep.drawing.decoding import MAX_PIXELS
from moonkeep.kinds.instead.page import Mark, Page, PageLayout
from moonkeep.kinds.instead.recipes import Recipe, Step, chain, distrusting, read_recipe
from moonkeep.kinds.instead.renderer import renderer_of
from moonkeep.kinds.instead.theme import Box
from moonkeep.kinds.instead.view import View
from moonkeep.ui.canvas import Position, Size, surface_of

BYTES_KEPT = 32 * MEGABYTE
UNSMOOTHED = 2
_OVERLAY_VERBS = ("draw", "compose", "paste", "fill", "tint")
_Converted = tuple[Image.Image, pygame.Surface]


class Stage:
    """Places are in the window's pixels from the corner of `rect`, unless they are the theme's."""

    def __init__(self, game: Game) -> None:
        self._game, self._size = game, game.manifest.size
        self.rect, self.scale = pygame.Rect((0, 0), self._size), 1.0
        self.spread: PageLayout | None = None
        """None while the game draws all of the screen."""
        self.problems: list[str] = []
        self._recipe: Recipe = []
        self._steps: list[Step] = []
        self._laid_out: object = None
        self._last_spread: PageLayout | None = None
        self._scenes = -1
        self._sprites: dict[str, int] = {}
        self._overlay: tuple[int, Mark] | None = None
        self._smooth = not int(game.config["theme"]["scr.gfx.scalable"]) & UNSMOOTHED
        # Each picture is kept with its surface, so that its id cannot pass to another.
        self._surfaces = Cache[_Converted](BYTES_KEPT, lambda pair: sum(map(bytes_of, pair)))

    def fit(self, room: pygame.Rect) -> None:
        self.scale = min(room.width / self._size[0], room.height / self._size[1])
        size = [round(side * self.scale) for side in self._size]
        self.rect = pygame.Rect((0, 0), size).move_to(center=room.center)

    def local(self, position: Position) -> Position:
        return position[0] - self.rect.x, position[1] - self.rect.y

    def in_theme(self, place: Position) -> Position:
        return int(place[0] / self.scale), int(place[1] / self.scale)

    @distrusting()
    def arrange(self, view: View, line: str, text_size: float) -> None:
        """`line` is what stands after a parser's prompt."""
        self._recipe = recipe = read_recipe(view.screen)
        self._steps = first, *later = chain(recipe)
        if view.direct or first.verb != "page" or any(s.verb not in _OVERLAY_VERBS for s in later):
            self.spread = None
            return
        words, _, *places = first.sources
        self._sprites = dict(zip(first.text.split(" ")[1:], places, strict=True))
        sizes = [image.size for image in map(self._sprite, self._sprites) if image]
        layout = recipe[words].key, sizes, line, self.scale, text_size, view.scenes
        if layout != self._laid_out:
            page = Page.read(recipe[words].text)
            page = replace(page, inventory=page.with_line(line))
            assets = renderer_of(self._game).assets
            spread = PageLayout(
                page, self._game.config, assets, self._sprite, self.scale, text_size
            )
            spread.scroll_on_from(self._last_spread, view.scenes != self._scenes)
            self._laid_out, self._last_spread, self._scenes = layout, spread, view.scenes
            self.problems = spread.problems
        self.spread = self._last_spread

    def draw(self, surface: pygame.Surface, lit: set[int], ms: float) -> float | None:
        """Returns the milliseconds until a GIF moves on."""
        self._surfaces.trim()
        if not self._steps:
            return None
        renderer, (first, *later) = renderer_of(self._game), self._steps
        picture = renderer.render(self._recipe, first.sources[1] if self.spread else -1)
        whole = self._stretched(0, 0, picture.size)
        self._blit(surface, [Mark(picture, whole, whole)], opaque=True)
        if not self.spread:
            return None
        marks, wait = self.spread.marks(lit, ms)
        if later and (not self._overlay or self._overlay[0] != later[-1].key):
            picture, corner = renderer.overlay(self._recipe, later)
            self._overlay = later[-1].key, Mark(picture, Box(*corner, *picture.size), whole)
        if later and self._overlay:
            picture, (x, y, *_), _ = self._overlay[1]
            marks.append(Mark(picture, self._stretched(x, y, picture.size), whole))
        self._blit(surface, marks)
        return wait

    def cursor(self, recipe: str) -> pygame.Surface | None:
        picture = renderer_of(self._game).render(read_recipe(recipe))
        if picture.size == (1, 1):
            return None
        return self._surface(picture, self._stretched(0, 0, picture.size)[2:])

    def _sprite(self, name: str) -> Image.Image | None:
        place = self._sprites.get(name)
        return None if place is None else renderer_of(self._game).render(self._recipe, place)

    def _stretched(self, x: int, y: int, size: Size) -> Box:
        width, height = (max(1, round(side * self.scale)) for side in size)
        return Box(round(x * self.scale), round(y * self.scale), width, height)

    def _blit(self, surface: pygame.Surface, marks: list[Mark], opaque: bool = False) -> None:
        for image, box, clip in marks:
            shown = pygame.Rect(box).clip(clip).clip((0, 0), self.rect.size)
            # A picture that the scale makes enormous is left out, and costs no memory.
            if shown and box.width * box.height <= 2 * MAX_PIXELS:
                picture = self._surface(image, (box.width, box.height), opaque)
                surface.blit(picture, shown.move(self.rect.topleft), shown.move(-box.x, -box.y))

    def _surface(self, image: Image.Image, size: Size, opaque: bool = False) -> pygame.Surface:
        def convert() -> _Converted:
            shown = image.convert("RGB") if opaque and image.mode != "RGB" else image
            # pygame is quicker, but darkens what it shrinks.
            if size[0] < image.width and self._smooth and not opaque:
                shown = shown.resize(size, Image.Resampling.BILINEAR)
            surface = surface_of(shown)
            stretch = pygame.transform.smoothscale if self._smooth else pygame.transform.scale
            return image, surface if surface.size == size else stretch(surface, size)

        return self._surfaces.get((id(image), size, opaque), convert)[1]
