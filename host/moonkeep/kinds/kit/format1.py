"""Upgrades a point of a format-1 save, which holds its live scripts as a journal since a rest.

Lua runs that journal once, and gives each script its row. The older log stays as it is, so each of
its undo points is upgraded when it is reached.
"""

from contextlib import suppress
from functools import partial
from typing import Any

from moonkeep.core.attempt import Attempt
from moonkeep.core.errors import ScriptError
from moonkeep.core.history import Changes
from moonkeep.core.protocol import Migrate, Request
from moonkeep_db import Key


class Upgrade(Request[Any]):
    """Runs the steps from the rows of their rest. Tells the changed rows, and answers with the
    format-2 moment."""

    moment: Any
    saved: list[list[str]]
    """Kind, name and data of each row that differs at the point itself. Empty data is no row."""
    drop: bool
    """Gives up the scripts that cannot go on."""


def upgrade(attempt: Attempt) -> bool:
    """Does nothing to a point that has no journal."""
    match attempt.moment:
        case {"format": 2}:
            return False
    if not attempt.steps:
        return False
    history, point = attempt.history, attempt.point
    to_point, to_rest = history.rows_at(point.end), history.rows_at(point.rest)
    attempt.put(to_point)
    truth = attempt.put(_migrate(attempt, to_rest))
    saved = [[*key, data or ""] for key, data in truth.items()]
    reply = attempt.ask(Upgrade(attempt.moment, sorted(saved), attempt.drop), attempt.steps)
    attempt.put(truth | reply.rows)
    attempt.events += [event for event in reply.events if event.kind == "notice"]
    attempt.rest_here(reply.answer, to_point)
    return True


def _migrate(attempt: Attempt, to_rest: Changes) -> Changes:
    """Migrates the rows of the point, and gives the way from them to the migrated rest.

    Few rows differ between the two, so only those go through the migrations again. That stands if
    it gives the point the same rows as the whole save does.
    """
    if attempt.migrate_from is None:
        return to_rest
    rows, migrate = attempt.history.rows, partial(Migrate, attempt.moment, attempt.migrate_from)

    def migrated(changes: Changes, sample: list[str] | None) -> Changes:
        before = attempt.put(changes)
        try:
            return changes | attempt.ask(migrate(sample), []).rows
        finally:
            attempt.put(before)

    differing: dict[Key, tuple[str | None, str | None]] | None = None
    with suppress(ScriptError):
        sample = [part for key in to_rest for part in key]
        point, rest = migrated({}, sample), migrated(to_rest, sample)
        old = {key: rows.get(*key) for key in point | rest}
        point, rest = old | point, old | rest
        differing = {key: (point[key], rest[key]) for key in old if point[key] != rest[key]}
    unmigrated = attempt.migrate()
    if differing is not None and all(rows.get(*key) == it[0] for key, it in differing.items()):
        return {key: at_rest for key, (_, at_rest) in differing.items()}
    return migrated(unmigrated | to_rest, None)
