"""Turns a path through the graph into lines that really play, and the seed that they need."""

import time
from dataclasses import dataclass
from itertools import count

from moonkeep.core.errors import ScriptError
from moonkeep.core.game import Game
from moonkeep.fronts.text.commands import Commands
from moonkeep.tools.solve.abstraction import Abstraction
from moonkeep.tools.solve.run import Move, Run
from moonkeep.tools.solve.simulator import SEED, Simulator, private_playthrough

SECONDS_FOR_A_SEED = 30
SEEDS_COMPARED = 30
MOST_RETRIES = 300


@dataclass(frozen=True)
class Transcript:
    """Commands for `moonkeep play --text --seed SEED`."""

    seed: int
    commands: list[str]
    labels: list[str | None]
    """For each command that is a number, the dialogue option that it chooses."""


def transcribe(
    game: Game, abstraction: Abstraction, path: list[Run], wander: bool
) -> Transcript | None:
    """None if no seed was found with which unbroken play follows the path."""
    deadline, has_dice = time.monotonic() + SECONDS_FOR_A_SEED, any(run.rolls for run in path)
    best: tuple[int, list[Move]] | None = None
    for seed in count(SEED):
        with private_playthrough(game, seed) as play:
            moves = _follow(Simulator(play, wander=wander), abstraction, path)
        if moves and (best is None or len(moves) < len(best[1])):
            best = seed, moves
        good_enough = best and (len(best[1]) == len(path) or seed >= SEEDS_COMPARED)
        if good_enough or not has_dice or time.monotonic() > deadline:
            break
    if best is None:
        return None
    typed = [(move.line, move.label) for move in best[1] if move.line]
    transcript = Transcript(best[0], [line for line, _ in typed], [label for _, label in typed])
    return transcript if _plays(game, transcript, path[-1]) else None


def _follow(simulator: Simulator, abstraction: Abstraction, path: list[Run]) -> list[Move] | None:
    """The moves as they are typed with this seed. One that was merely unlucky is made again."""
    state, moves, before = simulator.start, [], abstraction.key(simulator.start)
    for wanted in path:
        goal = wanted.after and abstraction.key(wanted.after)
        for _ in range(MOST_RETRIES):
            offered = [wanted.move] if wanted.move.awaits else state.moves
            move = next((it for it in offered if it.id == wanted.move.id), None)
            if move is None:
                return None
            run = simulator.go_on(state, move)
            moves.append(run.move)
            if run.after is None:
                return moves if run.error and run.fault == wanted.fault else None
            state = run.after
            if abstraction.key(state) != before or goal == before or not run.rolls:
                break
        before = abstraction.key(state)
    # Any win will do, whatever the dice left in the rows.
    return moves if before == goal or (goal and goal.ended == before.ended == "won") else None


def _plays(game: Game, transcript: Transcript, last: Run) -> bool:
    """Whether it ends as it should in the game as a player has it, with nothing hooked."""
    with private_playthrough(game, transcript.seed, tool=None) as play:
        commands = Commands(play)
        try:
            events = commands.restart("")
            events += [event for line in transcript.commands for event in commands.run(line)]
        except ScriptError:
            return last.error is not None
        understood = all(event.kind != "hint" for event in events)
        return understood and last.after is not None and play.status.ended == last.after.ended
