"""Shows a terminal game's output at its own pace, and sends it typed lines."""

import time
from collections import deque

import pygame

from moonkeep.core.events import Event
from moonkeep.core.protocol import Type
from moonkeep.kinds.terminal.buffer import BLANK, Buffer, Cell, Line
from moonkeep.kinds.terminal.style import PAPER, TYPED, Style
from moonkeep.kinds.terminal.window.typesetting import Typesetter
from moonkeep.kinds.terminal.wrapping import wrap
from moonkeep.ui import keys, theme
from moonkeep.ui.editor import Editor
from moonkeep.ui.runner import Update
from moonkeep.ui.screen import Context
from moonkeep.ui.scroller import Scroller

CARET = Style(foreground=TYPED.foreground, reverse=True)
LONGEST_PAUSE = 10

_Row = tuple[Cell, ...]


class TerminalScreen:
    def __init__(self, context: Context) -> None:
        self._runner, self._settings = context.runner, context.settings
        self._buffer, self._editor, self._scroller = Buffer(), Editor(), Scroller()
        self._unshown: deque[Event] = deque()
        self._paused_until = 0.0
        self._ended = False
        self._wrapped: dict[int, tuple[Line, list[_Row]]] = {}
        self._columns = 0
        self._following = True
        """Whether the view keeps to the newest output, and has not been scrolled back."""

    def show(self, update: Update) -> None:
        if update.fresh:
            self._buffer, self._paused_until, self._following = Buffer(), 0, True
            self._unshown.clear()
        self._ended = update.status.ended is not None
        self._unshown += update.events
        self._play_out()

    def handle(self, event: pygame.Event) -> bool:
        if self._scroller.handle(event):
            self._following = self._scroller.offset == self._scroller.limit
            return True
        entered = keys.pressed(event, *keys.ENTER)
        if self._unshown and (entered or event.type == pygame.MOUSEBUTTONDOWN):
            self._play_out(hurry=True)
            if not self._editor.text:
                return True
        if self._ended:
            return False
        if entered:
            self._runner.send(Type(text=self._editor.take()))
        elif not self._editor.handle(event):
            return False
        self._following = True
        return True

    def draw(self, surface: pygame.Surface) -> None:
        self._play_out()
        scale = theme.scale(surface.size)
        setter = Typesetter.for_window(surface.size, self._settings.text_size)
        height, margin = setter.row_height, round(24 * scale)
        bottom = theme.ending_bar(surface.size).top if self._ended else surface.height
        page = pygame.Rect(0, margin, setter.width + setter.cell, 0)
        page.centerx, page.height = surface.width // 2, (bottom - 2 * margin) // height * height
        rows, home = self._rows(setter.columns)
        track = pygame.Rect(surface.width - round(9 * scale), margin, 6 * scale, page.height)
        self._scroller.fit(track, max(len(rows) * height, home * height + page.height), scale)
        if self._following:
            self._scroller.scroll_to(self._scroller.limit)
        surface.fill(PAPER)
        surface.set_clip(page)
        first, hidden = divmod(self._scroller.offset, height)
        for number, row in enumerate(rows[first : first + page.height // height + 1]):
            surface.blit(setter.render(row), (page.left, page.top - hidden + number * height))
        surface.set_clip(None)
        self._scroller.draw(surface)

    def is_speaking(self) -> bool:
        return self.redraw_in() is not None

    def redraw_in(self) -> float | None:
        return max(0, self._paused_until - time.monotonic()) if self._unshown else None

    def _play_out(self, hurry: bool = False) -> None:
        now = time.monotonic()
        # Pauses add up from where the last one ended, so that short ones keep their rate.
        self._paused_until = 0 if hurry else max(self._paused_until, now - 0.05)
        while self._unshown and self._paused_until <= now:
            event = self._unshown.popleft()
            self._buffer.show(event)
            if event.kind == "input":
                self._editor.remember(event.text)
            elif event.kind == "pause" and not (hurry or event.again):
                seconds = min(LONGEST_PAUSE, float(event.text))
                self._paused_until += max(0, seconds) / self._settings.text_speed

    def _rows(self, columns: int) -> tuple[list[_Row], int]:
        """Every row, and the one where the screen was last cleared. Unchanged lines are reused."""
        known = self._wrapped if columns == self._columns else {}
        self._wrapped, self._columns = {}, columns
        rows: list[_Row] = []
        home = 0
        for number, line in enumerate(self._buffer.lines):
            if number == self._buffer.home:
                home = len(rows)
            if number == self._buffer.row and not (self._ended or self._unshown):
                line = self._with_typing(line)
            was = known.get(id(line))
            if was is None or was[0] != line:
                was = list(line), [tuple(row) for row in wrap(line, columns)]
            self._wrapped[id(line)] = was
            rows += was[1]
        return rows, home

    def _with_typing(self, line: Line) -> Line:
        column, editor = self._buffer.column, self._editor
        typed = [(character, TYPED) for character in editor.text + "\u00a0"]
        typed[editor.caret] = (typed[editor.caret][0], CARET)
        return line[:column] + [BLANK] * (column - len(line)) + typed + line[column + len(typed) :]
