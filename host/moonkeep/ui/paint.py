"""Smooth shapes and backdrops, which pygame.draw alone would leave jagged."""

import random
from functools import lru_cache

import pygame

from moonkeep.ui import theme
from moonkeep.ui.theme import Colour

_OVERSAMPLING = 4
_HORIZON: Colour = (38, 44, 84)


def box(
    surface: pygame.Surface,
    rect: pygame.Rect,
    colour: Colour,
    radius: int,
    *,
    alpha: int = 255,
    outline: int = 0,
) -> None:
    """A rounded rectangle: filled, or only its `outline`."""
    surface.blit(_box(rect.size, colour, min(radius, min(rect.size) // 2), alpha, outline), rect)


@lru_cache(maxsize=64)
def _box(
    size: tuple[int, int], colour: Colour, radius: int, alpha: int, outline: int
) -> pygame.Surface:
    shape = pygame.Surface(size, pygame.SRCALPHA)
    pygame.draw.rect(shape, (*colour, alpha), shape.get_rect(), outline)
    large = pygame.Surface([2 * radius * _OVERSAMPLING] * 2, pygame.SRCALPHA)
    large.fill((*colour, 0))
    centre = large.get_rect().center
    pygame.draw.circle(large, (*colour, alpha), centre, centre[0], outline * _OVERSAMPLING)
    disc = pygame.transform.smoothscale(large, (2 * radius, 2 * radius))
    for right, low in ((0, 0), (0, 1), (1, 0), (1, 1)):
        corner = pygame.Rect(right * (size[0] - radius), low * (size[1] - radius), radius, radius)
        shape.fill((0, 0, 0, 0), corner)
        quarter = (right * radius, low * radius, radius, radius)
        shape.blit(disc, corner, quarter, pygame.BLEND_RGBA_MAX)
    shape.set_alpha(255, pygame.RLEACCEL)  # most of it is solid or clear, which then costs little
    return shape


@lru_cache(maxsize=4)
def moon(side: int, colour: Colour = theme.ACCENT) -> pygame.Surface:
    radius = side * _OVERSAMPLING // 2
    large = pygame.Surface((2 * radius, 2 * radius), pygame.SRCALPHA)
    large.fill((*colour, 0))
    pygame.draw.circle(large, colour, (radius, radius), radius)
    pygame.draw.circle(large, (*colour, 0), (radius * 1.45, radius * 0.7), radius * 0.85)
    return pygame.transform.smoothscale(large, (side, side))


def night_sky(surface: pygame.Surface) -> None:
    """Stands in for the cover of a game that has none."""
    width, height = surface.size
    scale = theme.scale(surface.size)
    _gradient(surface, surface.get_rect(), (1, 2), theme.NIGHT, _HORIZON)
    dice = random.Random(3)
    for _ in range(150):
        x, y = dice.random() * width, dice.random() ** 1.6 * height
        colour = pygame.Color(surface.get_at((int(x), int(y)))).lerp(theme.TEXT, dice.random() ** 2)
        pygame.draw.aacircle(surface, colour, (x, y), dice.uniform(0.6, 1.7) * scale)
    crescent = moon(round(170 * scale), (240, 226, 184))
    surface.blit(crescent, crescent.get_rect(center=(width * 0.74, height * 0.34)))


def cover(surface: pygame.Surface, picture: pygame.Surface) -> None:
    """Fills `surface` with `picture`, cropping it if need be, and keeping pixel art crisp."""
    factor = max(surface.width / picture.width, surface.height / picture.height)
    shown = pygame.Rect(0, 0, surface.width / factor, surface.height / factor)
    shown = shown.inflate(not shown.width, not shown.height)
    shown.center = picture.get_rect().center
    resize = pygame.transform.scale if factor >= 2 else pygame.transform.smoothscale
    surface.blit(resize(picture.subsurface(shown.clamp(picture.get_rect())), surface.size))


def blur(surface: pygame.Surface, darkness: int) -> None:
    small = pygame.transform.box_blur(pygame.transform.smoothscale(surface, (192, 108)), 2)
    veil(small, darkness)
    pygame.transform.smoothscale(small, surface.size, surface)


def veil(surface: pygame.Surface, alpha: int) -> None:
    shade = pygame.Surface(surface.size, pygame.SRCALPHA)
    shade.fill((*theme.NIGHT, alpha))
    surface.blit(shade)


def shade_left(surface: pygame.Surface, width: int) -> None:
    """Darkens the left side, fading out by `width`, so that words can be read over any picture."""
    area = pygame.Rect(0, 0, width, surface.height)
    shades = [(*theme.NIGHT, alpha) for alpha in (228, 216, 190, 130, 55, 12, 0)]
    _gradient(surface, area, (len(shades), 1), *shades)


def _gradient(
    surface: pygame.Surface, area: pygame.Rect, shape: tuple[int, int], *colours: tuple[int, ...]
) -> None:
    stops = pygame.Surface(shape, pygame.SRCALPHA)
    for index, colour in enumerate(colours):
        stops.set_at((index % shape[0], index // shape[0]), colour)
    surface.blit(pygame.transform.smoothscale(stops, area.size), area)
