"""Colours and emphasis, and the ANSI codes that select them."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from moonkeep.drawing.colours import mix
from moonkeep.drawing.theme import Colour, Theme

PAPER: Colour = (15, 18, 31)
INK: Colour = (218, 214, 203)
BOLD_INK: Colour = (255, 252, 244)
# Black, red, green, yellow, blue, magenta, cyan and white, then their bright forms.
_NAMED: Sequence[Colour] = (
    (8, 10, 18), (226, 106, 106), (126, 196, 134), (224, 186, 104),
    (104, 146, 226), (194, 134, 214), (102, 192, 200), INK,
    (118, 126, 154), (255, 140, 132), (160, 228, 164), (255, 220, 136),
    (142, 180, 255), (226, 168, 244), (142, 226, 232), BOLD_INK,
)  # fmt: skip
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)


class Style(NamedTuple):
    foreground: Colour | None = None
    background: Colour | None = None
    bold: bool = False
    dim: bool = False
    underline: bool = False
    reverse: bool = False

    @property
    def colours(self) -> tuple[Colour, Colour]:
        """Ink and paper."""
        ink, paper = self.foreground or (BOLD_INK if self.bold else INK), self.background or PAPER
        if self.dim:
            ink = mix(ink, paper, 0.5)
        if self.foreground == _NAMED[0] and not (self.background or self.reverse):
            ink = _NAMED[8]  # black was meant for a light terminal, and must stay readable
        return (paper, ink) if self.reverse else (ink, paper)

    def after(self, codes: Sequence[int]) -> "Style":
        """The style that `ESC [ codes m` leaves. Codes that it does not know change nothing."""
        style, rest = self, iter(codes or [0])
        for code in rest:
            style = style._with(code, rest)
        return style

    def _with(self, code: int, rest: Iterator[int]) -> "Style":
        match code, *divmod(code, 10):
            case 0, _, _:
                return PLAIN
            case 1, _, _:
                return self._replace(bold=True)
            case 2, _, _:
                return self._replace(dim=True)
            case 22, _, _:
                return self._replace(bold=False, dim=False)
            case 4 | 24, _, _:
                return self._replace(underline=code == 4)
            case 7 | 27, _, _:
                return self._replace(reverse=code == 7)
            case _, 3 | 9 as tens, digit:
                return self._replace(foreground=_colour(digit, tens == 9, rest))
            case _, 4 | 10 as tens, digit:
                return self._replace(background=_colour(digit, tens == 10, rest))
        return self


PLAIN = Style()
TYPED = Style(foreground=Theme.accent)


def _colour(digit: int, bright: bool, rest: Iterator[int]) -> Colour | None:
    if digit < 8:
        return _NAMED[digit + 8 * bright]
    mode = next(rest, None) if digit == 8 and not bright else None
    if mode == 5:
        return _indexed(min(next(rest, 0), 255))
    if mode == 2:
        red, green, blue, *_ = *(min(level, 255) for level in islice(rest, 3)), 0, 0, 0
        return red, green, blue
    return None


def _indexed(index: int) -> Colour:
    if index < 16:
        return _NAMED[index]
    if index >= 232:
        grey = 8 + 10 * (index - 232)
        return grey, grey, grey
    cube = index - 16
    return _CUBE_LEVELS[cube // 36], _CUBE_LEVELS[cube // 6 % 6], _CUBE_LEVELS[cube % 6]
