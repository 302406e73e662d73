"""What all pages share: the stack that they are on, and moving the focus."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Concatenate, ParamSpec

import pygame

from moonkeep.drawing import fonts
from moonkeep.fronts.window.menu.canvas import Canvas
from moonkeep.fronts.window.menu.controls import Button, Control
from moonkeep.fronts.window.session import Session
from moonkeep.ui import keys, paint, theme

P = ParamSpec("P")
Choice = tuple[str, Callable[[], object] | None]

BUTTON_HEIGHT = 44


class Stack:
    """The open pages. The menu is open while there are any."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.pages: list[Page] = []
        self.needs_building = True

    def open(
        self, kind: Callable[Concatenate["Stack", P], "Page"], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        self.pages.append(kind(self, *args, **kwargs))
        self.refresh()

    @property
    def top(self) -> "Page | None":
        return self.pages[-1] if self.pages else None

    def back(self) -> None:
        self.pages.pop().leave()
        self.refresh()

    def close(self) -> None:
        while self.pages:
            self.back()

    def refresh(self) -> None:
        self.needs_building = True


class Page:
    is_question = False
    """A question is shown over the page below it, and hot keys wait until it is answered."""
    starts_focused = True

    def __init__(self, stack: Stack) -> None:
        self.stack, self.session = stack, stack.session
        self.controls: list[Control] = []
        self._focus: int | None = None
        """Where the player has moved it. Until then it is on the first control that works."""

    @abstractmethod
    def build(self, canvas: Canvas) -> list[Control]:
        """Paints what is still and makes the controls, again whenever the size or slots change."""

    def paint_backdrop(self, canvas: Canvas) -> None:
        """The canvas holds the scene or the cover."""
        paint.blur(canvas.surface, 205)

    def dismiss(self) -> None:
        """What Escape does."""
        self.stack.back()

    def leave(self) -> None:
        """It has been taken off the stack."""

    def lay_out(self, canvas: Canvas) -> None:
        self.controls = self.build(canvas)
        if self._focus is not None or self.starts_focused:
            self._focus_next((self._focus or 0) - 1, 1)

    def handle(self, event: pygame.Event) -> None:
        if keys.pressed(event, pygame.K_ESCAPE):
            self.dismiss()
            return
        dragging = event.type == pygame.MOUSEMOTION and event.buttons[0]
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN) and not dragging:
            self.point_at(event)
        if any(control.focused and control.handle(event) for control in self.controls):
            return
        here = next((index for index, one in enumerate(self.controls) if one.focused), None)
        backwards = keys.pressed(event, pygame.K_TAB) and event.mod & pygame.KMOD_SHIFT
        if backwards or keys.pressed(event, pygame.K_UP, pygame.K_LEFT):
            self._focus = self._focus_next(here or 0, -1)
        elif keys.pressed(event, pygame.K_TAB, pygame.K_DOWN, pygame.K_RIGHT):
            self._focus = self._focus_next(-1 if here is None else here, 1)

    def point_at(self, event: pygame.Event) -> None:
        for index, control in enumerate(self.controls):
            if control.enabled and not control.focused and control.rect.collidepoint(event.pos):
                self._focus = self._focus_next(index - 1, 1)

    def _focus_next(self, start: int, step: int) -> int | None:
        count = len(self.controls)
        order = ((start + step * distance) % count for distance in range(1, count + 1))
        found = next((index for index in order if self.controls[index].enabled), None)
        for control in self.controls:
            if control.focused:
                control.set_focus(False)
        if found is not None:
            self.controls[found].set_focus(True)
        return found


def heading(canvas: Canvas, text: str, place: tuple[int, int], size: int = 26) -> int:
    """Returns the y below it."""
    return canvas.write(text, canvas.font(size, fonts.BOLD), theme.TEXT, topleft=place).bottom


def button_row(
    canvas: Canvas, area: pygame.Rect, choices: Sequence[Choice], danger: str | None = None
) -> list[Control]:
    """Buttons in the bottom right corner of `area`. The one labelled `danger` lights up red."""
    gap, height, font = canvas.px(10), canvas.px(BUTTON_HEIGHT), canvas.font(18)
    widths = [max(canvas.px(112), font.width(label) + canvas.px(40)) for label, _ in choices]
    x = area.right - sum(widths) - gap * (len(widths) - 1)
    buttons: list[Control] = []
    for (label, action), width in zip(choices, widths, strict=True):
        rect = pygame.Rect(x, area.bottom - height, width, height)
        buttons.append(Button(canvas, rect, label, action, "@danger" if label == danger else None))
        x += width + gap
    return buttons


def full_page(canvas: Canvas, title: str, width: int) -> tuple[pygame.Rect, pygame.Rect]:
    """Writes the heading of a page that fills the window. Returns its body and its foot."""
    area = canvas.rect.inflate(-canvas.px(96), -canvas.px(48))
    area = area.inflate(min(0, canvas.px(width) - area.width), 0)
    top = heading(canvas, title, area.topleft, 32) + canvas.px(14)
    foot = pygame.Rect(area.left, 0, area.width, canvas.px(BUTTON_HEIGHT))
    foot.bottom = area.bottom
    return pygame.Rect(area.left, top, area.width, foot.top - canvas.px(14) - top), foot
