"""Works out a terminal game's entry file, and the folder that it runs from."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from moonkeep.core.errors import GameError
from moonkeep.core.files import Folder
from moonkeep.kinds.terminal.program import DEFAULT_PATH, MAX_FILES, Program

LEVELS_DOWN, LEVELS_UP, CHOICES_LISTED = 3, 2, 20
NOT_THE_GAME = ("__macosx", "lua_modules", "node_modules", "spec", "test", "tests")
INSTALLED = [Path(prefix, "share/lua") for prefix in ("/usr/local", "/opt/homebrew", "/usr")]
PARTS = ("bin", "demo", "demos", "example", "examples", "lua", "samples", "source", "src")


def lua_files(folder: Path) -> list[Path]:
    """Those near its top, the nearest first. macOS leaves a `._` twin of each, which is no Lua."""

    def search() -> Iterator[Path]:
        level = [folder]
        for _ in range(LEVELS_DOWN + 1):
            listings = [listing for inner in level for listing in islice(os.walk(inner), 1)]
            level = []
            for inner, folders, names in listings[:MAX_FILES]:
                files = (Path(inner, name) for name in sorted(names) if not name.startswith("."))
                yield from (file for file in files if file.suffix.lower() == ".lua")
                inside = (Path(inner, name) for name in sorted(folders) if _may_hold_the_game(name))
                level += [path for path in inside if not path.is_symlink()]

    return list(islice(search(), MAX_FILES))


def _may_hold_the_game(folder: str) -> bool:
    return not folder.startswith(".") and folder.lower() not in NOT_THE_GAME


def find_entry(home: Path, prelude: Path | None) -> Path:
    """main.lua, or else the one program that reads the keyboard and that no other file loads."""
    if (home / "main.lua").is_file():
        return home / "main.lua"
    files = [file for file in lua_files(home) if file != prelude]
    if not files:
        raise GameError(f"{home} is not a game: it has no Lua file.")
    layouts = {file: find_root(file, home, home) for file in files}
    loaded = {
        layout.files.locate(name)
        for layout in layouts.values()
        for name in list(layout.program.scripts)[1:]
    }
    programs = [file for file in files if file not in loaded] or files
    mains = [file for file in programs if file.name.lower() == "main.lua"]
    playable = [file for file in programs if layouts[file].program.reads_input]
    on_top = [file for file in programs if file.parent == home]
    is_alone = [file for file in files if file.parent == home] == on_top[:1]
    if on_top and is_alone and layouts[on_top[0]].program.may_read_input:
        return on_top[0]
    choices = playable or mains or on_top or programs
    outermost = [it for it in mains if all(file.is_relative_to(it.parent) for file in choices)]
    for plain in (mains, on_top, outermost, choices):
        if len(found := [file for file in choices if file in plain]) == 1:
            return found[0]
    listed = "".join(f"\n  {file}" for file in choices[:CHOICES_LISTED])
    more = f"\n  and {len(choices) - CHOICES_LISTED} more" * (len(choices) > CHOICES_LISTED)
    raise GameError(
        f'{home} has no main.lua. Name the file to run, or put entry = "FILE" in a game.toml '
        f"there. It may be one of these:{listed}{more}"
    )


class _Reach(Folder):
    """All of the game's own folder, and of the project around it only the Lua files."""

    def __init__(self, root: Path, home: Path, project: Path) -> None:
        super().__init__(root, home, project)
        self._home, self._project = home, project

    def locate(self, name: str) -> Path | None:
        path = super().locate(name)
        if path is None or path.is_relative_to(self._home):
            return path
        return path if path.suffix == ".lua" and path.is_relative_to(self._project) else None


@dataclass(frozen=True)
class Layout:
    files: Folder
    program: Program
    path: Sequence[str] = ()
    """What to add to `package.path`."""
    choices: Sequence[Path] = ()
    """Folders that each hold a module that is missing."""


def layout_at(
    files: Folder, entry: Path, prelude: Path | None = None, path: Sequence[str] = ()
) -> Layout:
    starts = [_relative(file, files.root) for file in (entry, prelude) if file]
    return Layout(files, Program(files, starts, path), path)


def find_root(
    entry: Path, home: Path, project: Path, prelude: Path | None = None, is_guess: bool = False
) -> Layout:
    """The entry file's folder, unless the program cannot run from there and can from another."""
    usual = layout_at(Folder(entry.parent, home), entry, prelude)
    if not usual.program.missing:
        # An entry file that nobody named may be meant to run from a folder above its own.
        above = (root for root in entry.parents[1:] if is_guess and root.is_relative_to(home))
        others = [layout_at(Folder(root, home), entry, prelude) for root in above]
        return max([usual, *others], key=_fit)
    highest = max(len(entry.relative_to(project).parts), LEVELS_UP + 1)
    tried = [
        layout_at(_Reach(root, home, reach), entry, prelude)
        for reach in dict.fromkeys((home, project))
        for root in entry.parents[:highest]
    ]
    best = max([usual, *tried], key=_fit)
    wanted = next((it for it in best.program.missing if it.is_module), None)
    if wanted is None:
        return best
    holders = dict.fromkeys(
        Path(file.as_posix().removesuffix(name[1:]))
        for file in lua_files(project)
        for name in wanted.names(DEFAULT_PATH)
        if file.as_posix().endswith(name[1:]) and file != entry
    )
    if len(holders) != 1:
        return Layout(best.files, best.program, choices=list(holders))
    lead = _relative(next(iter(holders)), best.files.root)
    path = [lead + template[1:] for template in DEFAULT_PATH]
    return layout_at(_Reach(best.files.root, home, project), entry, prelude, path)


def _fit(layout: Layout) -> tuple[bool, int]:
    return not layout.program.missing, layout.program.files_found


def project_around(home: Path) -> Path:
    """The folder that `home` is plainly a part of, as `src` or `examples/cave` is, or itself."""
    for part in (home, *home.parents)[:LEVELS_UP]:
        if (part / ".git").exists() or Path.home().is_relative_to(part.parent):
            break
        if part.name.lower() in PARTS or (part.parent / ".git").exists():
            return part.parent
    return home


def installed_modules(program: Program, version: str) -> list[Folder]:
    """The folders where stock Lua would find modules that the program lacks, such as Penlight."""
    names = [name for it in program.missing if it.is_module for name in it.names(DEFAULT_PATH)]
    # Debian links each version's files to those of another.
    folders = (Folder(place / version, place) for place in INSTALLED)
    return [folder for folder in folders if any(folder.read(name) for name in names)]


def _relative(path: Path, root: Path) -> str:
    return Path(os.path.relpath(path, root)).as_posix()
