"""A scrolling grid of slots. Only the cards in view cost anything."""

from collections.abc import Callable, Sequence

import pygame

from moonkeep.fronts.window.menu.canvas import Canvas
from moonkeep.fronts.window.menu.cards import Cards
from moonkeep.fronts.window.menu.controls import Control
from moonkeep.fronts.window.menu.thumbnails import Thumbnails
from moonkeep.ui import keys
from moonkeep.ui.scroller import Scroller
from moonkeep_db import Slot

CARD_WIDTH = 270


class Grid(Control):
    """It outlives its page's builds, and so keeps its place. A slot of None is a new save."""

    def __init__(
        self,
        thumbnails: Thumbnails,
        choose: Callable[[Slot | None], object],
        use_tool: Callable[[str, Slot], object],
    ) -> None:
        super().__init__(pygame.Rect())
        self._thumbnails, self._choose, self._use_tool = thumbnails, choose, use_tool
        self._scroller = Scroller()
        self._slots: Sequence[Slot | None] = []
        self._index = 0
        self._pointer: tuple[int, int] | None = None

    def arrange(self, canvas: Canvas, area: pygame.Rect, slots: Sequence[Slot | None]) -> None:
        self._slots, self._area, self._gap = slots, area, canvas.px(16)
        self._columns = max(1, round(area.width / canvas.px(CARD_WIDTH + 16)))
        self.cards = Cards(canvas, (area.width + self._gap) // self._columns - self._gap)
        self._pitch = (self.cards.size[0] + self._gap, self.cards.size[1] + self._gap)
        track = pygame.Rect(area.right + canvas.px(14), area.top, canvas.px(8), area.height)
        self.rect, self.enabled = area.union(track.inflate(track.width * 2, 0)), bool(slots)
        rows = -(-len(slots) // self._columns)
        self._scroller.fit(track, rows * self._pitch[1] - self._gap, canvas.scale)
        self._select(self._index)

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN or keys.chooses(event):
            self._pointer = None
            return self._handle_key(event)
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self._pointer = event.pos
        scrolled, index = self._scroller.handle(event), self._index_at_pointer()
        if index is not None:
            self._index = index
            if keys.clicked(event, self._area):
                self._act(self._tool_at_pointer())
        return scrolled

    def draw(self, surface: pygame.Surface) -> None:
        first = self._scroller.offset // self._pitch[1] * self._columns
        count = (self._area.height // self._pitch[1] + 2) * self._columns
        surface.set_clip(self._area)
        for index, slot in enumerate(self._slots[first : first + count], first):
            card, chosen = self.card(index), self.focused and index == self._index
            if slot is None:
                self.cards.draw_new(surface, card, chosen)
                continue
            picture = self._thumbnails.get(slot, self.cards.picture_size)
            self.cards.draw(surface, card, slot, picture, chosen)
            if index == self._index_at_pointer() and chosen:
                self.cards.draw_tools(surface, card, self._tool_at_pointer())
        surface.set_clip(None)
        self._scroller.draw(surface)

    def _handle_key(self, event: pygame.Event) -> bool:
        screenful = max(1, self._area.height // self._pitch[1]) * self._columns
        steps = {
            pygame.K_LEFT: -1,
            pygame.K_RIGHT: 1,
            pygame.K_UP: -self._columns if self._index >= self._columns else 0,
            pygame.K_DOWN: self._columns,
            pygame.K_PAGEUP: -screenful,
            pygame.K_PAGEDOWN: screenful,
            pygame.K_HOME: -len(self._slots),
            pygame.K_END: len(self._slots),
        }
        if keys.chooses(event):
            self._act(None)
        elif event.key in steps:
            self._select(self._index + steps[event.key])
        elif event.key == pygame.K_F2:
            self._act("Rename")
        elif keys.shortcut(event, "e"):
            self._act("Export")
        elif event.key in (pygame.K_DELETE, pygame.K_BACKSPACE):
            self._act("Delete")
        else:
            return False
        return True

    def _act(self, tool: str | None) -> None:
        slot = self._slots[self._index]
        if tool is None:
            self._choose(slot)
        elif slot:
            self._use_tool(tool, slot)

    def _select(self, index: int) -> None:
        self._index = max(0, min(index, len(self._slots) - 1))
        top = self._index // self._columns * self._pitch[1]
        self._scroller.reveal(top, top + self.cards.size[1])

    def card(self, index: int) -> pygame.Rect:
        row, column = divmod(index, self._columns)
        x, y = column * self._pitch[0], row * self._pitch[1] - self._scroller.offset
        return pygame.Rect((self._area.left + x, self._area.top + y), self.cards.size)

    def _index_at_pointer(self) -> int | None:
        if not (self._pointer and self._area.collidepoint(self._pointer)):
            return None
        column = (self._pointer[0] - self._area.left) // self._pitch[0]
        row = (self._pointer[1] - self._area.top + self._scroller.offset) // self._pitch[1]
        index = row * self._columns + column
        on_card = index < len(self._slots) and self.card(index).collidepoint(self._pointer)
        return index if on_card else None

    def _tool_at_pointer(self) -> str | None:
        if not (self._pointer and self._slots[self._index]):
            return None
        tools = self.cards.tools(self.card(self._index))
        return next((tool for tool in tools if tools[tool].collidepoint(self._pointer)), None)
