"""Which files of a game's folder a build holds."""

import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import platformdirs

from moonkeep.core import source as lua
from moonkeep.core.files import Folder, composed
from moonkeep.core.game import Game
from moonkeep.core.launch import LAUNCH_FILE
from moonkeep.tools.build.targets import BuildError

MAX_FILES = 20_000
WINDOWS_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|$)")
_PRIVATE_FOLDER = re.compile(r"(?i)\..*|__macosx|__pycache__|node_modules|walkthroughs?")
# A game cannot make use of these.
_USELESS = re.compile(
    r"(?i).*\.(saves(\..*|-.*)?|zip|tar|tar\.\w+|tgz|7z|rar|bak|orig|swp|tmp|pot|py"
    r"|ase|aseprite|ai|afdesign|afphoto|blend\d?|clip|kra|ora|pdn|procreate|psb|psd|pxo|pyxel|xcf"
    r"|als|aup3?|flp|mmpz?|rpp(-bak)?|tiled-(project|session))|.*~|thumbs\.db|desktop\.ini"
)
# These are left out unless the game's code names them.
_PRIVATE = re.compile(r"(?i)\..*|walkthrough.*(?<!\.lua)")
# Where a game has an assets folder, these are of use only inside it.
_SOURCES = re.compile(
    r"(?i)(?!readme|licen[sc]e|copying|credits).*"
    r"\.(png|jpe?g|gif|bmp|webp|tiff?|svg|wav|ogg|mp3|flac|aiff?|mp4|mov|tm[jx]|ts[jx]|t[jx]|mo"
    r"|csv|docx?|dot|md|odt|pdf|txt|xlsx?)"
)


def game_files(game: Game, out: Path) -> list[Path]:
    """All that it can read, but for what is the author's alone."""
    own, home = game.folders["game"], game.kind.home(game).root
    if shared := next(filter(_is_shared, own.reach), None):
        raise BuildError(
            f"A build holds the game's whole folder, and {shared} is not the game's alone. "
            "Move the game into a folder of its own."
        )
    readable = sorted({path for top in own.reach for path in _readable(own, top, out)})
    code = [path.read_bytes() for path in readable if path.suffix.lower() == ".lua"]

    def is_needed(path: Path) -> bool:
        is_source = game.assets.root != home and not path.is_relative_to(game.assets.root)
        if is_source and _SOURCES.fullmatch(path.name):
            return False
        return not _PRIVATE.fullmatch(path.name) or _is_named(path.name, code)

    return list(filter(is_needed, readable))


def library_files(library: Folder, out: Path) -> list[Path]:
    files = _readable(library, library.root, out)
    return [path for path in files if not _PRIVATE.fullmatch(path.name)]


def refuse_unportable(names: Iterable[str], system: str) -> None:
    """Windows and macOS ignore letter case, and Windows forbids some names."""
    seen: dict[str, str] = {}
    for name in names:
        if system != "linux" and seen.setdefault(name.casefold(), name) != name:
            raise BuildError(f'"{seen[name.casefold()]}" and "{name}" are one file on {system}.')
        parts = name.split("/") if system == "windows" else ()
        if any(WINDOWS_DEVICE.match(it) or re.search(r'[<>:"\\|?*]|[. ]$', it) for it in parts):
            raise BuildError(f'Windows allows no file called "{name}". Rename it.')


def name_of(path: Path, base: Path) -> str:
    name = composed(path.relative_to(base).as_posix())
    if not name.isprintable():
        raise BuildError(f"The name of {path!r} is not plain text. Rename it.")
    return name


def _is_named(name: str, code: Iterable[bytes]) -> bool:
    sources = (lua.Source(data) for data in code if os.fsencode(name) in data)
    strings = (lua.string(node) or "" for source in sources for node in source.nodes("string"))
    return any(it.rpartition("/")[2] == name for it in strings)


def _readable(folder: Folder, top: Path, out: Path) -> Iterator[Path]:
    def fail(error: OSError) -> None:
        raise error

    count = 0
    for place, subfolders, names in os.walk(top, onerror=fail, followlinks=True):
        here = Path(place)
        subfolders[:] = [it for it in subfolders if _may_enter(here / it, folder, out)]
        for path in (here / name for name in names if not _USELESS.fullmatch(name)):
            if folder.locate(os.path.relpath(path, folder.root)) and _is_game_data(path):
                if (count := count + 1) > MAX_FILES:
                    raise BuildError(f"{top} holds over {MAX_FILES:,} files, which is too many.")
                yield path


def _may_enter(path: Path, folder: Folder, out: Path) -> bool:
    real = path.resolve()
    is_loop = any(real == above.resolve() for above in path.parents)
    is_earlier_build = real == out or (path / LAUNCH_FILE).is_file()
    if is_loop or is_earlier_build or _PRIVATE_FOLDER.fullmatch(path.name):
        return False
    return any(map(real.is_relative_to, folder.reach)) and not (path / "pyvenv.cfg").exists()


def _is_game_data(path: Path) -> bool:
    """`--saves` can give a save file any name."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(16) != b"SQLite format 3\0"


def _is_shared(folder: Path) -> bool:
    usual = (
        platformdirs.user_desktop_path(),
        platformdirs.user_documents_path(),
        platformdirs.user_downloads_path(),
        Path(tempfile.gettempdir()),
    )
    return Path.home().resolve().is_relative_to(folder) or folder in map(Path.resolve, usual)
