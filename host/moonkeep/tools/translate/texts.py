"""All the words of a game that may reach the player."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any, NamedTuple

from moonkeep.core import source as lua
from moonkeep.core.game import Game
from moonkeep.core.source import Source
from moonkeep.drawing.theme import theme_of
from moonkeep.drawing.theme.model import FILE
from moonkeep.drawing.theme.reading import document_in
from moonkeep.kinds.kit.wording.literals import Literal, lua_files
from moonkeep.tools.check.report import Place
from moonkeep.tools.translate.cells import Cell
from moonkeep.tools.translate.flow import UNKNOWN, Built, Flow
from moonkeep.tools.translate.kit import NARRATOR, VERB, Entity, Kit, Phrase, Sink, strings_in
from moonkeep.tools.translate.library import define_library

TYPED = "typed"
"""The context of words that the player types."""
MOST_WORDINGS = 24
"""Text that `..` builds from known pieces is taken whole, if it has no more forms than this."""


class Speaker(NamedTuple):
    name: str
    label: str


NOBODY = Speaker("", "Narrator")


@dataclass(frozen=True)
class Text:
    """Some words, at one place where they are written or met."""

    words: str
    place: Place
    role: str = ""
    speakers: Sequence[Speaker] = ()
    literal: Literal | None = None
    plural: str | None = None
    is_phrase: bool = False
    context: str | None = None
    source: str | None = None
    """The phrase that play filled in to give the words."""


@dataclass
class Wording:
    texts: list[Text] = field(default_factory=list)
    """In the order of the files."""
    built: list[Place] = field(default_factory=list)
    """Where text is put together in a way that cannot be translated."""
    literals: dict[str, list[Literal]] = field(default_factory=lambda: defaultdict(list))
    """Every string, shown or not, by its text."""
    speakers: dict[str, Speaker] = field(default_factory=dict)
    """By the label."""
    players: list[Speaker] = field(default_factory=list)


def is_wording(text: str) -> bool:
    """gettext keeps the two codes for itself."""
    return any(map(str.isalpha, text)) and "\0" not in text and "\4" not in text


def read_wording(game: Game) -> Wording:
    files = lua_files(game.folders["game"])
    flow = Flow(Source(data, name) for name, data in files.items())
    define_library(flow)
    kit = Kit(flow)
    kit.solve()
    reader, order = _Reader(kit), {name: number for number, name in enumerate(files)}
    texts = [text for sink in kit.sinks for text in reader.texts_in(sink)]
    texts.sort(key=lambda it: (order[it.place.file], it.place.line, _column(it)))
    wording = Wording([it for it in (*_titles(game), *texts) if is_wording(it.words)])
    wording.built = sorted(set(reader.built))
    for literal in flow.literals.values():
        wording.literals[literal.text].append(literal)
    for entity in kit.entities:
        if entity.kind in ("Player", "Npc", "Thing") and (speaker := reader.speaker(entity)):
            wording.speakers.setdefault(speaker.label, speaker)
            wording.players += [speaker] * (entity.kind == "Player")
    return wording


def _column(text: Text) -> int:
    return text.literal.node.start_byte if text.literal else 0


def _titles(game: Game) -> Iterator[Text]:
    yield Text(game.title, Place("game.toml"), "The game's title")
    credits = theme_of(game).credits
    document = document_in(game.kind.home(game)) if credits else None
    for heading, lines in credits:
        place = Place(FILE, document.line_of(("credits", heading)) if document else None)
        yield from (Text(words, place, "In the credits") for words in (heading, *lines))


class _Reader:
    def __init__(self, kit: Kit) -> None:
        self._kit, self._flow = kit, kit.flow
        self.built: list[Place] = []

    def texts_in(self, sink: Sink) -> Iterator[Text]:
        for value in sink.values:
            if isinstance(value, Literal):
                yield self._literal(value, sink)
            elif isinstance(value, Phrase):
                yield from self._phrase(value, sink)
            elif isinstance(value, Built):
                yield from self._built(value, sink)

    def speaker(self, value: Any) -> Speaker | None:
        if isinstance(value, Entity) and (names := strings_in(value.names)):
            return Speaker(names[0], self._kit.label(value))
        return NOBODY if value == NARRATOR else None

    def _literal(self, literal: Literal, sink: Sink) -> Text:
        words, place = literal.text, Place(literal.file, literal.line)
        if sink.role == VERB:
            words = words.replace("_", " ")
            words = words if sink.is_typed else words[:1].upper() + words[1:]
        context = TYPED if sink.is_typed else None
        return Text(
            words, place, sink.role, self._speakers(sink, literal), literal, context=context
        )

    def _phrase(self, phrase: Phrase, sink: Sink) -> Iterator[Text]:
        plural = next(iter(strings_in(phrase.plurals)), None)
        for literal in (it for it in phrase.texts if isinstance(it, Literal)):
            place, speakers = Place(literal.file, literal.line), self._speakers(sink, literal)
            own = self._plural_beside(literal, phrase) or plural
            yield Text(literal.text, place, sink.role, speakers, literal, own, is_phrase=True)

    def _plural_beside(self, literal: Literal, phrase: Phrase) -> str | None:
        """A game's helper may pass on several pairs."""
        plurals = (it for it in phrase.plurals if isinstance(it, Literal))
        beside = (it for it in plurals if it.node in literal.neighbours)
        return next(
            (it.text for it in beside if it.node.start_byte > literal.node.start_byte), None
        )

    def _built(self, built: Built, sink: Sink) -> Iterator[Text]:
        place, pieces = Place(built.file, lua.line(built.node)), list(_pieces(built, set()))
        if wordings := _wordings(built, ()):
            speakers = self._speakers(sink, None)
            yield from (Text(words, place, sink.role, speakers) for words in wordings)
        elif any(isinstance(piece, Phrase) for piece in pieces):
            # What stands between two phrases is translated by itself.
            loose = (piece for piece in pieces if isinstance(piece, Literal))
            yield from (self._literal(it, Sink(Cell(), "Beside a phrase")) for it in loose)
        elif not built.parts or any(
            isinstance(it, Literal) and is_wording(it.text) for it in pieces
        ):
            self.built.append(place)

    def _speakers(self, sink: Sink, literal: Literal | None) -> list[Speaker]:
        """A helper speaks for many. Of those, one that is named beside the words is taken."""
        if sink.speakers is None:
            return []
        speakers = list(dict.fromkeys(filter(None, map(self.speaker, sink.speakers))))
        if literal and speakers[1:] and sink.speakers is not self._kit.players:
            values = [it for node in literal.neighbours for it in self._flow.values[node]]
            beside = [*filter(None, map(self.speaker, values))]
            words = {it.text for it in values if isinstance(it, Literal)}
            for named in ({it.name for it in beside} | words, set(literal.scope)):
                if found := [it for it in speakers if it.name in named]:
                    return found
        return speakers or [Speaker("", "")]


def _pieces(built: Built, seen: set[Built]) -> Iterator[Any]:
    seen.add(built)
    for value in (value for part in built.parts for value in part):
        if not isinstance(value, Built):
            yield value
        elif value not in seen:
            yield from _pieces(value, seen)


def _wordings(value: Any, outer: tuple[Built, ...]) -> list[str]:
    """Every text that it can be, or none if they are not few and known."""
    if isinstance(value, Literal):
        return [value.text]
    if not (isinstance(value, Built) and value.parts) or value in outer or outer[MOST_WORDINGS:]:
        return []
    sides = []
    for part in value.parts:
        side: list[str] = []
        for piece in part if 0 < len(part) <= MOST_WORDINGS else [UNKNOWN]:
            if not (wordings := _wordings(piece, (*outer, value))):
                return []
            side += wordings
        sides.append(dict.fromkeys(side))
    is_few = len(sides[0]) * len(sides[1]) <= MOST_WORDINGS
    return ["".join(pair) for pair in product(*sides)] if is_few else []
