"""The Python names that every later release keeps. docs/commands.md says which parts of them."""

from moonkeep.core.errors import MoonkeepError
from moonkeep.core.events import Event
from moonkeep.core.playthrough import Playthrough
from moonkeep.kinds.registry import open_game
from moonkeep_db import StoreError

__all__ = ["Event", "MoonkeepError", "Playthrough", "StoreError", "open_game"]
