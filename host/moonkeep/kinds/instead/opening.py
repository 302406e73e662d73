"""Opens a game that was written for INSTEAD, and finds the Lua library that it runs on."""

import codecs
import locale
import os
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

from moonkeep.core.errors import GameError
from moonkeep.core.files import Folder
from moonkeep.core.game import Game, Kind, Options
from moonkeep.core.manifest import Manifest

ENTRIES = {"stead3": "main3.lua", "stead2": "main.lua"}
# INSTEAD is built on 5.1 or LuaJIT, and older games use `goto` as a name.
LUA = "5.1"
PAGE_SIZE = (1280, 720)

# A terminal game may have a main.lua too, so STEAD2 is known by what only it would write.
_STEAD2 = re.compile(
    rb"""^(?:\xef\xbb\xbf)?[ \t]*(?:--[ \t]*\$Name\b|(?:in)?stead_version[ \t]*[("']"""
    rb"""|game\.codepage\b|doencfile\b|main[ \t]*=[ \t]*x?room[ \t]*\(?\s*\{)""",
    re.MULTILINE,
)
_CODEPAGE = re.compile(rb"""(?m)^[ \t]*game\.codepage\s*=\s*["']([\w-]+)""")
_OWN_ROOMS = re.compile(rb"\bfunction[ \t]+room\b|\broom[ \t]*=[ \t]*(?:function|require)\b")


def is_instead_game(path: Path) -> bool:
    if path.is_file() and path.suffix.lower() == ".idf":
        return True
    folder = _folder_of(path)
    if not folder.is_dir():
        return False
    files = Folder(folder)
    source = files.read(ENTRIES["stead2"]) or b""
    is_stead2 = bool(_STEAD2.search(source)) and not _OWN_ROOMS.search(source)
    return is_stead2 or ENTRIES["stead3"] in files.names_in("")


def open_instead_game(kind: Kind, path: Path, options: Options) -> Game:
    files = _files_of(path)
    api = next((api for api, entry in ENTRIES.items() if entry in files.names_in("")), None)
    if api is None:
        raise GameError(
            f"{path.name} is no INSTEAD game: it has neither main3.lua nor main.lua. "
            "A game of another kind must be unpacked first."
        )
    folders = {"game": files}
    for number, modules in enumerate(options.modules, start=1):
        if not modules.is_dir():
            raise GameError(f'--modules: there is no folder "{modules}".')
        folders[f"modules{number}"] = Folder(modules)
    # Without the library a game's saves can still be listed, so it is the driver that refuses.
    if library := _find_library(api, options.stead):
        folders["stead"] = Folder(library)
    language = _language()
    manifest = _manifest(files, ENTRIES[api], language, options.lua or LUA)
    config = {
        "api": api,
        "entry": ENTRIES[api],
        "folders": list(folders)[1:],
        "language": language,
        "recodes": manifest.encoding != "utf-8",
    }
    return Game(kind, path, manifest, folders, files, config)


def _folder_of(path: Path) -> Path:
    return path.parent if path.name in ENTRIES.values() else path


def _files_of(path: Path) -> Folder:
    if _folder_of(path).is_dir():
        return Folder(_folder_of(path))
    raise GameError(
        f"{path.name} is packed in INSTEAD's IDF format, which Moonkeep cannot read. "
        "Look for the game as a zip file or a folder."
    )


def _find_library(api: str, named: Path | None) -> Path | None:
    places = [named] if named else _installations()
    candidates = (place / below for place in places for below in (f"stead/{api}", api, f"../{api}"))
    found = next((folder for folder in candidates if (folder / "stead.lua").is_file()), None)
    if named and not found:
        raise GameError(
            f'--stead: "{named}" has no {api}/stead.lua. '
            "Name INSTEAD's stead folder, which holds stead2 and stead3."
        )
    return found


def _installations() -> Iterator[Path]:
    for prefix in ("/usr/share/games", "/usr/share", "/usr/local/share", "/opt/homebrew/share"):
        yield Path(prefix, "instead")
    yield Path("/Applications/Instead.app/Contents/Resources")
    for programs in filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)"))):
        yield Path(programs, "Games", "INSTEAD")


def _language() -> str:
    """Two letters, as INSTEAD's LANG has them."""
    name = locale.setlocale(locale.LC_CTYPE)
    return name[:2].lower() if "_" in name else "en"


def _manifest(files: Folder, entry: str, language: str, lua: str) -> Manifest:
    """From the entry file's tags, such as `-- $Name(ru): Архив$`."""
    source = files.read(entry) or b""
    encoding = _encoding(source)
    text = source.removeprefix(codecs.BOM_UTF8).decode(encoding, errors="replace")
    found = re.findall(r"(?m)^[ \t]*--[ \t]*\$([\w()]+):([^$\r\n]*)", text)
    tags = {tag: value.strip() for tag, value in found}
    name = tags.get("Name") or files.root.name
    # Saves follow the game when it is unpacked, moved, or updated in a folder with a new name.
    slug = re.sub(r"\W+", "-", name.lower())[:40]
    identity = f"{entry} {name} {tags.get('Author', '')}".encode(errors="replace")
    return Manifest(
        id=f"instead-{slug}-{zlib.crc32(identity):08x}",
        title=tags.get(f"Name({language})") or name,
        version=tags.get("Version") or "0",
        size=PAGE_SIZE,
        lua=lua,
        encoding=encoding,
    )


def _encoding(source: bytes) -> str:
    declared = _CODEPAGE.search(source)
    name = declared[1].decode() if declared else "utf-8"
    try:
        "a".encode(name)
    except LookupError as error:
        raise GameError(f'The game\'s codepage, "{name}", is no known text encoding.') from error
    return codecs.lookup(name).name
