"""The kinds of game, and which of them a path is."""

import os
import stat
from dataclasses import replace
from pathlib import Path

from moonkeep.core.archive import Unpacked
from moonkeep.core.errors import GameError, did_you_mean
from moonkeep.core.game import Game, Kind, Options
from moonkeep.core.nesting import game_folder
from moonkeep.kinds import instead, kit, terminal

# The first to take a path opens it. Any Lua file may be a terminal game, so that comes last.
KINDS: list[Kind] = [
    kit.Kit(),
    instead.Instead(),
    terminal.Terminal(),
]


def open_game(path: str | os.PathLike[str], options: Options | None = None) -> Game:
    """The game in a folder, a file or a zip. Raises GameError, which says what is wrong with it."""
    try:
        return _open(Path(path), options or Options())
    except OSError as error:
        raise GameError(f'Could not open the game at "{path}": {error.strerror}.') from error


def _open(path: Path, options: Options) -> Game:
    try:
        is_file = stat.S_ISREG(path.stat().st_mode)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        beside = (entry.name for entry in path.parent.glob("*"))
        near = did_you_mean(path.name, beside)
        raise GameError(f'There is no game at "{path}".{near}') from None
    if is_file and path.suffix.lower() == ".zip":
        return _open_zip(path, options)
    return _open_at(path, options) if is_file else _open_in(path, options, "Play one of them.")


def _open_at(path: Path, options: Options, last: Path | None = None) -> Game:
    tries = (kind.open(last if last and kind is KINDS[-1] else path, options) for kind in KINDS)
    return next(filter(None, tries))


def _open_in(top: Path, options: Options, advice: str) -> Game:
    folder = game_folder(top, advice) or top
    # With no game.toml, the last kind finds its own way from the top.
    return _open_at(folder, options, None if (folder / "game.toml").is_file() else top)


def _open_zip(path: Path, options: Options) -> Game:
    copy = Unpacked(path)
    # A terminal game's --root names a folder inside the zip.
    root = options.root and copy.top() / options.root
    options = replace(options, root=root, archive=path.resolve())
    try:
        game = _open_in(copy.top(), options, "Unpack it, and play one.")
        return replace(game, path=path, unpacked=copy)
    except GameError as error:
        copy.remove()
        raise GameError(str(error).replace(str(copy.root), str(path))) from error
