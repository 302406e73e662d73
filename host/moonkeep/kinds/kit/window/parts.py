"""The few parts that the scene's interface is made of."""

from collections.abc import Sequence
from functools import lru_cache

import pygame

from moonkeep.kinds.kit.window.viewport import Viewport
from moonkeep.ui import paint, theme
from moonkeep.ui.lettering import Font
from moonkeep.ui.theme import Colour

SMALLEST_TEXT = 9
LEADING = 0.9


def plate(surface: pygame.Surface, viewport: Viewport, rect: pygame.Rect) -> None:
    """What words stand on, so that they read over any picture."""
    paint.box(surface, rect, theme.NIGHT, viewport.px(8), alpha=225)


@lru_cache(maxsize=128)
def paragraph(
    text: str, font: Font, colour: Colour, room: tuple[int, int], centred: bool = True
) -> pygame.Surface:
    """Wrapped to the width of `room`, in type small enough for its height."""
    lines = font.wrap(text, room[0])
    while _height(lines, font) > room[1] and font.size > SMALLEST_TEXT:
        font = Font(int(font.size * 0.85), font.face)
        lines = font.wrap(text, room[0])
    lines = lines[: max(1, room[1] // _step(font))]
    if centred and len(lines) > 1:
        lines = _balanced(text, font, lines)
    drawn = [font.render(line, colour) for line in lines]
    width = max(line.width for line in drawn)
    block = pygame.Surface((width, _height(lines, font)), pygame.SRCALPHA)
    for index, line in enumerate(drawn):
        block.blit(line, ((width - line.width) // 2 if centred else 0, index * _step(font)))
    return block


def marker(
    surface: pygame.Surface, viewport: Viewport, centre: tuple[int, int], colour: Colour
) -> None:
    pygame.draw.aacircle(surface, theme.NIGHT, centre, viewport.px(9))
    pygame.draw.aacircle(surface, colour, centre, viewport.px(6))


def arrow(surface: pygame.Surface, rect: pygame.Rect, colour: Colour, degrees: float) -> None:
    """A triangle in the middle of `rect`. At 0 degrees it points right, at 90 down."""
    tip = pygame.Vector2(min(rect.size) / 4, 0)
    corners = [rect.center + tip.rotate(degrees + turn) for turn in (0, 120, 240)]
    pygame.draw.polygon(surface, colour, corners)
    pygame.draw.aalines(surface, colour, True, corners)


def clear_of(rect: pygame.Rect, taken: Sequence[pygame.Rect], bounds: pygame.Rect) -> pygame.Rect:
    """`rect` inside `bounds`, moved as little as will keep it off the others, if anything will."""
    rect = rect.clamp(bounds)
    places = [rect]
    for other in taken:
        places += [rect.move_to(bottom=other.top), rect.move_to(top=other.bottom)]
        places += [rect.move_to(right=other.left), rect.move_to(left=other.right)]
    free = (place for place in places if bounds.contains(place) and place.collidelist(taken) < 0)
    return min(free, key=lambda place: abs(place.x - rect.x) + abs(place.y - rect.y), default=rect)


def _balanced(text: str, font: Font, lines: list[str]) -> list[str]:
    """As many lines, but evenly filled, so that no word is left alone on the last."""
    widths = [font.width(line) for line in lines]
    longest_word = max(map(font.width, text.split()), default=0)
    for width in range(max(sum(widths) // len(lines), longest_word), max(widths), font.size):
        if len(even := font.wrap(text, width)) == len(lines):
            return even
    return lines


def _step(font: Font) -> int:
    return max(font.size, round(font.height * LEADING))


def _height(lines: Sequence[str], font: Font) -> int:
    return (len(lines) - 1) * _step(font) + font.height
