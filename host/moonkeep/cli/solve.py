"""`moonkeep solve`."""

import json
from pathlib import Path
from typing import Annotated

import platformdirs
import typer

from moonkeep.cli.options import GameArgument, JsonOption
from moonkeep.cli.reporting import progress_bar
from moonkeep.core.game import Game
from moonkeep.core.printable import printable
from moonkeep.kinds.registry import open_game

SecondsOption = Annotated[
    int, typer.Option(metavar="N", min=1, max=10**9, help="Stop searching after this long.")
]
StatesOption = Annotated[
    int, typer.Option(metavar="N", min=1, help="Stop searching after this many states.")
]
ChartOption = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        dir_okay=False,
        help="Write the puzzle chart to this .svg or .dot file, not to your cache folder.",
    ),
]


def solve(
    game: GameArgument,
    seconds: SecondsOption = 300,
    states: StatesOption = 50_000,
    chart: ChartOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find a game's walkthrough and its dead ends."""
    # Every other command starts sooner without these.
    from moonkeep.cli import solve_report as report
    from moonkeep.tools.solve import solver
    from moonkeep.tools.solve.chart import write_chart

    if chart and chart.suffix.lower() not in (".svg", ".dot"):
        raise typer.BadParameter("its name must end in .svg or .dot.", param_hint="--chart")
    if chart and not chart.parent.is_dir():
        raise typer.BadParameter(f"there is no folder {chart.parent}.", param_hint="--chart")
    opened = open_game(game)
    with progress_bar() as progress:
        solution = solver.solve(
            opened,
            solver.Bounds(seconds, states),
            lambda played, most: progress("Playing states", played, max(played, most)),
        )
    drawn = None
    if solution.steps:
        drawn = write_chart(opened.title, solution.steps, chart or _usual_chart(opened))
    if as_json:
        typer.echo(json.dumps(report.as_data(solution, drawn), indent=2))
    else:
        typer.echo("\n".join(printable(it, keep="\n") for it in report.as_lines(solution, drawn)))
    raise typer.Exit(0 if solution.is_clean else 1)


def _usual_chart(game: Game) -> Path:
    return platformdirs.user_cache_path("moonkeep", appauthor=False) / f"{game.id}-puzzles.svg"
