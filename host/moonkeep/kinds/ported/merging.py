"""Three-way merge of a file that two runs of a game have both changed."""

import json
import re
from dataclasses import dataclass
from difflib import SequenceMatcher

# Lines first. Where both runs changed one line, it may be a list.
SEPARATORS = (b"\n", b";", b",")
# Comparing takes quadratic time.
MAX_CHANGED_ITEMS = 2000

_NUMBER = re.compile(rb"(-?\d{1,30}(?:\.\d{1,30})?)")


class ConflictError(Exception):
    """No one file can hold both changes."""


def merge(base: bytes, ours: bytes, theirs: bytes) -> bytes:
    """`theirs`, with the change that led from `base` to `ours`. Raises ConflictError."""
    if theirs in (base, ours):
        return ours
    if ours == base:
        return theirs
    if b"\0" in ours or b"\0" in theirs or (not base and _is_one_value(ours, theirs)):
        raise ConflictError
    merged = _merge_items(base, ours, theirs, SEPARATORS)
    # A file that the game can no longer parse could stop every new game.
    for parses in (_is_json, _is_lua):
        if parses(ours) and parses(theirs) and not parses(merged):
            raise ConflictError
    return merged


@dataclass
class _Edit:
    """One run's change to a list of items."""

    items: list[bytes | None]
    """What each of the base's items became, or None if it was deleted."""
    added: dict[int, list[bytes]]
    """New items, by the index of the one that they come before."""


def _edit(base: list[bytes], new: list[bytes]) -> _Edit:
    shorter = min(len(base), len(new))
    head = next((at for at in range(shorter) if base[at] != new[at]), shorter)
    tail = next((at for at in range(shorter - head) if base[~at] != new[~at]), shorter - head)
    old, new = base[head : len(base) - tail], new[head : len(new) - tail]
    if min(len(old), len(new)) > MAX_CHANGED_ITEMS:
        raise ConflictError
    edit = _Edit(list(base), {})
    for _, start, stop, first, last in SequenceMatcher(None, old, new).get_opcodes():
        replacements = iter(new[first:last])
        for at in range(head + start, head + stop):
            edit.items[at] = next(replacements, None)
        edit.added.setdefault(head + stop, []).extend(replacements)
    return edit


def _merge_items(base: bytes, ours: bytes, theirs: bytes, separators: tuple[bytes, ...]) -> bytes:
    separator, *finer = separators

    def split(text: bytes) -> list[bytes]:
        return text.removesuffix(separator).split(separator) if text else []

    old = split(base)
    our, their = _edit(old, split(ours)), _edit(old, split(theirs))
    their_news = {item for items in their.added.values() for item in items}
    their_settings = {_setting(item): item for item in their_news}

    def is_news(item: bytes) -> bool:
        rival = their_settings.get(_setting(item), item) if b"=" in item else item
        if _wording(rival) != _wording(item):
            raise ConflictError
        return item not in their_news and rival == item

    merged: list[bytes | None] = []
    for at in range(len(old) + 1):
        merged += [*their.added.get(at, ()), *filter(is_news, our.added.get(at, ()))]
        if at < len(old):
            merged.append(_merge_item(old[at], our.items[at], their.items[at], tuple(finer)))
    text = separator.join(item for item in merged if item is not None)
    return text + separator if text and (theirs or ours).endswith(separator) else text


def _merge_item(
    base: bytes, ours: bytes | None, theirs: bytes | None, separators: tuple[bytes, ...]
) -> bytes | None:
    if theirs in (base, ours):
        return ours
    if ours in (base, None):
        return theirs
    if ours is None or theirs is None:
        return ours
    if _wording(base) == _wording(ours) == _wording(theirs):
        return b"".join(map(_further, *(_NUMBER.split(item) for item in (base, ours, theirs))))
    if not separators:
        raise ConflictError
    return _merge_items(base, ours, theirs, separators)


def _further(base: bytes, ours: bytes, theirs: bytes) -> bytes:
    """Of two scores that have both risen, or two times that have both fallen, the better."""
    if theirs in (base, ours):
        return ours
    start, our, their = float(base), float(ours), float(theirs)
    return ours if start < their < our or our < their < start else theirs


def _wording(item: bytes) -> list[bytes]:
    return _NUMBER.split(item)[::2]


def _setting(item: bytes) -> bytes:
    """The name in `name = value`."""
    return item.rpartition(b"=")[0].strip()


def _is_one_value(*texts: bytes) -> bool:
    """Such as a best score, where a second would not make a list."""
    return all(
        _NUMBER.fullmatch(text.strip()) or not any(mark in text for mark in SEPARATORS)
        for text in texts
    )


def _is_json(text: bytes) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _is_lua(text: bytes) -> bool:
    from moonkeep.core.source import Source

    # Some games keep a bare table, and put `return` before it themselves.
    return any(not Source(lead + text).root.has_error for lead in (b"", b"return "))
