"""Tells when two games differ only in how their rows spell a table that several rooms declare.

Such a table is saved in a row of its own if two of those rooms' files have run, and otherwise in
its one holder's. A loaded game has run fewer files, so its rows may differ and yet mean the same.
"""

import json
from collections import defaultdict
from dataclasses import replace

from moonkeep.core.playthrough import Playthrough
from moonkeep.tools.check.requests import Fields
from moonkeep.tools.check.twin import Outcome
from moonkeep_db import Row

_STORY, _RAW = ("engine", "story"), ("engine", "raw")


def has_shared_tables(outcome: Outcome) -> bool:
    return any(
        row.kind == "shared" or ((row.kind, row.name) == _STORY and "rooms" in row.value())
        for row in outcome.rows
    )


def hold_the_same(play: Playthrough, twin: Playthrough) -> bool:
    """Whether a load of the twin gives its entities the fields that those of `play` have."""
    keys: dict[tuple[str, str], set[str]] = defaultdict(set)
    for row in (*_entity_rows(play.rows()), *_entity_rows(twin.rows())):
        keys[row.kind, row.name].update(row.value())
    wanted = [[*entity, sorted(keys[entity])] for entity in sorted(keys)]
    twin.restore(twin.snapshot())
    return bool(play.ask(Fields(wanted=wanted)) == twin.ask(Fields(wanted=wanted)))


def without_entities(outcome: Outcome) -> Outcome:
    """What `hold_the_same` does not speak for."""
    entities = set(_entity_rows(outcome.rows))
    rest = (row for row in outcome.rows if row.kind != "shared" and row not in entities)
    return replace(outcome, rows=list(map(_without_rooms, rest)))


def _entity_rows(rows: list[Row]) -> list[Row]:
    raw = next((row.value() for row in rows if (row.kind, row.name) == _RAW), ())
    return [
        row
        for row in rows
        if row.kind not in ("engine", "shared") and f"{row.kind} {row.name}" not in raw
    ]


def _without_rooms(row: Row) -> Row:
    if (row.kind, row.name) != _STORY:
        return row
    return row._replace(data=json.dumps({**row.value(), "rooms": None}, sort_keys=True))
