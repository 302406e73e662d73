"""Tells the kinds of game apart."""

import os
from pathlib import Path

from moonkeep.core.errors import GameError, did_you_mean
from moonkeep.core.game import Game, Options
from moonkeep.kinds.instead.opening import is_instead_game, open_instead_game
from moonkeep.kinds.kit.opening import is_kit_game, open_kit_game
from moonkeep.kinds.terminal.opening import open_terminal_game


def open_game(path: str | os.PathLike[str], options: Options | None = None) -> Game:
    """The game in a folder or a file. Raises GameError, which says what is wrong with it."""
    try:
        return _open(Path(path), options or Options())
    except OSError as error:
        raise GameError(f'Could not open the game at "{path}": {error.strerror}.') from error


def _open(path: Path, options: Options) -> Game:
    if not path.exists():
        beside = (entry.name for entry in path.parent.glob("*"))
        raise GameError(f'There is no game at "{path}".{did_you_mean(path.name, beside)}')
    folder = path.parent if path.name in ("main.lua", "game.toml") else path
    if folder.is_dir() and is_kit_game(folder):
        return open_kit_game(folder, options)
    if is_instead_game(path):
        return open_instead_game(path, options)
    return open_terminal_game(path, options)
