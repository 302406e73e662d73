"""Puts the words of a paragraph, which were placed from left to right, in their true order."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from moonkeep.drawing.lines import MARKS, has_right_to_left, is_right_to_left, levels_of
from moonkeep.kinds.instead.blocks import Line, Word
from moonkeep.kinds.instead.lettering import Family

# What an image counts as.
_OBJECT = "\ufffc"

_Piece = tuple[int, Word | None]
"""A level, with a word or the part of one that has it, or with None for a space."""


def reorder(lines: list[Line], family: Family, right_to_left: bool) -> None:
    """With `right_to_left`, the game has said that all its text is."""
    words = (word for line in lines for word in line.words)
    text = "".join(" " * word.after_space + (word.text or _OBJECT) for word in words)
    if not (right_to_left or has_right_to_left(text)):
        return
    base = right_to_left or is_right_to_left(text, family.language)
    levels = iter(levels_of(text, base))
    for line in lines:
        pieces = [piece for word in line.words for piece in _pieces(word, levels, family)]
        line.words = [word for _, word in pieces if word]
        for least in range(max((level for level, _ in pieces), default=0), base, -1):
            for turns, run in groupby(pieces, lambda piece: piece[0] >= least):  # noqa: B023
                if turns and (inside := [word for _, word in run if word]):
                    left = min(word.x for word in inside)
                    _mirror(inside, left, max(word.x + word.width for word in inside))
        if base:
            _mirror(line.words, *line.margins)


def _pieces(word: Word, levels: Iterator[int], family: Family) -> Iterator[_Piece]:
    if word.after_space:
        yield next(levels), None
    own = [next(levels) for _ in word.text or _OBJECT]
    start, x = 0, word.x
    for level, run in groupby(own):
        end = start + len(list(run))
        text = word.text[start:end]
        width = word.x + word.width - x if end == len(own) else family.width(text, word.style)
        # Drawn by itself, punctuation would not know which way it runs.
        mark = MARKS[1] if text and level % 2 and not has_right_to_left(text) else ""
        spaced = word.after_space and not start
        yield level, replace(word, text=mark + text, x=x, width=width, after_space=spaced)
        start, x = end, x + width


def _mirror(words: list[Word], left: int, right: int) -> None:
    for word in words:
        word.x = left + right - word.x - word.width
