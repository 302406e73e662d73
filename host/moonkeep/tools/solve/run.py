"""States, moves, and what happened when one was played in the other.

A cell is one saved field, named by its entity and keys with tabs between them. Its value is a
token: the JSON of a plain value, or else text that begins with "<".
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from moonkeep.core.history import Snapshot

Cells = Mapping[str, str]

# A command that is typed this long before a timer is still under way when it fires.
EVE_MS = 100
# These can be supposed as cells are: seconds added to the time of day, and ms to all that is due.
CLOCK, RESPITE = "clock", "respite"
_PROFILE = 'engine story\t["profile '


class Move(NamedTuple):
    id: str
    """The same in every state, where the line may not be."""
    line: str | None = None
    """What to type. None for the opening."""
    label: str | None = None
    """A dialogue option's text."""
    once: str | None = None
    """The cell that says that a once-only option is used up."""
    awaits: tuple[str, str] | None = None
    """The cell and token of a Happening. How long that takes is known once it has been played."""

    @property
    def is_idle(self) -> bool:
        """Whether it only lets time pass."""
        return (self.line or "").startswith("/wait")

    @property
    def is_wait(self) -> bool:
        """Whether it waits for whatever is due next."""
        return self.id.startswith("wait ")

    @property
    def is_eve(self) -> bool:
        """Whether it waits until just before a timer."""
        return self.id.startswith("eve ")

    def lasting(self, ms: int) -> "Move":
        return self._replace(line="/wait " + f"{ms / 1000:.3f}".rstrip("0").removesuffix("."))


OPENING = Move("opening")
LINGER = Move("linger", "/wait 60")
"""On offer wherever there are ambient scripts."""
LOOK_AHEAD = Move("look ahead", "/wait")
"""Shows what they will do, and leads to no state."""


class Happening(NamedTuple):
    """An ambient script's write to a cell, or with no cell, the story that it started."""

    room: str
    cell: str
    token: str
    old: str


class Due(NamedTuple):
    """A timer, or the action of a script that runs beside the player."""

    name: str
    ms: int
    timer: bool


class Roll(NamedTuple):
    low: float
    high: float
    value: float
    whole: bool
    place: str


@dataclass(frozen=True, eq=False)
class State:
    snapshot: Snapshot | None
    cells: Cells = field(default_factory=dict)
    """Those that have changed since the search began."""
    room: str = ""
    scripts: str = ""
    """Where the live ones stand."""
    opaque: Mapping[str, str] = field(default_factory=dict)
    """What cells do not cover: shared and raw rows, by name."""
    due: tuple[Due, ...] = ()
    commands: tuple[Move, ...] = (OPENING,)
    ended: str | None = None
    idle: int = 0
    """Milliseconds that have passed since the snapshot, with nothing falling due."""

    @property
    def moves(self) -> tuple[Move, ...]:
        """Waiting for whatever is next, or until just before it, and then the commands."""
        if not self.due or self.ended:
            return self.commands
        name, ms, timer = self.due[0]
        waits = [Move(f"wait {name}").lasting(ms)]
        if timer and ms > EVE_MS:
            waits.append(Move(f"eve {name}").lasting(ms - EVE_MS))
        return (*waits, *self.commands)

    def on_the_eve(self) -> "State":
        """This state just before its first timer fires."""
        idle = self.due[0].ms - EVE_MS
        return replace(self, due=sooner(self.due, idle), idle=idle)


@dataclass(frozen=True, eq=False)
class Run:
    move: Move
    after: State | None = None
    """None if it failed, or what it awaited did not happen."""
    error: str | None = None
    ms: int = 0
    """How much game time it took."""
    effort: int = 0
    """How much of that the command spent on anything but speech."""
    reads: Cells = field(default_factory=dict)
    touched: frozenset[str] = frozenset({""})
    """Every cell that it depends on or wrote. A name may be a prefix: see `is_prefix`."""
    counted: frozenset[str] = frozenset()
    """The cells that it added to."""
    limits: Mapping[str, list[int]] = field(default_factory=dict)
    """The numbers with which it compared each cell. Such a use is not among the `reads`."""
    changes: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    glimpsed: tuple[tuple[str, str, str], ...] = ()
    """Cell, new and old value for each write of a script that the window lets the player outrun."""
    happenings: tuple[Happening, ...] = ()
    strays: Mapping[str, str] = field(default_factory=dict)
    """Live ambient scripts that no `setup` started: by where the function is, where the call is."""
    rolls: tuple[Roll, ...] = ()
    marks: frozenset[str] = frozenset()
    """What it reached, by the catalogue's names."""
    remarks: Mapping[str, str] = field(default_factory=dict)
    """Ways in which it went beyond what the search follows, each with a detail."""

    @property
    def fault(self) -> str:
        """Its error, less any numbers after the file and line."""
        place, _, message = (self.error or "").partition(": ")
        return place + re.sub(r"\d+", "", message)

    @property
    def throw(self) -> tuple[float, ...]:
        return tuple(roll.value for roll in self.rolls)


def sooner(due: tuple[Due, ...], ms: int) -> tuple[Due, ...]:
    return tuple(it._replace(ms=it.ms - ms) for it in due)


def is_prefix(name: str) -> bool:
    """Whether a name stands for every cell whose name begins with it."""
    return name[-1:] in ("", " ", "\t")


def readable(cell: str) -> str:
    """As in `thing quay/door: knocks`."""
    if cell.startswith(_PROFILE):
        return f'profile "{cell.removeprefix(_PROFILE)}'
    owner, *keys = cell.split("\t")
    path = "".join(f"{key}]" if key.startswith("[") else f".{key}" for key in keys)
    return f"{owner}: {path.removeprefix('.')}" if keys else owner
