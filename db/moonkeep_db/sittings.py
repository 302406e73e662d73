"""A version vector, which tells an older state of a file from a copy that went its own way."""

import apsw

from moonkeep_db import schema


def count_write(db: apsw.Connection, sitting: int) -> None:
    db.execute(
        "INSERT INTO sittings (id, writes) VALUES (?, 1)"
        " ON CONFLICT DO UPDATE SET writes = writes + 1",
        (sitting,),
    )


def is_older_state(copy: apsw.Connection, of: apsw.Connection) -> bool:
    """Whether every write that `copy` has was also made to `of`."""
    counts = _counts(of)
    return all(writes <= counts.get(sitting, 0) for sitting, writes in _counts(copy).items())


def have_one_in_common(one: apsw.Connection, other: apsw.Connection) -> bool:
    return bool(_counts(one).keys() & _counts(other).keys())


def replace_all(source: apsw.Connection, target: apsw.Connection) -> None:
    counts = _counts(source)
    target.execute("DELETE FROM sittings")
    target.executemany("INSERT INTO sittings (id, writes) VALUES (?, ?)", counts.items())


def _counts(db: apsw.Connection) -> dict[int, int]:
    if not schema.has_table(db, "sittings"):
        return {}
    return dict(db.execute("SELECT id, coalesce(CAST(writes AS INTEGER), 0) FROM sittings"))
