"""Notices when an author saves a file of their game, and takes the edit in."""

import os
import re
from contextlib import suppress
from pathlib import Path

from moonkeep.core.errors import ScriptError
from moonkeep.core.events import Event
from moonkeep.core.game import Game
from moonkeep.core.playthrough import Playthrough
from moonkeep.core.protocol import Request

Stamps = dict[Path, tuple[int, int, int]]
# Tiled rewrites its session whenever the view moves, and saves a map by way of "quay.tmj.AbCdEf".
_EDITORS_OWN = re.compile(r"(?is)[.#].*|.*~|.*\.(tiled-\w+|aseprite|ase|t[ms][jx]\.\w{6})")


class Compile(Request[str | None]):
    """The first syntax error in these files, if the driver looks for one."""

    files: list[str]


class Watcher:
    """Covers the game's Lua, settings, translations and assets, and not an editor's own files."""

    def __init__(self, game: Game) -> None:
        self._root, self._assets = game.folders["game"].root, game.assets.root
        self._stamps = self._look()

    def changes(self) -> list[Path]:
        """The files that were edited, added or removed since the last call."""
        before, self._stamps = self._stamps, self._look()
        return sorted({path for path, _ in before.items() ^ self._stamps.items()})

    def _look(self) -> Stamps:
        stamps: Stamps = {}
        for folder, subfolders, names in os.walk(self._root):
            subfolders[:] = [name for name in subfolders if not name.startswith(".")]
            for path in filter(self._matters, (Path(folder, name) for name in names)):
                # An editor may replace the file between the listing and this.
                with suppress(OSError):
                    stat = path.stat()
                    stamps[path] = stat.st_mtime_ns, stat.st_size, stat.st_ino
        return stamps

    def _matters(self, path: Path) -> bool:
        if _EDITORS_OWN.fullmatch(path.name):
            return False
        is_asset = self._assets != self._root and path.is_relative_to(self._assets)
        return is_asset or path.suffix.lower() in (".lua", ".toml", ".po")


def reload_edited(playthrough: Playthrough, changed: list[Path]) -> list[Event]:
    """Keeps the place. If the edited game is broken, the old one goes on."""
    game = playthrough.game.kind.reopen(playthrough.game)
    sources = [path for path in changed if path.suffix.lower() == ".lua" and path.is_file()]
    # A room's file runs only when it is needed, but its author wants to hear of a slip now.
    names = names_within(game.folders["game"].root, sources)
    if problem := playthrough.error is None and playthrough.ask(Compile(names)):
        raise ScriptError(problem)
    return playthrough.reload(game)


def names_within(folder: Path, paths: list[Path]) -> list[str]:
    return [path.relative_to(folder).as_posix() for path in paths if path.is_relative_to(folder)]
