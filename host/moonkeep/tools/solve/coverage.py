"""What a game declares that no play can reach."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Unreached:
    kind: str
    """One of "room", "thing", "option" and "handler"."""
    name: str
    place: str


def find_unreached(catalogue: list[dict[str, str]], marks: set[str]) -> list[Unreached]:
    """A room stands for its things, and a thing for its handlers."""
    missed = {entry["name"]: entry for entry in catalogue if entry["name"] not in marks}
    return [
        Unreached(entry["kind"], name, entry["place"])
        for name, entry in missed.items()
        if entry.get("within") not in missed
    ]
