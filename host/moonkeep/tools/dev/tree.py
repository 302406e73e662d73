"""The game's state as a tree, to search and to edit."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pygame

from moonkeep.core.protocol import Request
from moonkeep.kinds.kit.window import parts
from moonkeep.tools.dev.field import Field, code_font
from moonkeep.tools.dev.requests import Inspect, Jump, Run
from moonkeep.ui import keys, paint, theme
from moonkeep.ui.editor import LONGEST
from moonkeep.ui.lettering import Font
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
        self.search = Field("Search names and values")
        self.lines: list[Line] = []
        self.rows: dict[str, pygame.Rect] = {}
        self.go_buttons: dict[str, pygame.Rect] = {}
        self.rect = pygame.Rect()
        self._ask, self._send = ask, send
        self._toggled: set[str] = set()
        self._selected: str | None = None
        self._editor: Field | None = None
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

    def handle(self, event: pygame.Event) -> None:
        line = self._selected_line
        if self._scroller.handle(event):
            pass
        elif keys.clicked(event, self.rect):
            self._click(event.pos)
        elif keys.pressed(event, pygame.K_UP, pygame.K_DOWN):
            self._select(1 if event.key == pygame.K_DOWN else -1)
        elif line and keys.pressed(event, *keys.ENTER):
            self._activate(line, go=bool(event.mod & pygame.KMOD_SHIFT))
        elif self._editor:
            self._editor.handle(event)
        elif self.search.handle(event):
            self._scroller.scroll_to(0)
            self._ask()

    def draw(self, surface: pygame.Surface, rect: pygame.Rect, scale: float, focused: bool) -> None:
        self.rect, font, margin = rect, code_font(scale), round(10 * scale)
        box = rect.inflate(-2 * margin, 0).move_to(height=font.height + margin)
        self.search.draw(surface, box, font, focused and not self._editor)
        area = pygame.Rect(box.x, box.bottom + margin // 2, box.width, 0)
        area.height = rect.bottom - area.top
        height = self._row_height = font.height + margin // 2
        track = area.move_to(left=area.right + margin // 4, width=margin // 2)
        self._scroller.fit(track, len(self.lines) * height, scale)
        first, hidden = divmod(self._scroller.offset, height)
        self.rows, self.go_buttons = {}, {}
        surface.set_clip(area)
        for index, line in enumerate(self.lines[first : first + area.height // height + 2]):
            row = area.move_to(top=area.top + index * height - hidden, height=height)
            self.rows[line.id] = row.clip(area)
            self._draw_line(surface, line, row, font, focused)
        if not self.lines and self.search.text:
            surface.blit(font.render("Nothing matches.", theme.DIM), area.move(margin, margin))
        surface.set_clip(None)
        self._scroller.draw(surface)

    def _draw_line(
        self, surface: pygame.Surface, line: Line, row: pygame.Rect, font: Font, focused: bool
    ) -> None:
        selected = line.id == self._selected
        if selected:
            paint.box(surface, row, theme.RAISED, font.size // 4)
        twisty = row.move_to(left=row.x + line.depth * font.size, width=row.height)
        if line.open is not None:
            parts.arrow(surface, twisty.inflate(-4, -4), theme.DIM, 90 * line.open)
        colour = theme.ACCENT if line.room and line.changed else theme.TEXT
        key = font.render(font.shorten(line.key, (row.right - twisty.right) * 2 // 3), colour)
        left = surface.blit(key, key.get_rect(midleft=twisty.midright)).right + font.size // 2
        rest = row.move_to(left=left, width=max(1, row.right - left))
        if selected and self._editor:
            self._editor.draw(surface, rest, font, focused)
        elif line.room:
            word = font.render("go", theme.GOOD)
            button = row.move_to(width=2 * word.width).move_to(right=row.right).inflate(0, -4)
            self.go_buttons[line.room] = button
            paint.box(surface, button, theme.HOVER, font.size // 4)
            surface.blit(word, word.get_rect(center=button.center))
        elif line.text and not line.open:
            colour = theme.ACCENT if line.changed else theme.DIM
            value = font.render(font.shorten(f"= {line.text}", rest.width), colour)
            surface.blit(value, value.get_rect(midleft=rest.midleft))

    @property
    def _selected_line(self) -> Line | None:
        return next((line for line in self.lines if line.id == self._selected), None)

    def _click(self, position: tuple[int, int]) -> None:
        if self._editor and self._editor.rect.collidepoint(position):
            return
        self._editor = None
        for line in self.lines:
            if line.id in self.rows and self.rows[line.id].collidepoint(position):
                self._selected = line.id
                button = self.go_buttons.get(line.room or "")
                self._activate(line, go=bool(button and button.collidepoint(position)))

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
            self._editor = Field("A Lua value", line.text if len(line.text) < LONGEST else "")
