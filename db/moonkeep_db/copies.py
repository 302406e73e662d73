"""Other save files: finding those that sync tools leave, and reading one without writing it."""

import re
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import apsw

from moonkeep_db import files, schema
from moonkeep_db.errors import BadCopyError
from moonkeep_db.files import beside
from moonkeep_db.schema import Owner

MAX_FILE_BYTES = 2 << 30

_OUR_OWN = re.compile(r"(\.good|\.partial|-journal|-wal|-shm)$|\.damaged-\d")


def candidates(path: Path) -> list[Path]:
    """The files beside `path` that are named as a copy of it would be.

    Each tool has its own words, in the user's language, but all add them around the name: after
    it, as in `id (1).saves`, `id-LAPTOP.saves` and `id.saves.conflict1`, or before it.
    """
    stem, suffix = re.escape(path.stem), re.escape(path.suffix)
    named = re.compile(rf"{stem}[\W_].*{suffix}|{stem}{suffix}[\W_].*|.+ {stem}{suffix}", re.I)
    return sorted(
        file
        for file in path.parent.iterdir()
        if named.fullmatch(file.name) and not _OUR_OWN.search(file.name.removeprefix(path.name))
    )


@contextmanager
def opened(path: Path, owner: Owner) -> Iterator[tuple[apsw.Connection, int]]:
    """A stranger's database of this game, and its size. Nothing is written to it or beside it."""
    with ExitStack() as stack:
        try:
            db, size = _open(path, stack)
            schema.check_owner(db, path, owner)
            if not schema.is_as_declared(db):
                raise refusal(path, "its tables are damaged, or are not those of a save file")
        except OSError as error:
            raise refusal(path, f"it cannot be read ({error.strerror})") from error
        except (apsw.Error, *schema.DAMAGE) as error:
            raise refusal(path, "it is not a save file, or is too damaged to read") from error
        yield db, size


def refusal(path: Path, reason: str) -> BadCopyError:
    return BadCopyError(f"Could not merge {path}: {reason}. Both files are untouched.")


def _open(path: Path, stack: ExitStack) -> tuple[apsw.Connection, int]:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode) or not status.st_size:
        raise refusal(path, "it is not a save file")
    if status.st_size > MAX_FILE_BYTES:
        raise refusal(path, f"it is larger than the limit of {MAX_FILE_BYTES >> 30} GB")
    if files.is_zip(path):
        raise refusal(path, "it is a zip file. Add an exported save with `moonkeep saves import`")
    size = status.st_size
    journals = [ending for ending in ("-journal", "-wal") if files.exists(beside(path, ending))]
    if journals:
        # SQLite has to write in order to apply a journal, so it is given copies.
        copy = Path(stack.enter_context(tempfile.TemporaryDirectory()), "copy")
        for ending in ("", *journals):
            shutil.copyfile(beside(path, ending), beside(copy, ending))
        path, size = copy, size + sum(beside(copy, ending).stat().st_size for ending in journals)
    db = stack.enter_context(closing(schema.connect(path, immutable=not journals)))
    schema.begin_salvage(db)
    return db, size
