"""Opens a game that was made with the adventure kit."""

import codecs
import os
import re
import zlib
from pathlib import Path

from moonkeep.errors import GameError
from moonkeep.game.description import Game, Options
from moonkeep.game.files import Folder
from moonkeep.game.manifest import read_manifest

_DECLARATION = re.compile(rb"""\b(?:Player|Room)\s*\(?\s*(["'])[^"'\n]*\1\s*\)?\s*\(?\s*\{""")


def is_kit_game(folder: Path) -> bool:
    """Whether main.lua or a room's file declares a Player or a Room, and no entry is named."""
    manifest = folder / "game.toml"
    if manifest.is_file() and read_manifest(manifest, id="", title="", version="").entry:
        return False
    files = Folder(folder)
    rooms = (f"rooms/{name}" for name in files.names_in("rooms"))
    return any(_DECLARATION.search(files.read(name) or b"") for name in ("main.lua", *rooms))


def open_kit_game(folder: Path, options: Options) -> Game:
    for needed in ("game.toml", "main.lua"):
        if not (folder / needed).is_file():
            raise GameError(f"{folder} has no {needed}. `moonkeep new DIR` shows what goes in one.")
    manifest = read_manifest(folder / "game.toml")
    if (options.lua or manifest.lua) != "5.4":
        raise GameError("A game made with the kit runs on Lua 5.4. 5.1 is for ported games.")
    files = Folder(folder)
    if files.locate("assets") is None:
        raise GameError("The assets folder is a link that leads outside the game's folder.")
    assets = Folder(folder / "assets")
    for name in filter(None, (manifest.font, manifest.cover)):
        try:
            assets.asset(name)
        except GameError as error:
            raise GameError(f"game.toml: {error}") from error
    config = {"code": _checksum_of_code(files)}
    return Game("kit", folder, manifest, {"game": files}, assets, config)


def _checksum_of_code(files: Folder) -> int:
    """Tells a load whether the game was edited. A checkout with other line endings is no edit."""
    checksum = 0
    for folder, subfolders, names in os.walk(files.root):
        subfolders[:] = sorted(name for name in subfolders if name[0] != "." and name != "assets")
        within = os.path.relpath(folder, files.root)
        for name in sorted(name for name in names if name.lower().endswith(".lua")):
            source = (files.read(f"{within}/{name}") or b"").removeprefix(codecs.BOM_UTF8)
            checksum = zlib.crc32(os.fsencode(name) + source.replace(b"\r", b""), checksum)
    return checksum
