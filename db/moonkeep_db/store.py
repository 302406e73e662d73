"""The saves of one game."""

from datetime import UTC, datetime
from pathlib import Path

import apsw

from moonkeep_db import memories, reading, writing
from moonkeep_db.errors import DamagedSlotError, UnknownSlotError
from moonkeep_db.parts import Contents
from moonkeep_db.reading import Header
from moonkeep_db.run import Base, Run
from moonkeep_db.savefile import SaveFile
from moonkeep_db.slot import Details, Slot, SlotKind


class Store:
    """A game's slots and remembered values, in a file or, with no path, in memory."""

    def __init__(self, path: Path | None, game_id: str) -> None:
        self.notices: list[str] = []
        self._file = SaveFile(path, game_id, self.notices)

    def new_run(self) -> Run:
        return Run(Contents())

    def load(self, slot: Slot) -> Run:
        def work(db: apsw.Connection) -> Run:
            header = _existing(db, slot.id)
            contents = reading.contents(db, header)
            if contents is None:
                raise DamagedSlotError(f"The save {slot.title!r} is damaged.")
            base = Base(header.id, header.checksum, False) if slot.kind == "auto" else None
            return Run(contents, base)

        return self._file.read("load", work)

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
        def work(db: apsw.Connection) -> Header:
            over = None if overwrite is None else reading.header(db, overwrite)
            header = writing.write_slot(
                db,
                run.packed(),
                details,
                kind=kind,
                title=title,
                saved_at=datetime.now(UTC),
                screenshot=screenshot,
                over=over,
            )
            writing.rotate_quicksaves(db)
            return header

        return self._file.write("save", work).slot()

    def autosave(
        self, run: Run, details: Details, screenshot: bytes | None, *, keep_previous: bool
    ) -> Slot:
        run.screenshot = screenshot or run.screenshot
        contents = run.packed()

        def work(db: apsw.Connection) -> Header:
            base = reading.header(db, run.base.slot_id) if run.base else None
            if base and run.base and (base.checksum, base.kind) != (run.base.checksum, b"auto"):
                base = None
            over = base if run.base and run.base.rolling and not keep_previous else None
            after = base if base and writing.is_newest_of_branch(db, base) else None
            header = writing.write_slot(
                db,
                contents,
                details,
                kind="auto",
                title="Autosave",
                saved_at=datetime.now(UTC),
                screenshot=screenshot if over else run.screenshot,
                over=over,
                after=after,
            )
            if not (over and after):
                writing.rotate_autosaves(db)
            return header

        header = self._file.write("autosave", work)
        contents.forget_changes()
        run.base = Base(header.id, header.checksum, True)
        return header.slot()

    def slots(self) -> list[Slot]:
        return [header.slot() for header in self._file.read("list the saves", reading.headers)]

    def find(self, ref: str) -> Slot:
        slots = self.slots()
        for slot in slots:
            if ref in (str(slot.id), slot.title, "latest"):
                return slot
        raise UnknownSlotError(f"There is no save {ref!r}.")

    def screenshot(self, slot_id: int) -> bytes:
        return self._file.read("show the picture", lambda db: reading.screenshot(db, slot_id))

    def rename(self, slot_id: int, title: str) -> None:
        query = "UPDATE slots SET title = ?, kind = 'manual' WHERE id = ?"
        self._file.write("rename", lambda db: db.execute(query, (title, _existing(db, slot_id).id)))

    def delete(self, slot_id: int) -> None:
        self._file.write("delete", lambda db: writing.delete_slot(db, _existing(db, slot_id).id))

    def recall(self, space: str, key: str) -> bytes | None:
        return self._file.read(f"read {space} data", lambda db: memories.recall(db, space, key))

    def remember(self, space: str, key: str, value: bytes | None) -> None:
        self._file.write(f"keep {space} data", lambda db: memories.remember(db, space, key, value))

    def remembered(self, space: str) -> list[str]:
        return self._file.read(f"read {space} data", lambda db: memories.remembered(db, space))

    def close(self) -> None:
        self._file.close()


def _existing(db: apsw.Connection, slot_id: int) -> Header:
    header = reading.header(db, slot_id)
    if header is None:
        raise UnknownSlotError(f"There is no save {slot_id}: it may have been deleted.")
    return header
