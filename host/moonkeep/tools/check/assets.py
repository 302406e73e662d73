"""Pictures and sounds that the window could not show or play, found with its own loaders."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from typing import Literal

from moonkeep.core import source as lua
from moonkeep.core.errors import GameError
from moonkeep.core.files import MAX_FILE_BYTES
from moonkeep.core.game import Game
from moonkeep.core.languages import catalogues_of
from moonkeep.drawing.decoding import ENDINGS, read_picture
from moonkeep.drawing.tiled import check_map_pictures, is_map
from moonkeep.kinds.kit.art.aseprite import is_export
from moonkeep.tools.check.folders import NotingFolder
from moonkeep.tools.check.report import Finding, Place
from moonkeep.tools.check.source import Sources, place_of

Use = Literal["picture", "sound", "music"]

_BY_CALL: dict[str, Use] = {"sound": "sound", "music": "music"}
_PICTURE_FIELDS = ("background", "image", "icon")
_BY_EXTENSION: dict[str, Use] = {
    **dict.fromkeys(ENDINGS, "picture"),
    **dict.fromkeys((".wav", ".ogg", ".opus", ".mp3", ".flac", ".mod", ".xm", ".it"), "music"),
}


def unusable_assets(game: Game, sources: Sources) -> Iterator[Finding]:
    """A missing one is another check's finding."""
    uses: dict[tuple[Path, Use], tuple[str, Place]] = {}
    for name, use, place in _named(game, sources):
        if path := _file(game, name):
            uses.setdefault((path, use), (name, place))
    named, home = {path for path, _ in uses}, game.folders["game"].root
    for name in _other_names(game):
        path, guess = _file(game, name), _BY_EXTENSION.get(Path(name).suffix.lower())
        if guess and path and path not in named:
            uses[path, guess] = name, Place(Path(os.path.relpath(path, home)).as_posix())
    folders = sorted({it for code in catalogues_of(game) for it in (code, code.partition("_")[0])})
    for ((_, use), (name, place)), folder in product(uses.items(), folders):
        if path := _file(game, f"{folder}/{name}"):
            uses.setdefault((path, use), (f"{folder}/{name}", place))
    with ExitStack() as stack:
        if any(use != "picture" for _, use in uses):
            from moonkeep.ui.sounds import silent_mixer

            stack.enter_context(silent_mixer())
        for (path, use), (name, place) in uses.items():
            try:
                _read(game, path, name, use)
            except GameError as error:
                yield Finding("bad-asset", place, str(error))


def _file(game: Game, name: str) -> Path | None:
    path = game.assets.locate(name)
    return path if path and os.path.isfile(path) else None  # noqa: PTH113 (Path's may raise)


def _named(game: Game, sources: Sources) -> Iterator[tuple[str, Use, Place]]:
    if game.manifest.cover:
        yield game.manifest.cover, "picture", Place("game.toml")
    for source in sources:
        for call in source.global_calls():
            if call.name in _BY_CALL and call.string:
                yield call.string, _BY_CALL[call.name], place_of(source, call.node)
        fields = ((field, lua.part(field, "value")) for field in source.nodes("field"))
        for target, value in (*fields, *((it.target, it.value) for it in source.assignments)):
            name = lua.string(value)
            if lua.key(target) in _PICTURE_FIELDS and name and not is_export(name):
                yield name, "picture", place_of(source, target)


def _other_names(game: Game) -> list[str]:
    """Those that the game asked for, or every file of a game that does not tell us."""
    if isinstance(game.assets, NotingFolder):
        return sorted(game.assets.asked)
    files = game.assets.root.rglob("*.*") if game.kind.has_sound else ()
    names = (file.relative_to(game.assets.root).as_posix() for file in files)
    return sorted(name for name in names if "/." not in f"/{name}")


def _read(game: Game, path: Path, name: str, use: Use) -> None:
    if use == "picture" and is_map(name):
        check_map_pictures(game.assets, name)
        return
    if use == "picture":
        read_picture(path, name)
        return
    from moonkeep.ui import sounds

    seconds = sounds.length_of(path, name)
    if use == "sound":
        sounds.refuse_if_too_long(seconds, name)
    elif path.stat().st_size > MAX_FILE_BYTES:
        raise GameError(f'The music "{name}" is larger than {MAX_FILE_BYTES // 2**20} MB.')
