"""A game's words in the player's language. They are translated only when they are shown."""

import re
from dataclasses import dataclass, field

from moonkeep.core import words
from moonkeep.core.catalogue import Catalogue, fill

# kit/phrases.lua makes a phrase: its source text, template, plural, count, then names and values.
_OPEN, _CLOSE, _NEXT = "\x0e", "\x0f", "\x1f"
_MARKS = re.compile(f"([{_OPEN}{_CLOSE}{_NEXT}])")


@dataclass
class Translation:
    """The language that a game is being played in. `choose_language` changes it."""

    code: str = ""
    catalogue: Catalogue = field(default_factory=Catalogue)
    is_chosen: bool = False
    wish: str = ""
    """What the player asked for, which may be a language that only a port's own code has."""

    def use(self, code: str, catalogue: Catalogue) -> None:
        self.code, self.catalogue, self.is_chosen = code, catalogue, True

    @property
    def is_in_use(self) -> bool:
        return any(catalogue.messages for catalogue in self._catalogues)

    def show(self, text: str, context: str | None = None) -> str:
        """Whatever has no translation stays as it is."""
        if _OPEN not in text:
            found = (catalogue.find(text, context) for catalogue in self._catalogues)
            return next(filter(None, found), text)
        # A stack of open phrases, each a list of fields, each a list of pieces.
        stack: list[list[list[str | _Shown]]] = [[[]]]
        for piece in filter(None, _MARKS.split(text)):
            if piece == _OPEN:
                stack.append([[]])
            elif piece == _NEXT and len(stack) > 1:
                stack[-1].append([])
            elif piece == _CLOSE and len(stack) > 1:
                shown = _Shown(self._phrase(stack.pop()))
                stack[-1][-1].append(shown)
            elif piece not in (_NEXT, _CLOSE):
                stack[-1][-1].append(piece)
        # Text that was cut short keeps the source words of its last phrase.
        return "".join(self._joined(fields[0]) for fields in stack[:2])

    @property
    def _catalogues(self) -> tuple[Catalogue, Catalogue]:
        return self.catalogue, words.shipped("kit", self.code)

    def _joined(self, pieces: "list[str | _Shown]") -> str:
        return "".join(it.text if isinstance(it, _Shown) else self.show(it) for it in pieces)

    def _phrase(self, fields: "list[list[str | _Shown]]") -> str:
        raw = ["".join(it for it in pieces if isinstance(it, str)) for pieces in fields]
        try:
            _, text, plural, count, *_ = raw
            number = float(count) if plural else 1
        except ValueError:  # a game has taken the string apart
            return raw[0]
        template = self.catalogue.find_plural(text, plural, number) if plural else self.show(text)
        values = dict(zip(raw[4::2], map(self._joined, fields[5::2]), strict=False))
        return fill(template or (text if number == 1 else plural), values)


@dataclass(frozen=True)
class _Shown:
    text: str
