"""A parser's input line and its menu of words, which stand where the inventory would."""

import re
from collections.abc import Callable
from typing import Any

from moonkeep.kinds.instead.view import View
from moonkeep.ui.editor import Editor
from moonkeep.ui.input import Input

ENTER, ERASE = "<enter>", "<erase>"
FIRST_LINK = -1
"""The menu's links count down, since the game's count up."""


class Prompt:
    def __init__(self, move: Callable[[dict[str, Any]], None], view: View) -> None:
        self._move, self.editor = move, Editor()
        for line in view.typed:
            self.editor.remember(line)
        self.is_open = False
        """Whether the menu of words shows."""
        self._words: list[str] = []
        self._asked: tuple[str, bool] | None = None
        """The line that the game is completing, and whether its answer replaces that."""

    def markup(self, horizontal: bool) -> str:
        text, caret = self.editor.shown
        line = f"{_plain(text[:caret])}<b>|</b>{_plain(text[caret:])}"
        if not self.is_open:
            return line
        links = (f"<a:{FIRST_LINK - at}>{_plain(word)}</a>" for at, word in enumerate(self._menu()))
        return line + "\n" + (" | " if horizontal else "\n").join(links)

    def settle(self, view: View) -> None:
        """Call it once the game has answered every request."""
        asked, self._asked = self._asked, None
        if not (asked and view.completion):
            return
        self._words = view.completion.words
        if asked == (self.editor.text, True):
            self._set(view.completion.line)
            self.is_open |= view.completion.line == asked[0]

    def handle(self, given: Input) -> bool:
        before = self.editor.text
        if given.means("confirm"):
            self._enter()
        elif given.means("next"):
            self._ask(word=True)
        elif given.key == "f1" and not given.released:
            self.show_words(not self.is_open)
        elif given.means("back") and self.is_open:
            self.is_open = False
        elif not self.editor.handle(given):
            return False
        elif self.is_open and self.editor.text != before:
            self._ask()
        return True

    def show_words(self, shown: bool) -> None:
        self.is_open = shown
        if shown:
            self._ask()

    def choose(self, link: int) -> None:
        word = [*self._menu(), None][min(FIRST_LINK - link, len(self._menu()))]
        if word == ENTER:
            self._enter()
        elif word == ERASE:
            self._set(re.sub(r"\S*\s*$", "", self.editor.text, count=1))
            self._ask()
        else:
            self._ask(word)

    def _menu(self) -> list[str]:
        return [*self._words, ENTER, *([ERASE] if self.editor.text else [])]

    def _enter(self) -> None:
        line = self.editor.take()
        self.editor.remember(line)
        self._move({"line": line.strip()})
        self.show_words(self.is_open)

    def _set(self, line: str) -> None:
        self.editor.take()
        self.editor.handle(Input(text=line))

    def _ask(self, word: str | bool | None = None) -> None:
        self._asked = self.editor.text, word is not None
        self._move({"complete": self.editor.text} | ({"word": word} if word else {}))


def _plain(text: str) -> str:
    """Every space counts, and nothing is read as a tag."""
    escaped = (re.sub(r"[\\>]", r"\\\g<0>", part) for part in re.findall(r" |[^ ]{1,24}", text))
    return "".join(f"<w:{part}>" for part in escaped)
