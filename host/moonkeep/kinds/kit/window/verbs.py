"""What a click on something would do, and how that is put to the player."""

from collections.abc import Sequence
from dataclasses import dataclass

from moonkeep.kinds.kit.view import Figure, Verb, View


@dataclass(frozen=True)
class Deed:
    verb: Verb
    target: Figure
    item: Figure | None = None

    @property
    def sentence(self) -> str:
        means = f"{self.item.label} {self.verb.preposition} " if self.item else ""
        return f"{self.verb.label} {means}{self.target.label}"


@dataclass(frozen=True)
class Hold:
    """Takes an item in hand, to put it to something else."""

    target: Figure
    verb: Verb

    @property
    def sentence(self) -> str:
        return f"{self.verb.label} {self.target.label} {self.verb.preposition}…"


@dataclass(frozen=True)
class Move:
    """Begins a drag, for a player who has no pointer."""

    target: Figure

    @property
    def sentence(self) -> str:
        return f"Move {self.target.label}"


@dataclass(frozen=True)
class TakeControl:
    target: Figure

    @property
    def sentence(self) -> str:
        return f"Play as {self.target.label}"


Offer = Deed | Hold | Move | TakeControl


def first_offers(view: View, target: Figure, held: Figure | None, by_keys: bool) -> list[Offer]:
    """For a click. A lone one needs no asking."""
    if any(target is player for player in view.players):
        return [] if held or target.ref == view.player else [TakeControl(target)]
    if held and held.ref != target.ref:
        verbs = target.item_verbs.get(held.ref) or ([view.item_verb] if view.item_verb else [])
        return [Deed(verb, target, held) for verb in verbs]
    if not (held or target.acts) and (holding := _holding(view, target)):
        return holding
    deeds: list[Offer] = [Deed(verb, target) for verb in target.verbs]
    if target.draggable and by_keys:
        return [Move(target), *(deeds if list(target.verbs) != [view.look_verb] else [])]
    return deeds


def second_offers(view: View, target: Figure) -> list[Offer]:
    """For a right click: a look, and whatever a default verb keeps a click from offering."""
    if any(target is player for player in view.players):
        return []
    offers: list[Offer] = [Deed(view.look_verb, target)] if view.look_verb else []
    if view.selected_verb:
        return offers
    others = (verb for verb in target.all_verbs if verb not in (*target.verbs, view.look_verb))
    offers += [Deed(verb, target) for verb in others]
    return offers + (_holding(view, target) if target.acts else [])


def summary(offers: Sequence[Offer], look: Verb | None) -> str:
    """Such as "Take or use cheese". It leaves out the look that anything offers."""
    deeds = [each for each in offers if isinstance(each, Deed) and each.verb != look]
    if len(deeds) < 2 or offers[0] is not deeds[0]:
        return offers[0].sentence
    first, *others = (deed.sentence if deed.item else deed.verb.label for deed in deeds)
    *middle, last = (words[:1].lower() + words[1:] for words in others)
    listed = f"{', '.join([first, *middle])} or {last}"
    return listed if deeds[0].item else f"{listed} {deeds[0].target.label}"


def _holding(view: View, target: Figure) -> list[Offer]:
    is_carried = any(item.ref == target.ref for item in view.inventory)
    return [Hold(target, view.item_verb)] if is_carried and view.item_verb else []
