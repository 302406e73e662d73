"""Plays a move once for each way in which its dice can fall."""

import math
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from moonkeep.tools.solve.landmarks import Landmarks
from moonkeep.tools.solve.run import Roll, Run

MOST_FACES = 20
MOST_THROWS = 6**3
FACES_SWEPT = 100
_JUST_UNDER_ONE = 1 - 1e-9

Throw = tuple[float, ...]
Play = Callable[[Throw], Run]


class _Use(NamedTuple):
    """A large die in one course of a move."""

    die: Roll
    move: str
    touched: frozenset[str]


class Dice:
    """Knows which faces of each die are worth throwing."""

    def __init__(self, landmarks: Landmarks) -> None:
        self._landmarks = landmarks
        self._telling: dict[Roll, set[float]] = defaultdict(set)
        self.is_kept: dict[_Use, bool] = {}
        """For each use that has been swept, whether it has too many outcomes to follow."""

    def throw_all(self, play: Play) -> tuple[list[Run], bool]:
        """The runs, and whether there were few enough ways to try them all."""
        runs = [play(())]
        if math.prod(len(self._faces(roll)) for roll in runs[0].rolls) > MOST_THROWS:
            return self._sample(play, runs[0]), False
        loaded = [0]
        for run, fixed in zip(runs, loaded, strict=True):
            for index in range(fixed, len(run.rolls)):
                for throw in self._other_faces(run, index):
                    # Rolling again until some face comes up never runs out of ways.
                    if len(runs) == MOST_THROWS:
                        return runs, False
                    runs.append(play(throw))
                    loaded.append(len(throw))
        return runs, True

    def sweep(self, runs: list[Run], outcome: Callable[[Throw], object]) -> bool:
        """Tries faces from all over each large die. Returns whether any more are worth throwing.

        That finds a face which the code does not name, as in a pick from a long list.
        """
        known = {outcome(run.throw) for run in runs}
        for use, (run, index) in _large_dice(runs).items():
            if use in self.is_kept:
                continue
            faces = sorted(_spread(use.die), reverse=True)
            news = {outcome((*run.throw[:index], face)): face for face in faces}
            news = {it: face for it, face in news.items() if it not in known}
            self.is_kept[use] = len(news) > MOST_FACES
            if not (self.is_kept[use] or self._telling[use.die].issuperset(news.values())):
                self._telling[use.die].update(news.values())
                return True
        return False

    def remarks(self, runs: list[Run]) -> set[tuple[str, str]]:
        """On the large dice of runs that have been swept."""
        return {
            ("kept dice" if self.is_kept[it] else "dice", it.die.place) for it in _large_dice(runs)
        }

    def _sample(self, play: Play, first: Run) -> list[Run]:
        """All low, all high, and each face of the last roll on each line of code."""
        faces = [self._faces(roll) for roll in first.rolls]
        throws = [tuple(map(min, faces)), tuple(map(max, faces))]
        for index in {roll.place: index for index, roll in enumerate(first.rolls)}.values():
            throws += self._other_faces(first, index)
        return [first, *map(play, throws)]

    def _other_faces(self, run: Run, index: int) -> list[Throw]:
        roll = run.rolls[index]
        return [(*run.throw[:index], face) for face in self._faces(roll) if face != roll.value]

    def _faces(self, roll: Roll) -> list[float]:
        low, high, marks = int(roll.low), int(roll.high), self._landmarks.numbers
        faces: set[float]
        if _is_small(roll):
            return list(range(low, high + 1))
        if roll.whole:
            near = {round(mark) + step for mark in marks for step in (-1, 0, 1)}
            faces = {low, (low + high) // 2, high, *(it for it in near if low <= it <= high)}
        else:
            faces = {0.0, 0.25, 0.5, 0.75, _JUST_UNDER_ONE, *(it for it in marks if 0 < it < 1)}
        return sorted(faces | self._telling[_die(roll)])


def _die(roll: Roll) -> Roll:
    """The same however it fell."""
    return roll._replace(value=0)


def _large_dice(runs: list[Run]) -> dict[_Use, tuple[Run, int]]:
    """A run with a roll of each, and which of its rolls that is."""
    touched = frozenset().union(*(run.touched for run in runs))
    return {
        _Use(_die(roll), run.move.id, touched): (run, index)
        for run in runs
        for index, roll in enumerate(run.rolls)
        if not _is_small(roll)
    }


def _is_small(roll: Roll) -> bool:
    return roll.whole and roll.high - roll.low < MOST_FACES


def _spread(die: Roll) -> set[float]:
    if not die.whole:
        return {(step + 0.5) / FACES_SWEPT for step in range(FACES_SWEPT)}
    low, faces = int(die.low), int(die.high) - int(die.low) + 1
    return {low + step * faces // FACES_SWEPT for step in range(FACES_SWEPT)}
