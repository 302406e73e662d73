"""`moonkeep new`: a copy of the starter game, named after its folder."""

import json
import os
import re
import shlex
import string
import unicodedata
import zlib
from pathlib import Path
from typing import Annotated

import typer

from moonkeep.core.errors import GameError
from moonkeep.core.paths import LUA
from moonkeep.core.printable import printable

STARTER = LUA / "games" / "starter"
ANNOTATIONS = LUA / "moonkeep" / "annotations.lua"
# The id names the save file, whose name must fit in 255 bytes in any script.
LONGEST_ID = 48

_EDITOR_FOLDER = ".moonkeep"
_EDITOR_SETTINGS = {
    "runtime.version": "Lua 5.4",
    "runtime.builtin": {"debug": "disable", "io": "disable"},
    "workspace.library": [_EDITOR_FOLDER],
    "type.weakUnionCheck": True,
    "diagnostics.disable": ["lowercase-global"],
}

_NEXT_STEPS = """\
Made "{title}". Its story begins in main.lua, and each room has a file in rooms.

  moonkeep play {folder} --dev    play it, and see each edit as you save it
  moonkeep play {folder} --text   play it in the terminal
  moonkeep check {folder}         find mistakes, and prove that its saves are sound
  moonkeep solve {folder}         prove that it can always be won

An editor with the Lua language server (LuaLS) completes the API when you open that folder."""


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to make it in.")],
) -> None:
    """Start a game of your own, from a small one that runs."""
    name = _name_of(folder)
    title = _title_from(name)
    _write(folder, _files(_id_from(name), title))
    typer.echo(printable(_NEXT_STEPS.format(title=title, folder=_as_typed(folder)), keep="\n"))


def _name_of(folder: Path) -> str:
    """Without control characters and bytes that are no text, which TOML cannot hold."""
    name = unicodedata.normalize("NFC", Path(os.path.realpath(folder)).name)
    return re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", name)


def _id_from(name: str) -> str:
    words = re.findall(r"\w+", re.sub(r"[^\w\s.-]", "", name.lower()))
    return "-".join(words)[:LONGEST_ID].rstrip("-") or f"game-{zlib.crc32(name.encode()):08x}"


def _title_from(name: str) -> str:
    title = " ".join(re.sub("[-_]", " ", name).split()) or "Untitled"
    return string.capwords(title) if title.islower() else title


def _files(game_id: str, title: str) -> dict[Path, str]:
    sources = sorted(path for path in STARTER.rglob("*") if path.is_file())
    files = {path.relative_to(STARTER): path.read_text("utf-8") for path in sources}
    manifest = files[Path("game.toml")]
    for key, old, text in (("title", "Starter", title), ("id", "starter", game_id)):
        # With no control character in it, a JSON string is a TOML string.
        quoted = json.dumps(text, ensure_ascii=False)
        manifest = manifest.replace(f'\n{key} = "{old}"', f"\n{key} = {quoted}")
    return files | {
        Path("game.toml"): manifest,
        Path(".luarc.json"): json.dumps(_EDITOR_SETTINGS, indent=2) + "\n",
        Path(_EDITOR_FOLDER, ANNOTATIONS.name): ANNOTATIONS.read_text("utf-8"),
    }


def _write(folder: Path, files: dict[Path, str]) -> None:
    if taken := [name.as_posix() for name in files if os.path.lexists(folder / name)]:
        raise GameError(
            f'"{folder}" already has {", ".join(taken)}. Nothing was changed. '
            "Choose another folder."
        )
    try:
        for inner in (Path(), Path("assets"), *(name.parent for name in files)):
            (folder / inner).mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            with (folder / name).open("x", encoding="utf-8") as file:
                file.write(text)
    except FileExistsError as error:
        raise GameError(f'"{error.filename}" is in the way. Choose another folder.') from error
    except OSError as error:
        raise GameError(f'Could not make the game in "{folder}": {error.strerror}.') from error


def _as_typed(folder: Path) -> str:
    text = f".{os.sep}{folder}" if str(folder).startswith("-") else str(folder)
    if re.fullmatch(r"[\w./-]+", text):
        return text
    return f'"{text}"' if os.name == "nt" else shlex.quote(text)
