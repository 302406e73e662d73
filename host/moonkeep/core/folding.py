"""Typed words and the names that they are compared with, less what nobody should have to type."""

import re
import unicodedata

_WIDTHS = re.compile("[\uff00-\uffef]+")
_DIGITS = re.compile(r"(?![0-9])\d")
_SPACES = re.compile(r"[^\S\x00-\x7f]|[\u200b、。「」『』・]")
_SIGNS = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ′´׳", "'")
    | dict.fromkeys("“”„«»״", '"')
    | dict.fromkeys("‐‑‒–—−־", "-")
    | dict.fromkeys("\u00ad\u200e\u200f\u061c\u2060\u2066\u2067\u2068\u2069\ufe0f\ufeff")
)
# Accents, Hebrew's and Arabic's vowel signs, and what only changes how letters join.
_OPTIONAL = re.compile("[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u0670\u200c\u200d]")
_ALIKE = str.maketrans(
    dict(zip("øłđıةىیک", "oldiهييك", strict=True))
    | {"œ": "oe", "æ": "ae"}
    | {chr(katakana): chr(katakana - 0x60) for katakana in range(0x30A1, 0x30F7)}
)
# Arabic and Hebrew write the article as part of the word, and a Russian noun ends by its case.
_AFFIXES = re.compile(
    r"\bال(?=\w\w)|\bהה?(?=\w\w)"
    r"|(?<=[а-я]{3})(?:[аяыи]ми|[ое](?:го|му|[ивм])|[ыи][имх]|[ая][мх]|[аеиоуыьэюя]{1,2})\b"
)


def fold(text: str) -> str:
    """Without letter case, widths, and the several kinds of space, apostrophe, dash and digit."""
    text = _WIDTHS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    text = _DIGITS.sub(lambda found: str(int(found[0])), text)
    return unicodedata.normalize("NFC", _SPACES.sub(" ", text).translate(_SIGNS).casefold())


def loosen(folded: str) -> str:
    """Also without accents and affixes. These may tell two words apart, so compare `fold` first."""
    bare = _OPTIONAL.sub("", unicodedata.normalize("NFKD", folded))
    return _AFFIXES.sub("", unicodedata.normalize("NFC", bare).translate(_ALIKE))
