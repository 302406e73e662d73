"""A sprite's animations, and the frame that it shows at a given time."""

import math
import re
import zlib
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from moonkeep.core.errors import did_you_mean
from moonkeep.drawing.pictures import Cel
from moonkeep.kinds.kit.geometry import Point, Size

Facing = Sequence[str]
"""Directions, from the best down."""

DIAGONALS = {
    f"{down}{across}": (across, down) for down in ("north", "south") for across in ("east", "west")
}
DIRECTIONS = ("north", "south", "east", "west", *DIAGONALS)
_SCREEN_DIRECTIONS = {"up": "north", "down": "south", "left": "west", "right": "east"}


class Frame(NamedTuple):
    cel: Cel
    pivot: Point | None = None
    """The point of the picture, before any flip, that stands at the figure's feet."""
    offset: Point = (0, 0)
    sound: str | None = None

    def corner(self, size: Size) -> Point:
        """The top left of a picture of that size, from the feet."""
        # An odd width leans left, so that the picture's pixels meet the background's.
        x, y = self.pivot or (size[0] // 2, size[1])
        if self.pivot and self.cel.flip:
            x = size[0] - x
        return self.offset[0] - x, self.offset[1] - y


@dataclass(frozen=True, eq=False)
class Animation:
    frames: Sequence[Frame]
    """One lap."""
    ends: Sequence[float]
    """When each frame ends, in milliseconds from the start of the lap."""
    played: int
    """How many frames `play` shows, lap after lap."""

    @cached_property
    def has_sounds(self) -> bool:
        return any(frame.sound for frame in self.frames)

    @property
    def length(self) -> float:
        """Of a `play`."""
        return self.start_of(self.played)

    def start_of(self, step: int) -> float:
        laps, index = divmod(step, len(self.frames))
        return (laps * self.ends[-1] if laps else 0) + (self.ends[index - 1] if index else 0)

    def step_at(self, elapsed: float) -> int:
        """How many frames have passed."""
        laps, within = divmod(max(elapsed, 0), self.ends[-1])
        return int(laps) * len(self.frames) + bisect_right(self.ends, within)


class Pose(NamedTuple):
    animation: Animation
    began: float
    step: int
    """How many frames have passed since it `began`."""
    until: float
    """When the next is due."""

    @property
    def frame(self) -> Frame:
        return self.animation.frames[self.step % len(self.animation.frames)]

    def sounds_since(self, time: float) -> Iterator[tuple[int, str]]:
        """The step and the sound of each frame that has come on since then, within one lap."""
        frames = self.animation.frames
        for step in range(self.step, max(-1, self.step - len(frames)), -1):
            if self.began + self.animation.start_of(step) < time:
                return
            if sound := frames[step % len(frames)].sound:
                yield step, sound


@dataclass(frozen=True, eq=False)
class Sprite:
    animations: Mapping[str, Animation]
    still: Animation
    """Its first frame, for when it has no `idle`."""
    slips: Sequence[str] = ()
    """What its author cannot have meant, though it can be drawn."""
    export: str | None = None
    """The Aseprite file that it comes from."""

    def find(self, name: str, facing: Facing = ()) -> Animation | None:
        for each in (*(f"{name}_{direction}" for direction in facing), name):
            if found := self.animations.get(each) or self.animations.get(folded(each)):
                return found
        return None

    def find_or_idle(self, name: str, facing: Facing) -> Animation:
        return self.find(name, facing) or self.find("idle", facing) or self.still

    def has(self, name: str) -> bool:
        """In any direction."""
        return bool({name, folded(name)} & self.names)

    def lack_of(self, name: str) -> str:
        """The rest of a sentence that begins with its figure's name."""
        return f'has no animation "{name}".{self.advice(name, self.animations)}'

    def advice(self, name: str, known: Iterable[str]) -> str:
        close = did_you_mean(name, known)
        fix = close or " Add it in Aseprite, and export again."
        return f' "{self.export}" has no such tag.{fix}' if self.export else close

    @property
    def names(self) -> set[str]:
        """Of its animations, with their directions and without."""
        split = (name.rpartition("_") for name in self.animations)
        return {*self.animations, *(name for name, _, way in split if way in DIRECTIONS)}


@lru_cache(1024)
def folded(name: str) -> str:
    """An artist's "Walk North-East" is `walk_northeast`, and "IdleDown" is `idle_south`."""
    joined = re.sub(r"[\s-]+|(?<=[a-z])(?=[A-Z])", "_", name.strip()).lower()
    action, _, way = joined.partition("_")
    if action in ("idle", "walk", "talk") and way in _SCREEN_DIRECTIONS:
        return f"{action}_{_SCREEN_DIRECTIONS[way]}"
    return re.sub(r"(?<=_north|_south)_(?=east$|west$)", "", joined)


def facings(direction: str) -> Facing:
    return direction, *DIAGONALS.get(direction, ())


def still(frame: Frame) -> Animation:
    return Animation([frame], [math.inf], 1)


def looping(animation: Animation, began: float, now: float) -> Pose:
    frames = animation.frames
    if len(frames) == 1 and not frames[0].sound:
        return Pose(animation, began, 0, math.inf)
    step = animation.step_at(now - began)
    return Pose(animation, began, step, began + animation.start_of(step + 1))


def staggered(animation: Animation, ref: str, now: float, began: float = 0) -> Pose:
    """Each figure starts on a frame of its own, or a crowd would blink as one."""
    first = zlib.crc32(ref.encode(errors="replace")) % len(animation.frames)
    lead = animation.start_of(first)
    return looping(animation, began - (lead if lead < math.inf else 0), now)


def once(animation: Animation, began: float, ends: float, now: float) -> Pose:
    step = min(animation.step_at(now - began), animation.played - 1)
    is_last = step == animation.played - 1
    return Pose(animation, began, step, ends if is_last else began + animation.start_of(step + 1))
