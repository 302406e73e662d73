"""Small panels that ask one thing."""

from collections.abc import Callable

import pygame

from moonkeep.window import keys, theme
from moonkeep.window.menu.canvas import Canvas
from moonkeep.window.menu.controls import Control, Field
from moonkeep.window.menu.page import BUTTON_HEIGHT, Page, Stack, button_row, heading

WIDTH = 500


class Confirm(Page):
    """The focus starts on Cancel, so that a hasty Enter does no harm."""

    is_question = True

    def __init__(
        self, stack: Stack, question: str, words: str, verb: str, action: Callable[[], object]
    ) -> None:
        super().__init__(stack)
        self._question, self._words, self._verb, self._action = question, words, verb, action

    def build(self, canvas: Canvas) -> list[Control]:
        font = canvas.font(18)
        lines = font.wrap(self._words, canvas.panel_width(WIDTH))
        area = canvas.panel(WIDTH, len(lines) * font.height + canvas.px(74 + BUTTON_HEIGHT))
        top = heading(canvas, self._question, area.topleft) + canvas.px(10)
        canvas.write_lines(lines, font, theme.DIM, area.left, top)
        choices = [("Cancel", self.dismiss), (self._verb, self._agree)]
        return button_row(canvas, area, choices, danger=self._verb)

    def _agree(self) -> None:
        self.stack.back()
        self._action()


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
        self._field = Field(canvas, rect, self._field.text if self._field else self._suggestion)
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
