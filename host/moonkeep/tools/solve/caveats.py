"""Words for each way in which a game can go beyond what the search follows."""

from collections import defaultdict
from collections.abc import Iterable

from moonkeep.tools.solve.run import readable

MOST_DETAILS = 6

_WORDS = {
    "ambient": "An ambient script starts a story or moves someone between rooms, and was not met "
    "at every point of its course.",
    "ask": "Any text can be typed at these prompts, and only texts in the code were tried: {}.",
    "clock": "The game reads the time of day, and is taken to play alike at any.",
    "combination": "These counters are read together, and not every combination was tried: {}.",
    "counter": "These were tried at small values, at the numbers in the code and at a few large "
    "ones, and others are taken to act alike: {}.",
    "crowd": "Only the first few of these that are alive at once were told apart: {}.",
    "dice": "These dice can fall in too many ways to try, so they were sampled: {}.",
    "drag": "These can be dragged anywhere, and were only dropped on other things and far to each "
    "side: {}.",
    "position": "Where the player stands makes a difference, and only the places beside things "
    "were tried.",
    "profile": "The game reads the profile, which began empty, as a new player's does.",
    "region": "A walk may cross these regions or go round them, and only walks into them, out of "
    "them and up to things were tried: {}.",
    "scenery": "An ambient script changes these, which make a difference, and it was not met at "
    "every point of its course: {}.",
    "speech": "These change how much is said while time is short, which is taken not to decide "
    "a race: {}.",
    "spending": "These can be saved up without limit and then spent, and were followed only so "
    "far: {}.",
    "timers": "These run at the same time, and not every gap between them was tried: {}.",
    "unsaved": "No save holds {}, so the search cannot follow it. "
    "`moonkeep check` tells how to mend it.",
    "window": "A script runs beside the player, who can act sooner in the window than in the "
    "text front, which is what was searched: {}.",
}
# The same, where there are signs that it matters.
_WORDS |= {
    "disorderly counter": _WORDS["counter"],
    "kept dice": _WORDS["dice"],
    "telling clock": _WORDS["clock"],
    "used crowd": _WORDS["crowd"],
}

DOUBTS = frozenset(_WORDS) - {"clock", "counter", "crowd", "dice", "profile", "speech"}
"""The kinds that may hide a way to win. No state that leads to one is called a dead end."""


def in_words(remarks: Iterable[tuple[str, str]]) -> list[str]:
    details: dict[str, set[str]] = defaultdict(set)
    for kind, detail in remarks:
        if kind in _WORDS:
            details[_WORDS[kind]].add(readable(detail))
    return [words.format(_some(sorted(details[words]))) for words in sorted(details)]


def _some(details: list[str]) -> str:
    more = len(details) - MOST_DETAILS
    return "; ".join(details[:MOST_DETAILS]) + (f"; and {more} more" if more > 0 else "")
