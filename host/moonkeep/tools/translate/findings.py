"""For `check`: what is wrong in a game's translations, its voice clips and its letters."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import polib

from moonkeep.core import languages
from moonkeep.core.catalogue import PLACEHOLDER, fits
from moonkeep.core.errors import GameError
from moonkeep.core.game import Game
from moonkeep.drawing import fonts
from moonkeep.drawing.theme import theme_of
from moonkeep.kinds.kit.wording import voice
from moonkeep.kinds.kit.wording.naming import MARK
from moonkeep.tools.check.report import Finding, Place, split_place
from moonkeep.tools.translate.messages import Message, Words
from moonkeep.tools.translate.po import forms_of, key_of, plural_count, read_po
from moonkeep.tools.translate.script import Cue, cues_of
from moonkeep.tools.translate.texts import TYPED

LETTERS_SHOWN = 12


def words_findings(game: Game) -> Iterator[Finding]:
    if not game.kind.inspectable:
        return
    try:
        words = Words(game)
    except GameError:  # a damaged font or an unreadable file, which other checks report
        return
    yield from _letters(game, ((it.place, it.words) for it in words.wording.texts))
    for language, path in languages.catalogues_of(game).items():
        yield from _catalogue(words, language, path)
    yield from _stray_clips(game)
    if folders := voice.voice_folders(game):
        cues = cues_of(words)
        for folder in folders.values():
            yield from _stale_clips(game, folder, cues)
            yield from _damaged_clips(game, folder)


def _catalogue(words: Words, language: str, path: Path) -> Iterator[Finding]:
    file = f"{languages.FOLDER}/{path.name}"
    try:
        po = read_po(path)
    except GameError as error:
        place, problem = split_place(str(error))
        yield Finding("bad-translation", place or Place(file), problem)
        return
    entries = {key_of(entry): entry for entry in po if not entry.obsolete}
    update, own = f"Run `moonkeep translate GAME {language}`.", 0
    for message in words.messages_for(language):
        entry, quoted = entries.pop(message.key, None), _quoted(message.text)
        place = Place(file, entry.linenum if entry else None)
        if entry and any(forms_of(entry)):
            yield from _translation(entry, message, place, plural_count(po))
        elif not message.places:
            own += bool(entry and not message.is_optional)
        elif entry:
            yield Finding("untranslated", place, f"{quoted} has no translation.")
        else:
            lacking = f"{quoted} is not in {file}. {update}"
            yield Finding("untranslated", next(iter(message.places)), lacking)
    if own:
        yield Finding("untranslated", Place(file), f"{own} of Moonkeep's own have no translation.")
    for entry in entries.values() if not words.shown.problem else ():
        gone = f"{_quoted(entry.msgid)} is no longer in the game. {update}"
        yield Finding("stale", Place(file, entry.linenum), gone)
    shown = (it for it in po if not it.obsolete and it.msgctxt != TYPED)
    yield from _letters(
        words.game, ((Place(file, it.linenum), "".join(forms_of(it))) for it in shown)
    )


def _translation(
    entry: polib.POEntry, message: Message, place: Place, count: int
) -> Iterator[Finding]:
    quoted, forms = _quoted(message.text), forms_of(entry)
    if entry.fuzzy:
        yield Finding("fuzzy", place, f"the translation of {quoted} is fuzzy, so it is not used.")
    elif message.plural and sum(map(bool, forms)) < count:
        yield Finding("untranslated", place, f"{quoted} needs {count} plural forms.")
    elif not all(fits(form, message.text, message.plural) for form in forms):
        names = dict.fromkeys(PLACEHOLDER.findall(message.text + (message.plural or "")))
        wanted = ", ".join(f"{{{name}}}" for name in names) or "none"
        problem = f"the translation of {quoted} is not used. Its placeholders must be: {wanted}."
        yield Finding("bad-translation", place, problem)


def _letters(game: Game, texts: Iterable[tuple[Place, str]]) -> Iterator[Finding]:
    """One finding for each file, where the first is met."""
    face, seen = theme_of(game).game_face, set[str]()
    lacking: dict[str, tuple[Place, list[str]]] = {}
    for place, text in texts:
        new = [it for it in dict.fromkeys(unicodedata.normalize("NFC", text)) if it not in seen]
        seen.update(new)
        if missing := [it for it in new if it.isprintable() and fonts.missing_letters(it, face)]:
            lacking.setdefault(place.file, (place, []))[1].extend(missing)
    for place, letters in lacking.values():
        more = len(letters) - LETTERS_SHOWN
        listed = " ".join(letters[:LETTERS_SHOWN]) + (f" and {more} more" if more > 0 else "")
        advice = "A player's system may lack them too. Give theme.toml a font that has them."
        yield Finding("missing-letters", place, f"the game's font lacks {listed}. {advice}")


def _stray_clips(game: Game) -> Iterator[Finding]:
    """Those that are named as `moonkeep script` says, but lie in no language's folder."""
    home = _asset(game, f"{voice.FOLDER}/{game.manifest.language}")
    for name, file in sorted(voice.files_in(game, voice.FOLDER, voice.SOUNDS).items()):
        if MARK.search(name):
            problem = f"this clip is in no language's folder, so it never plays. Move it to {home}."
            yield Finding("bad-asset", _asset(game, file), problem)


def _stale_clips(game: Game, folder: str, cues: list[Cue]) -> Iterator[Finding]:
    clips = voice.files_in(game, folder, voice.SOUNDS)
    names = {name for cue in cues for name in (cue.name, cue.shared_name)}
    unrecorded = [cue for cue in cues if cue.name not in clips and cue.shared_name not in clips]
    by_mark = {mark: cue for cue in unrecorded for mark in MARK.findall(cue.name)[-1:]}
    for name, file in sorted(clips.items()):
        if name not in names and name.partition(".")[0] not in names:
            yield Finding("stale", _asset(game, file), _why_stale(name, by_mark, unrecorded))


def _why_stale(name: str, by_mark: Mapping[str, Cue], unrecorded: list[Cue]) -> str:
    if moved := next(filter(None, map(by_mark.get, MARK.findall(name))), None):
        return f'this clip is stale: its line has moved to {moved.place}. Call it "{moved.name}".'
    place = MARK.split(name)[0]
    beside = [cue for cue in unrecorded if MARK.split(cue.name)[0] == place]
    if len(beside) == 1:
        return (
            f"this clip is stale: its line is now {_quoted(beside[0].words)} "
            f'({beside[0].place}). Record that as "{beside[0].name}".'
        )
    return "this clip is stale: its line was reworded or cut. `moonkeep script` gives the names."


def _damaged_clips(game: Game, folder: str) -> Iterator[Finding]:
    clips = voice.files_in(game, folder, voice.SOUNDS)
    mouths = voice.files_in(game, folder, voice.CUES)
    for name, file in sorted(clips.items()):
        try:
            voice.length_of(game, file)
            if name in mouths:
                voice.read_cues(game.assets.source_asset(file := mouths[name]), file)
        except GameError as error:
            yield Finding("bad-asset", _asset(game, file), str(error))


def _asset(game: Game, name: str) -> Place:
    return Place(f"{game.assets.root.name}/{name}")


def _quoted(text: str) -> str:
    return f'"{" ".join(text.split())}"'
