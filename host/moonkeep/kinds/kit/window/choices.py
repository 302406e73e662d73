"""A numbered list to pick from, by mouse or by keyboard: dialogue options, or a thing's verbs."""

import math
from collections.abc import Callable, Sequence

import pygame

from moonkeep.drawing.lines import is_right_to_left
from moonkeep.drawing.theme import FrameRole
from moonkeep.kinds.kit.window.frame import Frame
from moonkeep.ui.canvas import Position
from moonkeep.ui.input import Input

TEXT_SIZE = 22
TALLEST = 0.6


class Choices:
    """Spans the foot of the picture, or with `near`, opens there. It scrolls when it must."""

    def __init__(
        self,
        texts: Sequence[str],
        chosen: Callable[[int], None],
        near: Position | None = None,
    ) -> None:
        self.rect = pygame.Rect()
        self.rows: dict[int, pygame.Rect] = {}
        self._texts, self._chosen, self._near = texts, chosen, near
        self._arrows: dict[int, pygame.Rect] = {}
        self._first, self._wheel = 0, 0.0
        self.selected: int | None = None

    def handle(self, given: Input) -> bool:
        if given.means("point"):
            self.selected = _under(self.rows, given)
        elif given.means("scroll"):
            self._wheel, notches = math.modf(self._wheel + given.wheel)
            self._scroll(int(notches))
        elif given.clicks(self.rect):
            if step := _under(self._arrows, given):
                self._scroll(step)
            else:
                self._choose(_under(self.rows, given))
        elif given.number:
            self._choose(given.number - 1)
        elif given.means("confirm"):
            self._choose(self.selected)
        elif step := given.step("up", "down"):
            self._select(step)
        else:
            return False
        return True

    def draw(self, frame: Frame, least_height: int = 0) -> None:
        theme = frame.theme
        role: FrameRole = "label" if self._near else "bar"
        font, padding = frame.font(TEXT_SIZE), frame.px(10)
        gutter = font.width("00") + padding
        tallest = round(frame.rect.height * TALLEST)
        space = max(1, frame.rect.width - 3 * gutter), tallest - 2 * padding
        blocks: dict[int, pygame.Surface] = {}
        for index in range(self._first, len(self._texts)):
            colour = theme.accent if index == self.selected else theme.on(role, theme.text)
            block = frame.paragraph(self._texts[index], TEXT_SIZE, colour, space, centred=False)
            height = sum(each.height + padding // 2 for each in (*blocks.values(), block))
            if blocks and height > tallest:
                break
            blocks[index] = block
        height = sum(block.height + padding // 2 for block in blocks.values()) + 2 * padding
        if len(blocks) < len(self._texts):
            height = tallest + 2 * padding
        if self._near:
            width = max(block.width for block in blocks.values()) + gutter + 3 * padding
            self.rect = pygame.Rect(self._near, (width, height)).clamp(frame.rect)
        else:
            self.rect = frame.rect.move_to(height=max(height, least_height))
            self.rect.bottom = frame.rect.bottom
        self._draw_ground(frame, role, padding)
        is_mirrored = is_right_to_left(self._texts[0])
        self.rows, top = {}, self.rect.top + padding
        for index, block in blocks.items():
            row = pygame.Rect(self.rect.x, top, self.rect.width, block.height + padding // 2)
            self.rows[index], top = row, row.bottom
            if index == self.selected:
                frame.announce(f"{index + 1}. {self._texts[index]}")
                inset, alpha = (2 * padding, 255) if role in theme.frames else (padding, 200)
                frame.box(row.inflate(-inset, 0), theme.hover, padding // 2, alpha)
            y, number = row.y + padding // 4, str(index + 1)
            dim = theme.dim if index == self.selected else theme.on(role, theme.dim)
            if is_mirrored:
                frame.write(number, font, dim, topleft=(row.right - gutter, y))
                frame.blit(block, topright=(row.right - gutter - padding, y))
            else:
                frame.write(number, font, dim, topright=(row.x + gutter, y))
                frame.blit(block, topleft=(row.x + gutter + padding, y))
        self._place_arrows(gutter, is_mirrored)
        for step, rect in self._arrows.items():
            frame.arrow(rect, theme.on(role, theme.accent), 90 * step)

    def _draw_ground(self, frame: Frame, role: FrameRole, padding: int) -> None:
        if frame.framed(role, self.rect, padding):
            return
        if self._near:
            frame.box(self.rect, frame.theme.background, padding)
            frame.box(self.rect, frame.theme.edge, padding, outline=frame.px(2))
        else:
            frame.box(self.rect, frame.theme.background, alpha=225)

    def _place_arrows(self, side: int, on_the_left: bool) -> None:
        left = self.rect.left if on_the_left else self.rect.right - side
        square, self._arrows = pygame.Rect(left, 0, side, side), {}
        if self._first > 0:
            self._arrows[-1] = square.move_to(top=self.rect.top)
        if max(self.rows) < len(self._texts) - 1:
            self._arrows[1] = square.move_to(bottom=self.rect.bottom)

    def _select(self, step: int) -> None:
        wanted = self._first if self.selected is None else self.selected + step
        self.selected = min(max(wanted, 0), len(self._texts) - 1)
        if self.selected not in self.rows:
            self._scroll(step)

    def _scroll(self, step: int) -> None:
        if (1 if step > 0 else -1) in self._arrows:
            self._first = min(max(self._first + step, 0), len(self._texts) - 1)

    def _choose(self, index: int | None) -> None:
        if index is not None and index < len(self._texts):
            self._chosen(index)


def _under(rects: dict[int, pygame.Rect], given: Input) -> int | None:
    return next((key for key, rect in rects.items() if given.is_over(rect)), None)
