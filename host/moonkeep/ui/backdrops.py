"""What lies behind the menu."""

import random

import pygame

from moonkeep.drawing.icon import moon
from moonkeep.ui.canvas import Canvas, rendered

_HORIZON, _MOONLIGHT = (38, 44, 84), (240, 226, 184)


def sky(canvas: Canvas) -> None:
    """Stands in for the cover of a game that has none. Only Moonkeep's own colours get a moon."""
    width, height = canvas.rect.size
    if not canvas.theme.is_night:
        _gradient(canvas, canvas.rect, (1, 2), canvas.theme.background, canvas.theme.raised)
        return
    _gradient(canvas, canvas.rect, (1, 2), canvas.theme.background, _HORIZON)
    dice = random.Random(3)
    for _ in range(150):
        x, y = dice.random() * width, dice.random() ** 1.6 * height
        star = canvas.surface.get_at((int(x), int(y))).lerp(canvas.theme.text, dice.random() ** 2)
        canvas.dot((x, y), (star.r, star.g, star.b), dice.uniform(0.6, 1.7) * canvas.scale)
    crescent = rendered(moon, canvas.px(170), _MOONLIGHT)
    canvas.surface.blit(crescent, crescent.get_rect(center=(width * 0.74, height * 0.34)))


def cover(surface: pygame.Surface, picture: pygame.Surface) -> None:
    """Fills `surface` with `picture`, cropping it if need be, and keeping pixel art crisp."""
    factor = max(surface.width / picture.width, surface.height / picture.height)
    shown = pygame.Rect(0, 0, surface.width / factor, surface.height / factor)
    shown = shown.inflate(not shown.width, not shown.height)
    shown.center = picture.get_rect().center
    resize = pygame.transform.scale if factor >= 2 else pygame.transform.smoothscale
    surface.blit(resize(picture.subsurface(shown.clamp(picture.get_rect())), surface.size))


def blur(canvas: Canvas, darkness: int) -> None:
    small = pygame.transform.box_blur(pygame.transform.smoothscale(canvas.surface, (192, 108)), 2)
    Canvas(small, canvas.theme).veil(darkness)
    pygame.transform.smoothscale(small, canvas.surface.size, canvas.surface)


def shade(canvas: Canvas, place: str) -> None:
    """Covers the "left", "center" or "right", so that words can be read there over any picture."""
    fading = [228, 216, 190, 130, 55, 12, 0]
    area = canvas.rect.move_to(width=canvas.px(800))
    if place == "center":
        fading = [0, 40, 150, 216, 228, 216, 150, 40, 0]
        area = area.inflate(canvas.px(200), 0).move_to(center=canvas.rect.center)
    elif place == "right":
        fading = [0, 55, 170, 216, 228, 228, 228]
        area = area.move_to(right=canvas.rect.right)
    _gradient(canvas, area, (len(fading), 1), *((*canvas.theme.background, a) for a in fading))


def _gradient(
    canvas: Canvas, area: pygame.Rect, shape: tuple[int, int], *colours: tuple[int, ...]
) -> None:
    stops = pygame.Surface(shape, pygame.SRCALPHA)
    for index, colour in enumerate(colours):
        stops.set_at((index % shape[0], index // shape[0]), colour)
    canvas.surface.blit(pygame.transform.smoothscale(stops, area.size), area)
