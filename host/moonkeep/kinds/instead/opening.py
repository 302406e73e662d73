"""Opens a game that was written for INSTEAD."""

import re
import zlib
from pathlib import Path

from moonkeep.core.errors import GameError
from moonkeep.core.files import Folder
from moonkeep.core.game import Game, Kind, Options
from moonkeep.core.languages import wished_languages
from moonkeep.core.manifest import Manifest

ENTRIES = {"stead3": "main3.lua", "stead2": "main.lua"}
# INSTEAD is built on 5.1 or LuaJIT, and older games use `goto` as a name.
LUA = "5.1"


def is_instead_game(path: Path) -> bool:
    if path.is_file() and path.suffix.lower() == ".idf":
        return True
    folder = _folder_of(path)
    names = Folder(folder).names_in("") if folder.is_dir() else []
    if ENTRIES["stead3"] in names or ENTRIES["stead2"] not in names:
        return ENTRIES["stead3"] in names
    from moonkeep.kinds.instead.recognising import is_stead2

    return is_stead2(Folder(folder))


def open_instead_game(kind: Kind, path: Path, options: Options) -> Game:
    from moonkeep.kinds.instead import library, recognising
    from moonkeep.kinds.instead.files import Assets
    from moonkeep.kinds.instead.theme import read_theme

    files = _files_of(path)
    api = "stead3" if ENTRIES["stead3"] in files.names_in("") else "stead2"
    mounts = library.find_modules(files.root, options.modules)
    # Without the library a game's saves can still be listed, so it is the driver that refuses.
    if stead := library.find_library(api, options.stead):
        mounts["[stead]/"] = Folder(stead)
    assets = Assets(files, library.find_themes(stead))
    theme_name, theme = read_theme(assets)

    def has_module(name: str) -> bool:
        file = name.replace(".", "/") + ".lua"
        places = ((prefix.partition("/")[2], folder) for prefix, folder in mounts.items())
        inside = (it.read(file.removeprefix(top)) for top, it in places if file.startswith(top))
        return any([files.read(file), *inside])

    source, language = files.read(ENTRIES[api]) or b"", next(iter(wished_languages()), "en")[:2]
    declared = recognising.codepage_in(source)
    elsewhere = (recognising.codepage_in(script) for script in recognising.scripts(files))
    encoding = declared or next(filter(None, elsewhere), "utf-8")
    tags = recognising.tags_of(source, encoding)
    title = tags.get(f"Name({language})") or tags.get("Name")
    manifest = Manifest(
        id=_id(ENTRIES[api], recognising.tags_of(source, declared or "utf-8"), files.root.name),
        title=re.sub(r"\\(.)", r"\1", title) if title else files.root.name,
        version=tags.get("Version") or "0",
        size=(int(theme["scr.w"]), int(theme["scr.h"])),
        lua=options.lua or ("5.4" if recognising.needs_lua_5_4(files, ENTRIES[api]) else LUA),
        encoding=encoding,
    )
    config = {
        "api": api,
        "entry": ENTRIES[api],
        "has_library": stead is not None,
        "mounts": list(mounts),
        "paths": [*dict.fromkeys(prefix.partition("/")[0] + "/?.lua" for prefix in mounts)],
        "mode": "tiny" if recognising.must_be_tiny(files, has_module) else "full",
        "recodes": encoding != "utf-8",
        "right_to_left": tags.get("Direction", "").lower() == "rtl",
        "theme": theme,
        "theme_name": theme_name,
    }
    return Game(kind, path, manifest, {"game": files, **mounts}, assets, config)


def _folder_of(path: Path) -> Path:
    return path.parent if path.name in ENTRIES.values() else path


def _files_of(path: Path) -> Folder:
    if _folder_of(path).is_dir():
        return Folder(_folder_of(path))
    raise GameError(
        f"{path.name} is packed in INSTEAD's IDF format, which Moonkeep cannot read. "
        "Look for the game as a zip file or a folder."
    )


def _id(entry: str, tags: dict[str, str], folder: str) -> str:
    """Saves follow the game when it is unpacked, moved, or updated in a folder with a new name."""
    # Save files are already named by each tag as far as its first $, even an escaped one.
    name, author = (tags.get(tag, "").partition("$")[0].strip() for tag in ("Name", "Author"))
    name = name or folder
    slug, identity = re.sub(r"\W+", "-", name.lower())[:40], f"{entry} {name} {author}"
    return f"instead-{slug}-{zlib.crc32(identity.encode(errors='replace')):08x}"
