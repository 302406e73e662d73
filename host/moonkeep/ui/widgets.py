"""Buttons, and rows of settings. A widget has a place, takes input and draws itself."""

from collections.abc import Callable, Sequence
from typing import Literal

import pygame

from moonkeep.core.words import tr
from moonkeep.drawing.colours import contrast
from moonkeep.ui.canvas import Canvas
from moonkeep.ui.input import Input

Style = Literal["plain", "danger", "entry", "centred entry"]

# The least contrast at which one ground shows on another.
_NOTICEABLE = 1.1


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
        style: Style = "plain",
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
        px, theme, rect = canvas.px, canvas.theme, self.rect
        is_entry = self._style in ("entry", "centred entry")
        lit = theme.danger if self._style == "danger" else theme.accent
        ink = lit if self.focused else theme.text if self.enabled else theme.faint
        if role := canvas.framed("button", rect, px(12), lit=self.focused):
            ink = theme.on(role, ink)
        elif not is_entry:
            canvas.box(rect, lit if self.focused else theme.raised, px(8))
            ink = theme.background if self.focused else ink
        elif self.focused:
            canvas.box(rect, lit, px(8), alpha=44)
        label = canvas.fitted(self.label, 24 if is_entry else 18, rect.width - px(24))
        if self._style == "entry":
            canvas.write(*label, ink, midleft=rect.move(px(18), 0).midleft)
        else:
            canvas.write(*label, ink, center=rect.center)


class Row(Widget):
    """A setting: its name, a control that begins `indent` pixels in, and its value in words."""

    SIZE = 19
    indent = 0

    @property
    def value(self) -> str:
        raise NotImplementedError

    @property
    def narration(self) -> str:
        return f"{self.label}, {self.value}"

    def draw_name(self, canvas: Canvas) -> None:
        px, theme = canvas.px, canvas.theme
        if self.focused:
            canvas.box(self.rect, theme.raised, px(8))
            if contrast(theme.raised, theme.panel) < _NOTICEABLE:
                canvas.box(self.rect, theme.accent, px(8), outline=px(2))
        name = canvas.fitted(self.label, self.SIZE, self.indent - px(34))
        ink = theme.accent if self.focused else theme.text
        canvas.write(*name, ink, midleft=self.rect.move(px(16), 0).midleft)

    def draw(self, canvas: Canvas) -> None:
        self.draw_name(canvas)
        end = self.rect.move(-canvas.px(16), 0).midright
        canvas.write(self.value, canvas.font(self.SIZE), canvas.theme.dim, midright=end)


class Slider(Row):
    STEP = 0.1

    def __init__(
        self,
        label: str,
        value: float,
        limits: tuple[float, float],
        changed: Callable[[float], object],
    ) -> None:
        super().__init__(label=label)
        self._value, (self._least, self._most), self._changed = value, limits, changed
        self._track, self._dragging = pygame.Rect(), False

    @property
    def value(self) -> str:
        return f"{self._value:.0%}"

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
        super().draw(canvas)
        corner = rect.left + self.indent, rect.centery - px(3)
        track = self._track = pygame.Rect(corner, (rect.width - self.indent - px(100), px(6)))
        share = (self._value - self._least) / (self._most - self._least)
        filled = track.move_to(width=round(track.width * share))
        canvas.box(track, theme.edge, track.height)
        canvas.box(filled, theme.accent if self.focused else theme.dim, track.height)
        canvas.dot(filled.midright, theme.text, px(9))

    def _set(self, value: float) -> None:
        self._value = round(max(self._least, min(value, self._most)), 1)
        self._changed(self._value)


class Switch(Row):
    def __init__(self, label: str, on: bool, flip: Callable[[], object]) -> None:
        super().__init__(label=label)
        self._on, self._flip = on, flip

    @property
    def value(self) -> str:
        return tr("On") if self._on else tr("Off")

    def handle(self, given: Input) -> bool:
        sideways = given.means("left" if self._on else "right")
        if chosen := sideways or given.chooses or given.clicks(self.rect):
            self._flip()
        return chosen

    def draw(self, canvas: Canvas) -> None:
        px, theme, rect = canvas.px, canvas.theme, self.rect
        super().draw(canvas)
        track = pygame.Rect(
            rect.left + self.indent - px(4), rect.centery - px(13), px(50), 2 * px(13)
        )
        canvas.box(track, theme.accent if self._on else theme.edge, track.height)
        x = track.right - px(13) if self._on else track.left + px(13)
        canvas.dot((x, track.centery), theme.text if theme.is_night else theme.background, px(9))


class Picker(Row):
    """One of several, gone through with the arrows."""

    def __init__(
        self,
        label: str,
        names: Sequence[str],
        index: int,
        picked: Callable[[int], object],
    ) -> None:
        super().__init__(label=label)
        self._names, self._index, self._picked = names, index, picked
        self._back = pygame.Rect()

    @property
    def value(self) -> str:
        return self._names[self._index]

    def handle(self, given: Input) -> bool:
        onward = given.chooses or given.clicks(self.rect)
        if step := -given.clicks(self._back) or given.step("left", "right") or onward:
            self._index = (self._index + step) % len(self._names)
            self._picked(self._index)
        return bool(step)

    def draw(self, canvas: Canvas) -> None:
        px, theme, rect = canvas.px, canvas.theme, self.rect
        self.draw_name(canvas)
        self._back = rect.move_to(left=rect.left + self.indent - px(12), width=px(36))
        onward = self._back.move_to(right=rect.right - px(6))
        for arrow, degrees in ((self._back, 180), (onward, 0)):
            canvas.arrow(arrow, theme.accent if self.focused else theme.dim, degrees)
        name = canvas.fitted(self.value, self.SIZE, onward.left - self._back.right)
        canvas.write(*name, theme.text, center=self._back.union(onward).center)
