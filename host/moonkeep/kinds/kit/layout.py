"""Places for what the author has not placed, so that a game's logic can come before its art."""

import math

from moonkeep.kinds.kit.geometry import Box, Point, Size, clamp

# Lengths are shares of the game's width or height.
BAR_HEIGHT = 22 / 180
MARGIN = 0.04
CARD_WIDTH, CARD_HEIGHT, CARD_GAP = 0.22, 0.1, 0.0125
WORDS_HEIGHT = 0.34

BACKDROP = (27, 32, 51)
CARD_COLOURS = {
    "player": (92, 80, 52),
    "npc": (92, 61, 87),
    "thing": (50, 59, 92),
    "exit": (43, 85, 82),
}


def words_box(size: Size) -> Box:
    """Where a room with no background gives its name and its words."""
    width, height = size
    return Box(width * MARGIN, height * MARGIN, width * (1 - 2 * MARGIN), height * WORDS_HEIGHT)


def card_at(feet: Point, size: Size) -> Box:
    """For a figure that has a place but no picture. It is narrow, as its neighbours may be near."""
    width, height = size[0] * CARD_WIDTH * 0.7, size[1] * CARD_HEIGHT
    top = clamp(feet[1] - height, 0, size[1] * (1 - BAR_HEIGHT) - height)
    left = feet[0] - width / 2
    return Box(clamp(left, 0, size[0] - width) if feet[0] <= size[0] else left, top, width, height)


def card_grid(count: int, size: Size) -> list[Box]:
    """Centred rows just above the inventory bar. The cards shrink until all of them fit."""
    words = words_box(size)
    floor = size[1] * (1 - BAR_HEIGHT - MARGIN)
    gap = size[0] * CARD_GAP
    across, down = size[0] * CARD_WIDTH + gap, size[1] * CARD_HEIGHT + gap
    while True:
        columns = max(1, int((words.width + gap) / across))
        rows = math.ceil(count / columns)
        if rows * down <= floor - words.feet[1]:
            break
        across, down, gap = across * 0.9, down * 0.9, gap * 0.9
    cards = []
    for index in range(count):
        row, column = divmod(index, columns)
        in_row = min(columns, count - row * columns)
        left = (size[0] - in_row * across + gap) / 2 + column * across
        cards.append(Box(left, floor - (rows - row) * down + gap, across - gap, down - gap))
    return cards
