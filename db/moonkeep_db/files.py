"""Replacing a file so that a crash leaves the old one or the new one, and naming failures."""

import errno
import glob
import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import apsw

ABANDONED_SECONDS = 3600


def exists(path: Path) -> bool:
    """Unlike `Path.exists`, raises where the folder cannot be read, lest it look empty."""
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    return True


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a scratch path that takes the place of `path` once it is written and synced."""
    for left_by_a_crash in path.parent.glob(f"{glob.escape(path.name)}.????????.partial"):
        with suppress(OSError):
            if time.time() - left_by_a_crash.stat().st_mtime > ABANDONED_SECONDS:
                left_by_a_crash.unlink()
    scratch = beside(path, f".{secrets.token_hex(4)}.partial")
    try:
        yield scratch
        with scratch.open("r+b") as file:
            os.fsync(file.fileno())
        rename(scratch, path)
    finally:
        scratch.unlink(missing_ok=True)


def rename(old: Path, new: Path) -> None:
    old.replace(new)
    _sync_folder(new.parent)


def make_folder(folder: Path) -> None:
    if not exists(folder):
        make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        _sync_folder(folder.parent)


def _sync_folder(folder: Path) -> None:
    """A new name outlasts a loss of power only once its folder is synced."""
    # Windows, and some network file systems, cannot sync a folder.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def copy(source: Path, target: Path) -> None:
    with replacing(target) as scratch:
        shutil.copyfile(source, scratch)


def is_zip(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"PK\x03\x04"


def beside(path: Path, ending: str) -> Path:
    return path.parent / (path.name + ending)


def unused_name(path: Path, label: str) -> Path:
    """A name under which to set `path` aside."""
    return beside(path, f".{label}-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}")


def explain(error: Exception, path: Path | None) -> tuple[str, str]:
    """Why a file could not be used, and what to do about it, in a player's words."""
    number = error.errno if isinstance(error, OSError) else None
    if isinstance(error, apsw.FullError) or number == errno.ENOSPC:
        return "the disk is full", "Free some space and try again."
    if isinstance(error, apsw.BusyError):
        return f"another program is holding {path}", "Close that program and try again."
    if isinstance(error, PermissionError):
        cause = f"permission was denied, so {path} or its folder is read-only or cannot be read"
        return cause, "Allow reading and writing there and try again."
    if isinstance(error, apsw.ReadOnlyError) or number == errno.EROFS:
        return f"{path} or its folder is read-only", "Allow writing there and try again."
    if isinstance(error, apsw.IOError):
        return "the disk reported an error", "Check that it is connected and not full."
    if isinstance(error, apsw.CantOpenError):
        return (
            f"{path} cannot be opened",
            "Check that it is a file, and that its folder is not read-only.",
        )
    reason = error.strerror if isinstance(error, OSError) else error
    return f"{path} cannot be used ({reason})", "Check its folder and try again."
