"""The arguments and options that several commands share, and how they are taken."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from moonkeep.core.game import Game
from moonkeep.core.printable import printable
from moonkeep_db import Store


class LuaVersion(StrEnum):
    OLD = "5.1"
    NEW = "5.4"


def _exact_in_lua(seed: int | None) -> int | None:
    if abs(seed or 0) > 2**53:
        raise typer.BadParameter("give a number of 15 digits or fewer.")
    return seed


GameArgument = Annotated[
    Path, typer.Argument(metavar="GAME", help="The game's folder, Lua file or zip.")
]
ArgsArgument = Annotated[
    list[str] | None, typer.Argument(metavar="-- ARGS", help="A terminal game's arguments.")
]
SavesOption = Annotated[
    Path | None, typer.Option("--saves", metavar="FILE", help="Use this save file.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
SeedOption = Annotated[
    int | None,
    typer.Option(metavar="N", callback=_exact_in_lua, help="Fix a new game's dice and clock."),
]
LuaOption = Annotated[LuaVersion | None, typer.Option(help="The Lua that a terminal game needs.")]
RootOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The folder that a terminal game runs from.")
]
SteadOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The folder of INSTEAD's Lua library.")
]
ModulesOption = Annotated[
    list[Path] | None,
    typer.Option(metavar="DIR", help="A folder of modules for a port. Repeatable."),
]


def refuse_stray(args: list[str] | None, game: Game) -> None:
    if args and not game.kind.takes_arguments:
        raise typer.BadParameter("only a terminal game takes arguments.", param_hint=repr(args[0]))


@contextmanager
def saves_of(game: Game, path: Path | None) -> Iterator[Store]:
    store = game.open_saves(path)
    try:
        yield store
    finally:
        store.close()
        # Closing writes what could not be written before, and no front is left to tell of it.
        for notice in store.notices:
            typer.echo(printable(notice, keep="\n\t"), err=True)
