"""The credits that a game's theme gives."""

from collections.abc import Callable, Iterator
from functools import partial

from moonkeep.core.words import tr
from moonkeep.drawing.theme import Colour, Theme
from moonkeep.fronts.window.menu.layout import Choice, button_row, dialog, dialog_width
from moonkeep.fronts.window.menu.page import Page, Stack
from moonkeep.ui.canvas import Canvas
from moonkeep.ui.scroller import TextBox
from moonkeep.ui.widgets import Widget

WIDTH = 620


class Credits(Page):
    def build(self, canvas: Canvas) -> list[Widget]:
        font = canvas.font(20 * self.session.settings.text_size, canvas.theme.game_face)
        paragraphs = list(_paragraphs(canvas.theme, self.session.translate))
        width = dialog_width(canvas, WIDTH)
        rows = sum(len(font.wrap(text, width)) for text, _ in paragraphs)
        height = min(rows * font.height, canvas.rect.height - canvas.px(250))
        body, foot = dialog(canvas, tr("Credits"), WIDTH, height)
        text = TextBox(canvas, body, font, paragraphs, centred=True)
        return [*button_row(canvas, foot, [(tr("Back"), self.dismiss)]), text]


def credits_choice(stack: Stack) -> list[Choice]:
    """Empty for a game that has no credits."""
    has_credits = stack.session.context.theme.credits
    return [(tr("Credits"), partial(stack.open, Credits))] if has_credits else []


def _paragraphs(theme: Theme, translate: Callable[[str], str]) -> Iterator[tuple[str, Colour]]:
    for number, (heading, lines) in enumerate(theme.credits):
        if number:
            yield "", theme.text
        if heading:
            yield translate(heading), theme.accent
        for line in lines:
            yield line and translate(line), theme.text
