"""The last good copy of a database: making it, and restoring from it after damage."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import apsw

from moonkeep_db import files, memories, reading, schema, sittings, writing
from moonkeep_db.errors import ForeignFileError
from moonkeep_db.files import beside, exists, replacing, unused_name
from moonkeep_db.reading import Header, Save
from moonkeep_db.schema import Owner


def good_copy_of(path: Path) -> Path:
    return beside(path, ".good")


def refresh_good_copy(db: apsw.Connection, path: Path, owner: Owner) -> str | None:
    """Copy the database, without overwriting the only copy of any save. May return a notice."""
    with replacing(good_copy_of(path)) as scratch, closing(_open_scratch(scratch)) as copy:
        with copy.backup("main", db, "main") as backup:
            backup.step()
        with copy:
            schema.drop_added_indexes(copy)
            schema.check_structure(copy)
            memories.check_all(copy)
            notice = _keep_if_needed(path, copy, owner)
            damaged = [h for h in reading.headers(copy) if not reading.contents(copy, h)]
            for header, save in good_versions(copy, path, owner, damaged):
                writing.put_back(copy, header, _named_as(header, save))
    return notice


def good_versions(
    db: apsw.Connection, path: Path, owner: Owner, damaged: list[Header]
) -> list[tuple[Header, Save]]:
    """Each of those slots that the last good copy has whole, though perhaps as it was earlier."""
    found = []
    if damaged:
        with suppress(ForeignFileError, *schema.DAMAGE), _opened(good_copy_of(path)) as good:
            schema.check_owner(good, path, owner)
            # In a file that has gone its own way, the same id may be another save's.
            same_ids = sittings.is_older_state(good, of=db)
            for header in damaged:
                theirs = reading.header(good, header.id)
                same = theirs and (same_ids or theirs.saved_at == header.saved_at)
                if theirs and same and (save := reading.save(good, theirs)):
                    found.append((header, save))
    return found


def restore_slot(db: apsw.Connection, damaged: Header, save: Save) -> str:
    """Put the last good copy's version in the place of a damaged slot. Returns a notice."""
    writing.put_back(db, damaged, _named_as(damaged, save))
    news = f'The save "{damaged.title}" was damaged, and was restored from the last good copy'
    if save.saved_at == damaged.slot().saved_at:
        return f"{news}."
    return f"{news} as it was earlier, at {save.saved_at:%Y-%m-%d %H:%M} UTC."


def _named_as(header: Header, save: Save) -> Save:
    """It may have been renamed since the copy was made, and so be safe from rotation."""
    return replace(save, kind=header.kind, title=header.title)


def has_good_copy(path: Path, owner: Owner) -> bool:
    with suppress(ForeignFileError, *schema.DAMAGE), _opened(good_copy_of(path)) as good:
        schema.check_owner(good, path, owner)
        return True
    return False


def shares_a_save_with_good_copy(db: apsw.Connection, path: Path) -> bool:
    with suppress(*schema.DAMAGE), _opened(good_copy_of(path)) as good:
        ours, theirs = (
            {(header.id, header.saved_at) for header in reading.surviving_headers(file)}
            for file in (db, good)
        )
        return bool(ours & theirs) or sittings.have_one_in_common(db, good)
    return False


def restore_missing(path: Path) -> str:
    """Put the last good copy in the place of a database that is gone. Returns a notice."""
    good = good_copy_of(path)
    with suppress(_AlreadyRestoredError), replacing(path) as scratch:
        scratch.write_bytes(good.read_bytes())
        if exists(path):
            raise _AlreadyRestoredError
        # SQLite would roll the missing file's unfinished write back into this one.
        _move_journal(path, unused_name(path, "damaged"))
    return (
        "The save file was missing, so its last good copy was restored; the newest saves may be "
        f"missing. To start afresh, remove both {path} and {good.name}."
    )


def rebuild(path: Path, owner: Owner) -> str:
    """Set a damaged database aside, and put every intact slot in its place. Returns a notice."""
    _refuse_zip(path)
    damaged_file = path.stat().st_ino
    with suppress(_AlreadyRestoredError), replacing(path) as scratch:
        with closing(_open_scratch(scratch)) as db, db:
            schema.create(db, owner)
            if has_good_copy(path, owner):
                _salvage(good_copy_of(path), db)
            restored = len(reading.headers(db))
            _salvage(path, db)
            count = len(reading.headers(db))
        if path.stat().st_ino != damaged_file:
            raise _AlreadyRestoredError
        aside = set_aside(path)
        _move_journal(path, aside)
        notice = f"The save file was damaged. It was set aside as {aside}."
        if not count:
            return f"{notice} No save could be restored from it or from a last good copy."
        source = "the last good copy" if restored else "what could still be read"
        saves = "1 save was" if count == 1 else f"{count} saves were"
        return f"{notice} {saves} restored from {source}; the newest may be missing."
    return "The save file was damaged. Another running copy of the game has restored it."


def set_aside(path: Path) -> Path:
    """A copy, not a rename, so that no crash can leave the game without a file to mend."""
    aside = unused_name(path, "damaged")
    files.copy(path, aside)
    return aside


def _move_journal(path: Path, aside: Path) -> None:
    with suppress(FileNotFoundError):
        files.rename(beside(path, "-journal"), beside(aside, "-journal"))


class _AlreadyRestoredError(Exception):
    pass


def _keep_if_needed(path: Path, db: apsw.Connection, owner: Owner) -> str | None:
    """Set the last good copy aside, unless it is only an older state of the database.

    It is more when a sync tool or the player has put another file in the database's place.
    """
    good = good_copy_of(path)
    if not exists(good):
        return None
    try:
        with _opened(good) as copy:
            schema.check_owner(copy, good, owner)
            if sittings.is_older_state(copy, of=db):
                return None
    except (ForeignFileError, *schema.DAMAGE):
        files.rename(good, unused_name(path, "damaged"))
        return None
    aside = unused_name(path, "old")
    files.rename(good, aside)
    return (
        "The save file has been replaced by another, which may lack some saves. Those from before "
        f"are in {aside}, and `moonkeep saves merge` brings them in."
    )


def _refuse_zip(path: Path) -> None:
    """An export is easily given where the database is wanted, and is not a damaged one."""
    if files.is_zip(path) and not exists(good_copy_of(path)):
        raise ForeignFileError(
            f"{path} is a zip file, not a file of Moonkeep saves. It was left untouched. "
            "If it is an exported save, add it with `moonkeep saves import`."
        )


def _open_scratch(path: Path) -> apsw.Connection:
    """A file that counts only once it is whole needs no journal."""
    db = schema.connect(path, create=True)
    db.execute("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF").fetchall()
    return db


@contextmanager
def _opened(path: Path) -> Iterator[apsw.Connection]:
    """A file that may be damaged, to read. One that is missing or empty counts as damaged."""
    if not exists(path):
        raise apsw.CorruptError("there is no such file")
    with closing(schema.connect(path)) as db:
        schema.begin_salvage(db)
        if schema.is_blank(db):
            raise apsw.CorruptError("the file is empty")
        yield db


def _salvage(source: Path, target: apsw.Connection) -> None:
    """Copy whatever is intact in `source`, over anything of the same id."""
    with suppress(*schema.DAMAGE), _opened(source) as db:
        for header in reversed(reading.surviving_headers(db)):
            if save := reading.save(db, header):
                writing.put_back(target, header, save)
        for copy in (writing.copy_last_id, memories.copy_intact, sittings.replace_all):
            with suppress(*schema.DAMAGE):
                copy(db, target)
