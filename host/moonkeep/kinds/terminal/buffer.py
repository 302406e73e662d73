"""A terminal's screen and scrollback. Lines are kept unwrapped, so that any width can show them."""

import re

from moonkeep.core.events import Event
from moonkeep.kinds.terminal.ansi import Command, Parser
from moonkeep.kinds.terminal.style import PLAIN, TYPED, Style

Cell = tuple[str, Style]
Line = list[Cell]

LINES_KEPT = 2000
LONGEST_LINE = 2000
# How far a game can move the cursor from the screen's top left corner.
ROWS, COLUMNS = 50, 200
TAB = 8
BLANK: Cell = (" ", PLAIN)
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class Buffer:
    def __init__(self) -> None:
        self.lines: list[Line] = [[]]
        self.home = 0
        """The line where the screen was last cleared. Those above it are scrollback."""
        self.row = self.column = 0
        self._style, self._parser, self._mark = PLAIN, Parser(), (0, 0)

    def show(self, event: Event) -> None:
        if event.kind == "output":
            self.write(event.text)
        elif event.kind == "input":
            self._put(_CONTROLS.sub("", event.text), TYPED)
            self.write("\n")

    def write(self, output: str) -> None:
        for token in self._parser.feed(output):
            if isinstance(token, str):
                self._put(token, self._style)
            else:
                self._obey(token)

    def _put(self, text: str, style: Style) -> None:
        for start in range(0, len(text), LONGEST_LINE):
            piece = text[start : start + LONGEST_LINE]
            if self.column + len(piece) > LONGEST_LINE:
                self._move(self.row + 1, 0)
            line = self.lines[self.row]
            line += [BLANK] * (self.column - len(line))
            cells = {character: (character, style) for character in set(piece)}
            line[self.column : self.column + len(piece)] = map(cells.__getitem__, piece)
            self.column += len(piece)

    def _obey(self, command: Command) -> None:
        first, second, *_ = *command.numbers, 0, 0
        count = first or 1
        match command.name:
            case "\n" | "\v":
                self._move(self.row + 1, 0)
            case "\r":
                self.column = 0
            case "\t":
                self._move(self.row, self.column + TAB - self.column % TAB)
            case "\b" | "[D":
                self._move(self.row, self.column - count)
            case "[C":
                self._move(self.row, self.column + min(count, COLUMNS))
            case "[G":
                self._move(self.row, min(count, COLUMNS) - 1)
            case "[A" | "[F":
                self._move(self.row - count, self.column if command.name == "[A" else 0)
            case "[B" | "[E":
                self._move(self.row + min(count, ROWS), self.column if command.name == "[B" else 0)
            case "[H" | "[f":
                self._move(self._top + min(count, ROWS) - 1, min(second, COLUMNS) - 1)
            case "[s" | "\x1b7":
                self._mark = self.row - self._top, self.column
            case "[u" | "\x1b8":
                self._move(self._top + self._mark[0], self._mark[1])
            case "[K":
                self._erase_in_line(first)
            case "[J" if first == 0 and (self.row, self.column) != (self._top, 0):
                self._erase_in_line(0)
                del self.lines[self.row + 1 :]
            case "[J" if first in (0, 2):
                self._clear()
            case "\f":
                self._clear()
            case "\x1bc":
                self._style = PLAIN
                self._clear()
            case "[m":
                self._style = self._style.after(command.numbers)

    @property
    def _top(self) -> int:
        return max(self.home, len(self.lines) - ROWS)

    def _move(self, row: int, column: int) -> None:
        self.row, self.column = max(row, self._top), max(0, min(column, LONGEST_LINE))
        self.lines += ([] for _ in range(self.row + 1 - len(self.lines)))
        if (excess := len(self.lines) - LINES_KEPT) > 0:
            del self.lines[:excess]
            self.row, self.home = self.row - excess, max(0, self.home - excess)

    def _erase_in_line(self, part: int) -> None:
        line = self.lines[self.row]
        if part == 1:
            line[: self.column + 1] = [BLANK] * min(len(line), self.column + 1)
        else:
            del line[self.column if part == 0 else 0 :]

    def _clear(self) -> None:
        """What was on the screen goes into the scrollback, where the player can still read it."""
        while self.lines and not self.lines[-1]:
            self.lines.pop()
        self.lines += [[], []] if self.lines else [[]]
        self.home = len(self.lines) - 1
        self._move(self.home, 0)
