"""The export file: one save as a zip of JSON and its screenshot. Reading one trusts nothing."""

import io
import json
import zipfile
import zlib
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import apsw
from PIL import PngImagePlugin

from moonkeep_db import schema
from moonkeep_db.errors import BadExportError, StoreError
from moonkeep_db.files import explain, replacing
from moonkeep_db.parts import Contents
from moonkeep_db.run import Run
from moonkeep_db.slot import MAX_NUMBER, Details, field_of

MAX_FILE_BYTES = 64 << 20
MAX_ZIP_ENTRIES = 1000
MAX_UNPACKED_BYTES = {
    "save.json": 4 << 20,
    "rows.json": 64 << 20,
    "log.json": 64 << 20,
    "screenshot.png": 16 << 20,
}
MAX_ITEMS = 1_000_000
MAX_NESTING = 500
MAX_IMAGE_SIDE = 4096
YEARS = range(1971, 3000)  # what every system can show as a local date

# zipfile's errors for a malformed or encrypted file, or one that needs a feature it lacks.
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OverflowError)

# SQLite checks the JSON, because it builds no objects: a hostile array costs only its own size.
# It takes 1,000 levels, so padding a text with the levels to spare tests it against our limit.
_SPARE_LEVELS = 1000 - MAX_NESTING
_IS_JSON = f"""
json_valid(text) AND NOT instr(CAST(text AS BLOB), x'00') AND (
  length(text) <= {2 * MAX_NESTING}
  OR json_valid('{"[" * _SPARE_LEVELS}' || text || '{"]" * _SPARE_LEVELS}')
)
"""
_ROWS = """
SELECT value ->> 0, value ->> 1, value ->> 2 AS text FROM json_each(?)
WHERE CASE type WHEN 'array' THEN json_array_length(value) = 3 AND json_type(value, '$[0]') = 'text'
  AND json_type(value, '$[1]') = 'text' AND json_type(value, '$[2]') = 'text' END
"""
_ENTRIES = "SELECT value AS text FROM json_each(?) WHERE type = 'text'"


@dataclass(frozen=True)
class Export:
    title: str
    saved_at: datetime
    details: Details
    screenshot: bytes
    contents: Contents


def write(path: Path, game_id: str, export: Export) -> None:
    header = {
        "format": schema.FORMAT,
        "game": game_id,
        "title": export.title,
        "saved_at": export.saved_at.isoformat(timespec="milliseconds"),
        "log_first": export.contents.log_first,
        **asdict(export.details),
    }
    with closing(Run(export.contents)) as run:
        rows, log = run.rows.all(), [run.log[at] for at in range(run.log.first, run.log.end)]
    try:
        _check_picture(export.screenshot)
        screenshot = export.screenshot
    except ValueError:
        screenshot = b""  # a damaged picture must not get a good save refused
    try:
        if path.is_dir() or (path.exists() and path.stat().st_size and not _is_export(path)):
            raise StoreError(
                f"Could not export: {path} exists, and is not an exported save. "
                "It was left untouched. Choose another name."
            )
        with replacing(path) as scratch, zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED) as out:
            out.writestr("save.json", json.dumps(header, indent=2))
            out.writestr("rows.json", _one_a_line(rows))
            out.writestr("log.json", _one_a_line(log))
            out.writestr("screenshot.png", screenshot)
    except OSError as error:
        cause, advice = explain(error, path)
        raise StoreError(f"Could not export: {cause}. The save is untouched. {advice}") from error


def _is_export(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return "save.json" in archive.namelist()
    except (*_ZIP_ERRORS, ValueError):
        return False


def _one_a_line(items: Sequence[object]) -> str:
    return "[\n" + ",\n".join(map(json.JSONEncoder(ensure_ascii=False).encode, items)) + "\n]\n"


def read(path: Path, game_id: str) -> Export:
    try:
        with _open(path) as archive:
            return _unpack(archive, path, game_id)
    except OSError as error:
        reason = f"it cannot be read ({error.strerror})"
    except (*_ZIP_ERRORS, UnicodeError):
        reason = "it is not an exported save, or it was damaged on the way"
    except ValueError as error:
        reason = str(error)
    raise BadExportError(f"Could not import {path}: {reason}. Your saves are untouched.")


def _open(path: Path) -> zipfile.ZipFile:
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise ValueError(f"it is larger than the limit of {MAX_FILE_BYTES >> 20} MB")
    # Counted by their signatures, because zipfile would parse a million before it could be asked.
    if data.count(b"PK\x01\x02") > MAX_ZIP_ENTRIES:
        raise ValueError(f"it holds more than the limit of {MAX_ZIP_ENTRIES:,} files")
    return zipfile.ZipFile(io.BytesIO(data))


def _unpack(archive: zipfile.ZipFile, path: Path, game_id: str) -> Export:
    try:
        header = json.loads(_member(archive, "save.json").decode("utf-8-sig"))
    except (json.JSONDecodeError, RecursionError):
        raise ValueError("its save.json is not JSON, or is nested too deeply") from None
    schema.check_format(path, field_of(header, "format", int))
    schema.check_game(path, field_of(header, "game", str), game_id)
    title = field_of(header, "title", str)
    details = Details.from_fields(header | {"imported": True})
    saved_at = _time(field_of(header, "saved_at", str))
    contents = Contents(log_first=field_of(header, "log_first", int))
    if not 0 <= contents.log_first < MAX_NUMBER:
        raise ValueError('its "log_first" is out of range')
    screenshot = _member(archive, "screenshot.png")
    _check_picture(screenshot)
    rows = _items(archive, "rows.json", _ROWS)
    entries = _items(archive, "log.json", _ENTRIES)
    changes = {(kind, name): data for kind, name, data in rows}
    if len(changes) < len(rows):
        raise ValueError("its rows.json has two rows of one kind and name")
    with closing(Run(contents)) as run:
        run.rows.put(changes)
        for (entry,) in entries:
            run.log.append(entry)
        return Export(title, saved_at, details, screenshot, run.packed())


def _time(text: str) -> datetime:
    with suppress(ValueError):
        time = datetime.fromisoformat(text)
        if time.year in YEARS and time.tzinfo:
            return time.astimezone(UTC)
    raise ValueError('its "saved_at" is not a likely time in ISO 8601, with its zone')


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    if name not in archive.namelist():
        raise ValueError(f"it has no {name}, so it is not an exported save")
    info, limit = archive.getinfo(name), MAX_UNPACKED_BYTES[name]
    if info.file_size > limit:
        raise ValueError(f"its {name} unpacks to more than the limit of {limit >> 20} MB")
    # zipfile bounds its output only for these methods, and only when it is given a size.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(f"its {name} is compressed by a method other than deflate")
    with archive.open(info) as member:
        return member.read(info.file_size + 1)


def _items(archive: zipfile.ZipFile, name: str, well_formed: str) -> list[Any]:
    """The items of a JSON array, all of which must be selected by the query `well_formed`."""
    text = _member(archive, name).decode("utf-8-sig")
    bad_json = f"is not JSON, or is nested more than the limit of {MAX_NESTING} levels"
    with closing(apsw.Connection(":memory:")) as db:
        count = db.execute(
            "SELECT CASE WHEN json_valid(?1) THEN"
            " CASE json_type(?1) WHEN 'array' THEN json_array_length(?1) END END",
            (text,),
        ).get
        if count is None:
            raise ValueError(f"its {name} is not an array, {bad_json}")
        if count > MAX_ITEMS:
            raise ValueError(f"its {name} has more than the limit of {MAX_ITEMS:,} items")
        items = db.execute(f"SELECT * FROM ({well_formed}) WHERE {_IS_JSON}", (text,)).fetchall()
    if len(items) < count:
        raise ValueError(f"an item of its {name} has the wrong shape, {bad_json}")
    return items


def _check_picture(png: bytes) -> None:
    """An empty one is no picture, which is allowed."""
    if not png:
        return
    try:
        with PngImagePlugin.PngImageFile(io.BytesIO(png)) as image:
            if max(image.size) <= MAX_IMAGE_SIDE:
                image.load()
                return
    except Exception:  # Pillow's decoders raise errors of many types, and list none of them
        raise ValueError("its screenshot is not a whole PNG") from None
    raise ValueError(f"its screenshot is larger than the limit of {MAX_IMAGE_SIDE} pixels a side")
