"""Three-way merge of a file that two runs of a game have both changed."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from moonkeep.kinds.ported.syntax import versions_accepting

# Comparing takes quadratic time.
MAX_CHANGED_ITEMS = 2000

_NUMBER = re.compile(rb"(-?\d{1,30}(?:\.\d{1,30})?)")
_STRUCTURE = re.compile(rb"""[][{},]|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'""")
_SETTING = re.compile(rb'\s*([^={]++(?==)|"[^"]*"(?=\s*:))')

Merger = Callable[[bytes, bytes, bytes], bytes]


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
    formats = [parses for parses in (_is_json, _is_lua) if parses(ours) and parses(theirs)]
    for way in (_merge_lines, _merge_tables):
        with suppress(ConflictError, RecursionError):
            merged = way(base, ours, theirs)
            # A file that the game can no longer parse could stop every new game.
            if all(parses(merged) for parses in formats):
                return merged
    raise ConflictError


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


def _merge_lines(base: bytes, ours: bytes, theirs: bytes) -> bytes:
    return _merge_separated(base, ours, theirs, b"\n", _merge_line)


def _merge_line(base: bytes, ours: bytes, theirs: bytes) -> bytes:
    """A line that both runs changed may be a list."""
    if _table_in(ours):
        return _merge_tables(base, ours, theirs)
    return _merge_separated(base, ours, theirs, b";" if b";" in ours else b",", _merge_tables)


def _merge_separated(
    base: bytes, ours: bytes, theirs: bytes, separator: bytes, merge_item: Merger
) -> bytes:
    def split(text: bytes) -> list[bytes]:
        return text.removesuffix(separator).split(separator) if text else []

    text = separator.join(_merge_lists(split(base), split(ours), split(theirs), merge_item))
    return text + separator if text and (theirs or ours).endswith(separator) else text


def _merge_tables(base: bytes, ours: bytes, theirs: bytes) -> bytes:
    """For a Lua table or a JSON value, however it is laid out."""
    old, our, their = map(_table_in, (base, ours, theirs))
    if not (our and their) or (base and not old) or our[::2] != their[::2]:
        raise ConflictError
    items = _merge_lists(old.items if old else [], our.items, their.items, _merge_tables)
    return their.lead + b",".join(items) + their.tail


class _Table(NamedTuple):
    lead: bytes
    items: list[bytes]
    tail: bytes


def _table_in(text: bytes) -> _Table | None:
    """What lies in the last pair of outermost brackets, cut at its own commas."""
    depth, cuts = 0, list[int]()
    for mark in _STRUCTURE.finditer(text):
        if mark[0] in b"{[" and not depth:
            cuts = []
        depth += mark[0] in b"{["
        if depth == 1 and mark[0] in (b"{", b"[", b",", b"]", b"}"):
            cuts.append(mark.start())
        depth -= mark[0] in b"]}"
    if depth or not cuts:
        return None
    items = (text[start + 1 : stop].strip() for start, stop in pairwise(cuts))
    return _Table(text[: cuts[0] + 1], list(filter(None, items)), text[cuts[-1] :])


def _merge_lists(
    base: list[bytes], ours: list[bytes], theirs: list[bytes], merge_item: Merger
) -> list[bytes]:
    our, their = _edit(base, ours), _edit(base, theirs)
    their_news = {item for items in their.added.values() for item in items}
    their_settings = {_setting(item): item for item in their_news}

    def is_news(item: bytes) -> bool:
        rival = their_settings.get(name, item) if (name := _setting(item)) else item
        if _wording(rival) != _wording(item):
            raise ConflictError
        return item not in their_news and rival == item

    merged: list[bytes | None] = []
    for at in range(len(base) + 1):
        merged += [*their.added.get(at, ()), *filter(is_news, our.added.get(at, ()))]
        if at < len(base):
            merged.append(_merge_item(base[at], our.items[at], their.items[at], merge_item))
    return [item for item in merged if item is not None]


def _merge_item(
    base: bytes, ours: bytes | None, theirs: bytes | None, merge_parts: Merger
) -> bytes | None:
    if theirs in (base, ours):
        return ours
    if ours in (base, None):
        return theirs
    if ours is None or theirs is None:
        return ours
    if _wording(base) == _wording(ours) == _wording(theirs):
        return b"".join(map(_further, *(_NUMBER.split(item) for item in (base, ours, theirs))))
    return merge_parts(base, ours, theirs)


def _further(base: bytes, ours: bytes, theirs: bytes) -> bytes:
    """Of two scores that have both risen, or two times that have both fallen, the better."""
    if theirs in (base, ours):
        return ours
    start, our, their = float(base), float(ours), float(theirs)
    return ours if start < their < our or our < their < start else theirs


def _wording(item: bytes) -> list[bytes]:
    return _NUMBER.split(item)[::2]


def _setting(item: bytes) -> bytes:
    """The name in `name = value` or `"name": value`, or nothing."""
    named = _SETTING.match(item)
    return named[1] if named else b""


def _is_one_value(*texts: bytes) -> bool:
    """Such as a best score, where a second would not make a list."""
    return all(
        _NUMBER.fullmatch(text.strip()) or not re.search(rb"[\n,;{[]", text) for text in texts
    )


def _is_json(text: bytes) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _is_lua(text: bytes) -> bool:
    # Some games keep a bare table, and put `return` before it themselves.
    return any(versions_accepting(lead + text) for lead in (b"", b"return "))
