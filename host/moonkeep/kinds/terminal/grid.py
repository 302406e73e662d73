"""Lines of cells, fitted to a number of columns and drawn on a grid."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise

from PIL import Image

from moonkeep.drawing.lines import break_lines
from moonkeep.drawing.typesetting import Font
from moonkeep.kinds.terminal.buffer import Cell, Line
from moonkeep.kinds.terminal.style import PAPER

Row = tuple[Cell, ...]

_glyph = lru_cache(maxsize=1024)(Font.render)


def columns_of(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_cell_width, text))


def wrap(line: Line, columns: int) -> list[Row]:
    """Rows that join up to `line`."""
    text = "".join([character for character, _ in line])
    if columns_of(text) <= columns:
        return [tuple(line)]
    ends = accumulate(map(len, break_lines(text, columns, columns_of)), initial=0)
    return [tuple(line[start:end]) for start, end in pairwise(ends)]


@dataclass(frozen=True)
class Grid:
    font: Font
    cell: int
    """Its width in pixels."""
    columns: int

    @property
    def width(self) -> int:
        """With a column for a caret that hangs past the edge."""
        return self.cell * (self.columns + 1)

    def render(self, row: Row) -> Image.Image:
        """Characters are drawn one by one: that keeps columns true, and "->" two characters."""
        font, picture = self.font, Image.new("RGB", (self.width, self.font.height), PAPER)
        edges = accumulate((_cell_width(character) * self.cell for character, _ in row), initial=0)
        for (character, style), (left, right) in zip(row, pairwise(edges), strict=True):
            ink, paper = style.colours
            if paper != PAPER:
                picture.paste(paper, (left, 0, right, picture.height))
            if style.underline:
                picture.paste(ink, (left, font.ascent + 2, right, font.ascent + 3))
            if character != " ":
                glyph = _glyph(font, character, ink)
                x = left if left < right else max(0, left - self.cell)  # an accent joins its letter
                for offset in range(1 + style.bold):
                    picture.paste(glyph, (x + offset, 0), glyph)
        return picture


def _cell_width(character: str) -> int:
    if character < "\u0300":
        return 1
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
