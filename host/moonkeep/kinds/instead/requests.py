"""What the window asks of an INSTEAD game."""

from typing import Any

from moonkeep.core.protocol import Request


class Move(Request[None]):
    move: dict[str, Any]
    """One of those in lua/moonkeep/instead/moves.lua."""
