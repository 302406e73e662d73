"""The log of past lines."""

from collections.abc import Iterator
from itertools import groupby

from moonkeep.core.events import Event
from moonkeep.core.words import tr
from moonkeep.drawing.theme import Colour, Theme
from moonkeep.fronts.window.menu.layout import button_row, full_page
from moonkeep.fronts.window.menu.page import Page, Stack
from moonkeep.ui.canvas import Canvas
from moonkeep.ui.input import Input
from moonkeep.ui.scroller import TextBox
from moonkeep.ui.widgets import Widget


class Log(Page):
    def __init__(self, stack: Stack) -> None:
        super().__init__(stack)
        self._events: list[Event] | None = None
        self.session.runner.call(lambda playthrough: list(playthrough.transcript), self._arrived)

    def build(self, canvas: Canvas) -> list[Widget]:
        body, foot = full_page(canvas, tr("Log"), 860)
        font = canvas.font(19 * self.session.settings.text_size, canvas.theme.game_face)
        text = TextBox(canvas, body, font, list(self._paragraphs(canvas.theme)), at_end=True)
        if not text.lines and self._events is not None:
            words = tr("Nothing has been said yet.")
            canvas.announce(words)
            canvas.write(words, canvas.font(22), canvas.theme.dim, center=body.center)
        return [*button_row(canvas, foot, [(tr("Back"), self.dismiss)]), text]

    def handle(self, given: Input) -> None:
        if given.means("log"):
            self.dismiss()
        else:
            super().handle(given)

    def _arrived(self, events: list[Event]) -> None:
        self._events = events
        self.stack.refresh()

    def _paragraphs(self, theme: Theme) -> Iterator[tuple[str, Colour]]:
        shown = self.session.game.kind.logged
        lines = [event for event in self._events or () if event.kind in shown]
        for number, (speaker, speech) in enumerate(groupby(lines, lambda event: event.speaker)):
            if number:
                yield "", theme.text
            if speaker:
                yield speaker, theme.accent
            # A load or an undo says the line under way again.
            for text, _ in groupby(event.text for event in speech):
                yield text, theme.text if speaker else theme.dim
