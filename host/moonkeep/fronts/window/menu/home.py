"""The first page: the title menu, and the same over a paused game."""

from functools import partial

import pygame

from moonkeep.core.words import tr
from moonkeep.drawing.typesetting import Font
from moonkeep.fronts.window.menu import captions
from moonkeep.fronts.window.menu.credits import credits_choice
from moonkeep.fronts.window.menu.layout import Choice, key_hints
from moonkeep.fronts.window.menu.log import Log
from moonkeep.fronts.window.menu.page import Page
from moonkeep.fronts.window.menu.preferences import Preferences
from moonkeep.fronts.window.menu.questions import Confirm, quit_safely
from moonkeep.fronts.window.menu.slots import LoadPage, SavePage
from moonkeep.ui import backdrops
from moonkeep.ui.canvas import Canvas, Position
from moonkeep.ui.widgets import Button, Style, Widget

# Of the window's height, the most that the game's name may take.
NAME_HEIGHT = 0.34


class Home(Page):
    @property
    def _title(self) -> str:
        return self.session.translate(self.session.game.title)

    def paint_backdrop(self, canvas: Canvas) -> None:
        if self.session.status:
            backdrops.blur(canvas, 90)
        if not canvas.theme.title.panel:
            backdrops.shade(canvas, canvas.theme.title.place)

    def dismiss(self) -> None:
        if self.session.status or len(self.stack.pages) > 1:
            self.stack.back()

    def build(self, canvas: Canvas) -> list[Widget]:
        if self.session.slots is None and not self.session.status:
            return []
        px, title, choices, notes = canvas.px, canvas.theme.title, self._choices(), self._notes()
        widest = max(canvas.font(24).width(label) for label, _ in choices)
        entry_width = min(max(px(220), widest + px(44)), px(400))
        column = self._column(canvas)
        logo, lines, font = self._name(canvas, column.width)
        above = logo.height if logo else len(lines) * font.height
        # Beside its entry, a note would be off the panel or off the middle.
        below = px(30) if notes and (title.panel or title.place != "left") else 0
        row = min(px(48), (canvas.rect.height - above - below - px(130)) // len(choices))
        column.height = above + px(36) + row * len(choices) + below
        column.top = (canvas.rect.height - column.height - px(34)) // 2
        if title.panel:
            canvas.panel(column.inflate(px(64), px(36)), px(14), alpha=240)
        is_centred = title.panel or title.place != "left"
        top = self._write_name(canvas, column, is_centred)
        is_framed = "button" in canvas.theme.frames
        rect = pygame.Rect(column.left, top, entry_width, row - px(6 if is_framed else 2))
        rect.x += (column.width - rect.width) // 2 if is_centred else 0 if is_framed else -px(18)
        buttons: list[Widget] = []
        for label, action in choices:
            style: Style = "centred entry" if is_centred or is_framed else "entry"
            buttons.append(Button(rect, label, action, style))
            if label in notes and below:
                _write_note(canvas, notes[label], column.width, midbottom=column.midbottom)
            elif label in notes:
                start = rect.move(px(8), 0).midright
                _write_note(canvas, notes[label], canvas.rect.w - start[0] - px(32), midleft=start)
            rect = rect.move(0, row)
        self._write_hints(canvas)
        return buttons

    @staticmethod
    def _column(canvas: Canvas) -> pygame.Rect:
        """Where the name and the entries lie across the window."""
        title, area = canvas.theme.title, canvas.rect.inflate(-canvas.px(160), 0)
        widest = 420 if title.panel or title.place == "right" else 620
        column = area.move_to(width=min(canvas.px(widest), area.width))
        side = "centerx" if title.place == "center" else title.place
        return column.move_to(**{side: getattr(area, side)})

    def _name(self, canvas: Canvas, width: int) -> tuple[pygame.Surface | None, list[str], Font]:
        """The game's logo, or else its name's lines and their font."""
        theme, name, paused = canvas.theme, self._title[:200], self.session.status
        tallest = round(canvas.rect.height * NAME_HEIGHT / (2 if paused else 1))
        logo = canvas.art(theme.title.logo, (width, tallest)) if theme.title.logo else None
        if paused:
            line, font = canvas.fitted(name, 38, width, theme.title_face)
            return logo, [line], font
        _, font = canvas.fitted(max(name.split() or [""], key=len), 54, width, theme.title_face)
        return logo, font.wrap(name, width)[:3], font

    def _write_name(self, canvas: Canvas, column: pygame.Rect, is_centred: bool) -> int:
        """Returns the y of the first entry."""
        px, theme, (logo, lines, font) = canvas.px, canvas.theme, self._name(canvas, column.width)
        corner, (x, y) = ("midtop", column.midtop) if is_centred else ("topleft", column.topleft)
        canvas.announce(self._title)
        if logo:
            return canvas.blit(logo, **{corner: (x, y)}).bottom + px(36)
        for line in lines:
            y = canvas.write(line, font, theme.text, **{corner: (x, y)}).bottom
        rule = pygame.Rect(0, 0, px(56), px(4)).move_to(**{corner: (x + 2, y + px(10))})
        canvas.box(rule, theme.accent, px(2))
        return y + px(36)

    def _choices(self) -> list[Choice]:
        session, status, stack = self.session, self.session.status, self.stack
        load: Choice = (tr("Load"), partial(stack.open, LoadPage) if session.slots else None)
        last: list[Choice] = [
            (tr("Settings"), partial(stack.open, Preferences)),
            *credits_choice(stack),
            (tr("Quit"), partial(quit_safely, stack)),
        ]
        if status is None:
            resume = partial(session.load, session.resumable) if session.resumable else None
            return [(tr("Continue"), resume), (tr("New Game"), session.new_game), load, *last]
        log: list[Choice] = [(tr("Log"), partial(stack.open, Log))] if session.has_log else []
        return [
            (tr("Continue"), stack.back),
            (tr("New Game"), session.new_game if status.ended else self._confirm_new_game),
            (tr("Save"), None if status.no_saving else partial(stack.open, SavePage)),
            (tr("Load"), partial(stack.open, LoadPage)),
            (tr("Undo"), session.undo if session.can_undo else None),
            *log,
            *last,
        ]

    def _notes(self) -> dict[str, str]:
        status, slot = self.session.status, self.session.resumable
        if status:
            return (
                {tr("Save"): self.session.translate(status.no_saving)} if status.no_saving else {}
            )
        if slot:
            return {tr("Continue"): f"{captions.title_of(slot)[:40]}  ·  {captions.when(slot)}"}
        return {}

    def _confirm_new_game(self) -> None:
        words = tr("The autosave of this game stays under Load.")
        if self.session.status and self.session.status.no_saving:
            words = tr("The autosave from before saving was switched off stays under Load.")
        self.stack.open(
            Confirm, tr("Start a new game?"), words, tr("New Game"), self.session.new_game
        )

    def _write_hints(self, canvas: Canvas) -> None:
        px, session, key = canvas.px, self.session, self.session.context.key_for
        x, y, title = px(80), canvas.rect.bottom - px(36), canvas.theme.title
        is_shaded = title.place == "left" and not title.panel
        if session.status is None:
            version = tr("Version {version}", version=session.game.manifest.version)
            if session.game.manifest.version != "0" and is_shaded:
                canvas.write(version, canvas.font(14), canvas.theme.faint, midleft=(x, y))
            elif session.game.manifest.version != "0":
                _write_note(canvas, version, px(300), midleft=(px(16), y + px(10)))
            return
        hints = [
            (key("quicksave"), tr("Quicksave")),
            (key("quickload"), tr("Quickload")),
            (key("undo") if session.can_undo else None, tr("Undo")),
            (key("fullscreen"), tr("Fullscreen")),
            *((tr(name), tr(meaning)) for name, meaning in session.game.kind.key_hints),
        ]
        if session.context.using_gamepad:
            hints = [(key("confirm"), tr("Choose")), (key("back"), tr("Back"))]
        # They reach past the shade, onto a game that may be white.
        y += px(14)
        canvas.box(canvas.rect.move_to(top=y - px(22)), canvas.theme.background, alpha=216)
        key_hints(canvas, hints, x, y, canvas.rect.right - px(16))


def _write_note(canvas: Canvas, note: str, width: int, **place: Position) -> None:
    px, font = canvas.px, canvas.font(16)
    canvas.announce(note)
    note = font.shorten(note, width)
    ground = canvas.tag(note, font, (px(16), px(8)), **place)
    canvas.box(ground, canvas.theme.background, px(8), alpha=150 if canvas.theme.is_night else 216)
    canvas.write(note, font, canvas.theme.dim, center=ground.center)
