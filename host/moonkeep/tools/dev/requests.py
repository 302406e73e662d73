"""What `--dev` asks of a game. lua/moonkeep/tools/inspector.lua serves these."""

from typing import Any

from moonkeep.core.protocol import Request


class Inspect(Request[list[dict[str, Any]]]):
    """The lines of the state's tree."""

    search: str
    toggled: dict[str, bool]


class Run(Request[None]):
    """Runs the author's Lua."""

    code: str


class Jump(Request[None]):
    """Moves the player."""

    room: str


class Time(Request[Any]):
    """The game time."""
