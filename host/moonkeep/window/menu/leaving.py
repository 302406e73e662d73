"""Quitting, with a question first if that would lose progress."""

from moonkeep.events import Event
from moonkeep.playthrough import Playthrough
from moonkeep.window.menu.page import Stack
from moonkeep.window.menu.questions import Confirm


def quit_safely(stack: Stack) -> None:
    session = stack.session

    def ask(reason: object) -> None:
        session.notices.wait_for(None)
        words = f"{reason} What you did since your last save will be lost."
        stack.open(Confirm, "Quit without saving?", words, "Quit", session.quit)

    def autosaved(problems: list[Event]) -> None:
        if problems:
            ask(problems[0].text)
        else:
            session.quit()

    if session.status is None or session.status.ended:
        session.quit()
    elif session.status.no_saving:
        ask(session.status.no_saving)
    else:
        session.notices.wait_for("Saving…")
        session.runner.call(Playthrough.autosave, autosaved, ask)
