"""Finding out what a folder or a file is, before any of its Lua runs."""

from moonkeep.game.description import Game, Options
from moonkeep.game.opening import open_game

__all__ = ["Game", "Options", "open_game"]
