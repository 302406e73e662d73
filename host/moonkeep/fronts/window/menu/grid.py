"""A scrolling grid of slots. Only the cards in view cost anything."""

from collections.abc import Callable, Sequence

import pygame

from moonkeep.core.words import tr
from moonkeep.fronts.window.menu import captions
from moonkeep.fronts.window.menu.cards import TOOLS, Cards
from moonkeep.fronts.window.menu.thumbnails import Thumbnails
from moonkeep.ui.canvas import Canvas
from moonkeep.ui.input import Action, Input
from moonkeep.ui.scroller import Scroller
from moonkeep.ui.widgets import Widget
from moonkeep_db import Slot

CARD_WIDTH = 270


class Grid(Widget):
    """It outlives its page's builds, and so keeps its place. A slot of None is a new save."""

    def __init__(
        self,
        thumbnails: Thumbnails,
        choose: Callable[[Slot | None], object],
        use_tool: Callable[[Action, Slot], object],
    ) -> None:
        super().__init__()
        self._thumbnails, self._choose, self._use_tool = thumbnails, choose, use_tool
        self._scroller = Scroller()
        self._slots: Sequence[Slot | None] = []
        self._index = 0
        self._pointer = Input()
        """The last input, unless it was the wheel."""

    def arrange(self, canvas: Canvas, area: pygame.Rect, slots: Sequence[Slot | None]) -> None:
        self._slots, self._area, gap = slots, area, canvas.px(16)
        self._columns = max(1, round(area.width / canvas.px(CARD_WIDTH + 16)))
        self.cards = Cards(canvas, (area.width + gap) // self._columns - gap)
        self._pitch = (self.cards.size[0] + gap, self.cards.size[1] + gap)
        self._rows = -(-len(slots) // self._columns)
        self.rect, self.enabled = area.move_to(width=area.width + 2 * gap), bool(slots)
        self._scroller.fit(canvas, area, self._rows * self._pitch[1] - gap, gap=14)
        self._select(self._index)

    @property
    def narration(self) -> str:
        slot = self._slots[self._index]
        words = (captions.named(slot), captions.badge(slot)) if slot else (tr("New save"),)
        return ", ".join(filter(None, [*words, f"{self._index + 1} / {len(self._slots)}"]))

    def card(self, index: int) -> pygame.Rect:
        row, column = divmod(index, self._columns)
        x, y = column * self._pitch[0], row * self._pitch[1] - self._scroller.offset
        return pygame.Rect((self._area.left + x, self._area.top + y), self.cards.size)

    def handle(self, given: Input) -> bool:
        if not given.means("scroll"):
            self._pointer = given
            if given.position is None:
                return self._press(given)
        scrolled = self._scroller.handle(given)
        for index in filter(self._is_pointed_at, self._in_sight()):
            self._index = index
            if given.means("click"):
                self._act(self._tool_pointed_at())
        return scrolled

    def draw(self, canvas: Canvas) -> None:
        with canvas.clipped(self._area):
            for index in self._in_sight():
                slot, card = self._slots[index], self.card(index)
                chosen = self.focused and index == self._index
                if slot is None:
                    self.cards.draw_new(canvas, card, chosen)
                    continue
                picture = self._thumbnails.get(slot, self.cards.picture_size)
                self.cards.draw(canvas, card, slot, picture, chosen)
                if chosen and self._is_pointed_at(index):
                    self.cards.draw_tools(canvas, card, self._tool_pointed_at())
        self._scroller.draw(canvas)

    def _press(self, given: Input) -> bool:
        screenful = max(1, self._area.height // self._pitch[1]) * self._columns
        steps: dict[Action, int] = {
            "left": -1,
            "right": 1,
            "up": -self._columns if self._index >= self._columns else 0,
            "down": self._columns,
            "page_up": -screenful,
            "page_down": screenful,
            "first": -len(self._slots),
            "last": len(self._slots),
        }
        if given.chooses or given.means(*TOOLS):
            self._act(next((tool for tool in TOOLS if given.means(tool)), None))
        elif given.means(*steps):
            self._select(self._index + sum(steps.get(action, 0) for action in given.actions))
        else:
            return False
        return True

    def _act(self, tool: Action | None) -> None:
        slot = self._slots[self._index]
        if tool is None:
            self._choose(slot)
        elif slot:
            self._use_tool(tool, slot)

    def _select(self, index: int) -> None:
        self._index = max(0, min(index, len(self._slots) - 1))
        top = self._index // self._columns * self._pitch[1]
        self._scroller.reveal(top, top + self.cards.size[1])

    def _in_sight(self) -> list[int]:
        starts = (row * self._columns for row, _ in self._scroller.rows(self._rows, self._pitch[1]))
        return [n for start in starts for n in range(len(self._slots))[start:][: self._columns]]

    def _is_pointed_at(self, index: int) -> bool:
        return self._pointer.is_over(self.card(index).clip(self._area))

    def _tool_pointed_at(self) -> Action | None:
        tools = self.cards.tools(self.card(self._index)) if self._slots[self._index] else {}
        return next((tool for tool in tools if self._pointer.is_over(tools[tool])), None)
