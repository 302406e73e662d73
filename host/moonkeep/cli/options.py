"""The arguments and options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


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
