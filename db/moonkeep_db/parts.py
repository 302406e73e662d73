"""Parts: the numbered pieces of JSON in which a save is written, shared and checksummed."""

import zlib
from dataclasses import dataclass, field


class Parts:
    """One section of a save, which knows its checksum and what changed since the last autosave."""

    def __init__(self, bodies: dict[int, bytes] | None = None) -> None:
        self.bodies = bodies or {}
        self.changed: dict[int, bytes | None] = {}
        """What each changed part was at the last autosave."""
        self.checksum = sum(map(zlib.crc32, self.bodies.values(), self.bodies))
        self.size = sum(map(len, self.bodies.values()))

    def put(self, number: int, body: bytes | None) -> None:
        """Set a part, or with None remove it."""
        previous = self.bodies.get(number)
        if body == previous:
            return
        # A load drops its journal and tells it again, which is no change.
        if self.changed.setdefault(number, previous) == body:
            del self.changed[number]
        self.size += len(body or b"") - len(previous or b"")
        # A sum, so that a change to one part never rereads the others.
        if previous is not None:
            self.checksum -= zlib.crc32(previous, number)
        if body is None:
            del self.bodies[number]
        else:
            self.bodies[number] = body
            self.checksum += zlib.crc32(body, number)


@dataclass
class Contents:
    """Everything that a slot holds of a game's state."""

    rows: Parts = field(default_factory=Parts)
    visitors: Parts = field(default_factory=Parts)
    log: Parts = field(default_factory=Parts)
    log_first: int = 0

    def sections(self) -> dict[str, Parts]:
        return {"rows": self.rows, "visitors": self.visitors, "log": self.log}

    def checksum(self, details: bytes) -> int:
        """The checksum of a slot with these contents and that JSON of its details."""
        sums = (parts.checksum for parts in self.sections().values())
        return zlib.crc32(details, self.log_first) + sum(sums)

    def size(self, charge: int) -> int:
        """In bytes, with a `charge` for each part that stands for the cost of handling it."""
        return sum(parts.size + charge * len(parts.bodies) for parts in self.sections().values())

    def forget_changes(self) -> None:
        for parts in self.sections().values():
            parts.changed.clear()
