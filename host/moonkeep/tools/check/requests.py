"""What `check` asks of a game. lua/moonkeep/tools/checker.lua serves these."""

from typing import Any

from moonkeep.core.protocol import Request


class Outline(Request[dict[str, Any]]):
    """Runs every room's file, and outlines what the game declares."""


class LookUp(Request[None]):
    """Notes which of these names the game lacks."""

    names: list[Any]


class LostNames(Request[dict[str, Any]]):
    """Runs every room's file, and lists what is saved that none declares.

    That is `variables` and `fields`, and the words for the `others`.
    """


class Observe(Request[dict[str, Any]]):
    """What has come to light since the last time."""


class Functions(Request[list[dict[str, Any]]]):
    """The functions that play has stored, which a save leaves out."""


class Rebuilt(Request[dict[str, Any]]):
    """What a load has made of those."""

    items: list[dict[str, Any]]


class RunAhead(Request[list[dict[str, str]]]):
    """Runs the story scripts on, and tells of each whose record keeps growing."""


class SetUpAgain(Request[None]):
    """Runs the room's `setup` as a load does."""


class Idle(Request[None]):
    """Leaves the game alone."""

    seconds: int


class PassTime(Request[None]):
    """Moves the clock on, as part of a wait."""

    ms: int


class Visit(Request[None]):
    """Puts the player in a room."""

    room: str


class OpenRooms(Request[None]):
    """Runs every room's file."""


class Moves(Request[list[str]]):
    """The commands that can be given now."""


class ChangedTables(Request[list[dict[str, Any]] | None]):
    """The tables that play has changed in a terminal game."""


class Ambients(Request[list[dict[str, Any]]]):
    """The ambient scripts that are running."""
