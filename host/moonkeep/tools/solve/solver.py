"""Runs the search, and says only what it has shown."""

import math
import re
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

from moonkeep.core.errors import GameError, ScriptError
from moonkeep.core.game import Game
from moonkeep.core.history import Snapshot
from moonkeep.tools.solve import requests
from moonkeep.tools.solve.caveats import in_words
from moonkeep.tools.solve.literals import find_literals
from moonkeep.tools.solve.puzzles import Step, find_steps
from moonkeep.tools.solve.replay import LIMITS, SEED, Transcript, private_playthrough, transcribe
from moonkeep.tools.solve.requests import Report, Search, finding

NO_REPLAY = (
    "The search found {}, but unbroken play did not follow it with any seed that was tried. "
    "It may rest on exact timing, or on dice that seldom fall that way."
)

Watch = Callable[[int, int], None]


@dataclass(frozen=True)
class Bounds:
    seconds: float
    states: int = sys.maxsize


@dataclass(frozen=True)
class DeadEnd:
    room: str
    way: Transcript
    changes: list[str]
    """What its last command did."""


@dataclass(frozen=True)
class Failure:
    message: str
    way: Transcript | None


@dataclass(frozen=True)
class Unreached:
    kind: str
    """One of "room", "thing", "option" and "handler"."""
    name: str
    place: str


@dataclass(frozen=True)
class Prospects:
    can_be_won: bool | None
    """None if that could not be settled in time."""
    errors: dict[str, list[str]]
    """Each script error that was met, with the commands that lead to it."""


@dataclass
class Solution:
    verdict: Literal["winnable", "unwinnable", "inconclusive"] = "inconclusive"
    reasons: list[str] = field(default_factory=list)
    """Why it is inconclusive."""
    states: int = 0
    walkthrough: Transcript | None = None
    is_shortest: bool = False
    dead_ends: list[DeadEnd] = field(default_factory=list)
    errors: list[Failure] = field(default_factory=list)
    unreached: list[Unreached] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)

    @property
    def is_clean(self) -> bool:
        return self.verdict == "winnable" and not self.dead_ends and not self.errors


def solve(game: Game, bounds: Bounds, watch: Watch = lambda played, most: None) -> Solution:
    """`watch` hears how many states have been played in, and how many may be."""
    deadline = time.monotonic() + bounds.seconds
    request = _request(game, bounds)
    try:
        report = _search(game, request, watch)
        solution = _conclude(game, report, bounds)
        left = math.ceil(deadline - time.monotonic())
        if report.win and not solution.walkthrough and left > 0 and not report.bound:
            report = _search(game, replace(request, is_exacting=True, seconds=left), watch)
            solution = _conclude(game, report, bounds)
    except ScriptError as error:
        return Solution(reasons=["The game does not start."], errors=[Failure(str(error), None)])
    return solution


def prospects(game: Game, snapshot: Snapshot, seconds: float) -> Prospects:
    """Searches from this moment."""
    request = replace(_request(game, Bounds(seconds)), wants_a_win=True)
    report = _search(game, request, None, snapshot)
    ways = (transcribe(game, it["steps"], it["message"], snapshot) for it in report.errors)
    errors = {way.error or "": way.commands for way in ways if way}
    # The save's own dice need not fall as the search had them.
    is_won = report.win and (not report.bound or transcribe(game, report.win, start=snapshot))
    is_lost = report.is_hopeless and not report.doubts
    return Prospects(True if is_won else False if is_lost else None, errors)


def _request(game: Game, bounds: Bounds) -> Search:
    if not game.kind.inspectable:
        raise GameError(
            f"{game.title} is a ported game. Only one made with the adventure kit can be solved, "
            "because only the kit tells what a player can do and when they have won."
        )
    return Search(find_literals(game), math.floor(bounds.seconds), bounds.states)


def _search(
    game: Game, request: Search, watch: Watch | None, start: Snapshot | None = None
) -> Report:
    with private_playthrough(game, SEED, "solver", start, watch) as play:
        try:
            return Report(**finding(play, request))
        except ScriptError as error:
            if error.category == "memory" or "MB of memory" in str(error):
                return Report(bound="memory")
            if request.is_guarded or "did not answer" not in str(error):
                raise
    return _search(game, replace(request, is_guarded=True), watch, start)


def _conclude(game: Game, report: Report, bounds: Bounds) -> Solution:
    """Each path is played before it is told."""
    solution = Solution(states=int(report.states))

    def played(path: list[requests.Step], what: str, error: str | None = None) -> Transcript | None:
        way = transcribe(game, path, error)
        # A search that was cut short may have supposed states that no play reaches.
        if way is None and not report.bound and NO_REPLAY.format(what) not in solution.reasons:
            solution.reasons.append(NO_REPLAY.format(what))
        return way

    if report.win and (way := played(report.win, "a way to win")):
        solution.walkthrough = way
        solution.is_shortest = report.is_shortest and len(way.commands) < len(report.win)
        solution.steps = [] if report.bound else find_steps(report.win, way)
    for error in report.errors:
        way = played(error["steps"], "a script error", error["message"])
        if way or not report.bound:
            solution.errors.append(Failure((way and way.error) or error["message"], way))
    if report.bound:
        solution.reasons.append(_why_stopped(report, bounds))
        return solution
    if report.unsure:
        solution.reasons.append(_where_unsure(transcribe(game, report.unsure)))
    solution.reasons += in_words(report.doubts)
    solution.assumptions = in_words(it for it in report.assumptions if it not in report.doubts)
    if any(kind in ("unsaved", "counter", "top level") for kind, _ in report.doubts):
        return solution
    told: dict[str, DeadEnd] = {}
    for path in sorted(report.dead_ends, key=len):
        if way := played(path, "a dead end"):
            # Neither a spawn's number nor an option's makes it another dead end.
            deed = f"{path[-1]['move']} {way.labels[-1] or way.commands[-1]}" if way.steps else ""
            dead_end = DeadEnd(path[-1]["leads_to"], way, path[-1]["changes"])
            told.setdefault(re.sub(r"#\d+|^choose \d+", "", deed), dead_end)
    solution.dead_ends = list(told.values())
    if not solution.reasons:
        solution.unreached = [Unreached(**it) for it in report.unreached]
        solution.verdict = "winnable" if solution.walkthrough else "unwinnable"
    return solution


def _why_stopped(report: Report, bounds: Bounds) -> str:
    limit = {
        "seconds": f"--seconds {bounds.seconds:g}",
        "states": f"--states {bounds.states}",
        "memory": f"{LIMITS.megabytes} MB of memory",
    }[report.bound or ""]
    reason = f"The search stopped at its limit, {limit}, so it may have missed anything."
    if report.most_varied:
        reason += f" The field with most values was {report.most_varied}."
    return reason


def _where_unsure(way: Transcript | None) -> str:
    where = "from some states"
    if way:
        where = f"after: {', '.join(way.commands)}" if way.commands else "from the start"
    return f"No way to win was found {where}. The search may have missed one."
