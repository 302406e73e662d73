"""What a click on something would do, and how that is put to the player."""

from collections.abc import Sequence
from dataclasses import dataclass

from moonkeep.kinds.kit.view import Figure, Verb


@dataclass(frozen=True)
class Deed:
    verb: Verb
    target: Figure
    item: Figure | None = None

    @property
    def sentence(self) -> str:
        means = f"{self.item.label} {self.verb.preposition} " if self.item else ""
        return f"{self.verb.label} {means}{self.target.label}"


def summary(deeds: Sequence[Deed]) -> str:
    """Such as "Take or use cheese". The last of several is the look that anything offers."""
    if len(deeds) == 1:
        return deeds[0].sentence
    *first, last = (deed.verb.label for deed in deeds[:-1])
    return f"{', '.join(first)} or {last}".capitalize() + f" {deeds[0].target.label}"
