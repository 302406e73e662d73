"""Opening a save database: its settings, its schema and whose it is."""

from importlib.resources import files
from pathlib import Path
from urllib.parse import quote

import apsw

from moonkeep_db.errors import ForeignFileError

APPLICATION_ID = int.from_bytes(b"Moon")
FORMAT = 1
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


def connect(path: Path | None, *, create: bool = False) -> apsw.Connection:
    """Open a file, or with None a database in memory."""
    # A URI can spell any name, even one that is not valid Unicode.
    uri = "file:" + quote(bytes(path), safe="") if path else ":memory:"
    flags = apsw.SQLITE_OPEN_URI | apsw.SQLITE_OPEN_READWRITE
    db = apsw.Connection(uri, flags | (apsw.SQLITE_OPEN_CREATE if create else 0))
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


def create(db: apsw.Connection, game_id: str) -> None:
    db.execute(files(__package__).joinpath("schema.sql").read_text(encoding="utf-8"))
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}")
    db.execute("INSERT INTO game VALUES (?)", (game_id,))


def is_blank(db: apsw.Connection) -> bool:
    return not db.execute("SELECT count(*) FROM sqlite_schema").get


def check_structure(db: apsw.Connection) -> None:
    if db.execute("PRAGMA integrity_check(1)").get != "ok":
        raise apsw.CorruptError("the file fails SQLite's integrity check")


def check_owner(db: apsw.Connection, path: Path, game_id: str) -> None:
    """Refuse a database that this game, in this Moonkeep, must not touch."""
    if db.execute("PRAGMA application_id").get != APPLICATION_ID:
        raise ForeignFileError(
            f"{path} is another program's database, not a file of Moonkeep saves. "
            "It was left untouched. Choose another file."
        )
    check_format(path, db.execute("PRAGMA user_version").get)
    owner = db.execute("SELECT id FROM game").get
    if not isinstance(owner, str):
        raise apsw.CorruptError("the file names no game")
    check_game(path, owner, game_id)


def check_format(path: Path, found: int) -> None:
    if found > FORMAT:
        raise ForeignFileError(
            f"{path} was written by a newer Moonkeep (format {found}; this one reads {FORMAT}). "
            "It was left untouched. Update Moonkeep to use it."
        )


def check_game(path: Path, found: str, game_id: str) -> None:
    if found != game_id:
        raise ForeignFileError(
            f"{path} belongs to the game {found[:200]!r}, not to {game_id!r}. "
            "It was left untouched. Open it with that game."
        )
