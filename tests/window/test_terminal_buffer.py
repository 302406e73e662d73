"""Escape sequences, wrapping, and junk. MOONKEEP_FUZZ sets the number of rounds."""

import os
import random

import pytest

from moonkeep.core.events import Event
from moonkeep.kinds.terminal import screenshot
from moonkeep.kinds.terminal.buffer import LINES_KEPT, LONGEST_LINE, Buffer
from moonkeep.kinds.terminal.grid import columns_of, wrap
from moonkeep.kinds.terminal.style import PLAIN

ROUNDS = int(os.environ.get("MOONKEEP_FUZZ", "300"))
PIECES = [
    *["\x1b", "\x1b[", "\x1b[", "\x1b]", "\x1b[?", "\x1b(", "\x1b\\", "38;5;", "48;2;", "9" * 30],
    *"0123456789;;:mmmABCDEFGHJKfsuc78 \n\r\t\b\f\a\0\x9b",
    *["word ", "月", "e\u0301", "🌙", "\u202e"],
]


def written(*outputs):
    buffer = Buffer()
    for output in outputs:
        buffer.write(output)
    return buffer


def text_of(lines):
    return ["".join(character for character, _ in line) for line in lines]


@pytest.mark.parametrize(
    ("output", "screen"),
    [
        ("one\r\ntwo", ["one", "two"]),
        ("10%\r99", ["99%"]),
        ("cat\b\bu", ["cut"]),
        ("a\tb", ["a       b"]),
        ("old\x1b[2J\x1b[Hnew", ["new"]),
        ("old\n\x1b[H\x1b[Jnew", ["new"]),
        ("long line\r\x1b[Kx", ["x"]),
        ("a\nb\x1b[Ac", ["ac", "b"]),
        ("\x1b[2;3Hx", ["", "  x"]),
        ("\x1b[sab\x1b[uc", ["cb"]),
        ("\x1b]0;title\a\x1b[?25l\x1b(Bplain\a", ["plain"]),
    ],
)
def test_the_screen_is_what_a_terminal_would_show(output, screen):
    buffer = written(output)
    assert text_of(buffer.lines[buffer.home :]) == screen


def test_colours_last_until_they_are_reset():
    (line,) = written("\x1b[1;38;5;196ma\x1b[22;48;2;1;2;3mb\x1b[mc").lines
    first, second, third = (style for _, style in line)
    assert (first.bold, first.foreground) == (True, (255, 0, 0))
    assert (second.bold, second.colours) == (False, ((255, 0, 0), (1, 2, 3)))
    assert third == PLAIN


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("a cold wind", ["a cold ", "wind"]),
        ("unbreakable", ["unbrea", "kable"]),
        ("月の洞窟です", ["月の洞", "窟です"]),
        ("洞窟だ。月", ["洞窟", "だ。月"]),
    ],
)
def test_lines_wrap_at_spaces_and_by_width(text, rows):
    assert [row.text for row in wrap(written(text).lines[0], 6)] == rows


def test_a_typed_line_is_echoed_with_its_wide_and_invisible_spaces():
    buffer = Buffer()
    buffer.show(Event("input", "a\u3000b\u00a0c\u200cd\x1b"))
    assert text_of(buffer.lines)[0] == "a\u3000b\u00a0c\u200cd"


def test_endless_output_takes_bounded_room():
    buffer = written("x" * 3 * LONGEST_LINE, "\x1b[9999B\x1b[9999Cx" * 200)
    assert len(buffer.lines) == LINES_KEPT
    assert max(map(len, buffer.lines)) <= LONGEST_LINE


def test_junk_shows_the_same_however_it_is_cut_and_never_as_controls():
    for seed in range(ROUNDS):
        dice = random.Random(seed)
        junk = "".join(dice.choices(PIECES, k=dice.randrange(120)))
        whole, piecemeal = written(junk), written(*junk)
        assert whole.lines == piecemeal.lines, seed
        shown = "".join(text_of(whole.lines))
        assert not any(c < " " or "\x7f" <= c <= "\x9f" for c in shown), seed
        columns = dice.randrange(2, 90)
        for line in whole.lines:
            rows = [row.cells for row in wrap(line, columns)]
            assert [cell for row in rows for cell in row] == line, seed
            widths = [columns_of(row.rstrip(" \u0301\u202e")) for row in text_of(rows)]
            assert max(widths) <= columns, seed
        assert screenshot.draw([Event("output", junk)]).size == screenshot.SIZE
