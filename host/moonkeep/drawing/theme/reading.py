"""Makes a Theme of a game's theme.toml. Whatever is wrong there keeps its default."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, get_args

from moonkeep.core import words
from moonkeep.core.errors import GameError
from moonkeep.core.files import Folder
from moonkeep.core.game import Game
from moonkeep.core.manifest import MAX_SIDE, Manifest
from moonkeep.drawing.colours import Colour
from moonkeep.drawing.theme import assets as files
from moonkeep.drawing.theme import palette, values
from moonkeep.drawing.theme.document import Document, Table
from moonkeep.drawing.theme.model import (
    FILE,
    Cursor,
    FrameRole,
    Interface,
    Inventory,
    NineSlice,
    Picture,
    Problem,
    Speech,
    Theme,
    Title,
)

Readers = Mapping[str, Callable[[Any], Any]]

TABLES = (
    "colors",
    "fonts",
    "frames",
    "cursors",
    "title",
    "credits",
    "inventory",
    "speech",
    "interface",
)
FACES = {
    "text": "game_face",
    "title": "title_face",
    "menu": "menu_face",
    "heading": "heading_face",
    "code": "code_face",
}
# Where a font is not given, these stand in for it, if they are.
_STAND_INS = {"menu": ("text",), "heading": ("menu", "text"), "title": ("heading", "text")}


def theme_of(game: Game) -> Theme:
    """Raises GameError only if the font that game.toml names is missing or damaged."""
    return _read(game.kind.home(game), game.assets, game.manifest, words.language())


@lru_cache(1)
def _read(home: Folder, assets: Folder, manifest: Manifest, language: str) -> Theme:
    """Shared by the window and by screenshots. A game that is opened again has new folders, and
    another language may have assets of its own.
    """
    theme = Theme(size=manifest.size)
    if manifest.font:
        assets.asset(manifest.font)
        try:
            face = files.face(assets, manifest.font)
        except GameError as error:
            raise GameError(f"game.toml: {error}") from error
        theme = replace(theme, game_face=face, title_face=face)
    try:
        document = document_in(home)
    except GameError as error:
        return replace(theme, problems=[Problem(None, str(error))])
    if document is None:
        return theme
    return replace(_laid_over(theme, document.top, assets), problems=document.problems)


def document_in(home: Folder) -> Document | None:
    data = home.read(home.spelling_of(FILE) or FILE)
    return None if data is None else Document(data)


def _laid_over(theme: Theme, top: Table, assets: Folder) -> Theme:
    height, picture = theme.size[1], partial(files.picture, assets)
    strays = dict.fromkeys(palette.NAMES, "colors") | {"logo": "title", "music": "title"}
    top.allow(("size", *TABLES), strays)
    colours = top.table("colors")
    given = colours.read(dict.fromkeys(palette.NAMES, values.colour))
    changes: dict[str, Any] = {**palette.palette(given, colours.complain)}
    theme = replace(theme, **changes, **_fonts(top.table("fonts"), assets))
    title: Readers = {
        "background": picture,
        "logo": picture,
        "music": lambda name: assets.asset(values.file_name(name)) and name,
        "place": values.one_of("left", "center", "right"),
        "panel": values.flag,
    }
    inventory: Readers = {
        "place": values.one_of("bottom", "top", "left", "right"),
        "size": values.whole(max(1, height // 20), max(1, height // 4)),
        "hide": values.flag,
    }
    speech: Readers = {
        "style": values.one_of("bubble", "outline", "box"),
        "place": values.one_of("bottom", "top"),
        "scale": values.number(0.6, 1.6),
    }
    credits, frames = top.table("credits"), top.table("frames")
    rounding = frames.get("rounding", values.number(0, 2))
    return replace(
        theme,
        size=top.get("size", values.pair("[width, height]", 64, MAX_SIDE)) or theme.size,
        rounding=theme.rounding if rounding is None else rounding,
        frames=_frames(frames, assets, theme),
        cursors=_cursors(top.table("cursors"), assets, theme),
        title=Title(**top.table("title").read(title)),
        credits=tuple(credits.read(dict.fromkeys(credits.values, values.lines)).items()),
        inventory=Inventory(**top.table("inventory").read(inventory)),
        speech=Speech(**top.table("speech").read(speech)),
        interface=_interface(top.table("interface"), assets, height),
    )


def _fonts(table: Table, assets: Folder) -> dict[str, Any]:
    sizes: Readers = {"scale": values.number(0.7, 2), "pixel": values.whole(4, 32)}
    given = table.read({**dict.fromkeys(FACES, partial(files.legible_face, assets)), **sizes})
    faces = {}
    for role, field in FACES.items():
        if found := [given[name] for name in (role, *_STAND_INS.get(role, ())) if name in given]:
            faces[field] = found[0]
    scale = given.get("scale", 1)
    scales = {face: min(scale, files.largest_scale(face)) for face in faces.values()}
    return {**faces, "face_scales": scales, "face_grid": given.get("pixel", 1)}


def _frames(table: Table, assets: Folder, theme: Theme) -> dict[FrameRole, NineSlice]:
    table.allow((*get_args(FrameRole), "rounding"))
    readers: Readers = {"border": values.border, "tile": values.flag}
    frames: dict[FrameRole, NineSlice] = {}
    for role in get_args(FrameRole):
        # A panel holds words of every colour. On the others, words change colour to suit.
        inks: list[Colour] = [theme.text, theme.dim, theme.accent] if role == "panel" else []
        make = partial(files.nine_slice, behind=theme.panel, inks=inks)
        if frame := _pictured(table, role, assets, readers, make):
            plain = frames.get(role.removesuffix("_lit"))
            if plain and files.look_alike(plain, frame):
                table.complain(role, "looks like the unlit frame. Change it, or leave it out.")
            else:
                frames[role] = frame
    return frames


def _cursors(table: Table, assets: Folder, theme: Theme) -> dict[Cursor, Picture]:
    table.allow(get_args(Cursor))
    readers: Readers = {"hotspot": values.pair("[x, y]", 0, files.LARGEST_PART)}
    cursors: dict[Cursor, Picture] = {}
    for name in get_args(Cursor):
        grounds = [theme.background, theme.panel] if name == "normal" else []
        if found := _pictured(table, name, assets, readers, partial(files.cursor, grounds=grounds)):
            cursors[name] = found
    return cursors


def _pictured(
    table: Table, key: str, assets: Folder, readers: Readers, make: Callable[[Any], Any]
) -> Any:
    """What `make` makes of a picture's name, or of a table with `image` and those other keys."""
    entry = table.table(key, shorthand="image")
    given = entry.read(
        {"image": partial(files.picture, assets), "crop": values.rectangle, **readers}
    )
    if isinstance(table.values.get(key), dict) and "image" not in entry.values:
        table.complain(key, 'needs a picture: add image = "….png".')
    if "image" not in given or ("crop" in entry.values and "crop" not in given):
        return None
    return table.get(
        key, lambda _: make(given | {"image": files.cut(given["image"], given.get("crop"))})
    )


def _interface(table: Table, assets: Folder, height: int) -> Interface:
    part, icons = partial(files.part, assets), table.table("icons")
    readers: Readers = {
        "style": values.one_of("two-click", "verb-bar", "verb-coin"),
        "verbs": values.names,
        "height": values.whole(max(1, height // 6), max(1, height // 2)),
        "coin": part,
        "icons": lambda _: icons.read(dict.fromkeys(icons.values, part)),
    }
    return Interface(**table.read(readers))
