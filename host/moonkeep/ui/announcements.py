"""What a screen or a widget would have self-voicing say."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

Survey = Callable[[], Sequence[str]]
"""Tells of all that a glance would show."""


class Announcement(NamedTuple):
    text: str
    key: Hashable = None
    """Tells it from another with the same words."""
    news: bool = False
    """It is read to its end, even after it has left the screen."""
    in_game: bool = False
    """Its language is the game's, which the menu's may not be."""
    survey: Survey | None = None
    """A game's screen offers one, with no text, in each frame."""


def listed(sentence: str, names: Iterable[str]) -> str:
    """With no names, nothing."""
    joined = ", ".join(filter(None, names))
    return joined and sentence.replace("{list}", joined)
