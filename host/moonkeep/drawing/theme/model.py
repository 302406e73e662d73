"""A theme, as the screens use it. Its defaults are Moonkeep's own look."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from PIL.Image import Image

from moonkeep.drawing import fonts
from moonkeep.drawing.colours import CLEAR, LEGIBLE, Colour, mix, opposite, set_off

FILE = "theme.toml"

Tone = Literal["text", "dim", "good", "accent", "danger"]
"""What sort of news some words are, by the name of their colour in a Theme."""
FrameRole = Literal[
    "panel", "button", "button_lit", "card", "card_lit", "speech", "label", "bar", "slot",
    "slot_lit",
]  # fmt: skip
Cursor = Literal["normal", "active", "exit", "busy"]


class Problem(NamedTuple):
    line: int | None
    message: str

    def __str__(self) -> str:
        return f"{FILE}:{self.line}: {self.message}" if self.line else f"{FILE}: {self.message}"


@dataclass(frozen=True, eq=False)
class Picture:
    """It is known by its identity, so that what is drawn from it can be cached."""

    image: Image
    hotspot: tuple[int, int] = (0, 0)


@dataclass(frozen=True, eq=False)
class NineSlice:
    """A picture whose corners keep their shape, while its sides and middle fill any rectangle."""

    image: Image
    border: tuple[int, int, int, int]
    """Left, top, right and bottom."""
    tile: bool
    ground: Colour
    """What its middle looks like, and so what words on it must stand out from."""
    is_hollow: bool
    """Its middle is mostly clear, so `ground` is painted behind it."""


@dataclass(frozen=True)
class Title:
    background: Picture | None = None
    logo: Picture | None = None
    music: str | None = None
    place: Literal["left", "center", "right"] = "left"
    panel: bool = False


@dataclass(frozen=True)
class Inventory:
    place: Literal["bottom", "top", "left", "right"] = "bottom"
    size: int | None = None
    """In the game's pixels."""
    hide: bool = False


@dataclass(frozen=True)
class Speech:
    style: Literal["bubble", "outline", "box"] = "bubble"
    place: Literal["bottom", "top"] = "bottom"
    scale: float = 1


@dataclass(frozen=True)
class Interface:
    style: Literal["two-click", "verb-bar", "verb-coin"] = "two-click"
    verbs: Sequence[str] = ()
    height: int | None = None
    """Of the verb bar, in the game's pixels."""
    coin: Picture | None = None
    icons: Mapping[str, Picture] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Theme:
    background: Colour = (11, 14, 26)
    panel: Colour = (21, 26, 44)
    raised: Colour = (33, 40, 66)
    hover: Colour = (48, 58, 94)
    edge: Colour = (62, 72, 110)
    text: Colour = (236, 231, 218)
    dim: Colour = (154, 162, 190)
    faint: Colour = (96, 104, 136)
    accent: Colour = (244, 200, 108)
    danger: Colour = (240, 128, 116)
    good: Colour = (142, 212, 160)
    letterbox: Colour = (0, 0, 0)
    game_face: Path = fonts.REGULAR
    """Of the game's own words."""
    title_face: Path = fonts.BOLD
    menu_face: Path = fonts.REGULAR
    heading_face: Path = fonts.BOLD
    code_face: Path = fonts.MONO
    face_scales: Mapping[Path, float] = field(default_factory=dict)
    """For each of the theme's own faces, what its sizes are multiplied by."""
    face_grid: int = 1
    """The size at which those are drawn pixel for pixel."""
    size: tuple[int, int] = (1280, 720)
    """Of the screen that its pictures were drawn for."""
    rounding: float = 1
    frames: Mapping[FrameRole, NineSlice] = field(default_factory=dict)
    cursors: Mapping[Cursor, Picture] = field(default_factory=dict)
    title: Title = Title()
    credits: Sequence[tuple[str, Sequence[str]]] = ()
    """Headings, each with its lines."""
    inventory: Inventory = Inventory()
    speech: Speech = Speech()
    interface: Interface = field(default_factory=Interface)
    problems: Sequence[Problem] = ()

    @property
    def is_night(self) -> bool:
        """Whether it has Moonkeep's own ground and ink."""
        return (self.background, self.text) == (Theme.background, Theme.text)

    @property
    def backdrop(self) -> Colour:
        """Of a room that has no background."""
        return (27, 32, 51) if self.is_night else self.panel

    def ground(self, colour: Colour) -> Colour:
        """One of Moonkeep's own tints, such as a card's, as it suits this theme's text."""
        if self.is_night:
            return colour
        return set_off(mix(colour, self.background, 0.7), [self.text], CLEAR, self.background)

    def ink(self, colour: Colour, ground: Colour) -> Colour:
        """`colour`, made as much lighter or darker as it takes to be read on `ground`."""
        return set_off(
            colour, [ground], LEGIBLE if colour == self.faint else CLEAR, opposite(ground)
        )

    def on(self, role: FrameRole | None, colour: Colour) -> Colour:
        """`colour`, or what will stand for it on that frame."""
        frame = self.frames.get(role) if role else None
        if frame is None or self.ink(colour, frame.ground) == colour:
            return colour
        is_reversed = opposite(frame.ground) != opposite(self.background)
        inks = self.text, self.dim, self.faint
        if is_reversed and colour in inks:
            shade = mix(self.background, frame.ground, 0.25 * inks.index(colour))
            return set_off(shade, [frame.ground], LEGIBLE, opposite(frame.ground))
        if is_reversed and colour == self.accent:  # or what is chosen would be the dimmest
            colour = mix(self.background, colour, 0.12)
        return self.ink(colour, frame.ground)

    def font_size(self, size: int, face: Path) -> int:
        if face not in self.face_scales:
            return size
        size = max(1, round(size * self.face_scales[face]))
        # It rounds up only a little, since a layout has little to spare.
        steps = min(round(size / self.face_grid), int(size * 1.2 / self.face_grid))
        return steps * self.face_grid or size
