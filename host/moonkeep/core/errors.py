"""What can go wrong, each with a message that is fit to show as it is."""

import difflib
from collections.abc import Iterable, Sequence

from moonkeep.core.events import Event


class MoonkeepError(Exception):
    """Any failure that is reported by its message, with no traceback."""


class GameError(MoonkeepError):
    """The game's folder, game.toml or an asset is missing or wrong."""


class SaveError(MoonkeepError):
    """A save, load or undo was refused. Nothing changed."""


class ScriptError(MoonkeepError):
    """The game's Lua failed or was stopped. `events` is what it said first.

    `category` is "script", or the one that Lua gave to `host.fail`.
    """

    def __init__(self, message: str, events: Sequence[Event] = (), category: str = "script"):
        super().__init__(message)
        self.events, self.category = list(events), category


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or nothing when none is near."""
    by_folded = {candidate.casefold(): candidate for candidate in known}
    nearest = difflib.get_close_matches(name.casefold(), by_folded, n=1)
    return f' Did you mean "{by_folded[nearest[0]]}"?' if nearest else ""
