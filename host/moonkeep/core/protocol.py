"""What the host asks of any kind's driver, and what it gets back. base/host.lua is the other end.

A kind or a tool declares its own requests beside the code that sends them.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar, dataclass_transform

from moonkeep.core import history
from moonkeep.core.events import Event

Answer = TypeVar("Answer")
Progress = Callable[[int, int], None]

LONGEST_LINE = 2**16
LINE_TOO_LONG = f"That line has over {LONGEST_LINE:,} characters, so it was passed over."


@dataclass_transform()
class Request(Generic[Answer]):
    """A subclass lists the arguments as fields. Lua knows `SkipLine` as `skip_line`."""

    do: ClassVar[str]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.do = re.sub("(?<=.)(?=[A-Z])", "_", cls.__name__).lower()
        dataclass(cls)

    @property
    def command(self) -> str | None:
        """The player's words for it, to report with a script error."""
        return None


@dataclass(frozen=True)
class Launch:
    """What a driver is told as its VM begins."""

    config: Any
    save_version: int
    seed: int
    imported: bool
    time: int | None
    megabytes: int
    """The most memory that the game may use."""
    dev: bool
    tool: str | None
    """A module of lua/moonkeep/tools, which adds requests."""
    excused: list[str]
    """Script errors that the player has seen and gone back from. A background script that fails
    with one again is dropped, so that play can go on."""


class Start(Request[None]):
    """Runs the game's files, and goes to `moment`. With none, it is a new game."""

    moment: Any
    drop: bool
    """Gives up the scripts that cannot go on, where it would have diverged."""


class Migrate(Request[Any]):
    """Runs the game's migrations, tells the changed rows and steps, and answers with the moment."""

    moment: Any
    since: int
    sample: list[str] | None = None
    """Kinds and names, in twos. `save:each` then passes over other rows that nothing asked for."""


class Type(Request[None]):
    """Plays a text command to its end, or holds it after `hold` actions."""

    text: str
    hold: int | None = None
    begin_only: bool = False
    """Leaves the rest to `Advance`."""

    @property
    def command(self) -> str:
        return self.text


class Resume(Request[None]):
    """Goes on from a hold, a load or a new game, as `Type` would have."""

    hold: int | None = None


class Wait(Request[None]):
    """Lets game time pass at once, as a turn."""

    ms: int


class Advance(Request[None]):
    """Moves the clock on by the time that has passed in the window."""

    ms: int


class Pace(Request[None]):
    """Sets the player's text speed. 1 is normal."""

    speed: float


class View(Request[dict[str, Any]]):
    """What there is to see, in the kind's own terms."""


@dataclass(frozen=True)
class Status:
    """Where the game stands, as its driver last said."""

    room: str = ""
    at_rest: bool = False
    """The rows alone describe it, with no journal."""
    in_turn: bool = False
    """The player's last command is still playing out."""
    held: bool = False
    """A text command stopped at its `hold`, and `Resume` goes on."""
    ended: str | None = None
    """"won" or "lost", or "over" for a ported game."""
    doomed: bool = False
    """The game is lost, though its last lines may still be playing."""
    no_saving: str | None = None
    """Why saving is off."""
    next_wake: int | None = None
    """Game milliseconds until something is due."""
    moment: Any = None
    """What a load needs beside rows and journal. Only the driver reads it."""


@dataclass
class Reply:
    events: list[Event] = field(default_factory=list)
    record: list[history.Item] = field(default_factory=list)
    """Journal steps and changed rows, in the order in which they happened."""
    status: Status = field(default_factory=Status)
    answer: Any = None

    @property
    def rows(self) -> history.Changes:
        """The last word on each row that it told."""
        told = (item for item in self.record if isinstance(item, dict))
        return {key: data for changes in told for key, data in changes.items()}
