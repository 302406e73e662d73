"""Pose Pim and the Keeper, limb by limb, for every frame of their sheets."""

import math

from canvas import Folder, Pixels, drawn, filled, moved, outlined
from costumes import KEEPER, PIM, Walker
from shapes import halo, line, oval, rect, rim

WIDTH, HEIGHT, NECK = 32, 44, 21
SHADOW = filled(oval(16, 42.5, 9, 2), "n")
FACINGS = ("south", "east", "north")


def face(art: str, x: int, y: int, talking: bool, blinking: bool, skin: str = "f") -> Pixels:
    features = {"E": skin if blinking else "k", "=": "W" if talking else "r"}
    features["_"] = "W" if talking else skin
    return drawn(art.translate(str.maketrans(features)), x, y)


def arm(colours: str, *points: float, skin: str = "f") -> Pixels:
    sleeve = line(*points, width=3)
    cloth = filled(sleeve, colours[0]) | filled(rim(sleeve, 1, 1), colours[1])
    return cloth | filled(oval(points[-2] + 0.3, points[-1] + 1.3, 1.6), skin)


def leg(who: Walker, hip: int, x: int, y: int, far: bool, toe: int) -> Pixels:
    shin = line(hip, 33, (hip + x) / 2 + toe * (41 - y) / 2, 36, x, y - 1, width=3)
    boot = rect(x - 1, y - 2, 3, 4) | rect(x - 1, y, 3 + toe * 2, 2)
    pixels = filled(shin, who.leg[far]) | filled(boot, who.boot[far])
    return pixels | filled(rim(boot, 0, 1), who.boot[1])


def pose(who: Walker, facing: int, action: str, frame: int) -> Pixels:
    walking = action == "walk"
    stride = math.sin(frame * math.tau / 8) * walking
    lift = math.cos(frame * math.tau / 8) * walking
    bob = int(abs(stride) > 0.9) if walking else int(action == "idle" and frame in (3, 4, 5))
    gesture = {"talk": (0, 3, 4, 2), "reach": (4, 9, 11, 6)}.get(action, (0,) * 8)[frame]
    top = NECK + bob
    talking, blinking = action == "talk" and frame % 2 == 1, action == "idle" and frame == 7
    head = face(who.heads[facing], 9, top - 14, talking, blinking)
    body = drawn(who.bodies[facing], 9, top)
    if FACINGS[facing] == "east":
        far = leg(
            who,
            15,
            round(15 - 5 * stride - 2 * (not walking)),
            41 - round(max(0, -lift) * 2),
            True,
            1,
        )
        near = leg(who, 15, round(15 + 5 * stride), 41 - round(max(0, lift) * 2), False, 1)
        hand = (15 - 4 * stride + gesture, top + 9 - abs(stride) - gesture * 0.7)
        behind = arm(who.sleeve[1] * 2, 16, top + 3, 16 + 6 * stride, top + 8, skin="e")
        elbow = (14.5 - 2 * stride + gesture / 2, top + 6.5 - gesture / 6)
        front = arm(who.sleeve, 15, top + 3, *elbow, *hand)
        crease = filled(rim(set(front), -1, 0), who.crease)
        return outlined(behind | far | near | body | moved(crease, -1, 0) | front | head)
    legs = leg(who, 13, 13, 41 - round(max(0, stride) * 3), False, 0)
    legs |= leg(who, 18, 18, 41 - round(max(0, -stride) * 3), False, 0)
    arms = arm(who.sleeve, 10, top + 3, 8, top + 8 + 2 * stride)
    arms |= arm(who.sleeve, 21, top + 3, 23 + min(gesture, 4) / 2, top + 8 - 2 * stride - gesture)
    creases = filled(halo(set(arms)) & set(body) - rect(0, top, WIDTH, 4), who.crease)
    return outlined(legs | arms | body | creases | head)


def draw(folder: Folder) -> None:
    actions = {"idle": 8, "walk": 8, "talk": 4, "reach": 4}
    for name, who in (("pim", PIM), ("keeper", KEEPER)):
        rows = [
            [SHADOW | pose(who, facing, action, frame) for frame in range(frames)]
            for facing in range(len(FACINGS))
            for action, frames in actions.items()
        ]
        folder.sheet(name, rows, WIDTH, HEIGHT)
