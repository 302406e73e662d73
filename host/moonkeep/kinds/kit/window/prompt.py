"""A question with a line to type the answer in, along the foot of the picture."""

from collections.abc import Callable

import pygame

from moonkeep.core.words import tr
from moonkeep.drawing.lines import is_right_to_left
from moonkeep.kinds.kit.window.frame import Frame
from moonkeep.ui.editor import Editor
from moonkeep.ui.input import Input
from moonkeep.ui.widgets import Button

WIDEST, TALLEST = 760, 0.4


class Prompt:
    def __init__(self, question: str, answered: Callable[[str], None]) -> None:
        self.rect, self.editor = pygame.Rect(), Editor()
        self.button = Button(pygame.Rect(), tr("OK"), lambda: answered(self.editor.text))
        self._question = question
        self.editor.focused = self.button.focused = True

    def handle(self, given: Input) -> bool:
        """It takes everything but the way to the menu."""
        if given.means("confirm") or given.clicks(self.button.rect):
            self.button.handle(given)
        else:
            self.editor.handle(given)
        return not given.means("back")

    def draw(self, frame: Frame, by_gamepad: bool, least_height: int = 0) -> None:
        theme, self.button.label = frame.theme, tr("OK")
        padding, self.editor.font = frame.px(14), frame.font(24)
        width = min(frame.rect.width - 2 * padding, frame.px(WIDEST))
        space = width, round(frame.rect.height * TALLEST)
        words = frame.paragraph(self._question, 24, theme.on("bar", theme.text), space, False)
        row, small = self.editor.font.height + padding, frame.font(16)
        height = words.height + row + 3 * padding + small.height * by_gamepad
        self.rect = frame.rect.move_to(height=max(height, least_height))
        self.rect.bottom = frame.rect.bottom
        if not frame.framed("bar", self.rect, frame.px(10)):
            frame.box(self.rect, theme.panel, alpha=235)
        left = self.rect.centerx - width // 2
        x = left + (width - words.width) * is_right_to_left(self._question)
        top = frame.blit(words, topleft=(x, self.rect.top + padding)).bottom + padding // 2
        self.editor.rect = pygame.Rect(left, top, width - frame.px(96), row)
        self.button.rect = pygame.Rect(0, top, frame.px(84), row).move_to(right=left + width)
        self.editor.draw(frame)
        self.button.draw(frame)
        if by_gamepad:
            hint = tr("Up and Down choose a letter, Right moves on, X erases, and A answers")
            corner = left, top + row + padding // 2
            frame.write(*frame.fitted(hint, 16, width), theme.on("bar", theme.dim), topleft=corner)
