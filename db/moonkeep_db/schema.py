"""Opening a save database: its settings, its schema and whose it is."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote

import apsw

from moonkeep_db.errors import ForeignFileError, NewerFormatError, OtherGameError
from moonkeep_db.slot import FORMAT

APPLICATION_ID = int.from_bytes(b"Moon")
BUSY_SECONDS = 10
PAGE_BYTES = 8192

# Beside plain corruption, a garbled schema shows as bad SQL, broken constraints or invalid text.
DAMAGE = (
    apsw.CorruptError,
    apsw.NotADBError,
    apsw.SQLError,
    apsw.ConstraintError,
    apsw.TooBigError,
    UnicodeDecodeError,
)


@dataclass
class Owner:
    """The game whose files may be used."""

    id: str
    earlier_ids: set[str] = field(default_factory=set)


def connect(path: Path | None, *, create: bool = False, immutable: bool = False) -> apsw.Connection:
    """Open a file, or with None a database in memory. An `immutable` one is only ever read."""
    # A URI can spell any name, even one that is not valid Unicode.
    uri = "file:" + quote(bytes(path), safe="") if path else ":memory:"
    flags = apsw.SQLITE_OPEN_READWRITE | (apsw.SQLITE_OPEN_CREATE if create else 0)
    if immutable:
        uri, flags = f"{uri}?immutable=1", apsw.SQLITE_OPEN_READONLY
    db = apsw.Connection(uri, flags | apsw.SQLITE_OPEN_URI)
    db.set_busy_timeout(BUSY_SECONDS * 1000)
    db.execute(f"PRAGMA page_size = {PAGE_BYTES}")
    # Players swap save files, so nothing that one declares may run.
    db.config(apsw.SQLITE_DBCONFIG_ENABLE_TRIGGER, 0)
    db.config(apsw.SQLITE_DBCONFIG_ENABLE_VIEW, 0)
    db.config(apsw.SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0)
    return db


def begin(db: apsw.Connection, *, write: bool) -> None:
    """Start a transaction whose commit survives a loss of power (on macOS, by fullfsync)."""
    db.execute("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA cell_size_check = ON")
    db.execute("BEGIN IMMEDIATE" if write else "BEGIN")


def begin_salvage(db: apsw.Connection) -> None:
    # Without this, SQLite reads nothing of a file that is shorter than its header says.
    db.config(apsw.SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1)
    begin(db, write=False)


@contextmanager
def short_reads_as_damage() -> Iterator[None]:
    """SQLite blames the disk when a long value runs into a page that the file has only part of."""
    try:
        yield
    except apsw.IOError as error:
        if getattr(error, "extendedresult", None) == apsw.SQLITE_IOERR_SHORT_READ:
            raise apsw.CorruptError("the file ends in the middle of a value") from error
        raise


def create(db: apsw.Connection, owner: Owner) -> None:
    db.execute(_script(1))
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute("INSERT INTO game VALUES (?)", (owner.id,))
    upgrade(db)


def upgrade(db: apsw.Connection) -> bool:
    """Bring the tables up to this format, if they are older. Each slot keeps its own format."""
    found = max(1, db.execute("PRAGMA user_version").get)
    for number in range(found + 1, FORMAT + 1):
        db.execute(_script(number))
        db.execute(f"PRAGMA user_version = {number}")
    return bool(found < FORMAT)


def take_over(db: apsw.Connection, owner: Owner) -> bool:
    """Put the game's id in the place of an earlier one. Returns whether there was one."""
    db.execute("UPDATE game SET id = ?1 WHERE id != ?1", (owner.id,))
    return db.changes() > 0


def _script(number: int) -> str:
    return files(__package__).joinpath(f"format-{number}.sql").read_text(encoding="utf-8")


def is_blank(db: apsw.Connection) -> bool:
    return not db.execute("SELECT count(*) FROM sqlite_schema").get


def has_table(db: apsw.Connection, name: str) -> bool:
    return bool(db.execute("SELECT count(*) FROM sqlite_schema WHERE name = ?", (name,)).get)


def _declarations(db: apsw.Connection) -> dict[str, str]:
    return dict(db.execute("SELECT name, sql FROM sqlite_schema WHERE type != 'view'"))


@cache
def _our_declarations() -> dict[str, str]:
    with closing(connect(None)) as db:
        create(db, Owner(""))
        return _declarations(db)


def is_as_declared(db: apsw.Connection) -> bool:
    """Whether what a merge reads is plain tables with their indexes, which cost only their size."""
    found, ours = _declarations(db), _our_declarations()
    has_checksums = has_table(db, "memory_checksums")
    read = ("slots", "screenshots", "parts", "parts_by_branch", "memories")
    as_ours = {name for name in ours if found.get(name) == ours[name]}
    return as_ours.issuperset(read) and ("memory_checksums" in as_ours or not has_checksums)


def drop_added_indexes(db: apsw.Connection) -> None:
    """A viewer's index holds no data. But it may need a collation that only the viewer has, or
    be unique, and so make one save replace another."""
    ours = _our_declarations()
    query = "SELECT name, tbl_name FROM sqlite_schema WHERE type = 'index' AND sql IS NOT NULL"
    for name, table in list(db.execute(query)):
        if table in ours and name not in ours:
            db.execute('DROP INDEX "{}"'.format(name.replace('"', '""')))


def check_structure(db: apsw.Connection) -> None:
    try:
        verdicts = {db.execute("PRAGMA integrity_check(1)").get}
    except apsw.SQLError:
        # A table that a viewer added may need the viewer to be checked.
        query = "SELECT name FROM sqlite_schema WHERE type = 'table'"
        tables = [name for (name,) in db.execute(query) if name in _our_declarations()]
        verdicts = {db.execute(f"PRAGMA integrity_check({table})").get for table in tables}
    if verdicts != {"ok"}:
        raise apsw.CorruptError("the file fails SQLite's integrity check")


def check_owner(db: apsw.Connection, path: Path, owner: Owner) -> None:
    """Refuse a database that this game, in this Moonkeep, must not touch."""
    if db.execute("PRAGMA application_id").get != APPLICATION_ID:
        raise ForeignFileError(
            f"{path} is another program's database, not a file of Moonkeep saves. "
            "It was left untouched. Choose another file."
        )
    check_format(path, db.execute("PRAGMA user_version").get)
    found = db.execute("SELECT id FROM game LIMIT 2").get
    if not isinstance(found, str):
        raise apsw.CorruptError("the file names no game")
    check_game(path, found, owner)


def check_format(path: Path, found: int) -> None:
    if found > FORMAT:
        raise NewerFormatError(
            f"{path} was written by a newer Moonkeep (format {found}; this one reads {FORMAT}). "
            "It was left untouched. Update Moonkeep to use it."
        )


def check_game(path: Path, found: str, owner: Owner) -> None:
    if found != owner.id and found not in owner.earlier_ids:
        error = OtherGameError(
            f"{path} belongs to the game {found[:200]!r}, not to {owner.id!r}. "
            "It was left untouched. Open it with that game."
        )
        error.game_id = found
        raise error
