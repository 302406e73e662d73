"""The saves of one game."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

import apsw

from moonkeep_db import archive, autosaves, copies, memories, merging, reading, rotation, writing
from moonkeep_db.catalog import Catalog
from moonkeep_db.errors import (
    DamagedSlotError,
    ForeignFileError,
    OtherGameError,
    StoreError,
    UnknownSlotError,
)
from moonkeep_db.merging import Merge
from moonkeep_db.parts import Contents
from moonkeep_db.reading import Header, Save
from moonkeep_db.run import Base, Run
from moonkeep_db.savefile import MemoryFile, SaveFile, Work
from moonkeep_db.schema import Owner
from moonkeep_db.slot import MAX_TITLE_LENGTH, Details, Slot, SlotKind

T = TypeVar("T")


class Store:
    """A game's slots and remembered values, in a file or, with no path, in memory.

    Each call is one transaction, and any failure is a StoreError. Only a file that belongs to
    someone else keeps a store from opening. Nothing is created until something is written.

    Of a file that names another game, `recognises` is asked whether that is an earlier id of this.
    """

    def __init__(
        self, path: Path | None, game_id: str, recognises: Callable[[Path, str], bool] | None = None
    ) -> None:
        self.notices: list[str] = []
        """What the player should be told. The caller shows them and empties the list."""
        self._path, self._owner = path, Owner(game_id)
        self._recognises = recognises
        self._pending = memories.Pending()
        self._catalog = Catalog()
        self._file = SaveFile(path, self._owner, self._notify) if path else MemoryFile(self._owner)
        try:
            self._recognising(path, lambda: self._file.read("open the saves", lambda db: None))
        except ForeignFileError:
            raise
        except StoreError as error:
            self._notify(str(error))

    def new_run(self) -> Run:
        return Run(Contents())

    def load(self, slot: Slot) -> Run:
        header, contents = self._read_slots("load", lambda db: self._intact(db, slot.id))
        if header.slot().details != slot.details:
            raise StoreError(
                f'Could not load "{slot.title}": it has been saved over or restored since it was '
                "listed. Choose it again."
            )
        return autosaves.run_from(header, contents)

    def save(
        self,
        run: Run,
        details: Details,
        screenshot: bytes,
        *,
        title: str,
        kind: SlotKind = "manual",
        overwrite: int | None = None,
    ) -> Slot:
        """Write a slot that shares nothing with any other. One that overwrites keeps its id."""
        save = _now(run, kind, _storable(title), details, screenshot)

        def work(db: apsw.Connection) -> Header:
            slot_id = overwrite if overwrite and reading.header(db, overwrite) else None
            header = writing.write_slot(db, save, slot_id=slot_id)
            if kind == "quick":
                rotation.rotate_quicksaves(db)
            return header

        return self._write("save", work).slot()

    def autosave(
        self,
        run: Run,
        details: Details,
        screenshot: bytes | None,
        *,
        keep_previous: bool,
        verify: bool = False,
    ) -> Slot:
        """Write what changed to the run's own autosave. With no screenshot, the last one stays.

        With `verify`, what did not change is read back, and written again if it is damaged.
        """
        run.take_screenshot(screenshot)
        save = _now(run, "auto", "Autosave", details, run.screenshot)

        def work(db: apsw.Connection) -> Header:
            return autosaves.write(
                db, self._catalog, run, save, keep_previous=keep_previous, verify=verify
            )

        header = self._write("autosave", work, routine=True)
        run.autosaved(Base(header.id, header.checksum, rolling=True))
        return header.slot()

    def autosave_opening(self, run: Run, details: Details, screenshot: bytes) -> None:
        """For a game that has had no turn. There is one such autosave, and it is listed last, so
        that it is "latest" only where there is no progress that it could push aside."""
        save = _now(run, "auto", "Autosave", details, screenshot)
        self._write("autosave", lambda db: autosaves.write_opening(db, save), routine=True)

    def slots(self, *, verify_all: bool = False) -> list[Slot]:
        """Newest first. In a large file, one call verifies only some, unless `verify_all`."""

        def listing() -> list[Slot]:
            return self._file.read(
                "list the saves", lambda db: self._catalog.slots(db, verify_all=verify_all)
            )

        slots = listing()
        return listing() if any(slot.damaged for slot in slots) and self._restore() else slots

    def slot(self, slot_id: int) -> Slot:
        return self._file.read(
            "list the saves", lambda db: self._catalog.slot(_existing(db, slot_id))
        )

    def find(self, ref: str) -> Slot:
        """The slot that a player means by an id, a title or "latest". One that could be two is
        refused, unless "id:" or "title:" stands before it. Of several with a title, the newest."""
        slot = self._file.read("list the saves", lambda db: self._catalog.find(db, ref))
        return self.slot(slot.id) if slot.damaged and self._restore() else slot

    def screenshot(self, slot_id: int) -> bytes:
        """A PNG. It is outside the checksum, so after damage it may be empty or garbled."""
        return self._file.read("read the picture", lambda db: reading.screenshot(db, slot_id))

    def rename(self, slot_id: int, title: str) -> None:
        """A save that the player has named becomes a manual one, which is never rotated out."""
        title = _storable(title)
        self._write("rename", lambda db: writing.rename(db, _existing(db, slot_id), title))

    def delete(self, slot_id: int) -> None:
        self._write("delete", lambda db: writing.delete_slot(db, _existing(db, slot_id).id))

    def recall(self, space: str, key: str) -> bytes | None:
        if (space, key) in self._pending.values:
            return self._pending.values[space, key]
        return self._file.read(
            f"read {space} data", lambda db: self._pending.recall(db, space, key)
        )

    def remember(self, space: str, key: str, value: bytes | None) -> None:
        """Keep a value that outlives every slot, or with None forget it.

        If the disk refuses, that is raised, but the value stands, and goes with the next write.
        """
        self._pending.put(space, key, value)
        self._write_pending(f"keep {space} data")

    def revise(self, space: str, key: str, change: memories.Change) -> None:
        """As `remember`, with `change` of the value as it is in the transaction that writes it."""
        self._pending.revise(space, key, change)
        self._write_pending(f"keep {space} data")

    def remembered(self, space: str) -> list[str]:
        return self._file.read(f"read {space} data", lambda db: self._pending.remembered(db, space))

    def export_slot(self, slot_id: int, path: Path) -> None:
        """Write an export file. Of existing files, only another export is replaced."""

        def work(db: apsw.Connection) -> Save:
            header, contents = self._intact(db, slot_id)
            slot, picture = header.slot(), reading.screenshot(db, slot_id)
            return Save(slot.kind, slot.title, slot.saved_at, slot.details, picture, contents)

        archive.write(path, self._owner, self._read_slots("export", work))

    def import_slot(self, path: Path) -> Slot:
        """Add an export file as the newest slot, a manual one that keeps its title and date."""
        export = self._recognising(path, lambda: archive.read(path, self._owner))
        save = replace(export, title=_storable(export.title))
        return self._write("import", lambda db: writing.write_slot(db, save)).slot()

    def merge(self, path: Path, *, theirs: bool = False) -> Merge:
        """Bring in, once each, the saves and lasting values of another save file of this game.

        Where two values cannot be combined, ours stays in use, or with `theirs` the other file's.
        """
        with suppress(OSError):
            if self._path and path.samefile(self._path):
                raise copies.refusal(path, "it is the save file itself")
        self._write_pending("merge")

        def attempt() -> Merge:
            with self._other(path) as other:
                return self._file.write("merge", lambda db: merging.merge(db, other, theirs=theirs))

        merge = self._recognising(path, attempt)
        # A merge numbers the slots' order afresh, which a restore must not find half done.
        self._file.update_good_copy()
        return merge

    def conflicted_copies(self) -> list[Path]:
        """The copies beside the file, as sync tools leave them, that hold something new."""
        try:
            found = copies.candidates(self._path) if self._path else []
        except OSError:
            return []
        return [path for path in found if self._holds_news(path)]

    def close(self) -> None:
        """Write what is pending, and bring the last good copy up to date."""
        self._catch_up()
        self._file.close()

    def _recognising(self, path: Path | None, use_file: Callable[[], T]) -> T:
        try:
            return use_file()
        except OtherGameError as error:
            if not (path and self._recognises and self._recognises(path, error.game_id)):
                raise
            self._owner.earlier_ids.add(error.game_id)
        return use_file()

    def _holds_news(self, path: Path) -> bool:
        with suppress(StoreError), self._other(path) as other:
            return self._file.read("compare", lambda db: merging.holds_news(db, other))
        return False

    @contextmanager
    def _other(self, path: Path) -> Iterator[merging.Other]:
        with copies.opened(path, self._owner) as (db, size):
            try:
                yield merging.Other(db, size)
            except ValueError as error:
                raise copies.refusal(path, str(error)) from error

    def _write(self, doing: str, work: Work[T], *, routine: bool = False) -> T:
        result = self._file.write(doing, work, routine=routine)
        # In a transaction of their own, so that a large value never costs a small save.
        self._catch_up(routine=routine)
        return result

    def _catch_up(self, *, routine: bool = True) -> None:
        try:
            self._write_pending("keep the game's lasting data", routine=routine)
        except StoreError as error:
            if str(error) not in self.notices:
                self._notify(str(error))

    def _write_pending(self, doing: str, *, routine: bool = True) -> None:
        if self._pending:
            refusals = self._file.write(doing, self._pending.write, routine=routine)
            self._pending = memories.Pending()
            if refusals:
                raise refusals[0]

    def _read_slots(self, doing: str, work: Work[T]) -> T:
        try:
            return self._file.read(doing, work)
        except DamagedSlotError:
            if not self._restore():
                raise
        return self._file.read(doing, work)

    def _restore(self) -> bool:
        """Take what is damaged from the last good copy. Returns whether it had any of that."""
        restored = self._file.restore_slots(self._catalog.damaged)
        if restored:
            self._catalog.forget_damage()
        return restored

    def _intact(self, db: apsw.Connection, slot_id: int) -> tuple[Header, Contents]:
        header = _existing(db, slot_id)
        contents = self._catalog.verified(db, header)
        if contents is None:
            raise DamagedSlotError(
                f'The save "{header.title}" is damaged and cannot be used. '
                "Your other saves are untouched. Choose one of them."
            )
        return header, contents

    def _notify(self, notice: str) -> None:
        self.notices.append(notice)


def _now(run: Run, kind: SlotKind, title: str, details: Details, screenshot: bytes) -> Save:
    details = replace(details, playthrough=run.playthrough)
    return Save(kind, title, datetime.now(UTC), details, screenshot, run.packed())


def _existing(db: apsw.Connection, slot_id: int) -> Header:
    header = reading.header(db, slot_id)
    if header is None:
        raise UnknownSlotError(f"There is no save {slot_id} any more. Choose another.")
    return header


def _storable(title: str) -> str:
    if len(title) > MAX_TITLE_LENGTH:
        raise StoreError(
            f"A title can have at most {MAX_TITLE_LENGTH:,} characters. Nothing was changed. "
            "Choose a shorter one."
        )
    return title.encode(errors="replace").decode()
