"""What a playthrough tells its front."""

from dataclasses import dataclass
from typing import Literal

EventKind = Literal[
    "line",  # speech, or narration when there is no speaker
    "description",  # words that stand in for the picture: a room, the inventory, options
    "output",  # a terminal game's output, as it wrote it; the speaker is "stderr" or None
    "input",  # a line that a terminal game was given, which its terminal would have echoed
    "pause",  # a terminal game sleeps for `text` seconds
    "sound",  # `text` names the asset
    "hint",  # the host's answer to a command that it did not understand
    "notice",  # the host's news, such as a load that went back a turn
    "problem",  # an autosave failed, and play goes on
    "finding",  # a fault that only the game's author needs to hear of
]


@dataclass(frozen=True)
class Event:
    kind: EventKind
    text: str
    speaker: str | None = None
    again: bool = False
    """Repeated after a load or an undo, so not part of the game's own output."""
    ambient: bool = False
    """From a scenery script, which a load starts afresh."""
    volume: float = 1
    """A sound's. 0 stops it, or with no text, every sound."""
    fade: int = 0
    """The milliseconds that a sound takes to start or stop."""
    clip: str | None = None
    """The asset in which an actor speaks this line."""
