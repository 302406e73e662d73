"""The log's entries, as text. docs/rows.md has the format. An imported log is only known to be
JSON, so whatever reads one may raise SaveError."""

import json
import zlib
from dataclasses import dataclass
from typing import Any, NamedTuple

from moonkeep.core.errors import SaveError
from moonkeep.core.splices import Splice, spliced, splices_between
from moonkeep_db import Key

DAMAGED = "The history in this save is damaged. The save is untouched."

REST, BARRIER = '{"rest":true}', '{"barrier":true}'
TURN_BEGINS, WAS_BEGINS = '{"turn":', '{"was":'

# A shorter row is kept whole, where it can be read.
SHORTEST_SPLICED = 200
_SPLICE_OVERHEAD = 16


@dataclass(frozen=True)
class Turn:
    """The player's command begins here."""

    turn: str
    """The command, as the text front would take it."""
    moment: Any = None
    continues: bool = False
    """It answers a script that an earlier turn began, as a dialogue choice does."""


class Edit(NamedTuple):
    """A row's data before and after. None is no row."""

    old: str | None
    new: str | None


WayBack = list[Any]
"""From a row to what it was: `[data]`, or `[splices, checksum of the row that they fit]`."""


def way_back(edit: Edit) -> WayBack:
    old, new = edit
    if old and new and len(old) >= SHORTEST_SPLICED:
        splices = splices_between(new, old)
        if sum(len(splice.text) + _SPLICE_OVERHEAD for splice in splices) < len(old):
            return [splices, zlib.crc32(new.encode())]
    return [old]


def follow(way: WayBack, data: str | None) -> str | None:
    """What a row that now holds `data` was."""
    match way:
        case [str() | None as whole]:
            return whole
        case [list(splices), checksum] if data and checksum == zlib.crc32(data.encode()):
            try:
                return spliced(data, map(Splice._make, splices))
            except (ValueError, TypeError):
                pass
    raise SaveError(DAMAGED)


def write_was(ways: dict[Key, WayBack]) -> str:
    return _compact({"was": [[*key, *way] for key, way in ways.items()]})


def read_was(entry: str) -> dict[Key, WayBack]:
    rows, ways = _parse(entry)["was"], {}
    for row in rows if isinstance(rows, list) else [rows]:
        match row:
            case [str(kind), str(name), *way] if way:
                ways[kind, name] = way
            case _:
                raise SaveError(DAMAGED)
    return ways


def write_turn(turn: Turn) -> str:
    return _compact(vars(turn))


def read_turn(entry: str) -> Turn:
    match _parse(entry):
        case {"turn": str(words), **rest}:
            return Turn(words, rest.get("moment"), bool(rest.get("continues")))
    raise SaveError(DAMAGED)


def _parse(entry: str) -> Any:
    try:
        value = json.loads(entry)
        # Half a character, written as an escape, could not be stored again.
        if "\\u" in entry:
            _compact(value).encode()
    except (ValueError, RecursionError):
        raise SaveError(DAMAGED) from None
    return value


def _compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)
