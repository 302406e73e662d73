"""The end of a terminal game's screen, as a save's picture."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from PIL import Image

from moonkeep.core.events import Event
from moonkeep.drawing.lines import language_shown
from moonkeep.drawing.theme import Theme
from moonkeep.drawing.typesetting import Font
from moonkeep.kinds.terminal.buffer import Buffer
from moonkeep.kinds.terminal.grid import Grid, wrap
from moonkeep.kinds.terminal.style import PAPER

SIZE = (480, 270)
ROWS, ROW_HEIGHT, MARGIN = 14, 17, 16
# More than fills the picture, and bounds its cost.
CHARACTERS_READ = 6000

_render = lru_cache(maxsize=2 * ROWS)(Grid.render)


def draw(transcript: Iterable[Event], face: Path = Theme.code_face) -> Image.Image:
    buffer, grid = Buffer(), Grid(Font(13, face), cell=8, columns=56)
    for event in _tail(transcript):
        buffer.show(event)
    lines = buffer.lines[buffer.home :][-ROWS:]
    rows = [row for line in lines for row in wrap(line, grid.columns, language_shown())][-ROWS:]
    picture = Image.new("RGB", SIZE, PAPER)
    for number, row in enumerate(rows):
        picture.paste(_render(grid, row), (MARGIN, MARGIN + number * ROW_HEIGHT))
    return picture


def _tail(transcript: Iterable[Event]) -> list[Event]:
    tail, room = [], CHARACTERS_READ
    for event in reversed(list(transcript)):
        tail.append(Event(event.kind, event.text[-room:]))
        room -= len(event.text)
        if room <= 0:
            break
    return tail[::-1]
