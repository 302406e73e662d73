"""Values that outlive every slot: the profile, and the files that a ported game writes."""

import apsw

from moonkeep_db.errors import StoreError

MAX_KEY_LENGTH = 1000
MAX_VALUE_BYTES = 16 << 20
MAX_SPACE_BYTES = 64 << 20
MAX_SPACE_KEYS = 10_000


def recall(db: apsw.Connection, space: str, key: str) -> bytes | None:
    query = "SELECT CAST(value AS BLOB) FROM memories WHERE space = ? AND key = ?"
    value: bytes | None = db.execute(query, (space, key)).get
    return value


def remembered(db: apsw.Connection, space: str) -> list[str]:
    query = "SELECT key FROM memories WHERE space = ? ORDER BY key"
    return [key for (key,) in db.execute(query, (space,))]


def remember(db: apsw.Connection, space: str, key: str, value: bytes | None) -> None:
    if value is None:
        db.execute("DELETE FROM memories WHERE space = ? AND key = ?", (space, key))
        return
    keys, size = db.execute(
        "SELECT count(*), total(length(value)) FROM memories WHERE space = ? AND key != ?",
        (space, key),
    ).get
    for amount, limit, what in (
        (len(key), MAX_KEY_LENGTH, "characters in a name"),
        (len(value), MAX_VALUE_BYTES, "bytes in one value"),
        (size + len(value), MAX_SPACE_BYTES, "bytes in all"),
        (keys + 1, MAX_SPACE_KEYS, "values"),
    ):
        if amount > limit:
            raise StoreError(
                f"Could not keep {space} data {key[:80]!r}: a game may keep at most {limit:,} "
                f"{what}. What it kept before is untouched."
            )
    db.execute("REPLACE INTO memories VALUES (?, ?, ?)", (space, key, value))


def copy_all(source: apsw.Connection, target: apsw.Connection) -> None:
    rows = source.execute("SELECT space, key, value FROM memories")
    target.executemany("REPLACE INTO memories VALUES (?, ?, ?)", rows)
