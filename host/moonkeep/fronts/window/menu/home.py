"""The first page: the title menu, and the same over a paused game."""

from functools import partial

import pygame

from moonkeep.drawing import fonts
from moonkeep.fronts.window.menu import captions
from moonkeep.fronts.window.menu.canvas import Canvas
from moonkeep.fronts.window.menu.controls import Button, Control
from moonkeep.fronts.window.menu.leaving import quit_safely
from moonkeep.fronts.window.menu.log import Log
from moonkeep.fronts.window.menu.page import Choice, Page
from moonkeep.fronts.window.menu.preferences import Preferences
from moonkeep.fronts.window.menu.questions import Confirm
from moonkeep.fronts.window.menu.slots import LoadPage, SavePage
from moonkeep.ui import paint, theme


class Home(Page):
    def paint_backdrop(self, canvas: Canvas) -> None:
        if self.session.status:
            paint.blur(canvas.surface, 90)
        paint.shade_left(canvas.surface, canvas.px(800))

    def dismiss(self) -> None:
        if self.session.status or len(self.stack.pages) > 1:
            self.stack.back()

    def build(self, canvas: Canvas) -> list[Control]:
        if self.session.slots is None and not self.session.status:
            return []
        px, choices, notes = canvas.px, self._choices(), self._notes()
        face = canvas.game_face if self.session.game.manifest.font else fonts.BOLD
        font = canvas.font(38 if self.session.status else 54, face)
        left, width = px(80), min(px(620), canvas.rect.width - px(160))
        title = font.wrap(self.session.game.title[:200], width)
        if len(title) > 1 and self.session.status:
            title = [font.shorten(self.session.game.title, width)]
        title = title[:3]
        row = min(px(48), (canvas.rect.height - len(title) * font.height - px(130)) // len(choices))
        top = (canvas.rect.height - len(title) * font.height - row * len(choices) - px(70)) // 2
        top = canvas.write_lines(title, font, theme.TEXT, left, top) + px(10)
        paint.box(canvas.surface, pygame.Rect(left + 2, top, px(56), px(4)), theme.ACCENT, px(2))
        top += px(26)
        buttons: list[Control] = []
        for label, action in choices:
            rect = pygame.Rect(left - px(18), top, px(220), row - px(2))
            buttons.append(Button(canvas, rect, label, action, "@entry"))
            if label in notes:
                small, x = canvas.font(16), rect.right + px(16)
                note = small.shorten(notes[label], canvas.rect.width - x - px(24))
                self._write_note(canvas, note, (x, rect.centery))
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

    @staticmethod
    def _write_note(canvas: Canvas, note: str, place: tuple[int, int]) -> None:
        font = canvas.font(16)
        ground = font.render(note, theme.DIM).get_rect(midleft=place)
        ground = ground.inflate(canvas.px(16), canvas.px(8))
        paint.box(canvas.surface, ground, theme.NIGHT, canvas.px(8), alpha=150)
        canvas.write(note, font, theme.DIM, midleft=place)

    def _write_hints(self, canvas: Canvas, x: int) -> None:
        y = canvas.rect.bottom - canvas.px(36)
        if self.session.status is None:
            if self.session.game.manifest.version != "0":
                version = f"Version {self.session.game.manifest.version}"
                canvas.write(version, canvas.font(14), theme.FAINT, midleft=(x, y))
            return
        hints = [
            ("F5", "Quicksave"),
            ("F9", "Quickload"),
            ("Ctrl+Z", "Undo"),
            ("F11", "Fullscreen"),
            *self.session.game.kind.key_hints,
        ]
        for key, meaning in hints:
            if meaning != "Undo" or self.session.can_undo:
                x = canvas.hint(key, meaning, x, y)
