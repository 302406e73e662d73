"""What every screen and widget draws on: a surface, with the theme and the scale."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any

import pygame
from PIL import Image

from moonkeep.drawing.cache import MEGABYTE, Cache, bytes_of
from moonkeep.drawing.lines import is_right_to_left
from moonkeep.drawing.nine_slice import stretched, zoom_within, zoomed
from moonkeep.drawing.theme import Colour, FrameRole, NineSlice, Picture, Theme
from moonkeep.drawing.typesetting import Font
from moonkeep.ui.announcements import Announcement

Position = tuple[int, int]
Size = tuple[int, int]

OVERSAMPLING = 4
SMALLEST_FONT = 11
# How far a label's type shrinks to fit, before its end is cut off.
SHRINKING = (1, 0.9, 0.8, 0.7)

_LIT: dict[FrameRole, FrameRole] = {"button": "button_lit", "card": "card_lit", "slot": "slot_lit"}


@cache
def _surfaces() -> Cache[pygame.Surface]:
    return Cache(4 * MEGABYTE, bytes_of)


def scale_for(size: Size) -> float:
    """What to multiply a length by that was chosen for a window of 1280 by 720."""
    return max(0.66, min(size[0] / 1280, size[1] / 720))


def menu_button(size: Size) -> pygame.Rect:
    """The top right corner, where the shell draws its button over every screen."""
    side, margin = round(40 * scale_for(size)), round(12 * scale_for(size))
    return pygame.Rect(size[0] - side - margin, margin, side, side)


def ending_bar(size: Size) -> pygame.Rect:
    """The strip that the shell covers once a game is over."""
    height = round(96 * scale_for(size))
    return pygame.Rect(0, size[1] - height, size[0], height)


def surface_of(picture: Image.Image) -> pygame.Surface:
    if not (picture.width and picture.height):
        return pygame.Surface(picture.size, pygame.SRCALPHA)
    if picture.mode == "RGB":
        return pygame.image.frombuffer(picture.tobytes(), picture.size, "RGB").convert()
    return pygame.image.frombuffer(picture.tobytes(), picture.size, "RGBA").convert_alpha()


def rendered(draw: Callable[..., Image.Image], *arguments: Hashable) -> pygame.Surface:
    """What `draw(*arguments)` makes with Pillow, kept for the next frame. Do not change it."""
    return _surfaces().get((draw, arguments), lambda: surface_of(draw(*arguments)))


def forget_rendered() -> None:
    """After an author has edited a font."""
    _surfaces.cache_clear()


def end_frame() -> None:
    _surfaces().trim()


@dataclass(frozen=True)
class Canvas:
    """`px` and `font` take lengths for a window of 1280 by 720. All else is in real pixels.

    A `place` is named as a Rect's attribute is: `center=(x, y)`.
    """

    surface: pygame.Surface
    theme: Theme
    window: Size | None = field(default=None, kw_only=True)
    """The size that sets its scale, where that is not its own."""
    written: list[pygame.Rect] = field(default_factory=list, kw_only=True)
    """Where `blit` and `write` have drawn."""
    announced: list[Announcement] = field(default_factory=list, kw_only=True)

    @property
    def rect(self) -> pygame.Rect:
        return self.surface.get_rect()

    @property
    def scale(self) -> float:
        return scale_for(self.window or self.rect.size)

    def px(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def font(self, size: float, face: Path | None = None) -> Font:
        face = face or self.theme.menu_face
        return Font(self.theme.font_size(max(SMALLEST_FONT, self.px(size)), face), face)

    def fitted(
        self, text: str, size: float, width: int, face: Path | None = None
    ) -> tuple[str, Font]:
        """One line that is no wider than `width`, in whatever language and face."""
        for share in SHRINKING:
            if (font := self.font(size * share, face)).width(text) <= width:
                return text, font
        return font.shorten(text, max(1, width)), font

    @property
    def art_zoom(self) -> float:
        """Of the theme's pictures."""
        (width, height), size = self.window or self.rect.size, self.theme.size
        return min(width / size[0], height / size[1])

    def art(self, picture: Picture, room: Size) -> pygame.Surface:
        """One of the theme's pictures, shrunk if it would not fit in `room`."""
        most = min(room[0] / picture.image.width, room[1] / picture.image.height)
        return rendered(zoomed, picture, zoom_within(self.art_zoom, most))

    def above(self, y: int) -> "Canvas":
        """Its top part, at the same scale."""
        part = self.surface.subsurface(self.rect.move_to(height=y))
        window = self.window or self.rect.size
        return Canvas(part, self.theme, window=window, announced=self.announced)

    def announce(self, text: str, key: Hashable = None, news: bool = False) -> None:
        """Call it in every frame that shows `text`. Self-voicing reads it when it first appears."""
        if text:
            self.announced.append(Announcement(text, key, news))

    def blit(self, picture: pygame.Surface, **place: Any) -> pygame.Rect:
        rect = picture.get_rect(**place)
        self.written.append(self.surface.blit(picture, rect))
        return rect

    def write(self, text: str, font: Font, colour: Colour, **place: Any) -> pygame.Rect:
        return self.blit(rendered(Font.render, font, text, colour), **place)

    def write_lines(
        self, lines: Sequence[str], font: Font, colour: Colour, x: int, y: int, width: int = 0
    ) -> int:
        """Returns the y below the last line. Right-to-left lines end at `width`, if it is given."""
        for line in lines:
            indent = width - font.width(line) if width and is_right_to_left(line) else 0
            y = self.write(line, font, colour, topleft=(x + indent, y)).bottom
        return y

    def tag(self, text: str, font: Font, padding: Size, **place: Any) -> pygame.Rect:
        """Where a box around `text` would lie. Nothing is drawn."""
        return pygame.Rect(0, 0, font.width(text), font.height).inflate(padding).move_to(**place)

    def box(
        self, rect: pygame.Rect, colour: Colour, radius: int = 0, alpha: int = 255, outline: int = 0
    ) -> None:
        """A smoothly rounded rectangle: filled, or only its `outline`."""
        if min(rect.size) > 0:
            radius = min(round(radius * self.theme.rounding), min(rect.size) // 2)
            shape = rect.size, colour, radius, alpha, outline
            self.surface.blit(_surfaces().get(shape, partial(_box, *shape)), rect)

    def framed(
        self, role: FrameRole, rect: pygame.Rect, padding: int, overhang: int = 0, lit: bool = False
    ) -> FrameRole | None:
        """Draws the theme's frame for `role`, if it has one, and returns which it drew.

        Its border may take `padding` inside `rect` and `overhang` outside, and shrinks to that.
        """
        frames = self.theme.frames
        drawn = _LIT[role] if lit and _LIT[role] in frames else role
        if drawn not in frames or min(rect.size) < 2:
            return None
        frame, padding = frames[drawn], min(padding, min(rect.size) // 2 - 1)
        thickest = max(1, *frame.border)
        zoom = zoom_within(self.art_zoom, (padding + overhang) / thickest)
        outer = rect.inflate([2 * max(0, round(thickest * zoom) - padding)] * 2)
        shape = frame, outer.size, zoom
        self.surface.blit(_surfaces().get(shape, partial(_frame, *shape)), outer)
        if lit and drawn == role:
            middle = outer.inflate([-round(thickest * zoom * 0.8)] * 2)
            self.box(middle, self.theme.on(role, self.theme.accent), self.px(6), outline=self.px(3))
        return drawn

    def panel(self, rect: pygame.Rect, radius: int, alpha: int = 255) -> None:
        if not self.framed("panel", rect, self.px(11), overhang=min(rect.height // 8, self.px(28))):
            self.box(rect, self.theme.panel, radius, alpha)
            self.box(rect, self.theme.edge, radius, outline=1)

    def veil(self, alpha: int) -> None:
        shade = pygame.Surface(self.surface.size, pygame.SRCALPHA)
        shade.fill((*self.theme.background, alpha))
        self.surface.blit(shade)

    def dot(self, centre: Sequence[float], colour: Colour, radius: float) -> None:
        pygame.draw.aacircle(self.surface, colour, centre, radius)

    def arrow(self, rect: pygame.Rect, colour: Colour, degrees: float) -> None:
        """A triangle in the middle of `rect`. At 0 degrees it points right, at 90 down."""
        tip = pygame.Vector2(min(rect.size) / 4, 0)
        corners = [rect.center + tip.rotate(degrees + turn) for turn in (0, 120, 240)]
        pygame.draw.polygon(self.surface, colour, corners)
        pygame.draw.aalines(self.surface, colour, True, corners)

    @contextmanager
    def clipped(self, rect: pygame.Rect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(before.clip(rect))
        try:
            yield
        finally:
            self.surface.set_clip(before)


def _frame(frame: NineSlice, size: Size, zoom: float) -> pygame.Surface:
    surface = surface_of(stretched(frame, size, zoom))
    surface.set_alpha(255, pygame.RLEACCEL)
    return surface


def _box(size: Size, colour: Colour, radius: int, alpha: int, outline: int) -> pygame.Surface:
    shape = pygame.Surface(size, pygame.SRCALPHA)
    pygame.draw.rect(shape, (*colour, alpha), shape.get_rect(), outline)
    large = pygame.Surface([2 * radius * OVERSAMPLING] * 2, pygame.SRCALPHA)
    large.fill((*colour, 0))
    centre = large.get_rect().center
    pygame.draw.circle(large, (*colour, alpha), centre, centre[0], outline * OVERSAMPLING)
    disc = pygame.transform.smoothscale(large, (2 * radius, 2 * radius))
    for right, low in ((0, 0), (0, 1), (1, 0), (1, 1)):
        corner = pygame.Rect(right * (size[0] - radius), low * (size[1] - radius), radius, radius)
        shape.fill((0, 0, 0, 0), corner)
        quarter = (right * radius, low * radius, radius, radius)
        shape.blit(disc, corner, quarter, pygame.BLEND_RGBA_MAX)
    shape.set_alpha(255, pygame.RLEACCEL)  # most of it is solid or clear, which then costs little
    return shape
