"""Words for each way in which a game can go beyond what is searched in full."""

from collections import defaultdict
from collections.abc import Iterable

MOST_DETAILS = 6

_WORDS = {
    "ask": "Any text can be typed at these prompts, and only what the answer may be compared with "
    "was tried: {}.",
    "clock": "The game reads the time of day, which was tried at each hour.",
    "combination": "These moves read too many fields to try every combination: {}.",
    "counter": "These have many values. A sample was tried, and the others are taken to act "
    "alike: {}.",
    "crowd": "Only the first few of these that are alive at once were told apart: {}.",
    "dice": "These dice can fall in too many ways to try, so they were sampled: {}.",
    "drag": "These can be dragged anywhere, and were only dropped on other things and far to each "
    "side: {}.",
    "pairs": "The refusal for two things is a function. It was tried with each item on the player, "
    "and is taken to change nothing with other targets either.",
    "position": "The game reads where the player stands, and only the places beside things were "
    "tried.",
    "profile": "The game reads the profile, which began empty, as a new player's does.",
    "region": "A walk may cross these regions or go round them, and only walks into them, out of "
    "them and up to things were tried: {}.",
    "scenery": "An ambient script changes what can be done, and was not met at every point of its "
    "course, in: {}.",
    "text": "These can take ever more values, and were followed only so far: {}.",
    "timers": "These come round again and again, and the player is taken to be quick enough for "
    "each turn: {}.",
    "top level": "A room's file reads what play changes, so the room depends on when it is first "
    "needed. Read it in `setup` or a handler instead: {}.",
    "unsaved": "No save holds {}, so the search cannot follow it. "
    "`moonkeep check` tells how to mend it.",
    "window": "A script changes these and changes them again, and the player can act sooner in "
    "the window than in the text front, which is what was searched: {}.",
}
_WORDS["suspect text"] = _WORDS["text"]


def in_words(remarks: Iterable[tuple[str, str]]) -> list[str]:
    details: dict[str, set[str]] = defaultdict(set)
    for kind, detail in remarks:
        details[_WORDS[kind]].add(detail)
    return [words.format(_some(sorted(details[words]))) for words in sorted(details)]


def _some(details: list[str]) -> str:
    more = len(details) - MOST_DETAILS
    return "; ".join(details[:MOST_DETAILS]) + (f"; and {more} more" if more > 0 else "")
