"""Values that outlive every slot: the profile, and the files that a ported game writes."""

import zlib
from collections.abc import Callable, Iterator

import apsw

from moonkeep_db import schema
from moonkeep_db.errors import LimitError

MAX_KEY_LENGTH = 1000
MAX_VALUE_BYTES = 16 << 20
MAX_SPACE_BYTES = 64 << 20
MAX_SPACE_KEYS = 10_000

Change = Callable[[bytes | None], bytes | None]

_PUT = "REPLACE INTO memories (space, key, value) VALUES (?, ?, ?)"
_PUT_CHECKSUM = "REPLACE INTO memory_checksums (space, key, checksum) VALUES (?, ?, ?)"
_NAMED = "WHERE space = ? AND key = ?"
_EVERY = """
SELECT space, key, value FROM memories
WHERE (typeof(space), typeof(key), typeof(value)) = ('text', 'text', 'blob')
"""


def recall(db: apsw.Connection, space: str, key: str) -> bytes | None:
    query = f"SELECT CAST(value AS BLOB) FROM memories {_NAMED}"
    value: bytes | None = db.execute(query, (space, key)).get
    if not is_intact(db, space, key, value):
        raise apsw.CorruptError("a lasting value fails its checksum")
    return value


def is_intact(db: apsw.Connection, space: str, key: str, value: bytes | None) -> bool:
    if not schema.has_table(db, "memory_checksums"):
        return value is None or _is_plausible(db, space, value)
    checksum = db.execute(f"SELECT checksum FROM memory_checksums {_NAMED}", (space, key)).get
    return bool(checksum == (None if value is None else zlib.crc32(value)))


def remembered(db: apsw.Connection, space: str) -> list[str]:
    return [key for (key,) in db.execute("SELECT key FROM memories WHERE space = ?", (space,))]


def every(db: apsw.Connection) -> Iterator[tuple[str, str, bytes]]:
    """Each space, key and value, intact or not."""
    with schema.short_reads_as_damage():
        yield from db.execute(_EVERY)


def check_all(db: apsw.Connection) -> None:
    if not all(is_intact(db, *memory) for memory in every(db)):
        raise apsw.CorruptError("a lasting value fails its checksum")


def add_checksums(db: apsw.Connection) -> None:
    """For a file of format 1, which has none."""
    for space, key, value in list(every(db)):
        if not _is_plausible(db, space, value):
            raise apsw.CorruptError("a lasting value is garbled")
        db.execute(_PUT_CHECKSUM, (space, key, zlib.crc32(value)))


def _is_plausible(db: apsw.Connection, space: str, value: bytes) -> bool:
    """All that can be told with no checksum."""
    query = "SELECT json_valid(CAST(? AS TEXT))"
    return space != "profile" or bool(db.execute(query, (value,)).get)


class Writer:
    """Writes values within the limits. It adds up each space once, so it lasts one transaction."""

    def __init__(self, db: apsw.Connection) -> None:
        self._db = db
        self._totals: dict[str, tuple[int, int]] = {}

    def remember(self, space: str, key: str, value: bytes | None) -> None:
        totals = "SELECT count(*), coalesce(sum(length(value)), 0) FROM memories "
        if space not in self._totals:
            self._totals[space] = self._db.execute(totals + "WHERE space = ?", (space,)).get
        replaced = self._db.execute(totals + _NAMED, (space, key)).get
        keys, size = (all_ - its for all_, its in zip(self._totals[space], replaced, strict=True))
        if value is None:
            for table in ("memories", "memory_checksums"):
                self._db.execute(f"DELETE FROM {table} {_NAMED}", (space, key))
            self._totals[space] = keys, size
        else:
            check_limits(space, key, value, keys, size)
            _put(self._db, space, key, value)
            self._totals[space] = keys + 1, size + len(value)


def _put(db: apsw.Connection, space: str, key: str, value: bytes) -> None:
    db.execute(_PUT, (space, key, value))
    db.execute(_PUT_CHECKSUM, (space, key, zlib.crc32(value)))


def check_limits(space: str, key: str, value: bytes, other_keys: int, other_bytes: int) -> None:
    for amount, limit, what in (
        (len(key), MAX_KEY_LENGTH, "characters in a name"),
        (len(value), MAX_VALUE_BYTES, "bytes in one value"),
        (other_bytes + len(value), MAX_SPACE_BYTES, "bytes in all"),
        (other_keys + 1, MAX_SPACE_KEYS, "values"),
    ):
        if amount > limit:
            raise LimitError(
                f"Could not keep {space} data {key[:80]!r}: a game may keep at most {limit:,} "
                f"{what}. What it kept before is untouched."
            )


def copy_intact(source: apsw.Connection, target: apsw.Connection) -> None:
    for memory in every(source):
        if is_intact(source, *memory):
            _put(target, *memory)


class Pending:
    """What waits for a write to succeed: values, and changes to values that are in the file."""

    def __init__(self) -> None:
        self.values: dict[tuple[str, str], bytes | None] = {}
        self._changes: dict[tuple[str, str], list[Change]] = {}

    def __bool__(self) -> bool:
        return bool(self.values or self._changes)

    def put(self, space: str, key: str, value: bytes | None) -> None:
        if value is not None:
            others = [
                len(other)
                for (its_space, its_key), other in self.values.items()
                if other is not None and its_space == space and its_key != key
            ]
            check_limits(space, key, value, len(others), sum(others))
        self.values[space, key] = value
        self._changes.pop((space, key), None)

    def revise(self, space: str, key: str, change: Change) -> None:
        if (space, key) in self.values:
            self.put(space, key, change(self.values[space, key]))
        else:
            self._changes.setdefault((space, key), []).append(change)

    def recall(self, db: apsw.Connection, space: str, key: str) -> bytes | None:
        """The value as it will be once all is written."""
        if (space, key) in self.values:
            return self.values[space, key]
        value = recall(db, space, key)
        for change in self._changes.get((space, key), ()):
            value = change(value)
        return value

    def remembered(self, db: apsw.Connection, space: str) -> list[str]:
        waiting = {key for its_space, key in [*self.values, *self._changes] if its_space == space}
        kept = {key for key in waiting if self.recall(db, space, key) is not None}
        return sorted(set(remembered(db, space)) - waiting | kept)

    def write(self, db: apsw.Connection) -> list[LimitError]:
        """One value past a limit must not hold up the rest, so refusals are returned."""
        values = {name: self.recall(db, *name) for name in [*self.values, *self._changes]}
        writer, refusals = Writer(db), []
        # Those that free space go first.
        for (space, key), value in sorted(values.items(), key=lambda item: len(item[1] or b"")):
            try:
                writer.remember(space, key, value)
            except LimitError as refusal:
                refusals.append(refusal)
        return refusals
