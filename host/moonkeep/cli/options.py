"""The arguments and options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class LuaVersion(StrEnum):
    OLD = "5.1"
    NEW = "5.4"


GameArgument = Annotated[Path, typer.Argument(help="The game's folder, Lua file or zip.")]
SavesOption = Annotated[
    Path | None, typer.Option("--saves", metavar="FILE", help="Use this save file.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
SeedOption = Annotated[
    int | None,
    typer.Option(metavar="N", min=-(2**53), max=2**53, help="Fix a new game's dice and clock."),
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
