"""One instant of a view: what is drawn where and in which order, and what a click would hit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from moonkeep.drawing import fonts
from moonkeep.drawing.pictures import Pictures
from moonkeep.kinds.kit.geometry import Box, Point, Size, clamp, transformed
from moonkeep.kinds.kit.motion import is_moving, jolt, whereabouts
from moonkeep.kinds.kit.placing import Drawn, Layer, Placed, Placer, room_size
from moonkeep.kinds.kit.view import Figure, View

# How far down the screen the camera keeps the feet of whom it follows.
FEET_HEIGHT = 0.65


@dataclass(frozen=True)
class Shot:
    background: Drawn | None
    origin: Point
    """The room's point at the top left of the screen."""
    jolt: Point
    """How much of that is a shake's."""
    placed: Sequence[Placed]
    """The room's figures, from back to front."""
    layers: Sequence[Layer]
    """From the bottom up."""
    player: str | None
    until: float
    """When anything in sight next changes."""

    @property
    def backdrops(self) -> list[Drawn]:
        """The background. In a shake, a still copy beneath it fills the gap at its edge."""
        if self.background is None:
            return []
        still = [self.background.moved(*self.jolt)] if any(self.jolt) else []
        return [*still, self.background]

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
    camera: Point | None = None,
    face: Path = fonts.REGULAR,
    zoom: float = 1,
) -> Shot:
    """With no `camera`, it is where the view wants it. `zoom` is that at which it is drawn."""

    def on_a_pixel(point: Point) -> Point:  # or overlays would tremble
        return round(point[0] * zoom) / zoom, round(point[1] * zoom) / zoom

    camera = on_a_pixel(camera or aim(view, pictures, size, now))
    shaken = on_a_pixel(jolt(view.shakes, size[1], max(now, view.held_until)))
    placer = Placer(view, pictures, size, now, camera, shaken, face)
    placed, layers = placer.room(), placer.layers()
    origin = camera[0] + shaken[0], camera[1] + shaken[1]
    every = [*placed, *(each for layer in layers for each in layer.placed)]
    until = _next_change(view, every, Box(*origin, *size), now)
    background = placer.background(view.room.background)
    return Shot(background, origin, shaken, placed, layers, view.player, until)


def aim(view: View, pictures: Pictures, size: Size, now: float) -> Point:
    """Where the view wants the camera."""
    (width, height), subject = room_size(view, pictures), subject_of(view)
    feet = (subject and whereabouts(subject, max(now, view.held_until))[0]) or (0, 0)
    x, y = feet[0], feet[1] + size[1] * (0.5 - FEET_HEIGHT)
    if isinstance(view.camera, tuple):
        x, y = view.camera
    elif isinstance(view.camera, int | float):
        x = view.camera
    return clamp(x - size[0] / 2, 0, width - size[0]), clamp(y - size[1] / 2, 0, height - size[1])


def _next_change(view: View, every: Sequence[Placed], screen: Box, now: float) -> float:
    figures = [*view.figures, *view.in_panels]
    if any(now < shake.ends for shake in view.shakes) or any(is_moving(it, now) for it in figures):
        return now
    changes = (
        one.pose.until
        for one in every
        if one.pose and (one.box.meets(screen) or one.pose.animation.has_sounds)
    )
    return min(changes, default=math.inf)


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
        seen = _is_opaque(placed.drawn, pictures, point) or placed.card is not None
        by_pixels = figure.by_pixels or (figure.visuals.mask and placed.drawn and not figure.area)
        if seen or not (by_pixels or figure.ref == player):
            ranked.append(((figure.ref == player, 0 if seen else box.width * box.height), placed))
    return min(ranked, key=lambda pair: pair[0])[1] if ranked else None


def _covers(layer: Layer, pictures: Pictures, point: Point) -> bool:
    if layer.box is None or not layer.box.holds(point):
        return False
    return layer.panel.is_closeup or _is_opaque(layer.background, pictures, point)


def _is_opaque(drawn: Drawn | None, pictures: Pictures, point: Point) -> bool:
    if drawn is None or not drawn.style.wash[3]:
        return False
    box, style = drawn.box, drawn.style
    point = transformed(Box(*point, 0, 0), box.centre, 1, -style.rotation).corners[0]
    stencil = pictures.stencil(style.mask) if style.mask else None
    picture = stencil.alpha if stencil else pictures.get(drawn.cel)
    if picture is None or not box.holds(point):
        return False
    x = int((point[0] - box.x) / box.width * picture.width)
    y = int((point[1] - box.y) / box.height * picture.height)
    return picture.crop((x, y, x + 1, y + 1)).getbbox() is not None


def subject_of(view: View) -> Figure | None:
    """Whom the camera follows. In a cutaway the player is elsewhere, so it is an actor there."""
    named = [one for ref in (view.camera, view.player) for one in view.figures if one.ref == ref]
    actors = [figure for figure in view.figures if view.cutaway and figure.kind != "thing"]
    return next((one for one in named + actors if whereabouts(one, view.now)[0]), None)
