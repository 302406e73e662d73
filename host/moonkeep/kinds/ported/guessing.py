"""Commands for random play in a game that takes typed lines, and cannot list them."""

import re
from itertools import product

from moonkeep.core.printable import without_escapes

COMMON = ("1", "2", "3", "y", "n", "", "look", "inventory", "north", "south", "east", "west")
VERBS = ("take", "examine", "open", "go", "use")
# Random play takes what it has tried least, so a long list would crowd out the game's own words.
MOST_WORDS, MOST_NOUNS = 12, 3


def typed_commands(output: str) -> list[str]:
    """The usual ones, and the last words and numbers that the game has printed."""
    words = list(dict.fromkeys(reversed(re.findall(r"\w+", without_escapes(output).lower()))))
    nouns = [word for word in words if len(word) > 3][:MOST_NOUNS]
    numbers = filter(str.isdigit, words)
    phrases = map(" ".join, product(VERBS, nouns))
    return list(dict.fromkeys([*COMMON, *numbers, *words[:MOST_WORDS], *phrases]))
