"""Where a figure is, how large, and which frame it shows, at a given time."""

import math
from collections.abc import Sequence
from itertools import pairwise

from moonkeep.drawing.pictures import Cel
from moonkeep.kinds.kit.art import sprites
from moonkeep.kinds.kit.art.sprites import Facing, Pose, Sprite
from moonkeep.kinds.kit.art.visuals import Visuals
from moonkeep.kinds.kit.geometry import Point, clamp
from moonkeep.kinds.kit.view import Figure, Line, Shake, View, Walk

# A heading is diagonal when its lesser part is more than this much of its greater.
DIAGONAL = math.tan(math.pi / 8)
# Rhubarb's own stand-ins for its optional shapes. X is the mouth at rest.
BASIC_SHAPES = {"G": "A", "H": "C", "X": "A"}
# The usual strength, as a share of the picture's height, and radians a millisecond each way.
SHAKE, SHAKE_ACROSS, SHAKE_DOWN = 1 / 60, 0.071, 0.097


def whereabouts(figure: Figure, now: float) -> tuple[Point | None, Facing]:
    """Its feet, and the way that it faces."""
    facing = sprites.facings(figure.facing)
    if figure.walk:
        feet, heading = _along(figure.walk, now)
        return feet, heading or facing
    if figure.position and figure.tweens:
        moved, (x, y) = _tweened(figure, now), figure.position
        return (moved.get("x", [x])[0], moved.get("y", [y])[0]), facing
    return figure.position or (figure.area.bounds.feet if figure.area else None), facing


def visuals_at(figure: Figure, now: float) -> Visuals:
    visuals = figure.visuals
    for key, numbers in _tweened(figure, now).items():
        if key in Visuals._fields:
            value = tuple(map(round, numbers) if key == "tint" else numbers)
            visuals = visuals._replace(**{key: value if len(value) > 1 else value[0]})  # type: ignore[arg-type]
    return visuals


def changing(figure: Figure, now: float) -> frozenset[str]:
    """The keys of its `visuals` that are being animated, of those that alter its picture."""
    keys = frozenset(key for tween in figure.tweens if now < tween.ends for key in tween.end)
    return keys - {"x", "y", "parallax"}


def is_moving(figure: Figure, now: float) -> bool:
    return any(now < each.ends for each in (figure.walk, *figure.tweens) if each)


def jolt(shakes: Sequence[Shake], height: float, now: float) -> Point:
    """How far the scene is out of place. A shake dies down over its second half."""
    across = down = 0.0
    for shake in shakes:
        strength = height * SHAKE if shake.strength is None else shake.strength
        reach, elapsed = strength * min(1, 2 * (1 - shake.progress(now))), max(0, now - shake.began)
        across += reach * math.sin(elapsed * SHAKE_ACROSS)
        down += reach * math.sin(elapsed * SHAKE_DOWN)
    return across, down


def scale_at(stops: Sequence[Point], y: float) -> float:
    if not stops:
        return 1
    for (top, small), (bottom, large) in pairwise(stops):
        if y < bottom and top < bottom:
            return small + (large - small) * clamp((y - top) / (bottom - top), 0, 1)
    return stops[-1][1]


def pose_of(figure: Figure, facing: Facing, view: View, now: float) -> Pose | None:
    sprite, playing, walk = figure.sprite, figure.playing, figure.walk
    if sprite is None:
        return None
    if playing and now < playing.ends:
        animation = sprite.find_or_idle(playing.animation, facing)
        return sprites.once(animation, playing.began, playing.ends, max(now, view.held_until))
    if walk and now < walk.ends:
        animation = sprite.find_or_idle("walk", facing)
        return sprites.looping(animation, walk.set_out, max(now, view.held_until))
    rest = sprite.find_or_idle(figure.animation or "idle", facing)
    lines = [line for line in view.lines if line.ref == figure.ref and now < line.ends]
    pose = sprites.staggered(rest, figure.ref, now, view.loops_began)
    line = max(lines, key=lambda line: (not line.ambient, line.began), default=None)
    return _speaking(sprite, line, facing, pose, now, view.loops_began) if line else pose


def portrait_of(line: Line, now: float) -> tuple[Cel | None, float]:
    """What the speaker's portrait shows, and the time until which it will."""
    if line.portrait is None:
        return None, math.inf
    pose = sprites.looping(line.portrait.find_or_idle("idle", ()), line.began, now)
    if now < line.ends:
        pose = _speaking(line.portrait, line, (), pose, now, line.began)
    return pose.frame.cel, pose.until


def icon_of(item: Figure) -> Cel | None:
    if item.icon or not item.sprite:
        return Cel(file) if (file := item.icon or item.image) else None
    rest = item.sprite.find_or_idle(item.animation or "idle", sprites.facings(item.facing))
    return rest.frames[0].cel


def _speaking(
    sprite: Sprite, line: Line, facing: Facing, rest: Pose, now: float, began: float
) -> Pose:
    """The mouth's shape if the sprite has shapes, or else `talk`, but for the voice's pauses."""
    shape, since, until = "X" if line.mouth else "", line.began, line.ends
    for at, cue in line.mouth:
        if line.began + at > now:
            until = min(until, line.began + at)
            break
        shape, since = cue, line.began + at
    shaped = (sprite.find(f"mouth_{it}", facing) for it in (shape, BASIC_SHAPES.get(shape)) if it)
    if mouth := next(filter(None, shaped), None):
        pose = sprites.looping(mouth, since, now)
    elif shape != "X" and (talk := sprite.find("talk", facing)):
        pose = sprites.staggered(talk, line.ref or "", now, began)
    else:
        pose = rest
    return pose._replace(until=min(pose.until, until))


def _tweened(figure: Figure, now: float) -> dict[str, list[float]]:
    values = {}
    for tween in figure.tweens:
        share = _eased(tween.ease, tween.progress(now))
        for key, end in tween.end.items():
            values[key] = [a + (b - a) * share for a, b in zip(tween.start[key], end, strict=True)]
    return values


def _eased(ease: str, share: float) -> float:
    """As in kit/tweens.lua."""
    curves = {"in": share**2, "out": share * (2 - share), "in_out": share**2 * (3 - 2 * share)}
    return curves.get(ease, share)


def _along(walk: Walk, now: float) -> tuple[Point, Facing | None]:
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


def _heading(start: Point, end: Point) -> Facing:
    across, down = end[0] - start[0], end[1] - start[1]
    sideways, upright = "east" if across > 0 else "west", "south" if down > 0 else "north"
    lesser, greater = sorted((abs(across), abs(down)))
    main = sideways if abs(across) >= abs(down) else upright
    return (upright + sideways, main) if lesser > greater * DIAGONAL else (main,)
