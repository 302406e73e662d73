"""A gettext PO file, as play reads it.

polib writes these files. It is too slow to read a long one at every start, and it takes a string
with no closing quote, so play matches the grammar here.
"""

import codecs
import gettext
import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from moonkeep.core.errors import GameError

PLACEHOLDER = re.compile(r"\{([A-Za-z_][A-Za-z0-9_]*)\}")
LARGEST = 64 * 2**20

_STRING = r'"[^"\\\n]*+(?:\\[\\"abfnrtv0-7x][^"\\\n]*+)*+"'
_STRINGS = rf"\s*+(?:{_STRING}\s*+)++"
_COMMENTS = r"\s*+(?:#[^\n]*+\s*+)*+"
_ENTRY = re.compile(
    rf"({_COMMENTS})(?:msgctxt({_STRINGS}))?msgid({_STRINGS})"
    rf"(?:msgstr({_STRINGS})|msgid_plural({_STRINGS})((?:msgstr\[\d+\]{_STRINGS})++))"
)
# As much of an entry as is sound, so it ends where the fault is.
_BROKEN_ENTRY = re.compile(
    rf"{_COMMENTS}(?:msgctxt{_STRINGS})?(?:msgid{_STRINGS}(?:msgid_plural{_STRINGS})?)?"
)
_FORM = re.compile(rf"msgstr\[\d+\]({_STRINGS})")
_QUOTED = re.compile(_STRING)
_FUZZY = re.compile(r"^#,.*\bfuzzy\b", re.MULTILINE)
_ESCAPES = re.compile(r'(?:\\(?:[\\"abfnrtv]|[0-3]?[0-7]{1,2}|x[0-9a-fA-F]{2}))+')
_read_json = json.JSONDecoder(strict=False).raw_decode

Key = tuple[str | None, str]
"""A message's context and its source text."""


@dataclass(frozen=True)
class Catalogue:
    """The translations that are filled in and not fuzzy. A plural has several forms."""

    messages: Mapping[Key, tuple[str, ...]] = field(default_factory=dict)
    plural_form: Callable[[int], int] = lambda count: int(count != 1)

    def find(self, text: str, context: str | None = None) -> str | None:
        """None also if the translation's placeholders are wrong."""
        forms = self.messages.get((context, text))
        return forms[0] if forms and fits(forms[0], text) else None

    def find_plural(self, text: str, plural: str, count: float) -> str | None:
        forms = self.messages.get((None, text), ())
        try:
            # gettext's rules are for whole numbers. Most languages treat 1.5 as they do 2.
            form = forms[self.plural_form(abs(int(count)) if count == int(count) else 2)]
        except (IndexError, ArithmeticError, ValueError):
            return None
        return form if form and fits(form, text, plural) else None


def fits(translation: str, text: str, plural: str | None = None) -> bool:
    """Whether it has the source's placeholders. A plural form may spell its number out."""
    if "{" not in translation and "{" not in text and plural is None:
        return True
    used, known = set(PLACEHOLDER.findall(translation)), set(PLACEHOLDER.findall(text))
    if plural is None:
        return used == known
    in_plural = set(PLACEHOLDER.findall(plural))
    return (known & in_plural) - {"n"} <= used <= known | in_plural | {"n"}


def fill(text: str, values: Mapping[str, object]) -> str:
    """Any other braces stay as they are."""
    return PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), text)


def read_catalogue(path: Path) -> Catalogue:
    return parse_catalogue(read_po_text(path), _name(path))


def read_po_text(path: Path) -> str:
    """Decoded by the file's own charset, with plain line ends."""
    try:
        if path.stat().st_size > LARGEST:
            raise GameError(f"{_name(path)} is over {LARGEST // 2**20} MB.")
        data = path.read_bytes()
    except OSError as error:
        raise GameError(f"Cannot read {_name(path)}: {error.strerror}.") from error
    # A template's charset is the word CHARSET.
    named = re.search(rb"Content-Type:[^\n]*charset=(?!CHARSET)([\w-]+)", data)
    charset = named[1].decode() if named and not data.startswith(codecs.BOM_UTF8) else "utf-8"
    try:
        return data.decode(charset).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    except (UnicodeError, LookupError) as error:
        line = data.count(b"\n", 0, getattr(error, "start", named.start() if named else 0)) + 1
        raise GameError(
            f"{_name(path)}:{line}: this is not {charset} text. Save the file as UTF-8."
        ) from error


def parse_catalogue(text: str, name: str) -> Catalogue:
    """Raises GameError, with the line at fault."""
    messages: dict[Key, tuple[str, ...]] = {}
    position, header = 0, ""
    while entry := _ENTRY.match(text, position):
        comments, context, source, single, _, plurals = entry.groups()
        position = entry.end()
        key = (context and _joined(context), _joined(source))
        forms = (_joined(single),) if single else tuple(map(_joined, _FORM.findall(plurals)))
        if key == (None, ""):
            header = forms[0]
        elif any(forms) and not ("fuzzy" in comments and _FUZZY.search(comments)):
            messages[key] = forms
    if not re.compile(_COMMENTS).fullmatch(text, position):
        raise GameError(_describe_fault(text, position, name))
    if not (rule := re.search(r"^Plural-Forms:.*\bplural *=([^;\n]*)", header, re.MULTILINE)):
        return Catalogue(messages)
    try:
        return Catalogue(messages, gettext.c2py(rule[1].strip()))
    except ValueError as error:
        line = text.count("\n", 0, max(text.find("Plural-Forms"), 0)) + 1
        raise GameError(f"{name}:{line}: Plural-Forms is not a rule: {error}.") from error


def _describe_fault(text: str, entry_start: int, name: str) -> str:
    sound = _BROKEN_ENTRY.match(text, entry_start)
    position = min(sound.end() if sound else entry_start, len(text.rstrip()))
    number = text.count("\n", 0, position)
    line = text.split("\n")[number].strip()
    if re.fullmatch(rf"[\w\[\]]*\s*{_STRING}", line) or '"' not in line:
        problem = "an entry is a msgid and then its msgstr, each with text in quotes"
    else:
        problem = r"text needs a quote at each end. Inside it, write \" for a quote and \\ for a \ "
    return f"{name}:{number + 1}: {problem.strip()}.\n  {line[:200]}"


def _joined(strings: str) -> str:
    strings = strings.replace('"\n"', "").strip()
    try:
        # Nearly all are now one string with no escape that JSON lacks, and its reader is quick.
        text, end = _read_json(strings)
        if end == len(strings):
            return str(text)
    except ValueError:
        pass
    return _ESCAPES.sub(_unescaped, "".join(it[1:-1] for it in _QUOTED.findall(strings)))


def _unescaped(escapes: re.Match[str]) -> str:
    return escapes[0].encode().decode("unicode_escape").encode("latin-1").decode(errors="replace")


def _name(path: Path) -> str:
    return f"{path.parent.name}/{path.name}"
