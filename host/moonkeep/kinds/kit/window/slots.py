"""Where the inventory lies, and each item in it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import pygame

from moonkeep.kinds.kit.motion import icon_of
from moonkeep.kinds.kit.view import Figure
from moonkeep.kinds.kit.window.frame import Frame

# An overlay that leaves less room than this is drawn over.
LEAST_SLOTS = 3
GRID_ROWS, CELL_SHAPE = 2, 1.25


@dataclass
class Slots:
    places: dict[str, pygame.Rect] = field(default_factory=dict)
    """By the ref of an item or a player."""
    arrows: dict[int, tuple[pygame.Rect, int]] = field(default_factory=dict)
    """By the way that each scrolls, its place and its angle."""
    first: int = 0
    notch: int = 1
    """How many items it scrolls by."""
    for_items: pygame.Rect = field(default_factory=pygame.Rect)
    spare: list[pygame.Rect] = field(default_factory=list)


def along_edge(frame: Frame, edge: str, thickness: int) -> tuple[pygame.Rect, pygame.Rect]:
    """A strip of the picture, and the longest part of it that no overlay's figure is in."""
    turn = _turned if edge in ("left", "right") else pygame.Rect
    whole = turn(turn(frame.rect).move_to(height=thickness))
    whole = turn(whole.move_to(**{edge: getattr(frame.rect, edge)}))
    overlays = (layer for layer in frame.shot.layers if not layer.panel.is_closeup)
    taken = [turn(frame.to_rect(one.hotspot)) for layer in overlays for one in layer.placed]
    taken = sorted((one for one in taken if one.colliderect(whole)), key=lambda one: one.left)
    stretches, left = [], whole.left
    for rect in (*taken, whole.move(whole.width, 0)):
        stretches.append(whole.move_to(left=left, width=max(0, rect.left - left)))
        left = max(left, rect.right)
    widest = max(stretches, key=lambda stretch: stretch.width)
    return turn(whole), turn(widest if widest.width >= LEAST_SLOTS * thickness else whole)


def strip(
    frame: Frame,
    rect: pygame.Rect,
    items: Sequence[Figure],
    players: Sequence[Figure],
    first: int,
    is_upright: bool,
) -> Slots:
    """One row or column. The players take up to half of it, from its far end."""
    turn, gap, slots = _turned if is_upright else pygame.Rect, frame.px(4), Slots()
    rect = turn(rect)
    side = max(1, rect.height - 2 * gap)

    def length(figure: Figure) -> int:
        cel = icon_of(figure)
        if is_upright or (cel and frame.tiles.pictures.get(cel)):
            return side
        return min(max(side, frame.font(19).width(figure.label) + frame.px(24)), side * 2)

    right, widest = rect.right, rect.width // (2 * len(players) or 1) - gap
    for player in reversed(players):
        width = max(1, min(length(player), widest))
        right -= width + gap
        slots.places[player.ref] = turn(pygame.Rect(right, rect.top + gap, width, side))
    bar, widths = rect.move_to(width=right - rect.left), [length(item) + gap for item in items]
    crowded = sum(widths) + gap > bar.width
    track = bar.inflate(-min(side * 1.5 if crowded else 2 * gap, bar.width), 0)
    last_page = next(i for i in range(len(widths) + 1) if sum(widths[i:]) <= track.width + gap)
    slots.first, slots.for_items = min(first, last_page), turn(bar)
    left, end = track.left, bar.move_to(width=track.left - bar.left)
    for item, width in list(zip(items, widths, strict=True))[slots.first :]:
        if left + width > track.right + gap:
            slots.arrows[1] = turn(end.move_to(right=bar.right)), 90 * is_upright
            break
        slots.places[item.ref] = turn(pygame.Rect(left, rect.top + gap, width - gap, side))
        left += width
    if slots.first > 0:
        slots.arrows[-1] = turn(end), 180 + 90 * is_upright
    return slots


def grid(
    frame: Frame, rect: pygame.Rect, items: Sequence[Figure], players: Sequence[Figure], first: int
) -> Slots:
    """Rows that scroll, then their arrows, then the players."""
    gap, height, gutter = frame.px(4), max(1, rect.height // GRID_ROWS), frame.px(30)
    for_players = math.ceil(len(players) / GRID_ROWS)
    space = rect.width - gutter
    columns = max(2, for_players, round(space / (height * CELL_SHAPE)) - for_players)
    width = space // (columns + for_players)

    def cell(column: int, row: int, indent: int = 0) -> pygame.Rect:
        corner = rect.x + indent + column * width, rect.y + row * height
        return pygame.Rect(corner, (width, height)).inflate(-gap, -gap)

    last_row = max(0, math.ceil(len(items) / columns) - GRID_ROWS)
    row = min(first // columns, last_row)
    slots = Slots(first=row * columns, notch=columns)
    cells = [cell(x, y) for y in range(GRID_ROWS) for x in range(columns)]
    slots.places = {item.ref: c for item, c in zip(items[slots.first :], cells, strict=False)}
    slots.spare = cells[len(slots.places) :]
    for index, player in enumerate(players):
        slots.places[player.ref] = cell(columns + index // GRID_ROWS, index % GRID_ROWS, gutter)
    arrow = pygame.Rect(rect.x + columns * width, rect.y, gutter, rect.height // 2)
    if row > 0:
        slots.arrows[-1] = arrow, -90
    if row < last_row:
        slots.arrows[1] = arrow.move(0, arrow.height), 90
    return slots


def _turned(rect: pygame.Rect) -> pygame.Rect:
    """With x and y swapped, so that a column is laid out as a row is."""
    return pygame.Rect(rect.y, rect.x, rect.height, rect.width)
