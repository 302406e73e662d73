"""Listing slots, knowing which are damaged, and finding one by what a player typed."""

import unicodedata
from difflib import get_close_matches

import apsw

from moonkeep_db import reading
from moonkeep_db.errors import UnknownSlotError
from moonkeep_db.parts import Contents
from moonkeep_db.reading import Header
from moonkeep_db.slot import Slot

# How much one listing reads to verify checksums, so that a menu opens at once on any file.
BYTES_VERIFIED = 8 << 20
BYTES_CHARGED_A_PART = 500


class Catalog:
    """Remembers each slot's last verdict, so that listings together come to cover every slot."""

    def __init__(self) -> None:
        self._damaged: dict[tuple[int, int], bool] = {}

    def slots(self, db: apsw.Connection, *, verify_all: bool) -> list[Slot]:
        headers = reading.headers(db)
        spent = 0
        for header in sorted(headers, key=lambda header: _version(header) in self._damaged):
            if spent > BYTES_VERIFIED and not verify_all:
                break
            if contents := self.verified(db, header):
                for parts in contents.sections().values():
                    spent += sum(map(len, parts.bodies.values()))
                    spent += len(parts.bodies) * BYTES_CHARGED_A_PART
        return [header.slot(damaged=self.is_damaged(header)) for header in headers]

    def find(self, db: apsw.Connection, ref: str) -> Slot:
        header = _named(reading.headers(db), ref)
        return header.slot(damaged=self.is_damaged(header))

    def verified(self, db: apsw.Connection, header: Header) -> Contents | None:
        contents = reading.contents(db, header)
        self._damaged[_version(header)] = contents is None
        return contents

    def is_damaged(self, header: Header) -> bool:
        return self._damaged.get(_version(header), False)


def _version(header: Header) -> tuple[int, int]:
    return header.id, header.checksum


def _named(headers: list[Header], ref: str) -> Header:
    """An id or "latest" goes before a title, and a title as written before one in another case."""
    if not headers:
        raise UnknownSlotError(f'There is no save "{ref}": this game has no saves yet.')
    oldest_first = headers[::-1]
    exact = {header.title: header for header in oldest_first}
    exact |= {str(header.id): header for header in headers} | {"latest": headers[0]}
    if ref in exact:
        return exact[ref]
    loose = {_fold(name): header for name, header in exact.items()}
    if _fold(ref) in loose:
        return loose[_fold(ref)]
    titles = {_fold(header.title): header.title for header in headers}
    nearest = get_close_matches(_fold(ref), titles, n=1)
    advice = f'Did you mean "{titles[nearest[0]]}"?' if nearest else "Give an id or a title."
    raise UnknownSlotError(f'There is no save "{ref}". {advice}')


def _fold(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold().strip()
