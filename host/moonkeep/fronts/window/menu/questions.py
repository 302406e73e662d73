"""Small panels that ask one thing."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from moonkeep.core.messages import tr_message
from moonkeep.core.words import tr
from moonkeep.fronts.window.menu import captions
from moonkeep.fronts.window.menu.layout import (
    BUTTON_HEIGHT,
    Choice,
    button_row,
    dialog,
    dialog_width,
    key_hints,
)
from moonkeep.fronts.window.menu.page import Page, Stack
from moonkeep.ui.canvas import Canvas
from moonkeep.ui.editor import Editor
from moonkeep.ui.input import Input
from moonkeep.ui.widgets import Widget
from moonkeep_db import Slot

WIDTH = 500
MOST_LINES = 10
LONGEST_TITLE = 80


class Question(Page):
    """Any answer closes it. The first has the focus, so that should be the one that is safe."""

    is_question = True

    def __init__(
        self, stack: Stack, title: str, words: str, answers: Sequence[Choice], danger: str = ""
    ) -> None:
        super().__init__(stack)
        self.title, self.words, self._danger = title, words, danger
        self._answers = [(label, act and partial(self._answer, act)) for label, act in answers]

    def build(self, canvas: Canvas) -> list[Widget]:
        font = canvas.font(18)
        buttons = sum(font.width(label) / canvas.scale + 50 for label, _ in self._answers)
        width = max(WIDTH, round(buttons))
        lines = font.wrap(self.words, dialog_width(canvas, width))[:MOST_LINES]
        body, foot = dialog(canvas, self.title, width, len(lines) * font.height)
        canvas.write_lines(lines, font, canvas.theme.dim, *body.topleft, body.width)
        canvas.announce(self.words)
        return button_row(canvas, foot, self._answers, self._danger)

    def _answer(self, action: Callable[[], object]) -> None:
        self.stack.back()
        action()


class Confirm(Question):
    def __init__(
        self, stack: Stack, title: str, words: str, verb: str, action: Callable[[], object]
    ) -> None:
        super().__init__(
            stack, title, words, [(tr("Cancel"), nothing), (verb, action)], danger=verb
        )


class Offer(Question):
    """For a save that someone has sent, or that holds a script error."""

    def __init__(self, stack: Stack, title: str, slot: Slot) -> None:
        session, words = stack.session, captions.named(slot)
        if slot.details.error:
            words = tr("{save} holds a script error:", save=words)
            words += f"\n\n{slot.details.error[:1000]}"
        watch = partial(session.rerun.start, slot.id) if session.can_undo else None
        load = partial(session.load, slot)
        answers = [(tr("Load"), load), (tr("Watch Its Last Turns"), watch), (tr("Back"), nothing)]
        super().__init__(stack, title, words, answers)


class OfferMerge(Question):
    def __init__(self, stack: Stack, copy: Path) -> None:
        def merged(summary: list[str]) -> None:
            stack.open(
                Question,
                tr("Saves merged"),
                "\n".join(map(tr_message, summary)),
                [(tr("OK"), nothing)],
            )

        words = tr(
            "“{file}” lies beside your saves, and holds progress that they lack. "
            "A sync tool may have left it. Merging brings that in, and deletes nothing.",
            file=copy.name,
        )
        answers: list[Choice] = [
            (tr("Merge"), partial(stack.session.merge, copy, merged)),
            (tr("Not Now"), nothing),
        ]
        super().__init__(stack, tr("Merge another copy of your saves?"), words, answers)


class AskTitle(Page):
    """It stays open until its action closes it, so that a failure loses no typing."""

    is_question = True

    def __init__(
        self, stack: Stack, question: str, title: str, verb: str, action: Callable[[str], object]
    ) -> None:
        super().__init__(stack)
        self._question, self._suggestion, self._verb, self._action = question, title, verb, action
        self.editor = Editor(title, longest=LONGEST_TITLE)
        self.editor.anchor = 0  # so that typing replaces it

    def build(self, canvas: Canvas) -> list[Widget]:
        self.editor.rect, foot = dialog(canvas, self._question, WIDTH, canvas.px(50))
        self.editor.font = canvas.font(20)
        if self.session.context.using_gamepad:
            hints = [
                ("A", self._verb),
                ("B", tr("Cancel")),
                ("↑↓", tr("Letter")),
                ("X", tr("Erase")),
            ]
            y = foot.bottom - canvas.px(BUTTON_HEIGHT / 2)
            key_hints(canvas, hints, foot.left, y, foot.right + canvas.px(16))
            return [self.editor]
        choices = [(tr("Cancel"), self.dismiss), (self._verb, self._agree)]
        return [self.editor, *button_row(canvas, foot, choices)]

    def handle(self, given: Input) -> None:
        if self.editor.focused and given.means("confirm"):
            self._agree()
        else:
            super().handle(given)

    def point_at(self, given: Input) -> None:
        """A passing pointer must not take the focus from someone who is typing."""
        if given.means("click"):
            super().point_at(given)

    def _agree(self) -> None:
        self._action(" ".join(self.editor.text.split()) or self._suggestion)


def nothing() -> None:
    """The answer that only closes its question."""


def confirm_loss(
    stack: Stack, question: str, verb: str, reason: object, leave: Callable[[], object]
) -> None:
    stack.session.notices.wait_for(None)
    words = tr(
        "{reason} What you did since your last save will be lost.", reason=tr_message(str(reason))
    )
    stack.open(Confirm, question, words, verb, leave)


def quit_safely(stack: Stack) -> None:
    """Asks first if that would lose progress."""
    session = stack.session
    ask = partial(confirm_loss, stack, tr("Quit without saving?"), tr("Quit"), leave=session.quit)
    if session.status is None or session.status.ended:
        session.quit()
    elif session.status.no_saving:
        ask(session.translate(session.status.no_saving))
    else:
        session.notices.wait_for(tr("Saving…"))
        session.autosave(session.quit, ask, failed=ask)
