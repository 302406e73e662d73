"""What the window asks of an INSTEAD game."""

from typing import Any

from moonkeep.core.protocol import Request


class Move(Request[None]):
    move: dict[str, Any]
    """One of those in lua/moonkeep/instead/moves.lua."""
    offer: int | None = None
    """Comes back as the view's `declined` if the game has no use for the move."""


class Point(Request[None]):
    """Where the pointer is, in the theme's pixels."""

    x: int
    y: int
    buttons: int
