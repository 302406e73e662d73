"""Moonkeep's own words to players, in the player's language.

Call `tr` where the words are shown, since the language can change while a game is open. Its text
must be a literal, or one that `mark` has named, so that it can be extracted.
"""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Literal

from moonkeep.core.catalogue import Catalogue, fill, read_catalogue

FOLDER = Path(__file__).parent.parent / "lang"
SOURCE_LANGUAGE = "en"
MENU = "menu"
"""The context of these words in a game's catalogue, where a "Log" may be a piece of wood."""

Domain = Literal["host", "kit"]
"""The host's words follow the player's language, and the kit's follow the game's."""


@dataclass
class _InUse:
    language: str = SOURCE_LANGUAGE
    game_language: str = SOURCE_LANGUAGE
    game: Catalogue = field(default_factory=Catalogue)


_in_use = _InUse()


def tr(text: str, /, *, context: str | None = None, **values: object) -> str:
    """`tr('Saved "{title}".', title=title)`. A `context` tells two meanings of one text apart."""
    found = (
        _in_use.game.find(text, context or MENU)
        or shipped("host", language()).find(text, context)
        or _in_use.game.find(text)
    )
    return fill(found or text, values)


def tr_plural(text: str, plural: str, n: int, /, **values: object) -> str:
    """`tr_plural("{n} save", "{n} saves", count)`"""
    found = _in_use.game.find_plural(text, plural, n, MENU)
    found = found or shipped("host", language()).find_plural(text, plural, n)
    return fill(found or (text if n == 1 else plural), {"n": n} | values)


def mark(text: str) -> str:
    """For text in a constant, which goes through `tr` when it is shown."""
    return text


def language() -> str:
    """The code of the menu's language, such as "pt_BR"."""
    return _in_use.language


def game_language() -> str:
    """That of the game's words, which is another if the game has no such translation."""
    return _in_use.game_language


def use(code: str, game_code: str | None = None, game: Catalogue | None = None) -> None:
    global _in_use
    _in_use = _InUse(code, game_code or code, game or Catalogue())


def shipped_languages() -> list[str]:
    return [SOURCE_LANGUAGE, *sorted(path.stem for path in FOLDER.glob("host/*.po"))]


def shipped_path(domain: Domain, code: str) -> Path:
    return FOLDER / domain / f"{code.partition('_')[0]}.po"


@cache
def shipped(domain: Domain, code: str) -> Catalogue:
    path = shipped_path(domain, code)
    return read_catalogue(path) if path.is_file() else Catalogue()
