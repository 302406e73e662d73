"""The rows of a game in play: a TEMP table, and the bundles in which saves carry it.

Copying 100,000 rows one by one takes ten times as long as copying them in bundles. So a load
brings only bundles, each unpacked into the table when first needed, and a save packs only the
bundles that changed. A pass over every row, such as a migration, only parses the bundles, and
changes them as parsed.
"""

import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

import apsw

from moonkeep_db.deflating import deflated, inflated
from moonkeep_db.errors import DamagedSlotError
from moonkeep_db.parts import Contents

Key = tuple[str, str]
_Place = tuple[int, str, str]
ByName = dict[str, str]

BUNDLES = 4096
MALFORMED = "Some rows of this save are damaged. The save is untouched."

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

_PUT = "REPLACE INTO working_rows VALUES (?, ?, ?, ?)"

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

# At any depth, since a bundle that is unpacked in vain does no harm.
_ROOM_NAME = re.compile(r'"room"\s*:\s*("(?:[^"\\]|\\.)*")')
_unquoted = lru_cache(BUNDLES)(json.loads)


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


@contextmanager
def _parsing() -> Iterator[None]:
    """A part that was edited, and given a new checksum, may hold anything."""
    try:
        yield
    except (ValueError, TypeError, RecursionError):
        raise DamagedSlotError(MALFORMED) from None


def _by_kind(rows: Iterable[Any]) -> dict[str, ByName]:
    kinds: dict[str, ByName] = defaultdict(dict)
    for kind, name, data in rows:
        kinds[kind][name] = data
    return kinds


class WorkingRows:
    """The current rows. They live in memory, so a full or read-only disk never stops play."""

    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._db = apsw.Connection(":memory:")
        self._db.execute(_CREATE).fetchall()
        self._still_packed = set(contents.rows.bodies)
        self._parsed: dict[int, dict[str, ByName]] = {}
        """The rows of some of those, by kind, which may be ahead of the contents."""
        self._to_pack: set[int] = set()
        self._bundles_visiting: defaultdict[str, set[int]] = defaultdict(set)
        with _parsing():
            for bundle, rooms in contents.visitors.bodies.items():
                for room in json.loads(rooms):
                    self._bundles_visiting[room].add(bundle)

    def get(self, kind: str, name: str) -> str | None:
        bundle = _bundle_of(name)
        if bundle in self._parsed:
            return self._parsed[bundle].get(kind, {}).get(name)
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
        return sorted(Row(kind, *row) for kind, named in self.scan() for row in named.items())

    def scan(self) -> Iterator[tuple[str, ByName]]:
        """Every row, in groups of one kind, in no order."""
        yield from _by_kind(self._db.execute("SELECT kind, name, data FROM working_rows")).items()
        for bundle in self._still_packed:
            yield from self._parse(bundle).items()

    def put(self, changes: Mapping[Key, str | None]) -> dict[Key, str | None]:
        """Write rows, or with None delete them. Returns what those that changed held before."""
        before: dict[Key, str | None] = {}
        for_table = {}
        for key, data in changes.items():
            kind, name = key
            bundle = _bundle_of(name)
            if bundle not in self._parsed:
                for_table[bundle, kind, name] = data
            elif data != (old := (named := self._parsed[bundle][kind]).get(name)):
                before[key] = old
                self._to_pack.add(bundle)
                if data is None:
                    del named[name]
                else:
                    named[name] = data
                    for room in _ROOM_NAME.findall(data) if '"room"' in data else ():
                        self._bundles_visiting[_unquoted(room)].add(bundle)
        before.update(self._put_in_table(for_table))
        return before

    def pack(self) -> None:
        """Bring the contents' bundles up to date with the table."""
        stored = self._contents.rows
        self._unpack(self._to_pack)
        for bundle in sorted(self._to_pack):
            rows, rooms = self._db.execute(_PACK, (bundle,)).get
            stored.put(bundle, rows and deflated(rows, stored.size))
            self._contents.visitors.put(bundle, rooms)
        self._to_pack.clear()

    def close(self) -> None:
        self._db.close()

    def _put_in_table(self, changes: dict[_Place, str | None]) -> dict[Key, str | None]:
        self._unpack(place[0] for place in changes)
        query = "SELECT (SELECT data FROM working_rows WHERE (bundle, kind, name) = (?, ?, ?))"
        found = self._db.executemany(query, changes).fetchall()
        before: dict[Key, Any] = {}
        rows = []
        for (place, data), (old,) in zip(changes.items(), found, strict=True):
            if old != data:
                before[place[1:]] = old
                rows.append((*place, data))
        with self._db:
            self._db.executemany(
                "DELETE FROM working_rows WHERE (bundle, kind, name) = (?, ?, ?)",
                (row[:3] for row in rows if row[3] is None),
            )
            self._db.executemany(_PUT, (row for row in rows if row[3] is not None))
        self._to_pack.update(row[0] for row in rows)
        return before

    def _parse(self, bundle: int) -> dict[str, ByName]:
        if bundle not in self._parsed:
            with _parsing():
                rows = json.loads(inflated(self._contents.rows.bodies[bundle]))
                # Only what is text, and whole characters, can be joined and encoded.
                "".join(chain.from_iterable(rows)).encode()
                self._parsed[bundle] = _by_kind(rows)
        return self._parsed[bundle]

    def _unpack(self, bundles: Iterable[int]) -> None:
        for bundle in self._still_packed.intersection(bundles):
            kinds = self._parse(bundle).items()
            rows = ((bundle, kind, *row) for kind, named in kinds for row in named.items())
            with self._db:
                self._db.executemany(_PUT, rows)
            self._still_packed.remove(bundle)
            del self._parsed[bundle]
