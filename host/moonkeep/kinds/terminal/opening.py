"""Opens a Lua program that was written for a terminal."""

import os
from dataclasses import replace
from pathlib import Path

from moonkeep.core.errors import GameError, did_you_mean
from moonkeep.core.files import Folder
from moonkeep.core.game import Game, Kind, Options
from moonkeep.core.manifest import Manifest, read_manifest
from moonkeep.kinds.ported import module_folders
from moonkeep.kinds.terminal import dialect, naming
from moonkeep.kinds.terminal.finding import (
    find_entry,
    find_root,
    installed_modules,
    layout_at,
    project_around,
)

# Files with these names say nothing about their game, so its folder gives the title.
PLAIN_NAMES = ("main", "game", "init", "start", "run", "play")
UNSAID = Manifest(id="", title="", version="", lua="")
LOVE = (
    "{} is a LÖVE game, which Moonkeep cannot run as it is. To move it over, see "
    '"From LÖVE to the kit" in docs/love.md.'
)


def open_terminal_game(kind: Kind, path: Path, options: Options) -> Game:
    """`path` is the entry file, or a folder or game.toml that leads to it."""
    if path.suffix.lower() == ".love" and path.is_file():
        raise GameError(LOVE.format(path.name))
    home = (path if path.is_dir() else path.parent).resolve()
    given = _read_manifest(home)
    entry = None if path.is_dir() or path.name == "game.toml" else home / path.name
    if entry and given.entry and Folder(home).locate(given.entry) != entry.resolve():
        given = UNSAID
    prelude = _file_in(home, given.prelude, "prelude") if given.prelude else None
    is_guess = not (entry or given.entry)
    if entry is None:
        entry = _file_in(home, given.entry, "entry") if given.entry else find_entry(home, prelude)
    if is_guess and not (home / "game.toml").is_file() and entry.with_name("game.toml").is_file():
        return open_terminal_game(kind, entry, options)
    if options.root is None:
        layout = find_root(entry, home, project_around(home), prelude, is_guess)
    elif options.root.is_dir():
        _name_from(files := Folder(options.root, home), entry)
        layout = layout_at(files, entry, prelude)
    else:
        raise GameError(f'--root: there is no folder "{options.root}".')
    if dialect.is_for_love(layout.program):
        raise GameError(LOVE.format(home.name))
    manifest = replace(
        given,
        id=given.id or naming.automatic_id(home, entry),
        title=given.title or _title(home, entry),
        version=given.version or "0",
        lua=options.lua or given.lua or dialect.version_for(layout.program),
    )
    libraries = module_folders(options.modules) + installed_modules(layout.program, manifest.lua)
    modules = {f"modules{number}": it for number, it in enumerate(libraries, start=1)}
    config = {
        "entry": _name_from(layout.files, entry),
        "prelude": prelude and _name_from(layout.files, prelude),
        "args": list(options.args),
        "path": layout.path,
        "modules": list(modules),
        "roots": list(map(str, layout.choices)),
        "broken": [name for name, it in layout.program.scripts.items() if not it.versions],
        "platforms": dialect.platforms_of(layout.program),
    }
    saves_name = given.id or naming.saves_name(home, entry, options.archive)
    folders = {"game": layout.files, **modules}
    return Game(kind, path, manifest, folders, Folder(home), config, saves_name)


def _title(home: Path, entry: Path) -> str:
    if entry.stem.lower() not in PLAIN_NAMES:
        return entry.stem
    return home.parent.name if home.name.lower() == "src" else home.name


def _read_manifest(home: Path) -> Manifest:
    if (home / "game.toml").is_file():
        return read_manifest(home / "game.toml", id="", title="", version="", lua="")
    return UNSAID


def _file_in(home: Path, name: str, key: str) -> Path:
    folder = Folder(home)
    path = folder.locate(name)
    if path is None:
        raise GameError(f'game.toml: the {key} "{name}" is outside the game\'s folder.')
    if not path.is_file():
        near = did_you_mean(name, folder.names_in(""))
        raise GameError(f'game.toml: there is no {key} file "{name}".{near}')
    return path


def _name_from(files: Folder, path: Path) -> str:
    """The name by which a program that runs from the folder's root would know `path`."""
    try:
        name = Path(os.path.relpath(path, files.root)).as_posix()
    except ValueError as error:
        raise GameError(f"--root must be on the same drive as {path.name}.") from error
    if files.locate(name) is None:
        raise GameError(f"{path} is a link that leads outside its folder. Play its target.")
    return name
