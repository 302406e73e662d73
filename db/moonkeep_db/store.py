"""The saves of one game."""

from datetime import UTC, datetime
from pathlib import Path

import apsw

from moonkeep_db import archive, memories, reading, writing
from moonkeep_db.catalog import Catalog
from moonkeep_db.errors import DamagedSlotError, ForeignFileError, StoreError, UnknownSlotError
from moonkeep_db.parts import Contents
from moonkeep_db.reading import Header
from moonkeep_db.run import Base, Run
from moonkeep_db.savefile import MemoryFile, SaveFile
from moonkeep_db.slot import Details, Slot, SlotKind

MAX_TITLE_LENGTH = 1000


class Store:
    """A game's slots and remembered values, in a file or, with no path, in memory.

    Each call is one transaction, and any failure is a StoreError. Only a file that belongs to
    someone else keeps a store from opening. Nothing is created until something is written.
    """

    def __init__(self, path: Path | None, game_id: str) -> None:
        self.notices: list[str] = []
        """What the player should be told. The caller shows them and empties the list."""
        self._game_id = game_id
        self._catalog = Catalog()
        self._file = SaveFile(path, game_id, self._notify) if path else MemoryFile(game_id)
        try:
            self._file.read("open the saves", lambda db: None)
        except ForeignFileError:
            raise
        except StoreError as error:
            self._notify(str(error))

    def new_run(self) -> Run:
        return Run(Contents())

    def load(self, slot: Slot) -> Run:
        header, contents = self._file.read("load", lambda db: self._intact(db, slot.id))
        if header.slot().details != slot.details:
            raise StoreError(
                f'Could not load "{slot.title}": it has been saved over since it was listed. '
                "Choose it again."
            )
        return Run(contents, Base(header.id, header.checksum, rolling=False))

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
        title, contents = _storable(title), run.packed()

        def work(db: apsw.Connection) -> Header:
            header = writing.write_slot(
                db,
                contents,
                details,
                kind=kind,
                title=title,
                saved_at=datetime.now(UTC),
                screenshot=screenshot,
                slot_id=overwrite if overwrite and reading.header(db, overwrite) else None,
            )
            writing.rotate_quicksaves(db)
            return header

        return self._file.write("save", work).slot()

    def autosave(
        self, run: Run, details: Details, screenshot: bytes | None, *, keep_previous: bool
    ) -> Slot:
        """Write what changed to the run's own autosave. With no screenshot, the last one stays."""
        run.take_screenshot(screenshot)
        contents = run.packed()

        def work(db: apsw.Connection) -> Header:
            base = _base_of(db, run)
            rolling = base if run.base and run.base.rolling and not keep_previous else None
            if base and (self._catalog.is_damaged(base) or not writing.ends_branch(db, base)):
                base = None
            header = writing.write_slot(
                db,
                contents,
                details,
                kind="auto",
                title="Autosave",
                saved_at=datetime.now(UTC),
                screenshot=None if rolling and run.screenshot_is_saved else run.screenshot,
                slot_id=rolling.id if rolling else None,
                after=base,
            )
            if not (rolling and base):
                writing.rotate_autosaves(db)
            return header

        header = self._file.write("autosave", work, routine=True)
        run.autosaved(Base(header.id, header.checksum, rolling=True))
        return header.slot()

    def slots(self, *, verify_all: bool = False) -> list[Slot]:
        """Newest first. In a large file, one call verifies only some, unless `verify_all`."""
        return self._file.read(
            "list the saves", lambda db: self._catalog.slots(db, verify_all=verify_all)
        )

    def find(self, ref: str) -> Slot:
        """The slot with that id, the newest with that title, or for "latest" the newest of all."""
        return self._file.read("list the saves", lambda db: self._catalog.find(db, ref))

    def screenshot(self, slot_id: int) -> bytes:
        """A PNG. It is outside the checksum, so after damage it may be empty or garbled."""
        return self._file.read("read the picture", lambda db: reading.screenshot(db, slot_id))

    def rename(self, slot_id: int, title: str) -> None:
        """A save that the player has named becomes a manual one, which is never rotated out."""
        title = _storable(title)
        self._file.write("rename", lambda db: writing.rename(db, _existing(db, slot_id).id, title))

    def delete(self, slot_id: int) -> None:
        self._file.write("delete", lambda db: writing.delete_slot(db, _existing(db, slot_id).id))

    def recall(self, space: str, key: str) -> bytes | None:
        return self._file.read(f"read {space} data", lambda db: memories.recall(db, space, key))

    def remember(self, space: str, key: str, value: bytes | None) -> None:
        """Keep a value that outlives every slot, or with None forget it."""
        self._file.write(
            f"keep {space} data", lambda db: memories.remember(db, space, key, value), routine=True
        )

    def remembered(self, space: str) -> list[str]:
        return self._file.read(f"read {space} data", lambda db: memories.remembered(db, space))

    def export_slot(self, slot_id: int, path: Path) -> None:
        """Write an export file. Of existing files, only another export is replaced."""

        def work(db: apsw.Connection) -> archive.Export:
            header, contents = self._intact(db, slot_id)
            slot, screenshot = header.slot(), reading.screenshot(db, slot_id)
            return archive.Export(slot.title, slot.saved_at, slot.details, screenshot, contents)

        archive.write(path, self._game_id, self._file.read("export", work))

    def import_slot(self, path: Path) -> Slot:
        """Add an export file as the newest slot, a manual one that keeps its title and date."""
        export = archive.read(path, self._game_id)
        title = _storable(export.title)

        def work(db: apsw.Connection) -> Header:
            return writing.write_slot(
                db,
                export.contents,
                export.details,
                kind="manual",
                title=title,
                saved_at=export.saved_at,
                screenshot=export.screenshot,
            )

        return self._file.write("import", work).slot()

    def close(self) -> None:
        """Bring the last good copy up to date."""
        self._file.close()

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


def _existing(db: apsw.Connection, slot_id: int) -> Header:
    header = reading.header(db, slot_id)
    if header is None:
        raise UnknownSlotError(f"There is no save {slot_id} any more. Choose another.")
    return header


def _base_of(db: apsw.Connection, run: Run) -> Header | None:
    """The autosave that the run wrote or loaded last, unless it has been changed or removed."""
    if run.base is None:
        return None
    header = reading.header(db, run.base.slot_id)
    unchanged = header and header.kind == "auto" and header.checksum == run.base.checksum
    return header if unchanged else None


def _storable(title: str) -> str:
    if len(title) > MAX_TITLE_LENGTH:
        raise StoreError(
            f"A title can have at most {MAX_TITLE_LENGTH:,} characters. Nothing was changed. "
            "Choose a shorter one."
        )
    return title.encode(errors="replace").decode()
