"""Opens a game that was made with the adventure kit."""

import codecs
import os
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from moonkeep.core.errors import GameError
from moonkeep.core.files import MAX_FILE_BYTES, Folder, composed
from moonkeep.core.game import Game, Kind, Options
from moonkeep.core.manifest import read_manifest
from moonkeep.core.source import Call, Source, children, function_around
from moonkeep.drawing.tiled import MAP_SUFFIXES, PART_SUFFIXES

_CONSTRUCTORS = {"Player", "Room", "Npc", "Global", "Thing"}


def is_kit_game(folder: Path) -> bool:
    """Whether its files declare entities with the kit's constructors."""
    files, has_manifest = Folder(folder), (folder / "game.toml").is_file()
    if has_manifest:
        manifest = read_manifest(folder / "game.toml", id="", title="", version="")
        if manifest.entry or manifest.prelude:
            return False
    main = list(_with_modules(files, "main.lua", set()))
    if has_manifest and main and not children(main[0].root):
        return True  # as an author's first main.lua is
    if any(map(_does_io, main)) and not any(_declares(it, {"Player"}, True) for it in main):
        return False
    # A terminal game may have constructors of its own, so with no game.toml it takes more.
    wanted = _CONSTRUCTORS if has_manifest else {"Player"}
    rooms = (Source(files.read(f"rooms/{name}") or b"") for name in files.names_in("rooms"))
    own = {name for source in main for name in source.globals_assigned()}
    return any(_declares(source, wanted - own, has_manifest) for source in main) or any(
        _declares(source, {"Room"} - own, False) for source in rooms
    )


def _with_modules(files: Folder, name: str, seen: set[str]) -> Iterator[Source]:
    if name in seen or (data := files.read(name)) is None:
        return
    seen.add(name)
    yield (source := Source(data))
    for call in source.global_calls():
        if call.string and call.name == "dofile":
            yield from _with_modules(files, call.string, seen)
        elif call.string and call.name == "require":
            for ending in (".lua", "/init.lua"):
                yield from _with_modules(files, call.string.replace(".", "/") + ending, seen)


def _does_io(source: Source) -> bool:
    """As it loads. A kit game has no `io`, but may name it in a function that never runs."""
    calls = source.global_calls()
    return any(it.name.startswith("io.") and not function_around(it.node) for it in calls)


def _declares(source: Source, constructors: set[str], may_lack_table: bool) -> bool:
    """As in `Room "quay" { ... }`."""
    return any(
        call.name in constructors
        and call.string is not None
        and (may_lack_table or Call.of(call.node.parent) or len(call.arguments) > 1)
        for call in source.global_calls()
    )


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
    maps, checksum = _tiled_files(assets), _checksum_of_code(folder)
    for name in maps:
        with suppress(GameError):  # the room that uses it says why it cannot be read
            checksum = zlib.crc32((assets.read(name) or b"").replace(b"\r", b""), checksum)
    config = {"code": checksum, "has_maps": bool(maps)}
    return Game(kind, folder, manifest, {"game": files}, assets, config)


def _tiled_files(assets: Folder) -> list[str]:
    return sorted(
        Path(folder, name).relative_to(assets.root).as_posix()
        for folder, _, names in os.walk(assets.root)
        for name in names
        if name.lower().endswith(MAP_SUFFIXES + PART_SUFFIXES) and not name.startswith(".")
    )


def room_files(files: Folder) -> Iterator[str]:
    """Their names, with accents composed or not as each file writes its room's name."""
    for name in files.names_in("rooms"):
        if name.isascii():
            yield name
            continue
        spellings = [name, composed(name), unicodedata.normalize("NFD", name)]
        source = b"" if len(set(spellings)) == 1 else files.read(f"rooms/{name}") or b""
        declared = (it for it in spellings if os.fsencode(it.rpartition(".")[0]) in source)
        yield next(declared, composed(name))


def _checksum_of_code(folder: str | Path, checksum: int = 0) -> int:
    """Tells a load whether the game was edited. A checkout with other line endings is no edit."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in sorted(entries, key=lambda entry: composed(entry.name)):
            if entry.is_symlink() or entry.name.startswith(".") or entry.name == "assets":
                continue
            if entry.is_dir():
                checksum = _checksum_of_code(entry.path, checksum)
            elif entry.is_file() and entry.name.lower().endswith(".lua"):
                with Path(entry).open("rb") as file:
                    source = file.read(min(entry.stat().st_size, MAX_FILE_BYTES))
                source = source.removeprefix(codecs.BOM_UTF8).replace(b"\r", b"")
                checksum = zlib.crc32(os.fsencode(composed(entry.name)) + source, checksum)
    return checksum
