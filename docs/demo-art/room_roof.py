"""The top of the Keep, before and after moonrise, with its hook and winch."""

import math

from canvas import Canvas, Folder, Pixels, drawn, filled, outlined
from fittings import archway, barrel, beam, lantern
from palette import AFTERGLOW, BRASS, CLOTH, IRON, LAMP, SKY, STONE, TILE, TIMBER, WOOD
from scenery import cloud, far_village, moon, moonlit_sky, night_sky, ridge, sea
from shapes import arch, below, curve, line, oval, poly, rect, rim, union
from textures import ball, billow, flagstones, masonry, mottled, shingles, tower


def view(canvas: Canvas, moonlit: bool) -> None:
    if moonlit:
        moonlit_sky(canvas, 170, 44)
    else:
        night_sky(canvas, 320, 86, 150, 5)
    for x, y, width in ((104, 62, 80), (222, 70, 96), (300, 50, 60), (150, 77, 50)):
        cloud(canvas, x, y, width, 3 + (y > 60), moonlit)
    sea(canvas, rect(0, 86, 320, 40), 170 if moonlit else 150, SKY if moonlit else AFTERGLOW)
    far = below(lambda x: 88 - (x - 196) * 0.13 + 4 * billow(x / 22), 196, 320, 90)
    canvas.paint(far, SKY, 3)
    near = below(lambda x: 103 - abs(x - 150) ** 1.5 / 90 + 3 * billow(x / 18), 0, 320, 130)
    canvas.paint(near, SKY, 2)
    ridge(canvas, 320, 110, 3, 1, 60)
    far_village(canvas, 186, 99, 70, 1)
    far_village(canvas, 78, 102, 44, 1)


def battlements(canvas: Canvas) -> None:
    def sag(x: int, _: int = 0) -> float:
        return ((x - 160) / 160) ** 2 * 9

    floor = flagstones(2.7, 160, 80, 26, 7)
    canvas.paint(rect(0, 122, 320, 58), STONE, floor)
    foot = below(lambda x: 125 + sag(x), 0, 320, 180)
    wall = below(lambda x: sag(x) + (103 if x % 36 < 20 else 112), 0, 320, 140) - foot
    canvas.paint(wall, STONE, masonry(2.1, 10, 5.5, sag))
    canvas.paint(rim(wall, 0, -2), STONE, mottled(3.4))
    canvas.shade(rim(wall, 0, -1) | rim(wall, -1, 0), 0.9)
    canvas.shade(rim(foot, 0, -4), -0.8)
    dial = oval(168, 144, 46, 10)
    canvas.paint(dial - oval(168, 144, 44.5, 9), BRASS, mottled(2.2, 0.8))
    for hour in range(12):
        x, y = 168 + 38 * math.cos(hour * math.tau / 12), 144 + 7.5 * math.sin(hour * math.tau / 12)
        canvas.paint(oval(x, y, 2, 1), BRASS, 2.6)


def turret(canvas: Canvas) -> None:
    walls = rect(8, 56, 66, 70) | oval(41, 126, 33, 6)
    canvas.shade(oval(44, 129, 38, 7), -1)
    canvas.solid(walls, STONE, tower(2.2, 41, 34), 1)
    cone = poly(1, 58, 20, 38, 33, 18, 39, 3, 45, 18, 60, 38, 81, 58) | oval(41, 57, 40, 5)
    canvas.shade(oval(41, 62, 38, 7) & walls, -1.2)
    canvas.solid(cone, TILE, shingles(2.7), 1)
    canvas.shade(cone, lambda x, y: (x - 41) / (y + 8) * 1.6)
    canvas.stamp(drawn(".aa. ay.. ay.. .aat .t..", 38, 0))
    opening = archway(canvas, 31, 84, 26, 47, 3)
    canvas.paint(opening, LAMP, lambda x, y: (y - 98) / 11 - (x - 44) / 26)
    for step in range(4):
        canvas.paint(rect(31 + step * 5, 119 + step * 3, 26, 12) & opening, LAMP, 3.6 - step)
    canvas.shade(rim(opening, 2, 0) | rim(opening, 0, -2), -2)
    canvas.paint(arch(38, 34, 7, 11), LAMP, ball(4.6, 41, 42, 6))
    canvas.paint(line(41, 34, 41, 44), LAMP, 0)
    canvas.paint(line(66, 76, 78, 76, 78, 78), IRON, 0.6)


def telescope(canvas: Canvas) -> None:
    for foot in (88, 99, 108):
        canvas.raised(line(98, 104, foot, 128 + (foot == 99) * 2, width=2), TIMBER, 2.6)
    for x, y, width in ((86, 105, 2.5), (93, 100, 4.5), (102, 94, 6.5)):
        canvas.solid(line(x, y, x + 9, y - 6, width=width), BRASS, 3.4)
    canvas.paint(oval(113, 87, 1.5, 3), SKY, 6)
    canvas.solid(oval(98, 103, 2.5), BRASS, 3)


def crane(canvas: Canvas) -> None:
    canvas.shade(oval(262, 137, 46, 5), -1)
    canvas.paint(line(170, 5, 266, 12, 300, 52) | line(238, 112, 262, 30), WOOD, 4)
    beam(canvas, 246, 134, 266, 96, 290, 136, width=5)
    beam(canvas, 267, 135, 265, 12, width=8)
    beam(canvas, 264, 82, 216, 26, width=4)
    canvas.raised(curve(304, 56, 240, 22, 168, 8, width=8, tip=4), WOOD, mottled(2.8, 0.6))
    for y in (38, 78, 98, 126):
        canvas.raised(rect(261, y, 11, 3), BRASS, 2.2)
    canvas.solid(oval(173, 10, 6) - oval(173, 10, 3.5) | oval(173, 10, 1.6), BRASS, 4)
    canvas.paint(line(300, 58, 300, 74), WOOD, 4)
    canvas.solid(oval(300, 84, 9, 10) | poly(296, 70, 304, 70, 300, 78), WOOD, ball(3, 300, 84, 9))
    canvas.solid(poly(268, 2, 280, 6, 286, 3, 296, 9, 282, 10, 276, 12, 268, 9), CLOTH, 2.6)
    canvas.paint(line(267, 0, 267, 10), WOOD, 3)
    barrel(canvas, 292, 116, 20, 24, 2.8)
    for turn in range(3):
        coil = oval(280, 139 - turn * 2, 9, 3) - oval(280, 138 - turn * 2, 5, 1.4)
        canvas.raised(coil, WOOD, 3.8)


def background(moonlit: bool) -> Pixels:
    canvas = Canvas()
    view(canvas, moonlit)
    for part in (battlements, turret, telescope, crane):
        part(canvas)
    lantern(canvas, 78, 85, 1)
    lantern(canvas, 240, 76, 14)
    canvas.light(72, 92, 44, 44, 2)
    canvas.light(48, 136, 52, 18, 2)
    canvas.light(244, 84, 56, 62, 2.4)
    canvas.light(232, 138, 78, 26, 1.9)
    if moonlit:
        canvas.light(165, 110, 170, 130, 2, warm=False)
    canvas.vignette(320)
    return canvas.pixels()


def tackle(x: int, y: int) -> Pixels:
    """The rope, down to a hook at (x, y)."""
    rope = {p: "tz"[p[1] % 2] for p in line(54, 13, x, y)}
    hook = ".aya. .tat. ..a.. ..at. ...at a...a ya.at .aat."
    return rope | outlined(drawn(hook, x - 2, y), "g")


def hanging(y: int, radius: float = 13, sway: int = 0) -> Pixels:
    centre = 55 + sway
    glow = {(i, j) for i, j in oval(centre, y, radius + 4) if (i + j) % 2 and j % 2}
    glow |= {(i, j) for i, j in oval(centre, y, radius + 2) if (i + j) % 2}
    return filled(glow, "h") | tackle(centre - 1, y - int(radius) - 7) | moon(centre, y, radius)


def dropping(frame: int) -> Pixels:
    """The moon falls, bounces once and sails over the battlements."""
    swinging = tackle(54 + round(4 * math.sin(frame) * (1 - frame / 20)), 78)
    if frame < 5:
        return swinging | moon(55, 98 + frame**2 * 1.25, 13)
    t = (frame - 4) / 14
    ball_ = moon(55 - 38 * t, 118 - 200 * t * (1 - t) - 2 * t, 13 - 8 * t, spin=-t * 6)
    return {p: c for p, c in ball_.items() if t < 0.5 or p[1] < 104} | swinging


def winch(angle: float | None) -> Pixels:
    canvas = Canvas()
    canvas.solid(rect(6, 35, 42, 4), TIMBER, mottled(3))
    canvas.solid(rect(18, 11, 26, 14), TIMBER, lambda x, y: 5.4 - x % 2 - abs(y - 15) / 4)
    canvas.raised(poly(40, 36, 42, 7, 46, 7, 48, 36), TIMBER, 3.2)
    canvas.raised(line(9, 35, 17, 18, 25, 35, width=4), TIMBER, 3.6)
    turns = [(angle or 0) / 4 + i * math.tau / 12 for i in range(12)]
    teeth = union(oval(18 + 12 * math.cos(a), 18 + 12 * math.sin(a), 1.7) for a in turns)
    spokes = union(
        line(18, 18, 18 + 9 * math.cos(a), 18 + 9 * math.sin(a), width=2) for a in turns[::3]
    )
    canvas.raised(
        oval(18, 18, 11.5) - oval(18, 18, 8) | teeth | spokes | oval(18, 18, 4), BRASS, 4.3
    )
    canvas.paint(rect(17, 17, 3, 3), IRON, 0)
    if angle is not None:
        x, y = 18 - 9 * math.cos(angle), 18 + 9 * math.sin(angle)
        canvas.raised(line(18, 18, x, y, width=3), IRON, 5)
        canvas.raised(line(x, y, x - 6, y, width=3), CLOTH, 4)
    return outlined(canvas.pixels())


def draw(folder: Folder) -> None:
    folder.picture("roof", background(moonlit=False), 320, 180)
    folder.picture("roof_moonlit", background(moonlit=True), 320, 180)
    sways = (0, 1, 0, -1)
    hook = [
        [tackle(54 + sway, 78) for sway in sways],
        [hanging(98, sway=sway) for sway in sways],
        [dropping(frame) for frame in range(20)],
        [hanging(round(98 - 54 * i / 19), 13 + 11 * i / 19) for i in range(20)],
        [hanging(44, 24)],
    ]
    folder.sheet("hook", hook, 112, 132)
    turning = [winch(i * math.tau / 4) for i in range(4)]
    folder.sheet("winch", [[winch(None)], turning[:1], turning], 52, 40)
