"""The game's folders as a check reads them."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from moonkeep.core.files import Folder
from moonkeep.core.game import Game


class _FolderReadOnce(Folder):
    """A check starts many VMs, and each asks for the game's files again."""

    def __init__(self, root: Path) -> None:
        super().__init__(root)
        self._read, self._names_in = cache(Folder(root).read), cache(Folder(root).names_in)

    def read(self, name: str) -> bytes | None:
        return self._read(name)

    def names_in(self, folder: str) -> list[str]:
        return self._names_in(folder)


def reading_files_once(game: Game) -> Game:
    """For a kit game."""
    return replace(game, folders={"game": _FolderReadOnce(game.folders["game"].root)})


class NotingFolder(Folder):
    def __init__(self, root: Path) -> None:
        super().__init__(root)
        self.asked: set[str] = set()

    def asset(self, name: str) -> Path:
        self.asked.add(name)
        return super().asset(name)


def noting_assets(game: Game) -> Game:
    """The same game, which keeps the names that its code builds as it runs."""
    return replace(game, assets=NotingFolder(game.assets.root)) if game.kind.inspectable else game
