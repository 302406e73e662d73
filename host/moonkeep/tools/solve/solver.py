"""Runs the search, and says only what it has shown."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal

from moonkeep.core.errors import GameError, ScriptError
from moonkeep.core.game import Game
from moonkeep.core.history import Snapshot
from moonkeep.tools.solve.abstraction import Abstraction
from moonkeep.tools.solve.caveats import in_words
from moonkeep.tools.solve.changes import changes_in_words
from moonkeep.tools.solve.coverage import Unreached, find_unreached
from moonkeep.tools.solve.graph import Edge
from moonkeep.tools.solve.judgement import Judgement
from moonkeep.tools.solve.landmarks import find_landmarks
from moonkeep.tools.solve.puzzles import Step, find_steps
from moonkeep.tools.solve.replay import Transcript, transcribe
from moonkeep.tools.solve.run import Run, readable
from moonkeep.tools.solve.search import Search, TooManyStatesError
from moonkeep.tools.solve.simulator import SEED, OutOfTimeError, Simulator, private_playthrough

MOST_WIDENINGS = 3
NEAREST_STATES = 200
NO_REPLAY = (
    "The search found {}, but unbroken play did not follow it with any seed that was tried. "
    "`moonkeep check` finds state that a save loses."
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
    dead_ends: list[DeadEnd] = field(default_factory=list)
    errors: list[Failure] = field(default_factory=list)
    unreached: list[Unreached] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)

    @property
    def is_clean(self) -> bool:
        return self.verdict == "winnable" and not self.dead_ends and not self.errors


def solve(game: Game, bounds: Bounds, watch: Watch = lambda explored, found: None) -> Solution:
    """`watch` hears how many states have been explored, and how many found."""
    _require_kit(game)
    with private_playthrough(game, SEED) as play:
        try:
            search = _begin(game, Simulator(play), bounds, watch)
        except ScriptError as error:
            return Solution(
                reasons=["The game does not start."], errors=[Failure(str(error), None)]
            )
        solution = Solution()
        try:
            judgement = _judge(search)
        except (OutOfTimeError, TooManyStatesError) as stop:
            judgement = None
            solution.reasons.append(_why_stopped(stop, bounds, search))
        search.simulator.deadline = None
        _Writer(game, search, solution).write(judgement)
        return solution


def prospects(game: Game, snapshot: Snapshot, seconds: float) -> Prospects:
    """Searches from this moment until a win is found and the nearest states have been tried."""

    def stop_after_a_win(explored: int, found: int) -> None:
        if search.win and explored >= NEAREST_STATES:
            raise OutOfTimeError

    _require_kit(game)
    with private_playthrough(game, SEED) as play:
        search = _begin(game, Simulator(play, snapshot), Bounds(seconds), stop_after_a_win)
        is_dead = False
        with suppress(OutOfTimeError, TooManyStatesError):
            judgement = _judge(search)
            is_dead = judgement.graph.root in judgement.dead
    errors = {
        path[-1].error or "": [run.move.line for run in path if run.move.line]
        for path in search.errors.values()
    }
    return Prospects(True if search.win else False if is_dead else None, errors)


def _require_kit(game: Game) -> None:
    if not game.kind.inspectable:
        raise GameError(
            f"{game.title} is a ported game. Only one made with the adventure kit can be solved, "
            "because only the kit tells what a player can do and when they have won."
        )


def _begin(game: Game, simulator: Simulator, bounds: Bounds, watch: Watch) -> Search:
    simulator.deadline = time.monotonic() + bounds.seconds
    return Search(simulator, Abstraction(find_landmarks(game)), bounds.states, watch)


def _judge(search: Search) -> Judgement:
    """Searches again through a finer abstraction for as long as that may settle a doubt."""
    abstraction, widenings = search.abstraction, 0
    while True:
        judgement = Judgement(search.complete(), abstraction)
        doubts = judgement.doubts()
        spent = {cell for node in judgement.graph.nodes for cell, _ in node.hopes}
        is_crowded = any(kind == "used crowd" for kind, _ in doubts)
        # A player may save up for two things, whether or not that is needed.
        is_narrow = is_crowded or (spent and (judgement.unsure or not widenings))
        if codes := {cell for kind, cell in doubts if kind == "disorderly counter"}:
            for cell in codes:
                abstraction.follow_exactly(cell)
        elif judgement.rests_on_samples() and not abstraction.thorough:
            abstraction.thorough = True
        elif judgement.may_be_a_close_race() and not abstraction.times_speech:
            abstraction.times_speech = True
        elif search.asks_position and not (judgement.live or search.simulator.wander):
            # No move may have taken the player to where it makes a difference.
            search.simulator.begin_to_wander()
        elif is_narrow and widenings < MOST_WIDENINGS:
            widenings += 1
            abstraction.crowd += 3 * is_crowded
            for cell in spent:
                abstraction.widen(cell)
        else:
            return judgement


def _why_stopped(stop: Exception, bounds: Bounds, search: Search) -> str:
    timed_out = isinstance(stop, OutOfTimeError)
    limit = f"--seconds {bounds.seconds:g}" if timed_out else f"--states {bounds.states}"
    reason = f"The search stopped at its limit, {limit}, so it may have missed anything."
    if many := search.graph.most_varied():
        reason += f" The field with most values was {readable(many)}."
    return reason


@dataclass
class _Writer:
    """Fills in a solution. Each path is played before it is told."""

    game: Game
    search: Search
    solution: Solution

    def write(self, judgement: Judgement | None) -> None:
        search, solution = self.search, self.solution
        solution.states = len(search.graph.nodes) - 1
        if search.win:
            solution.walkthrough = self._transcribe(search.win, "a way to win")
        for path in search.errors.values():
            way = self._transcribe(path, "a script error")
            solution.errors.append(Failure(path[-1].error or "", way))
        if judgement:
            self._conclude(judgement)

    def _conclude(self, judgement: Judgement) -> None:
        graph, solution = judgement.graph, self.solution
        remarks = {remark for node in graph.nodes for remark in node.remarks}
        remarks |= {("spending", cell) for it in graph.nodes for cell, _ in it.hopes}
        unsaved = {remark for remark in remarks if remark[0] == "unsaved"}
        doubts = judgement.doubts() | unsaved
        if judgement.unsure:
            solution.reasons.append(self._unsure(judgement))
        solution.reasons += in_words(doubts)
        solution.assumptions = in_words(remarks - doubts)
        if unsaved:
            return
        solution.dead_ends = [*filter(None, map(self._dead_end, judgement.ways_into_dead_ends()))]
        if graph.root in judgement.live:
            solution.steps = find_steps(graph)
        if not solution.reasons:
            solution.unreached = find_unreached(self.search.simulator.catalogue(), graph.marks)
            solution.verdict = "winnable" if solution.walkthrough else "unwinnable"

    def _unsure(self, judgement: Judgement) -> str:
        nearest = next(node for node in judgement.graph.nodes if node in judgement.unsure)
        lines = ", ".join(run.move.line for run in nearest.path() if run.move.line)
        where = f"after: {lines}" if lines else "from the start"
        return f"No way to win was found {where}. The search may have missed one."

    def _dead_end(self, edge: Edge) -> DeadEnd | None:
        last = self.search.simulator.run(edge.source.state, edge.move, edge.throw)
        way = self._transcribe([*edge.source.path(), last], "a dead end")
        changes = changes_in_words(edge.source.state, last, self.search.abstraction)
        return DeadEnd(edge.target.key.room, way, changes) if way else None

    def _transcribe(self, path: list[Run], what: str) -> Transcript | None:
        transcript = transcribe(
            self.game, self.search.abstraction, path, self.search.simulator.wander
        )
        if transcript is None:
            self.solution.reasons.append(NO_REPLAY.format(what))
        return transcript
