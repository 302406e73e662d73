"""Opening a save database: its settings, its schema and whose it is."""

from importlib.resources import files

import apsw

from moonkeep_db.errors import ForeignFileError

APPLICATION_ID = int.from_bytes(b"Moon")
FORMAT = 1
BUSY_SECONDS = 10


def connect(filename: str, *, create: bool = False) -> apsw.Connection:
    flags = apsw.SQLITE_OPEN_READWRITE | (apsw.SQLITE_OPEN_CREATE if create else 0)
    db = apsw.Connection(filename, flags)
    db.set_busy_timeout(BUSY_SECONDS * 1000)
    # Players swap save files: nothing in one may run, or be taken on trust.
    db.config(apsw.SQLITE_DBCONFIG_ENABLE_TRIGGER, 0)
    db.config(apsw.SQLITE_DBCONFIG_ENABLE_VIEW, 0)
    db.config(apsw.SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0)
    return db


def make_durable(db: apsw.Connection) -> None:
    """Make a commit survive a loss of power. On macOS that takes a stronger kind of sync."""
    db.execute("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA cell_size_check = ON")


def create(db: apsw.Connection, game_id: str) -> None:
    db.execute(files(__package__).joinpath("schema.sql").read_text(encoding="utf-8"))
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}")
    db.execute("INSERT INTO game VALUES (?)", (game_id,))


def is_blank(db: apsw.Connection) -> bool:
    return not db.execute("SELECT count(*) FROM sqlite_schema").get


def check_owner(db: apsw.Connection, name: str, game_id: str) -> None:
    """Refuse a database that this game, in this Moonkeep, must not touch."""
    if db.execute("PRAGMA application_id").get != APPLICATION_ID:
        raise ForeignFileError(
            f"{name} is another program's database, not a file of Moonkeep saves. "
            "It was left untouched. Choose another file."
        )
    check_format(name, db.execute("PRAGMA user_version").get)
    check_game(name, db.execute("SELECT id FROM game").get, game_id)


def check_format(name: str, found: int) -> None:
    if found > FORMAT:
        raise ForeignFileError(
            f"{name} was written by a newer Moonkeep (format {found}; this one reads {FORMAT}). "
            "It was left untouched. Update Moonkeep to use it."
        )


def check_game(name: str, found: str, game_id: str) -> None:
    if found != game_id:
        raise ForeignFileError(
            f"{name} belongs to the game {found!r}, not to {game_id!r}. "
            "It was left untouched. Open it with that game."
        )
