"""The log of past lines."""

from collections.abc import Iterator
from itertools import groupby

import pygame

from moonkeep.core.events import Event
from moonkeep.fronts.window.menu.canvas import Canvas
from moonkeep.fronts.window.menu.controls import Control
from moonkeep.fronts.window.menu.page import Page, Stack, button_row, full_page
from moonkeep.fronts.window.menu.passage import Passage
from moonkeep.ui import keys, theme
from moonkeep.ui.theme import Colour


class Log(Page):
    def __init__(self, stack: Stack) -> None:
        super().__init__(stack)
        self._events: list[Event] | None = None
        self.session.runner.call(lambda playthrough: list(playthrough.transcript), self._arrived)

    def build(self, canvas: Canvas) -> list[Control]:
        body, foot = full_page(canvas, "Log", 860)
        font = canvas.font(19 * self.session.settings.text_size, canvas.game_face)
        lines = [
            (line, colour)
            for text, colour in self._paragraphs()
            for line in font.wrap(text, body.width)
        ]
        if not lines and self._events is not None:
            words = "Nothing has been said yet."
            canvas.write(words, canvas.font(22), theme.DIM, center=body.center)
        self._passage = Passage(canvas, body, font, lines)
        self._passage.scroller.scroll_to(self._passage.scroller.limit)
        return [*button_row(canvas, foot, [("Back", self.dismiss)]), self._passage]

    def handle(self, event: pygame.Event) -> None:
        if keys.shortcut(event, "l"):
            self.dismiss()
        elif not self._passage.handle(event):
            super().handle(event)

    def _arrived(self, events: list[Event]) -> None:
        self._events = events
        self.stack.refresh()

    def _paragraphs(self) -> Iterator[tuple[str, Colour]]:
        shown = self.session.game.kind.logged
        lines = [event for event in self._events or () if event.kind in shown]
        for number, (speaker, speech) in enumerate(groupby(lines, lambda event: event.speaker)):
            if number:
                yield "", theme.TEXT
            if speaker:
                yield speaker, theme.ACCENT
            # A load or an undo says the line under way again.
            for text, _ in groupby(event.text for event in speech):
                yield text, theme.TEXT if speaker else theme.DIM
