"""A cache whose limit is in bytes, since one picture or sound may outweigh a thousand others."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

T = TypeVar("T")

MEGABYTE = 2**20
# What an entry is reckoned to take beside its value, so that empty ones cannot pile up.
OVERHEAD = 512


def bytes_of(picture: Any) -> int:
    """Of Pillow's or of pygame's, or of None."""
    return 4 * picture.width * picture.height if picture else 0


class Cache(Generic[T]):
    """What a frame needs is never dropped, however large: only `trim` drops, and only the rest."""

    def __init__(self, budget: int, size_of: Callable[[T], int]) -> None:
        self.bytes = 0
        self._budget, self._size_of = budget, size_of
        self._entries: OrderedDict[Hashable, T] = OrderedDict()
        self._in_use: set[Hashable] = set()
        self._lock = threading.Lock()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._entries

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        with self._lock:
            if key in self._entries:
                self._entries.move_to_end(key)
                self._in_use.add(key)
                return self._entries[key]
        made = make()
        with self._lock:
            if key not in self._entries:
                self._entries[key] = made
                self._in_use.add(key)
                self.bytes += self._size_of(made) + OVERHEAD
        return made

    def trim(self) -> None:
        """Drops the oldest entries until within budget, but none used since the last call."""
        with self._lock:
            while self.bytes > self._budget and next(iter(self._entries)) not in self._in_use:
                self.bytes -= self._size_of(self._entries.popitem(last=False)[1]) + OVERHEAD
            self._in_use.clear()
