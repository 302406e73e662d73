"""The carried things, and the players to choose from: along an edge, or in the verb bar."""

import math
import time
from collections.abc import Sequence

import pygame

from moonkeep.drawing.styles import Style
from moonkeep.kinds.kit import layout
from moonkeep.kinds.kit.motion import icon_of
from moonkeep.kinds.kit.view import Figure
from moonkeep.kinds.kit.window.frame import Frame
from moonkeep.kinds.kit.window.slots import Slots, along_edge, grid, strip
from moonkeep.ui.canvas import Position, menu_button

GLIMPSE_SECONDS = 2.0
# Towards the middle of the picture, as `Canvas.arrow` has it.
_INWARD = {"bottom": -90, "top": 90, "left": 0, "right": 180}


class InventoryBar:
    def __init__(self) -> None:
        self.rect = self.handle = pygame.Rect()
        """A bar that hides leaves its handle."""
        self.reach = pygame.Rect()
        """The whole edge that it lies along."""
        self.items: Sequence[Figure] = []
        self.players: Sequence[Figure] = []
        self.is_solid = False
        """Whether it keeps clicks from the scene behind it."""
        self._laid_out, self._wheel, self._gained_at = Slots(), 0.0, -math.inf

    @property
    def figures(self) -> list[Figure]:
        return [*self.items, *self.players]

    @property
    def slots(self) -> dict[str, pygame.Rect]:
        """Those in sight, by the ref of their item or player."""
        return self._laid_out.places

    @property
    def arrows(self) -> dict[int, pygame.Rect]:
        """By the way that each scrolls."""
        return {step: rect for step, (rect, _) in self._laid_out.arrows.items()}

    @property
    def glimpse_left(self) -> float:
        """Seconds for which a bar that hides still shows what was just picked up."""
        return max(0, self._gained_at + GLIMPSE_SECONDS - time.monotonic())

    def show(self, items: Sequence[Figure], players: Sequence[Figure]) -> None:
        known = {item.ref for item in self.items}
        self.items, self.players = items, players
        # Something new comes into sight. Drawing scrolls back again as far as there is room.
        if gained := [index for index, item in enumerate(items) if item.ref not in known]:
            self._laid_out.first, self._gained_at = gained[0], time.monotonic()

    def reveal(self, ref: str) -> None:
        refs = [item.ref for item in self.items]
        if ref in refs and ref not in self.slots:
            self._laid_out.first = refs.index(ref)

    def covers(self, position: Position) -> bool:
        return (self.rect if self.is_solid and self.rect else self.handle).collidepoint(position)

    def figure_at(self, position: Position) -> Figure | None:
        under = [ref for ref, slot in self.slots.items() if slot.collidepoint(position)]
        return next((item for item in self.figures if item.ref in under), None)

    def scroll(self, step: float) -> None:
        self._wheel, notches = math.modf(self._wheel + step)
        laid_out = self._laid_out
        laid_out.first = max(0, laid_out.first + int(notches) * laid_out.notch)

    def click(self, position: Position) -> bool:
        """True if it was on an arrow."""
        for step, rect in self.arrows.items():
            if rect.collidepoint(position):
                self.scroll(step * max(1, len(self.slots) // 2 // self._laid_out.notch))
                return True
        return False

    def hide(self) -> None:
        self.rect = self.reach = self.handle = pygame.Rect()
        self._laid_out = Slots(first=self._laid_out.first)

    def draw(self, frame: Frame, lit: Sequence[Figure | None], pointer: Position | None) -> None:
        """`lit` is the item in hand, and then what is pointed at."""
        theme, own = frame.theme, frame.theme.inventory
        thickness = own.size * frame.zoom if own.size else frame.rect.height * layout.BAR_HEIGHT
        reach, rect = along_edge(frame, own.place, round(thickness))
        if own.hide and not self._is_wanted(lit[-1], pointer):
            self.hide()
            self._draw_handle(frame, rect)
            return
        self.reach, self.rect, self.handle = reach, rect, pygame.Rect()
        role = frame.framed("bar", rect, frame.px(8))
        self.is_solid = own.hide or role is not None
        if role is None:
            frame.box(rect, theme.background, alpha=235 if own.hide else 170)
        inner = rect.inflate(-frame.px(10), -frame.px(10)) if role else rect
        button = menu_button(frame.surface.size).inflate(frame.px(8), frame.px(8))
        is_upright, first = own.place in ("left", "right"), self._laid_out.first
        if inner.colliderect(button):
            beside = {"top": button.bottom} if is_upright else {"right": button.left}
            inner = inner.clip(inner.move_to(**beside))
        self._laid_out = strip(frame, inner, self.items, self.players, first, is_upright)
        self._draw_slots(frame, lit)

    def draw_grid(self, frame: Frame, rect: pygame.Rect, lit: Sequence[Figure | None]) -> None:
        self.rect, self.reach, self.handle = rect, rect, pygame.Rect()
        self._laid_out = grid(frame, rect, self.items, self.players, self._laid_out.first)
        for spare in self._laid_out.spare:
            if not frame.framed("slot", spare, frame.px(8)):
                frame.box(spare, frame.theme.background, frame.px(8), alpha=130)
        self._draw_slots(frame, lit)

    def draw_hint(self, frame: Frame, text: str) -> None:
        """Where the items leave room for it."""
        font, end = frame.font(17), self._laid_out.for_items.move(-frame.px(20), 0).midright
        place = frame.tag(text, font, (frame.px(30), 0), midright=end)
        if self.rect.contains(place) and place.collidelist(list(self.slots.values())) < 0:
            frame.write(text, font, frame.theme.on("bar", frame.theme.dim), midright=end)

    def _is_wanted(self, target: Figure | None, pointer: Position | None) -> bool:
        if self.glimpse_left:
            return True
        return self.covers(pointer) if pointer else any(target is one for one in self.figures)

    def _draw_handle(self, frame: Frame, bar: pygame.Rect) -> None:
        place, size = frame.theme.inventory.place, (frame.px(110), frame.px(26))
        handle = pygame.Rect((0, 0), size if place in ("top", "bottom") else size[::-1])
        self.handle = handle.move_to(**{f"mid{place}": getattr(bar, f"mid{place}")})
        if not (role := frame.framed("label", self.handle, frame.px(6))):
            frame.plate(self.handle)
        frame.arrow(self.handle, frame.theme.on(role, frame.theme.accent), _INWARD[place])

    def _draw_slots(self, frame: Frame, lit: Sequence[Figure | None]) -> None:
        for item in self.figures:
            if slot := self.slots.get(item.ref):
                _draw_slot(frame, item, slot, any(item is one for one in lit))
        for rect, degrees in self._laid_out.arrows.values():
            frame.arrow(rect, frame.theme.on("bar", frame.theme.accent), degrees)


def _draw_slot(frame: Frame, figure: Figure, slot: pygame.Rect, lit: bool) -> None:
    theme, radius, in_control = frame.theme, frame.px(8), figure.ref == frame.shot.player
    if not (role := frame.framed("slot", slot, frame.px(8), lit=lit or in_control)):
        fill = theme.hover if lit else theme.raised
        fill = theme.ground(layout.CARD_COLOURS["player"]) if in_control else fill
        frame.box(slot, fill, radius, alpha=215)
    if not draw_icon(frame, figure, slot.scale_by(0.8) if role else slot):
        width = max(1, slot.width - frame.px(12))
        longest = max(figure.label.split() or [""], key=len)
        size = max(12, min(19, 19 * width // max(1, frame.font(19).width(longest))))
        words = frame.paragraph(
            figure.label, size, theme.on(role, theme.text), (width, slot.height)
        )
        frame.blit(words, center=slot.center)
    if role is None and (lit or in_control):
        frame.box(slot, theme.accent if lit else theme.text, radius, outline=frame.px(2))


def draw_icon(frame: Frame, item: Figure, slot: pygame.Rect) -> bool:
    """At the picture's own zoom, unless that is too large. False if the item has no icon."""
    cel, pictures = icon_of(item), frame.tiles.pictures
    picture = pictures.get(cel) if cel else None
    if cel is None or picture is None:
        return False
    is_pixel_art = pictures.is_pixel_art(cel.file)
    # Pixel art has a margin of its own, and would sooner overlap than lose its even pixels.
    room = min(slot.size) * (1.1 if item.kind == "thing" and is_pixel_art else 0.95)
    zoom = min(frame.zoom, room / max(picture.size))
    rect = pygame.Rect(0, 0, round(picture.width * zoom), round(picture.height * zoom))
    frame.tiles.draw(
        frame.surface, cel, rect.move_to(center=slot.center), Style(smooth=not is_pixel_art)
    )
    return True
