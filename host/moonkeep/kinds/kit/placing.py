"""Gives each figure of a room, a close-up or an overlay its place at one instant."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from moonkeep.drawing.colours import Colour
from moonkeep.drawing.pictures import Cel, Pictures
from moonkeep.drawing.styles import Style
from moonkeep.kinds.kit import layout
from moonkeep.kinds.kit.art.sprites import Facing, Frame, Pose
from moonkeep.kinds.kit.art.visuals import Visuals
from moonkeep.kinds.kit.geometry import Box, Point, Shape, Size, transformed
from moonkeep.kinds.kit.motion import (
    changing,
    is_moving,
    pose_of,
    scale_at,
    visuals_at,
    whereabouts,
)
from moonkeep.kinds.kit.view import Figure, Panel, View

# In a game no taller than this, every picture counts as pixel art.
TALLEST_PIXEL_GAME = 400


class Drawn(NamedTuple):
    """A picture in its place."""

    cel: Cel
    box: Box
    """Before it is turned about its middle."""
    style: Style
    changing: frozenset[str] = frozenset()
    """The keys of its visuals that will differ in the next frame."""

    def moved(self, across: float, down: float) -> "Drawn":
        return Drawn(self.cel, self.box.moved(across, down), self.style, self.changing)


@dataclass(frozen=True)
class Placed:
    figure: Figure
    box: Box
    """Around what is drawn."""
    shape: Shape
    """What can be clicked."""
    drawn: Drawn | None = None
    card: Colour | None = None
    """The colour of the card that stands in for a picture."""
    pose: Pose | None = None
    baseline: float | None = None
    """The y of its feet, if that is not the bottom of its box."""
    opacity: float = 1

    @property
    def cel(self) -> Cel | None:
        return self.drawn.cel if self.drawn else None

    @property
    def hotspot(self) -> Box:
        return self.shape.bounds

    @property
    def depth(self) -> float:
        if self.figure.depth is not None:
            return self.figure.depth
        return self.box.feet[1] if self.baseline is None else self.baseline

    def moved(self, across: float, down: float) -> "Placed":
        if not (across or down):
            return self
        box, shape = self.box.moved(across, down), self.shape.moved(across, down)
        return replace(
            self, box=box, shape=shape, drawn=self.drawn and self.drawn.moved(across, down)
        )


@dataclass(frozen=True)
class Layer:
    """A close-up or an overlay, in the coordinates of the room behind it."""

    panel: Panel
    background: Drawn | None
    box: Box | None
    """Of its background, or of the plate that stands in for a close-up's."""
    placed: Sequence[Placed]


@dataclass(frozen=True)
class Placer:
    view: View
    pictures: Pictures
    size: Size
    now: float
    camera: Point
    jolt: Point
    """What a shake adds to the camera."""
    face: Path

    def background(self, file: str | None) -> Drawn | None:
        """None if it cannot be shown."""
        if not (file and (picture := self.pictures.get(Cel(file)))):
            return None
        return Drawn(Cel(file), Box(0, 0, *picture.size), Style(self._is_smooth(file)))

    def room(self) -> list[Placed]:
        """From back to front."""
        background = self.background(self.view.room.background)
        placed, unplaced = self._sorted(self.view.figures, background, in_room=True)
        unplaced = [figure for figure in unplaced if not figure.scenery]
        unplaced.sort(key=lambda figure: list(layout.CARD_COLOURS).index(_sort(figure)))
        cards = map(_card, unplaced, layout.card_grid(len(unplaced), self.size))
        return placed + [card.moved(*self.camera) for card in cards]

    def layers(self) -> list[Layer]:
        strip = iter(layout.card_strip(len(self.view.in_panels), self.size))
        return [self._layer(panel, strip) for panel in self.view.panels]

    def _layer(self, panel: Panel, strip: Iterator[Box]) -> Layer:
        background, (width, height) = self.background(panel.background), self.size
        if background:
            centred = (width - background.box.width) // 2, (height - background.box.height) // 2
            background = background.moved(
                *panel.corner or (centred if panel.is_closeup else (0, 0))
            )
        placed, unplaced = self._sorted(panel.figures, background, in_room=False)
        # One that has only a shortcut is a key binding.
        unplaced = [one for one in unplaced if one.text or not (one.scenery or one.shortcut)]
        grid = layout.card_grid(len(unplaced), self.size)
        if grid and not placed and background is None:
            rise = (grid[0].y + grid[-1].feet[1] - height) / 2
            grid = [card.moved(0, -rise) for card in grid]
        placed += map(_card, unplaced, grid if panel.is_closeup else strip)
        box = background.box if background else None
        if panel.is_closeup and not box:
            heading = layout.TITLE_HEIGHT + layout.LOOK_HEIGHT * bool(panel.look)
            box = layout.plate([one.box for one in placed], heading, self.size)
        x, y = self.camera
        if not panel.is_closeup:  # a shake leaves the interface still
            x, y = x + self.jolt[0], y + self.jolt[1]
        placed = [one.moved(x, y) for one in placed]
        return Layer(panel, background and background.moved(x, y), box and box.moved(x, y), placed)

    def _sorted(
        self, figures: Sequence[Figure], background: Drawn | None, in_room: bool
    ) -> tuple[list[Placed], list[Figure]]:
        """Those that have a place, from back to front, and the others."""
        placed, unplaced, time = [], [], max(self.now, self.view.held_until)
        x, y = self.camera if in_room else (0, 0)
        for figure in figures:
            (feet, facing), visuals = whereabouts(figure, time), visuals_at(figure, time)
            found = self._cut_out(figure, feet, visuals, background)
            if not (found or feet):
                unplaced.append(figure)
            elif feet and not found:
                is_scaled = in_room and figure.kind in ("player", "npc")
                factor = scale_at(self.view.room.scale, feet[1]) if is_scaled else 1
                found = self._pictured(figure, feet, facing, visuals, factor)
                found = found or self._plain(figure, feet, visuals, bare=not background)
            if found and ((visuals.opacity and visuals.zoom) or figure.area):
                behind = x * (1 - visuals.parallax[0]), y * (1 - visuals.parallax[1])
                # A player who has walked up to a thing stands at its feet, and in front of it.
                placed.append(((found.depth, figure.kind == "player"), found.moved(*behind)))
        return [found for _, found in sorted(placed, key=lambda pair: pair[0])], unplaced

    def _cut_out(
        self, figure: Figure, feet: Point | None, visuals: Visuals, background: Drawn | None
    ) -> Placed | None:
        stencil = self.pictures.stencil(visuals.mask) if visuals.mask else None
        if not (visuals.mask and stencil and stencil.edges and background):
            return None
        if problem := self.pictures.misfit(visuals.mask, background.cel):
            self.pictures.problems.setdefault(visuals.mask, problem)
            return None
        left, top, right, bottom = stencil.edges
        box = Box(left, top, right - left, bottom - top).moved(*background.box[:2])
        style = background.style._replace(mask=visuals.mask)
        whole = Drawn(background.cel, background.box, style, changing(figure, self.now))
        return _styled(figure, feet or box.feet, visuals, whole, box)

    def _pictured(
        self, figure: Figure, feet: Point, facing: Facing, visuals: Visuals, factor: float
    ) -> Placed | None:
        pose = pose_of(figure, facing, self.view, self.now)
        frame = pose.frame if pose else Frame(Cel(figure.image)) if figure.image else None
        if frame is None or (picture := self.pictures.get(frame.cel)) is None:
            return None
        (left, top), (width, height) = frame.corner(picture.size), picture.size
        box = Box(feet[0] + left * factor, feet[1] + top * factor, width * factor, height * factor)
        keys = changing(figure, self.now)
        if factor != 1 and is_moving(figure, self.now):
            keys |= {"zoom"}
        drawn = Drawn(frame.cel, box, Style(self._is_smooth(frame.cel.file)), keys)
        return _styled(figure, feet, visuals, drawn, box, pose)

    def _plain(self, figure: Figure, feet: Point, visuals: Visuals, bare: bool) -> Placed | None:
        """`bare` if there is no background that it could be painted on."""
        if figure.scenery and figure.text is None:
            return None
        card = _colour(figure) if bare else None
        if figure.area:
            area = transformed(figure.area, feet, visuals.zoom, visuals.rotation)
            return Placed(figure, area.bounds, area, card=card, opacity=visuals.opacity)
        if figure.text is None:
            is_tall = room_size(self.view, self.pictures)[1] > self.size[1]
            return _card(figure, layout.card_at(feet, self.size, is_tall))
        box = layout.text_at(figure.text, feet, self.size, self.face)
        return Placed(figure, box, box, card=card, opacity=visuals.opacity) if figure.text else None

    def _is_smooth(self, file: str) -> bool:
        return self.size[1] > TALLEST_PIXEL_GAME and not self.pictures.is_pixel_art(file)


def room_size(view: View, pictures: Pictures) -> Point:
    picture = pictures.get(Cel(view.room.background)) if view.room.background else None
    return picture.size if picture else (0, 0)


def _styled(
    figure: Figure, feet: Point, visuals: Visuals, drawn: Drawn, seen: Box, pose: Pose | None = None
) -> Placed:
    """`seen` is the part of `drawn` that shows. It and the figure's area turn and grow as one."""
    zoom, rotation = visuals.zoom, visuals.rotation % 360
    box, outline = drawn.box, transformed(seen, feet, zoom, rotation)
    if outline is not seen:
        x, y = transformed(box, feet, zoom, rotation).bounds.centre
        width, height = box.width * zoom, box.height * zoom
        box = Box(x - width / 2, y - height / 2, width, height)
    wash = (*visuals.tint, round(255 * visuals.opacity))
    style = Style(drawn.style.smooth, rotation, drawn.style.mask, wash)
    drawn = Drawn(drawn.cel, box, style, drawn.changing)
    shape = transformed(figure.area, feet, zoom, rotation) if figure.area else outline
    return Placed(figure, outline.bounds, shape, drawn, None, pose, feet[1], visuals.opacity)


def _card(figure: Figure, box: Box) -> Placed:
    return Placed(figure, box, box, card=_colour(figure))


def _sort(figure: Figure) -> str:
    return "exit" if figure.exit else figure.kind


def _colour(figure: Figure) -> Colour:
    return layout.TEXT_GROUND if figure.scenery else layout.CARD_COLOURS[_sort(figure)]
