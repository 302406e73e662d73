"""What a check found."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self

Progress = Callable[[str, int, int], None]
"""Hears what is under way, how much of it is done, and how much there is."""
Outlook = Literal["winnable", "unwinnable", "inconclusive", "finished"]
ScriptOutcome = Literal["moved", "caught up", "guessed", "goes back", "dropped"]

_PLACED = re.compile(r"([^\n:]+):(\d+): (.*)", re.DOTALL)


class Place(NamedTuple):
    file: str
    line: int | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        file, _, line = text.rpartition(":")
        return cls(file, int(line))

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}:{self.line}"


def split_place(text: str) -> tuple[Place | None, str]:
    """An error's "file:line: " and the rest."""
    placed = _PLACED.fullmatch(text)
    return (Place(placed[1], int(placed[2])), placed[3]) if placed else (None, text)


@dataclass(frozen=True)
class Finding:
    kind: str
    """docs/check.md lists the kinds."""
    place: Place | None
    message: str
    met: str | None = None
    """Where in play it came to light."""
    commands: Sequence[str] = ()
    """What leads there from a new game."""


@dataclass(frozen=True)
class ChangedTable:
    """A table or a local variable that a terminal game changes as it is played."""

    path: str
    place: str | None = None
    fields: Sequence[str] = ()
    marked: bool = False
    variable: bool = False
    caution: Literal["copied", "holes", "coroutine", "rolled"] | None = None
    """In a game with checkpoints, why a load may not give it back as it was."""


@dataclass(frozen=True)
class ChangedScript:
    """A script of an old save that cannot simply go on in the new game."""

    script: str
    """Where it is defined, or the entity and method that it runs."""
    outcome: ScriptOutcome


@dataclass(frozen=True)
class OldSave:
    file: str
    id: int | None
    """None for an export file."""
    title: str
    game_version: str
    loads: bool
    outlook: Outlook | None = None
    notices: Sequence[str] = ()
    errors: Sequence[str] = ()
    """The script errors that play can meet from it."""
    scripts: Sequence[ChangedScript] = ()


@dataclass
class Report:
    findings: list[Finding] = field(default_factory=list)
    rooms: int = 0
    commands: int = 0
    saves_compared: int = 0
    changed_tables: list[ChangedTable] = field(default_factory=list)
    old_saves: list[OldSave] = field(default_factory=list)

    def add(self, finding: Finding) -> None:
        """Keeps only the first sight of each fault."""
        places = [known.place for known in self.findings if known.message == finding.message]
        if not places or (finding.place and finding.place not in places):
            self.findings.append(finding)

    def count(self, *kinds: str) -> int:
        return sum(finding.kind in kinds for finding in self.findings)
