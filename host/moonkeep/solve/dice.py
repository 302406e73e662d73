"""Plays a move once for each way in which its dice can fall."""

import math
from collections.abc import Callable

from moonkeep.solve.landmarks import Landmarks
from moonkeep.solve.run import Roll, Run

MOST_FACES = 20
MOST_THROWS = 6**3
_JUST_UNDER_ONE = 1 - 1e-9

Luck = tuple[float, ...]


def throw_all(play: Callable[[Luck], Run], landmarks: Landmarks) -> tuple[list[Run], bool]:
    """The runs, and whether they are every way or only a sample."""
    runs = [play(())]
    if math.prod(len(_faces(roll, landmarks)) for roll in runs[0].rolls) > MOST_THROWS:
        return _sample(play, runs[0], landmarks), False
    loaded = [0]
    for run, fixed in zip(runs, loaded, strict=True):
        for index in range(fixed, len(run.rolls)):
            for luck in _other_faces(run, index, landmarks):
                # Rolling again until some face comes up never runs out of ways.
                if len(runs) == MOST_THROWS:
                    return runs, False
                runs.append(play(luck))
                loaded.append(len(luck))
    return runs, all(_is_small(roll) for run in runs for roll in run.rolls)


def _sample(play: Callable[[Luck], Run], first: Run, landmarks: Landmarks) -> list[Run]:
    """All low, all high, and each face of the last roll on each line of code."""
    faces = [_faces(roll, landmarks) for roll in first.rolls]
    throws = [tuple(map(min, faces)), tuple(map(max, faces))]
    for index in {roll.place: index for index, roll in enumerate(first.rolls)}.values():
        throws += _other_faces(first, index, landmarks)
    return [first, *map(play, throws)]


def _other_faces(run: Run, index: int, landmarks: Landmarks) -> list[Luck]:
    roll = run.rolls[index]
    return [(*run.luck[:index], face) for face in _faces(roll, landmarks) if face != roll.value]


def _is_small(roll: Roll) -> bool:
    return roll.whole and roll.high - roll.low < MOST_FACES


def _faces(roll: Roll, landmarks: Landmarks) -> list[float]:
    low, high = int(roll.low), int(roll.high)
    faces: set[float]
    if _is_small(roll):
        faces = set(range(low, high + 1))
    elif roll.whole:
        near = {round(mark) + step for mark in landmarks.numbers for step in (-1, 0, 1)}
        faces = {low, (low + high) // 2, high, *(it for it in near if low <= it <= high)}
    else:
        near_marks = {mark for mark in landmarks.numbers if 0 < mark < 1}
        faces = {0.0, 0.25, 0.5, 0.75, _JUST_UNDER_ONE, *near_marks}
    return sorted(faces)
