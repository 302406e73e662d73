"""Where a figure is, how large, and which frame it shows, at a given time."""

import math
import zlib
from collections.abc import Sequence
from itertools import pairwise

from moonkeep.drawing.pictures import Cel
from moonkeep.kinds.kit.geometry import Point, clamp
from moonkeep.kinds.kit.view import Animation, Figure, Sprite, Walk


def whereabouts(figure: Figure, now: float) -> tuple[Point | None, str]:
    """Its feet, and the way that it faces."""
    if figure.walk is None:
        return figure.position or (figure.area.bounds.feet if figure.area else None), figure.facing
    feet, heading = _along(figure.walk, now)
    return feet, heading or figure.facing


def scale_at(stops: Sequence[Point], y: float) -> float:
    if not stops:
        return 1
    for (top, small), (bottom, large) in pairwise(stops):
        if y < bottom and top < bottom:
            return small + (large - small) * clamp((y - top) / (bottom - top), 0, 1)
    return stops[-1][1]


def cel_of(figure: Figure, facing: str, talks_until: float, now: float) -> tuple[Cel | None, float]:
    """What it shows, and the time until which it will."""
    sprite, playing, walk = figure.sprite, figure.playing, figure.walk
    if sprite is None:
        return Cel(figure.image) if figure.image else None, math.inf
    if playing and now < playing.ends:
        animation = _find_or_idle(sprite, playing.animation, facing)
        column = int(playing.progress(now) * animation.frames)
        until = playing.began + (playing.ends - playing.began) * (column + 1) / animation.frames
    elif walk and now < walk.ends:
        animation = _find_or_idle(sprite, "walk", facing)
        column, until = _loop(animation, walk.began, now)
    else:
        talk = _find(sprite, "talk", facing) if now < talks_until else None
        animation = talk or _find_or_idle(sprite, figure.animation or "idle", facing)
        column, until = _loop(animation, 0, now)
        until = min(until, talks_until) if talk else until
        # Each starts on a frame of its own, or a crowd would blink as one.
        column += zlib.crc32(figure.ref.encode(errors="replace"))
    left, top = column % animation.frames * sprite.width, (animation.row - 1) * sprite.height
    frame = left, top, left + sprite.width, top + sprite.height
    return Cel(sprite.image, frame, animation.flip), until


def icon_of(item: Figure) -> Cel | None:
    return Cel(item.icon) if item.icon else cel_of(item, item.facing, talks_until=0, now=0)[0]


def _along(walk: Walk, now: float) -> tuple[Point, str | None]:
    legs = [(start, end) for start, end in pairwise(walk.path) if start != end]
    left = walk.progress(now) * sum(math.dist(*leg) for leg in legs)
    for start, end in legs:
        length = math.dist(start, end)
        if left < length:
            across, down = end[0] - start[0], end[1] - start[1]
            feet = start[0] + across * left / length, start[1] + down * left / length
            return feet, _heading(start, end)
        left -= length
    return walk.path[-1], _heading(*legs[-1]) if legs else None


def _heading(start: Point, end: Point) -> str:
    across, down = end[0] - start[0], end[1] - start[1]
    if abs(across) >= abs(down):
        return "east" if across > 0 else "west"
    return "south" if down > 0 else "north"


def _find(sprite: Sprite, name: str, facing: str) -> Animation | None:
    return sprite.animations.get(f"{name}_{facing}") or sprite.animations.get(name)


def _find_or_idle(sprite: Sprite, name: str, facing: str) -> Animation:
    return _find(sprite, name, facing) or _find(sprite, "idle", facing) or Animation()


def _loop(animation: Animation, began: float, now: float) -> tuple[int, float]:
    """How many frames have passed, and when the next is due."""
    if animation.frames == 1 or animation.fps <= 0:
        return 0, math.inf
    passed = int(max(now - began, 0) * animation.fps / 1000)
    return passed, began + (passed + 1) * 1000 / animation.fps
