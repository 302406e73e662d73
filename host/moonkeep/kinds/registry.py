"""The kinds of game, and which of them a path is."""

import os
from pathlib import Path

from moonkeep.core.errors import GameError, did_you_mean
from moonkeep.core.game import Game, Kind, Options
from moonkeep.kinds import instead, kit, terminal

# The first to take a path opens it. Any Lua file may be a terminal game, so that comes last.
KINDS: list[Kind] = [
    kit.Kit(),
    instead.Instead(),
    terminal.Terminal(),
]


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
    return next(filter(None, (kind.open(path, options) for kind in KINDS)))
