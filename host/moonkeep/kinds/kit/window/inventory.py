"""The bar along the foot of the picture: carried things, and the players to choose from."""

import math
from collections.abc import Sequence

import pygame

from moonkeep.kinds.kit import layout
from moonkeep.kinds.kit.motion import icon_of
from moonkeep.kinds.kit.view import Figure
from moonkeep.kinds.kit.window.frame import Frame
from moonkeep.ui.canvas import Position

# An overlay that leaves less room than this is drawn over.
LEAST_SLOTS = 3


class InventoryBar:
    def __init__(self) -> None:
        self.rect = self._for_items = pygame.Rect()
        self.slots: dict[str, pygame.Rect] = {}
        """Those in sight, by the ref of their item or player."""
        self.items: Sequence[Figure] = []
        self.players: Sequence[Figure] = []
        self._arrows: dict[int, pygame.Rect] = {}
        self._first, self._wheel = 0, 0.0

    @property
    def figures(self) -> list[Figure]:
        return [*self.items, *self.players]

    def show(self, items: Sequence[Figure], players: Sequence[Figure]) -> None:
        known = {item.ref for item in self.items}
        self.items, self.players = items, players
        # Something new comes into sight. Drawing scrolls back again as far as there is room.
        gained = [index for index, item in enumerate(items) if item.ref not in known]
        self._first = gained[0] if gained else self._first

    def reveal(self, ref: str) -> None:
        refs = [item.ref for item in self.items]
        if ref in refs and ref not in self.slots:
            self._first = refs.index(ref)

    def figure_at(self, position: Position) -> Figure | None:
        under = [ref for ref, slot in self.slots.items() if slot.collidepoint(position)]
        return next((item for item in self.figures if item.ref in under), None)

    def scroll(self, step: float) -> None:
        self._wheel, notches = math.modf(self._wheel + step)
        self._first = max(0, self._first + int(notches))

    def click(self, position: Position) -> bool:
        """True if it was on an arrow."""
        for step, rect in self._arrows.items():
            if rect.collidepoint(position):
                self.scroll(step * max(1, len(self.slots) // 2))
                return True
        return False

    def hide(self) -> None:
        self.rect, self.slots, self._arrows = pygame.Rect(), {}, {}

    def draw(self, frame: Frame, lit: Sequence[Figure | None]) -> None:
        self.rect = _free_stretch(frame)
        frame.box(self.rect, frame.theme.background, alpha=170)
        self._lay_out(frame)
        for item in self.figures:
            if slot := self.slots.get(item.ref):
                _draw_slot(frame, item, slot, any(item is one for one in lit))
        for step, rect in self._arrows.items():
            frame.arrow(rect, frame.theme.accent, 90 - 90 * step)

    def draw_hint(self, frame: Frame, text: str) -> None:
        """Where the items leave room for it."""
        font, end = frame.font(17), self._for_items.move(-frame.px(20), 0).midright
        place = frame.tag(text, font, (frame.px(30), 0), midright=end)
        if self.rect.contains(place) and place.collidelist(list(self.slots.values())) < 0:
            frame.write(text, font, frame.theme.dim, midright=end)

    def _lay_out(self, frame: Frame) -> None:
        gap = frame.px(4)
        side = max(1, self.rect.height - 2 * gap)
        widths = [self._width(item, side, frame) + gap for item in self.items]
        self.slots, self._arrows = {}, {}
        bar = self._for_items = self._lay_out_players(frame, side, gap)
        crowded = sum(widths) + gap > bar.width
        track = bar.inflate(-min(side * 1.5 if crowded else 2 * gap, bar.width), 0)
        last_page = next(i for i in range(len(widths) + 1) if sum(widths[i:]) <= track.width + gap)
        self._first = min(self._first, last_page)
        left, end = track.left, bar.move_to(width=track.left - bar.left)
        for item, width in list(zip(self.items, widths, strict=True))[self._first :]:
            if left + width > track.right + gap:
                self._arrows[1] = end.move_to(right=bar.right)
                break
            self.slots[item.ref] = pygame.Rect(left, self.rect.top + gap, width - gap, side)
            left += width
        if self._first > 0:
            self._arrows[-1] = end

    def _lay_out_players(self, frame: Frame, side: int, gap: int) -> pygame.Rect:
        """They take up to half of the bar, from the right. Returns the rest."""
        right, widest = self.rect.right, self.rect.width // (2 * len(self.players) or 1) - gap
        for player in reversed(self.players):
            width = max(1, min(self._width(player, side, frame), widest))
            right -= width + gap
            self.slots[player.ref] = pygame.Rect(right, self.rect.top + gap, width, side)
        return self.rect.move_to(width=right - self.rect.left)

    @staticmethod
    def _width(item: Figure, side: int, frame: Frame) -> int:
        cel = icon_of(item)
        if cel and frame.tiles.pictures.get(cel):
            return side
        return min(max(side, frame.font(19).width(item.label) + frame.px(24)), side * 2)


def _free_stretch(frame: Frame) -> pygame.Rect:
    """The widest part of the picture's foot that no overlay's figure is in."""
    height = round(frame.rect.height * layout.BAR_HEIGHT)
    foot = frame.rect.move_to(height=height).move_to(bottom=frame.rect.bottom)
    overlays = (layer for layer in frame.shot.layers if not layer.panel.is_closeup)
    taken = [frame.to_rect(one.hotspot) for layer in overlays for one in layer.placed]
    taken = sorted((one for one in taken if one.colliderect(foot)), key=lambda one: one.left)
    stretches, left = [], foot.left
    for rect in (*taken, foot.move(foot.width, 0)):
        stretches.append(foot.move_to(left=left, width=max(0, rect.left - left)))
        left = max(left, rect.right)
    widest = max(stretches, key=lambda stretch: stretch.width)
    return widest if widest.width >= LEAST_SLOTS * height else foot


def _draw_slot(frame: Frame, figure: Figure, slot: pygame.Rect, lit: bool) -> None:
    theme, radius, in_control = frame.theme, frame.px(8), figure.ref == frame.shot.player
    fill = layout.CARD_COLOURS["player"] if in_control else theme.hover if lit else theme.raised
    frame.box(slot, fill, radius, alpha=215)
    if not draw_icon(frame, figure, slot):
        space = max(1, slot.width - frame.px(12)), slot.height
        frame.blit(frame.paragraph(figure.label, 19, theme.text, space), center=slot.center)
    if lit or in_control:
        frame.box(slot, theme.accent if lit else theme.text, radius, outline=frame.px(2))


def draw_icon(frame: Frame, item: Figure, slot: pygame.Rect) -> bool:
    """At the picture's own zoom, unless that is too large. False if the item has no icon."""
    cel = icon_of(item)
    picture = frame.tiles.pictures.get(cel) if cel else None
    if cel is None or picture is None:
        return False
    zoom = min(
        frame.zoom, slot.height * (1.1 if item.kind == "thing" else 0.95) / max(picture.size)
    )
    rect = pygame.Rect(0, 0, round(picture.width * zoom), round(picture.height * zoom))
    frame.tiles.draw(frame.surface, cel, rect.move_to(center=slot.center))
    return True
