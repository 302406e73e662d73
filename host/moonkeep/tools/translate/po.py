"""Writes a PO file, or brings one up to date and keeps its translators' work."""

import difflib
import gettext
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import polib
from babel import Locale, UnknownLocaleError
from babel.messages.plurals import PLURALS, get_plural

from moonkeep.core.catalogue import Key, parse_catalogue, read_po_text
from moonkeep.core.errors import GameError
from moonkeep.tools.replacing import replacing
from moonkeep.tools.translate.messages import BRACES, Message

ALIKE = 0.6
"""How much of a line must be left for it to count as reworded. msgmerge has the same."""
_LIKELIEST, _COMMON_WORD = 8, 200
_PLURAL_COUNT = re.compile(r"nplurals\s*=\s*([1-9])\s*;")


@dataclass(frozen=True)
class Tally:
    translated: int
    fuzzy: int
    untranslated: int
    obsolete: int

    def __str__(self) -> str:
        counts = (f"{count:,} {name}" for name, count in asdict(self).items() if count)
        return ", ".join(counts) or "nothing to translate"


def read_po(path: Path) -> polib.POFile:
    """Raises GameError, with the line at fault."""
    text, name = read_po_text(path), f"{path.parent.name}/{path.name}"
    parse_catalogue(text, name)
    # Given text, polib would end a line at every character that Unicode allows to.
    with TemporaryDirectory() as folder:
        (copy := Path(folder, "copy.po")).write_text(text, encoding="utf-8")
        try:
            return polib.pofile(str(copy), encoding="utf-8", wrapwidth=0)
        except OSError as error:
            line = re.search(r"\(line (\d+)\)", str(error))
            place = f"{name}:{line[1]}" if line else name
            raise GameError(f"{place}: this line does not belong here in a PO file.") from error


def forms_of(entry: polib.POEntry) -> list[str]:
    return [form for _, form in sorted(entry.msgstr_plural.items())] or [entry.msgstr]


def plural_count(po: polib.POFile) -> int:
    named = _PLURAL_COUNT.search(po.metadata.get("Plural-Forms", ""))
    return int(named[1]) if named else 2


def key_of(entry: polib.POEntry) -> Key:
    return entry.msgctxt, entry.msgid


def update_po(path: Path, language: str, project: str, messages: Iterable[Message]) -> Tally:
    """A file that cannot be read is left as it is."""
    old = read_po(path) if path.exists() else polib.POFile()
    new = polib.POFile(wrapwidth=0, encoding="utf-8")
    new.header, new.metadata = old.header, _headers(old.metadata, language, project)
    count = plural_count(new)
    # Of two entries for one line, the better comes last.
    ranked = sorted(old, key=lambda it: (any(forms_of(it)), not it.fuzzy, not it.obsolete))
    earlier = {key_of(entry): entry for entry in ranked}
    wanted = [it for it in messages if it.key in earlier or not it.is_optional]
    gone = earlier.keys() - {it.key for it in wanted}
    lost = [it for it in old if key_of(it) in gone and earlier[key_of(it)] is it and _has_work(it)]
    reworded = _Reworded(lost)
    for message in wanted:
        source = earlier.get(message.key)
        if source is None or not _has_work(source):
            source = reworded.source_of(message)
        new.append(_entry(message, source, count))
    for entry in lost:
        entry.obsolete, entry.comment, entry.occurrences = True, "", []
        entry.previous_msgctxt = entry.previous_msgid = entry.previous_msgid_plural = None
        new.append(entry)
    _write(path, str(new))
    translated, fuzzy = len(new.translated_entries()), len(new.fuzzy_entries())
    return Tally(translated, fuzzy, len(wanted) - translated - fuzzy, len(lost))


def _has_work(entry: polib.POEntry) -> bool:
    return any(forms_of(entry)) or bool(entry.tcomment)


def _headers(old: dict[str, str], language: str, project: str) -> dict[str, str]:
    """With no date of its own, a file changes only when the game's words do."""
    blank = dict.fromkeys(("PO-Revision-Date", "Last-Translator", "Language-Team"), "")
    has_rule = _PLURAL_COUNT.search(old.get("Plural-Forms", ""))
    return (blank | old) | {
        "Project-Id-Version": " ".join(project.split()).replace('"', "'").replace("\\", "/"),
        "Language": old.get("Language") or language,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": old["Plural-Forms"] if has_rule else _plural_forms(language),
    }


def _plural_forms(language: str) -> str:
    for code in (language, language.partition("_")[0]):
        try:
            locale = Locale.parse(code)
        except (UnknownLocaleError, ValueError):
            continue
        if locale.language not in PLURALS and not locale.plural_form.tags:
            return "nplurals=1; plural=0;"
        rule = get_plural(locale)
        if "% 1000000" in rule.plural_expr and rule.num_plurals == 3:
            # Babel gives French or Spanish a form for round millions, which gettext does not.
            is_zero_singular = gettext.c2py(rule.plural_expr)(0) == 0
            return f"nplurals=2; plural=(n {'>' if is_zero_singular else '!='} 1);"
        return rule.plural_forms
    return get_plural("en").plural_forms


def _entry(message: Message, source: polib.POEntry | None, count: int) -> polib.POEntry:
    entry = polib.POEntry(
        msgctxt=message.context,
        msgid=message.text,
        comment="\n".join(message.notes),
        occurrences=[(it.file, str(it.line or "")) for it in message.places],
        flags=message.flags,
    )
    forms = forms_of(source) if source else [""]
    if message.plural:
        filler = "" if source is None or source.msgid_plural else forms[0]
        entry.msgid_plural = message.plural
        entry.msgstr_plural = dict(enumerate(forms + [filler] * (count - len(forms))))
    else:
        entry.msgstr = forms[0]
    if source is None:
        return entry
    entry.tcomment = source.tcomment
    entry.flags += [it for it in source.flags if it not in ("fuzzy", BRACES)]
    is_same = (source.msgid, source.msgid_plural) == (entry.msgid, entry.msgid_plural)
    if any(forms) and (source.fuzzy or not is_same):
        entry.flags.insert(0, "fuzzy")
        # It is the wording that was translated that a translator needs to see.
        was_fuzzy = source.fuzzy and source.previous_msgid
        entry.previous_msgid = was_fuzzy or (None if is_same else source.msgid)
    return entry


class _Reworded:
    """Finds the line that a new one was, among those that the game no longer has."""

    def __init__(self, lost: Sequence[polib.POEntry]) -> None:
        self._lost = [entry for entry in lost if any(forms_of(entry))]
        self._with_part: dict[str, list[int]] = defaultdict(list)
        for number, entry in enumerate(self._lost):
            for part in _parts(entry.msgid) | {
                f"{file}:{line}" for file, line in entry.occurrences
            }:
                self._with_part[part].append(number)

    def source_of(self, message: Message) -> polib.POEntry | None:
        def likeness(entry: polib.POEntry) -> float:
            matcher = difflib.SequenceMatcher(
                None, entry.msgid.lower(), message.text.lower(), False
            )
            # Where a line has taken another's very place, less of it need be left.
            is_in_place = any(f"{file}:{line}" in places for file, line in entry.occurrences)
            return matcher.ratio() + 0.2 * is_in_place

        places = set(map(str, message.places))
        lists = (self._with_part.get(part, ()) for part in sorted(_parts(message.text) | places))
        votes = Counter(number for found in lists if len(found) <= _COMMON_WORD for number in found)
        likely = (self._lost[number] for number, _ in votes.most_common(_LIKELIEST))
        best = max(
            (it for it in likely if it.msgctxt == message.context), key=likeness, default=None
        )
        return best if best and likeness(best) >= ALIKE else None


def _parts(text: str) -> set[str]:
    """Runs of three letters, since not every script has spaces."""
    return {text[at : at + 3].lower() for at in range(max(1, len(text) - 2))}


def _write(path: Path, text: str) -> None:
    """A full disk must not cost a translator the file."""
    try:
        path.parent.mkdir(exist_ok=True)
        with replacing(path) as file:
            file.write(text.encode())
    except OSError as error:
        raise GameError(f"Could not write {path}: {error.strerror}. It is untouched.") from error
