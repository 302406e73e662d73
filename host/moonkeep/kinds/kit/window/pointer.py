"""What the player points at, by mouse or by Tab, and the label that says what a click would do."""

import math
import time
from collections.abc import Mapping
from typing import NamedTuple, TypeVar

import pygame

from moonkeep.kinds.kit import layout
from moonkeep.kinds.kit.shot import hotspot_at
from moonkeep.kinds.kit.view import Figure
from moonkeep.kinds.kit.window.frame import Frame, clear_of
from moonkeep.kinds.kit.window.inventory import InventoryBar, draw_icon
from moonkeep.ui.canvas import Position, menu_button
from moonkeep.ui.input import DOUBLE_CLICK_SECONDS, Input, next_round

T = TypeVar("T")

DOUBLE_CLICK_PIXELS = 6
# A label keeps off a hotspot up to this share of the picture's height.
TALLEST_AVOIDED = 0.35
SIDEWAYS_COST = 3


class Stop(NamedTuple):
    """Another player may be in the room and in the bar at once."""

    ref: str
    in_bar: bool


class Pointer:
    def __init__(self, bar: InventoryBar) -> None:
        self.position: Position | None = None
        self._bar = bar
        self._tabbed_to: Stop | None = None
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
        """Goes through the room from left to right, then the panels by rows, then the bar."""
        if stops := self._stops(frame):
            self._go_to(next_round(stops, None if self.position else self._stop(frame), step))

    def steer(self, frame: Frame, across: int, down: int) -> None:
        """Goes to the nearest thing that way, as suits a keypad. With none, it is as `tab`."""
        boxes = {stop: self._box(frame, stop) for stop in self._stops(frame)}
        if found := nearest(self._box(frame, self._stop(frame)), boxes, across, down):
            self._go_to(found)
        else:
            self.tab(frame, across + down)

    def target(self, frame: Frame) -> Figure | None:
        if self.position:
            return self.figure_at(frame, self.position)
        if self._tabbed_to is None:
            return None
        # A thing that is taken is followed into the bar.
        ref, in_bar = self._tabbed_to
        in_scene = [] if in_bar else [one.figure for one in frame.shot.hotspots]
        figures = (*in_scene, *self._bar.figures)
        return next((figure for figure in figures if figure.ref == ref), None)

    def figure_at(self, frame: Frame, position: Position) -> Figure | None:
        if item := self._bar.figure_at(position):
            return item
        if self._bar.covers(position) or not frame.rect.collidepoint(position):
            return None
        point = frame.to_room(position)
        placed = hotspot_at(frame.shot, frame.tiles.pictures, point)
        return placed.figure if placed else None

    def place(self, frame: Frame) -> Position | None:
        stop = self._stop(frame)
        if self.position or stop is None:
            return self.position
        if not stop.in_bar and (placed := frame.shot.find(stop.ref)):
            return frame.to_window(placed.shape.centre)
        box = self._box(frame, stop)
        return box.center if box else None

    def draw(self, frame: Frame, label: tuple[str, str], held: Figure | None) -> None:
        box, place = self._box(frame, self._stop(frame)), self.place(frame)
        if place is None:
            return
        near = pygame.Rect(0, 0, frame.px(32), frame.px(32)).move_to(center=place)
        near.clamp_ip(frame.rect)
        target = self.target(frame)
        placed = frame.shot.find(target.ref if target else None)
        is_lit = placed and (placed.card or placed.figure.text)
        if self.position is None and not is_lit:
            frame.marker(near.center, frame.theme.accent)
        if held and target is not held:
            icon = pygame.Rect(near.center, [round(frame.rect.height * layout.BAR_HEIGHT)] * 2)
            draw_icon(frame, held, icon)
        if box and box.height <= TALLEST_AVOIDED * frame.rect.height:
            near.union_ip(near.move_to(top=box.top - frame.px(6)))
        if label[0]:
            draw_label(frame, *label, near)

    def _stops(self, frame: Frame) -> list[Stop]:
        shot = frame.shot
        in_room = [placed for placed in shot.in_room if placed.figure.ref != shot.player]
        if shot.background:
            in_room.sort(key=lambda placed: placed.hotspot.centre)
        for layer in shot.layers:
            in_room += sorted(layer.placed, key=lambda placed: placed.hotspot.centre[::-1])
        stops = [Stop(one.figure.ref, in_bar=False) for one in in_room if not one.figure.scenery]
        return stops + [Stop(figure.ref, in_bar=True) for figure in self._bar.figures]

    def _go_to(self, stop: Stop) -> None:
        self._tabbed_to, self.position = stop, None
        self._bar.reveal(stop.ref)

    def _stop(self, frame: Frame) -> Stop | None:
        target = self.target(frame)
        in_bar = any(target is one for one in self._bar.figures)
        return Stop(target.ref, in_bar) if target else None

    def _box(self, frame: Frame, stop: Stop | None) -> pygame.Rect | None:
        if stop is None or stop.in_bar:
            return self._bar.slots.get(stop.ref) if stop else None
        placed = frame.shot.find(stop.ref)
        return frame.to_rect(placed.hotspot) if placed else None


def nearest(
    start: pygame.Rect | None, boxes: Mapping[T, pygame.Rect | None], across: int, down: int
) -> T | None:
    """Of those that lie that way from `start`."""
    costs = {}
    for key, box in boxes.items():
        if start and box:
            x, y = box.centerx - start.centerx, box.centery - start.centery
            if (ahead := x * across + y * down) > 1:
                costs[key] = ahead + SIDEWAYS_COST * abs(x * down + y * across)
    return min(costs, key=lambda key: costs[key], default=None)


def draw_label(frame: Frame, sentence: str, hint: str, near: pygame.Rect) -> None:
    theme, widest = frame.theme, frame.rect.width * 4 // 5
    sentence, font = frame.fitted(sentence, 22, widest)
    hint, small = frame.fitted(hint, 16, widest)
    size = max(font.width(sentence), small.width(hint)), font.height + small.height * bool(hint)
    rect = pygame.Rect((0, 0), size).inflate(frame.px(24), 2 * frame.px(5))
    taken = [near, menu_button(frame.surface.size)]
    rect = clear_of(rect.move_to(midbottom=near.midtop), taken, frame.rect)
    if not (role := frame.framed("label", rect, frame.px(5), overhang=frame.px(6))):
        frame.plate(rect)
    top = rect.move(0, frame.px(5)).midtop
    line = frame.write(sentence, font, theme.on(role, theme.text), midtop=top)
    frame.write(hint, small, theme.on(role, theme.dim), midtop=line.midbottom)
