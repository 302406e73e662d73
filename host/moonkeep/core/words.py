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


def tr(text: str, /, **values: object) -> str:
    """`tr('Saved "{title}".', title=title)`"""
    return fill(_find(text, language()), values)


def tr_around(text: str, /, **values: object) -> str:
    """Puts a game's words in order, and so follows their language rather than the menu's."""
    return fill(_find(text, game_language()), values)


def _find(text: str, code: str) -> str:
    return _in_use.game.find(text, MENU) or shipped("host", code).find(text) or text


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
