"""What a click on something may do, and how that is put to the player."""

from collections.abc import Sequence
from dataclasses import dataclass

from moonkeep.core.words import tr, tr_around
from moonkeep.kinds.kit.view import Figure, Verb


@dataclass(frozen=True)
class Command:
    verb: Verb
    target: Figure
    item: Figure | None = None

    @property
    def sentence(self) -> str:
        verb, thing = self.verb, self.target.label
        if self.item:
            return _with_item(verb, self.item, thing)
        return tr_around("{verb} {thing}", verb=verb.label, thing=thing)


@dataclass(frozen=True)
class Hold:
    """Takes an item in hand, to put it to something else."""

    target: Figure
    verb: Verb

    @property
    def sentence(self) -> str:
        return _with_item(self.verb, self.target, "…").replace(" …", "…")


@dataclass(frozen=True)
class Move:
    """Begins a drag, for a player who has no pointer."""

    target: Figure

    @property
    def sentence(self) -> str:
        return tr("Move {thing}", thing=self.target.label)


@dataclass(frozen=True)
class TakeControl:
    target: Figure

    @property
    def sentence(self) -> str:
        return tr("Play as {name}", name=self.target.label)


@dataclass(frozen=True)
class Approach:
    target: Figure

    @property
    def sentence(self) -> str:
        return tr("Walk to {thing}", thing=self.target.label)


@dataclass(frozen=True)
class Ask:
    """Has the verb coin or the verb bar ask what to do with it."""

    target: Figure

    @property
    def sentence(self) -> str:
        return self.target.label


Offer = Command | Hold | Move | TakeControl | Approach | Ask


def summary(offers: Sequence[Offer], look: Verb | None) -> str:
    """Such as "Take or use cheese". It leaves out the look that anything offers."""
    commands = [each for each in offers if isinstance(each, Command) and each.verb != look]
    if len(commands) < 2 or offers[0] is not commands[0]:
        return offers[0].sentence
    first, *others = (
        command.sentence if command.item else command.verb.label for command in commands
    )
    *middle, last = (words[:1].lower() + words[1:] for words in others)
    listed = tr_around("{some} or {last}", some=", ".join([first, *middle]), last=last)
    if commands[0].item:
        return listed
    return tr_around("{verb} {thing}", verb=listed, thing=commands[0].target.label)


def _with_item(verb: Verb, item: Figure, thing: str) -> str:
    return tr_around(
        "{verb} {item} {preposition} {thing}",
        verb=verb.label,
        item=item.label,
        preposition=verb.preposition,
        thing=thing,
    )
