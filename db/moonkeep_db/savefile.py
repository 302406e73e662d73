"""The database file: one transaction at a time, with every failure put into words."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

import apsw

from moonkeep_db import schema
from moonkeep_db.errors import StoreError
from moonkeep_db.files import explain

T = TypeVar("T")
Work = Callable[[apsw.Connection], T]


class SaveFile:
    def __init__(self, path: Path | None, game_id: str, notices: list[str]) -> None:
        self.path = path
        self.game_id = game_id
        self._memory = schema.connect(":memory:")
        schema.create(self._memory, game_id)

    def read(self, doing: str, work: Work[T]) -> T:
        return self._transact(doing, work, write=False)

    def write(self, doing: str, work: Work[T]) -> T:
        return self._transact(doing, work, write=True)

    def close(self) -> None:
        self._memory.close()

    def _transact(self, doing: str, work: Work[T], *, write: bool) -> T:
        try:
            if self.path is None or not (write or self.path.exists()):
                with self._memory:
                    return work(self._memory)
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(schema.connect(str(self.path), create=write)) as db:
                schema.make_durable(db)
                db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                if schema.is_blank(db):
                    if not write:
                        return work(self._memory)
                    schema.create(db, self.game_id)
                schema.check_owner(db, str(self.path), self.game_id)
                result = work(db)
                db.execute("COMMIT")
                return result
        except (apsw.Error, OSError) as error:
            cause, advice = explain(error, self.path)
            raise StoreError(
                f"Could not {doing}: {cause}. Your earlier saves are untouched. {advice}"
            ) from error
