"""The one line editor: for a save's title, a game's prompt and the author's tools."""

import re
from contextlib import suppress

import pygame

from moonkeep.drawing.lines import fitting
from moonkeep.drawing.typesetting import Font
from moonkeep.ui.canvas import Canvas
from moonkeep.ui.display import place_input_method
from moonkeep.ui.input import Input
from moonkeep.ui.widgets import Widget

LONGEST = 1000
_UNTYPABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028\u2029\ufeff]")
# What a gamepad's Up and Down go through. Digits come first, for games with numbered choices.
_DIAL = "1234567890abcdefghijklmnopqrstuvwxyz "


def pasted_text() -> str:
    try:
        return pygame.scrap.get_text()
    except UnicodeDecodeError as error:
        return error.object.decode(errors="ignore")
    except pygame.error:
        return ""


def copy_text(text: str) -> None:
    with suppress(pygame.error):
        pygame.scrap.put_text(text)


class Editor(Widget):
    """Its owner sets `rect` and `font` before drawing it, and acts on Enter."""

    def __init__(self, text: str = "", placeholder: str = "", longest: int = LONGEST) -> None:
        super().__init__()
        self.text, self.font = text[:longest], Font(20)
        self.caret = self.anchor = len(self.text)
        """What lies between them is selected."""
        self._placeholder, self._longest = placeholder, longest
        self._history: list[str] = []
        self._steps_back, self._draft = 0, ""
        self._left = 0

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.caret, self.anchor), max(self.caret, self.anchor)

    def remember(self, line: str) -> None:
        """Up and Down will recall it."""
        if line.strip() and self._history[-1:] != [line]:
            self._history.append(line)

    def take(self) -> str:
        line, self.text = self.text, ""
        self.caret = self.anchor = self._steps_back = 0
        return line

    def handle(self, given: Input) -> bool:
        start, end = self.selection
        before, after = self._neighbours(given.by_word)
        collapses = start < end and not given.shift
        if given.text:
            self._replace(start, end, given.text)
        elif given.gamepad and (step := given.step("down", "up")):
            self._dial(step)
        elif given.means("paste"):
            self._replace(start, end, " ".join(pasted_text()[: 2 * self._longest].splitlines()))
        elif given.means("copy", "cut") and start < end:
            copy_text(self.text[start:end])
            if given.means("cut"):
                self._replace(start, end)
        elif given.means("erase_left", "erase_right") and start < end:
            self._replace(start, end)
        elif given.means("erase_left", "erase_line"):
            self._replace(before if given.means("erase_left") else 0, self.caret)
        elif given.means("erase_right"):
            self._replace(self.caret, after)
        elif given.means("select_all"):
            self.anchor, self.caret = 0, len(self.text)
        elif given.means("left"):
            self._move(start if collapses else before, given.shift)
        elif given.means("right"):
            self._move(end if collapses else after, given.shift)
        elif given.means("first", "last"):
            self._move(0 if given.means("first") else len(self.text), given.shift)
        elif given.position and (
            given.clicks(self.rect) or (given.dragging and given.is_over(self.rect))
        ):
            reach = given.position[0] - self._left + self.font.size // 4
            index = fitting(" " + self.text, reach + self.font.width(" "), self.font.width) - 1
            self._move(index, given.dragging)
        elif given.means("up", "down") and self._history:
            self._recall(self._steps_back - given.step("up", "down"))
        else:
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        theme, margin = canvas.theme, self.font.size // 2
        canvas.box(self.rect, theme.background, self.rect.height // 6)
        edge = theme.accent if self.focused else theme.edge
        canvas.box(self.rect, edge, self.rect.height // 6, outline=1)
        self.draw_text(canvas, self.rect.inflate(-2 * margin, 0))

    def draw_text(self, canvas: Canvas, inside: pygame.Rect) -> None:
        """With no frame around it."""
        theme, font, thickness = canvas.theme, self.font, max(1, self.font.size // 12)
        caret, anchor = font.width(self.text[: self.caret]), font.width(self.text[: self.anchor])
        self._left = inside.left - max(0, caret + thickness - inside.width)
        bar = pygame.Rect(self._left + caret, inside.centery - font.height // 2, 0, font.height)
        with canvas.clipped(inside):
            canvas.surface.fill(theme.edge, bar.union(bar.move(anchor - caret, 0)).clip(inside))
            words, ink = (self.text, theme.text) if self.text else (self._placeholder, theme.faint)
            canvas.write(words, font, ink, topleft=(self._left, bar.top))
            if self.focused:
                canvas.surface.fill(theme.accent, bar.move_to(width=thickness))
                place_input_method(bar)

    def _neighbours(self, by_word: bool) -> tuple[int, int]:
        """The stops before and after the caret."""
        stops = [stop.start() for stop in re.finditer(r"\S+" if by_word else ".", self.text)]
        before = max((stop for stop in stops if stop < self.caret), default=0)
        return before, min((stop for stop in stops if stop > self.caret), default=len(self.text))

    def _move(self, caret: int, selecting: bool = False) -> None:
        self.caret, self.anchor = caret, self.anchor if selecting else caret

    def _replace(self, start: int, end: int, text: str = "") -> None:
        room = max(0, self._longest - len(self.text) + end - start)
        text = _UNTYPABLE.sub("", text)[:room]
        self.text = self.text[:start] + text + self.text[end:]
        self._move(start + len(text))

    def _dial(self, step: int) -> None:
        """Changes the selection, or the character at the caret, which then stays selected."""
        start, end = self.selection
        old = self.text[start : start + 1].lower()
        index = _DIAL.index(old) + step if old and old in _DIAL else min(0, 2 * step)
        self._replace(start, max(end, start + len(old)), _DIAL[index % len(_DIAL)])
        self.anchor = start

    def _recall(self, steps_back: int) -> None:
        if not 0 <= steps_back <= len(self._history):
            return
        if not self._steps_back:
            self._draft = self.text
        self._steps_back = steps_back
        self.text = self._history[-steps_back] if steps_back else self._draft
        self._move(len(self.text))
