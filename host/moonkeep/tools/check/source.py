"""A game's Lua as text, for the lines that its VM cannot name."""

import re
from collections.abc import Iterator
from functools import cached_property

from moonkeep.core.game import Game
from moonkeep.tools.check.report import Place

_COMMENT_OR_STRING = re.compile(
    r"""(?P<comment>--\[(?P<a>=*)\[.*?\](?P=a)\]|--[^\n]*)"""
    r"""|\[(?P<b>=*)\[.*?\](?P=b)\]|"(?:\\z\s*|\\.|[^"\\\n])*"|'(?:\\z\s*|\\.|[^'\\\n])*'""",
    re.DOTALL,
)
_BLOCK_WORD = re.compile(r"\b(?:function|do|if|repeat|end|until)\b")
STRING = r"""(?P<string>" *"|' *')"""
"""Matches a string in `Source.code`."""


def _blank(found: re.Match[str]) -> str:
    blank = re.sub(r"[^\n]", " ", found[0])
    return blank if found["comment"] else found[0][0] + blank[1:-1] + found[0][-1]


class Source:
    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self._text = re.sub(r"\r\n?", "\n", data.decode("utf-8-sig", errors="replace"))
        self.code = _COMMENT_OR_STRING.sub(_blank, self._text)
        """The text, with comments and the insides of strings blanked out."""

    def find(self, pattern: str) -> Iterator[re.Match[str]]:
        return re.finditer(pattern, self.code)

    def string(self, found: re.Match[str]) -> str:
        """What is between the quotes of a match's STRING."""
        return self._text[found.start("string") + 1 : found.end("string") - 1]

    def place(self, offset: int) -> Place:
        return Place(self.name, self.code.count("\n", 0, offset) + 1)

    def function_start(self, offset: int) -> int | None:
        """Where the innermost function around `offset` begins, or None at the top level."""
        return max((start for start, end in self._functions if start <= offset < end), default=None)

    def in_table(self, offset: int) -> bool:
        """Whether `offset` is among the fields of a table, and not in a function there."""
        before = self.code[self.function_start(offset) : offset]
        return before.count("{") > before.count("}")

    def declarations(self, name: str) -> list[Place]:
        """Where it is declared as a local, a parameter or a loop's variable."""
        opening = r"\blocal\s+(?:function\s+)?|\bfor\s+|\bfunction\b[\s\w.:]*\(\s*"
        listed = r"(?:\w+\s*(?:<\w+>\s*)?,\s*)*"
        found = self.find(rf"(?:{opening}){listed}{re.escape(name)}\b")
        return [self.place(declaration.end()) for declaration in found]

    @cached_property
    def _functions(self) -> list[tuple[int, int]]:
        spans: list[tuple[int, int]] = []
        blocks: list[re.Match[str]] = []
        for word in _BLOCK_WORD.finditer(self.code):
            if word[0] not in ("end", "until"):
                blocks.append(word)
            elif blocks and (opening := blocks.pop())[0] == "function":
                spans.append((opening.start(), word.end()))
        return spans


class Sources:
    """The files that a game is known to run."""

    def __init__(self, game: Game) -> None:
        self._folder = game.folders["game"]
        self._sources: dict[str, Source] = {}

    def __iter__(self) -> Iterator[Source]:
        return iter(list(self._sources.values()))

    def __getitem__(self, name: str) -> Source:
        if name not in self._sources:
            self._sources[name] = Source(name, self._folder.read(name) or b"")
        return self._sources[name]

    def mention(self, pattern: str) -> bool:
        return any(re.search(pattern, source.code) for source in self)

    def strings(self) -> set[str]:
        return {source.string(found) for source in self for found in source.find(STRING)}

    def next_string(self, after: Place, text: str) -> Place:
        """The first line from `after` on that has this string, or else `after`."""
        source = self[after.file]
        starts = (found.start() for found in source.find(STRING) if source.string(found) == text)
        return _first_from(after, map(source.place, starts))

    def next_field(self, after: Place, key: str) -> Place:
        """The first line from `after` on that gives this field a value, or else `after`."""
        source, name = self[after.file], re.escape(key)
        fields = source.find(rf"\b{name}\s*=(?!=)|\bfunction\s+[\w.]+[.:]{name}\b")
        places = [source.place(found.start()) for found in fields]
        return _first_from(after, iter(places)) if places else self.next_string(after, key)

    def declaration(self, user: Place, name: str) -> Place:
        """The line that declares a local, from the place of a function that uses it."""
        places = self[user.file].declarations(name)
        return max((place for place in places if place <= user), default=user)


def _first_from(start: Place, places: Iterator[Place]) -> Place:
    return next((place for place in places if place >= start), start)
