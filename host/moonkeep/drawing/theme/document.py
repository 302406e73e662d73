"""theme.toml as tables whose readers note each mistake, with its line, and go on without it."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar

from moonkeep.core.errors import GameError, did_you_mean
from moonkeep.drawing.theme.model import Problem

T = TypeVar("T")
Keys = tuple[str, ...]

LARGEST = 64 * 1024


class UnfitError(Exception):
    """Its message goes on from a key's name: "must be a number"."""


class Document:
    def __init__(self, data: bytes) -> None:
        self._text, self._values = "", {}
        self._faults: list[tuple[Keys, str]] = []
        self._unreadable: list[Problem] = []
        try:
            if len(data) > LARGEST:
                raise UnfitError(f"it is larger than {LARGEST // 1024} KB. Shorten it.")
            self._text = data.decode("utf-8-sig")
            self._values = tomllib.loads(self._text)
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            self._unreadable = [Problem(line, "it is not UTF-8 text. Save it as UTF-8.")]
        except tomllib.TOMLDecodeError as error:
            self._unreadable = [self._syntax_problem(str(error))]
        except RecursionError:
            self._unreadable = [Problem(None, "its brackets are nested too deeply.")]
        except (UnfitError, ValueError) as error:
            self._unreadable = [Problem(None, str(error))]

    @property
    def top(self) -> "Table":
        return Table(self, (), self._values)

    @property
    def problems(self) -> list[Problem]:
        found = (Problem(self.line_of(keys), message) for keys, message in self._faults)
        return self._unreadable + sorted(found, key=lambda problem: problem.line or 0)

    def note(self, keys: Keys, message: str) -> None:
        self._faults.append((keys, message))

    def line_of(self, keys: Keys) -> int | None:
        """Of that key, or of the nearest that holds it."""
        holders = (keys[:length] for length in range(len(keys), 0, -1))
        return next((self._lines[each] for each in holders if each in self._lines), None)

    @cached_property
    def _lines(self) -> dict[Keys, int]:
        """tomllib tells no places, so it is given one statement at a time."""
        lines: dict[Keys, int] = {}
        header, statement, first = "", "", 1
        for number, line in enumerate(self._text.split("\n"), 1):
            may_end = not statement or re.search(r"\"\"\"|'''|[\]}]", line)
            statement += line + "\n"
            if not may_end:
                continue
            is_header = statement.lstrip().startswith("[")
            with suppress(tomllib.TOMLDecodeError):
                for keys in _paths(tomllib.loads(statement if is_header else header + statement)):
                    lines.setdefault(keys, first)
                header, statement, first = statement if is_header else header, "", number + 1
        return lines

    def _syntax_problem(self, error: str) -> Problem:
        lines, place = self._text.rstrip().split("\n"), re.search(r"\(at line (\d+)", error)
        number = min(int(place[1]), len(lines)) if place else len(lines)
        line = lines[number - 1].strip()[:200]
        advice = "Mend this line"
        if re.search("[“”‘’]", line):
            advice = 'Use straight quotes, as in "this"'
        elif "\\" in line:
            advice = "Write / between folders"
        elif re.search(r"=\s*[#A-Za-z]", line) and error.startswith("Invalid value"):
            advice = "Put text and colours in quotes, and write true and false in small letters"
        cause = error.rpartition(" (at ")[0]
        return Problem(number, f"{cause}, so the theme is not used. {advice}: {line}")


class Table:
    def __init__(self, document: Document, keys: Keys, values: Mapping[str, Any]) -> None:
        self._document, self._keys, self.values = document, keys, values

    def read(self, readers: Mapping[str, Callable[[Any], Any]]) -> dict[str, Any]:
        """Each value as its key's reader gives it. A wrong one is left out."""
        self.allow(readers)
        found = ((key, self.get(key, readers[key])) for key in self.values if key in readers)
        return {key: value for key, value in found if value is not None}

    def allow(self, known: Iterable[str], elsewhere: Mapping[str, str] | None = None) -> None:
        """`elsewhere` has the table that a key belongs in, for one that has strayed."""
        names, where = list(known), f" in [{'.'.join(self._keys)}]" if self._keys else ""
        for key in self.values:
            if key not in names:
                home = (elsewhere or {}).get(key)
                advice = f" It belongs under [{home}]." if home else did_you_mean(key, names)
                advice = advice or f" The keys are {', '.join(names)}."
                self._document.note((*self._keys, key), f'unknown key "{key}"{where}.{advice}')

    def get(self, key: str, reader: Callable[[Any], T]) -> T | None:
        try:
            return reader(self.values[key]) if key in self.values else None
        except UnfitError as error:
            self.complain(key, str(error))
        except GameError as error:
            self._document.note((*self._keys, key), f"{self._name(key)}: {error}")
        return None

    def table(self, key: str, shorthand: str | None = None) -> "Table":
        """With `shorthand`, lone text stands for a table that has it under that key."""
        values = self.values.get(key, {})
        if shorthand and isinstance(values, str):
            return _Shorthand(self._document, (*self._keys, key), {shorthand: values})
        if not isinstance(values, dict):
            form = f'{{ {shorthand} = "…" }}' if shorthand else f"[{self._name(key)}]"
            self.complain(key, f"must be a table: write {form}.")
            values = {}
        return Table(self._document, (*self._keys, key), values)

    def complain(self, key: str, message: str) -> None:
        self._document.note((*self._keys, key), f"{self._name(key)} {message}")

    def _name(self, key: str) -> str:
        return ".".join((*self._keys, key))


class _Shorthand(Table):
    def _name(self, key: str) -> str:
        return ".".join(self._keys)


def _paths(values: Mapping[str, Any], above: Keys = ()) -> Iterator[Keys]:
    for key, value in values.items():
        yield (*above, key)
        if isinstance(value, dict):
            yield from _paths(value, (*above, key))
