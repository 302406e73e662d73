"""Opens a Lua program that was written for a terminal."""

import os
from dataclasses import replace
from pathlib import Path

from moonkeep.core.errors import GameError, did_you_mean
from moonkeep.core.files import Folder
from moonkeep.core.game import Game, Kind, Options
from moonkeep.core.manifest import Manifest, read_manifest
from moonkeep.kinds.terminal import naming

# Files with these names say nothing about their game, so its folder gives the title.
PLAIN_NAMES = ("main", "game", "init", "start", "run", "play")


def open_terminal_game(kind: Kind, path: Path, options: Options) -> Game:
    """`path` is the entry file, or a folder or game.toml that leads to it."""
    home = (path if path.is_dir() else path.parent).resolve()
    given = _read_manifest(home)
    if path.is_dir() or path.name == "game.toml":
        entry = _file_in(home, given.entry, "entry") if given.entry else _only_entry(home, given)
    else:
        entry = home / path.name
        if given.entry and Folder(home).locate(given.entry) != entry.resolve():
            given = Manifest(id="", title="", version="")
    root = (options.root or entry.parent).resolve()
    if not root.is_dir():
        raise GameError(f'--root: there is no folder "{options.root}".')
    files = Folder(root, home)
    config = {"entry": _name_from(files, entry), "args": list(options.args)}
    if given.prelude:
        config["prelude"] = _name_from(files, _file_in(home, given.prelude, "prelude"))
    manifest = replace(
        given,
        id=given.id or naming.automatic_id(home, entry),
        title=given.title or (home.name if entry.stem in PLAIN_NAMES else entry.stem),
        version=given.version or "0",
        lua=options.lua or given.lua,
    )
    saves_name = given.id or naming.saves_name(home, entry)
    return Game(kind, path, manifest, {"game": files}, Folder(home), config, saves_name)


def _read_manifest(home: Path) -> Manifest:
    if (home / "game.toml").is_file():
        return read_manifest(home / "game.toml", id="", title="", version="")
    return Manifest(id="", title="", version="")


def _file_in(home: Path, name: str, key: str) -> Path:
    folder = Folder(home)
    path = folder.locate(name)
    if path is None:
        raise GameError(f'game.toml: the {key} "{name}" is outside the game\'s folder.')
    if not path.is_file():
        near = did_you_mean(name, folder.names_in(""))
        raise GameError(f'game.toml: there is no {key} file "{name}".{near}')
    return path


def _only_entry(home: Path, given: Manifest) -> Path:
    names = Folder(home).names_in("")
    names = [name for name in names if name.lower().endswith(".lua") and name != given.prelude]
    if not names:
        raise GameError(f"{home} is not a game: it has no Lua file.")
    if "main.lua" not in names and len(names) > 1:
        raise GameError(
            f"{home} has no main.lua. Name the file to run, such as {home / names[0]}, "
            'or put entry = "FILE" in a game.toml there.'
        )
    return home / ("main.lua" if "main.lua" in names else names[0])


def _name_from(files: Folder, path: Path) -> str:
    """The name by which a program that runs from the folder's root would know `path`."""
    try:
        name = Path(os.path.relpath(path, files.root)).as_posix()
    except ValueError as error:
        raise GameError(f"--root must be on the same drive as {path.name}.") from error
    if files.locate(name) is None:
        raise GameError(f"{path} is a link that leads outside its folder. Play its target.")
    return name
