"""The database file: one transaction at a time, mended when damaged, its failures put into words.

It is opened anew for each transaction. So it may be copied, synced or replaced between two, and
another copy of the game never finds it held open.
"""

import os
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

import apsw

from moonkeep_db import recovery, schema
from moonkeep_db.errors import StoreError
from moonkeep_db.files import explain

T = TypeVar("T")
Work = Callable[[apsw.Connection], T]

COPY_EVERY_SECONDS = 300
COPY_AT_ONCE_BYTES = 2 << 20
CHECK_BEFORE_WRITING_BYTES = 16 << 20

_FAILURES = (apsw.Error, OSError, *schema.DAMAGE)


class MemoryFile:
    """Stands in for the file where there is none."""

    def __init__(self, game_id: str) -> None:
        self._db = schema.connect(None)
        schema.create(self._db, game_id)

    def read(self, doing: str, work: Work[T]) -> T:
        return work(self._db)

    def write(self, doing: str, work: Work[T], *, routine: bool = False) -> T:
        with self._db:
            result = work(self._db)
        return result  # noqa: RET504 (to mypy, a connection's `with` may swallow an error)

    def close(self) -> None:
        self._db.close()


class SaveFile:
    """`doing` completes "Could not ..." in the message of a failure."""

    def __init__(self, path: Path, game_id: str, notify: Callable[[str], None]) -> None:
        self._path = Path(os.path.realpath(path))
        self._game_id = game_id
        self._notify = notify
        self._copied_at = time.monotonic()
        self._copy_is_behind = False
        self._checked = False

    def read(self, doing: str, work: Work[T]) -> T:
        return self._mending(doing, work, write=False)

    def write(self, doing: str, work: Work[T], *, routine: bool = False) -> T:
        """A `routine` write comes often, so the last good copy does not follow each one."""
        result = self._mending(doing, work, write=True)
        self._copy_is_behind = True
        # The write is safe by now; a copy that cannot be made leaves the one before.
        with suppress(StoreError, OSError):
            if self._copy_is_due(routine):
                self._copied_at = time.monotonic()
                self.read("copy the saves", self._copy)
        return result

    def close(self) -> None:
        if self._copy_is_behind:
            # Damage found now is mended at the next start, when the player can be told.
            with suppress(StoreError, *_FAILURES):
                self._transact(self._copy, write=False)

    def _copy_is_due(self, routine: bool) -> bool:
        if time.monotonic() - self._copied_at > COPY_EVERY_SECONDS:
            return True
        wanted = not routine or not recovery.good_copy_of(self._path).exists()
        return wanted and self._path.stat().st_size <= COPY_AT_ONCE_BYTES

    def _copy(self, db: apsw.Connection) -> None:
        if self._path.exists():
            recovery.refresh_good_copy(db, self._path, self._game_id)
        self._copy_is_behind = False

    def _mending(self, doing: str, work: Work[T], *, write: bool) -> T:
        trouble, safe = "", "Your earlier saves are untouched."
        try:
            with suppress(*schema.DAMAGE):
                return self._transact(work, write=write)
            trouble, safe = "the save file is damaged, and ", "Nothing was deleted."
            self._notify(recovery.rebuild(self._path, self._game_id))
            return self._transact(work, write=write)
        except _FAILURES as error:
            cause, advice = explain(error, self._path)
            raise StoreError(f"Could not {doing}: {trouble}{cause}. {safe} {advice}") from error

    def _transact(self, work: Work[T], *, write: bool) -> T:
        if not self._path.exists():
            if not write:
                return self._read_nothing(work)
            self._path.parent.mkdir(parents=True, exist_ok=True)
            recovery.retire_good_copy(self._path)
        elif not self._path.is_file():
            raise apsw.CantOpenError("not a regular file")
        # Closing rolls back whatever has not been committed.
        with closing(schema.connect(self._path, create=write)) as db:
            schema.begin(db, write=write)
            if not schema.is_blank(db):
                schema.check_owner(db, self._path, self._game_id)
                self._check_whole(db, write=write)
            elif recovery.good_copy_of(self._path).exists():
                raise apsw.CorruptError("the file has been emptied")
            elif write:
                schema.create(db, self._game_id)
            else:
                return self._read_nothing(work)
            result = work(db)
            db.execute("COMMIT")
            return result

    def _check_whole(self, db: apsw.Connection, *, write: bool) -> None:
        size = self._path.stat().st_size
        if size % db.execute("PRAGMA page_size").get:
            raise apsw.CorruptError("the file ends in the middle of a page")
        # Writing to a file whose structure is broken could spread the damage to good slots.
        if write and not self._checked and size <= CHECK_BEFORE_WRITING_BYTES:
            schema.check_structure(db)
            self._checked = True

    def _read_nothing(self, work: Work[T]) -> T:
        with closing(MemoryFile(self._game_id)) as empty:
            return empty.read("", work)
