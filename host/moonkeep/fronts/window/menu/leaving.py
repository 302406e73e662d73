"""Leaving a game, with a question first if that would lose progress."""

from collections.abc import Callable

from moonkeep.fronts.window.menu.page import Stack
from moonkeep.fronts.window.menu.questions import Confirm


def confirm_loss(stack: Stack, verb: str, reason: object, leave: Callable[[], object]) -> None:
    stack.session.notices.wait_for(None)
    words = f"{reason} What you did since your last save will be lost."
    stack.open(Confirm, f"{verb} without saving?", words, verb, leave)


def quit_safely(stack: Stack) -> None:
    session = stack.session

    def ask(reason: object) -> None:
        confirm_loss(stack, "Quit", reason, session.quit)

    if session.status is None or session.status.ended:
        session.quit()
    elif session.status.no_saving:
        ask(session.status.no_saving)
    else:
        session.notices.wait_for("Saving…")
        session.autosave(session.quit, ask, failed=ask)
