"""The Python names that every later release keeps. docs/commands.md says which parts of them."""

from moonkeep.errors import MoonkeepError
from moonkeep.events import Event
from moonkeep.game import open_game
from moonkeep.playthrough import Playthrough
from moonkeep_db import StoreError

__all__ = ["Event", "MoonkeepError", "Playthrough", "StoreError", "open_game"]
