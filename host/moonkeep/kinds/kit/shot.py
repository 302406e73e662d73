"""One instant of a view: what is drawn where and in which order, and what a click would hit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from moonkeep.drawing import fonts
from moonkeep.drawing.pictures import Cel, Pictures
from moonkeep.kinds.kit.geometry import Box, Point, Size, clamp
from moonkeep.kinds.kit.motion import whereabouts
from moonkeep.kinds.kit.placing import Layer, Placed, Placer, picture_of
from moonkeep.kinds.kit.view import View


@dataclass(frozen=True)
class Shot:
    background: Cel | None
    camera: float
    """The room's x at the left edge of the screen."""
    placed: Sequence[Placed]
    """The room's figures, from back to front."""
    layers: Sequence[Layer]
    """From the bottom up."""
    player: str | None
    until: float
    """When anything in sight next changes."""

    @property
    def closeup(self) -> Layer | None:
        return next((layer for layer in self.layers if layer.panel.is_closeup), None)

    @property
    def in_panels(self) -> list[Placed]:
        return [placed for layer in self.layers for placed in layer.placed]

    @property
    def in_room(self) -> Sequence[Placed]:
        """None while a close-up covers them."""
        return [] if self.closeup else self.placed

    @property
    def hotspots(self) -> list[Placed]:
        return [placed for placed in (*self.in_room, *self.in_panels) if not placed.figure.scenery]

    def find(self, ref: str | None) -> Placed | None:
        return next(
            (one for one in (*self.in_room, *self.in_panels) if one.figure.ref == ref), None
        )

    def dragging(self, ref: str, across: float, down: float) -> "Shot":
        """With that figure moved, and in front of its neighbours."""

        def lifted(layer: Layer) -> Layer:
            moved = [one.moved(across, down) for one in layer.placed if one.figure.ref == ref]
            return replace(
                layer, placed=[one for one in layer.placed if one.figure.ref != ref] + moved
            )

        return replace(self, layers=[lifted(layer) for layer in self.layers])


def compose(
    view: View,
    pictures: Pictures,
    size: Size,
    now: float,
    camera: float | None = None,
    face: Path = fonts.REGULAR,
) -> Shot:
    """With no `camera`, it is where the view wants it."""
    camera = round(camera_goal(view, pictures, size, now)) if camera is None else camera
    placer = Placer(view, pictures, size, now, camera, face)
    placed, layers = placer.room(), placer.layers()
    every = [*placed, *(each for layer in layers for each in layer.placed)]
    in_sight = (each for each in every if -each.box.width < each.box.x - camera < size[0])
    walking = any(each.figure.walk and now < each.figure.walk.ends for each in every)
    until = now if walking else min((each.until for each in in_sight), default=math.inf)
    background = picture_of(view.room.background, pictures)
    return Shot(background, camera, placed, layers, view.player, until)


def camera_goal(view: View, pictures: Pictures, size: Size, now: float) -> float:
    picture = pictures.get(Cel(view.room.background)) if view.room.background else None
    overhang = picture.width - size[0] if picture else 0
    return clamp(_subject(view, now) - size[0] / 2, 0, overhang)


def hotspot_at(shot: Shot, pictures: Pictures, point: Point) -> Placed | None:
    """In the topmost panel that has anything at the point, or else in the room."""
    for layer in reversed(shot.layers):
        if found := _best(layer.placed, pictures, point, shot.player):
            return found
        if _covers(layer, pictures, point):
            return None
    return _best(shot.in_room, pictures, point, shot.player)


def is_on_a_panel(shot: Shot, pictures: Pictures, point: Point) -> bool:
    return any(_covers(layer, pictures, point) for layer in shot.layers)


def _best(
    figures: Sequence[Placed], pictures: Pictures, point: Point, player: str | None
) -> Placed | None:
    """What is seen at the point, else the smallest hotspot there. The player comes last."""
    ranked = []
    for placed in reversed(figures):
        figure, box = placed.figure, placed.hotspot
        if figure.scenery or not placed.shape.holds(point):
            continue
        seen = _is_opaque(placed.cel, placed.box, pictures, point) or placed.card is not None
        if seen or not (figure.by_pixels or figure.ref == player):
            ranked.append(((figure.ref == player, 0 if seen else box.width * box.height), placed))
    return min(ranked, key=lambda pair: pair[0])[1] if ranked else None


def _covers(layer: Layer, pictures: Pictures, point: Point) -> bool:
    if layer.box is None or not layer.box.holds(point):
        return False
    return layer.panel.is_closeup or _is_opaque(layer.background, layer.box, pictures, point)


def _is_opaque(cel: Cel | None, box: Box, pictures: Pictures, point: Point) -> bool:
    picture = pictures.get(cel) if cel else None
    if picture is None or not box.holds(point):
        return False
    x = int((point[0] - box.x) / box.width * picture.width)
    y = int((point[1] - box.y) / box.height * picture.height)
    return picture.crop((x, y, x + 1, y + 1)).getbbox() is not None


def _subject(view: View, now: float) -> float:
    """In a cutaway the player is elsewhere, so it is whichever actor is there."""
    if isinstance(view.camera, int | float):
        return view.camera
    named = [one for ref in (view.camera, view.player) for one in view.figures if one.ref == ref]
    actors = [figure for figure in view.figures if view.cutaway and figure.kind != "thing"]
    for figure in named + actors:
        if feet := whereabouts(figure, now)[0]:
            return feet[0]
    return 0
