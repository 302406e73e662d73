"""The lines that actors record, each with the name of its clip."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TextIO

from moonkeep.core.catalogue import PLACEHOLDER
from moonkeep.core.game import Game
from moonkeep.core.printable import printable
from moonkeep.kinds.kit.wording.naming import clip_names, spoken_by, unplaced_name
from moonkeep.kinds.kit.wording.voice import SOUNDS
from moonkeep.tools.check.report import Place
from moonkeep.tools.translate.messages import Words, own_messages
from moonkeep.tools.translate.texts import Speaker, Text

COLUMNS = ("speaker", "line", "context", "file")
SPOKEN = "The player says this."
"""The note on those of the kit's sentences that can have a clip."""


@dataclass(frozen=True)
class Cue:
    speaker: Speaker
    words: str
    place: Place | None
    context: str
    name: str
    """The clip's, with no ending."""
    shared_name: str
    """That of a clip for whoever speaks the line."""
    source: str
    """What is looked up for a translation: the words, or the phrase that gave them."""


def cues_of(words: Words) -> list[Cue]:
    """A phrase is recorded in each form that the walkthrough shows."""
    wording = words.wording
    spoken = [it for it in wording.texts if it.speakers and not _varies(it)]
    speakers: dict[str, set[Speaker]] = defaultdict(set)
    for text in spoken:
        speakers[text.words] |= set(text.speakers)
    spoken += (it for it in words.shown.lines if it.speakers[0] not in speakers[it.words])
    for message in own_messages("kit").values():
        if SPOKEN in message.notes:
            spoken.append(Text(message.text, Place("Moonkeep"), "refusal", wording.players))
    by_name: dict[str, dict[Speaker, Text]] = defaultdict(dict)
    names = {it.words: clip_names(wording.literals.get(it.words, ())) for it in spoken}
    for text in spoken:
        known = names[text.words]
        name = (text.literal and known.get(text.literal)) or next(iter(known.values()), None)
        for speaker in text.speakers:
            by_name[name or unplaced_name(text.words)].setdefault(speaker, text)
    return [cue for name, texts in by_name.items() for cue in _cues(name, texts)]


def _varies(text: Text) -> bool:
    return text.is_phrase and bool(text.plural or PLACEHOLDER.search(text.words))


def _cues(name: str, texts: dict[Speaker, Text]) -> Iterator[Cue]:
    known = {speaker: text for speaker, text in texts.items() if speaker.label} or texts
    for speaker, text in known.items():
        scope = " > ".join(text.literal.scope) if text.literal else text.role
        context = f"{text.place} {scope}".strip()
        own = spoken_by(name, speaker.name) if len(known) > 1 and speaker.name else name
        yield Cue(speaker, text.words, text.place, context, own, name, text.source or text.words)


def write_script(game: Game, cues: Iterable[Cue], file: TextIO) -> None:
    """In the language that the game has been given."""
    writer, show = csv.writer(file), game.translation.show
    writer.writerow(COLUMNS)
    for cue in cues:
        row = show(cue.speaker.label), show(cue.source), cue.context, cue.name + SOUNDS[0]
        writer.writerow(map(_as_text, row))


def _as_text(cell: str) -> str:
    """A spreadsheet would take some cells for formulas."""
    cell = printable(cell, keep="\n\t")
    return f"'{cell}" if cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell
