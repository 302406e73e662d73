"""The script errors of one Playthrough."""

from dataclasses import dataclass, field


@dataclass
class Faults:
    excuses: bool
    """Whether play may go on without a script that fails again. A tool must meet every failure."""
    current: str | None = None
    last: tuple[str, str | None] | None = None
    """The newest of this run or its save, with the command that met it."""
    excused: set[str] = field(default_factory=set)

    def note(self, message: str, command: str | None) -> None:
        self.current, self.last = message, (message, command)

    def excuse_current(self) -> None:
        if self.current is not None and self.excuses:
            self.excused.add(self.current)
