"""The rows of a game in play: a TEMP table, and the bundles in which saves carry it.

Copying 100,000 rows one by one takes ten times as long as copying them in bundles. So a load
brings only bundles, each unpacked into the table when first needed, and a save packs only the
bundles that changed.
"""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any, NamedTuple

import apsw

from moonkeep_db.deflating import deflated, inflated
from moonkeep_db.parts import Contents

Key = tuple[str, str]

BUNDLES = 4096

_CREATE = """
PRAGMA temp_store = MEMORY;
CREATE TEMP TABLE working_rows (
  bundle INTEGER NOT NULL,
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  data TEXT NOT NULL,
  room TEXT AS (
    CASE WHEN kind IN ('npc', 'thing') AND instr(data, '"room"') AND json_valid(data) THEN
      CASE json_type(data, '$.room') WHEN 'text' THEN data ->> 'room' END
    END
  ) STORED,
  PRIMARY KEY (bundle, kind, name)
) STRICT, WITHOUT ROWID;
CREATE INDEX working_rows_by_room ON working_rows (room) WHERE room IS NOT NULL;
"""

_UNPACK = """
INSERT INTO working_rows
SELECT ?, value ->> 0, value ->> 1, value ->> 2 FROM json_each(CAST(? AS TEXT))
"""

_PACK = """
SELECT
  CAST(nullif(json_group_array(json_array(kind, name, data)), '[]') AS BLOB),
  CAST(nullif(json_group_array(DISTINCT room) FILTER (WHERE room IS NOT NULL), '[]') AS BLOB)
FROM working_rows WHERE bundle = ?
"""

# "0" is the character after "/", so the range holds the names that begin with the room and "/".
_IN_ROOM = """
SELECT kind, name, data FROM working_rows WHERE bundle = ?1 AND kind = 'room' AND name = ?2
UNION
SELECT kind, name, data FROM working_rows
WHERE bundle = ?1 AND kind = 'thing' AND name >= ?2 || '/' AND name < ?2 || '0'
UNION
SELECT kind, name, data FROM working_rows WHERE room = ?2
ORDER BY kind, name
"""

_ALL_AS_BYTES = """
SELECT CAST(kind AS BLOB), CAST(name AS BLOB), CAST(data AS BLOB) FROM working_rows
ORDER BY kind, name
"""


class Row(NamedTuple):
    """One entity's saved state; `data` is JSON text."""

    kind: str
    name: str
    data: str

    def value(self) -> Any:
        """The data parsed, or as text where it is too deep or too long a number for Python."""
        try:
            return json.loads(self.data)
        except (ValueError, RecursionError):
            return self.data


def _bundle_of(name: str) -> int:
    """A room shares its bundle with the things named after it."""
    return zlib.crc32(name.partition("/")[0].encode()) % BUNDLES


class WorkingRows:
    """The current rows. They live in memory, so a full or read-only disk never stops play."""

    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._db = apsw.Connection(":memory:")
        self._db.execute(_CREATE).fetchall()
        self._still_packed = set(contents.rows.bodies)
        self._to_pack: set[int] = set()
        self._bundles_visiting: defaultdict[str, list[int]] = defaultdict(list)
        for bundle, rooms in contents.visitors.bodies.items():
            for room in json.loads(rooms):
                self._bundles_visiting[room].append(bundle)

    def get(self, kind: str, name: str) -> str | None:
        bundle = _bundle_of(name)
        self._unpack([bundle])
        data: str | None = self._db.execute(
            "SELECT data FROM working_rows WHERE (bundle, kind, name) = (?, ?, ?)",
            (bundle, kind, name),
        ).get
        return data

    def in_room(self, room: str) -> list[Row]:
        """The room's row, the things named after it, and whatever has it as its `room`."""
        bundle = _bundle_of(room)
        self._unpack([bundle, *self._bundles_visiting.pop(room, ())])
        return list(map(Row._make, self._db.execute(_IN_ROOM, (bundle, room))))

    def all(self) -> list[Row]:
        """Every row, sorted by kind and name."""
        self._unpack(self._still_packed)
        query = "SELECT kind, name, data FROM working_rows ORDER BY kind, name"
        return list(map(Row._make, self._db.execute(query)))

    def all_as_bytes(self) -> list[bytes]:
        """As `all`, in UTF-8 and in threes."""
        self._unpack(self._still_packed)
        return list(chain.from_iterable(self._db.execute(_ALL_AS_BYTES)))

    def put(self, changes: Mapping[Key, str | None]) -> dict[Key, str | None]:
        """Write rows, or with None delete them. Returns what those that changed held before."""
        keys = [(_bundle_of(name), kind, name) for kind, name in changes]
        self._unpack(key[0] for key in keys)
        before: dict[Key, str | None] = {}
        rows = []
        for key, data, (old,) in zip(keys, changes.values(), self._old_data(keys), strict=True):
            if old != data:
                before[key[1:]] = old
                rows.append((*key, data))
        with self._db:
            self._db.executemany(
                "DELETE FROM working_rows WHERE (bundle, kind, name) = (?, ?, ?)",
                (row[:3] for row in rows if row[3] is None),
            )
            self._db.executemany(
                "REPLACE INTO working_rows VALUES (?, ?, ?, ?)",
                (row for row in rows if row[3] is not None),
            )
        self._to_pack.update(row[0] for row in rows)
        return before

    def pack(self) -> None:
        """Bring the contents' bundles up to date with the table."""
        stored = self._contents.rows
        for bundle in sorted(self._to_pack):
            rows, rooms = self._db.execute(_PACK, (bundle,)).get
            stored.put(bundle, rows and deflated(rows, stored.size))
            self._contents.visitors.put(bundle, rooms)
        self._to_pack.clear()

    def close(self) -> None:
        self._db.close()

    def _old_data(self, keys: list[tuple[int, str, str]]) -> list[Any]:
        query = "SELECT (SELECT data FROM working_rows WHERE (bundle, kind, name) = (?, ?, ?))"
        return self._db.executemany(query, keys).fetchall()

    def _unpack(self, bundles: Iterable[int]) -> None:
        for bundle in self._still_packed.intersection(bundles):
            self._db.execute(_UNPACK, (bundle, inflated(self._contents.rows.bodies[bundle])))
            self._still_packed.remove(bundle)
