"""The one line editor: for a save's title, a game's prompt and the author's tools."""

import re
from contextlib import suppress

import pygame
from apsw.unicode import grapheme_iter_with_offsets

from moonkeep.core.words import tr
from moonkeep.drawing.lines import is_right_to_left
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
        self._composition = "", 0
        self._echo: str | None = None
        self._keys = 0

    @property
    def shown(self) -> tuple[str, int]:
        """The text and the caret, with what an input method has not finished."""
        (start, end), (unfinished, caret) = self.selection, self._composition
        if not unfinished:
            return self.text, self.caret
        return self.text[:start] + unfinished + self.text[end:], start + caret

    @property
    def composed(self) -> range:
        """Where that lies in it."""
        return range(self.selection[0], self.selection[0] + len(self._composition[0]))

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
        self._composition, self._echo = ("", 0), None
        return line

    def handle(self, given: Input) -> bool:
        text, caret = self.text, self.caret
        if not self._edit(given):
            return False
        self._keys, self._echo = self._keys + 1, self._echo_of(given, text, caret)
        return True

    def _edit(self, given: Input) -> bool:
        start, end = self.selection
        before, after = self._neighbours(given.by_word)
        collapses = start < end and not given.shift
        if given.composition:
            unfinished = _UNTYPABLE.sub("", given.composition[0])
            self._composition = unfinished, max(0, min(given.composition[1], len(unfinished)))
        elif given.text:
            self._composition = "", 0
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
        elif step := given.step("left", "right"):
            goes_back = (step < 0) != is_right_to_left(self.text)
            stops = (start, end) if collapses else (before, after)
            self._move(stops[0] if goes_back else stops[1], given.shift)
        elif given.means("first", "last"):
            self._move(0 if given.means("first") else len(self.text), given.shift)
        elif given.position and (
            given.clicks(self.rect) or (given.dragging and given.is_over(self.rect))
        ):
            x, places = given.position[0] - self._left, self._places(self.text)
            self._move(min(self._stops(), key=lambda stop: abs(places[stop] - x)), given.dragging)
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
        text, caret = self.shown
        words, ink = (text, theme.text) if text else (self._placeholder, theme.faint)
        x, room = self._places(text)[caret], inside.width - thickness
        left = room - font.width(words) if is_right_to_left(words) else 0
        self._left = inside.left + min(max(left, -x), room - x)
        line = pygame.Rect(self._left, inside.centery - font.height // 2, 0, font.height)
        marked = self.composed or range(*self.selection)
        with canvas.clipped(inside):
            # Text that runs both ways may have its selection in several pieces.
            for span in font.spans(text)[marked.start : marked.stop]:
                mark = line.move(min(span), 0).move_to(width=max(span) - min(span))
                if self.composed:
                    mark = mark.move_to(top=line.top + font.ascent + 2, height=thickness)
                canvas.surface.fill(ink if self.composed else theme.edge, mark.clip(inside))
            canvas.write(words, font, ink, topleft=line.topleft)
            if self.focused:
                bar = line.move(x, 0).move_to(width=thickness)
                canvas.surface.fill(theme.accent, bar)
                place_input_method(bar)
                self.announce(canvas)
            else:
                self._echo = None

    def announce(self, canvas: Canvas) -> None:
        """The whole text at first, and then what each key does."""
        whole = self.text or self._placeholder
        canvas.announce(whole if self._echo is None else self._echo, self._keys)

    def _places(self, text: str) -> list[int]:
        """The x of a caret at each index. It keeps to the letter that it follows."""
        spans = self.font.spans(text)
        return [spans[0][0] if spans else 0, *(ends for _, ends in spans)]

    def _stops(self, by_word: bool = False) -> list[int]:
        if by_word:
            return [0, *(word.start() for word in re.finditer(r"\S+", self.text)), len(self.text)]
        return [0, *(end for _, end, _ in grapheme_iter_with_offsets(self.text))]

    def _neighbours(self, by_word: bool) -> tuple[int, int]:
        """The stops before and after the caret."""
        stops = self._stops(by_word)
        before = max((stop for stop in stops if stop < self.caret), default=0)
        return before, min((stop for stop in stops if stop > self.caret), default=len(self.text))

    def _echo_of(self, given: Input, text: str, caret: int) -> str:
        """What was typed, erased or passed over, or a word that has been finished."""
        if given.composition:
            return self._composition[0]
        if given.text.isspace():
            return "".join(self.text[: self.caret].split()[-1:]) or tr("space")
        if given.text:
            return given.text
        if given.means("erase_left", "erase_right"):
            echo = text[self.caret : self.caret + len(text) - len(self.text)]
        elif given.means("left", "right"):
            echo = text[min(caret, self.caret) : max(caret, self.caret)]
        else:
            echo = self.text
        return tr("space") if echo == " " else echo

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
