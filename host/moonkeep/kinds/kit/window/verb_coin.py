"""The ring of verbs that opens around what was clicked."""

from itertools import combinations

import pygame

from moonkeep.kinds.kit.view import Verb
from moonkeep.kinds.kit.window.frame import Frame
from moonkeep.kinds.kit.window.verb_buttons import TEXT_SIZE, VerbButtons, draw_button
from moonkeep.ui.canvas import Size

RADIUS, LARGEST_ICON, WIDEST_LABEL = 62, 96, 230
# How far out the verbs lie on a theme's own coin, as a share of its width.
ON_THE_COIN = 0.3


def draw_coin(frame: Frame, coin: VerbButtons) -> None:
    theme, own = frame.theme, frame.theme.interface.coin
    picture = frame.art(own, (frame.rect.height // 2,) * 2) if own else None
    radius = round(picture.width * ON_THE_COIN) if picture else frame.px(RADIUS)
    places = _ring(frame, [_size(frame, verb) for verb in coin.fitting], radius)
    disc = pygame.Rect((0, 0), picture.size if picture else (2 * radius,) * 2).move_to(
        center=(0, 0)
    )
    around = disc.unionall(places)
    coin.rect = around.move(coin.opened_at).clamp(frame.rect.inflate(-frame.px(8), -frame.px(8)))
    middle = coin.rect.x - around.x, coin.rect.y - around.y
    coin.places = {v: place.move(middle) for v, place in zip(coin.fitting, places, strict=True)}
    if picture:
        frame.blit(picture, center=middle)
    else:
        frame.box(disc.move(middle), theme.background, radius, alpha=150)
        frame.box(disc.move(middle), theme.accent, radius, outline=frame.px(3))
    frame.written.append(coin.rect)
    for verb, rect in coin.places.items():
        icon, lit = theme.interface.icons.get(verb.name), verb == coin.lit
        if picture and icon:  # the coin is its ground
            if lit:
                frame.box(rect, theme.background, rect.height // 2, alpha=170)
                frame.box(rect, theme.accent, rect.height // 2, outline=frame.px(3))
            frame.blit(frame.art(icon, (frame.px(LARGEST_ICON),) * 2), center=rect.center)
        else:
            draw_button(frame, verb, rect, rect.height // 2, lit, chosen=lit, live=True)


def _size(frame: Frame, verb: Verb) -> Size:
    if icon := frame.theme.interface.icons.get(verb.name):
        side = max(frame.art(icon, (frame.px(LARGEST_ICON),) * 2).size) + frame.px(14)
        return side, side
    font = frame.font(TEXT_SIZE)
    width = min(font.width(verb.label) + frame.px(32), frame.px(WIDEST_LABEL * frame.text_size))
    return width, font.height + frame.px(10)


def _ring(frame: Frame, sizes: list[Size], radius: float) -> list[pygame.Rect]:
    """Clockwise from the top, about (0, 0), and as far out as keeps them apart.

    So many that no ring would fit in the picture lie in rows.
    """
    hub, gap = pygame.Rect(0, 0, frame.px(20), frame.px(20)).move_to(center=(0, 0)), frame.px(3)
    while True:
        places = []
        for index, (width, height) in enumerate(sizes):
            way = pygame.Vector2(0, -1).rotate(360 * index / len(sizes))
            centre = way.x * (radius + (width - height) / 2), way.y * radius
            places.append(pygame.Rect(0, 0, width, height).move_to(center=centre))
        around = hub.unionall(places)
        if around.width > frame.rect.width or around.height > frame.rect.height:
            return _rows(frame, sizes)
        pairs = combinations([hub, *places], 2)
        if not any(one.inflate(gap, gap).colliderect(other) for one, other in pairs):
            return places
        radius += frame.px(6)


def _rows(frame: Frame, sizes: list[Size]) -> list[pygame.Rect]:
    area, (width, height) = frame.rect.inflate(-frame.px(8), -frame.px(8)), map(max, *sizes, (1, 1))
    rows = max(1, min(len(sizes), area.height // height))
    width = min(width, area.width // -(-len(sizes) // rows))
    cells = (divmod(index, rows) for index in range(len(sizes)))
    top = -rows * height // 2
    return [pygame.Rect(x * width, top + y * height, width, height) for x, y in cells]
