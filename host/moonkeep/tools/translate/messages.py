"""The entries that a catalogue should have."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property

import polib

from moonkeep.core import words
from moonkeep.core.catalogue import PLACEHOLDER, Key
from moonkeep.core.game import Game
from moonkeep.tools.check.report import Place
from moonkeep.tools.translate.texts import TYPED, Text, read_wording
from moonkeep.tools.translate.walkthrough import Shown, play_walkthrough

BRACES = "python-brace-format"
"""With this flag, editors and msgfmt check a translation's placeholders."""
_HOW_TO_TYPE = "What the player may type for this, parted by commas."


@dataclass
class Message:
    context: str | None
    text: str
    plural: str | None = None
    has_values: bool = False
    places: dict[Place, None] = field(default_factory=dict)
    notes: dict[str, None] = field(default_factory=dict)
    is_optional: bool = False
    """It is Moonkeep's own and is translated already, so it is kept but never added."""

    @property
    def key(self) -> Key:
        return self.context, self.text

    @property
    def flags(self) -> list[str]:
        """msgfmt holds every form to the plural's placeholders, and knows no other braces."""
        last = self.plural or self.text
        is_plain = not set("{}") & set(PLACEHOLDER.sub("", self.text + last))
        names, own = (set(PLACEHOLDER.findall(it)) for it in (last, self.text))
        return [BRACES] if self.has_values and is_plain and names and own <= names else []


class Words:
    """A game's words, from its files and from a play of its walkthrough."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.wording = read_wording(game)

    @cached_property
    def shown(self) -> Shown:
        return play_walkthrough(self.game, self.wording)

    @cached_property
    def messages(self) -> dict[Key, Message]:
        messages = _gathered(self.wording.texts)
        known = messages.keys() | own_messages("kit").keys()
        return messages | _gathered(it for it in self.shown.texts if (None, it.words) not in known)

    def messages_for(self, language: str) -> list[Message]:
        """Moonkeep's own follow the game's, for a language in which it does not have them."""
        is_optional = language.partition("_")[0] in words.shipped_languages()
        found = {} if language == self.game.manifest.language else dict(self.messages)
        domains: dict[words.Domain, str | None] = {"kit": None, "host": words.MENU}
        for domain, context in domains.items():
            for own in own_messages(domain).values():
                notes = {"One of Moonkeep's own": None} | own.notes
                key = own.context or context, own.text
                message = Message(*key, own.plural, own.has_values, {}, notes, is_optional)
                found.setdefault(key, message)
        return list(found.values())


@cache
def own_messages(domain: words.Domain) -> dict[Key, Message]:
    """Every shipped catalogue has them all, so any one serves as the template."""
    entries = polib.pofile(str(min((words.FOLDER / domain).glob("*.po"))))
    return {
        (it.msgctxt, it.msgid): Message(
            it.msgctxt,
            it.msgid,
            it.msgid_plural or None,
            has_values=True,
            notes=dict.fromkeys(it.comment.splitlines()),
        )
        for it in entries
    }


def notes_for(context: str | None) -> dict[str, None]:
    return {_HOW_TO_TYPE: None} if context == TYPED else {}


def _gathered(texts: Iterable[Text]) -> dict[Key, Message]:
    messages: dict[Key, Message] = {}
    for text in texts:
        key = text.context, text.words
        message = messages.setdefault(key, Message(*key, notes=notes_for(text.context)))
        message.plural = message.plural or text.plural
        message.has_values |= text.is_phrase
        message.places[text.place] = None
        speakers = (f"Speaker: {it.label}" for it in text.speakers if it.label)
        message.notes |= dict.fromkeys(filter(None, (text.role, *speakers)))
    return messages
