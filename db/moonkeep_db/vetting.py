"""The checks on a save that anyone may have written. A ValueError says what is wrong with it."""

import io
from contextlib import closing
from typing import Any

import apsw
from PIL import PngImagePlugin

from moonkeep_db.parts import Contents
from moonkeep_db.run import Run
from moonkeep_db.slot import MAX_NUMBER

MAX_ITEMS = 1_000_000
MAX_NESTING = 500
MAX_IMAGE_SIDE = 4096
MAX_IMAGE_BYTES = 16 << 20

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


def contents(rows_json: str, log_json: str, log_first: int) -> Contents:
    """From the JSON arrays of an export's rows.json and log.json."""
    if not 0 <= log_first < MAX_NUMBER:
        raise ValueError('its "log_first" is out of range')
    rows = _items(rows_json, "rows.json", _ROWS)
    entries = _items(log_json, "log.json", _ENTRIES)
    changes = {(kind, name): data for kind, name, data in rows}
    if len(changes) < len(rows):
        raise ValueError("its rows.json has two rows of one kind and name")
    with closing(Run(Contents(log_first=log_first))) as run:
        run.rows.put(changes)
        for (entry,) in entries:
            run.log.append(entry)
        return run.packed()


def is_json(db: apsw.Connection, data: bytes) -> bool:
    return bool(db.execute(f"SELECT {_IS_JSON} FROM (SELECT CAST(? AS TEXT) AS text)", (data,)).get)


def _items(text: str, name: str, well_formed: str) -> list[Any]:
    """The items of a JSON array, all of which must be selected by the query `well_formed`."""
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


def check_picture(png: bytes) -> None:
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


def picture_or_none(png: bytes) -> bytes:
    """A damaged picture must not get a good save refused."""
    try:
        check_picture(png)
    except ValueError:
        return b""
    return png if len(png) <= MAX_IMAGE_BYTES else b""
