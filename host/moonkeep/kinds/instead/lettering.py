"""INSTEAD's fonts, such as `{sans,sans-b,sans-i,sans-bi}.ttf`, in its four styles."""

import re
from dataclasses import dataclass, field
from enum import IntFlag
from functools import lru_cache
from itertools import accumulate
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from moonkeep.drawing import fonts
from moonkeep.drawing.lines import language_shown
from moonkeep.drawing.theme import Colour
from moonkeep.drawing.typesetting import Font
from moonkeep.kinds.instead.files import Assets
from moonkeep.kinds.instead.theme import DEFAULT_FONT

SLANT = 0.207
LARGEST = 1024
_DESIGN_SIZE = 2048
# Latin, Greek, Cyrillic and their punctuation.
_SIMPLE = re.compile("[ -~\xa0-\u02ff\u0370-\u0482\u048a-\u052f\u2010-\u2027\u2030-\u205e\u2116]*")


class Style(IntFlag):
    """Numbered as games number them."""

    PLAIN = 0
    BOLD = 1
    ITALIC = 2
    UNDERLINE = 4
    STRIKE = 8


@dataclass(frozen=True)
class Family:
    """A style that has no file of its own is made from the regular one."""

    faces: tuple[Path | None, ...]
    """Regular, bold, italic, and bold italic."""
    size: int
    language: str = field(default_factory=language_shown)

    @property
    def height(self) -> int:
        return self.font(Style.PLAIN)[0].height

    def width(self, text: str, style: Style = Style.PLAIN) -> int:
        return _measure(self.font(style)[0], text)[0]

    def extent(self, text: str, style: Style) -> tuple[int, int]:
        """A letter's tail may make it taller than the font, and a made style wider."""
        font, made = self.font(style)
        width, height = _measure(font, text)
        return width + (bool(text and made) * max(1, font.size // 8)), height

    def render(self, text: str, style: Style, colour: Colour) -> Image.Image:
        return _render(self, text, style, colour)

    def font(self, style: Style) -> tuple[Font, Style]:
        """With the part of `style` that it lacks."""
        wanted = style & 3
        face = self.faces[wanted] or self.faces[0] or fonts.REGULAR
        lacking = Style.PLAIN if self.faces[wanted] else wanted
        return Font(max(1, min(self.size, LARGEST)), face, self.language), lacking


STANDARD = (fonts.REGULAR, fonts.BOLD, fonts.ITALIC, fonts.BOLD_ITALIC)


@lru_cache(maxsize=64)
def faces_named(assets: Assets, name: str) -> tuple[Path | None, ...] | None:
    """None if the regular one is missing or damaged."""
    parts = re.fullmatch(r"([^{]*)\{([^}]*)\}(.*)", name)
    names = [name]
    if parts:
        names = [
            each.strip() and parts[1] + each.strip() + parts[3] for each in parts[2].split(",")
        ]
    faces = tuple(_usable(assets.file(each)) for each in [*names, "", "", ""][:4])
    return faces if faces[0] else STANDARD if name == DEFAULT_FONT else None


def _usable(face: Path | None) -> Path | None:
    try:
        return face if face and ImageFont.truetype(face, 16) else None
    except OSError:
        return None


@lru_cache(maxsize=4096)
def _places(font: Font, text: str) -> list[int] | None:
    """Where each letter starts, and the last ends, or None for text that must be shaped.

    Games lay themselves out by INSTEAD's widths, which are not fitted to the pixels.
    """
    if not (_SIMPLE.fullmatch(text) and (text.isascii() or fonts.has(font.face, text))):
        return None
    advances = (_advance(font.face, letter) for letter in text)
    return [int(place * font.size + 0.3) for place in accumulate(advances, initial=0.0)]


@lru_cache(maxsize=2**14)
def _advance(face: Path, letter: str) -> float:
    """In ems."""
    return fonts.open_face(face, _DESIGN_SIZE).getlength(letter) / _DESIGN_SIZE


@lru_cache(maxsize=2048)
def _glyph(font: Font, letter: str) -> tuple[Image.Image, int, int]:
    """Its mask, and where that lies from the start of the baseline."""
    face = fonts.open_face(font.face, font.size)
    left, top, right, bottom = map(round, face.getbbox(letter, anchor="ls"))
    mask = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(mask).text((-left, -top), letter, 255, face, "ls")
    return mask, left, top


@lru_cache(maxsize=4096)
def _measure(font: Font, text: str) -> tuple[int, int]:
    if not (places := _places(font, text)):
        return font.width(text), font.height
    glyphs = (_glyph(font, letter) for letter in set(text) - {" "})
    return places[-1], max([font.height, *(font.ascent + top + it.height for it, _, top in glyphs)])


def _line(font: Font, text: str, colour: Colour) -> Image.Image:
    if not (places := _places(font, text)):
        return font.render(text, colour)
    width, height = _measure(font, text)
    # With room for a letter that leans past its advance.
    line = Image.new("RGBA", (width + font.size // 4 + 1, height), (*colour, 0))
    for letter, x in zip(text, places, strict=False):
        mask, left, top = _glyph(font, letter)
        line.paste((*colour, 255), (max(0, x + left), font.ascent + top), mask)
    return line


@lru_cache(maxsize=2048)
def _render(family: Family, text: str, style: Style, colour: Colour) -> Image.Image:
    font, made = family.font(style)
    line = _line(font, text, colour)
    for _ in range(max(1, font.size // 16) if made & Style.BOLD else 0):
        line.alpha_composite(line.copy(), (1, 0))
    if made & Style.ITALIC:
        size = line.width + round(SLANT * font.ascent), line.height
        shear = (1, SLANT, -SLANT * font.ascent, 0, 1, 0)
        line = line.transform(size, Image.Transform.AFFINE, shear, Image.Resampling.BILINEAR)
    thickness, end = max(1, font.size // 16), family.width(text, style) - 1
    for rule, top in ((Style.UNDERLINE, font.ascent + thickness), (Style.STRIKE, font.height // 2)):
        if style & rule and end >= 0:
            ImageDraw.Draw(line).rectangle((0, top, end, top + thickness - 1), colour)
    return line
