"""The questions that Lua may ask about rows. Several come as kind, name and data in threes."""

import re
from collections.abc import Iterable
from itertools import chain

from moonkeep_db import WorkingRows

# A room's things have one prefix, and so have a template's spawns.
_PREFIX = re.compile("[^/#]*[/#]")


def look_up_rows(rows: WorkingRows, question: str, arguments: list[str]) -> Iterable[str | bytes]:
    match question, arguments:
        case "row", [kind, name]:
            return filter(None, [rows.get(kind, name)])
        case "rows", keys:
            pairs = zip(keys[0::2], keys[1::2], strict=True)
            return [rows.get(kind, name) or "" for kind, name in pairs]
        case "rows_in", [room]:
            return chain.from_iterable(rows.in_room(room))
        case "all_rows", []:
            return chain.from_iterable(rows.all())
        case "row_count", []:
            return [str(sum(len(named) for _, named in rows.scan()))]
        case "rows_of", [kind]:
            return [_joined_rows_of(rows, kind)]
        case "rows_with", [text]:
            return _in_order(_mentioning(rows, text))
        case "texts_after", [label]:
            find = re.compile(re.escape(label) + '([^"]*)').findall
            return sorted({it for _, named in rows.scan() for it in find("".join(named.values()))})
        case "one_row_per_prefix", []:
            return _in_order(_one_per_prefix(rows))
    raise AssertionError(f"unknown question {question}")


def _joined_rows_of(rows: WorkingRows, kind: str) -> bytes:
    """The name and data of each, in order, as one part. No UTF-8 has the byte that ends each."""
    of_kind: dict[str, str] = {}
    for found, named in rows.scan():
        if found == kind:
            of_kind |= named
    names = sorted(of_kind)
    texts = chain.from_iterable(zip(names, map(of_kind.__getitem__, names), strict=True))
    return b"\xff".join([*map(str.encode, texts), b""])


def _mentioning(rows: WorkingRows, text: str) -> Iterable[tuple[str, str, str]]:
    """In name or data. A longer word that begins with the text is no mention."""
    find = re.compile(re.escape(text) + r"(?!(?<=\w)\w)", re.ASCII).search
    for kind, named in rows.scan():
        if text in "".join([*named, *named.values()]):
            yield from ((kind, *row) for row in named.items() if find(row[0]) or find(row[1]))


def _one_per_prefix(rows: WorkingRows) -> Iterable[tuple[str, str, str]]:
    first: dict[tuple[str, str], tuple[str, str, str]] = {}
    for kind, named in rows.scan():
        prefix = None
        for name in sorted(named):
            if not (prefix and name.startswith(prefix)):
                prefix = match[0] if (match := _PREFIX.match(name)) else None
                key, row = (kind, prefix or name), (kind, name, named[name])
                first[key] = min(first.get(key, row), row)
    return first.values()


def _in_order(rows: Iterable[tuple[str, str, str]]) -> Iterable[str]:
    return chain.from_iterable(sorted(rows))
