"""Reading slots, none of whose bytes can be relied on until its checksum has matched."""

import hashlib
import json
import zlib
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple

import apsw

from moonkeep_db.parts import Contents, Parts
from moonkeep_db.schema import short_reads_as_damage
from moonkeep_db.slot import Details, Slot, SlotKind, parse_time

# Damage can leave any value of another type, NULL, or invalid as UTF-8.
_HEADERS = """
SELECT id, CAST(sequence AS INTEGER), CAST(kind AS BLOB), CAST(title AS BLOB),
  CAST(saved_at AS BLOB), CAST(details AS BLOB), CAST(log_first AS INTEGER),
  CAST(branch AS INTEGER), CAST(generation AS INTEGER), CAST(checksum AS INTEGER)
FROM slots
"""

_PARTS = """
SELECT coalesce(CAST(number AS INTEGER), 0), coalesce(CAST(body AS BLOB), x'00') FROM parts
WHERE branch = ?1 AND section = ?2 AND added <= ?3 AND (dropped IS NULL OR ?3 < dropped)
"""

_ROTATING_KINDS: dict[bytes, SlotKind] = {b"quick": "quick", b"auto": "auto"}
_UNKNOWN_DETAILS = Details("", 0, "", 0.0, False, "null")
_UNKNOWN_TIME = datetime(2000, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Save:
    """All that a slot holds, apart from its place in a file."""

    kind: SlotKind
    title: str
    saved_at: datetime
    details: Details
    screenshot: bytes | None
    """None leaves the picture of the slot that is written over."""
    contents: Contents


class Header(NamedTuple):
    """A row of the slots table."""

    id: int
    sequence: int
    kind: SlotKind
    title: str
    saved_at: bytes
    details: bytes
    log_first: int
    branch: int
    generation: int
    checksum: int

    def slot(self, *, damaged: bool = False) -> Slot:
        try:
            saved_at = parse_time(self.saved_at.decode())
        except ValueError:
            saved_at = _UNKNOWN_TIME
        try:
            details = Details.from_fields(json.loads(self.details))
        except (ValueError, RecursionError):
            details, damaged = _UNKNOWN_DETAILS, True
        return Slot(self.id, self.kind, self.title, saved_at, details, damaged)

    def digest(self) -> str:
        """The same for every copy of a save, whatever its id, its title or the way it came."""
        slot, of_parts = self.slot(), self.checksum - zlib.crc32(self.details, self.log_first)
        identity = json.dumps([slot.saved_at.isoformat(), slot.details.resume, of_parts])
        return hashlib.blake2b(identity.encode(), digest_size=16).hexdigest()


def _header(row: tuple[Any, ...]) -> Header:
    slot_id, sequence, kind, title, saved_at, details, *numbers = row
    return Header(
        slot_id or 0,
        sequence or 0,
        _ROTATING_KINDS.get(kind, "manual"),
        (title or b"").decode(errors="replace"),
        saved_at or b"",
        details or b"",
        *(number or 0 for number in numbers),
    )


def _newest_first(found: list[Header]) -> list[Header]:
    return sorted(found, key=lambda header: header.sequence, reverse=True)


@short_reads_as_damage()
def headers(db: apsw.Connection) -> list[Header]:
    """Every slot, newest first. The index is a witness, lest one vanish and nobody be told."""
    found = list(map(_header, db.execute(_HEADERS)))
    indexed = db.execute("SELECT id FROM slots INDEXED BY slots_by_sequence ORDER BY sequence")
    if [header.id for header in found] != sorted(slot_id or 0 for (slot_id,) in indexed):
        raise apsw.CorruptError("the slots differ from their index")
    return _newest_first(found)


def surviving_headers(db: apsw.Connection, limit: int = -1) -> list[Header]:
    """The headers that come before any damage to their table."""
    found = []
    with suppress(apsw.CorruptError), short_reads_as_damage():
        for row in db.execute(_HEADERS + "LIMIT ?", (limit,)):
            found.append(_header(row))
    return _newest_first(found)


def header(db: apsw.Connection, slot_id: int) -> Header | None:
    row = db.execute(_HEADERS + "WHERE id = ?", (slot_id,)).get
    return _header(row) if row else None


@short_reads_as_damage()
def _bodies(db: apsw.Connection, header: Header, section: str) -> dict[int, bytes]:
    return dict(db.execute(_PARTS, (header.branch, section, header.generation)))


def holds(db: apsw.Connection, header: Header, expected: Contents) -> bool:
    """Whether a slot is whole and has these contents. Comparing is quicker than a checksum."""
    return (
        header.checksum == expected.checksum(header.details)
        and all(
            _bodies(db, header, section) == parts.bodies
            for section, parts in expected.sections().items()
        )
        and header.log_first == expected.log_first
    )


def contents(db: apsw.Connection, header: Header) -> Contents | None:
    """What a slot holds, or None if it is damaged."""

    def parts(section: str) -> Parts:
        return Parts(_bodies(db, header, section))

    try:
        found = Contents(parts("rows"), parts("visitors"), parts("log"), header.log_first)
    except (apsw.CorruptError, apsw.TooBigError):
        return None
    # A row of zeros has a matching checksum, but no details.
    return found if header.details and found.checksum(header.details) == header.checksum else None


def save(db: apsw.Connection, header: Header) -> Save | None:
    """A slot to be copied, or None if it is damaged."""
    slot, found = header.slot(), contents(db, header)
    if found is None or slot.damaged:
        return None
    return Save(slot.kind, slot.title, slot.saved_at, slot.details, screenshot(db, slot.id), found)


def screenshot(db: apsw.Connection, slot_id: int) -> bytes:
    """A slot's picture, or nothing where damage took it: the save is good without."""
    try:
        query = "SELECT CAST(png AS BLOB) FROM screenshots WHERE slot = ?"
        with short_reads_as_damage():
            return db.execute(query, (slot_id,)).get or b""
    except apsw.CorruptError:
        return b""
