"""Gives each figure of a room, a close-up or an overlay its place at one instant."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from moonkeep.drawing.pictures import Cel, Pictures
from moonkeep.kinds.kit import layout
from moonkeep.kinds.kit.geometry import Box, Point, Shape, Size
from moonkeep.kinds.kit.motion import cel_of, scale_at, whereabouts
from moonkeep.kinds.kit.view import Figure, Panel, View


@dataclass(frozen=True)
class Placed:
    figure: Figure
    box: Box
    shape: Shape
    """What can be clicked."""
    cel: Cel | None = None
    card: tuple[int, int, int] | None = None
    """The colour of the card that stands in for a picture."""
    until: float = math.inf
    """When its next frame is due."""

    @property
    def hotspot(self) -> Box:
        return self.shape.bounds

    @property
    def depth(self) -> float:
        return self.box.feet[1] if self.figure.depth is None else self.figure.depth

    def moved(self, across: float, down: float) -> "Placed":
        return replace(self, box=self.box.moved(across, down), shape=self.shape.moved(across, down))


@dataclass(frozen=True)
class Layer:
    """A close-up or an overlay, in the coordinates of the room behind it."""

    panel: Panel
    background: Cel | None
    box: Box | None
    """Of its background, or of the plate that stands in for a close-up's."""
    placed: Sequence[Placed]


@dataclass(frozen=True)
class Placer:
    view: View
    pictures: Pictures
    size: Size
    now: float
    camera: float
    face: Path

    def room(self) -> list[Placed]:
        """From back to front."""
        bare = picture_of(self.view.room.background, self.pictures) is None
        placed, unplaced = self._sorted(self.view.figures, self.view.room.scale, bare)
        unplaced = [figure for figure in unplaced if not figure.scenery]
        unplaced.sort(key=lambda figure: list(layout.CARD_COLOURS).index(_sort(figure)))
        cards = map(_card, unplaced, layout.card_grid(len(unplaced), self.size))
        return placed + [card.moved(self.camera, 0) for card in cards]

    def layers(self) -> list[Layer]:
        count = sum(len(panel.figures) for panel in self.view.panels)
        strip = iter(layout.card_strip(count, self.size))
        return [self._layer(panel, strip) for panel in self.view.panels]

    def _layer(self, panel: Panel, strip: Iterator[Box]) -> Layer:
        cel, (width, height) = picture_of(panel.background, self.pictures), self.size
        placed, unplaced = self._sorted(panel.figures, (), bare=cel is None)
        # One that has only a shortcut is a key binding.
        unplaced = [one for one in unplaced if one.text or not (one.scenery or one.shortcut)]
        grid = layout.card_grid(len(unplaced), self.size)
        if grid and not placed and cel is None:
            rise = (grid[0].y + grid[-1].feet[1] - height) / 2
            grid = [card.moved(0, -rise) for card in grid]
        placed += map(_card, unplaced, grid if panel.is_closeup else strip)
        box = None
        if cel and (picture := self.pictures.get(cel)):
            centred = (width - picture.width) // 2, (height - picture.height) // 2
            x, y = panel.corner or (centred if panel.is_closeup else (0, 0))
            box = Box(x, y, *picture.size)
        elif panel.is_closeup:
            heading = layout.TITLE_HEIGHT + layout.LOOK_HEIGHT * bool(panel.look)
            box = layout.plate([one.box for one in placed], heading, self.size)
        placed = [one.moved(self.camera, 0) for one in placed]
        return Layer(panel, cel, box.moved(self.camera, 0) if box else None, placed)

    def _sorted(
        self, figures: Sequence[Figure], scale: Sequence[Point], bare: bool
    ) -> tuple[list[Placed], list[Figure]]:
        """Those that have a place, from back to front, and the others."""
        placed, unplaced = [], []
        for figure in figures:
            feet, facing = whereabouts(figure, self.now)
            if feet is None:
                unplaced.append(figure)
            elif found := self._pictured(figure, feet, facing, scale) or self._plain(
                figure, feet, bare
            ):
                placed.append(found)
        return sorted(placed, key=lambda each: each.depth), unplaced

    def _pictured(
        self, figure: Figure, feet: Point, facing: str, scale: Sequence[Point]
    ) -> Placed | None:
        own_lines = (line.ends for line in self.view.lines if line.ref == figure.ref)
        cel, until = cel_of(figure, facing, max(own_lines, default=0), self.now)
        picture = self.pictures.get(cel) if cel else None
        if picture is None:
            return None
        factor = 1 if figure.kind == "thing" else scale_at(scale, feet[1])
        # An odd width leans left, so that the picture's pixels meet the background's.
        left, height = feet[0] - picture.width // 2 * factor, picture.height * factor
        box = Box(left, feet[1] - height, picture.width * factor, height)
        return Placed(figure, box, figure.area or box, cel, until=until)

    def _plain(self, figure: Figure, feet: Point, bare: bool) -> Placed | None:
        """`bare` if there is no background that it could be painted on."""
        if figure.scenery and figure.text is None:
            return None
        card = _colour(figure) if bare else None
        if figure.area:
            return Placed(figure, figure.area.bounds, figure.area, card=card)
        if figure.text is None:
            return _card(figure, layout.card_at(feet, self.size))
        box = layout.text_at(figure.text, feet, self.size, self.face)
        return Placed(figure, box, box, card=card) if figure.text else None


def picture_of(file: str | None, pictures: Pictures) -> Cel | None:
    """None if it cannot be shown."""
    return Cel(file) if file and pictures.get(Cel(file)) else None


def _card(figure: Figure, box: Box) -> Placed:
    return Placed(figure, box, box, card=_colour(figure))


def _sort(figure: Figure) -> str:
    return "exit" if figure.exit else figure.kind


def _colour(figure: Figure) -> tuple[int, int, int]:
    return layout.TEXT_GROUND if figure.scenery else layout.CARD_COLOURS[_sort(figure)]
