"""Listing slots, knowing which are damaged, and finding one by what a player typed."""

import unicodedata
from difflib import get_close_matches

import apsw

from moonkeep_db import reading
from moonkeep_db.errors import AmbiguousSlotError, UnknownSlotError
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
                spent += contents.size(BYTES_CHARGED_A_PART)
        return [self.slot(header) for header in headers]

    def find(self, db: apsw.Connection, ref: str) -> Slot:
        return self.slot(_named(reading.headers(db), ref))

    def slot(self, header: Header) -> Slot:
        return header.slot(damaged=self.is_damaged(header))

    def verified(self, db: apsw.Connection, header: Header) -> Contents | None:
        contents = reading.contents(db, header)
        self._damaged[_version(header)] = contents is None
        return contents

    def damaged(self, db: apsw.Connection) -> list[Header]:
        """The slots that were found damaged, and any that share the damaged parts with them."""
        headers = reading.headers(db)
        branches = {header.branch for header in headers if self.slot(header).damaged}
        return [h for h in headers if h.branch in branches and not self.verified(db, h)]

    def forget_damage(self) -> None:
        self._damaged = {version: False for version, bad in self._damaged.items() if not bad}

    def is_damaged(self, header: Header) -> bool:
        return self._damaged.get(_version(header), False)


def _version(header: Header) -> tuple[int, int]:
    return header.id, header.checksum


def _named(headers: list[Header], ref: str) -> Header:
    """By id, title or "latest". With "id:" or "title:" before it, a name is only that."""
    if not headers:
        raise UnknownSlotError(f'There is no save "{ref}": this game has no saves yet.')
    by_id = {str(header.id): header for header in headers}
    way, colon, name = ref.partition(":")
    if colon and _fold(way) == "id" and _fold(name) in by_id:
        return by_id[_fold(name)]
    if colon and _fold(way) == "title" and (titled := _titled(headers, name)):
        return titled[0]
    numbered = (by_id | {"latest": headers[0]}).get(_fold(ref))
    titled = [header for header in _titled(headers, ref) if header != numbered]
    if numbered and titled:
        raise AmbiguousSlotError(
            f'"{ref}" could mean save {numbered.id}, "{numbered.title}", or save {titled[0].id}, '
            f"which has that title. Nothing was changed. Say id:{numbered.id} or id:{titled[0].id}."
        )
    if numbered or titled:
        return numbered or titled[0]
    titles = {_fold(header.title): header.title for header in headers}
    nearest = get_close_matches(_fold(ref), titles, n=1)
    advice = f'Did you mean "{titles[nearest[0]]}"?' if nearest else "Give an id or a title."
    raise UnknownSlotError(f'There is no save "{ref}". {advice}')


def _titled(headers: list[Header], title: str) -> list[Header]:
    """Newest first, but those with the title as written before those with it in another case."""
    alike = [header for header in headers if _fold(header.title) == _fold(title)]
    return sorted(alike, key=lambda header: header.title != title)


def _fold(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold().strip()
