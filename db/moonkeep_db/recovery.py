"""The last good copy of a database: making it, and rebuilding from it after damage."""

import shutil
from collections.abc import Container
from contextlib import closing, suppress
from pathlib import Path

import apsw

from moonkeep_db import memories, reading, schema, writing
from moonkeep_db.errors import ForeignFileError
from moonkeep_db.files import beside, replacing, unused_name


def good_copy_of(path: Path) -> Path:
    return beside(path, ".good")


def refresh_good_copy(db: apsw.Connection, path: Path, game_id: str) -> None:
    """Copy the database. A slot that has been damaged since the last copy keeps its old version."""
    good = good_copy_of(path)
    with replacing(good) as scratch, closing(_open_scratch(scratch)) as copy:
        with copy.backup("main", db, "main") as backup:
            backup.step()
        with copy:
            schema.check_structure(copy)
            damaged = {h.id for h in reading.headers(copy) if not reading.contents(copy, h)}
            if damaged:
                _salvage(good, copy, game_id, only=damaged)


def retire_good_copy(path: Path) -> None:
    """Whoever removes the database means to start afresh, but its copy is still never lost."""
    with suppress(FileNotFoundError):
        good_copy_of(path).rename(unused_name(path, "old"))


def rebuild(path: Path, game_id: str) -> str:
    """Set a damaged database aside, and put every intact slot in its place. Returns a notice."""
    _refuse_zip(path)
    damaged_file = path.stat().st_ino
    aside = unused_name(path, "damaged")
    notice = f"The save file was damaged. It was set aside as {aside}."
    with suppress(_AlreadyRebuiltError), replacing(path) as scratch:
        with closing(_open_scratch(scratch)) as db, db:
            schema.create(db, game_id)
            with suppress(ForeignFileError):
                _salvage(good_copy_of(path), db, game_id)
            restored = len(reading.headers(db))
            _salvage(path, db, game_id)
            count = len(reading.headers(db))
        if path.stat().st_ino != damaged_file:
            raise _AlreadyRebuiltError
        # A copy, not a rename, so that no crash can leave the game without a file to mend.
        with replacing(aside) as scratch_aside:
            shutil.copyfile(path, scratch_aside)
        with suppress(FileNotFoundError):
            beside(path, "-journal").rename(beside(aside, "-journal"))
        if not count:
            return f"{notice} No save could be restored from it or from a last good copy."
        source = "the last good copy" if restored else "what could still be read"
        saves = "1 save was" if count == 1 else f"{count} saves were"
        return f"{notice} {saves} restored from {source}; the newest may be missing."
    return "The save file was damaged. Another running copy of the game has restored it."


class _AlreadyRebuiltError(Exception):
    pass


def _refuse_zip(path: Path) -> None:
    """An export is easily given where the database is wanted, and is not a damaged one."""
    with path.open("rb") as file:
        is_zip = file.read(4) == b"PK\x03\x04"
    if is_zip and not good_copy_of(path).exists():
        raise ForeignFileError(
            f"{path} is a zip file, not a file of Moonkeep saves. It was left untouched. "
            "If it is an exported save, add it with `moonkeep saves import`."
        )


def _open_scratch(path: Path) -> apsw.Connection:
    """A file that counts only once it is whole needs no journal."""
    db = schema.connect(path, create=True)
    db.execute("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF").fetchall()
    return db


def _salvage(
    source: Path, target: apsw.Connection, game_id: str, only: Container[int] | None = None
) -> None:
    """Copy whatever is intact in `source`, over anything of the same id."""
    if not source.exists():
        return
    with closing(schema.connect(source)) as db, suppress(*schema.DAMAGE):
        # Without this, SQLite reads nothing of a file that is shorter than its header says.
        db.config(apsw.SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1)
        schema.begin(db, write=False)
        if schema.is_blank(db):
            return
        schema.check_owner(db, source, game_id)
        for header in reversed(reading.surviving_headers(db)):
            if (only is None or header.id in only) and (contents := reading.contents(db, header)):
                slot = header.slot()
                writing.write_slot(
                    target,
                    contents,
                    slot.details,
                    kind=slot.kind,
                    title=slot.title,
                    saved_at=slot.saved_at,
                    screenshot=reading.screenshot(db, slot.id),
                    slot_id=slot.id,
                )
        if only is None:
            writing.copy_last_id(db, target)
            memories.copy_all(db, target)
