"""Reads and checks game.toml."""

import re
import tomllib
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from moonkeep.core.errors import GameError, did_you_mean

LUA_VERSIONS = ("5.4", "5.1")
MAX_SIDE = 4096


@dataclass(frozen=True)
class Manifest:
    id: str
    title: str
    version: str
    size: tuple[int, int] = (320, 180)
    save_version: int = 0
    font: str | None = None
    cover: str | None = None
    undo: bool = True
    lua: str = LUA_VERSIONS[0]
    entry: str | None = None
    prelude: str | None = None
    encoding: str = "utf-8"
    language: str = "en"
    """That of the game's own text."""


def language_code(name: str) -> str | None:
    """As gettext writes it, so "PT-br" is "pt_BR". None if it is no such code."""
    if not re.fullmatch(r"[a-z]{2,3}([-_][a-z0-9]{2,8}){0,3}", name, re.IGNORECASE | re.ASCII):
        return None
    language, *rest = re.split("[-_]", name)
    return "_".join(
        [language.lower(), *(it.title() if len(it) == 4 else it.upper() for it in rest)]
    )


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and bool(value.strip())


def _is_id(value: Any) -> bool:
    # The id names the save file, so it must be a plain file name on every system.
    return isinstance(value, str) and bool(re.fullmatch(r"\w[\w.-]{0,63}", value))


def _is_size(value: Any) -> bool:
    return (
        isinstance(value, list)
        and len(value) == 2
        and all(type(side) is int and 0 < side <= MAX_SIDE for side in value)
    )


def _is_encoding(value: Any) -> bool:
    try:
        return bool("a".encode(value))
    except (LookupError, TypeError, ValueError):
        return False


_RULES: dict[str, tuple[Callable[[Any], bool], str]] = {
    "id": (_is_id, 'up to 64 letters, digits, dots and dashes, such as "harbour"'),
    "title": (_is_text, 'text in quotes, such as "The Harbour"'),
    "version": (_is_text, 'text in quotes, such as "1.0"'),
    "size": (_is_size, f"[width, height] in pixels, each at most {MAX_SIDE}"),
    "save_version": (lambda value: type(value) is int and 0 <= value < 2**31, "a whole number"),
    "font": (_is_text, "a file name in quotes"),
    "cover": (_is_text, "a file name in quotes"),
    "undo": (lambda value: isinstance(value, bool), "true or false"),
    "lua": (lambda value: value in LUA_VERSIONS, '"5.4" or "5.1", in quotes'),
    "entry": (_is_text, "a file name in quotes"),
    "prelude": (_is_text, "a file name in quotes"),
    "encoding": (_is_encoding, 'the name of a text encoding, such as "cp1251"'),
    "language": (
        lambda value: isinstance(value, str) and bool(language_code(value)),
        'a language\'s code in quotes, such as "en" or "pt_BR"',
    ),
}


def _what_is_there(text: str, problem: str) -> str:
    """Quotes the line, and names a character that looks right and is not, such as a curly quote."""
    place = re.search(r"line (\d+), column (\d+)", problem)
    if not place:
        return ""
    line = text.split("\n")[int(place[1]) - 1]
    found = line[int(place[2]) - 1 :][:1]
    name = "" if found.isascii() or found.isalnum() else unicodedata.name(found, "")
    odd = name and f" The character there is {name}."
    return f"{odd}\n  {line[:200]}"


def read_manifest(path: Path, **defaults: str) -> Manifest:
    """`defaults` stand in for the id, title and version where a ported game gives none."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        given = tomllib.loads(text)
    except UnicodeDecodeError as error:
        raise GameError(f"{path.name} is not UTF-8 text. Save it as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        raise GameError(f"{path.name}: {error}.{_what_is_there(text, str(error))}") from error
    except (ValueError, RecursionError) as error:
        raise GameError(f"{path.name} has a value that is too long or too deep.") from error
    except OSError as error:
        raise GameError(f"Cannot read {path.name}: {error.strerror}.") from error
    for key, value in given.items():
        if key not in _RULES:
            raise GameError(f'{path.name}: unknown key "{key}".{did_you_mean(key, _RULES)}')
        holds, wanted = _RULES[key]
        if not holds(value):
            raise GameError(f"{path.name}: {key} must be {wanted}.")
    values: dict[str, Any] = defaults | given
    for key in ("id", "title", "version"):
        if key not in values:
            raise GameError(f'{path.name}: the key "{key}" is missing. It is {_RULES[key][1]}.')
    if "size" in values:
        values["size"] = tuple(values["size"])
    if "language" in values:
        values["language"] = language_code(values["language"])
    return Manifest(**values)
