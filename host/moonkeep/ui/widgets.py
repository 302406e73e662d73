"""Buttons, sliders and switches. A widget has a place, takes input and draws itself."""

from collections.abc import Callable
from typing import Literal

import pygame

from moonkeep.ui.canvas import Canvas
from moonkeep.ui.input import Input


class Widget:
    def __init__(self, rect: pygame.Rect | None = None, label: str = "") -> None:
        self.rect, self.label = rect or pygame.Rect(), label
        self.enabled, self.focused = True, False

    @property
    def narration(self) -> str:
        """What self-voicing says while it has the focus."""
        return self.label

    def handle(self, given: Input) -> bool:
        """True if it was used."""
        raise NotImplementedError

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError


class Button(Widget):
    """It has no look for hovering: the pointer moves the focus."""

    def __init__(
        self,
        rect: pygame.Rect,
        label: str,
        action: Callable[[], object] | None,
        style: Literal["plain", "danger", "entry"] = "plain",
    ) -> None:
        """With no `action`, it is greyed out."""
        super().__init__(rect, label)
        self._action, self._style, self.enabled = action, style, action is not None

    def handle(self, given: Input) -> bool:
        chosen = given.chooses or given.clicks(self.rect)
        if chosen and self._action:
            self._action()
        return chosen

    def draw(self, canvas: Canvas) -> None:
        theme, radius = canvas.theme, canvas.px(8)
        ink = theme.text if self.enabled else theme.faint
        if self._style == "entry":
            if self.focused:
                canvas.box(self.rect, ink := theme.accent, radius, alpha=44)
            start = self.rect.move(canvas.px(18), 0).midleft
            canvas.write(self.label, canvas.font(24), ink, midleft=start)
        else:
            lit = theme.danger if self._style == "danger" else theme.accent
            ground, ink = (lit, theme.background) if self.focused else (theme.raised, ink)
            canvas.box(self.rect, ground, radius)
            canvas.write(self.label, canvas.font(18), ink, center=self.rect.center)


class Slider(Widget):
    STEP = 0.1

    def __init__(
        self,
        rect: pygame.Rect,
        label: str,
        value: float,
        limits: tuple[float, float],
        changed: Callable[[float], object],
    ) -> None:
        super().__init__(rect, label)
        self._value, (self._least, self._most), self._changed = value, limits, changed
        self._track, self._dragging = pygame.Rect(), False

    @property
    def narration(self) -> str:
        return f"{self.label}, {self._value:.0%}"

    def handle(self, given: Input) -> bool:
        if step := given.step("left", "right"):
            self._set(self._value + step * self.STEP)
            return True
        grabs = given.clicks(self._track.inflate(self.rect.height, self.rect.height))
        self._dragging = grabs or (self._dragging and not given.means("release"))
        if self._dragging and given.position:
            share = (given.position[0] - self._track.left) / max(1, self._track.width)
            self._set(self._least + share * (self._most - self._least))
        return self._dragging

    def draw(self, canvas: Canvas) -> None:
        px, theme, rect = canvas.px, canvas.theme, self.rect
        _draw_row(canvas, self, f"{self._value:.0%}")
        corner = rect.left + px(190), rect.centery - px(3)
        track = self._track = pygame.Rect(corner, (rect.width - px(290), px(6)))
        share = (self._value - self._least) / (self._most - self._least)
        filled = track.move_to(width=round(track.width * share))
        canvas.box(track, theme.edge, track.height)
        canvas.box(filled, theme.accent if self.focused else theme.dim, track.height)
        canvas.dot(filled.midright, theme.text, px(9))

    def _set(self, value: float) -> None:
        self._value = round(max(self._least, min(value, self._most)), 1)
        self._changed(self._value)


class Switch(Widget):
    def __init__(self, rect: pygame.Rect, label: str, on: bool, flip: Callable[[], object]) -> None:
        super().__init__(rect, label)
        self._on, self._flip = on, flip

    @property
    def narration(self) -> str:
        return f"{self.label}, {'On' if self._on else 'Off'}"

    def handle(self, given: Input) -> bool:
        sideways = given.means("left" if self._on else "right")
        if chosen := sideways or given.chooses or given.clicks(self.rect):
            self._flip()
        return chosen

    def draw(self, canvas: Canvas) -> None:
        px, theme, rect = canvas.px, canvas.theme, self.rect
        _draw_row(canvas, self, "On" if self._on else "Off")
        track = pygame.Rect(rect.left + px(186), rect.centery - px(13), px(50), 2 * px(13))
        canvas.box(track, theme.accent if self._on else theme.edge, track.height)
        x = track.right - px(13) if self._on else track.left + px(13)
        canvas.dot((x, track.centery), theme.text, px(9))


def _draw_row(canvas: Canvas, row: Widget, value: str) -> None:
    theme, inside, font = canvas.theme, row.rect.inflate(-canvas.px(32), 0), canvas.font(19)
    if row.focused:
        canvas.box(row.rect, theme.raised, canvas.px(8))
    ink = theme.accent if row.focused else theme.text
    canvas.write(row.label, font, ink, midleft=inside.midleft)
    canvas.write(value, font, theme.dim, midright=inside.midright)
