"""Writes a zip or a gzipped tar, whole or not at all."""

import io
import stat
import tarfile
import time
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from moonkeep.tools.build.targets import BuildError, Contents, Progress
from moonkeep.tools.replacing import replacing

# A script, and the binaries of Linux and macOS.
_PROGRAMS = (b"#!/", b"\x7fELF", b"\xcf\xfa\xed\xfe")
_Member = tuple[str, bytes, int]


def write_archive(path: Path, contents: Contents, progress: Progress, level: int = 6) -> None:
    def members() -> Iterator[_Member]:
        for done, (name, source) in enumerate(sorted(contents.items())):
            progress(f"Writing {path.name}", done, len(contents))
            data = source if isinstance(source, bytes) else _read(source)
            is_program = isinstance(source, bytes) and data.startswith(_PROGRAMS)
            yield name, data, 0o755 if is_program else 0o644

    try:
        with replacing(path) as file:
            (_write_zip if path.suffix == ".zip" else _write_tar)(file, members(), level)
    except OSError as error:
        raise BuildError(f"Could not write {path}: {error.strerror}.") from error


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise BuildError(f"Cannot read {path}: {error.strerror}.") from error


def _write_zip(file: BinaryIO, members: Iterable[_Member], level: int) -> None:
    now = time.localtime()[:6]
    with zipfile.ZipFile(file, "w") as archive:
        for name, data, mode in members:
            member = zipfile.ZipInfo(name, now)
            # Said to be from Unix even on Windows, or a Mac would ignore the modes.
            member.create_system, member.external_attr = 3, (stat.S_IFREG | mode) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED, level)


def _write_tar(file: BinaryIO, members: Iterable[_Member], level: int) -> None:
    now = int(time.time())
    with tarfile.open("", "w:gz", file, compresslevel=level) as archive:
        for name, data, mode in members:
            member = tarfile.TarInfo(name)
            member.size, member.mode, member.mtime = len(data), mode, now
            archive.addfile(member, io.BytesIO(data))
