"""Small panels that ask one thing."""

from collections.abc import Callable
from functools import partial

import pygame

from moonkeep.fronts.window.menu import captions
from moonkeep.fronts.window.menu.canvas import Canvas
from moonkeep.fronts.window.menu.controls import Control, Field
from moonkeep.fronts.window.menu.page import BUTTON_HEIGHT, Choice, Page, Stack, button_row, heading
from moonkeep.ui import keys, theme
from moonkeep_db import Slot

WIDTH = 500
MOST_LINES = 10


class Confirm(Page):
    """The focus starts on Cancel, so that a hasty Enter does no harm."""

    is_question = True

    def __init__(
        self, stack: Stack, question: str, words: str, verb: str, action: Callable[[], object]
    ) -> None:
        super().__init__(stack)
        self._question, self._words, self._verb, self._action = question, words, verb, action

    def build(self, canvas: Canvas) -> list[Control]:
        area = _panel(canvas, self._question, self._words)
        choices = [("Cancel", self.dismiss), (self._verb, self._agree)]
        return button_row(canvas, area, choices, danger=self._verb)

    def _agree(self) -> None:
        self.stack.back()
        self._action()


class Offer(Page):
    """For a save that someone has sent, or that holds a script error."""

    is_question = True

    def __init__(self, stack: Stack, news: str, slot: Slot) -> None:
        super().__init__(stack)
        self._news, self._slot = news, slot

    def build(self, canvas: Canvas) -> list[Control]:
        session, slot = self.session, self._slot
        words = captions.named(slot)
        if slot.details.error:
            words += f" holds a script error:\n\n{slot.details.error[:1000]}"
        watch = partial(session.rerun.start, slot.id) if session.can_undo else None
        choices: list[Choice] = [
            ("Load", partial(session.load, slot)),
            ("Watch Its Last Turns", watch),
            ("Back", self.dismiss),
        ]
        return button_row(canvas, _panel(canvas, self._news, words), choices)


class AskTitle(Page):
    is_question = True

    def __init__(
        self, stack: Stack, question: str, title: str, verb: str, action: Callable[[str], object]
    ) -> None:
        super().__init__(stack)
        self._question, self._suggestion, self._verb, self._action = question, title, verb, action
        self._field: Field | None = None

    def build(self, canvas: Canvas) -> list[Control]:
        area = canvas.panel(WIDTH, canvas.px(126 + BUTTON_HEIGHT))
        top = heading(canvas, self._question, area.topleft) + canvas.px(16)
        rect = pygame.Rect(area.left, top, area.width, canvas.px(50))
        old, self._field = self._field, Field(canvas, rect, self._suggestion)
        if old:
            self._field.take_over(old)
        choices = [("Cancel", self.dismiss), (self._verb, self._agree)]
        return [self._field, *button_row(canvas, area, choices)]

    def handle(self, event: pygame.Event) -> None:
        if self._field and self._field.focused and keys.pressed(event, *keys.ENTER):
            self._agree()
        else:
            super().handle(event)

    def point_at(self, event: pygame.Event) -> None:
        """A passing pointer must not take the focus from someone who is typing."""
        if event.type == pygame.MOUSEBUTTONDOWN:
            super().point_at(event)

    def _agree(self) -> None:
        typed = " ".join(self._field.text.split()) if self._field else ""
        self.stack.back()
        self._action(typed or self._suggestion)


def _panel(canvas: Canvas, question: str, words: str) -> pygame.Rect:
    """Returns its inside, which has room for a row of buttons at the bottom."""
    font = canvas.font(18)
    lines = font.wrap(words, canvas.panel_width(WIDTH))[:MOST_LINES]
    area = canvas.panel(WIDTH, len(lines) * font.height + canvas.px(74 + BUTTON_HEIGHT))
    top = heading(canvas, question, area.topleft) + canvas.px(10)
    canvas.write_lines(lines, font, theme.DIM, area.left, top)
    return area
