"""Finds what a game runs on: INSTEAD's Lua library, its themes, and modules."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from moonkeep.core.errors import GameError
from moonkeep.core.files import Folder
from moonkeep.kinds.ported import module_folders

_PARSER_FOLDERS = ("parser", "morph")


def find_library(api: str, named: Path | None) -> Path | None:
    places = [named] if named else _installations()
    candidates = (place / below for place in places for below in (f"stead/{api}", api, f"../{api}"))
    found = next((folder for folder in candidates if (folder / "stead.lua").is_file()), None)
    if named and not found:
        raise GameError(
            f'--stead: "{named}" has no {api}/stead.lua. '
            "Name INSTEAD's stead folder, which holds stead2 and stead3."
        )
    return found


def find_themes(library: Path | None) -> Path | None:
    places = [*(library.resolve().parents[1:2] if library else ()), *_installations()]
    found = (place / "themes" for place in places)
    return next((folder for folder in found if (folder / "default/theme.ini").is_file()), None)


def find_modules(game: Path, named: Sequence[Path]) -> dict[str, Folder]:
    """By the path under which Lua sees each folder."""
    folders = {f"[modules{n}]/": it for n, it in enumerate(module_folders(named), start=1)}
    # The parser's own games, and those of RE:INSTEAD, lie in a `games` folder beside it.
    top = game.parent.parent
    for home in (top, top / "stead3") if game.parent.name == "games" else ():
        if (home / "parser/mp.lua").is_file():
            return folders | {f"[beside]/{name}/": Folder(home / name) for name in _PARSER_FOLDERS}
    return folders


def _installations() -> Iterator[Path]:
    for prefix in ("/usr/share/games", "/usr/share", "/usr/local/share", "/opt/homebrew/share"):
        yield Path(prefix, "instead")
    yield Path("/Applications/Instead.app/Contents/Resources")
    for programs in filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)"))):
        # Older installers put it in the second.
        yield from (Path(programs, "INSTEAD"), Path(programs, "Games", "INSTEAD"))
