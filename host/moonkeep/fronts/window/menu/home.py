"""The first page: the title menu, and the same over a paused game."""

from functools import partial

import pygame

from moonkeep.fronts.window.menu import captions
from moonkeep.fronts.window.menu.layout import Choice, key_hints
from moonkeep.fronts.window.menu.log import Log
from moonkeep.fronts.window.menu.page import Page
from moonkeep.fronts.window.menu.preferences import Preferences
from moonkeep.fronts.window.menu.questions import Confirm, quit_safely
from moonkeep.fronts.window.menu.slots import LoadPage, SavePage
from moonkeep.ui import backdrops
from moonkeep.ui.canvas import Canvas
from moonkeep.ui.widgets import Button, Widget


class Home(Page):
    def paint_backdrop(self, canvas: Canvas) -> None:
        if self.session.status:
            backdrops.blur(canvas, 90)
        backdrops.shade_left(canvas, canvas.px(800))

    def dismiss(self) -> None:
        if self.session.status or len(self.stack.pages) > 1:
            self.stack.back()

    def build(self, canvas: Canvas) -> list[Widget]:
        if self.session.slots is None and not self.session.status:
            return []
        px, choices, notes = canvas.px, self._choices(), self._notes()
        font = canvas.font(38 if self.session.status else 54, canvas.theme.title_face)
        left, width = px(80), min(px(620), canvas.rect.width - px(160))
        title = font.wrap(self.session.game.title[:200], width)
        if len(title) > 1 and self.session.status:
            title = [font.shorten(self.session.game.title, width)]
        title = title[:3]
        canvas.announce(self.session.game.title)
        row = min(px(48), (canvas.rect.height - len(title) * font.height - px(130)) // len(choices))
        top = (canvas.rect.height - len(title) * font.height - row * len(choices) - px(70)) // 2
        top = canvas.write_lines(title, font, canvas.theme.text, left, top) + px(10)
        canvas.box(pygame.Rect(left + 2, top, px(56), px(4)), canvas.theme.accent, px(2))
        top += px(26)
        buttons: list[Widget] = []
        for label, action in choices:
            rect = pygame.Rect(left - px(18), top, px(220), row - px(2))
            buttons.append(Button(rect, label, action, "entry"))
            if label in notes:
                _write_note(canvas, notes[label], rect.right + px(8), rect.centery)
            top += row
        self._write_hints(canvas, left)
        return buttons

    def _choices(self) -> list[Choice]:
        session, status, stack = self.session, self.session.status, self.stack
        load: Choice = ("Load", partial(stack.open, LoadPage) if session.slots else None)
        last: list[Choice] = [
            ("Settings", partial(stack.open, Preferences)),
            ("Quit", partial(quit_safely, stack)),
        ]
        if status is None:
            resume = partial(session.load, session.resumable) if session.resumable else None
            return [("Continue", resume), ("New Game", session.new_game), load, *last]
        log: list[Choice] = [("Log", partial(stack.open, Log))] if session.has_log else []
        return [
            ("Continue", stack.back),
            ("New Game", session.new_game if status.ended else self._confirm_new_game),
            ("Save", None if status.no_saving else partial(stack.open, SavePage)),
            ("Load", partial(stack.open, LoadPage)),
            ("Undo", session.undo if session.can_undo else None),
            *log,
            *last,
        ]

    def _notes(self) -> dict[str, str]:
        status, slot = self.session.status, self.session.resumable
        if status:
            return {"Save": status.no_saving} if status.no_saving else {}
        if slot:
            return {"Continue": f"{captions.title_of(slot)[:40]}  ·  {captions.when(slot)}"}
        return {}

    def _confirm_new_game(self) -> None:
        unsaved = self.session.status and self.session.status.no_saving
        fate = "from before saving was switched off" if unsaved else "of this game"
        words = f"The autosave {fate} stays under Load."
        self.stack.open(Confirm, "Start a new game?", words, "New Game", self.session.new_game)

    def _write_hints(self, canvas: Canvas, x: int) -> None:
        y = canvas.rect.bottom - canvas.px(36)
        if self.session.status is None:
            if self.session.game.manifest.version != "0":
                version = f"Version {self.session.game.manifest.version}"
                canvas.write(version, canvas.font(14), canvas.theme.faint, midleft=(x, y))
            return
        session, key = self.session, self.session.context.key_for
        hints = [
            (key("quicksave"), "Quicksave"),
            (key("quickload"), "Quickload"),
            (key("undo") if session.can_undo else None, "Undo"),
            (key("fullscreen"), "Fullscreen"),
            *session.game.kind.key_hints,
        ]
        if session.context.using_gamepad:
            hints = [(key("confirm"), "Choose"), (key("back"), "Back")]
        key_hints(canvas, hints, x, y)


def _write_note(canvas: Canvas, note: str, x: int, y: int) -> None:
    px, font = canvas.px, canvas.font(16)
    canvas.announce(note)
    note = font.shorten(note, canvas.rect.width - x - px(32))
    ground = canvas.tag(note, font, (px(16), px(8)), midleft=(x, y))
    canvas.box(ground, canvas.theme.background, px(8), alpha=150)
    canvas.write(note, font, canvas.theme.dim, center=ground.center)
