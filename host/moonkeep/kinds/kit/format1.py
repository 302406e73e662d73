"""Upgrades a point of a format-1 save, which holds its live scripts as a journal since a rest.

Lua runs that journal once, and gives each script its row. The older log stays as it is, so each of
its undo points is upgraded when it is reached.
"""

from typing import Any

from moonkeep.core.attempt import Attempt
from moonkeep.core.protocol import Request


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
    # The rows at the point are the truth, so the game's migrations must reach them too.
    attempt.put(to_point)
    migrated = attempt.migrated([]).rows
    truth = attempt.put(to_rest) | migrated
    truth = attempt.migrate() | truth
    saved = [[*key, data or ""] for key, data in truth.items() if history.rows.get(*key) != data]
    reply = attempt.ask(Upgrade(attempt.moment, sorted(saved), attempt.drop), attempt.steps)
    attempt.put(truth | reply.rows)
    attempt.events += [event for event in reply.events if event.kind == "notice"]
    attempt.rest_here(reply.answer, to_point)
    return True
