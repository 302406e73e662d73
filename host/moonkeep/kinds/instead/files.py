"""The pictures, fonts and sounds that an INSTEAD game can name."""

from pathlib import Path, PureWindowsPath

from moonkeep.core.files import Folder

THEMES = "[themes]/"


class Assets(Folder):
    """A game's folder, and INSTEAD's own themes under names that begin with `THEMES`."""

    def __init__(self, game: Folder, themes: Path | None) -> None:
        super().__init__(game.root)
        self._game, self._themes = game, themes

    def locate(self, name: str) -> Path | None:
        if name.startswith(THEMES):
            # Debian's themes hold links to the system's fonts, so only the name is confined.
            inside = PureWindowsPath(name.removeprefix(THEMES))
            confined = self._themes and not inside.anchor and ".." not in inside.parts
            return self._themes.joinpath(*inside.parts) if self._themes and confined else None
        path = self._game.locate(name)
        return path if path is None or path.exists() else self._game.locate(self._respelt(name))

    def file(self, name: str) -> Path | None:
        try:
            path = self.locate(name)
            return path if path and path.is_file() else None
        except (OSError, ValueError):
            return None

    def _respelt(self, name: str) -> str:
        """Games that were made on Windows are careless of letter case."""
        found = "."
        for part in PureWindowsPath(name).parts:
            alike = (each for each in self._game.names_in(found) if each.lower() == part.lower())
            found += "/" + next(alike, part)
        return found
