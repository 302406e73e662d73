"""Which languages there are, and which one a game is played in."""

import ctypes
import locale
import os
import plistlib
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from moonkeep.core import words
from moonkeep.core.catalogue import Catalogue, read_catalogue
from moonkeep.core.errors import GameError
from moonkeep.core.game import Game
from moonkeep.core.manifest import language_code
from moonkeep.core.words import tr

FOLDER = "lang"


def catalogues_of(game: Game) -> dict[str, Path]:
    """The game's PO files, by language. A ported game keeps to its own means."""
    files = game.folders["game"]
    names = files.names_in(FOLDER) if game.kind.inspectable else []
    return {
        code: path
        for name in names
        if name.lower().endswith(".po")
        and (code := language_code(name[: -len(".po")]))
        and (path := files.locate(f"{FOLDER}/{name}"))
    }


def catalogue_for(game: Game, code: str) -> Catalogue:
    """Raises GameError."""
    path = catalogues_of(game).get(code)
    return read_catalogue(path) if path else Catalogue()


def offered_languages(game: Game) -> list[tuple[str, str]]:
    """The code and the own name of each that the game or Moonkeep's menu has."""
    own = [game.manifest.language, *catalogues_of(game)]
    others = [code for code in words.shipped_languages() if not _nearest(code, own)]
    return [(code, name_of(code)) for code in dict.fromkeys(own + others)]


def name_of(code: str) -> str:
    from babel import Locale, UnknownLocaleError  # slow to import

    try:
        name = Locale.parse(code).display_name or code
    except (UnknownLocaleError, ValueError):
        return code
    return name[0].upper() + name[1:]


def choose_language(game: Game, wanted: str = "") -> list[str]:
    """Uses `wanted`, or else the system's language. Returns what to tell the player."""
    files, source, problems = catalogues_of(game), game.manifest.language, []
    known = [source, *files, *words.shipped_languages()]
    wishes = wished_languages(wanted)
    game.translation.wish = next(iter(wishes), "")
    code = next(filter(None, (_nearest(wish, known) for wish in wishes)), source)
    game_code, catalogue = _nearest(code, [source, *files]) or source, Catalogue()
    try:
        catalogue = catalogue_for(game, game_code)
    except GameError as error:
        game_code = source
        problems.append(str(error))
    game.translation.use(game_code, catalogue)
    game.assets.language = game_code if game_code != source else ""
    words.use(code, game_code, catalogue)
    return [f"{problem}\n{tr('The game is played in its own language.')}" for problem in problems]


def choose_again(game: Game, edited: Game) -> list[str]:
    """Keeps the language in a game that its author has edited."""
    return choose_language(edited, words.language()) if game.translation.is_chosen else []


def is_offered(game: Game, wanted: str) -> bool:
    known = [game.manifest.language, *catalogues_of(game), *words.shipped_languages()]
    return _nearest(_code_for(wanted) or "", known) is not None


def wished_languages(wanted: str = "") -> list[str]:
    """The codes of `wanted` and of the system's languages."""
    return list(filter(None, map(_code_for, [wanted, *system_languages()])))


def system_languages() -> list[str]:
    """The most wanted first. gettext's variables come before the desktop's settings."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return value.split(":")
    if sys.platform == "win32":
        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":  # a program that the Finder starts has no LANG
        with suppress(OSError, ValueError, KeyError):
            preferences = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            return list(plistlib.loads(preferences.read_bytes())["AppleLanguages"])
    return []


def _code_for(name: str) -> str | None:
    """Takes "pt_BR.UTF-8", "zh-Hans-CN", and Windows' "Russian_Russia.1251" too."""
    name = re.split("[.@]", name)[0]
    in_english = re.split("[_ (]", name)[0].lower()
    return language_code(name) or named_in_english(in_english)


def named_in_english(name: str) -> str | None:
    if name in ("", "c", "posix"):
        return None
    from babel import Locale

    names = Locale("en").languages.items()
    return next((code for code, known in names if known.lower() == name), None)


def _nearest(code: str, known: Iterable[str]) -> str | None:
    """The same code, or else the one that shares most with it, from the same language."""
    parts = _parts(code)
    alike = [other for other in known if _parts(other)[0] == parts[0]]
    return max(
        alike, key=lambda it: (len(set(_parts(it)) & set(parts)), -len(_parts(it))), default=None
    )


def _parts(code: str) -> list[str]:
    parts = code.split("_")
    if parts[0] == "zh" and not {"Hans", "Hant"} & set(parts):
        parts.append("Hant" if {"TW", "HK", "MO"} & set(parts) else "Hans")
    return parts
