"""A run's history."""

from moonkeep_db.parts import Contents


class Log:
    """JSON texts at the positions from `first` up to `end`. An entry's position never changes."""

    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._entries = contents.log

    @property
    def first(self) -> int:
        return self._contents.log_first

    @property
    def end(self) -> int:
        return self.first + len(self._entries.bodies)

    def __getitem__(self, position: int) -> str:
        if not self.first <= position < self.end:
            raise IndexError(f"the log runs from {self.first} up to {self.end}, not {position}")
        return self._entries.bodies[position].decode()

    def append(self, text: str) -> None:
        self._entries.put(self.end, text.encode())

    def truncate(self, end: int) -> None:
        """Drop the entries from `end` on."""
        for position in range(max(end, self.first), self.end):
            self._entries.put(position, None)

    def trim(self, first: int) -> None:
        """Drop the entries before `first`."""
        for position in range(self.first, min(first, self.end)):
            self._entries.put(position, None)
            self._contents.log_first += 1
