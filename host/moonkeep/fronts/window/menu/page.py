"""What all pages share: the stack that they are on, and moving the focus."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Concatenate, ParamSpec

from moonkeep.fronts.window.session import Session
from moonkeep.ui import backdrops
from moonkeep.ui.canvas import Canvas
from moonkeep.ui.input import Input
from moonkeep.ui.scroller import TextBox
from moonkeep.ui.widgets import Widget

P = ParamSpec("P")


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
        if self.pages:  # a reload may close the menu while a page waits for an answer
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
        self.widgets: list[Widget] = []
        self._focus: int | None = None
        """Where the player has moved it. Until then it is on the first widget that works."""

    @abstractmethod
    def build(self, canvas: Canvas) -> list[Widget]:
        """Paints what is still and makes the widgets, again whenever the size or slots change."""

    def paint_backdrop(self, canvas: Canvas) -> None:
        """The canvas holds the game's screen or its cover."""
        backdrops.blur(canvas, 205 if canvas.theme.is_night else 232)

    def dismiss(self) -> None:
        """What "back" does."""
        self.stack.back()

    def leave(self) -> None:
        """It has been taken off the stack."""

    def lay_out(self, canvas: Canvas) -> None:
        self.widgets = self.build(canvas)
        if self._focus is not None or self.starts_focused:
            self._focus_next((self._focus or 0) - 1, 1)

    def draw(self, canvas: Canvas) -> None:
        for widget in self.widgets:
            widget.draw(canvas)
            if widget.focused:
                canvas.announce(widget.narration)

    def handle(self, given: Input) -> None:
        if given.means("back"):
            self.dismiss()
            return
        if given.means("point", "click") and not given.dragging:
            self.point_at(given)
        listening = (one for one in self.widgets[::-1] if one.focused or isinstance(one, TextBox))
        if any(widget.handle(given) for widget in listening):
            return
        here = next((index for index, one in enumerate(self.widgets) if one.focused), None)
        if given.means("previous", "up", "left"):
            self._focus = self._focus_next(here or 0, -1)
        elif given.means("next", "down", "right"):
            self._focus = self._focus_next(-1 if here is None else here, 1)

    def point_at(self, given: Input) -> None:
        for index, widget in enumerate(self.widgets):
            if widget.enabled and given.is_over(widget.rect):
                self._focus = self._focus_next(index - 1, 1)

    def _focus_next(self, start: int, step: int) -> int | None:
        count = len(self.widgets)
        order = ((start + step * distance) % count for distance in range(1, count + 1))
        found = next((index for index in order if self.widgets[index].enabled), None)
        for index, widget in enumerate(self.widgets):
            widget.focused = index == found
        return found
