"""What a kit game shows, with types. Times are game milliseconds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from moonkeep.drawing.colours import Colour
from moonkeep.kinds.kit.art.sprites import Sprite
from moonkeep.kinds.kit.art.visuals import Visuals
from moonkeep.kinds.kit.geometry import Point, Polygon, Shape, clamp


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
    set_out: float
    """When its first step was. `began` and `path` are of what is left."""


@dataclass(frozen=True)
class Tween(Interval):
    start: Mapping[str, Sequence[float]]
    end: Mapping[str, Sequence[float]]
    """By "x", "y" or a key of `visuals`. A tint has three numbers, and a parallax two."""
    ease: str


@dataclass(frozen=True)
class Shake(Interval):
    strength: float | None
    """In pixels."""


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
    color: Colour | None
    ambient: bool
    portrait: Sprite | None = None
    mouth: Sequence[tuple[float, str]] = field(default=(), compare=False)
    """Rhubarb's shapes, each with the milliseconds into the line at which it comes on."""


@dataclass(frozen=True)
class Verb:
    name: str
    label: str
    preposition: str | None = None
    needs_item: bool = False


@dataclass(frozen=True)
class Figure:
    ref: str
    kind: str
    label: str
    verbs: Sequence[Verb]
    """What a click offers."""
    all_verbs: Sequence[Verb]
    default_verb: Verb | None
    """Of a plain click, where the game or a panel settles it."""
    item_verbs: Mapping[str, Sequence[Verb]]
    """By an item's ref, the verbs that do something with it, if the game's own are among them."""
    acts: bool
    """A click on this item does its verb, where a click on most would hold it."""
    exit: bool
    position: Point | None
    facing: str
    image: str | None
    sprite: Sprite | None
    animation: str | None
    depth: float | None
    area: Shape | None
    by_pixels: bool
    """Only its picture's opaque part can be clicked."""
    footprint: Polygon | None
    icon: str | None
    scenery: bool
    walk: Walk | None
    playing: Playing | None
    visuals: Visuals
    tweens: Sequence[Tween]
    text: str | None
    color: Colour | None
    shortcut: str | None
    draggable: bool


@dataclass(frozen=True)
class Region:
    name: str
    area: Polygon


@dataclass(frozen=True)
class Room:
    name: str
    label: str
    look: str | None
    background: str | None
    floor: Sequence[Sequence[Polygon]]
    """Islands, each an outline and then its holes. Like `regions`, it is given only to `--dev`."""
    regions: Sequence[Region]
    scale: Sequence[Point]
    """Pairs of y and factor, from the top down."""


@dataclass(frozen=True)
class Panel:
    """A close-up or an overlay. Its places are the screen's, whatever the camera does."""

    name: str
    label: str
    look: str | None
    background: str | None
    corner: Point | None
    is_closeup: bool
    figures: Sequence[Figure]


@dataclass(frozen=True)
class Option:
    id: str
    text: str


@dataclass(frozen=True)
class View:
    now: float
    held_until: float
    """After a load, the story stands at this time while a line is given again from its start."""
    loops_began: float
    """Earlier by every such wait, through which looping animations play on."""
    room: Room
    figures: Sequence[Figure]
    panels: Sequence[Panel]
    """From the bottom up."""
    player: str | None
    """The ref of the one in control."""
    players: Sequence[Figure]
    """Those to choose from, if there is a choice."""
    inventory: Sequence[Figure]
    inventory_hidden: bool
    lines: Sequence[Line]
    options: Sequence[Option]
    prompt: str | None
    verbs: Sequence[Verb]
    """All that take a target, in the order declared."""
    look_verb: Verb | None
    item_verb: Verb | None
    """For a carried thing that is put to another."""
    selected_verb: Verb | None
    """On the game's own verb bar."""
    busy: bool
    takes_clicks: bool
    """It is free for a command, or a close-up will queue one."""
    cutscene: bool
    cutaway: bool
    camera: float | Point | str | None
    """An x, a point, or the ref of a figure to follow. None follows the player."""
    fade: Fade | None
    shakes: Sequence[Shake]
    problems: Sequence[str]

    @property
    def player_walk(self) -> Walk | None:
        return next((one.walk for one in self.figures if one.ref == self.player), None)

    @property
    def closeup(self) -> Panel | None:
        return next((panel for panel in self.panels if panel.is_closeup), None)

    @property
    def in_panels(self) -> list[Figure]:
        return [figure for panel in self.panels for figure in panel.figures]

    @property
    def on_overlays(self) -> list[Figure]:
        return [one for panel in self.panels if not panel.is_closeup for one in panel.figures]

    @property
    def place(self) -> tuple[str, str | None]:
        """The names of the room and of the close-up over it."""
        return self.room.name, self.closeup.name if self.closeup else None
