"""A numbered list to pick from, by mouse or by keyboard: dialogue options, or a thing's verbs."""

from collections.abc import Callable, Sequence

import pygame

from moonkeep.kinds.kit.window import parts
from moonkeep.kinds.kit.window.viewport import Viewport
from moonkeep.ui import paint, theme

TEXT_SIZE = 22
TALLEST = 0.6
NUMBER_KEYS = {
    key: number
    for first in (pygame.K_1, pygame.K_KP1)
    for number, key in enumerate(range(first, first + 9))
}


class Choices:
    """Spans the foot of the picture, or with `near`, opens there. It scrolls when it must."""

    def __init__(
        self,
        texts: Sequence[str],
        chosen: Callable[[int], None],
        near: tuple[int, int] | None = None,
    ) -> None:
        self.rect = pygame.Rect()
        self.rows: dict[int, pygame.Rect] = {}
        self._texts, self._chosen, self._near = texts, chosen, near
        self._arrows: dict[int, pygame.Rect] = {}
        self._first = 0
        self._selected: int | None = None

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEMOTION:
            self._selected = _under(self.rows, event.pos)
        elif event.type == pygame.MOUSEWHEEL:
            self._scroll(-event.y)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            if step := _under(self._arrows, event.pos):
                self._scroll(step)
            else:
                self._choose(_under(self.rows, event.pos))
            return bool(self.rect.collidepoint(event.pos))
        elif event.type == pygame.KEYDOWN:
            return self._press(event.key, event.unicode)
        return False

    def draw(self, surface: pygame.Surface, viewport: Viewport) -> None:
        font, padding = viewport.font(TEXT_SIZE), viewport.px(10)
        gutter = font.width("00") + padding
        tallest = round(viewport.rect.height * TALLEST)
        space = max(1, viewport.rect.width - 3 * gutter), tallest - 2 * padding
        blocks: dict[int, pygame.Surface] = {}
        for index in range(self._first, len(self._texts)):
            colour = theme.ACCENT if index == self._selected else theme.TEXT
            block = parts.paragraph(self._texts[index], font, colour, space, centred=False)
            height = sum(each.height + padding // 2 for each in (*blocks.values(), block))
            if blocks and height > tallest:
                break
            blocks[index] = block
        height = sum(block.height + padding // 2 for block in blocks.values()) + 2 * padding
        if len(blocks) < len(self._texts):
            height = tallest + 2 * padding
        if self._near:
            width = max(block.width for block in blocks.values()) + gutter + 3 * padding
            self.rect = pygame.Rect(self._near, (width, height)).clamp(viewport.rect)
            paint.box(surface, self.rect, theme.NIGHT, padding)
            paint.box(surface, self.rect, theme.EDGE, padding, outline=viewport.px(2))
        else:
            self.rect = viewport.rect.move_to(height=height).move_to(bottom=viewport.rect.bottom)
            paint.box(surface, self.rect, theme.NIGHT, 0, alpha=225)
        self.rows, top = {}, self.rect.top + padding
        for index, block in blocks.items():
            row = pygame.Rect(self.rect.x, top, self.rect.width, block.height + padding // 2)
            self.rows[index], top = row, row.bottom
            if index == self._selected:
                paint.box(surface, row.inflate(-padding, 0), theme.HOVER, padding // 2, alpha=200)
            number = font.render(str(index + 1), theme.DIM)
            surface.blit(number, (row.x + gutter - number.width, row.y + padding // 4))
            surface.blit(block, (row.x + gutter + padding, row.y + padding // 4))
        self._draw_arrows(surface, gutter)

    def _draw_arrows(self, surface: pygame.Surface, side: int) -> None:
        square, self._arrows = pygame.Rect(0, 0, side, side), {}
        if self._first > 0:
            self._arrows[-1] = square.move_to(topright=self.rect.topright)
        if max(self.rows) < len(self._texts) - 1:
            self._arrows[1] = square.move_to(bottomright=self.rect.bottomright)
        for step, rect in self._arrows.items():
            parts.arrow(surface, rect, theme.ACCENT, 90 * step)

    def _press(self, key: int, character: str) -> bool:
        if key in NUMBER_KEYS:
            self._choose(NUMBER_KEYS[key])
        elif character in list("123456789"):  # where the top row's keys are not digits
            self._choose(int(character) - 1)
        elif key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._choose(self._selected)
        elif key in (pygame.K_UP, pygame.K_DOWN):
            self._select(1 if key == pygame.K_DOWN else -1)
        else:
            return False
        return True

    def _select(self, step: int) -> None:
        wanted = self._first if self._selected is None else self._selected + step
        self._selected = min(max(wanted, 0), len(self._texts) - 1)
        if self._selected not in self.rows:
            self._scroll(step)

    def _scroll(self, step: int) -> None:
        if (1 if step > 0 else -1) in self._arrows:
            self._first = min(max(self._first + step, 0), len(self._texts) - 1)

    def _choose(self, index: int | None) -> None:
        if index is not None and index < len(self._texts):
            self._chosen(index)


def _under(rects: dict[int, pygame.Rect], position: tuple[int, int]) -> int | None:
    return next((key for key, rect in rects.items() if rect.collidepoint(position)), None)
