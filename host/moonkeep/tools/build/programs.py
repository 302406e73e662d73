"""The program that a player starts, and where the rest lies around it, on each system."""

import plistlib
import re
import zipfile
from importlib import metadata, resources
from io import BytesIO
from pathlib import Path

from PIL.Image import Image

from moonkeep.core.files import composed
from moonkeep.core.game import Game
from moonkeep.drawing.icon import icon_of
from moonkeep.tools.build.game_files import WINDOWS_DEVICE
from moonkeep.tools.build.resources import branded
from moonkeep.tools.build.targets import (
    LINUX,
    MACOS,
    OLDEST_MACOS,
    WINDOWS,
    Contents,
    Target,
    under,
)

LONGEST_NAME = 60
_TAKEN = ("game", "icon.png", "launch.json", "licenses", "modules", "runtime")
# It needs nothing on the PATH, unless it is started through a link.
_SCRIPT = """#!/bin/sh
program=$0
[ -L "$program" ] && program=$(readlink -f "$program")
case $program in */*) ;; *) program=./$program ;; esac
exec "${{program%/*}}/{python}" -m moonkeep.launcher "$@"
"""


def program_name(game: Game) -> str:
    """The title, as far as every system allows it in a file's name."""
    words = re.sub(r'[<>:"/\\|?*\x00-\x1f\x7f]', " ", composed(game.title)).split()
    name = " ".join(words)[:LONGEST_NAME].strip(". -") or game.id
    return f"Play {name}" if name.lower() in _TAKEN or WINDOWS_DEVICE.match(name) else name


def archive_name(game: Game, target: Target) -> str:
    words = re.findall(r"[\w.]+", f"{program_name(game)} {game.manifest.version[:20]}")
    return f"{'-'.join([*words, target.name])}{target.archive_suffix}"


def with_program(game: Game, target: Target, contents: Contents) -> Contents:
    """All that the archive holds, in its one folder."""
    lay_out = {LINUX.name: _linux, WINDOWS.name: _windows, MACOS.name: _macos}[target.name]
    return lay_out(game, program_name(game), contents)


def _linux(game: Game, name: str, contents: Contents) -> Contents:
    script = _SCRIPT.format(python=f"runtime/{LINUX.python}").encode()
    return under(name, {**contents, name: script, "icon.png": _encoded(icon_of(game, 256), "PNG")})


def _windows(game: Game, name: str, contents: Contents) -> Contents:
    """distlib's launcher runs the Python that its last line names, on the zip that follows."""
    brand = (game.title, game.manifest.version, icon_of(game, 256))
    with zipfile.ZipFile(script := BytesIO(), "w") as archive:
        archive.writestr("__main__.py", "from moonkeep.launcher import main\nmain()\n")
    launcher = branded(resources.files("distlib").joinpath("w64.exe").read_bytes(), *brand)
    line = f"#!<launcher_dir>\\runtime\\{WINDOWS.python}\n".encode()
    python = f"runtime/{WINDOWS.python}"
    interpreter = contents[python]
    assert isinstance(interpreter, bytes)
    distlib = metadata.distribution("distlib")
    licences = {it.name: Path(it.locate()) for it in distlib.files or () if "LICENSE" in it.name}
    own = {
        f"{name}.exe": launcher + line + script.getvalue(),
        # This one owns the window, so the task bar and the Task Manager show its name.
        python: branded(interpreter, *brand),
    }
    return under(
        name, {**contents, **own, **under(f"licenses/distlib-{distlib.version}", licences)}
    )


def _macos(game: Game, name: str, contents: Contents) -> Contents:
    numbers = ".".join(re.findall("[0-9]+", game.manifest.version)[:3]) or "0"
    details = {
        "CFBundleName": name,
        "CFBundleDisplayName": name,
        "CFBundleExecutable": name,
        "CFBundleIconFile": "icon.icns",
        "CFBundleIdentifier": f"moonkeep.{re.sub('[^A-Za-z0-9]', '-', _ascii(game.id))}",
        "CFBundleInfoDictionaryVersion": "6.0",
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": numbers,
        "CFBundleVersion": numbers,
        "LSApplicationCategoryType": "public.app-category.adventure-games",
        # A script has no architecture of its own, and macOS would ask for Rosetta.
        "LSArchitecturePriority": ["arm64"],
        "LSMinimumSystemVersion": OLDEST_MACOS,
        "NSHighResolutionCapable": True,
    }
    bundle: Contents = {
        "Info.plist": plistlib.dumps(details),
        f"MacOS/{name}": _SCRIPT.format(python=f"../Resources/runtime/{MACOS.python}").encode(),
        "Resources/icon.icns": _encoded(icon_of(game, 1024), "ICNS"),
        **under("Resources", contents),
    }
    return under(f"{name}.app/Contents", bundle)


def _ascii(text: str) -> str:
    return text if text.isascii() else text.encode("punycode").decode()


def _encoded(picture: Image, form: str) -> bytes:
    picture.save(file := BytesIO(), form)
    return file.getvalue()
