"""Writing and deleting slots. The caller holds the transaction."""

from dataclasses import replace

import apsw

from moonkeep_db import reading
from moonkeep_db.parts import Contents
from moonkeep_db.reading import Header, Save
from moonkeep_db.slot import MAX_NUMBER

_PUT_HEADER = """
REPLACE INTO slots (id, sequence, kind, title, saved_at, details, log_first, branch, generation,
  checksum)
VALUES (?, (SELECT coalesce(max(sequence), 0) + 1 FROM slots), ?, ?, ?, ?, ?, ?, ?, ?)
"""
_IS_LATEST = "SELECT count(*) = 1 FROM slots WHERE sequence >= ?"
_ROLL_HEADER = """
UPDATE slots SET (saved_at, details, log_first, generation, checksum) = (?, ?, ?, ?, ?) WHERE id = ?
"""

# Parts are asked too, in case damage has parted some from their slot.
_NEW_BRANCH = """
SELECT 1 + max(
  (SELECT coalesce(max(branch), 0) FROM slots), (SELECT coalesce(max(branch), 0) FROM parts)
)
"""

_ADD_PART = """
INSERT INTO parts (branch, section, number, added, body) VALUES (?, ?, ?, ?, CAST(? AS TEXT))
"""
_CURRENT_PART = "branch = ?1 AND section = ?2 AND number = ?3 AND dropped IS NULL"
_REWRITE_PART = f"UPDATE parts SET body = CAST(?5 AS TEXT) WHERE {_CURRENT_PART} AND added > ?4"
_DELETE_PART = f"DELETE FROM parts WHERE {_CURRENT_PART} AND added > ?4"
_DROP_PART = f"UPDATE parts SET dropped = ?4 WHERE {_CURRENT_PART}"

_SWEEP = """
DELETE FROM parts WHERE branch = :branch AND NOT EXISTS (
  SELECT 1 FROM slots
  WHERE branch = :branch AND generation >= added AND generation < coalesce(dropped, 1 << 62)
);
UPDATE parts SET dropped = NULL
WHERE branch = :branch AND dropped > (SELECT max(generation) FROM slots WHERE branch = :branch);
"""

_SHARING_MANUAL_SAVES = """
SELECT id FROM slots WHERE kind = 'manual'
AND EXISTS (SELECT 1 FROM slots AS other WHERE other.branch = slots.branch AND other.id != slots.id)
"""


def write_slot(
    db: apsw.Connection,
    save: Save,
    *,
    slot_id: int | None = None,
    after: Header | None = None,
    generation: int = 1,
) -> Header:
    """Write a new slot, or with `slot_id` one in the place of that slot.

    With `after`, the newest slot of its branch, only the parts changed since it are written.
    """
    if after:
        branch, generation = after.branch, after.generation + 1
    else:
        branch = db.execute(_NEW_BRANCH).get
    contents, text = save.contents, save.details.to_json()
    time = save.saved_at.isoformat(timespec="milliseconds")
    checksum = contents.checksum(text.encode())
    values = (save.kind, save.title, time, text, contents.log_first, branch, generation, checksum)
    over = after if after and after.id == slot_id else None
    if over and db.execute(_IS_LATEST, (over.sequence,)).get:
        slot_id = over.id
        db.execute(_ROLL_HEADER, (time, text, contents.log_first, generation, checksum, slot_id))
    else:
        over = reading.header(db, slot_id) if slot_id else None
        db.execute(_PUT_HEADER, (slot_id, *values))
        slot_id = db.last_insert_rowid()
    if over and over.branch != branch:
        db.execute(_SWEEP, {"branch": over.branch})
    rewritten = _retire_changed_parts(db, contents, branch, generation) if after else set()
    db.executemany(
        _ADD_PART,
        (
            (branch, section, number, generation, parts.bodies[number])
            for section, parts in contents.sections().items()
            for number in sorted(parts.changed if after else parts.bodies)
            if number in parts.bodies and (section, number) not in rewritten
        ),
    )
    if save.screenshot is not None:
        db.execute("REPLACE INTO screenshots (slot, png) VALUES (?, ?)", (slot_id, save.screenshot))
    # SQLite can write into a damaged file without noticing, and a save that succeeds must load.
    written = reading.header(db, slot_id)
    if written is None or not (after or reading.holds(db, written, contents)):
        raise apsw.CorruptError("a slot just written cannot be read back")
    return written


def put_back(db: apsw.Connection, header: Header, save: Save) -> None:
    """Write a save with the id and the place in the order that `header` has, sharing nothing."""
    # The numbers are outside the checksum, so damage may have left anything in them.
    generation = min(max(header.generation, 1), MAX_NUMBER)
    write_slot(db, save, slot_id=header.id, generation=generation)
    if abs(header.sequence) < MAX_NUMBER:
        db.execute("UPDATE slots SET sequence = ? WHERE id = ?", (header.sequence, header.id))


def put_last(db: apsw.Connection, slot_id: int) -> None:
    query = "UPDATE slots SET sequence = (SELECT min(sequence) - 1 FROM slots) WHERE id = ?"
    db.execute(query, (slot_id,))


def reorder(db: apsw.Connection, newest_first: list[int]) -> None:
    db.executemany("UPDATE slots SET sequence = ? WHERE id = ?", enumerate(newest_first[::-1], 1))


def _retire_changed_parts(
    db: apsw.Connection, contents: Contents, branch: int, generation: int
) -> set[tuple[str, int]]:
    """Mark the old versions of changed parts that an older slot still has. Delete the others, or
    write over them, which dirties fewer pages. Returns those that were written over."""
    kept = db.execute(
        "SELECT coalesce(max(generation), 0) FROM slots WHERE branch = ? AND generation < ?",
        (branch, generation),
    ).get
    rewritten = set()
    for section, parts in contents.sections().items():
        for number, before in parts.changed.items():
            part, body = (branch, section, number), parts.bodies.get(number)
            if before is None:
                continue
            if body is None:
                db.execute(_DELETE_PART, (*part, kept))
            else:
                db.execute(_REWRITE_PART, (*part, kept, body))
            if not db.changes():
                db.execute(_DROP_PART, (*part, generation))
            elif body is not None:
                rewritten.add((section, number))
    return rewritten


def ends_branch(db: apsw.Connection, header: Header) -> bool:
    newest: int = db.execute(
        "SELECT max(generation) FROM slots WHERE branch = ?", (header.branch,)
    ).get
    return header.generation == newest


def rename(db: apsw.Connection, header: Header, title: str) -> None:
    db.execute("UPDATE slots SET title = ?, kind = 'manual' WHERE id = ?", (title, header.id))
    unshare_manual_saves(db)


def unshare_manual_saves(db: apsw.Connection) -> None:
    """Give parts of its own to each that was an autosave until it was renamed."""
    for (slot_id,) in list(db.execute(_SHARING_MANUAL_SAVES)):
        if (header := reading.header(db, slot_id)) and (save := reading.save(db, header)):
            put_back(db, header, replace(save, screenshot=None))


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
