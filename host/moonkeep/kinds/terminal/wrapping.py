"""Fits a line of cells to a number of columns."""

import unicodedata
from collections.abc import Iterator

from moonkeep.kinds.terminal.buffer import Line
from moonkeep.kinds.terminal.style import Style


def cell_width(character: str) -> int:
    if character < "\u0300":
        return 1
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def wrap(line: Line, columns: int) -> list[Line]:
    """Rows that join up to `line`. They break after a space, which may hang past the edge."""
    rows = []
    start = after_space = used = 0
    for index, (character, _) in enumerate(line):
        width = cell_width(character)
        while used + width > columns and character != " " and index > start:
            cut = after_space if after_space > start else index
            rows.append(line[start:cut])
            start, used = cut, sum(cell_width(other) for other, _ in line[cut:index])
        used += width
        if character == " ":
            after_space = index + 1
    return [*rows, line[start:]]


def placed(row: Line) -> Iterator[tuple[int, int, str, Style]]:
    """Each cell's column, width, character and style. An accent shares its letter's column."""
    column = 0
    for character, style in row:
        width = cell_width(character)
        yield (column if width else max(0, column - 1)), width, character, style
        column += width
