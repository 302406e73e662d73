"""The database file: one transaction at a time, mended when damaged, its failures put into words.

It is opened anew for each transaction. So it may be copied, synced or replaced between two, and
another copy of the game never finds it held open.
"""

import math
import os
import secrets
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

import apsw

from moonkeep_db import memories, recovery, schema, sittings, writing
from moonkeep_db.errors import ForeignFileError, NewerFormatError, StoreError
from moonkeep_db.files import exists, explain, make_folder
from moonkeep_db.reading import Header, Save
from moonkeep_db.schema import Owner

T = TypeVar("T")
Work = Callable[[apsw.Connection], T]

COPY_EVERY_SECONDS = 300
COPY_AT_ONCE_BYTES = 2 << 20
CHECK_BEFORE_WRITING_BYTES = 16 << 20

_FAILURES = (apsw.Error, OSError, *schema.DAMAGE)


class MemoryFile:
    """Stands in for the file where there is none."""

    def __init__(self, owner: Owner) -> None:
        self._db = schema.connect(None)
        schema.create(self._db, owner)

    def read(self, doing: str, work: Work[T]) -> T:
        return work(self._db)

    def write(self, doing: str, work: Work[T], *, routine: bool = False) -> T:
        with self._db:
            result = work(self._db)
        return result  # noqa: RET504 (to mypy, a connection's `with` may swallow an error)

    def restore_slots(self, damaged: Work[list[Header]]) -> bool:
        return False

    def update_good_copy(self) -> None:
        pass

    def close(self) -> None:
        self._db.close()


class SaveFile:
    """`doing` completes "Could not ..." in the message of a failure."""

    def __init__(self, path: Path, owner: Owner, notify: Callable[[str], None]) -> None:
        self._path = Path(os.path.realpath(path))
        self._good_copy = recovery.good_copy_of(self._path)
        self._owner = owner
        self._notify = notify
        self._copied_at = time.monotonic()
        self._copy_is_behind = False
        self._checked = False
        self._sitting = secrets.randbits(62)

    def read(self, doing: str, work: Work[T]) -> T:
        return self._mending(doing, work, write=False)

    def write(self, doing: str, work: Work[T], *, routine: bool = False) -> T:
        """A `routine` write comes often, so the last good copy does not follow each one."""
        result = self._mending(doing, work, write=True)
        if not self._copy_is_behind:
            return result
        # The write is safe by now; a copy that cannot be made leaves the one before.
        with suppress(StoreError, OSError):
            if self._copy_is_due(routine):
                self._copied_at = time.monotonic()
                self.read("copy the saves", self._copy)
        return result

    def restore_slots(self, damaged: Work[list[Header]]) -> bool:
        """Take damaged slots from the last good copy. Returns whether it had any of them."""

        def versions(db: apsw.Connection) -> list[tuple[Header, Save]]:
            return recovery.good_versions(db, self._path, self._owner, damaged(db))

        def restore(db: apsw.Connection) -> list[str]:
            return [recovery.restore_slot(db, *version) for version in versions(db)]

        if not self.read("read the last good copy", versions):
            return False
        doing = f"restore a damaged save from {self._good_copy}"
        try:
            aside = self.read(doing, lambda db: recovery.set_aside(self._path))
            news = self.write(doing, restore)
        except StoreError as error:
            self._notify(str(error))
            return False
        self._notify(" ".join([*news, f"The damaged file was set aside as {aside}."]))
        return True

    def close(self) -> None:
        self.update_good_copy()

    def update_good_copy(self) -> None:
        if self._copy_is_behind:
            # Damage found now is mended at the next start, when the player can be told.
            with suppress(StoreError, *_FAILURES):
                self._transact(self._copy, write=False)

    def _copy_is_due(self, routine: bool) -> bool:
        if time.monotonic() - self._copied_at > COPY_EVERY_SECONDS:
            return True
        wanted = not routine or not exists(self._good_copy)
        return wanted and self._path.stat().st_size <= COPY_AT_ONCE_BYTES

    def _copy(self, db: apsw.Connection) -> None:
        if exists(self._path) and (
            notice := recovery.refresh_good_copy(db, self._path, self._owner)
        ):
            self._notify(notice)
        self._copy_is_behind = False

    def _mending(self, doing: str, work: Work[T], *, write: bool) -> T:
        trouble, safe = "", "Your earlier saves are untouched."
        try:
            with suppress(*schema.DAMAGE):
                return self._transact(work, write=write)
            trouble, safe = "the save file is damaged, and ", "Nothing was deleted."
            self._notify(recovery.rebuild(self._path, self._owner))
            return self._transact(work, write=write)
        except _FAILURES as error:
            cause, advice = explain(error, self._path)
            raise StoreError(f"Could not {doing}: {trouble}{cause}. {safe} {advice}") from error

    def _transact(self, work: Work[T], *, write: bool) -> T:
        if exists(self._path):
            if not self._path.is_file():
                raise apsw.CantOpenError("not a regular file")
        elif recovery.has_good_copy(self._path, self._owner):
            self._notify(recovery.restore_missing(self._path))
        elif write:
            make_folder(self._path.parent)
        else:
            return self._read_nothing(work)
        # Closing rolls back whatever has not been committed.
        with closing(schema.connect(self._path, create=write)) as db:
            schema.begin(db, write=write)
            if not schema.is_blank(db):
                self._check_owner(db)
                self._check_whole(db, write=write)
            elif recovery.has_good_copy(self._path, self._owner):
                raise apsw.CorruptError("the file has been emptied")
            elif write:
                schema.create(db, self._owner)
            else:
                return self._read_nothing(work)
            return self._commit(db, work) if write else work(db)

    def _commit(self, db: apsw.Connection, work: Work[T]) -> T:
        """A write that changes nothing leaves the file as it is, even in an older format."""
        if schema.upgrade(db):
            memories.add_checksums(db)
            writing.unshare_manual_saves(db)
        if self._owner.earlier_ids and schema.take_over(db, self._owner):
            self._copied_at = -math.inf  # the last good copy must follow at once
        changes = db.total_changes()
        result = work(db)
        if db.total_changes() > changes:
            sittings.count_write(db, self._sitting)
            db.execute("COMMIT")
            self._copy_is_behind = True
        return result

    def _check_owner(self, db: apsw.Connection) -> None:
        """The bytes that say whose file this is can be damaged too, as its last good copy shows."""
        try:
            schema.check_owner(db, self._path, self._owner)
        except ForeignFileError as error:
            if not recovery.has_good_copy(self._path, self._owner):
                raise
            # A newer Moonkeep's file would share saves with the copy as well, so only ask.
            newer = isinstance(error, NewerFormatError)
            if not newer and recovery.shares_a_save_with_good_copy(db, self._path):
                raise apsw.CorruptError("the file's owner is garbled") from error
            error.args = (
                f"{error} If that cannot be so, it is damaged: move it away, and the last good "
                f"copy, {self._good_copy}, will take its place.",
            )
            raise

    def _check_whole(self, db: apsw.Connection, *, write: bool) -> None:
        size = self._path.stat().st_size
        if size % db.execute("PRAGMA page_size").get:
            raise apsw.CorruptError("the file ends in the middle of a page")
        if write:
            schema.drop_added_indexes(db)
        # Writing to a file whose structure is broken could spread the damage to good slots.
        if write and not self._checked and size <= CHECK_BEFORE_WRITING_BYTES:
            schema.check_structure(db)
            self._checked = True

    def _read_nothing(self, work: Work[T]) -> T:
        with closing(MemoryFile(self._owner)) as empty:
            return empty.read("", work)
