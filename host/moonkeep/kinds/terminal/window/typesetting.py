"""The grid of character cells that fits a window, and rows drawn on it."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import pygame

from moonkeep.drawing import fonts
from moonkeep.kinds.terminal.buffer import Cell
from moonkeep.kinds.terminal.style import PAPER
from moonkeep.kinds.terminal.wrapping import placed
from moonkeep.ui import theme
from moonkeep.ui.lettering import Font

# Terminal games are written for 80 columns, so the usual text size always leaves that many.
USUAL_COLUMNS, MOST_COLUMNS = 80, 88
CELL_SHAPE = 0.62


@dataclass(frozen=True)
class Typesetter:
    font: Font
    cell: int
    columns: int

    @classmethod
    def for_window(cls, size: tuple[int, int], text_size: float) -> Self:
        scale = theme.scale(size)
        room = size[0] - 2 * (size[0] - theme.menu_button(size).left)
        cell = max(5, round(min(round(12 * scale), room // USUAL_COLUMNS) * text_size))
        return cls(
            Font(round(cell / CELL_SHAPE), fonts.MONO), cell, min(MOST_COLUMNS, room // cell)
        )

    @property
    def width(self) -> int:
        return self.cell * self.columns

    @property
    def row_height(self) -> int:
        return self.font.height

    @lru_cache(maxsize=128)  # noqa: B019 - a Typesetter is three small values, so nothing leaks
    def render(self, row: tuple[Cell, ...]) -> pygame.Surface:
        """Characters are drawn one by one: that keeps columns true, and "->" two characters."""
        surface = pygame.Surface((self.width + self.cell, self.row_height)).convert()
        surface.fill(PAPER)
        cells = list(placed(list(row)))
        for column, width, _, style in cells:
            box = (column * self.cell, 0, width * self.cell, self.row_height)
            surface.fill(style.colours[1], box)
        for column, width, character, style in cells:
            ink, x = style.colours[0], column * self.cell
            glyph = self.font.render(character, ink)
            for offset in range(1 + style.bold):
                surface.blit(glyph, (x + offset, 0))
            if style.underline:
                surface.fill(ink, (x, self.font.ascent + 2, width * self.cell, 1))
        return surface
