"""Which offers a click makes, in each of the theme's interfaces."""

from dataclasses import dataclass

from moonkeep.drawing.theme.model import Interface
from moonkeep.kinds.kit.view import Figure, Verb, View
from moonkeep.kinds.kit.window.verbs import Approach, Ask, Command, Hold, Move, Offer, TakeControl

# A plain click does it, so it needs no button.
GO = "go"
_NOT_FOR_CARRIED = (GO, "take")


@dataclass(frozen=True)
class Offers:
    """A lone offer needs no asking."""

    view: View
    interface: Interface
    held: Figure | None
    verb: Verb | None
    """The one chosen on the verb bar, or that `held` was taken in hand for."""
    by_keys: bool

    @property
    def buttons(self) -> list[Verb]:
        """The verbs that the bar or the coin has, whatever is pointed at."""
        if self.interface.style == "two-click":
            return []
        known = {verb.name: verb for verb in self.view.verbs}
        listed = [known[name] for name in self.interface.verbs if name in known]
        return listed or [verb for verb in self.view.verbs if verb.name != GO]

    def verbs_for(self, target: Figure) -> list[Verb]:
        """Those buttons that fit it, and any other verb that it needs."""
        verbs = [*self.buttons, *target.all_verbs]
        if not self._is_carried(target):
            return [verb for verb in dict.fromkeys(verbs) if not verb.needs_item]
        verbs += filter(None, [self.view.item_verb])
        return [verb for verb in dict.fromkeys(verbs) if verb.name not in _NOT_FOR_CARRIED]

    def first(self, target: Figure) -> list[Offer]:
        """For a click."""
        if self._is_player(target):
            return [] if self.held or target.ref == self.view.player else [TakeControl(target)]
        if self.held and self.held.ref != target.ref:
            return [Command(verb, target, self.held) for verb in self._pairing(self.held, target)]
        if self.held and self.verb and self._has_bar:
            return [] if self.verb.needs_item else [Command(self.verb, target)]
        if self.held and self.buttons:
            return [Ask(target)]
        if self.verb and not (self.held or self._is_on_overlay(target)):
            return self.with_verb(self.verb, target)
        if not self.buttons or target.default_verb or self.view.selected_verb:
            return self._plain(target)
        if self._is_carried(target):
            return self._holding(target) or [Ask(target)]
        if ways := [verb for verb in target.all_verbs if verb.name == GO]:
            return [Command(ways[0], target)]
        return [Approach(target) if self._has_bar and not self.by_keys else Ask(target)]

    def second(self, target: Figure) -> list[Offer]:
        """For a right click: a look, and whatever a click keeps from being offered."""
        look = self.view.look_verb
        offers: list[Offer] = [Command(look, target)] if look else []
        if self._is_player(target):
            return []
        if self.view.selected_verb:
            return offers
        if self.buttons:
            return [Ask(target)] if self._hides_verbs(target) else offers
        offers += [Command(v, target) for v in target.all_verbs if v not in (*target.verbs, look)]
        return offers + (self._holding(target) if target.acts else [])

    def with_verb(self, verb: Verb, target: Figure) -> list[Offer]:
        if verb.preposition and self._is_carried(target):
            alone: list[Offer] = [Command(verb, target)] if verb in target.all_verbs else []
            return [*alone, Hold(target, verb)]
        return [] if verb.needs_item else [Command(verb, target)]

    @property
    def _has_bar(self) -> bool:
        return self.interface.style == "verb-bar"

    def _plain(self, target: Figure) -> list[Offer]:
        if not (self.held or target.acts) and (holding := self._holding(target)):
            return holding
        commands: list[Offer] = [Command(verb, target) for verb in target.verbs]
        if target.draggable and self.by_keys:
            return [
                Move(target),
                *(commands if list(target.verbs) != [self.view.look_verb] else []),
            ]
        return commands

    def _pairing(self, item: Figure, target: Figure) -> list[Verb]:
        usual, own = self.view.item_verb, list(target.item_verbs.get(item.ref, ()))
        if self.verb and self.verb != usual:
            return [self.verb]
        if self._has_bar and usual:  # which of its buttons works is for the player to find
            return [usual, *(verb for verb in own if verb not in (usual, *self.buttons))]
        return own or ([usual] if usual else [])

    def _hides_verbs(self, target: Figure) -> bool:
        """Whether it has a use that neither a click nor the bar would reach."""
        if self._has_bar and not self.by_keys:
            reached = [*self.buttons, *(v for v in target.all_verbs if v.name == GO)]
            return any(
                verb not in (*reached, target.default_verb, self.view.look_verb)
                for verb in target.all_verbs
            )
        first = self.first(target)
        done = [offer.verb for offer in first if isinstance(offer, Command)]
        has_more = any(verb not in (*done, self.view.look_verb) for verb in target.all_verbs)
        return first != [Ask(target)] and (has_more or self._is_carried(target))

    def _holding(self, target: Figure) -> list[Offer]:
        verb = self.view.item_verb
        return [Hold(target, verb)] if verb and self._is_carried(target) else []

    def _is_carried(self, target: Figure) -> bool:
        return any(item.ref == target.ref for item in self.view.inventory)

    def _is_player(self, target: Figure) -> bool:
        return any(target is player for player in self.view.players)

    def _is_on_overlay(self, target: Figure) -> bool:
        return any(one.ref == target.ref for one in self.view.on_overlays)
