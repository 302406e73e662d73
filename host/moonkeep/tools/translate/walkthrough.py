"""The words that a game's walkthrough shows, which include those that no file spells out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from moonkeep.core.catalogue import Catalogue
from moonkeep.core.errors import MoonkeepError
from moonkeep.core.events import Event
from moonkeep.core.game import Game
from moonkeep.core.playthrough import Playthrough
from moonkeep.core.translation import Translation
from moonkeep.fronts.text.commands import Commands
from moonkeep.tools.check.players import find_walkthrough
from moonkeep.tools.check.report import Place
from moonkeep.tools.translate.texts import NOBODY, Speaker, Text, Wording, is_wording
from moonkeep_db import StoreError

SEED = 1


@dataclass
class Shown:
    texts: list[Text] = field(default_factory=list)
    """What was looked up for a translation."""
    lines: list[Text] = field(default_factory=list)
    """What was spoken, with each phrase filled in."""
    problem: str | None = None


@dataclass(frozen=True)
class _Listener(Catalogue):
    """Translates nothing, and notes what it is asked for."""

    asked: dict[str, str | None] = field(default_factory=dict)

    def find(self, text: str, context: str | None = None) -> None:
        if context is None:
            self.asked.setdefault(text, None)

    def find_plural(self, text: str, plural: str, count: float) -> None:
        self.asked[text] = plural


@dataclass
class _Listening(Translation):
    sources: dict[str, str] = field(default_factory=dict)
    """What gave each text that was shown."""

    @property
    def is_in_use(self) -> bool:
        return True

    def show(self, text: str, context: str | None = None) -> str:
        self.sources[shown := super().show(text, context)] = text
        return shown


def play_walkthrough(game: Game, wording: Wording) -> Shown:
    """With no walkthrough, it plays the opening."""
    shown, listener = Shown(), _Listener()
    name, data = find_walkthrough(game) or ("main.lua", b"")
    commands = re.split(r"\r\n?|\n", data.decode("utf-8-sig", "replace")) if data else []
    typed = {it.strip() for it in commands}
    # In English, the kit's own sentences stay as they are.
    translation = _Listening("en", listener)
    listening = replace(game, translation=translation)
    with Playthrough(listening, seed=SEED, autosave=False, screenshots=False) as play:
        try:
            for number, events in enumerate(_turns(play, commands)):
                place = Place(name, number or None)
                passed_over = typed | _not_wording(play.view(), events)
                shown.lines += _lines(events, place, wording)
                shown.texts += (
                    Text(words, place, plural=plural, is_phrase=plural is not None)
                    for words, plural in listener.asked.items()
                    if is_wording(words) and words not in passed_over
                )
                listener.asked.clear()
        except (MoonkeepError, StoreError) as error:
            shown.problem = (
                f"Play stopped early, so words that only it shows may be missing. {error}"
            )
    shown.lines = [replace(it, source=translation.sources.get(it.words)) for it in shown.lines]
    speakers = {line.words: line.speakers for line in shown.lines}
    shown.texts = [replace(it, speakers=speakers.get(it.words, ())) for it in shown.texts]
    return shown


def _turns(play: Playthrough, commands: list[str]) -> Iterator[list[Event]]:
    yield play.new_game() + play.resume()
    yield from map(Commands(play).run, commands)


def _not_wording(view: dict[str, Any], events: list[Event]) -> set[str]:
    """The kit has put its descriptions together, and nobody sees the names of scenery."""
    figures = [it for scene in (view, *view["panels"]) for it in scene["figures"]]
    unseen = {it["label"] for it in figures if it.get("scenery")}
    unseen |= {it.text for it in events if it.kind == "description"}
    return unseen - {view.get("prompt"), *(it["label"] for it in figures if not it.get("scenery"))}


def _lines(events: list[Event], place: Place, wording: Wording) -> Iterator[Text]:
    for event in events:
        if event.kind == "line" and is_wording(event.text):
            label = event.speaker
            speaker = wording.speakers.get(label, Speaker(label, label)) if label else NOBODY
            yield Text(event.text, place, speakers=[speaker])
