"""A game as it lies in a build: its files, its libraries, and how the launcher opens it."""

import os
import shutil
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from moonkeep.core.errors import GameError
from moonkeep.core.game import Game, Options
from moonkeep.core.launch import LAUNCH_FILE, BuiltGame
from moonkeep.kinds.registry import open_game
from moonkeep.tools.build.game_files import game_files, name_of
from moonkeep.tools.build.libraries import libraries_of
from moonkeep.tools.build.targets import BuildError, Contents, under


@dataclass(frozen=True)
class PackedGame:
    contents: Contents
    notes: list[str]
    """What its author should know before handing it out."""


def pack_game(game: Game, options: Options, out: Path) -> PackedGame:
    home, root = game.kind.home(game).root, game.folders["game"].root
    libraries = list(libraries_of(game, out))
    files = game_files(game, out) + [it for of in libraries if not of.place for it in of.files]
    common = Path(os.path.commonpath([home, root, *(path.parent for path in files)]))
    # A port takes its id and its title from the names of its folders.
    base = common.parent.parent if common.name.lower() == "src" else common.parent

    def packed(path: Path) -> str:
        return f"game/{name_of(path, base)}"

    contents: dict[str, bytes | Path] = {packed(path): path for path in files}
    notes = []
    for library in libraries:
        if library.place:
            contents |= under(
                library.place, {name_of(it, library.folder): it for it in library.files}
            )
        licences = dict(library.licences())
        contents |= under(f"licenses/{library.folder.name}", licences)
        if not licences:
            notes.append(f"The build holds {library.folder}, and found no licence for it.")
    if (game.saves_name or game.id) != game.id:
        notes.append(
            "Its saves are named after the folder that it was built from. So that every later "
            'version finds them, put an id in a game.toml beside it, such as id = "my-game".'
        )
    is_named_file = game.path.is_file() and not game.unpacked
    launch = BuiltGame(
        id=game.id,
        title=game.title,
        saves_name=game.saves_name or game.id,
        game=packed(home / game.path.name if is_named_file else home),
        lua=game.manifest.lua,
        args=list(options.args),
        root=packed(root) if options.root else None,
        stead=next((it.place for it in libraries if it.option == "stead"), None),
        modules=[it.place for it in libraries if it.place and it.option == "modules"],
    )
    launch = _opening_alike(game, contents, [launch, replace(launch, root=packed(root))])
    return PackedGame({**contents, LAUNCH_FILE: launch.encoded()}, notes)


def _opening_alike(game: Game, contents: Contents, launches: list[BuiltGame]) -> BuiltGame:
    """The first that opens a copy of the packed files as the same game."""

    def essence(it: Game) -> tuple[object, ...]:
        return it.kind, it.id, *map(it.config.get, ("entry", "path", "mounts"))

    problem = "It finds its modules in a way that only works here. Name their folder in --modules."
    with TemporaryDirectory(prefix="moonkeep-") as scratch:
        for name, source in contents.items():
            (copy := Path(scratch, name)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(str(source), copy)
        for launch in launches:
            try:
                if essence(open_game(*launch.opening(Path(scratch)))) == essence(game):
                    return launch
            except GameError as error:
                problem = str(error).replace(f"{scratch}{os.sep}", "")
    raise BuildError(f"The game would not open from its build. {problem}")
