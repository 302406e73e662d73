"""Turns a line of text into placed glyphs, with HarfBuzz. All lengths here are in ems."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb  # type: ignore[import-untyped]
from apsw.unicode import grapheme_iter

from moonkeep.drawing import fonts
from moonkeep.drawing.lines import Levels, is_right_to_left, levels_of, visual_order

_DESIGN_SIZE = 2000
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028\u2029]")
# The tallest and the deepest of the common letters of several scripts.
_TALL_AND_DEEP = (*"bg国🍎\u05dc\u05e7\u0623\u0639\u062c\u064a", "\u0627\u064b")


class Glyph(NamedTuple):
    id: int
    x: float
    y: float
    """Above the baseline."""


class Run(NamedTuple):
    """Text in one face, script and direction."""

    face: Path
    scale: float
    """Of the face's own units."""
    glyphs: list[Glyph]
    edges: dict[int, float]
    """The left edge of each cluster, by the index of its first character, from left to right."""
    end: int
    right: float
    right_to_left: bool


@dataclass(frozen=True)
class Shaped:
    text: str
    runs: list[Run]
    """From left to right."""
    width: float

    @cached_property
    def spans(self) -> list[tuple[float, float]]:
        """Where each character begins and ends. A ligature is shared out among its letters."""
        spans = [(0.0, 0.0)] * len(self.text)
        for run in self.runs:
            rights = dict(zip(run.edges, [*run.edges.values(), run.right][1:], strict=True))
            for index, end in pairwise([*sorted(run.edges), run.end]):
                x, last = (run.edges[index], rights[index])[:: -1 if run.right_to_left else 1]
                letters = list(grapheme_iter(self.text[index:end]))
                step = (last - x) / len(letters)
                for letter in letters:
                    spans[index : index + len(letter)] = [(x, x + step)] * len(letter)
                    index, x = index + len(letter), x + step
        return spans


@lru_cache(maxsize=4096)
def shape(text: str, preferred: Path, language: str, levels: Levels | None = None) -> Shaped:
    """Without `levels`, the text is a paragraph of its own."""
    text = _UNPRINTABLE.sub(" ", text)
    points, runs, x = list(map(ord, text)), [], 0.0
    items = list(_items(text, preferred, language, levels))
    for index in visual_order([level for _, level, _, _ in items]):
        face, level, start, end = items[index]
        buffer = hb.Buffer()
        # With the text around it, so that letters join across a change of face.
        buffer.add_codepoints(points, start, end - start)
        buffer.direction, buffer.language = "rtl" if level % 2 else "ltr", language
        buffer.guess_segment_properties()
        font = fonts.outlines(face)
        # Fira Code would make an arrow of "->".
        hb.shape(font, buffer, {"calt": False} if face == fonts.MONO else None)
        scale, glyphs = _fit(face, preferred) / font.face.upem, []
        edges: dict[int, float] = {}
        for info, place in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
            glyphs.append(Glyph(info.codepoint, x + place.x_offset * scale, place.y_offset * scale))
            edges.setdefault(info.cluster, x)
            x += place.x_advance * scale
        runs.append(Run(face, scale, glyphs, edges, end, x, bool(level % 2)))
    return Shaped(text, runs, x)


@lru_cache(maxsize=32)
def proportions(face: Path) -> tuple[float, float]:
    """The ascent and the descent of a line."""
    ascent, descent = fonts.open_face(face, _DESIGN_SIZE).getmetrics()
    return ascent / _DESIGN_SIZE, descent / _DESIGN_SIZE


@lru_cache(maxsize=32)
def reach(face: Path) -> tuple[float, float]:
    """How far its letters go above the baseline and below it, in its own units."""
    font, heights = fonts.outlines(face), [0]
    for letter in (each for each in _TALL_AND_DEEP if fonts.has(face, each)):
        buffer = hb.Buffer()
        buffer.add_str(letter)
        buffer.guess_segment_properties()
        hb.shape(font, buffer)
        for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            if box := font.get_glyph_extents(info.codepoint):
                top = place.y_offset + box.y_bearing
                heights += top, top + box.height
    return max(heights), -min(heights)


def _fit(face: Path, preferred: Path) -> float:
    """A borrowed face is made smaller if it would not fit in the line."""
    if face == preferred:
        return 1
    height: float = sum(reach(face)) / fonts.outlines(face).face.upem
    return min(1, sum(proportions(preferred)) / height) if height else 1


def _items(
    text: str, preferred: Path, language: str, levels: Levels | None
) -> Iterator[tuple[Path, int, int, int]]:
    """The face, level, start and end of each stretch that can be shaped as one."""
    if text.isascii() and not levels and fonts.has(preferred, text):
        yield from [(preferred, 0, 0, len(text))] if text else []
        return
    levels = levels or levels_of(text, is_right_to_left(text, language))
    faces, start = fonts.faces_for(text, preferred, language), 0
    for (face, level, _), run in groupby(zip(faces, levels, _scripts(text), strict=True)):
        end = start + len(list(run))
        yield face, level, start, end
        start = end


def _scripts(text: str) -> Iterator[str | None]:
    """Punctuation and accents count as the script that they follow."""
    own = list(map(_script_of, text))
    last = next(filter(None, own), None)
    for script in own:
        yield (last := script or last)


@lru_cache(maxsize=2**14)
def _script_of(character: str) -> str | None:
    buffer = hb.Buffer()
    buffer.add_str(character)
    buffer.guess_segment_properties()
    script: str | None = buffer.script
    return script
