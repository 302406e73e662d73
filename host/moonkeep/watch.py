"""Notices when an author saves a file of their game."""

import os
from contextlib import suppress
from pathlib import Path

from moonkeep.game import Game

Stamps = dict[Path, tuple[int, int, int]]


class Watcher:
    """Covers the game's Lua, its game.toml and its assets, and not an editor's own files."""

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
        if path.name.startswith((".", "#")) or path.name.endswith("~"):
            return False
        is_asset = self._assets != self._root and path.is_relative_to(self._assets)
        return is_asset or path.suffix.lower() in (".lua", ".toml")
