"""Breaks tagged text into lines, and places each word and image where INSTEAD would."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from moonkeep.drawing.fonts import CJK
from moonkeep.drawing.lines import parts_that_fit, words
from moonkeep.kinds.instead.blocks import Block, Line, Word
from moonkeep.kinds.instead.direction import reorder
from moonkeep.kinds.instead.lettering import Family, Style

Size = tuple[int, int]

_TOKEN = re.compile(
    r"<(?P<closes>/?)(?P<tag>[biusclrjtmd])>|(?P<ends_link></a>)"
    r"|<(?P<name>[agwxy]):(?P<value>(?:[^\\>]|\\.)*)>"
    r"|(?P<newline>\n)|(?P<space>[ \t]+)|(?P<text>[^<\n \t]+|<)",
    re.DOTALL,
)
# INSTEAD breaks no word at a hyphen, so only text without spaces needs Unicode's rules.
_UNSPACED = re.compile(f"{CJK.pattern}|\u200b")
_STYLES = {"b": Style.BOLD, "i": Style.ITALIC, "u": Style.UNDERLINE, "s": Style.STRIKE}
_ALIGNMENTS = {"c": "center", "l": "left", "r": "right", "j": "justify"}
# How far down its line a word stands, and how much of it lies before a tab stop.
_HEIGHTS = {"t": 0.0, "m": 0.5, "d": 1.0}
_HELD = {"left": 0.0, "top": 0.0, "center": 0.5, "middle": 0.5, "right": 1.0, "bottom": 1.0}


@dataclass(frozen=True)
class Setting:
    """All that decides a block's layout but its text and its images."""

    family: Family
    spacing: float
    align: str
    size: Size
    scale: float
    right_to_left: bool = False


def lay_out(text: str, setting: Setting, size_of: Callable[[str], Size | None]) -> Block:
    """`size_of` gives an image's size as it is shown."""
    flow = _Flow(setting, size_of)
    for token in _TOKEN.finditer(text):
        flow.read(token)
    return flow.finish()


class _Flow:
    def __init__(self, setting: Setting, size_of: Callable[[str], Size | None]) -> None:
        self._setting, self._size_of, self._family = setting, size_of, setting.family
        self._width, self._space = max(setting.size[0], 1), setting.family.width(" ")
        self._text_height = setting.family.height
        self._line_height = max(1, int(self._text_height * setting.spacing))
        self._block, self._line = Block(), Line(0, setting.align)
        self._depths: Counter[Style] = Counter()
        self._style, self._aligns, self._levels = Style.PLAIN, [setting.align], [0.5]
        self._link: int | None = None
        self._tabs: dict[str, tuple[int, float]] = {}
        # Words with no break between them, such as a link and the comma after it.
        self._group: list[Word] = []
        self._spaced, self._left_floats = False, list[Word]()
        self._paragraph: list[Line] = []

    def read(self, token: re.Match[str]) -> None:
        if text := token["text"]:
            parts = words if _UNSPACED.search(text) else parts_that_fit
            for index, part in enumerate(parts(text, self._width, self._family.width)):
                if index:
                    self._place_group()
                self._add_text(part)
        elif token["space"]:
            self._place_group()
            self._spaced = True
        elif token["newline"]:
            self._place_group()
            self._line.height = self._line.height or self._line_height
            self._end_line(ends_paragraph=True)
        elif token["ends_link"]:
            self._link = None
        elif token["tag"]:
            self._toggle(token["tag"], opens=not token["closes"])
        else:
            self._apply(token["name"], re.sub(r"\\([\\>|^])", r"\1", token["value"]))

    def finish(self) -> Block:
        self._place_group()
        self._end_line(ends_paragraph=True)
        return self._block

    def _toggle(self, tag: str, opens: bool) -> None:
        if style := _STYLES.get(tag):
            self._depths[style] = max(0, self._depths[style] + (1 if opens else -1))
            self._style = Style(sum(+self._depths))
        elif tag in _HEIGHTS:
            self._levels = [*self._levels, _HEIGHTS[tag]] if opens else self._levels[:-1] or [0.5]
        else:
            self._place_group()
            if opens:
                self._line.align = _ALIGNMENTS[tag]
                self._aligns.append(self._line.align)
            elif self._aligns[1:]:
                self._aligns.pop()

    def _apply(self, name: str, value: str) -> None:
        if name == "a" and value == "#":
            self._block.anchor = self._line
        elif name == "a":
            self._link = int(value) if re.fullmatch(r"-?\d{1,9}", value, re.ASCII) else None
        elif name == "w":
            self._place_group()
            self._spaced |= not value
            self._add_text(value)
        elif name == "g":
            self._place_group()
            file, _, side = value.rpartition("|")
            self._add_image(*((file, side) if side in ("left", "right") else (value, None)))
        elif stop := re.match(r"\s*(\d{1,6})[\d.]*(%?),?\s*(\w*)", value):
            self._place_group()
            extent = self._setting.size[name == "y"]
            place = int(stop[1]) * (extent / 100 if stop[2] else self._setting.scale)
            self._tabs[name] = int(place), _HELD.get(stop[3], float(name == "y"))

    def _word(self, text: str, width: int, height: int, image: str | None = None) -> Word:
        word = Word(text, width, height, image, self._style, self._link, level=self._levels[-1])
        word.after_space, self._spaced = self._spaced, False
        return word

    def _add_text(self, text: str) -> None:
        word = self._word(text, self._family.width(text, self._style), self._text_height)
        if sum(each.width for each in self._group) + word.width > self._width:
            self._place_group()
        self._group.append(word)

    def _add_image(self, name: str, side: str | None) -> None:
        if not (size := self._size_of(name)):
            return
        if not side or size[0] >= self._width:
            self._group.append(self._word("", *size, name))
            self._place_group()
            return
        line, floats = self._line, self._block.floats
        if not any(image.y == line.y for image in floats):
            line.y = max([line.y, *(image.y + image.height for image in floats)])
        left, right = self._margins()
        if line.words and line.used + size[0] > right - left:
            self._end_line()
            left, right = self._margins()
        image = Word("", *size, name, link=self._link, y=self._line.y)
        image.x = left if side == "left" else right - image.width
        floats.append(image)
        if side == "left":
            self._left_floats.append(image)

    def _margins(self) -> tuple[int, int]:
        left, right = 0, self._width
        for image in self._block.floats:
            if not image.y <= self._line.y < image.y + image.height:
                continue
            if any(image is other for other in self._left_floats):
                left = max(left, image.x + image.width)
            else:
                right = min(right, image.x)
        return left, right

    def _place_group(self) -> None:
        group, self._group = self._group, []
        if not group:
            return
        left, right = self._margins()
        width = sum(word.width for word in group)
        gap = self._space if group[0].after_space and self._line.used else 0
        if self._line.words and self._line.used + gap + width > right - left:
            self._end_line()
            (left, right), gap = self._margins(), 0
        line = self._line
        line.used += gap
        if tab := self._tabs.pop("x", None):
            first = group[0].width
            wanted = min(tab[0] - left - int(first * tab[1]), right - left - first)
            line.used, line.align = max(line.used, wanted), "left"
        for word in group:
            word.x, line.used = line.used, line.used + word.width
            line.height = max(line.height, word.height if word.image else self._line_height)
        line.words += group

    def _end_line(self, ends_paragraph: bool = False) -> None:
        line, (left, right) = self._line, self._margins()
        if tab := self._tabs.pop("y", None):
            lower = max(line.y, tab[0] - int(line.height * tab[1]))
            for image in self._block.floats:
                image.y = lower if image.y == line.y else image.y
            line.y = lower
        line.margins, spare = (left, right), right - left - line.used
        gaps = sum(word.after_space for word in line.words[1:])
        stretched = line.align == "justify" and gaps and not ends_paragraph
        shift, passed = left + {"center": int(spare / 2), "right": spare}.get(line.align, 0), 0
        for index, word in enumerate(line.words):
            if stretched and index and word.after_space:
                shift, passed = shift + spare // gaps + (passed < spare % gaps), passed + 1
            word.x += shift
            word.y = line.y + int((line.height - word.height) * word.level)
        self._block.lines.append(line)
        self._paragraph.append(line)
        self._line = Line(line.y + line.height, self._aligns[-1])
        if ends_paragraph:
            self._tabs.clear()
            reorder(self._paragraph, self._family, self._setting.right_to_left)
            self._paragraph = []
