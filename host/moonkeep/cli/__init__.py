"""The `moonkeep` command."""

import sys

import typer

from moonkeep.cli import check, new, play, saves, solve
from moonkeep.errors import MoonkeepError
from moonkeep.printable import printable
from moonkeep_db import StoreError

app = typer.Typer(
    help="Plays adventure games written in Lua, with saves that work at any moment.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(play.demo)
app.command()(play.play)
app.command()(new.new)
app.command()(check.check)
app.command()(solve.solve)
app.add_typer(saves.app, name="saves")


def main() -> None:
    try:
        app(prog_name="moonkeep")
    except (MoonkeepError, StoreError) as error:
        sys.exit(printable(str(error), keep="\n\t"))
