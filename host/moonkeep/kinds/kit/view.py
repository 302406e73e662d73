"""What a kit game shows, with types. Times are game milliseconds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from moonkeep.kinds.kit.geometry import Box, Point, clamp


@dataclass(frozen=True)
class Interval:
    began: float
    ends: float

    def progress(self, now: float) -> float:
        if now >= self.ends:
            return 1
        return 0 if now <= self.began else (now - self.began) / (self.ends - self.began)


@dataclass(frozen=True)
class Walk(Interval):
    path: Sequence[Point]


@dataclass(frozen=True)
class Playing(Interval):
    animation: str


@dataclass(frozen=True)
class Fade(Interval):
    start: float
    end: float

    def darkness(self, now: float) -> float:
        return clamp(self.start + (self.end - self.start) * self.progress(now), 0, 1)


@dataclass(frozen=True)
class Line(Interval):
    text: str
    ref: str | None
    """Who speaks. None is the narrator."""
    speaker: str | None
    color: tuple[int, int, int] | None
    ambient: bool


@dataclass(frozen=True)
class Animation:
    row: int = 1
    frames: int = 1
    fps: float = 8
    flip: bool = False


@dataclass(frozen=True)
class Sprite:
    image: str
    width: int
    height: int
    animations: Mapping[str, Animation]


@dataclass(frozen=True)
class Verb:
    name: str
    label: str
    preposition: str | None = None


@dataclass(frozen=True)
class Figure:
    ref: str
    kind: str
    label: str
    verbs: Sequence[Verb]
    """What a click offers."""
    exit: bool
    position: Point | None
    facing: str
    image: str | None
    sprite: Sprite | None
    animation: str | None
    depth: float | None
    area: Box | None
    icon: str | None
    scenery: bool
    walk: Walk | None
    playing: Playing | None


@dataclass(frozen=True)
class Room:
    name: str
    label: str
    look: str | None
    background: str | None
    walk: Sequence[Sequence[Point]]
    """The outline, then its holes."""
    scale: Sequence[Point]
    """Pairs of y and factor, from the top down."""


@dataclass(frozen=True)
class Option:
    id: str
    text: str


@dataclass(frozen=True)
class Music:
    file: str
    volume: float


@dataclass(frozen=True)
class View:
    now: float
    room: Room
    figures: Sequence[Figure]
    inventory: Sequence[Figure]
    lines: Sequence[Line]
    options: Sequence[Option]
    look_verb: Verb
    item_verb: Verb
    """For a carried thing that is put to another."""
    busy: bool
    cutscene: bool
    camera: float | str | None
    """An x, or the ref of a figure to follow. None follows the player."""
    fade: Fade | None
    music: Music | None
    problems: Sequence[str]
