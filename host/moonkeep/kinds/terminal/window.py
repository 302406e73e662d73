"""Shows a terminal game's output at its own pace, and sends it typed lines."""

import time
from collections import deque

import pygame

from moonkeep.core.events import Event
from moonkeep.core.protocol import Type
from moonkeep.drawing.lines import language_shown
from moonkeep.drawing.typesetting import Font
from moonkeep.kinds.terminal.buffer import BLANK, Buffer, Line
from moonkeep.kinds.terminal.grid import Grid, Row, wrap
from moonkeep.kinds.terminal.style import PAPER, TYPED, Style
from moonkeep.ui.announcements import Announcement
from moonkeep.ui.canvas import Canvas, ending_bar, rendered
from moonkeep.ui.display import place_input_method
from moonkeep.ui.editor import Editor
from moonkeep.ui.input import Input
from moonkeep.ui.runner import Update
from moonkeep.ui.screen import Context, Screen
from moonkeep.ui.scroller import Scroller

CARET = Style(foreground=TYPED.foreground, reverse=True)
COMPOSED = Style(foreground=TYPED.foreground, underline=True)
LONGEST_PAUSE = 10
LINES_SURVEYED = 24
# Terminal games are written for 80 columns, so the usual text size always leaves that many.
USUAL_COLUMNS, MOST_COLUMNS = 80, 88
CELL_SHAPE = 0.62
# Keeps clear of the menu's button.
MARGIN = 52


class TerminalScreen(Screen):
    def __init__(self, context: Context) -> None:
        self._runner, self._settings = context.runner, context.settings
        self._buffer, self._editor, self._scroller = Buffer(), Editor(), Scroller()
        self._unshown: deque[Event] = deque()
        self._paused_until = 0.0
        self._ended = False
        self._wrapped: dict[int, tuple[Line, list[Row]]] = {}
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

    def handle(self, given: Input) -> bool:
        if self._scroller.handle(given):
            self._following = self._scroller.offset == self._scroller.limit
            return True
        if self._unshown and given.means("confirm", "click", "right_click"):
            self._play_out(hurry=True)
            if not self._editor.text:
                return True
        if self._ended:
            return False
        if given.means("confirm"):
            self._runner.send(Type(text=self._editor.take()))
        elif not self._editor.handle(given):
            return False
        self._following = True
        return True

    def draw(self, canvas: Canvas) -> None:
        self._play_out()
        grid, margin = self._grid(canvas), canvas.px(24)
        height = grid.font.height
        bottom = ending_bar(canvas.rect.size).top if self._ended else canvas.rect.bottom
        area = pygame.Rect(0, margin, canvas.rect.width, (bottom - 2 * margin) // height * height)
        rows, home = self._rows(grid.columns)
        content = max(len(rows) * height, home * height + area.height)
        self._scroller.fit(canvas, area.inflate(-2 * canvas.px(19), 0), content)
        if self._following:
            self._scroller.scroll_to(self._scroller.limit)
        canvas.surface.fill(PAPER)
        with canvas.clipped(area):
            for index, y in self._scroller.rows(len(rows), height):
                row = rows[index]
                place = canvas.blit(rendered(Grid.render, grid, row), midtop=(area.centerx, y))
                if carets := [at for at, (_, style) in enumerate(row.cells) if style is CARET]:
                    x = place.left + grid.edges_of(row)[carets[0]][0]
                    place_input_method(place.move_to(left=x, width=grid.cell))
        self._scroller.draw(canvas)
        self._editor.announce(canvas)
        canvas.announced.append(Announcement("", survey=self._survey))

    def is_speaking(self) -> bool:
        return self.redraw_in() is not None

    def redraw_in(self) -> float | None:
        return max(0, self._paused_until - time.monotonic()) if self._unshown else None

    def _survey(self) -> list[str]:
        lines = self._buffer.lines[self._buffer.home :][-LINES_SURVEYED:]
        return ["\n".join(Row(tuple(line)).text for line in lines), self._editor.text]

    def _grid(self, canvas: Canvas) -> Grid:
        room = canvas.rect.width - 2 * canvas.px(MARGIN)
        cell = max(5, round(min(canvas.px(12), room // USUAL_COLUMNS) * self._settings.text_size))
        font = Font(round(cell / CELL_SHAPE), canvas.theme.code_face)
        return Grid(font, cell, min(MOST_COLUMNS, room // cell))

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

    def _rows(self, columns: int) -> tuple[list[Row], int]:
        """Every row, and the one where the screen was last cleared. Unchanged lines are reused."""
        known = self._wrapped if columns == self._columns else {}
        self._wrapped, self._columns = {}, columns
        rows: list[Row] = []
        home = 0
        for number, line in enumerate(self._buffer.lines):
            if number == self._buffer.home:
                home = len(rows)
            if number == self._buffer.row and not (self._ended or self._unshown):
                line = self._with_typing(line)
            was = known.get(id(line))
            if was is None or was[0] != line:
                was = list(line), wrap(line, columns, language_shown())
            self._wrapped[id(line)] = was
            rows += was[1]
        return rows, home

    def _with_typing(self, line: Line) -> Line:
        column, editor = self._buffer.column, self._editor
        text, caret = editor.shown
        typed = [(character, TYPED) for character in text + "\u00a0"]
        selected = range(0) if editor.composed else range(*editor.selection)
        for indexes, style in ((editor.composed, COMPOSED), (selected or [caret], CARET)):
            for index in indexes:
                typed[index] = (typed[index][0], style)
        return line[:column] + [BLANK] * (column - len(line)) + typed + line[column + len(typed) :]
