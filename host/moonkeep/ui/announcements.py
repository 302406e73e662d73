"""What a screen or a widget would have self-voicing say."""

from collections.abc import Hashable
from typing import NamedTuple


class Announcement(NamedTuple):
    text: str
    key: Hashable = None
    """Tells it from another with the same words."""
    news: bool = False
    """It is read to its end, even after it has left the screen."""
