"""Lines of cells, fitted to a number of columns and drawn on a grid."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from PIL import Image

from moonkeep.drawing import fonts
from moonkeep.drawing.lines import (
    Levels,
    break_lines,
    has_right_to_left,
    is_right_to_left,
    levels_of,
)
from moonkeep.drawing.typesetting import Font
from moonkeep.kinds.terminal.buffer import Cell, Line
from moonkeep.kinds.terminal.style import PAPER, Style

_FRAME = "|\u2500-\u259f"
# Frames and gaps keep to the grid, and with them the columns of a table.
_FIELD = re.compile(rf"[^ {_FRAME}](?: ?[^ {_FRAME}])*|.")
_FRAMED = re.compile(rf" *[{_FRAME}]")
_FLAG_OR_SKIN = re.compile("[\U0001f1e6-\U0001f1ff\U0001f3fb-\U0001f3ff]")

_glyph = lru_cache(maxsize=1024)(Font.render)


class Row(NamedTuple):
    cells: tuple[Cell, ...]
    language: str = ""
    """Whose face draws the Chinese characters of its line."""
    levels: Levels = ()
    """Only in a line whose letters cannot be drawn one by one."""
    right_to_left: bool = False

    @property
    def text(self) -> str:
        return "".join([character for character, _ in self.cells])


def columns_of(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_cell_width, text))


def wrap(line: Line, columns: int, language: str = "en") -> list[Row]:
    """Rows that join up to `line`."""
    whole = Row(tuple(line))
    text = whole.text
    if not text.isascii():
        whole = whole._replace(language=fonts.language_of(text, language))
        if any(map(_needs_shaping, set(text))):
            turned = is_right_to_left(text, language) and not _FRAMED.match(text)
            whole = whole._replace(levels=levels_of(text, turned), right_to_left=turned)
    if columns_of(text) <= columns:
        return [whole]
    ends = accumulate(map(len, break_lines(text, columns, columns_of)), initial=0)
    return [
        whole._replace(cells=whole.cells[start:end], levels=whole.levels[start:end])
        for start, end in pairwise(ends)
    ]


class _Piece(NamedTuple):
    """Characters that are drawn as one."""

    text: str
    levels: Levels | None
    x: int
    parts: list[tuple[Style, int, int]]
    """Each character's style, and its left and right edges."""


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
        font = replace(self.font, language=row.language or self.font.language)
        picture = Image.new("RGB", (self.width, font.height), PAPER)
        for piece in self._pieces(row, font):
            for style, left, right in piece.parts:
                ink, paper = style.colours
                if paper != PAPER:
                    picture.paste(paper, (left, 0, right, picture.height))
                if style.underline:
                    picture.paste(ink, (left, font.ascent + 2, right, font.ascent + 3))
            if piece.text != " ":
                _write(picture, font, piece)
        return picture

    def edges_of(self, row: Row) -> list[tuple[int, int]]:
        """Of each of its characters."""
        pieces = self._pieces(row, self.font)
        return [(left, right) for piece in pieces for _, left, right in piece.parts]

    def _pieces(self, row: Row, font: Font) -> Iterator[_Piece]:
        """Where it can be, each character is one: that keeps columns true."""
        text = row.text
        edges = list(accumulate((_cell_width(each) * self.cell for each in text), initial=0))
        if not row.levels:
            for (character, style), (left, right) in zip(row.cells, pairwise(edges), strict=True):
                yield _Piece(character, None, left, [(style, left, right)])
            return
        for field in _FIELD.finditer(text):
            start, end = field.span()
            levels, room = row.levels[start:end], edges[end] - edges[start]
            spans = [(0, room)] if field[0] == " " else font.spans(field[0], levels)
            x = edges[start]
            if row.right_to_left:
                x = self.width - x - max(map(max, spans))
            styles = (style for _, style in row.cells[start:end])
            parts = [(s, x + min(it), x + max(it)) for s, it in zip(styles, spans, strict=True)]
            yield _Piece(field[0], levels, x, parts)


def _write(picture: Image.Image, font: Font, piece: _Piece) -> None:
    """Letters of several styles still join, so all are drawn in each style, and then cut out."""
    is_mixed = len({style for style, _, _ in piece.parts}) > 1
    for style, left, right in piece.parts if is_mixed else piece.parts[:1]:
        words, x = _glyph(font, piece.text, style.colours[0], piece.levels), piece.x
        if is_mixed:
            words, x = words.crop((left - x, 0, right - x, words.height)), left
        for offset in range(1 + style.bold):
            picture.paste(words, (x + offset, 0), words)


def _needs_shaping(character: str) -> bool:
    joins = unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")
    return joins or has_right_to_left(character) or bool(_FLAG_OR_SKIN.match(character))


def _cell_width(character: str) -> int:
    if character < "\u0300":
        return 1
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
