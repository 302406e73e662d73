"""The Lua libraries that a port runs on, outside its own folder, and their licences."""

import shutil
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from moonkeep.core.game import Game
from moonkeep.kinds.instead.library import find_themes
from moonkeep.tools.build.game_files import library_files

_LICENCES = ("COPYING*", "COPYRIGHT*", "LICEN[SC]E*")


@dataclass(frozen=True)
class Library:
    folder: Path
    files: Sequence[Path]
    place: str | None = None
    """Its folder in a build. With none, it lies beside the game, as it does here."""
    option: Literal["stead", "modules"] | None = None
    """The option of `play` that must name that place."""

    def licences(self) -> Iterator[tuple[str, Path]]:
        """Those in it or just above it, and those of the Debian packages that installed it."""
        for folder in (*reversed(self.folder.parents[:2]), self.folder):
            for pattern in _LICENCES:
                yield from ((it.name, it) for it in folder.glob(pattern) if it.is_file())
        if shutil.which("dpkg-query"):
            linked = (path.resolve() for path in self.files if path.is_symlink())
            search = ["dpkg-query", "--search", str(self.folder), *map(str, linked)]
            for line in subprocess.run(search, capture_output=True, text=True).stdout.splitlines():
                for package in line.partition(": ")[0].split(", "):
                    name = package.partition(":")[0]
                    if (notice := Path("/usr/share/doc", name, "copyright")).is_file():
                        yield f"{name}.txt", notice


def libraries_of(game: Game, out: Path) -> Iterator[Library]:
    for number, (key, folder) in enumerate(game.folders.items()):
        if key == "game":
            continue
        root, files = folder.root, library_files(folder, out)
        if "modules" in key:
            yield Library(root, files, f"modules/{number}", "modules")
        elif "stead" in key:
            # As INSTEAD lays them out, since its themes are found from its library.
            yield Library(root, files, f"modules/instead/stead/{game.config['api']}", "stead")
            if themes := find_themes(root):
                pictures = sorted(filter(Path.is_file, themes.rglob("[!.]*")))
                yield Library(themes, pictures, "modules/instead/themes")
        else:
            yield Library(root, files)
