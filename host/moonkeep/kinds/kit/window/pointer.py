"""What the player points at, by mouse or by Tab, and the label that says what a click would do."""

import math
import time

import pygame

from moonkeep.kinds.kit.shot import hotspot_at
from moonkeep.kinds.kit.view import Figure
from moonkeep.kinds.kit.window.frame import Frame, clear_of
from moonkeep.kinds.kit.window.inventory import InventoryBar, draw_icon
from moonkeep.ui.canvas import Position, menu_button
from moonkeep.ui.input import Input

DOUBLE_CLICK_SECONDS = 0.35
DOUBLE_CLICK_PIXELS = 6
# A label keeps off a hotspot up to this share of the picture's height.
TALLEST_AVOIDED = 0.35


class Pointer:
    def __init__(self, bar: InventoryBar) -> None:
        self.position: Position | None = None
        self._bar = bar
        self._tabbed_to: str | None = None
        self._click: tuple[Position, float] | None = None

    def follow(self, given: Input) -> None:
        if given.position:
            self.position, self._tabbed_to = given.position, None
            if self._click and math.dist(given.position, self._click[0]) > DOUBLE_CLICK_PIXELS:
                self._click = None
        elif given.means("leave"):
            self.position = None

    def note_click(self) -> None:
        self._click = self.position and (self.position, time.monotonic())

    @property
    def clicks_again(self) -> bool:
        return self._click is not None and time.monotonic() - self._click[1] < DOUBLE_CLICK_SECONDS

    def tab(self, frame: Frame, step: int) -> None:
        """Goes through the room from left to right, and then through the inventory."""
        in_room = frame.shot.hotspots
        if frame.shot.background:
            in_room.sort(key=lambda placed: placed.hotspot.centre)
        refs = [placed.figure.ref for placed in in_room if placed.figure.kind != "player"]
        refs += [item.ref for item in self._bar.items]
        if refs:
            last = refs.index(self._tabbed_to) if self._tabbed_to in refs else min(0, -step)
            self._tabbed_to, self.position = refs[(last + step) % len(refs)], None
            self._bar.reveal(self._tabbed_to)

    def target(self, frame: Frame) -> Figure | None:
        if self.position:
            return self.figure_at(frame, self.position)
        figures = (*self._bar.items, *(placed.figure for placed in frame.shot.hotspots))
        return next((figure for figure in figures if figure.ref == self._tabbed_to), None)

    def figure_at(self, frame: Frame, position: Position) -> Figure | None:
        if item := self._bar.item_at(position):
            return item
        if not frame.rect.collidepoint(position):
            return None
        point = frame.to_room(position)
        placed = hotspot_at(frame.shot, frame.tiles.pictures, point)
        return placed.figure if placed else None

    def place(self, frame: Frame) -> Position | None:
        box = self._box(frame)
        return self.position or (box.center if box else None)

    def draw(self, frame: Frame, label: tuple[str, str], held: Figure | None) -> None:
        box, place = self._box(frame), self.place(frame)
        if place is None:
            return
        near = pygame.Rect(0, 0, frame.px(32), frame.px(32)).move_to(center=place)
        near.clamp_ip(frame.rect)
        if self.position is None and frame.shot.background:
            frame.marker(near.center, frame.theme.accent)
        if held and self.target(frame) is not held:
            icon = pygame.Rect(near.center, [self._bar.rect.height] * 2)
            draw_icon(frame, held, icon)
        if box and box.height <= TALLEST_AVOIDED * frame.rect.height:
            near.union_ip(near.move_to(top=box.top - frame.px(6)))
        _draw_label(frame, *label, near)

    def _box(self, frame: Frame) -> pygame.Rect | None:
        target = self.target(frame)
        if placed := frame.shot.find(target.ref if target else None):
            return frame.to_rect(placed.hotspot)
        return self._bar.slots.get(target.ref) if target else None


def _draw_label(frame: Frame, sentence: str, hint: str, near: pygame.Rect) -> None:
    font, small = frame.font(22), frame.font(16)
    sentence = font.shorten(sentence, frame.rect.width * 4 // 5)
    size = max(font.width(sentence), small.width(hint)), font.height + small.height * bool(hint)
    rect = pygame.Rect((0, 0), size).inflate(frame.px(24), 2 * frame.px(5))
    taken = [near, menu_button(frame.surface.size)]
    rect = clear_of(rect.move_to(midbottom=near.midtop), taken, frame.rect)
    frame.plate(rect)
    line = frame.write(sentence, font, frame.theme.text, midtop=rect.move(0, frame.px(5)).midtop)
    frame.write(hint, small, frame.theme.dim, midtop=line.midbottom)
