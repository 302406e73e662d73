"""What `solve` asks of a game. lua/moonkeep/tools/solver.lua serves these."""

from typing import Any

from moonkeep.core.protocol import Request


class Explore(Request[None]):
    """Plays one move, and reports what it read and changed."""

    line: str | None
    awaits: Any
    looks_ahead: bool
    idle: Any
    rolls: tuple[float, ...]
    suppose: Any
    later: Any
    respite: int
    wander: bool


class Catalogue(Request[list[dict[str, str]]]):
    """All that the game declares."""


class Ambients(Request[list[dict[str, Any]]]):
    """The ambient scripts that are running."""
