"""A line of Lua, under a log of what the game printed and what went wrong."""

from collections import deque
from collections.abc import Callable

import pygame

from moonkeep.drawing.theme import Tone
from moonkeep.tools.dev.chrome import code_font
from moonkeep.ui.canvas import Canvas
from moonkeep.ui.editor import Editor
from moonkeep.ui.input import Input
from moonkeep.ui.scroller import TextBox

ENTRIES_KEPT = 200
LONGEST_ENTRY = 2000


class Console:
    def __init__(self, run: Callable[[str], None]) -> None:
        self.editor, self.rect = Editor(placeholder="A line of Lua"), pygame.Rect()
        self._run = run
        self._entries: deque[tuple[str, Tone]] = deque(maxlen=ENTRIES_KEPT)
        self._log: TextBox | None = None

    @property
    def texts(self) -> list[str]:
        return [text for text, _ in self._entries]

    def write(self, text: str, tone: Tone) -> None:
        self._entries.append((text[:LONGEST_ENTRY].expandtabs(4), tone))
        self._log = None

    def handle(self, given: Input) -> None:
        if not given.means("confirm"):
            _ = (self._log and self._log.scroller.handle(given)) or self.editor.handle(given)
        elif line := self.editor.take().strip():
            self.editor.remember(line)
            self.write(f"> {line}", "dim")
            self._run(line)

    def draw(self, canvas: Canvas, rect: pygame.Rect, focused: bool) -> None:
        self.rect, font, margin = rect, code_font(canvas), canvas.px(10)
        inside = rect.inflate(-2 * margin, -2 * margin)
        entry = inside.move_to(height=font.height + margin).move_to(bottom=inside.bottom)
        self.editor.rect, self.editor.font, self.editor.focused = entry, font, focused
        self.editor.draw(canvas)
        height = (entry.top - inside.top - 2) // font.height * font.height
        area = inside.move_to(size=(inside.width - 2 * margin, height))
        if self._log is None or (self._log.rect, self._log.font) != (area, font):
            entries = [(text, getattr(canvas.theme, tone)) for text, tone in self._entries]
            self._log = TextBox(canvas, area, font, entries, at_end=True)
        self._log.draw(canvas)
