"""Reading slots, none of whose bytes can be relied on until its checksum has matched."""

import json
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

import apsw

from moonkeep_db.parts import Contents
from moonkeep_db.slot import Details, Slot, SlotKind

# Text is read as bytes, because damage can leave it invalid as UTF-8.
_HEADERS = """
SELECT id, CAST(kind AS BLOB), CAST(title AS BLOB), CAST(saved_at AS BLOB), CAST(details AS BLOB),
  CAST(log_first AS INTEGER), CAST(branch AS INTEGER), CAST(generation AS INTEGER),
  CAST(checksum AS INTEGER)
FROM slots NOT INDEXED
"""

_PARTS = """
SELECT CAST(number AS INTEGER), CAST(body AS BLOB) FROM parts
WHERE branch = ?1 AND section = ?2 AND added <= ?3 AND (dropped IS NULL OR ?3 < dropped)
"""

_ROTATING_KINDS: dict[bytes, SlotKind] = {b"quick": "quick", b"auto": "auto"}
_UNKNOWN_DETAILS = Details("", 0, "", 0.0, False, "null")
_UNKNOWN_TIME = datetime.fromtimestamp(0, UTC)


class Header(NamedTuple):
    """A row of the slots table."""

    id: int
    kind: bytes | None
    title: bytes | None
    saved_at: bytes | None
    details: bytes
    log_first: int
    branch: int
    generation: int
    checksum: int

    def slot(self, *, damaged: bool = False) -> Slot:
        kind = _ROTATING_KINDS.get(self.kind or b"", "manual")
        title = (self.title or b"").decode(errors="replace")
        try:
            saved_at = datetime.fromisoformat((self.saved_at or b"").decode()).astimezone(UTC)
        except (ValueError, OverflowError):
            saved_at = _UNKNOWN_TIME
        slot = Slot(self.id, kind, title, saved_at, _UNKNOWN_DETAILS, damaged=True)
        try:
            return replace(slot, details=Details(**json.loads(self.details)), damaged=damaged)
        except (ValueError, TypeError):
            return slot


def headers(db: apsw.Connection) -> list[Header]:
    """Every slot, newest first."""
    return list(map(Header._make, db.execute(_HEADERS + "ORDER BY sequence DESC")))


def header(db: apsw.Connection, slot_id: int) -> Header | None:
    row = db.execute(_HEADERS + "WHERE id = ?", (slot_id,)).fetchone()
    return Header._make(row) if row else None


def contents(db: apsw.Connection, header: Header) -> Contents | None:
    """What a slot holds, or None if it is damaged."""
    found = Contents(log_first=header.log_first)
    try:
        for section, parts in found.sections().items():
            for number, body in db.execute(_PARTS, (header.branch, section, header.generation)):
                parts.put(number, body)
        intact = found.checksum(header.details) == header.checksum
    except (apsw.CorruptError, apsw.TooBigError, TypeError):  # TypeError: a value became NULL
        return None
    found.forget_changes()
    return found if intact else None


def screenshot(db: apsw.Connection, slot_id: int) -> bytes:
    """A slot's picture, or nothing where damage took it: the save is good without."""
    try:
        query = "SELECT CAST(png AS BLOB) FROM screenshots WHERE slot = ?"
        return db.execute(query, (slot_id,)).get or b""
    except apsw.CorruptError:
        return b""
