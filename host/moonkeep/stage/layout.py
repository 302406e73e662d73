"""Places for what the author has not placed, so that a game's logic can come before its art."""

import math

from moonkeep.stage.geometry import Box, Size

# Lengths are shares of the game's width or height.
BAR_HEIGHT = 22 / 180
MARGIN = 0.04
CARD_WIDTH, CARD_HEIGHT, CARD_GAP = 0.22, 0.1, 0.0125
WORDS_HEIGHT = 0.34

BACKDROP = "#1b2033"
CARD_COLOURS = {"player": "#5c5034", "npc": "#5c3d57", "thing": "#323b5c", "exit": "#2b5552"}


def words_box(size: Size) -> Box:
    """Where a room with no background gives its name and its words."""
    width, height = size
    return Box(width * MARGIN, height * MARGIN, width * (1 - 2 * MARGIN), height * WORDS_HEIGHT)


def card_size(size: Size) -> tuple[float, float]:
    return size[0] * CARD_WIDTH, size[1] * CARD_HEIGHT


def card_grid(count: int, size: Size) -> list[Box]:
    """Centred rows just above the inventory bar. The cards shrink until all of them fit."""
    words = words_box(size)
    floor = size[1] * (1 - BAR_HEIGHT - MARGIN)
    gap = size[0] * CARD_GAP
    across, down = (side + gap for side in card_size(size))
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
