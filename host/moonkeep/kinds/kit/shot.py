"""One instant of a view: what is drawn where and in which order, and what a click would hit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from moonkeep.drawing.pictures import Cel, Pictures
from moonkeep.kinds.kit import layout
from moonkeep.kinds.kit.geometry import Box, Point, Size, clamp
from moonkeep.kinds.kit.motion import cel_of, scale_at, whereabouts
from moonkeep.kinds.kit.view import Figure, View


@dataclass(frozen=True)
class Placed:
    figure: Figure
    box: Box
    cel: Cel | None = None
    card: tuple[int, int, int] | None = None
    """The colour of the labelled card that stands in for a picture."""
    until: float = math.inf
    """When its next frame is due."""

    @property
    def hotspot(self) -> Box:
        return self.figure.area or self.box

    @property
    def depth(self) -> float:
        return self.box.feet[1] if self.figure.depth is None else self.figure.depth


@dataclass(frozen=True)
class Shot:
    background: Cel | None
    camera: float
    """The room's x at the left edge of the screen."""
    placed: Sequence[Placed]
    """From back to front."""
    until: float
    """When anything in sight next changes."""

    def find(self, ref: str | None) -> Placed | None:
        return next((placed for placed in self.placed if placed.figure.ref == ref), None)

    @property
    def hotspots(self) -> list[Placed]:
        return [placed for placed in self.placed if not placed.figure.scenery]


def compose(
    view: View, pictures: Pictures, size: Size, now: float, camera: float | None = None
) -> Shot:
    """With no `camera`, it is where the view wants it."""
    camera = camera_goal(view, pictures, size, now) if camera is None else camera
    placed, unplaced = [], []
    for figure in view.figures:
        if place := _place(figure, view, pictures, size, now):
            placed.append(place)
        elif not figure.scenery:
            unplaced.append(figure)
    placed.sort(key=lambda each: each.depth)
    unplaced.sort(key=lambda figure: list(layout.CARD_COLOURS).index(_sort(figure)))
    for figure, box in zip(unplaced, layout.card_grid(len(unplaced), size), strict=True):
        placed.append(Placed(figure, box._replace(x=box.x + camera), card=_colour(figure)))
    in_sight = (each for each in placed if -each.box.width < each.box.x - camera < size[0])
    walking = any(figure.walk and now < figure.walk.ends for figure in view.figures)
    until = now if walking else min((each.until for each in in_sight), default=math.inf)
    return Shot(_background(view, pictures), camera, placed, until)


def camera_goal(view: View, pictures: Pictures, size: Size, now: float) -> float:
    background = _background(view, pictures)
    picture = pictures.get(background) if background else None
    overhang = picture.width - size[0] if picture else 0
    return clamp(_subject(view, now) - size[0] / 2, 0, overhang)


def hotspot_at(shot: Shot, pictures: Pictures, point: Point) -> Placed | None:
    """What is seen at the point, else the smallest hotspot there. The player comes last."""

    def rank(placed: Placed) -> tuple[bool, bool, float]:
        seen, box = _is_seen(placed, pictures, point), placed.hotspot
        return placed.figure.kind == "player", not seen, 0 if seen else box.width * box.height

    under = [placed for placed in reversed(shot.hotspots) if placed.hotspot.holds(point)]
    best = min(under, key=rank, default=None)
    if best and best.figure.kind == "player" and not _is_seen(best, pictures, point):
        return None
    return best


def _place(figure: Figure, view: View, pictures: Pictures, size: Size, now: float) -> Placed | None:
    feet, facing = whereabouts(figure, now)
    if feet is None:
        return None
    talks_until = max((line.ends for line in view.lines if line.ref == figure.ref), default=0)
    cel, until = cel_of(figure, facing, talks_until, now)
    if cel and (picture := pictures.get(cel)):
        factor = 1 if figure.kind == "thing" else scale_at(view.room.scale, feet[1])
        # An odd width leans left, so that the picture's pixels meet the background's.
        left, height = feet[0] - picture.width // 2 * factor, picture.height * factor
        box = Box(left, feet[1] - height, picture.width * factor, height)
        return Placed(figure, box, cel, until=until)
    if figure.scenery:
        return None
    if figure.area:
        return Placed(
            figure, figure.area, card=None if _background(view, pictures) else _colour(figure)
        )
    return Placed(figure, layout.card_at(feet, size), card=_colour(figure))


def _is_seen(placed: Placed, pictures: Pictures, point: Point) -> bool:
    picture, box = pictures.get(placed.cel) if placed.cel else None, placed.box
    if picture is None or not box.holds(point):
        return placed.card is not None
    x = int((point[0] - box.x) / box.width * picture.width)
    y = int((point[1] - box.y) / box.height * picture.height)
    return picture.crop((x, y, x + 1, y + 1)).getbbox() is not None


def _background(view: View, pictures: Pictures) -> Cel | None:
    cel = Cel(view.room.background) if view.room.background else None
    return cel if cel and pictures.get(cel) else None


def _subject(view: View, now: float) -> float:
    if isinstance(view.camera, int | float):
        return view.camera
    named = [figure for figure in view.figures if figure.ref == view.camera]
    players = [figure for figure in view.figures if figure.kind == "player"]
    for figure in named + players:
        if feet := whereabouts(figure, now)[0]:
            return feet[0]
    return 0


def _sort(figure: Figure) -> str:
    return "exit" if figure.exit else figure.kind


def _colour(figure: Figure) -> tuple[int, int, int]:
    return layout.CARD_COLOURS[_sort(figure)]
