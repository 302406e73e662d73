"""Replacing a file so that a crash leaves the old one or the new one, and naming failures."""

import errno
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import apsw


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a scratch path that takes the place of `path` once it is written and synced."""
    scratch = path.with_name(f"{path.name}.{secrets.token_hex(4)}.partial")
    try:
        yield scratch
        with scratch.open("r+b") as file:
            os.fsync(file.fileno())
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def explain(error: apsw.Error | OSError, path: Path | None) -> tuple[str, str]:
    """Why a file could not be used, and what to do about it, in a player's words."""
    number = error.errno if isinstance(error, OSError) else None
    if isinstance(error, apsw.FullError) or number == errno.ENOSPC:
        return "the disk is full", "Free some space and try again."
    if isinstance(error, apsw.BusyError):
        return f"another program is holding {path}", "Close that program and try again."
    if isinstance(error, apsw.ReadOnlyError | PermissionError) or number == errno.EROFS:
        return f"{path} or its folder is read-only", "Allow writing there and try again."
    if isinstance(error, apsw.IOError):
        return "the disk reported an error", "Check that it is connected and has space."
    if isinstance(error, apsw.CantOpenError):
        return f"{path} cannot be opened", "Check that it is a file in a folder you may write to."
    reason = error.strerror if isinstance(error, OSError) else error
    return f"{path} cannot be used ({reason})", "Check its folder and try again."
