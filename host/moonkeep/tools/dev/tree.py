"""The game's state as a tree, to search and to edit."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pygame

from moonkeep.core.protocol import Request
from moonkeep.tools.dev.chrome import code_font
from moonkeep.tools.dev.requests import Inspect, Jump, Run
from moonkeep.ui.canvas import Canvas
from moonkeep.ui.editor import LONGEST, Editor
from moonkeep.ui.input import Input
from moonkeep.ui.scroller import Scroller

_OPPOSITES = {"true": "false", "false": "true"}


@dataclass(frozen=True)
class Line:
    id: str
    """The Lua that reaches it."""
    depth: int
    key: str
    text: str
    open: bool | None = None
    """None if there is nothing inside."""
    editable: bool = False
    changed: bool = False
    room: str | None = None


class Tree:
    def __init__(self, ask: Callable[[], None], send: Callable[[Request[None]], None]) -> None:
        """`ask` has `question` put to the game, and its answer given to `show`."""
        self.search = Editor(placeholder="Search names and values")
        self.lines: list[Line] = []
        self.rows: dict[str, pygame.Rect] = {}
        self.go_buttons: dict[str, pygame.Rect] = {}
        self.rect = pygame.Rect()
        self._ask, self._send = ask, send
        self._toggled: set[str] = set()
        self._selected: str | None = None
        self._editor: Editor | None = None
        self._scroller, self._row_height = Scroller(), 1

    @property
    def question(self) -> Inspect:
        return Inspect(self.search.text, dict.fromkeys(self._toggled, True))

    def show(self, lines: Sequence[Mapping[str, Any]]) -> None:
        self.lines = [Line(**line) for line in lines]
        if self._selected_line is None:
            self._selected = self._editor = None

    def fold(self) -> bool:
        """Goes back to how it began. False if it was so already."""
        toggled, self._toggled = self._toggled, set()
        return bool(self.search.take() or toggled)

    def cancel(self) -> bool:
        """Gives up an edit. False if there was none."""
        editor, self._editor = self._editor, None
        return editor is not None

    def handle(self, given: Input) -> None:
        line = self._selected_line
        if self._scroller.handle(given):
            pass
        elif given.clicks(self.rect) and not (self._editor and given.is_over(self._editor.rect)):
            self._click(given)
        elif step := given.step("up", "down"):
            self._select(step)
        elif line and given.means("confirm"):
            self._activate(line, go=given.shift)
        elif self._editor:
            self._editor.handle(given)
        elif self.search.handle(given):
            self._scroller.scroll_to(0)
            self._ask()

    def draw(self, canvas: Canvas, rect: pygame.Rect, focused: bool) -> None:
        self.rect, font, margin = rect, code_font(canvas), canvas.px(10)
        box = self.search.rect = rect.inflate(-2 * margin, 0).move_to(height=font.height + margin)
        self.search.font, self.search.focused = font, focused and not self._editor
        self.search.draw(canvas)
        area = box.move_to(top=box.bottom + margin // 2)
        area.height = rect.bottom - area.top
        height = self._row_height = font.height + margin // 2
        self._scroller.fit(canvas, area, len(self.lines) * height, gap=2)
        self.rows, self.go_buttons = {}, {}
        with canvas.clipped(area):
            for index, y in self._scroller.rows(len(self.lines), height):
                line, row = self.lines[index], area.move_to(top=y, height=height)
                self.rows[line.id] = row.clip(area)
                self._draw_line(canvas, line, row, focused)
        if not self.lines and self.search.text:
            corner = area.move(margin, margin).topleft
            canvas.write("Nothing matches.", font, canvas.theme.dim, topleft=corner)
        self._scroller.draw(canvas)

    def _draw_line(self, canvas: Canvas, line: Line, row: pygame.Rect, focused: bool) -> None:
        theme, font, selected = canvas.theme, code_font(canvas), line.id == self._selected
        if selected:
            canvas.box(row, theme.raised, font.size // 4)
        twisty = row.move_to(left=row.x + line.depth * font.size, width=row.height)
        if line.open is not None:
            canvas.arrow(twisty.inflate(-4, -4), theme.dim, 90 * line.open)
        colour = theme.accent if line.room and line.changed else theme.text
        key = font.shorten(line.key, (row.right - twisty.right) * 2 // 3)
        left = canvas.write(key, font, colour, midleft=twisty.midright).right + font.size // 2
        rest = row.move_to(left=left, width=max(1, row.right - left))
        if selected and self._editor:
            self._editor.rect, self._editor.font, self._editor.focused = rest, font, focused
            self._editor.draw(canvas)
        elif line.room:
            button = canvas.tag("go", font, (font.width("go"), 0), midright=row.midright)
            self.go_buttons[line.room] = button
            canvas.box(button, theme.hover, font.size // 4)
            canvas.write("go", font, theme.good, center=button.center)
        elif line.text and not line.open:
            value = font.shorten(f"= {line.text}", rest.width)
            canvas.write(
                value, font, theme.accent if line.changed else theme.dim, midleft=rest.midleft
            )

    @property
    def _selected_line(self) -> Line | None:
        return next((line for line in self.lines if line.id == self._selected), None)

    def _click(self, given: Input) -> None:
        self._editor = None
        for line in self.lines:
            if line.id in self.rows and given.is_over(self.rows[line.id]):
                self._selected = line.id
                button = self.go_buttons.get(line.room or "")
                self._activate(line, go=bool(button and given.is_over(button)))

    def _select(self, step: int) -> None:
        line, self._editor = self._selected_line, None
        index = self.lines.index(line) + step if line else 0
        if 0 <= index < len(self.lines):
            self._selected = self.lines[index].id
            self._scroller.reveal(index * self._row_height, (index + 1) * self._row_height)

    def _activate(self, line: Line, go: bool) -> None:
        if self._editor:
            self._send(Run(code=f"{line.id} = {self._editor.text}"))
            self._editor = None
        elif go and line.room:
            self._send(Jump(room=line.room))
        elif line.open is not None:
            self._toggled ^= {line.id}
            self._ask()
        elif line.editable and line.text in _OPPOSITES:
            self._send(Run(code=f"{line.id} = {_OPPOSITES[line.text]}"))
        elif line.editable:
            self._editor = Editor(line.text if len(line.text) < LONGEST else "", "A Lua value")
