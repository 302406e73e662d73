"""The line that the player is typing, and those typed before."""

import re

import pygame

from moonkeep.ui import keys

LONGEST = 1000


class Editor:
    def __init__(self) -> None:
        self.text, self.caret = "", 0
        self._history: list[str] = []
        self._steps_back, self._draft = 0, ""

    def remember(self, line: str) -> None:
        if line.strip() and self._history[-1:] != [line]:
            self._history.append(line)

    def take(self) -> str:
        line, self.text, self.caret, self._steps_back = self.text, "", 0, 0
        return line

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.TEXTINPUT:
            self._replace(self.caret, self.caret, event.text)
        elif keys.shortcut(event, "v"):
            self._replace(self.caret, self.caret, " ".join(pygame.scrap.get_text().splitlines()))
        elif keys.shortcut(event, "u"):
            self._replace(0, self.caret)
        elif event.type == pygame.KEYDOWN:
            return self._handle_key(
                event.key, bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_ALT))
            )
        else:
            return False
        return True

    def _handle_key(self, key: int, by_word: bool) -> bool:
        before, after = max(0, self.caret - 1), min(len(self.text), self.caret + 1)
        if by_word:
            starts = [word.start() for word in re.finditer(r"\S+", self.text)]
            before = max((start for start in starts if start < self.caret), default=0)
            after = min((start for start in starts if start > self.caret), default=len(self.text))
        match key:
            case pygame.K_LEFT:
                self.caret = before
            case pygame.K_RIGHT:
                self.caret = after
            case pygame.K_HOME:
                self.caret = 0
            case pygame.K_END:
                self.caret = len(self.text)
            case pygame.K_BACKSPACE:
                self._replace(before, self.caret)
            case pygame.K_DELETE:
                self._replace(self.caret, after)
            case pygame.K_UP | pygame.K_DOWN:
                self._recall(self._steps_back + (1 if key == pygame.K_UP else -1))
            case _:
                return False
        return True

    def _replace(self, start: int, end: int, text: str = "") -> None:
        text = "".join(filter(str.isprintable, text))[: max(0, LONGEST - len(self.text))]
        self.text, self.caret = self.text[:start] + text + self.text[end:], start + len(text)

    def _recall(self, steps_back: int) -> None:
        if not 0 <= steps_back <= len(self._history):
            return
        if not self._steps_back:
            self._draft = self.text
        self._steps_back = steps_back
        self.text = self._history[-steps_back] if steps_back else self._draft
        self.caret = len(self.text)
