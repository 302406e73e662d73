"""Which autosaves and quicksaves make way for new ones. The caller holds the transaction.

Saves compete only within their playthrough, so nothing done in one game costs another its place.
Manual saves, and those that a merge brought in, are never rotated.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple, TypeVar

import apsw

from moonkeep_db import reading, writing
from moonkeep_db.slot import SlotKind

T = TypeVar("T")

QUICKSAVES_KEPT = 5
OLDER_AUTOSAVES_KEPT = 8
PLAYTHROUGHS_WITH_OLDER_AUTOSAVES = 2
NEWEST_KEPT = 3
LONGEST_RUNS_KEPT = 8
LONGEST_PLAYTHROUGHS_KEPT = 12


class _Save(NamedTuple):
    id: int
    play_time: float
    turns: int  # autosaves written since its run set out from a new game or from another save
    continued: bool  # play went on from it, to a later autosave


def rotate_quicksaves(db: apsw.Connection) -> None:
    for saves in _by_playthrough(db, "quick"):
        _delete(db, saves[QUICKSAVES_KEPT:])


def rotate_autosaves(db: apsw.Connection, *, kept_previous: bool) -> None:
    """`kept_previous` if play, rather than a load, has just left an older autosave behind."""
    playthroughs = _by_playthrough(db, "auto")
    kept = _newest_and_best(playthroughs, LONGEST_PLAYTHROUGHS_KEPT, _length)
    _delete(db, [save for saves in playthroughs if saves not in kept for save in saves])
    older = [found for saves in kept if (found := [save for save in saves if save.continued])]
    for age, saves in enumerate(older):
        outdated = kept_previous and age >= PLAYTHROUGHS_WITH_OLDER_AUTOSAVES
        _delete(db, saves if outdated else saves[OLDER_AUTOSAVES_KEPT:])
    for saves in kept:
        ends = [save for save in saves if not save.continued]
        furthest = max(ends, key=lambda save: save.play_time, default=None)
        wanted = [*_newest_and_best(ends, LONGEST_RUNS_KEPT, lambda save: (save.turns,)), furthest]
        _delete(db, [save for save in ends if save not in wanted])


def _length(saves: list[_Save]) -> tuple[int, ...]:
    """Within a minute, turns say more than the clock does."""
    return max((int(save.play_time // 60), save.turns) for save in saves)


def _newest_and_best(items: list[T], count: int, worth: Callable[[T], tuple[int, ...]]) -> list[T]:
    """Of `items`, which are newest first. Between equals, the one that was there first stays."""
    best = sorted(items, key=worth)[-count:]
    return [item for age, item in enumerate(items) if age < NEWEST_KEPT or item in best]


def _by_playthrough(db: apsw.Connection, kind: SlotKind) -> list[list[_Save]]:
    """The playthroughs, and the saves of each, newest first."""
    headers = [header for header in reading.headers(db) if header.kind == kind]
    found = defaultdict(list)
    for header in headers:
        details = header.slot().details
        if not details.merged:
            continued = not writing.ends_branch(db, header)
            save = _Save(header.id, details.play_time, header.generation, continued)
            found[details.playthrough].append(save)
    return list(found.values())


def _delete(db: apsw.Connection, saves: list[_Save]) -> None:
    for save in saves:
        writing.delete_slot(db, save.id)
