"""`moonkeep build`."""

from collections import Counter
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from moonkeep.cli.check import UNDER_WAY, print_report
from moonkeep.cli.options import (
    ArgsArgument,
    GameArgument,
    LuaOption,
    ModulesOption,
    RootOption,
    SteadOption,
    refuse_stray,
)
from moonkeep.cli.reporting import count, progress_bar
from moonkeep.core.errors import MoonkeepError
from moonkeep.core.game import Game, Options
from moonkeep.core.printable import printable
from moonkeep.kinds.registry import open_game


class System(StrEnum):
    LINUX = "linux"
    WINDOWS = "windows"
    MACOS = "macos"


SystemsOption = Annotated[
    list[System] | None,
    typer.Option(
        "--for",
        metavar="SYSTEM",
        case_sensitive=False,
        help="Build only for linux, windows or macos. Repeatable.",
    ),
]
OutOption = Annotated[
    Path, typer.Option(metavar="DIR", file_okay=False, help="The folder for the archives.")
]
NoCheckOption = Annotated[bool, typer.Option("--no-check", help="Build without running check.")]


def build(
    game: GameArgument,
    args: ArgsArgument = None,
    systems: SystemsOption = None,
    out: OutOption = Path("dist"),
    no_check: NoCheckOption = False,
    lua: LuaOption = None,
    root: RootOption = None,
    stead: SteadOption = None,
    modules: ModulesOption = None,
) -> None:
    """Make downloads that players run with no Python."""
    try:
        from moonkeep.tools.build.game_files import refuse_unportable
        from moonkeep.tools.build.packing import pack_game
        from moonkeep.tools.build.run import build_archive
        from moonkeep.tools.build.targets import TARGETS
    except ModuleNotFoundError as error:
        raise MoonkeepError(
            f"Building needs Moonkeep's build extra, and {error.name} is not installed. "
            'In Moonkeep\'s folder, run: pip install ".[build]"\n'
            'If you installed it from git, run: pip install "moonkeep[build] @ git+URL"'
        ) from error

    options = Options(lua, root, args or (), stead, modules or ())
    opened = open_game(game, options)
    refuse_stray(args, opened)
    packed = pack_game(opened, options, out.resolve())
    systems = list(dict.fromkeys(systems or System))
    for system in systems:
        refuse_unportable(packed.contents, system)
    if not no_check:
        _check(opened)
    for system in systems:
        with progress_bar() as progress:
            path = build_archive(opened, packed, TARGETS[system], out, progress)
        typer.echo(printable(f"Wrote {path} ({path.stat().st_size / 10**6:.1f} MB)."))
    for note in packed.notes:
        typer.echo(printable(note), err=True)


def _check(game: Game) -> None:
    from moonkeep.tools.check.run import check_game

    with progress_bar() as progress:
        report = check_game(game, progress=progress)
    if faults := [it for it in report.findings if it.kind not in UNDER_WAY]:
        print_report(replace(report, findings=faults))
        raise MoonkeepError("Nothing was built. Mend what check found, or pass --no-check.")
    if report.findings:
        tally = Counter(it.kind for it in report.findings)
        kinds = ", ".join(f"{number} {kind}" for kind, number in tally.items())
        typer.echo(
            f"Translations or voices are unfinished ({kinds}), which does not stop a build. "
            f"`moonkeep check` gives the {count(tally.total(), 'finding')}.",
            err=True,
        )
