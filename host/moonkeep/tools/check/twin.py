"""Saves a game, loads it in a new VM, and tells how the two differ."""

import json
import zlib
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import takewhile, zip_longest
from typing import Any

from moonkeep.core.events import Event
from moonkeep.core.playthrough import Playthrough
from moonkeep_db import Row, Store, differences

LONGEST_QUOTE = 70


class ScratchStore(Store):
    """In memory, so that a check never touches a player's saves or profile."""

    def __init__(self, game_id: str) -> None:
        super().__init__(None, game_id)
        self._before: dict[tuple[str, str], bytes | None] | None = None

    def remember(self, space: str, key: str, value: bytes | None) -> None:
        if self._before is not None:
            self._before.setdefault((space, key), self.recall(space, key))
        super().remember(space, key, value)

    def revise(self, space: str, key: str, change: Callable[[bytes | None], bytes | None]) -> None:
        self.remember(space, key, change(self.recall(space, key)))

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Forgets afterwards what a loaded game put in the profile, or wrote to its files."""
        self._before = {}
        try:
            yield
        finally:
            before, self._before = self._before, None
            for (space, key), value in before.items():
                self.remember(space, key, value)


@dataclass(frozen=True)
class Outcome:
    """Where a game stands, and what it said on the way. Scenery's part is left out."""

    words: list[str]
    rows: list[Row]
    ended: str | None

    @classmethod
    def of(cls, play: Playthrough, events: Iterable[Event] = ()) -> "Outcome":
        words = "".join(_words(event) for event in events if not (event.again or event.ambient))
        # A row with no fields says no more than none does.
        rows = [row for row in map(_without_record, play.rows()) if row.data != "{}"]
        return cls(words.splitlines(), named_by_content(rows), play.status.ended)


def without_fields(
    outcome: Outcome, actors: Collection[tuple[str, str]], moved: Collection[str]
) -> Outcome:
    """Leaves out the `moved` fields of these actors, each given by its kind and name."""

    def unplaced(row: Row) -> Row:
        fields = {key: it for key, it in row.value().items() if key not in moved}
        if replaced := [key for key in fields.pop("$replaced", ()) if key not in moved]:
            fields["$replaced"] = replaced
        return row._replace(data=json.dumps(fields, sort_keys=True))

    rows = (unplaced(row) if row[:2] in actors else row for row in outcome.rows)
    return replace(outcome, rows=[row for row in rows if row.data != "{}"])


def _renamed(value: Any, names: Mapping[str, str]) -> Any:
    if isinstance(value, list):
        return [_renamed(item, names) for item in value]
    if not isinstance(value, dict):
        return value
    if "$shared" in value:
        return {"$shared": names.get(value["$shared"], "")}
    return {key: _renamed(item, names) for key, item in value.items() if key != "$keeps"}


def named_by_content(rows: list[Row]) -> list[Row]:
    """Tables that gain rows in one flush are numbered in no fixed order."""

    def text_of(row: Row, names: Mapping[str, str]) -> str:
        value = _renamed(row.value(), names)
        if row.kind == "shared":
            others = ("shared " if it.startswith("shared ") else it for it in value["holders"])
            value["holders"] = sorted(others)
        return json.dumps(value)

    shared = (row for row in rows if row.kind == "shared")
    names = {row.name: f"{zlib.crc32(text_of(row, {}).encode()):08x}" for row in shared}
    counts: Counter[str] = Counter()
    renamed = []
    for row in rows:
        if row.kind == "shared":
            counts[names[row.name]] += 1
            name = f"{names[row.name]}#{counts[names[row.name]]}"
            renamed.append(Row(row.kind, name, text_of(row, names)))
        elif '"$shared"' in row.data or '"$keeps"' in row.data:
            renamed.append(row._replace(data=text_of(row, names)))
        else:
            renamed.append(row)
    return [row for row in renamed if row.data != "{}"]


def _without_record(row: Row) -> Row:
    """Two records of a script or of `setup` may differ, and yet lead to the same place."""
    if row.kind == "script":
        return row._replace(data=json.dumps({"action": row.value().get("action")}, sort_keys=True))
    is_records = row.kind == "shared" and row.name.startswith("script ")
    return row._replace(data="{}") if is_records or row[:2] == ("engine", "setup") else row


def _words(event: Event) -> str:
    match event.kind:
        case "output":
            return event.text
        case "line" | "description" | "hint" | "sound":
            return f"{event.speaker}: {event.text}\n" if event.speaker else f"{event.text}\n"
    return ""


def under_way(play: Playthrough) -> list[Event]:
    """The lines and options on show in a kit game, which a load must bring back."""
    view = play.view()
    lines = [line for line in view["lines"] if not line["ambient"]]
    return [Event("line", it["text"], it.get("speaker")) for it in lines + view["options"]]


def contrast(unbroken: Outcome, loaded: Outcome) -> str | None:
    """The first way in which the loaded game is another, as a clause."""
    for said, said_instead in zip_longest(unbroken.words, loaded.words):
        if said != said_instead:
            pairs = zip(said or "", said_instead or "", strict=False)
            alike = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
            start = max(0, alike - LONGEST_QUOTE // 2) if alike > LONGEST_QUOTE - 10 else 0
            return f"the game says {_quote(said_instead, start)} in place of {_quote(said, start)}"
    if sharing := _contrast_sharing(unbroken.rows, loaded.rows):
        return sharing
    # The engine's own rows mean least to an author.
    changes = sorted(differences(unbroken.rows, loaded.rows), key=lambda it: it[0] == "engine")
    for kind, name, field, was, now in changes:
        was, now = (_shorten(value, 0) if value else "its default" for value in (was, now))
        if kind == "shared":
            field = field.removeprefix("value").removeprefix(".") or "the whole"
            owner = f"the table that {_sharers(unbroken.rows + loaded.rows)[name]} share"
        else:
            owner = f"{kind} {name}"
        table, is_keyed_by_objects, _ = field.partition('["$entries"]')
        if is_keyed_by_objects:
            return f"{owner}: {table or 'it'} has other keys or values"
        return f"{owner}: {field} is {now} in place of {was}"
    if unbroken.ended != loaded.ended:
        return "the game ends" if loaded.ended else "the game does not end"
    return None


def _sharers(rows: Iterable[Row]) -> dict[str, str]:
    """For each table that has a row of its own, its holders in words."""
    holders = {row.name: row.value()["holders"] for row in rows if row.kind == "shared"}
    return {
        name: " and ".join("another table" if it.startswith("shared ") else it for it in some)
        for name, some in holders.items()
    }


def _contrast_sharing(unbroken: list[Row], loaded: list[Row]) -> str | None:
    was, now = (Counter(_sharers(rows).values()) for rows in (unbroken, loaded))
    for holders in was - now:
        return f"{holders} no longer share one table"
    for holders in now - was:
        return f"{holders} share one table, where they had one each"
    return None


def _quote(words: str | None, start: int) -> str:
    return "nothing" if words is None else f'"{_shorten(words, start)}"'


def _shorten(text: str, start: int) -> str:
    end = start + LONGEST_QUOTE
    return ("..." if start else "") + text[start:end] + ("..." if text[end:] else "")
