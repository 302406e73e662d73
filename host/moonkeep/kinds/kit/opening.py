"""Opens a game that was made with the adventure kit."""

import codecs
import os
import re
import zlib
from contextlib import suppress
from pathlib import Path

from moonkeep.core.errors import GameError
from moonkeep.core.files import MAX_FILE_BYTES, Folder
from moonkeep.core.game import Game, Kind, Options
from moonkeep.core.manifest import read_manifest

_NAME_AND_TABLE = rb"""\s*\(?\s*(["'])[^"'\n]*\1\s*\)?\s*\(?\s*\{"""
_ROOM = re.compile(rb"\bRoom" + _NAME_AND_TABLE)
_PLAYER = re.compile(rb"\bPlayer" + _NAME_AND_TABLE + rb"[^}]*\broom\s*=")
# What an author has written after one minute, slips included.
_BEGINNING = re.compile(
    rb"""(?m)^[\s\x80-\xff]{0,8}(?:[\w ]+= *)?(?:Player|Room|Npc|Global|Thing)[ (]*["']|\A\W*\Z"""
)
_READS_INPUT = re.compile(rb"(?m)^[^-\n]*\bio\.(?:read|lines|stdin)\b")


def is_kit_game(folder: Path) -> bool:
    """Whether its files declare entities, and nothing says that it is a ported game."""
    files, has_manifest = Folder(folder), (folder / "game.toml").is_file()
    main = files.read("main.lua")
    if has_manifest:
        manifest = read_manifest(folder / "game.toml", id="", title="", version="")
        if manifest.entry or manifest.prelude:
            return False
    if main is not None:
        if _READS_INPUT.search(main):
            return False
        # A terminal game may have a Room of its own, so with no game.toml it takes more to be sure.
        if (_BEGINNING if has_manifest else _PLAYER).search(main):
            return True
    return any(_ROOM.search(files.read(f"rooms/{name}") or b"") for name in files.names_in("rooms"))


def open_kit_game(kind: Kind, folder: Path, options: Options) -> Game:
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
    config = {"code": _checksum_of_code(folder)}
    return Game(kind, folder, manifest, {"game": files}, assets, config)


def _checksum_of_code(folder: str | Path, checksum: int = 0) -> int:
    """Tells a load whether the game was edited. A checkout with other line endings is no edit."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in sorted(entries, key=lambda entry: entry.name):
            if entry.is_symlink() or entry.name.startswith(".") or entry.name == "assets":
                continue
            if entry.is_dir():
                checksum = _checksum_of_code(entry.path, checksum)
            elif entry.is_file() and entry.name.lower().endswith(".lua"):
                with Path(entry).open("rb") as file:
                    source = file.read(min(entry.stat().st_size, MAX_FILE_BYTES))
                source = source.removeprefix(codecs.BOM_UTF8).replace(b"\r", b"")
                checksum = zlib.crc32(os.fsencode(entry.name) + source, checksum)
    return checksum
