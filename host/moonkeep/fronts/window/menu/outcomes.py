"""The pages that a game leads to by itself: its ending, and its failure."""

from functools import partial

from moonkeep.core.messages import tr_message
from moonkeep.core.words import tr
from moonkeep.fronts.window.menu.credits import credits_choice
from moonkeep.fronts.window.menu.home import Home
from moonkeep.fronts.window.menu.layout import (
    BUTTON_HEIGHT,
    Choice,
    button_row,
    dialog,
    dialog_width,
)
from moonkeep.fronts.window.menu.page import Page, Stack
from moonkeep.fronts.window.menu.slots import LoadPage
from moonkeep.ui.canvas import Canvas, ending_bar
from moonkeep.ui.scroller import TextBox
from moonkeep.ui.widgets import Widget

LONGEST_MESSAGE = 5000


class Ending(Page):
    """A bar along the bottom, so that the last scene stays in view."""

    # The player may still be pressing Enter to get through the last words.
    starts_focused = False

    def dismiss(self) -> None:
        self.stack.open(Home)

    def paint_backdrop(self, canvas: Canvas) -> None:
        bar = ending_bar(canvas.rect.size)
        canvas.box(bar, canvas.theme.panel, alpha=245)
        canvas.surface.fill(canvas.theme.accent, (bar.topleft, (bar.width, canvas.px(2))))

    def build(self, canvas: Canvas) -> list[Widget]:
        session, bar = self.session, ending_bar(canvas.rect.size)
        area = bar.inflate(-canvas.px(96), canvas.px(BUTTON_HEIGHT) - bar.height)
        lost = session.status and session.status.ended == "lost"
        font = canvas.font(32, canvas.theme.heading_face)
        title = tr("Game Over") if lost else tr("The End")
        end = canvas.write(title, font, canvas.theme.text, midleft=area.midleft).right
        area = area.clip(area.move_to(left=end + canvas.px(16)))
        canvas.announce(title)
        choices: list[Choice] = [
            (tr("Undo"), session.undo if session.can_undo else None),
            (tr("Load"), partial(self.stack.open, LoadPage)),
            (tr("New Game"), session.new_game),
            *([] if lost else credits_choice(self.stack)),
            (tr("Quit"), session.quit),
        ]
        return button_row(canvas, area, choices)


class Failure(Page):
    WIDTH = 820

    def __init__(self, stack: Stack, message: str, in_play: bool) -> None:
        """`in_play` if the game under way has stopped, and not just one that was starting."""
        super().__init__(stack)
        self._message, self._in_play = tr_message(message)[:LONGEST_MESSAGE].expandtabs(2), in_play

    def dismiss(self) -> None:
        if self._in_play:
            self.stack.open(Home)
        else:
            self.stack.back()

    def build(self, canvas: Canvas) -> list[Widget]:
        px, theme, font = canvas.px, canvas.theme, canvas.font(18)
        mono = canvas.font(16, theme.code_face)
        lines = mono.wrap(self._message, dialog_width(canvas, self.WIDTH) - px(48))
        height = min(len(lines), 10) * mono.height + px(32)
        title = tr("The game has stopped") if self._in_play else tr("The game could not start")
        body, foot = dialog(canvas, title, self.WIDTH, height + font.height + px(12))
        advice = canvas.fitted(self._advice(), 18, body.width)
        canvas.write(*advice, theme.dim, topleft=body.move(0, -px(6)).topleft)
        canvas.announce(self._advice())
        well = body.move_to(height=height).move_to(bottom=body.bottom)
        canvas.box(well, theme.background, px(8))
        text = TextBox(
            canvas, well.inflate(-px(48), -px(32)), mono, [(self._message, theme.danger)]
        )
        return [*button_row(canvas, foot, self._choices()), text]

    def _advice(self) -> str:
        if self.session.dev and self.session.game.kind.inspectable:
            return "Mend the file and save it, and the game goes on."
        if self._in_play:
            return tr("Your saves are safe. A report helps the game's author to mend this.")
        return tr("Your saves are safe.")

    def _choices(self) -> list[Choice]:
        session, autosave = self.session, self.session.newest("auto")
        if not self._in_play:
            return [(tr("Back"), self.dismiss), (tr("Quit"), session.quit)]
        return [
            (tr("Go Back a Turn"), session.undo),
            (tr("Last Autosave"), partial(session.load, autosave) if autosave else None),
            (tr("Load"), partial(self.stack.open, LoadPage)),
            (tr("Save a Report"), session.report),
            (tr("Quit"), session.quit),
        ]
