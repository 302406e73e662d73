"""What the player points at, by mouse or by Tab, and the label that says what a click would do."""

import math
import time
from dataclasses import dataclass

import pygame

from moonkeep.kinds.kit.shot import Shot, hotspot_at
from moonkeep.kinds.kit.view import Figure
from moonkeep.kinds.kit.window import parts
from moonkeep.kinds.kit.window.inventory import InventoryBar, draw_icon
from moonkeep.kinds.kit.window.pictures import Pictures
from moonkeep.kinds.kit.window.viewport import Viewport
from moonkeep.ui import theme

DOUBLE_CLICK_SECONDS = 0.35
DOUBLE_CLICK_PIXELS = 6
# A label keeps off a hotspot up to this share of the picture's height.
TALLEST_AVOIDED = 0.35


@dataclass(frozen=True)
class Frame:
    """What was last drawn, which is what the player aims at."""

    viewport: Viewport
    pictures: Pictures
    shot: Shot


class Pointer:
    def __init__(self, bar: InventoryBar) -> None:
        self.position: tuple[int, int] | None = None
        self._bar = bar
        self._tabbed_to: str | None = None
        self._click: tuple[tuple[int, int], float] | None = None

    def follow(self, event: pygame.Event) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.position, self._tabbed_to = event.pos, None
            if self._click and math.dist(event.pos, self._click[0]) > DOUBLE_CLICK_PIXELS:
                self._click = None
        elif event.type == pygame.WINDOWLEAVE:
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

    def figure_at(self, frame: Frame, position: tuple[int, int]) -> Figure | None:
        if item := self._bar.item_at(position):
            return item
        if not frame.viewport.rect.collidepoint(position):
            return None
        point = frame.viewport.to_room(position, frame.shot.camera)
        placed = hotspot_at(frame.shot, frame.pictures.art, point)
        return placed.figure if placed else None

    def place(self, frame: Frame) -> tuple[int, int] | None:
        box = self._box(frame)
        return self.position or (box.center if box else None)

    def draw(
        self, surface: pygame.Surface, frame: Frame, label: tuple[str, str], held: Figure | None
    ) -> None:
        viewport, box, place = frame.viewport, self._box(frame), self.place(frame)
        if place is None:
            return
        near = pygame.Rect(0, 0, viewport.px(32), viewport.px(32)).move_to(center=place)
        near.clamp_ip(viewport.rect)
        if self.position is None and frame.shot.background:
            parts.marker(surface, viewport, near.center, theme.ACCENT)
        if held and self.target(frame) is not held:
            icon = pygame.Rect(near.center, [self._bar.rect.height] * 2)
            draw_icon(surface, viewport, frame.pictures, held, icon)
        if box and box.height <= TALLEST_AVOIDED * viewport.rect.height:
            near.union_ip(near.move_to(top=box.top - viewport.px(6)))
        _draw_label(surface, viewport, *label, near)

    def _box(self, frame: Frame) -> pygame.Rect | None:
        target = self.target(frame)
        if placed := frame.shot.find(target.ref if target else None):
            return frame.viewport.to_rect(placed.hotspot, frame.shot.camera)
        return self._bar.slots.get(target.ref) if target else None


def _draw_label(
    surface: pygame.Surface, viewport: Viewport, sentence: str, hint: str, near: pygame.Rect
) -> None:
    font = viewport.font(22)
    rows = [font.render(font.shorten(sentence, viewport.rect.width * 4 // 5), theme.TEXT)]
    rows += [viewport.font(16).render(hint, theme.DIM)] if hint else []
    inner = pygame.Rect(0, 0, max(row.width for row in rows), sum(row.height for row in rows))
    rect = inner.inflate(viewport.px(24), viewport.px(10)).move_to(midbottom=near.midtop)
    rect = parts.clear_of(rect, [near, theme.menu_button(surface.size)], viewport.rect)
    parts.plate(surface, viewport, rect)
    top = inner.move_to(center=rect.center).top
    for row in rows:
        surface.blit(row, row.get_rect(midtop=(rect.centerx, top)))
        top += row.height
