"""What the player has been told lately, less what undo has taken back."""

from collections import deque
from collections.abc import Iterable, Iterator

from moonkeep.core.events import Event

EVENTS_REMEMBERED = 500


class Transcript:
    """A turn is known by its position in the history's log, which only grows with play."""

    def __init__(self) -> None:
        self._entries: deque[tuple[int, Event]] = deque(maxlen=EVENTS_REMEMBERED)

    def __iter__(self) -> Iterator[Event]:
        return (event for _, event in self._entries)

    def add(self, turn: int, events: Iterable[Event]) -> None:
        self._entries.extend((turn, event) for event in events)

    def forget_after(self, turn: int) -> None:
        while self._entries and self._entries[-1][0] > turn:
            self._entries.pop()

    def clear(self) -> None:
        self._entries.clear()
