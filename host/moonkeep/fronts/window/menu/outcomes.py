"""The pages that a game leads to by itself: its ending, and its failure."""

from functools import partial

import pygame

from moonkeep.drawing import fonts
from moonkeep.fronts.window.menu.canvas import Canvas
from moonkeep.fronts.window.menu.controls import Control
from moonkeep.fronts.window.menu.home import Home
from moonkeep.fronts.window.menu.page import BUTTON_HEIGHT, Choice, Page, Stack, button_row, heading
from moonkeep.fronts.window.menu.passage import Passage
from moonkeep.fronts.window.menu.slots import LoadPage
from moonkeep.ui import paint, theme

LONGEST_MESSAGE = 5000


class Ending(Page):
    """A bar along the bottom, so that the last scene stays in view."""

    # The player may still be pressing Enter to get through the last words.
    starts_focused = False

    def dismiss(self) -> None:
        self.stack.open(Home)

    def paint_backdrop(self, canvas: Canvas) -> None:
        bar = theme.ending_bar(canvas.rect.size)
        paint.box(canvas.surface, bar, theme.PANEL, 0, alpha=245)
        canvas.surface.fill(theme.ACCENT, (bar.topleft, (bar.width, canvas.px(2))))

    def build(self, canvas: Canvas) -> list[Control]:
        session, bar = self.session, theme.ending_bar(canvas.rect.size)
        area = bar.inflate(-canvas.px(96), canvas.px(BUTTON_HEIGHT) - bar.height)
        lost = session.status and session.status.ended == "lost"
        font = canvas.font(32, fonts.BOLD)
        canvas.write("Game Over" if lost else "The End", font, theme.TEXT, midleft=area.midleft)
        choices: list[Choice] = [
            ("Undo", session.undo if session.can_undo else None),
            ("Load", partial(self.stack.open, LoadPage)),
            ("New Game", session.new_game),
            ("Quit", session.quit),
        ]
        return button_row(canvas, area, choices)


class Failure(Page):
    WIDTH = 820

    def __init__(self, stack: Stack, message: str, in_play: bool) -> None:
        """`in_play` if the game under way has stopped, and not just one that was starting."""
        super().__init__(stack)
        self._message, self._in_play = message[:LONGEST_MESSAGE].expandtabs(2), in_play

    def dismiss(self) -> None:
        if self._in_play:
            self.stack.open(Home)
        else:
            self.stack.back()

    def build(self, canvas: Canvas) -> list[Control]:
        px, mono, font = canvas.px, canvas.font(16, fonts.MONO), canvas.font(18)
        lines = mono.wrap(self._message, canvas.panel_width(self.WIDTH) - px(48))
        shown = min(len(lines), 10) * mono.height
        area = canvas.panel(self.WIDTH, shown + px(140 + BUTTON_HEIGHT))
        title = "The game has stopped" if self._in_play else "The game could not start"
        top = heading(canvas, title, area.topleft) + px(4)
        top = canvas.write_lines([self._advice()], font, theme.DIM, area.left, top) + px(16)
        well = pygame.Rect(area.left, top, area.width, shown + px(32))
        paint.box(canvas.surface, well, theme.NIGHT, px(8))
        coloured = [(line, theme.DANGER) for line in lines]
        self._passage = Passage(canvas, well.inflate(-px(48), -px(32)), mono, coloured)
        return [*button_row(canvas, area, self._choices()), self._passage]

    def handle(self, event: pygame.Event) -> None:
        if not self._passage.handle(event):
            super().handle(event)

    def _advice(self) -> str:
        if self.session.dev and self.session.game.kind.inspectable:
            return "Mend the file and save it, and the game goes on."
        report = " A report helps the game's author to mend this." if self._in_play else ""
        return "Your saves are safe." + report

    def _choices(self) -> list[Choice]:
        session, autosave = self.session, self.session.newest("auto")
        if not self._in_play:
            return [("Back", self.dismiss), ("Quit", session.quit)]
        return [
            ("Go Back a Turn", session.undo),
            ("Last Autosave", partial(session.load, autosave) if autosave else None),
            ("Load", partial(self.stack.open, LoadPage)),
            ("Save a Report", session.report),
            ("Quit", session.quit),
        ]
