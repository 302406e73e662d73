"""What a click on something would do, and how that is put to the player."""

from dataclasses import dataclass

from moonkeep.kinds.kit.view import Figure

# In the order in which they are offered.
PHRASES = {"go": "Go to", "talk": "Talk to", "take": "Take", "use": "Use", "look": "Look at"}


@dataclass(frozen=True)
class Action:
    verb: str
    target: Figure
    item: Figure | None = None

    @property
    def sentence(self) -> str:
        if self.item:
            return f"Use {self.item.label} with {self.target.label}"
        return f"{PHRASES[self.verb]} {self.target.label}"


def actions_for(target: Figure, carried: bool = False) -> list[Action]:
    """One if it is obvious, else all that are worth offering."""
    out_of_place = ("look", "take", "go") if carried else ("look",)
    verbs = [verb for verb in PHRASES if verb in target.verbs and verb not in out_of_place]
    return [Action(verb, target) for verb in (verbs if len(verbs) == 1 else [*verbs, "look"])]


def summary(actions: list[Action]) -> str:
    """Such as "Take or use cheese"."""
    if len(actions) == 1:
        return actions[0].sentence
    *first, last = (PHRASES[action.verb] for action in actions if action.verb != "look")
    return f"{', '.join(first)} or {last}".capitalize() + f" {actions[0].target.label}"
