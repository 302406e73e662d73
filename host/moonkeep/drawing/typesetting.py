"""Measures and draws text in any script, for every screen and screenshot. It reads no markup."""

import math
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, features

from moonkeep.drawing import fonts
from moonkeep.drawing.lines import break_lines, fitting, is_right_to_left, shaped_by_hand
from moonkeep.drawing.theme import Colour

SMALLEST_TEXT = 9
LEADING = 0.9
EMOJI_HEIGHT = 1.15
_DESIGN_SIZE = 2000
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028\u2029]")
# All but Latin, Greek, Cyrillic and their punctuation.
_NEEDS_SHAPING = re.compile("[^\x00-\u02ff\u0370-\u058f\u1e00-\u200a\u2010-\u2bff]")


@dataclass(frozen=True)
class Font:
    """A face at a size in pixels, which borrows missing characters from others. Cheap to make."""

    size: int
    face: Path = fonts.REGULAR

    @property
    def height(self) -> int:
        return math.ceil(sum(_proportions(self.face)) * self.size)

    @property
    def ascent(self) -> int:
        return math.ceil(_proportions(self.face)[0] * self.size)

    def width(self, text: str) -> int:
        return _width(self, text)

    def render(self, text: str, colour: Colour) -> Image.Image:
        """One line, `height` tall, in RGBA."""
        inks, x, baseline = [], 0, self.ascent
        for face, piece in _pieces(text, self.face):
            ink, left, top = _ink(face, self.size, piece)
            inks.append((ink, x + left, baseline + top))
            x += _advance(face, self.size, piece)
        # A slanted letter may reach beyond its advance.
        start = min([0, *(left for _, left, _ in inks)])
        end = max([x, *(left + ink.width for ink, left, _ in inks)])
        line = Image.new("RGBA", (end - start, self.height), (*colour, 0))
        for ink, left, top in inks:
            if ink.mode == "L":
                line.paste((*colour, 255), (left - start, top), ink)
            else:
                line.paste(ink, (left - start, top))
        return line

    def wrap(self, text: str, width: int) -> list[str]:
        broken = (break_lines(part, width, self.width) for part in text.split("\n"))
        return [line.rstrip(" ") for lines in broken for line in lines]

    def shorten(self, text: str, width: int) -> str:
        if len(text) <= width and self.width(text) <= width:
            return text
        return text[: fitting(text, width - self.width("…"), self.width)].rstrip() + "…"

    def paragraph(
        self, text: str, colour: Colour, room: tuple[int, int], centred: bool = True
    ) -> Image.Image:
        """Wrapped to the width of `room`, in type small enough for its height."""
        lines, step = self.wrap(text, room[0]), max(self.size, round(self.height * LEADING))
        if (len(lines) - 1) * step + self.height > room[1] and self.size > SMALLEST_TEXT:
            return Font(int(self.size * 0.85), self.face).paragraph(text, colour, room, centred)
        lines = lines[: max(1, room[1] // step)]
        if centred and len(lines) > 1:
            lines = self._balanced(text, lines)
        drawn = [self.render(line, colour) for line in lines]
        width = max(line.width for line in drawn)
        block = Image.new("RGBA", (width, (len(lines) - 1) * step + self.height))
        for index, line in enumerate(drawn):
            block.alpha_composite(line, ((width - line.width) // 2 if centred else 0, index * step))
        return block

    def _balanced(self, text: str, lines: list[str]) -> list[str]:
        """As many lines, but evenly filled, so that no word is left alone on the last."""
        widths = [self.width(line) for line in lines]
        longest_word = max(map(self.width, text.split()), default=0)
        for width in range(max(sum(widths) // len(lines), longest_word), max(widths), self.size):
            if len(even := self.wrap(text, width)) == len(lines):
                return even
        return lines


@lru_cache(maxsize=16)
def _proportions(face: Path) -> tuple[float, float]:
    ascent, descent = fonts.open_face(face, _DESIGN_SIZE).getmetrics()
    return ascent / _DESIGN_SIZE, descent / _DESIGN_SIZE


@lru_cache(maxsize=4096)
def _width(font: Font, text: str) -> int:
    return sum(_advance(face, font.size, piece) for face, piece in _pieces(text, font.face))


def _pieces(text: str, preferred: Path) -> list[tuple[Path, str]]:
    """From left to right. Pillow is slow to draw, so plain text goes by words, which recur."""
    runs = fonts.runs(_UNPRINTABLE.sub(" ", text), preferred)
    pieces = []
    for face, run in reversed(runs) if runs and is_right_to_left(runs[0][1]) else runs:
        if not _NEEDS_SHAPING.search(run):
            pieces += [(face, word) for word in re.findall(r"[^ ]+| +", run)]
        elif is_right_to_left(run) and not features.check_feature("raqm"):
            pieces.append((face, shaped_by_hand(run)))
        else:
            pieces.append((face, run))
    return pieces


def _opened(face: Path, size: int, piece: str) -> tuple[ImageFont.FreeTypeFont, float]:
    """With how much to scale what it draws: a face of emoji comes in one size."""
    only_size = fonts.EMOJI_FACES.get(face.name)
    font = fonts.open_face(face, only_size or size, bool(_NEEDS_SHAPING.search(piece)))
    return font, size * EMOJI_HEIGHT / sum(font.getmetrics()) if only_size else 1


@lru_cache(maxsize=4096)
def _advance(face: Path, size: int, piece: str) -> int:
    font, zoom = _opened(face, size, piece)
    return round(font.getlength(piece) * zoom)


@lru_cache(maxsize=1024)
def _ink(face: Path, size: int, piece: str) -> tuple[Image.Image, int, int]:
    """A mask, or an emoji's own colours, and its place from the start of the baseline."""
    font, zoom = _opened(face, size, piece)
    left, top, right, bottom = map(round, font.getbbox(piece, anchor="ls"))
    in_colour = face.name in fonts.EMOJI_FACES
    ink = Image.new("RGBA" if in_colour else "L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(ink).text((-left, -top), piece, "white", font, "ls", embedded_color=in_colour)
    if in_colour:
        ink = ink.resize((math.ceil(ink.width * zoom), math.ceil(ink.height * zoom)))
    return ink, round(left * zoom), round(top * zoom)
