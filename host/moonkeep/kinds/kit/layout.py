"""Places for what the author has not placed, so that a game's logic can come before its art."""

import math
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from moonkeep.drawing.typesetting import LEADING, Font
from moonkeep.kinds.kit.geometry import Box, Point, Size, box_around, clamp

# Lengths are shares of the game's width or height.
BAR_HEIGHT = 22 / 180
MARGIN = 0.04
CARD_WIDTH, CARD_HEIGHT, CARD_GAP = 0.22, 0.1, 0.0125
WORDS_HEIGHT = 0.34
TITLE_HEIGHT, LOOK_HEIGHT, LEAST_PLATE_WIDTH = 0.08, 0.1, 0.4
WIDEST_TEXT = 0.8
# A figure's text, in a picture this tall.
TEXT_SIZE, TEXT_PADDING, TALL = 26, (18, 6), 720

DIMMING = 170
"""How much a close-up hides of the room, out of 255."""

TEXT_GROUND = (11, 14, 26)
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


def card_at(feet: Point, size: Size, scrolls_down: bool = False) -> Box:
    """For a figure that has a place but no picture. It is narrow, as its neighbours may be near."""
    width, height = size[0] * CARD_WIDTH * 0.7, size[1] * CARD_HEIGHT
    lowest = size[1] * (1 - BAR_HEIGHT) if feet[1] <= size[1] or not scrolls_down else feet[1]
    top = clamp(feet[1] - height, 0, lowest - height)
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


def card_strip(count: int, size: Size) -> list[Box]:
    """For overlays: small cards from the top right, which leave a bare room its words."""
    gap = size[0] * CARD_GAP
    width, height = size[0] * CARD_WIDTH * 0.45, size[1] * CARD_HEIGHT * 0.7
    rows = int(size[1] * (1 - BAR_HEIGHT - CARD_HEIGHT) / (height + gap)) or 1
    places = (divmod(index, rows) for index in range(count))
    top = size[1] * CARD_HEIGHT
    return [
        Box(size[0] - (column + 1) * (width + gap), top + row * (height + gap), width, height)
        for column, row in places
    ]


def plate(boxes: Sequence[Box], heading: float, size: Size) -> Box:
    """What a close-up with no background stands on: centred, with room for a heading."""
    (x, y), margin = (size[0] / 2, size[1] / 2), size[1] * MARGIN
    inner = box_around([(x, y), *(corner for box in boxes for corner in box.corners)])
    reach = max(x - inner.x, inner.x + inner.width - x) + margin
    width = clamp(2 * reach, size[0] * LEAST_PLATE_WIDTH, size[0])
    top = max(0, inner.y - 2 * margin - size[1] * heading)
    return Box(x - width / 2, top, width, inner.feet[1] + margin - top)


@lru_cache(maxsize=256)
def text_at(text: str, feet: Point, size: Size, face: Path) -> Box:
    """For a figure that has only its text. It stays on the screen, however long that grows."""
    font, zoom = Font(TEXT_SIZE, face), size[1] / TALL
    lines = font.wrap(text, round(size[0] * WIDEST_TEXT / zoom))
    width = (max(map(font.width, lines), default=0) + 2 * TEXT_PADDING[0]) * zoom
    height = font.height * (1 + LEADING * (len(lines) - 1)) + 2 * TEXT_PADDING[1]
    height = min(height * zoom, size[1])
    left = clamp(feet[0] - width / 2, 0, size[0] - width)
    return Box(left, clamp(feet[1] - height, 0, size[1] - height), width, height)
