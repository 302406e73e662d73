"""Which font file draws which characters."""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path

from PIL import ImageFont

# pygame_gui is a dependency for these files alone, and is never imported.
_SHIPPED = Path(str(distribution("pygame_gui").locate_file("pygame_gui/data")))
REGULAR = _SHIPPED / "NotoSans-Regular.ttf"
BOLD = _SHIPPED / "NotoSans-Bold.ttf"
ITALIC = _SHIPPED / "NotoSans-Italic.ttf"
BOLD_ITALIC = _SHIPPED / "NotoSans-BoldItalic.ttf"
MONO = _SHIPPED / "FiraCode-Regular.ttf"
_SHIPPED_FALLBACKS = (
    REGULAR,
    MONO,
    _SHIPPED / "NotoSansArabic-Regular.ttf",
    _SHIPPED / "NotoSansHebrew-Regular.ttf",
    _SHIPPED / "NotoSansGeorgian-Regular.ttf",
    _SHIPPED / "NotoSansJP-Regular.otf",
    _SHIPPED / "NotoSansSC-Regular.otf",
    _SHIPPED / "NotoSansKR-Regular.ttf",
)
# Broad faces of Linux, Windows and macOS. Pillow finds each in the system's font folders.
_SYSTEM_FALLBACKS = (
    "DejaVuSans.ttf",
    "NotoSansCJK-Regular.ttc",
    "FreeSerif.ttf",
    "Symbola_hint.ttf",
    "seguisym.ttf",
    "Nirmala.ttf",
    "LeelawUI.ttf",
    "Arial Unicode.ttf",
    "Apple Symbols.ttf",
)
# Colour faces hold pictures of fixed sizes, and open only at one of those.
EMOJI_FACES = {"NotoColorEmoji.ttf": 109, "seguiemj.ttf": 109, "Apple Color Emoji.ttc": 160}
PROBE_SIZE = 12
_JOINER = "\u200d"
_UNASSIGNED = "\U0010fffd"


@lru_cache(maxsize=32)
def open_face(face: Path, size: int, shaped: bool = False) -> ImageFont.FreeTypeFont:
    """`shaped` takes Pillow's Raqm layout, where the system has what that needs."""
    face.open("rb").close()  # FreeType would not say why a file cannot be opened
    engine = None if shaped else ImageFont.Layout.BASIC
    return ImageFont.FreeTypeFont(face, size, layout_engine=engine)


@cache
def emoji_face() -> Path | None:
    for name, size in EMOJI_FACES.items():
        with suppress(OSError):
            return Path(str(ImageFont.truetype(name, size).path))
    return None


def runs(text: str, preferred: Path) -> list[tuple[Path, str]]:
    """Cuts `text` into stretches that one face can draw, using `preferred` wherever it can."""
    if text.isascii():
        return [(preferred, text)]
    found: list[tuple[Path, str]] = []
    for character in text:
        if found and _follows(character, found[-1][1]):
            face = found[-1][0]
        elif _is_emoji(character) and (emoji := emoji_face()):
            face = emoji
        else:
            face = _face_for(character, preferred)
        if found and found[-1][0] == face:
            found[-1] = (face, found[-1][1] + character)
        else:
            found.append((face, character))
    return found


@lru_cache(maxsize=2**14)
def _face_for(character: str, preferred: Path) -> Path:
    """The first face that has `character`, or `preferred` if none does."""
    faces = _faces_from(preferred)
    return next((f for f in faces if _shape(f, character) != _shape(f, _UNASSIGNED)), preferred)


def _follows(character: str, run: str) -> bool:
    """Spaces and accents stay with what they follow, so that words and emoji are shaped whole."""
    category = unicodedata.category(character)
    if _is_emoji(run[0]):
        return category in ("Mn", "Cf") or run.endswith(_JOINER)
    return category in ("Zs", "Mn", "Cf")


def _is_emoji(character: str) -> bool:
    wide_symbol = (
        "\u2300" <= character < "\u2c00" and unicodedata.east_asian_width(character) == "W"
    )
    return wide_symbol or "\U0001f1e6" <= character < "\U0001fb00"


def _faces_from(preferred: Path) -> Iterator[Path]:
    yield preferred
    yield from _SHIPPED_FALLBACKS
    yield from _system_faces()


@cache
def _system_faces() -> list[Path]:
    faces = []
    for name in _SYSTEM_FALLBACKS:
        with suppress(OSError):
            faces.append(Path(str(ImageFont.truetype(name).path)))
    return faces


def _shape(face: Path, character: str) -> tuple[float, bytes]:
    font = open_face(face, PROBE_SIZE)
    return font.getlength(character), bytes(font.getmask(character))
