"""Moonkeep's own words to players, in the player's language.

Call `tr` where the words are shown, since the language can change while a game is open. Its text
must be a literal, or one that `mark` has named, so that it can be extracted.
"""

from functools import cache
from pathlib import Path

from moonkeep.core.catalogue import Catalogue, fill, read_catalogue

FOLDER = Path(__file__).parent.parent / "lang"
SOURCE_LANGUAGE = "en"

_language = SOURCE_LANGUAGE
_catalogues: list[Catalogue] = []


def tr(text: str, /, *, context: str | None = None, **values: object) -> str:
    """`tr('Saved "{title}".', title=title)`. A `context` tells two meanings of one text apart."""
    found = (catalogue.find(text, context) for catalogue in _catalogues)
    return fill(next(filter(None, found), text), values)


def tr_plural(text: str, plural: str, n: int, /, **values: object) -> str:
    """`tr_plural("{n} save", "{n} saves", count)`"""
    found = (catalogue.find_plural(text, plural, n) for catalogue in _catalogues)
    return fill(next(filter(None, found), text if n == 1 else plural), {"n": n} | values)


def mark(text: str) -> str:
    """For text in a constant, which goes through `tr` when it is shown."""
    return text


def language() -> str:
    """The code of the language in use, such as "pt_BR"."""
    return _language


def use(code: str, overrides: Catalogue | None = None) -> None:
    """`overrides` is the game's catalogue, which is asked first."""
    global _language, _catalogues
    _language, _catalogues = code, [*filter(None, [overrides]), shipped(code)]


@cache
def shipped(code: str) -> Catalogue:
    path = FOLDER / f"{code.partition('_')[0]}.po"
    return read_catalogue(path) if path.is_file() else Catalogue()
