"""What `solve` asks of a game. solver.lua and follower.lua in lua/moonkeep/tools serve these."""

import json
from dataclasses import dataclass, field
from typing import Any, NotRequired, TypedDict

from moonkeep.core.errors import ScriptError
from moonkeep.core.playthrough import Playthrough
from moonkeep.core.protocol import Request


class Search(Request[None]):
    literals: dict[str, Any]
    seconds: int
    states: int
    wants_a_win: bool = False
    """Whether dead ends are of no interest if there is a way to win."""
    is_exacting: bool = False
    """Whether commands use up the time of timers that come round again."""
    is_guarded: bool = False
    """Whether a script that never ends is a script error. That slows all scripts."""


class Step(TypedDict):
    """One move of a path, of which the first is the opening. The follower reads more fields."""

    move: str
    room: str
    leads_to: NotRequired[str]
    ending: NotRequired[str]
    fails: bool
    has_dice: NotRequired[bool]
    is_deed: NotRequired[bool]
    """Whether it does more than move the player, or open a dialogue or a close-up."""
    changes: list[str]
    gains: list[str]
    needs: list[int]
    """The earlier steps whose changes it rests on."""


class Follow(Request[None]):
    path: list[Step]


@dataclass
class Report:
    """What a search found. No path in it has been played yet."""

    states: float = 0
    """How many it found, or if it met a bound, how many it played in."""
    bound: str | None = None
    """The one that stopped it: "seconds", "states" or "memory"."""
    most_varied: str | None = None
    win: list[Step] | None = None
    is_shortest: bool = False
    is_hopeless: bool = False
    dead_ends: list[list[Step]] = field(default_factory=list)
    unsure: list[Step] | None = None
    errors: list[dict[str, Any]] = field(default_factory=list)
    doubts: list[tuple[str, str]] = field(default_factory=list)
    assumptions: list[tuple[str, str]] = field(default_factory=list)
    unreached: list[dict[str, str]] = field(default_factory=list)


def finding(play: Playthrough, request: Search | Follow) -> dict[str, Any]:
    """The answer comes as an event, which is heard even if the game then fails."""
    failure = None
    try:
        events = play.send(request)
    except ScriptError as error:
        failure, events = error, error.events
    for event in events:
        if event.kind == "finding" and event.speaker == "solver":
            answer: dict[str, Any] = json.loads(event.text)
            return answer
    raise failure or AssertionError("no answer")
