"""Places each word and image of INSTEAD's markup, with its floats and tab stops."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from PIL import Image

from moonkeep.core.files import Folder
from moonkeep.drawing import fonts
from moonkeep.drawing.lines import is_right_to_left, words
from moonkeep.drawing.theme import Colour
from moonkeep.drawing.typesetting import Font
from moonkeep.kinds.instead.images import load_image
from moonkeep.kinds.instead.view import Paragraph, Span, Text

# The size of INSTEAD's own text, against which games choose their images and tab stops.
INSTEAD_TEXT_SIZE = 16
LINE_SPACING = 1.5
BLANK_LINE = 0.7

_FACES = {
    (False, False): fonts.REGULAR,
    (True, False): fonts.BOLD,
    (False, True): fonts.ITALIC,
    (True, True): fonts.BOLD_ITALIC,
}


def draw_span(
    assets: Folder, span: Span, text_size: int, size: tuple[int, int], ink: Colour
) -> Image.Image:
    """An image at `size`, or words that are as tall as that."""
    if span.image and (image := load_image(assets, span.image)):
        return image.resize(size, Image.Resampling.LANCZOS)
    font = _font(span, text_size)
    line = font.render(span.text, ink)
    for wanted, drop in ((span.underline, font.size // 6), (span.strike, -(font.size // 3))):
        if wanted:
            y = font.ascent + drop
            line.paste((*ink, 255), (0, y, size[0], y + max(1, font.size // 16)))
    top = font.height // 2 - size[1] // 2
    return line.crop((0, top, line.width, top + size[1]))


def lay_out(assets: Folder, text: Text, size: int, width: int) -> "Block":
    """`size` is that of the text, in pixels."""
    flow = _Flow(assets, size, width)
    for paragraph in text:
        flow.add(paragraph)
    return flow.finish()


def _font(span: Span, size: int) -> Font:
    return Font(size, _FACES[span.bold, span.italic])


@dataclass
class Piece:
    """A word, a space or an image, and its place."""

    span: Span
    width: int
    height: int
    x: int = 0
    y: int = 0

    @property
    def is_space(self) -> bool:
        return self.span.text.startswith(" ")


@dataclass
class Block:
    pieces: list[Piece] = field(default_factory=list)
    height: int = 0


class _Flow:
    def __init__(self, assets: Folder, size: int, width: int) -> None:
        self._assets, self._size, self._width = assets, size, width
        self._line_height = round(size * LINE_SPACING)
        self._block = Block()
        self._floats: list[Piece] = []
        self._line: list[Piece] = []
        self._x = self._y = 0

    def add(self, paragraph: Paragraph) -> None:
        if not paragraph.spans:
            self._y += round(self._size * BLANK_LINE)
            return
        tab = None
        for word in self._words(paragraph):
            span = word[0].span
            if span.tab is not None:
                tab = span
            elif span.image and span.side:
                self._float(word[0])
            elif not word[0].is_space or (self._line and not tab):
                self._place(word, paragraph, tab)
                tab = None
        self._end_line(paragraph)

    def finish(self) -> Block:
        self._block.height = max([self._y, *(each.y + each.height for each in self._floats)])
        return self._block

    def _words(self, paragraph: Paragraph) -> Iterator[list[Piece]]:
        """Pieces that stay together, such as a link and the comma after it."""
        word: list[Piece] = []
        for span in paragraph.spans:
            for index, piece in enumerate(self._pieces(span)):
                alone = piece.is_space or span.tab is not None or span.image is not None
                if word and (alone or index or _width_of(word) + piece.width > self._width):
                    yield word
                    word = []
                if alone:
                    yield [piece]
                else:
                    word.append(piece)
        if word:
            yield word

    def _pieces(self, span: Span) -> Iterator[Piece]:
        if span.tab is not None:
            yield Piece(span, 0, 0)
        elif span.image is None:
            font = _font(span, self._size)
            text = span.text.replace(" ", "\xa0") if span.unbroken else span.text
            for word in words(text, self._width, font.width):
                letters = word.rstrip(" ")
                for part in filter(None, (letters, word[len(letters) :])):
                    yield Piece(replace(span, text=part), font.width(part), self._line_height)
        elif image := load_image(self._assets, span.image):
            zoom = min(self._size / INSTEAD_TEXT_SIZE, self._width / image.width)
            yield Piece(span, max(1, round(image.width * zoom)), max(1, round(image.height * zoom)))

    def _margins(self) -> tuple[int, int]:
        gap, left, right = self._size // 2, 0, self._width
        for image in self._floats:
            if image.y + image.height > self._y and image.span.side == "left":
                left = max(left, image.x + image.width + gap)
            elif image.y + image.height > self._y:
                right = min(right, image.x - gap)
        return left, right

    def _make_room(self, width: int) -> tuple[int, int]:
        """Moves down past floating images until `width` fits between the margins."""
        while True:
            left, right = self._margins()
            if right - left >= min(width, self._width):
                return left, right
            self._y += self._line_height

    def _float(self, image: Piece) -> None:
        left, right = self._make_room(image.width + self._x)
        image.x, image.y = left if image.span.side == "left" else right - image.width, self._y
        self._floats.append(image)
        self._block.pieces.append(image)

    def _place(self, word: list[Piece], paragraph: Paragraph, tab: Span | None) -> None:
        width = _width_of(word)
        left, right = self._margins()
        if self._line and not word[0].is_space and self._x + width > right - left:
            self._end_line(paragraph)
        if not self._line:
            left, right = self._make_room(width)
        if tab:
            self._x = max(self._x, min(self._tab_stop(tab, width), right - width) - left)
        for piece in word:
            piece.x = self._x
            self._x += piece.width
        self._line += word

    def _tab_stop(self, tab: Span, word_width: int) -> int:
        unit = self._width / 100 if tab.percent else self._size / INSTEAD_TEXT_SIZE
        held = {"center": word_width // 2, "right": word_width}.get(tab.side or "left", 0)
        return round((tab.tab or 0) * unit) - held

    def _end_line(self, paragraph: Paragraph) -> None:
        line, self._line, self._x = self._line, [], 0
        while line and line[-1].is_space:
            line.pop()
        if not line:
            return
        left, right = self._margins()
        spare = right - left - line[-1].x - line[-1].width
        shift = {"left": 0, "center": spare // 2, "right": spare}[paragraph.align]
        height = max(piece.height for piece in line)
        mirrored = is_right_to_left(paragraph.words)
        for piece in line:
            piece.x = right - shift - piece.x - piece.width if mirrored else left + shift + piece.x
            piece.y = self._y + (height - piece.height) // 2
        self._block.pieces += line
        self._y += height


def _width_of(word: list[Piece]) -> int:
    return sum(piece.width for piece in word)
