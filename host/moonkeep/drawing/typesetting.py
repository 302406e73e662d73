"""Measures and draws text in any script, for every screen and screenshot. It reads no markup."""

import math
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from apsw.unicode import grapheme_iter
from PIL import Image

from moonkeep.drawing import fonts
from moonkeep.drawing.colours import Colour
from moonkeep.drawing.glyphs import PHASES, ink_of
from moonkeep.drawing.lines import (
    Levels,
    break_lines,
    is_right_to_left,
    language_shown,
    stand_alone,
    words,
)
from moonkeep.drawing.shaping import Shaped, proportions, reach, shape

SMALLEST_TEXT = 9
LEADING = 0.9
# Keeps the error of adding up floats from costing a pixel.
_SLACK = 1e-6


def forget_faces() -> None:
    """Call it when a font's file may have changed."""
    fonts.forget()
    for kept in (ink_of, shape, proportions, reach):
        kept.cache_clear()


@dataclass(frozen=True)
class Font:
    """A face at a size in pixels, which borrows missing characters from others. Cheap to make."""

    size: int
    face: Path = fonts.REGULAR
    language: str = field(default_factory=language_shown)

    @property
    def height(self) -> int:
        return math.ceil(sum(proportions(self.face)) * self.size)

    @property
    def ascent(self) -> int:
        return math.ceil(proportions(self.face)[0] * self.size)

    def suited_to(self, text: str) -> Self:
        """For drawing `text` in pieces, which must all borrow from one face."""
        return replace(self, language=fonts.language_of(text, self.language))

    def width(self, text: str) -> int:
        return math.ceil(self._advance(text))

    def spans(self, text: str, levels: Levels | None = None) -> list[tuple[int, int]]:
        """The x at which each character begins and ends. Right to left, the first is greater."""
        spans = shape(text, self.face, self.language, levels).spans
        return [(round(begins * self.size), round(ends * self.size)) for begins, ends in spans]

    def render(self, text: str, colour: Colour, levels: Levels | None = None) -> Image.Image:
        """One line, `height` tall, in RGBA. `levels` are for a piece of a longer paragraph."""
        shaped = shape(text, self.face, self.language, levels)
        inks, baseline = [], self._baseline(shaped)
        for run in shaped.runs:
            for glyph in run.glyphs:
                x, phase = divmod(round(glyph.x * self.size * PHASES), PHASES)
                if ink := ink_of(run.face, glyph.id, run.scale * self.size, phase):
                    y = baseline - round(glyph.y * self.size)
                    inks.append((ink.picture, x + ink.left, y + ink.top))
        # A slanted letter may reach beyond its advance.
        start = min([0, *(left for _, left, _ in inks)])
        advance = math.ceil(shaped.width * self.size - _SLACK)
        end = max([advance, *(left + picture.width for picture, left, _ in inks)])
        line = Image.new("RGBA", (end - start, self.height), (*colour, 0))
        solid = (*colour, 255)
        for picture, left, top in inks:
            if picture.mode == "L":
                line.paste(solid, (left - start, top), picture)
            else:
                line.paste(picture, (left - start, top))
        return line

    def wrap(self, text: str, width: int) -> list[str]:
        return [line for part in text.split("\n") for line in self._wrap_paragraph(part, width)]

    def shorten(self, text: str, width: int) -> str:
        # No visible letter is narrower than a pixel.
        start = text[: max(0, width) + 1]
        if start == text and self.width(text) <= width:
            return text
        letters, fewest, most = list(grapheme_iter(start)), 1, len(start)
        while fewest < most:
            count = (fewest + most + 1) // 2
            fits = self.width("".join(letters[:count]).rstrip() + "…") <= width
            fewest, most = (count, most) if fits else (fewest, count - 1)
        return "".join(letters[:fewest]).rstrip() + "…"

    def paragraph(
        self, text: str, colour: Colour, room: tuple[int, int], centred: bool = True
    ) -> Image.Image:
        """Wrapped to the width of `room`, in type small enough for its height."""
        lines, step = self.wrap(text, room[0]), max(self.size, round(self.height * LEADING))
        if (len(lines) - 1) * step + self.height > room[1] and self.size > SMALLEST_TEXT:
            return replace(self, size=int(self.size * 0.85)).paragraph(text, colour, room, centred)
        lines, font = lines[: max(1, room[1] // step)], self.suited_to(text)
        if centred and len(lines) > 1:
            lines = self._balanced(text, lines)
        drawn = [font.render(line, colour) for line in lines]
        width = max(picture.width for picture in drawn)
        block = Image.new("RGBA", (width, (len(lines) - 1) * step + self.height))
        for index, (line, picture) in enumerate(zip(lines, drawn, strict=True)):
            share = 0.5 if centred else is_right_to_left(line, self.language)
            block.alpha_composite(picture, (int((width - picture.width) * share), index * step))
        return block

    def _advance(self, text: str) -> float:
        return max(0, shape(text, self.face, self.language).width * self.size - _SLACK)

    def _baseline(self, shaped: Shaped) -> int:
        """It gives way to a borrowed face whose letters would be cut off, as Arabic's tails are."""
        baseline = self.ascent
        for face, scale in {(run.face, run.scale) for run in shaped.runs if run.face != self.face}:
            above, below = (round(units * scale * self.size) for units in reach(face))
            baseline = min(max(baseline, above), self.height - below)
        return baseline

    def _wrap_paragraph(self, text: str, width: int) -> list[str]:
        lines = break_lines(text, width, self._advance)
        # Kerning may make the whole narrower than its parts.
        if len(lines) == 2 and " " not in lines[1] and self.width(text) <= width:
            lines = [text]
        return stand_alone(lines, self.language)

    def _balanced(self, text: str, lines: list[str]) -> list[str]:
        """As many lines, but evenly filled, so that no word is left alone on the last."""
        widths = [self.width(line) for line in lines]
        longest_word = max(
            self.width(word.strip()) for word in words(text, max(widths), self._advance)
        )
        for width in range(max(sum(widths) // len(lines), longest_word), max(widths), self.size):
            if len(even := self.wrap(text, width)) == len(lines):
                return even
        return lines
