"""The bar of carried things along the foot of the picture."""

import math
from collections.abc import Sequence

import pygame

from moonkeep.kinds.kit import layout
from moonkeep.kinds.kit.motion import icon_of
from moonkeep.kinds.kit.view import Figure
from moonkeep.kinds.kit.window.frame import Frame
from moonkeep.ui.canvas import Position


class InventoryBar:
    def __init__(self) -> None:
        self.rect = pygame.Rect()
        self.slots: dict[str, pygame.Rect] = {}
        """Those in sight, by their item's ref."""
        self.items: Sequence[Figure] = []
        self._arrows: dict[int, pygame.Rect] = {}
        self._first, self._wheel = 0, 0.0

    def show(self, items: Sequence[Figure]) -> None:
        known = {item.ref for item in self.items}
        self.items = items
        # Something new comes into sight. Drawing scrolls back again as far as there is room.
        gained = [index for index, item in enumerate(items) if item.ref not in known]
        self._first = gained[0] if gained else self._first

    def reveal(self, ref: str) -> None:
        refs = [item.ref for item in self.items]
        if ref in refs and ref not in self.slots:
            self._first = refs.index(ref)

    def item_at(self, position: Position) -> Figure | None:
        under = [ref for ref, slot in self.slots.items() if slot.collidepoint(position)]
        return next((item for item in self.items if item.ref in under), None)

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

    def draw(self, frame: Frame, lit: Sequence[Figure | None]) -> None:
        height = round(frame.rect.height * layout.BAR_HEIGHT)
        self.rect = frame.rect.move_to(height=height).move_to(bottom=frame.rect.bottom)
        frame.box(self.rect, frame.theme.background, alpha=170)
        self._lay_out(frame)
        for item in self.items:
            if slot := self.slots.get(item.ref):
                fill = frame.theme.hover if item in lit else frame.theme.raised
                frame.box(slot, fill, frame.px(8), alpha=215)
                if item in lit:
                    frame.box(slot, frame.theme.accent, frame.px(8), outline=frame.px(2))
                if not draw_icon(frame, item, slot):
                    space = slot.inflate(-frame.px(12), 0).size
                    label = frame.paragraph(item.label, 19, frame.theme.text, space)
                    frame.blit(label, center=slot.center)
        for step, rect in self._arrows.items():
            frame.arrow(rect, frame.theme.accent, 90 - 90 * step)

    def draw_hint(self, frame: Frame, text: str) -> None:
        """Where the items leave room for it."""
        font, end = frame.font(17), self.rect.move(-frame.px(20), 0).midright
        place = frame.tag(text, font, (0, 0), midright=end)
        if place.inflate(self.rect.height, 0).collidelist(list(self.slots.values())) < 0:
            frame.write(text, font, frame.theme.dim, midright=end)

    def _lay_out(self, frame: Frame) -> None:
        gap = frame.px(4)
        side = max(1, self.rect.height - 2 * gap)
        widths = [self._width(item, side, frame) + gap for item in self.items]
        crowded = sum(widths) + gap > self.rect.width
        track = self.rect.inflate(-side * 1.5 if crowded else -2 * gap, 0)
        last_page = next(i for i in range(len(widths) + 1) if sum(widths[i:]) <= track.width + gap)
        self._first = min(self._first, last_page)
        self.slots, self._arrows, left = {}, {}, track.left
        end = self.rect.move_to(width=track.left - self.rect.left)
        for item, width in list(zip(self.items, widths, strict=True))[self._first :]:
            if left + width > track.right + gap:
                self._arrows[1] = end.move_to(right=self.rect.right)
                break
            self.slots[item.ref] = pygame.Rect(left, self.rect.top + gap, width - gap, side)
            left += width
        if self._first > 0:
            self._arrows[-1] = end

    @staticmethod
    def _width(item: Figure, side: int, frame: Frame) -> int:
        cel = icon_of(item)
        if cel and frame.tiles.pictures.get(cel):
            return side
        return min(max(side, frame.font(19).width(item.label) + frame.px(24)), side * 2)


def draw_icon(frame: Frame, item: Figure, slot: pygame.Rect) -> bool:
    """At the picture's own zoom, unless that is too large. False if the item has no icon."""
    cel = icon_of(item)
    picture = frame.tiles.pictures.get(cel) if cel else None
    if cel is None or picture is None:
        return False
    zoom = min(frame.zoom, slot.height * 1.1 / max(picture.size))
    rect = pygame.Rect(0, 0, round(picture.width * zoom), round(picture.height * zoom))
    frame.tiles.draw(frame.surface, cel, rect.move_to(center=slot.center))
    return True
