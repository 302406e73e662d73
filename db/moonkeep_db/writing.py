"""Writing, deleting and rotating slots. The caller holds the transaction."""

from datetime import datetime

import apsw

from moonkeep_db import reading
from moonkeep_db.parts import Contents
from moonkeep_db.reading import Header
from moonkeep_db.slot import Details, SlotKind

QUICKSAVES_KEPT = 5
OLDER_AUTOSAVES_KEPT = 8
LAST_AUTOSAVES_KEPT = 12

_PUT_HEADER = """
REPLACE INTO slots (id, sequence, kind, title, saved_at, details, log_first, branch, generation,
  checksum)
VALUES (?, (SELECT coalesce(max(sequence), 0) + 1 FROM slots), ?, ?, ?, ?, ?, ?, ?, ?)
"""

# Parts are asked too, in case damage has parted some from their slot.
_NEW_BRANCH = """
SELECT 1 + max(
  (SELECT coalesce(max(branch), 0) FROM slots), (SELECT coalesce(max(branch), 0) FROM parts)
)
"""

_ADD_PART = "INSERT INTO parts VALUES (?, ?, ?, ?, NULL, CAST(? AS TEXT))"
_CURRENT_PART = "branch = ?1 AND section = ?2 AND number = ?3 AND dropped IS NULL"

_SWEEP = """
DELETE FROM parts WHERE branch = :branch AND NOT EXISTS (
  SELECT 1 FROM slots
  WHERE branch = :branch AND generation >= added AND generation < coalesce(dropped, 1 << 62)
);
UPDATE parts SET dropped = NULL
WHERE branch = :branch AND dropped > (SELECT max(generation) FROM slots WHERE branch = :branch);
"""

_AUTOSAVES = """
SELECT id, iif(json_valid(details), CAST(details ->> 'play_time' AS REAL), 0), EXISTS (
  SELECT 1 FROM slots AS later WHERE later.branch = slots.branch
  AND later.generation > slots.generation
)
FROM slots WHERE kind = 'auto' ORDER BY sequence DESC
"""


def write_slot(
    db: apsw.Connection,
    contents: Contents,
    details: Details,
    *,
    kind: SlotKind,
    title: str,
    saved_at: datetime,
    screenshot: bytes | None,
    slot_id: int | None = None,
    after: Header | None = None,
) -> Header:
    """Write a new slot, or with `slot_id` one in the place of that slot.

    With `after`, the newest slot of its branch, only the parts changed since it are written.
    """
    if after:
        branch, generation = after.branch, after.generation + 1
    else:
        branch, generation = db.execute(_NEW_BRANCH).get, 1
    text = details.to_json()
    time = saved_at.isoformat(timespec="milliseconds")
    checksum = contents.checksum(text.encode())
    values = (kind, title, time, text, contents.log_first, branch, generation, checksum)
    over = reading.header(db, slot_id) if slot_id else None
    db.execute(_PUT_HEADER, (slot_id, *values))
    slot_id = db.last_insert_rowid()
    if over and over.branch != branch:
        db.execute(_SWEEP, {"branch": over.branch})
    if after:
        _drop_changed_parts(db, contents, branch, generation)
    db.executemany(
        _ADD_PART,
        (
            (branch, section, number, generation, parts.bodies[number])
            for section, parts in contents.sections().items()
            for number in sorted(parts.changed if after else parts.bodies)
            if number in parts.bodies
        ),
    )
    if screenshot is not None:
        db.execute("REPLACE INTO screenshots VALUES (?, ?)", (slot_id, screenshot))
    # SQLite can write into a damaged file without noticing, and a save that succeeds must load.
    written = reading.header(db, slot_id)
    if written is None or not (after or reading.contents(db, written)):
        raise apsw.CorruptError("a slot just written cannot be read back")
    return written


def _drop_changed_parts(
    db: apsw.Connection, contents: Contents, branch: int, generation: int
) -> None:
    """Delete the old versions of changed parts, or mark those that an older slot still has."""
    kept = db.execute(
        "SELECT coalesce(max(generation), 0) FROM slots WHERE branch = ? AND generation < ?",
        (branch, generation),
    ).get
    changed = [
        (branch, section, number)
        for section, parts in contents.sections().items()
        for number in parts.changed
    ]
    db.executemany(
        f"DELETE FROM parts WHERE {_CURRENT_PART} AND added > ?4",
        ((*part, kept) for part in changed),
    )
    db.executemany(
        f"UPDATE parts SET dropped = ?4 WHERE {_CURRENT_PART}",
        ((*part, generation) for part in changed),
    )


def ends_branch(db: apsw.Connection, header: Header) -> bool:
    newest: int = db.execute(
        "SELECT max(generation) FROM slots WHERE branch = ?", (header.branch,)
    ).get
    return header.generation == newest


def rename(db: apsw.Connection, slot_id: int, title: str) -> None:
    db.execute("UPDATE slots SET title = ?, kind = 'manual' WHERE id = ?", (title, slot_id))


def copy_last_id(source: apsw.Connection, target: apsw.Connection) -> None:
    """Keep the ids of slots that were deleted or lost from being given out again."""
    query = "SELECT CAST(total(seq) AS INTEGER) FROM sqlite_sequence"
    last = max(source.execute(query).get, target.execute(query).get)
    target.execute(
        "DELETE FROM sqlite_sequence; INSERT INTO sqlite_sequence VALUES ('slots', ?)", (last,)
    )


def delete_slot(db: apsw.Connection, slot_id: int) -> None:
    branch = db.execute("DELETE FROM slots WHERE id = ? RETURNING branch", (slot_id,)).get
    db.execute("DELETE FROM screenshots WHERE slot = ?", (slot_id,))
    db.execute(_SWEEP, {"branch": branch})


def rotate_quicksaves(db: apsw.Connection) -> None:
    query = "SELECT id FROM slots WHERE kind = 'quick' ORDER BY sequence DESC"
    for (slot_id,) in list(db.execute(query))[QUICKSAVES_KEPT:]:
        delete_slot(db, slot_id)


def rotate_autosaves(db: apsw.Connection) -> None:
    """Keep a few autosaves that play went on from, and more that are the last of their game."""
    autosaves = list(db.execute(_AUTOSAVES))
    older = [slot_id for slot_id, _, continued in autosaves if continued]
    play_times = {slot_id: time or 0 for slot_id, time, continued in autosaves if not continued}
    # No number of fresh starts pushes out the game that was played longest.
    longest = max(play_times, key=play_times.__getitem__, default=None)
    last = sorted(play_times, key=lambda slot_id: slot_id != longest)
    for slot_id in older[OLDER_AUTOSAVES_KEPT:] + last[LAST_AUTOSAVES_KEPT:]:
        delete_slot(db, slot_id)
