"""Finds a game that lies inside a download, such as in `game` beside `docs`."""

import os
from collections.abc import Iterator
from pathlib import Path

from moonkeep.core.errors import GameError

LEVELS_DOWN, GAMES_LISTED = 4, 10
# The files that show where a game's folder is, the surest first.
_SIGNS = (("game.toml", "main3.lua"), ("main.lua",))


def game_folder(top: Path, advice: str) -> Path | None:
    """The one folder that plainly holds the game. `advice` is for when there are several."""
    folders = dict(_outermost_with_code(top))
    for signs in _SIGNS:
        found = [it for it, names in folders.items() if not names.isdisjoint(signs)]
        depth = min((len(it.parts) for it in found), default=0)
        nearest = sorted(it for it in found if len(it.parts) == depth)
        if len(nearest) == 1:
            return nearest[0]
        if nearest and signs is _SIGNS[0]:
            names = ", ".join(it.relative_to(top).as_posix() for it in nearest[:GAMES_LISTED])
            raise GameError(f"{top} holds several games: {names}. {advice}")
    return None


def _outermost_with_code(top: Path) -> Iterator[tuple[Path, set[str]]]:
    for folder, subfolders, files in os.walk(top):
        names = {name for name in files if not name.startswith(".")}
        has_code = any(name == "game.toml" or name.lower().endswith(".lua") for name in names)
        if has_code:
            yield Path(folder), names
        is_last = has_code or len(Path(folder).relative_to(top).parts) == LEVELS_DOWN
        subfolders[:] = [] if is_last else [it for it in subfolders if not it.startswith(".")]
