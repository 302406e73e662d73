"""Solves small games, and plays what the solver printed."""

from moonkeep.kinds.registry import open_game
from moonkeep.tools.solve.solver import Bounds, solve
from support import do, kit_game, started

STATE = 'state = Global "state" {}\n'
KEY = 'Thing "key" { take = true }\n'
DOOR = 'Thing "door" { with = { key = function() win() end } }\n'


def solved(folder, main=STATE, states=5000, **rooms):
    kit_game(folder, main, **rooms)
    return solve(open_game(folder), Bounds(seconds=600, states=states))


def played(folder, way):
    """The status after typing a walkthrough, or the way into a dead end."""
    with started(folder, seed=way.seed) as play:
        do(play, *way.commands)
        return play.status


def wins(folder, solution):
    """The walkthrough of a solution that found no fault, once it has been seen to win."""
    assert solution.is_clean, solution
    assert played(folder, solution.walkthrough).ended == "won"
    return solution.walkthrough.commands


def dead_ends(solution):
    return [dead_end.way.commands for dead_end in solution.dead_ends]
