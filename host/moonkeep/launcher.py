"""What a built game's program runs: `moonkeep play`, for a player who may have no terminal.

It imports the rest only once it can report a failure, such as a file that is missing.
"""

import ctypes
import inspect
import io
import os
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

if TYPE_CHECKING:
    from moonkeep.core.launch import BuiltGame

LONGEST_LOG, LINES_IN_THE_BOX = 2**20, 12
USAGE_STATUS = 2


class _Report(io.TextIOBase):
    """Stands in for standard error, and keeps what it is told for the log and the message box."""

    def __init__(self, stream: TextIO | None) -> None:
        self.stream, self.said = stream, ""

    def write(self, text: str) -> int:
        self.said = (self.said + text)[-LONGEST_LOG:]
        if self.stream:
            with suppress(OSError):
                print(text, end="", file=self.stream, flush=True)
        return len(text)


def main() -> None:
    # This file lies in runtime/packages/moonkeep.
    folder, in_text = Path(__file__).resolve().parents[3], "--text" in sys.argv[1:]
    title, log_name = folder.name, "game"
    if sys.stdout is None and in_text:
        _open_console()
    sys.stderr = report = _Report(_prepare_streams())
    status: Any = 1
    try:
        from moonkeep.core.launch import BuiltGame

        launch = BuiltGame.read(folder)
        title, log_name = launch.title, launch.saves_name
        _play(launch, folder)
    except SystemExit as ending:
        status = ending.code
    except Exception as error:
        _describe(error)
    # A mistyped option is told where it was typed.
    is_answered = status == USAGE_STATUS and report.stream
    if report.said.strip() and not is_answered and (status or not report.stream):
        log = _write_log(log_name, report.said)
        if not in_text:
            last = report.said.strip().rpartition("\n\n")[2].splitlines()[-LINES_IN_THE_BOX:]
            _show_box(title, "\n".join([*last, "", f"The log is in {log}" if log else ""]))
    sys.exit(status)


def _play(launch: "BuiltGame", folder: Path) -> None:
    import typer

    from moonkeep.cli.play import play
    from moonkeep.core import locations, signals

    def command(**given: Any) -> None:
        path, options = launch.opening(folder)
        built = {name: getattr(options, name) for name in given if hasattr(options, name)}
        given |= {name: value for name, value in built.items() if not given[name]}
        if launch.saves_name != launch.id and not given["saves"]:
            # A port with no id would name its saves after wherever the player has put it.
            given["saves"] = locations.save_file(launch.saves_name)
        play(path, **given)

    taken = inspect.signature(play).parameters.values()
    kept = [parameter for parameter in taken if parameter.name not in ("game", "dev")]
    vars(command)["__signature__"] = inspect.Signature(kept)
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in kept}
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.command(help=f"Play {launch.title}.")(command)
    # X and Wayland name the program after these.
    for variable in ("SDL_VIDEO_X11_WMCLASS", "SDL_VIDEO_WAYLAND_WMCLASS"):
        os.environ.setdefault(variable, launch.id)
    signals.interrupt_on_stop()
    app(prog_name=launch.title)


def _describe(error: Exception) -> None:
    """The last paragraph is for the player."""
    with suppress(ImportError):
        from moonkeep.core.errors import MoonkeepError
        from moonkeep.core.printable import printable
        from moonkeep_db import StoreError

        if isinstance(error, MoonkeepError | StoreError):
            print(printable(str(error), keep="\n\t"), file=sys.stderr)
            return
    traceback.print_exception(error)
    print(f"\nThe game could not run: {error}", file=sys.stderr)
    print("Your saves are untouched. Unpack the whole download again.", file=sys.stderr)


def _prepare_streams() -> TextIO | None:
    """Returns standard error, which a Windows program has only if it was given one."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    for name, mode in (("stdin", "r"), ("stdout", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
    return sys.stderr


def _open_console() -> None:
    if sys.platform == "win32" and ctypes.windll.kernel32.AllocConsole():
        sys.stdin = Path("CONIN$").open(encoding="utf-8")  # noqa: SIM115 (open until exit)
        sys.stdout = sys.stderr = Path("CONOUT$").open("w", 1, "utf-8")  # noqa: SIM115


def _write_log(name: str, text: str) -> Path | None:
    folders = [Path(tempfile.gettempdir())]
    with suppress(ImportError):
        import platformdirs

        folders.insert(0, platformdirs.user_log_path("moonkeep", appauthor=False))
    for log in (folder / f"game-{name}.log" for folder in folders):
        with suppress(OSError):
            log.parent.mkdir(parents=True, exist_ok=True)
            log.write_text(f"{time.ctime()}\n{text}", encoding="utf-8", errors="replace")
            return log
    return None


def _show_box(title: str, text: str) -> None:
    if sys.platform == "win32":  # where this works even if pygame is what failed
        ctypes.windll.user32.MessageBoxW(None, text, title, 0x10)  # with an error's icon
        return
    # With no display or no pygame, standard error and the log are all that is left.
    with suppress(Exception):
        from moonkeep.ui.message_box import show_message

        show_message(title, text)


if __name__ == "__main__":
    main()
