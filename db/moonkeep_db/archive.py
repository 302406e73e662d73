"""The export file: one save as a zip of JSON and its screenshot. Reading one trusts nothing."""

import io
import json
import zipfile
import zlib
from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from moonkeep_db import schema, vetting
from moonkeep_db.errors import BadExportError, StoreError
from moonkeep_db.files import exists, explain, replacing
from moonkeep_db.reading import Save
from moonkeep_db.run import Run
from moonkeep_db.schema import Owner
from moonkeep_db.slot import Details, field_of, parse_time

MAX_BYTES = 512 << 20
MAX_ZIP_ENTRIES = 1000
# A member may always unpack to this much, and beyond it only in proportion to the file's size.
# So a small file can never cost much, and a large save can still be sent.
ALWAYS_UNPACKED_BYTES = {
    "save.json": 4 << 20,
    "rows.json": 64 << 20,
    "log.json": 64 << 20,
    "screenshot.png": vetting.MAX_IMAGE_BYTES,
}
MAX_RATIO = 10

# zipfile's errors for a malformed or encrypted file, or one that needs a feature it lacks.
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OverflowError)


def write(path: Path, owner: Owner, save: Save) -> None:
    members = _members(owner, save)
    try:
        if path.is_dir() or (exists(path) and path.stat().st_size and not _is_export(path)):
            raise StoreError(
                f"Could not export: {path} exists, and is not an exported save. "
                "It was left untouched. Choose another name."
            )
        with replacing(path) as scratch:
            _zip(scratch, members, packed=set(members))
            size = scratch.stat().st_size
            packed = {name for name, data in members.items() if len(data) <= _limit(name, size)}
            if packed != set(members):
                _zip(scratch, members, packed)
            # Whatever exports must import, and the sender is the one who can do something about it.
            _unpack(scratch, owner)
    except OSError as error:
        cause, advice = explain(error, path)
        raise StoreError(f"Could not export: {cause}. The save is untouched. {advice}") from error
    except ValueError as error:
        raise StoreError(
            f"Could not export: no import would take this save, because {error}. It is untouched. "
            "Copy the whole save file instead."
        ) from error


def _members(owner: Owner, save: Save) -> dict[str, bytes]:
    header = {
        "game": owner.id,
        "title": save.title,
        "saved_at": save.saved_at.isoformat(timespec="milliseconds"),
        "log_first": save.contents.log_first,
        **asdict(save.details),
    }
    with closing(Run(save.contents)) as run:
        rows, log = run.rows.all(), [run.log[at] for at in range(run.log.first, run.log.end)]
    return {
        "save.json": json.dumps(header, indent=2).encode(),
        "rows.json": _one_a_line(rows).encode(),
        "log.json": _one_a_line(log).encode(),
        "screenshot.png": vetting.picture_or_none(save.screenshot or b""),
    }


def _zip(path: Path, members: dict[str, bytes], packed: set[str]) -> None:
    with zipfile.ZipFile(path, "w") as out:
        for name, data in members.items():
            # With no date of its own, since zip has none before 1980 and a clock may say so.
            method = zipfile.ZIP_DEFLATED if name in packed else zipfile.ZIP_STORED
            out.writestr(zipfile.ZipInfo(name), data, method)


def _limit(name: str, file_size: int) -> int:
    return max(ALWAYS_UNPACKED_BYTES[name], min(file_size * MAX_RATIO, MAX_BYTES))


def _is_export(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return "save.json" in archive.namelist()
    except (*_ZIP_ERRORS, ValueError):
        return False


def _one_a_line(items: Sequence[object]) -> str:
    return "[\n" + ",\n".join(map(json.JSONEncoder(ensure_ascii=False).encode, items)) + "\n]\n"


def read(path: Path, owner: Owner) -> Save:
    try:
        return _unpack(path, owner)
    except OSError as error:
        reason = f"it cannot be read ({error.strerror})"
    except (*_ZIP_ERRORS, UnicodeError):
        reason = "it is not an exported save, or it was damaged on the way"
    except ValueError as error:
        reason = str(error)
    raise BadExportError(f"Could not import {path}: {reason}. Your saves are untouched.")


def _unpack(path: Path, owner: Owner) -> Save:
    data = _read_zip(path)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:

        def member(name: str) -> bytes:
            return _member(archive, name, _limit(name, len(data)))

        try:
            header = json.loads(member("save.json").decode("utf-8-sig"))
        except (json.JSONDecodeError, RecursionError):
            raise ValueError("its save.json is not JSON, or is nested too deeply") from None
        schema.check_format(path, field_of(header, "format", int))
        schema.check_game(path, field_of(header, "game", str), owner)
        title = field_of(header, "title", str)
        details = Details.from_fields(header | {"imported": True, "merged": False})
        saved_at = parse_time(field_of(header, "saved_at", str))
        log_first = field_of(header, "log_first", int)
        screenshot = member("screenshot.png")
        vetting.check_picture(screenshot)
        rows, log = (member(name).decode("utf-8-sig") for name in ("rows.json", "log.json"))
    contents = vetting.contents(rows, log, log_first)
    return Save("manual", title, saved_at, details, screenshot, contents)


def _read_zip(path: Path) -> bytes:
    with path.open("rb") as file:
        if path.stat().st_size > MAX_BYTES or len(data := file.read(MAX_BYTES + 1)) > MAX_BYTES:
            raise ValueError(f"it is larger than the limit of {MAX_BYTES >> 20} MB")
    # Counted by their signatures, because zipfile would parse a million before it could be asked.
    if data.count(b"PK\x01\x02") > MAX_ZIP_ENTRIES:
        raise ValueError(f"it holds more than the limit of {MAX_ZIP_ENTRIES:,} files")
    return data


def _member(archive: zipfile.ZipFile, name: str, limit: int) -> bytes:
    if name not in archive.namelist():
        raise ValueError(f"it has no {name}, so it is not an exported save")
    info = archive.getinfo(name)
    if info.file_size > limit:
        raise ValueError(f"its {name} unpacks to more than the limit of {limit >> 20} MB")
    # zipfile bounds its output only for these methods, and only when it is given a size.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(f"its {name} is compressed by a method other than deflate")
    with archive.open(info) as member:
        return member.read(info.file_size + 1)
