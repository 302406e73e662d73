"""The end of a terminal game's screen, as a save's picture."""

from collections.abc import Iterable
from functools import lru_cache

from PIL import Image, ImageDraw

from moonkeep.core.events import Event
from moonkeep.drawing import fonts
from moonkeep.kinds.terminal.buffer import Buffer
from moonkeep.kinds.terminal.style import PAPER
from moonkeep.kinds.terminal.wrapping import placed, wrap

SIZE = (480, 270)
FONT_SIZE = 13
CELL_WIDTH, CELL_HEIGHT = 8, 17
COLUMNS, ROWS = 56, 14
LEFT, TOP = (SIZE[0] - COLUMNS * CELL_WIDTH) // 2, (SIZE[1] - ROWS * CELL_HEIGHT) // 2
# More than fills the picture, and bounds its cost.
CHARACTERS_READ = 6000


def draw(transcript: Iterable[Event]) -> Image.Image:
    buffer = Buffer()
    for event in _tail(transcript):
        buffer.show(event)
    lines = buffer.lines[buffer.home :][-ROWS:]
    rows = [row for line in lines for row in wrap(line, COLUMNS)][-ROWS:]
    picture = Image.new("RGB", SIZE, PAPER)
    for number, row in enumerate(rows):
        for column, width, character, style in placed(row):
            x, y = LEFT + column * CELL_WIDTH, TOP + number * CELL_HEIGHT
            ink, paper = style.colours
            if paper != PAPER:
                picture.paste(paper, (x, y, x + width * CELL_WIDTH, y + CELL_HEIGHT))
            if character != " ":
                picture.paste(ink, (x, y), _glyph(character))
    return picture


def _tail(transcript: Iterable[Event]) -> list[Event]:
    tail, room = [], CHARACTERS_READ
    for event in reversed(list(transcript)):
        tail.append(Event(event.kind, event.text[-room:]))
        room -= len(event.text)
        if room <= 0:
            break
    return tail[::-1]


@lru_cache(maxsize=1024)
def _glyph(character: str) -> Image.Image:
    mask = Image.new("L", (2 * CELL_WIDTH, CELL_HEIGHT))
    font = fonts.pillow_font(fonts.face_for(character, fonts.MONO), FONT_SIZE)
    ImageDraw.Draw(mask).text((0, FONT_SIZE), character, 255, font, anchor="ls")
    return mask
