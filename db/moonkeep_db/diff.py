"""What differs between two sets of rows, field by field."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from moonkeep_db.rows import Row

_ABSENT = object()


class Difference(NamedTuple):
    """`before` and `after` are JSON text, or None where there is no such field."""

    kind: str
    name: str
    field: str  # a path as Lua writes it, such as plan.steps[2]; empty for the whole row
    before: str | None
    after: str | None


def differences(before: Iterable[Row], after: Iterable[Row]) -> list[Difference]:
    old, new = ({(row.kind, row.name): row for row in rows} for rows in (before, after))
    return [
        Difference(key[0], key[1], *change)
        for key in sorted(old.keys() | new.keys())
        if old.get(key) != new.get(key)
        for change in _compare("", _value(old.get(key)), _value(new.get(key)))
    ]


def _value(row: Row | None) -> Any:
    return row.value() if row else _ABSENT


def _compare(path: str, old: Any, new: Any) -> Iterator[tuple[str, str | None, str | None]]:
    types = {type(value) for value in (old, new) if value is not _ABSENT}
    old_fields, new_fields = _fields(old), _fields(new)
    if len(types) == 1 and (old_fields or new_fields):
        for step in old_fields | new_fields:
            old_field, new_field = old_fields.get(step, _ABSENT), new_fields.get(step, _ABSENT)
            yield from _compare((path + step).removeprefix("."), old_field, new_field)
    # As text, because Python holds 1, 1.0 and true to be equal.
    elif _text(old) != _text(new):
        yield path, _text(old), _text(new)


def _fields(value: Any) -> dict[str, Any]:
    if isinstance(value, list):
        return {f"[{index}]": item for index, item in enumerate(value, 1)}
    if isinstance(value, dict):
        return {
            f".{key}" if key.isidentifier() else f"[{_text(key)}]": item
            for key, item in value.items()
        }
    return {}


def _text(value: Any) -> str | None:
    return None if value is _ABSENT else json.dumps(value, ensure_ascii=False)
