"""A folder that a game can read from and never leave."""

import errno
import os
import unicodedata
from functools import reduce
from pathlib import Path, PurePosixPath, PureWindowsPath

from moonkeep.core.errors import GameError, did_you_mean

MAX_FILE_BYTES = 64 * 2**20


class Folder:
    def __init__(self, root: Path, *also: Path) -> None:
        """Names start from `root`, and may lead into the folders in `also` too."""
        self.root = root.resolve()
        self.reach = [self.root, *(folder.resolve() for folder in also)]
        self._assets: dict[str, Path] = {}
        self.language = ""
        """Files in the folder of this name replace the others, for `asset` and `read`."""

    def localised(self, name: str) -> str:
        """The name of the file that stands for this one in the player's language."""
        for language in dict.fromkeys([self.language, self.language.partition("_")[0]]):
            if language and os.path.isfile(self.root / language / name):  # noqa: PTH113
                return f"{language}/{name}"
        return name

    def locate(self, name: str) -> Path | None:
        """The path that `name` means, or None if it leads outside, by `..`, a root or a link."""
        written = PureWindowsPath(name)  # reads both kinds of slash, and knows drives
        if written.anchor:
            return None
        try:
            path = reduce(_entry, written.parts, self.root).resolve()
        except (RuntimeError, ValueError):  # a loop of links, or a zero byte
            return None
        except OSError as error:
            if error.errno in (errno.EMFILE, errno.ENFILE):
                raise GameError(f"Cannot look for {name}: {error.strerror}.") from error
            return None
        return path if any(map(path.is_relative_to, self.reach)) else None

    def read(self, name: str) -> bytes | None:
        """The file's bytes, or None if the folder has no such file."""
        path = self.locate(self.localised(name))
        try:
            if path is None or not path.is_file():
                return None
            if path.stat().st_size > MAX_FILE_BYTES:
                raise GameError(f"{name} is larger than {MAX_FILE_BYTES // 2**20} MB.")
            return path.read_bytes()
        except OSError as error:
            raise GameError(f"Cannot read {name}: {error.strerror}.") from error

    def names_in(self, folder: str) -> list[str]:
        path = self.locate(folder)
        try:
            return sorted(os.listdir(path)) if path else []  # noqa: PTH208 (much quicker)
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            raise GameError(f"Cannot list {folder or self.root}: {error.strerror}.") from error

    def spelling_of(self, name: str) -> str | None:
        """Finds a file at the top in any letter case, so that all systems find it or none."""
        return next((it for it in self.names_in("") if it.lower() == name), None)

    def asset(self, name: str) -> Path:
        """The file to show or play."""
        return self.source_asset(self.localised(name))

    def source_asset(self, name: str) -> Path:
        """The file called exactly `name`, so that a game works where letter case matters too."""
        # Every new VM asks again, and finding one takes a listing of each folder on its way.
        if name not in self._assets or not self._assets[name].is_file():
            self._assets[name] = self._find_asset(name)
        return self._assets[name]

    def _find_asset(self, name: str) -> Path:
        path = self.locate(name)
        if path is None:
            raise GameError(f'the asset "{name}" is outside the game\'s {self.root.name} folder.')
        parts = PurePosixPath(name).parts
        spelt_right = all(
            composed(part) in map(composed, self.names_in("/".join(parts[:depth])))
            for depth, part in enumerate(parts)
        )
        if spelt_right and path.is_file():
            return path
        known = [composed(it.relative_to(self.root).as_posix()) for it in self.root.rglob("*.*")]
        case_only = any(other.casefold() == composed(name).casefold() for other in known)
        why = " Its letter case differs, which works on some systems only." if case_only else ""
        advice = did_you_mean(name, known) or f" Put it in the {self.root.name} folder."
        if len(parts) > 1 and parts[0] == self.root.name:
            advice = f' Names start inside that folder: write "{"/".join(parts[1:])}".'
        raise GameError(f'no asset "{name}".{why}{advice}')


def composed(name: str) -> str:
    """macOS may store "é" as "e" and an accent. It is the same name."""
    return unicodedata.normalize("NFC", name)


def _entry(folder: Path, name: str) -> Path:
    if name.isascii() or os.path.lexists(folder / name) or not folder.is_dir():
        return folder / name
    alike = (entry for entry in sorted(folder.iterdir()) if composed(entry.name) == composed(name))
    return next(alike, folder / name)
