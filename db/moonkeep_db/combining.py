"""Making one lasting value of two, where that loses nothing of either."""

import json
from typing import Any


class ConflictError(Exception):
    """Either value would lose something to the other."""


def combined(space: str, ours: bytes | None, theirs: bytes) -> bytes:
    if ours is None or ours == theirs:
        return theirs
    if space == "profile":
        return _combined_json(ours, theirs)
    # A file that was only appended to, such as a list of scores.
    shorter, longer = sorted((ours, theirs), key=len)
    if longer.startswith(shorter) and shorter[-1:] in (b"", b"\n"):
        return longer
    raise ConflictError


def _combined_json(ours: bytes, theirs: bytes) -> bytes:
    try:
        mine = json.loads(ours)
        union = _union(mine, json.loads(theirs))
        if union == mine:
            return ours
        return json.dumps(union, separators=(",", ":"), ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        raise ConflictError from None


def _union(ours: Any, theirs: Any) -> Any:
    """Tables with text keys are joined, as two sets of achievements should be."""
    if _is_plain_table(ours) and _is_plain_table(theirs):
        shared = {key: _union(ours[key], theirs[key]) for key in ours.keys() & theirs.keys()}
        return ours | theirs | shared
    # As text, because Python holds 1, 1.0 and true to be equal.
    if json.dumps(ours) != json.dumps(theirs):
        raise ConflictError
    return ours


def _is_plain_table(value: Any) -> bool:
    """A key that begins with a dollar sign is a tag, whose parts belong together."""
    return isinstance(value, dict) and not any(key.startswith("$") for key in value)
