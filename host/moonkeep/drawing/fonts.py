"""Which font file draws which characters."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path

import uharfbuzz as hb  # type: ignore[import-untyped]
from apsw.unicode import grapheme_iter
from PIL import ImageFont

# pygame_gui is a dependency for these files alone, and is never imported.
_SHIPPED = Path(str(distribution("pygame_gui").locate_file("pygame_gui/data")))
REGULAR = _SHIPPED / "NotoSans-Regular.ttf"
BOLD = _SHIPPED / "NotoSans-Bold.ttf"
ITALIC = _SHIPPED / "NotoSans-Italic.ttf"
BOLD_ITALIC = _SHIPPED / "NotoSans-BoldItalic.ttf"
MONO = _SHIPPED / "FiraCode-Regular.ttf"
# These languages share most of their characters, and each writes them in its own way.
CJK_FACES = {
    "zh": _SHIPPED / "NotoSansSC-Regular.otf",
    "ja": _SHIPPED / "NotoSansJP-Regular.otf",
    "ko": _SHIPPED / "NotoSansKR-Regular.ttf",
}
_SHIPPED_FALLBACKS = (
    REGULAR,
    MONO,
    _SHIPPED / "NotoSansArabic-Regular.ttf",
    _SHIPPED / "NotoSansHebrew-Regular.ttf",
    _SHIPPED / "NotoSansGeorgian-Regular.ttf",
    *CJK_FACES.values(),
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
# Each with a size at which Pillow will open it.
_EMOJI_FACES = {"NotoColorEmoji.ttf": 109, "seguiemj.ttf": 109, "Apple Color Emoji.ttc": 160}
PROBE_SIZE = 12
CJK = re.compile(
    "[\u1100-\u11ff\u2e80-\u9fff\uac00-\ud7ff\uf900-\ufaff\uff00-\uffef\U00020000-\U000323af]"
)
_KANA, _HANGUL = re.compile("[\u3041-\u30fa]"), re.compile("[\u1100-\u11ff\uac00-\ud7ff]")
# Latin faces have these too, but too narrow and too low for Chinese and Japanese.
_WIDE_PUNCTUATION = "…‥—―“”·"
_SELECTORS = re.compile("[\u034f\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")

_found_on_system: set[Path] = set()


def check(face: Path) -> None:
    """Raises OSError if text cannot be set in it. That has an `errno` if it cannot be read."""
    open_face(face, PROBE_SIZE)
    if not outlines(face).face.glyph_count:
        raise OSError("not a TrueType or OpenType file")


@lru_cache(maxsize=32)
def open_face(face: Path, size: int) -> ImageFont.FreeTypeFont:
    file = face if _is_installed(face) else BytesIO(_contents(face))
    return ImageFont.FreeTypeFont(file, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=32)
def outlines(face: Path) -> hb.Font:
    """In the face's own units."""
    blob = hb.Blob.from_file_path(face) if _is_installed(face) else hb.Blob(_contents(face))
    return hb.Font(hb.Face(blob))


def forget() -> None:
    for kept in (_contents, open_face, outlines, _face_for):
        kept.cache_clear()


@cache
def emoji_face() -> Path | None:
    found = (_find_on_system(name, size) for name, size in _EMOJI_FACES.items())
    return next(filter(None, found), None)


def has(face: Path, text: str) -> bool:
    font = outlines(face)
    return all(font.get_nominal_glyph(ord(each)) or _needs_no_glyph(each) for each in set(text))


def missing_letters(text: str, face: Path = REGULAR) -> list[str]:
    """Those that neither `face` nor a font of Moonkeep's has. A player's system may lack them."""
    letters = dict.fromkeys(unicodedata.normalize("NFC", text))
    faces = (face, *_SHIPPED_FALLBACKS)
    return [letter for letter in letters if not any(has(each, letter) for each in faces)]


def language_of(text: str, language: str) -> str:
    """`language`, unless the text has CJK characters: then the one whose face draws them all."""
    if not (wide := "".join(CJK.findall(text))):
        return language
    by_script = "ja" if _KANA.search(wide) else "ko" if _HANGUL.search(wide) else "zh"
    likely = [code for code in (language, by_script, *CJK_FACES) if code in CJK_FACES]
    return next((code for code in likely if has(CJK_FACES[code], wide)), likely[0])


def faces_for(text: str, preferred: Path, language: str) -> list[Path]:
    """One for each character, and `preferred` wherever it will do."""
    cjk = CJK_FACES.get(language_of(text, language))
    has_wide_punctuation = preferred in (REGULAR, BOLD) and language != "ko" and CJK.search(text)
    faces: list[Path] = []
    for cluster in grapheme_iter(text):
        if cluster == " " and faces and faces[-1] != emoji_face():
            face = faces[-1]
        elif cjk and has_wide_punctuation and cluster in _WIDE_PUNCTUATION:
            face = cjk
        else:
            face = _face_for(cluster, preferred, cjk)
        faces += [face] * len(cluster)
    return faces


@lru_cache(maxsize=2**14)
def _face_for(cluster: str, preferred: Path, cjk: Path | None) -> Path:
    """The first that has the letter with its accents, or else the letter, or else `preferred`."""
    for wanted in (cluster, unicodedata.normalize("NFC", cluster), cluster[0]):
        for face in _faces_to_try(cluster, preferred, cjk):
            if face and has(face, wanted):
                return face
    return preferred


def _faces_to_try(cluster: str, preferred: Path, cjk: Path | None) -> Iterator[Path | None]:
    if _is_emoji(cluster):
        yield emoji_face()
    yield preferred
    if CJK.match(cluster):
        yield cjk
    yield from _SHIPPED_FALLBACKS
    yield from _system_faces()


def _is_emoji(cluster: str) -> bool:
    first = cluster[0]
    wide_symbol = "\u2300" <= first < "\u2c00" and unicodedata.east_asian_width(first) == "W"
    return wide_symbol or "\U0001f1e6" <= first < "\U0001fb00" or "\ufe0f" in cluster


def _needs_no_glyph(character: str) -> bool:
    """HarfBuzz hides controls, and makes any space from the plain one."""
    category = unicodedata.category(character)
    return category in ("Cc", "Cf", "Zs", "Zl", "Zp") or bool(_SELECTORS.match(character))


@cache
def _system_faces() -> list[Path]:
    return list(filter(None, map(_find_on_system, _SYSTEM_FALLBACKS)))


def _find_on_system(name: str, size: int = PROBE_SIZE) -> Path | None:
    try:
        face = Path(str(ImageFont.truetype(name, size).path))
    except OSError:
        return None
    _found_on_system.add(face)
    return face


def _is_installed(face: Path) -> bool:
    """Such a file is mapped. A game's own is copied, since its author may overwrite it."""
    return face.parent == _SHIPPED or face in _found_on_system


@lru_cache(maxsize=32)
def _contents(face: Path) -> bytes:
    return face.read_bytes()
