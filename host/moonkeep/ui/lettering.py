"""Text in any script as pygame surfaces. Nothing here reads markup."""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import pygame

from moonkeep.drawing import fonts
from moonkeep.ui.theme import Colour

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028\u2029]")
_RIGHT_TO_LEFT = {fonts.ARABIC: "Arab", fonts.HEBREW: "Hebr"}


@dataclass(frozen=True)
class Font:
    """A face at a size in pixels, which borrows missing characters from others. Cheap to make."""

    size: int
    face: Path = fonts.REGULAR

    @property
    def height(self) -> int:
        return _open(self.face, self.size).get_height()

    @property
    def ascent(self) -> int:
        return _open(self.face, self.size).get_ascent()

    def width(self, text: str) -> int:
        return sum(font.size(run)[0] for font, run in self._runs(text))

    @lru_cache(maxsize=1024)  # noqa: B019 - a Font is two small values, so nothing leaks
    def render(self, text: str, colour: Colour) -> pygame.Surface:
        """One line, `height` tall. The surface is shared: copy it before changing it."""
        line = pygame.Surface((self.width(text), self.height), pygame.SRCALPHA)
        x = 0
        for font, run in self._runs(text):
            if font.size(run)[0]:
                drawn = font.render(run, True, colour)
                x += line.blit(drawn, (x, self.ascent - font.get_ascent())).width
        return line

    def wrap(self, text: str, width: int) -> list[str]:
        """Breaks at spaces and newlines, and inside a word only when it fills a line alone."""
        lines = []
        for paragraph in text.split("\n"):
            while (fits := self._fitting(paragraph, width)) < len(paragraph):
                space = paragraph.rfind(" ", 1, fits + 1)
                cut = space if space > 0 else fits
                lines.append(paragraph[:cut])
                paragraph = paragraph[cut:].lstrip(" ")
            lines.append(paragraph)
        return lines

    def shorten(self, text: str, width: int) -> str:
        if self._fitting(text, width) == len(text):
            return text
        return text[: self._fitting(text, width - self.width("…"))].rstrip() + "…"

    def _fitting(self, text: str, width: int) -> int:
        """How many characters fit in `width`: at least one, so that wrapping always advances."""
        low, high = min(1, len(text)), min(len(text), max(1, width))
        if self.width(text[:high]) <= width:
            return high
        while low < high:
            middle = (low + high + 1) // 2
            low, high = (middle, high) if self.width(text[:middle]) <= width else (low, middle - 1)
        return low

    def _runs(self, text: str) -> list[tuple["pygame.Font | _Emoji", str]]:
        found = fonts.runs(_UNPRINTABLE.sub(" ", text), self.face, colour=True)
        if found and found[0][0] in _RIGHT_TO_LEFT:
            found.reverse()
        return [(_open(face, self.size), run) for face, run in found]


class _Emoji:
    """A face of coloured pictures that come in one size, with the methods of a pygame.Font."""

    DRAWN_AT = 128

    def __init__(self, face: Path, size: int) -> None:
        self._font, self._height = pygame.Font(face, self.DRAWN_AT), round(size * 1.15)

    def get_height(self) -> int:
        return self._height

    def get_ascent(self) -> int:
        return round(self._height * 0.82)

    def size(self, text: str) -> tuple[int, int]:
        return self._font.size(text)[0] * self._height // self._font.get_height(), self._height

    def render(self, text: str, antialias: bool, colour: Colour) -> pygame.Surface:
        large = self._font.render(text, antialias, colour)
        return pygame.transform.smoothscale(large, self.size(text))


@lru_cache(maxsize=64)
def _open(face: Path, size: int) -> pygame.Font | _Emoji:
    if face.name in fonts.EMOJI_FACES:
        return _Emoji(face, size)
    font = pygame.Font(face, size)
    if face in _RIGHT_TO_LEFT:
        font.set_script(_RIGHT_TO_LEFT[face])
        font.set_direction(pygame.DIRECTION_RTL)
    return font
