"""Bringing in another file's saves and lasting values, which are trusted as an import's are."""

import hashlib
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from heapq import merge as interleave

import apsw

from moonkeep_db import memories, reading, schema, vetting, writing
from moonkeep_db.combining import ConflictError, combined
from moonkeep_db.deflating import inflated
from moonkeep_db.errors import LimitError
from moonkeep_db.reading import Header, Save
from moonkeep_db.slot import MAX_TITLE_LENGTH, Slot

MAX_SLOTS = 10_000
MAX_VALUES = 50_000
# Autosaves share parts, so a file's saves add up to more than its size, but not by this much.
MAX_GROWTH = 40

SET_ASIDE = "set_aside"
MERGED_FILES = "merged_files"
_NEVER_MERGED = "local_"
_FILE_SPACES = ("files", "removed_files")
_NAMES_TOLD = 10


@dataclass
class Merge:
    """What a merge did. A value is named by its space and its key."""

    added: list[Slot] = field(default_factory=list)
    values: list[tuple[str, str]] = field(default_factory=list)
    conflicts: list[tuple[str, str]] = field(default_factory=list)
    """The values that differ, and were left as they are here."""
    left_out: list[str] = field(default_factory=list)
    """A sentence for each thing that could not be brought in."""

    def summary(self) -> list[str]:
        counts = {"save": len(self.added), "lasting value": len(self.values)}
        news = " and ".join(f"{n} {noun}{'s' * (n > 1)}" for noun, n in counts.items() if n)
        lines = [f"Brought in {news}." if news else "There was nothing new to bring in."]
        if self.conflicts:
            names = [f'{space} "{key[:80]}"' for space, key in self.conflicts[:_NAMES_TOLD]]
            more = len(self.conflicts) - len(names)
            lines.append(
                f"The two files differ in {', '.join(names)}{f' and {more} more' * bool(more)}. "
                "This one's stay in use, and the other's are set aside in it. "
                "`moonkeep saves merge --theirs` takes the other's instead."
            )
        return lines + self.left_out


class Other:
    """The file that is merged in. A ValueError says why it is refused as a whole."""

    def __init__(self, db: apsw.Connection, size: int) -> None:
        self.db, self._allowance = db, size * MAX_GROWTH
        try:
            self.headers = reading.surviving_headers(db, MAX_SLOTS + 1)
        except apsw.Error:
            raise ValueError("it is too damaged to read") from None
        if len(self.headers) > MAX_SLOTS:
            raise ValueError(f"it holds more than the limit of {MAX_SLOTS:,} saves")
        self.is_whole = True
        try:
            reading.headers(db)
        except schema.DAMAGE:
            self.is_whole = False

    def values(self) -> Iterator[tuple[str, str, bytes]]:
        try:
            for count, value in enumerate(memories.every(self.db)):
                if count >= MAX_VALUES:
                    raise ValueError(f"it holds more than the limit of {MAX_VALUES:,} values")
                if not memories.is_intact(self.db, *value):
                    self.is_whole = False
                elif value[0] != MERGED_FILES and not value[0].startswith(_NEVER_MERGED):
                    yield value
        except schema.DAMAGE:
            self.is_whole = False

    def save(self, header: Header) -> Save | None:
        try:
            save = reading.save(self.db, header)
        except schema.DAMAGE:
            return None
        self._allowance -= save.contents.size(charge=1) if save else 0
        if self._allowance < 0:
            raise ValueError(f"its saves add up to more than {MAX_GROWTH} times its size")
        return save


def holds_news(db: apsw.Connection, other: Other) -> bool:
    """Whether the other file has a whole save or a value that is not here, and never was."""
    met = _met(db)
    known = met | {header.digest() for header in reading.headers(db)}
    return any(h.digest() not in known and other.save(h) for h in other.headers) or any(
        _digest(space, key, value) not in met and memories.recall(db, space, key) != value
        for space, key, value in other.values()
    )


def merge(db: apsw.Connection, other: Other, *, theirs: bool) -> Merge:
    """The caller holds the transaction. With `theirs`, the other's values win a conflict."""
    report, met = Merge(), _met(db)
    _merge_saves(db, other, met, report)
    _merge_values(db, other, met, report, theirs=theirs)
    if not other.is_whole:
        report.left_out.append("The other file is damaged, so only what could be read was merged.")
    return report


def _merge_saves(db: apsw.Connection, other: Other, met: set[str], report: Merge) -> None:
    own = reading.headers(db)
    # An autosave and its import are one save, which has been named here already.
    manual_last = sorted(own, key=lambda header: header.kind == "manual")
    twins, added = {header.digest(): header for header in manual_last}, []
    for header in reversed(other.headers):
        digest, name = header.digest(), f'Save {header.id}, "{header.title[:80]}",'
        twin = twins.get(digest)
        if twin and reading.contents(db, twin):
            # Named there, so it must not be rotated out here.
            if header.kind == "manual" != twin.kind and digest not in met:
                writing.rename(db, twin, header.title[:MAX_TITLE_LENGTH])
        elif digest in met and not twin:
            continue
        elif (save := other.save(header)) is None:
            report.left_out.append(f"{name} was left out: it is damaged.")
            continue
        else:
            try:
                save = _vetted(save)
            except (ValueError, *schema.DAMAGE) as error:
                report.left_out.append(f"{name} was left out: {error}.")
                continue
            if twin:
                writing.delete_slot(db, twin.id)
                save = replace(save, kind=twin.kind, title=twin.title)
            added.append(writing.write_slot(db, save))
        _note(db, digest)
    if added:
        added.reverse()
        # Each file's order stands, whatever its clock said. Dates only settle how the two mesh.
        both = interleave(own, added, key=lambda header: header.slot().saved_at, reverse=True)
        writing.reorder(db, [header.id for header in both])
    report.added = [header.slot() for header in added]


def _vetted(save: Save) -> Save:
    found = save.contents
    rows = ",".join(inflated(body).decode()[1:-1] for body in found.rows.bodies.values())
    log = json.dumps([body.decode() for _, body in sorted(found.log.bodies.items())])
    return replace(
        save,
        title=save.title[:MAX_TITLE_LENGTH],
        details=replace(save.details, imported=True, merged=True),
        screenshot=vetting.picture_or_none(save.screenshot or b""),
        contents=vetting.contents(f"[{rows}]", log, found.log_first),
    )


def _merge_values(
    db: apsw.Connection, other: Other, met: set[str], report: Merge, *, theirs: bool
) -> None:
    writer = memories.Writer(db)

    def settle(space: str, key: str, value: bytes) -> None:
        ours = memories.recall(db, space, key)
        try:
            result = combined(space, ours, value)
        except ConflictError:
            result, loser = (value, ours or b"") if theirs else (ours or b"", value)
            writer.remember(SET_ASIDE, f"{space}/{key[:900]}/{zlib.crc32(loser):08x}", loser)
            if not theirs:
                report.conflicts.append((space, key))
        if result != ours:
            if space in _FILE_SPACES:
                writer.remember(MERGED_FILES, key, b"")
            writer.remember(space, key, result)
            report.values.append((space, key))

    for space, key, value in other.values():
        digest = _digest(space, key, value)
        if space == "profile" and not vetting.is_json(db, value):
            report.left_out.append(f'The profile value "{key[:80]}" was left out: it is damaged.')
        elif theirs or digest not in met:
            try:
                with db:
                    settle(space, key, value)
                    _note(db, digest)
            except LimitError as refusal:
                report.left_out.append(str(refusal))


def _digest(space: str, key: str, value: bytes) -> str:
    return hashlib.blake2b(json.dumps([space, key]).encode() + value, digest_size=16).hexdigest()


def _met(db: apsw.Connection) -> set[str]:
    if not schema.has_table(db, "merged"):
        return set()
    return {digest for (digest,) in db.execute("SELECT digest FROM merged")}


def _note(db: apsw.Connection, digest: str) -> None:
    db.execute("INSERT OR IGNORE INTO merged (digest) VALUES (?)", (digest,))
