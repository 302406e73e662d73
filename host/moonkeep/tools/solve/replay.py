"""Turns a path that the search found into lines that really play, and the seed that they need."""

import re
import time
from dataclasses import dataclass
from typing import Any

from moonkeep.core.errors import ScriptError
from moonkeep.core.game import Game
from moonkeep.core.history import Snapshot
from moonkeep.core.playthrough import Playthrough
from moonkeep.core.protocol import Progress
from moonkeep.core.vm import Limits
from moonkeep.tools.solve.requests import Follow, Step, finding

SEED = 1
SECONDS_FOR_A_SEED = 30
SEEDS_COMPARED = 30
MOST_SEEDS = 2000
# A whole search, or a whole walkthrough, is one request.
LIMITS = Limits(megabytes=700, seconds=20)


@dataclass(frozen=True)
class Transcript:
    """Commands for `moonkeep play --text --seed SEED`."""

    seed: int
    commands: list[str]
    labels: list[str | None]
    """For each command that is a number, the dialogue option that it chooses."""
    steps: list[int]
    """For each command, the step of the path that it is for."""
    error: str | None


def private_playthrough(
    game: Game, seed: int, tool: str, start: Snapshot | None, watch: Progress | None = None
) -> Playthrough:
    """A game under way, whose saves and profile are in memory and die with it."""
    play = Playthrough(game, seed=seed, autosave=False, tool=tool, limits=LIMITS, on_progress=watch)
    try:
        play.new_game()
        if start:
            play.restore(start)
    except BaseException:
        play.close()
        raise
    return play


def transcribe(
    game: Game, path: list[Step], error: str | None = None, start: Snapshot | None = None
) -> Transcript | None:
    """None if no seed was found with which unbroken play follows the path, and meets `error`."""
    deadline, best = time.monotonic() + SECONDS_FOR_A_SEED, None
    has_dice = not start and any(step.get("has_dice") for step in path)
    for seed in range(SEED, 1 + (MOST_SEEDS if has_dice else SEED)):
        found = _follow(game, seed, path, error, start)
        if found and (best is None or len(found.commands) < len(best.commands)):
            best = found
        # A long way is not worth playing many times to save a few second tries.
        is_enough = seed >= SEEDS_COMPARED or seed * len(path) > SEEDS_COMPARED**2
        if (best and (is_enough or len(best.commands) < len(path))) or time.monotonic() > deadline:
            break
    return best


def _fault(message: str | None) -> str:
    place, _, rest = (message or "").partition(": ")
    return place + re.sub(r"\d+", "", rest)


def _follow(
    game: Game, seed: int, path: list[Step], error: str | None, start: Snapshot | None
) -> Transcript | None:
    with private_playthrough(game, seed, "follower", start) as play:
        try:
            found: dict[str, Any] = finding(play, Follow(path))
        except ScriptError:
            return None
        met = play.error
    if _fault(found.get("error")) != _fault(error) or not (error or found["arrived"]):
        return None
    commands, labels, steps = (
        [it.get(key) for it in found["lines"]] for key in ("line", "label", "step")
    )
    return Transcript(seed, commands, labels, steps, met)
