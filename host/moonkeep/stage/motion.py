"""Where a figure is, how large, and which frame it shows, at a given time."""

import math
import zlib
from collections.abc import Sequence
from itertools import pairwise

from moonkeep.stage.art import Cel
from moonkeep.stage.geometry import Point, clamp
from moonkeep.stage.view import Animation, Figure, Sprite, Walk


def whereabouts(figure: Figure, now: float) -> tuple[Point | None, str]:
    """Its feet, and the way that it faces."""
    if figure.walk is None:
        return figure.position, figure.facing
    feet, heading = _along(figure.walk, now)
    return feet, heading or figure.facing


def scale_at(stops: Sequence[Point], y: float) -> float:
    if not stops:
        return 1
    for (top, small), (bottom, large) in pairwise(stops):
        if y < bottom and top < bottom:
            return small + (large - small) * clamp((y - top) / (bottom - top), 0, 1)
    return stops[-1][1]


def cel_of(figure: Figure, facing: str, speaking: bool, now: float) -> Cel | None:
    sprite = figure.sprite
    if sprite is None:
        return Cel(figure.image) if figure.image else None
    playing, walk = figure.playing, figure.walk
    talk = _find(sprite, "talk", facing) if speaking else None
    if playing and now < playing.ends:
        animation = _find_or_idle(sprite, playing.animation, facing)
        column = min(int(playing.progress(now) * animation.frames), animation.frames - 1)
    elif walk and now < walk.ends:
        animation = _find_or_idle(sprite, "walk", facing)
        column = _looping(animation, now - walk.began)
    else:
        animation = talk or _find_or_idle(sprite, figure.animation or "idle", facing)
        # Each figure keeps its own beat, or a crowd would blink as one.
        column = _looping(animation, now) + zlib.crc32(figure.ref.encode(errors="replace"))
    left, top = column % animation.frames * sprite.width, (animation.row - 1) * sprite.height
    return Cel(sprite.image, (left, top, left + sprite.width, top + sprite.height), animation.flip)


def icon_of(item: Figure) -> Cel | None:
    return Cel(item.icon) if item.icon else cel_of(item, item.facing, speaking=False, now=0)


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


def _looping(animation: Animation, elapsed: float) -> int:
    return int(max(elapsed, 0) * animation.fps / 1000)
