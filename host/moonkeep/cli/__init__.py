"""The `moonkeep` command."""

import io
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from moonkeep.cli import build, check, new, play, saves, solve, translate
from moonkeep.core import signals
from moonkeep.core.errors import MoonkeepError
from moonkeep.core.messages import tr_message
from moonkeep.core.printable import printable
from moonkeep_db import StoreError

app = typer.Typer(
    help="Plays adventure games written in Lua, with saves that work at any moment.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(play.demo)
app.command()(play.play)
app.command()(new.new)
app.command()(check.check)
app.command()(solve.solve)
app.command()(translate.translate)
app.command()(translate.script)
app.command()(build.build)
app.add_typer(saves.app, name="saves")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib import metadata  # slow to import

        print("moonkeep", metadata.version("moonkeep"))
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Declares the options that come before any command."""


def main() -> None:
    _prepare_streams()
    signals.interrupt_on_stop()
    try:
        app(prog_name="moonkeep")
    except (MoonkeepError, StoreError) as error:
        sys.exit(printable(tr_message(str(error)), keep="\n\t"))
    except OSError as error:
        # Output that could not be written would be tried again at exit.
        with suppress(OSError):
            sys.stdout.close()
        place = f" ({error.filename})" if error.filename else ""
        sys.exit(printable(f"Could not go on: {error.strerror or error}{place}."))


def _prepare_streams() -> None:
    """Pipes and files get UTF-8. Windows would give them a code page that lacks most letters."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115 (open until exit)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
