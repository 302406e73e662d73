"""The top of the Keep, before and after moonrise, with its hook and winch."""

import math

from canvas import Canvas, Folder, Pixels, drawn, filled, outlined
from fittings import archway, barrel, beam, lantern
from palette import AFTERGLOW, BRASS, CLOTH, GRASS, IRON, LAMP, SKY, STONE, TILE, TIMBER, WOOD
from scenery import (
    backlight,
    cloud,
    cloud_bank,
    far_village,
    foliage,
    moon,
    moonlit_sky,
    night_sky,
    sea,
)
from shapes import arch, below, curve, line, oval, poly, rect, rim, union
from textures import ball, billow, flagstones, masonry, mottled, scatter, shingles, tower


def view(canvas: Canvas, moonlit: bool) -> None:
    sky = SKY if moonlit else AFTERGLOW
    if moonlit:
        moonlit_sky(canvas, 170, 44)
    else:
        night_sky(canvas, 320, 80, 150, 5.6)
    cloud_bank(canvas, 282, 76, 110, 3.6, sky, -1)
    cloud_bank(canvas, 84, 77, 80, 4, sky, 1)
    for x, y, width in ((116, 50, 70), (206, 60, 70)):
        cloud(canvas, x, y, width, 3, moonlit)
    sea(canvas, rect(0, 80, 320, 46), 170 if moonlit else 146, sky, 4.2)
    canvas.paint(below(lambda x: 82 - (x - 190) * 0.1 + 3 * billow(x / 22), 190, 320, 83), SKY, 3)
    coast = below(lambda x: 106 - (x - 180) * 0.16 + 2 * billow(x / 14), 150, 320, 130)
    canvas.paint(coast, SKY, lambda x, y: 2 + max(0, y - 100) / 10)
    far_village(canvas, 206, 94, 56, 1)
    far_village(canvas, 276, 90, 40, 1)
    canvas.stamp(drawn("...N... ..NN... ..NNN.. .NNNNN. ...N... NNNNNNN .NNNNN.", 128, 81))


def battlements(canvas: Canvas) -> None:
    def sag(x: int, _: int = 0) -> float:
        return ((x - 160) / 160) ** 2 * 9

    floor = flagstones(3, 160, 80, 26, 7)
    canvas.paint(rect(0, 122, 320, 58), STONE, floor)
    foot = below(lambda x: 125 + sag(x), 0, 320, 180)
    wall = below(lambda x: sag(x) + (103 if x % 36 < 20 else 112), 0, 320, 140) - foot
    canvas.paint(wall, STONE, masonry(2.3, 10, 5.5, sag))
    canvas.paint(rim(wall, 0, -2), STONE, mottled(3.4))
    canvas.shade(rim(wall, 0, -1) | rim(wall, -1, 0), 0.9)
    canvas.shade(rim(foot, 0, -4), -0.8)
    dial = oval(160, 144, 52, 12)
    canvas.raised(dial, STONE, mottled(3.6, 0.4))
    canvas.paint(oval(160, 144, 48, 10.4), STONE, mottled(2.3, 0.3))
    canvas.paint(oval(160, 144, 22, 6) - oval(168, 143, 19, 5), STONE, mottled(4.4))
    for hour in range(12):
        angle = hour * math.tau / 12
        canvas.paint(
            oval(160 + 39 * math.cos(angle), 144 + 8 * math.sin(angle), 2.4, 1), STONE, 4.4
        )
    for x, y in scatter(16, 0, 150, 320, 26):
        canvas.paint(line(x, y, x + 5, y) | line(x + 2, y - 1, x + 3, y - 1), GRASS, 3.4)


def turret(canvas: Canvas) -> None:
    walls = rect(8, 56, 66, 70) | oval(41, 126, 33, 6)
    canvas.shade(oval(44, 129, 38, 7), -1)
    canvas.solid(walls, STONE, tower(2.2, 41, 34), 1)
    cone = poly(1, 58, 20, 38, 33, 18, 39, 3, 45, 18, 60, 38, 81, 58) | oval(41, 57, 40, 5)
    canvas.shade(oval(41, 62, 38, 7) & walls, -1.2)
    canvas.solid(cone, TILE, shingles(2.7), 1)
    canvas.shade(cone, lambda x, y: (x - 41) / (y + 8) * 1.6)
    backlight(canvas, cone, 1, 0)
    canvas.stamp(drawn(".aa. ay.. ay.. .aat .t..", 38, 0))
    opening = archway(canvas, 31, 84, 26, 47, 3)
    canvas.paint(opening, LAMP, lambda x, y: 5 - math.hypot(x - 56, y - 130) / 8)
    for step in range(5):
        canvas.solid(rect(31, 116 + step * 3, 5 + step * 5, 15) & opening, WOOD, 1, 1)
    canvas.paint(line(31, 102, 56, 117) | line(38, 106, 38, 118) | line(48, 112, 48, 124), LAMP, 0)
    canvas.shade(rim(opening, -2, 0) | rim(opening, 0, -2), -2)
    for x, y, size in ((10, 120, 12), (12, 96, 8), (11, 76, 6)):
        foliage(canvas, x, y, size, size + 4, 2.6, 1)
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
    canvas.paint(line(174, 5, 265, 10, 302, 52) | line(238, 112, 262, 30), WOOD, 4)
    beam(canvas, 246, 134, 266, 96, 290, 136, width=5)
    beam(canvas, 267, 135, 265, 12, width=8)
    beam(canvas, 264, 82, 214, 22, width=4)
    jib = curve(304, 56, 240, 22, 168, 8, width=8, tip=4)
    canvas.raised(jib, WOOD, lambda x, y: 3 + 0.7 * billow(x / 12, y - x / 3))
    backlight(canvas, jib, 0, 1)
    for y in (38, 78, 98, 126):
        canvas.raised(rect(261, y, 11, 3), BRASS, 2.2)
    canvas.solid(oval(173, 10, 6) - oval(173, 10, 3.5) | oval(173, 10, 1.6), BRASS, 4)
    canvas.paint(line(300, 58, 300, 74), WOOD, 4)
    canvas.solid(oval(300, 84, 9, 10) | poly(296, 70, 304, 70, 300, 78), WOOD, ball(3, 300, 84, 9))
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
    canvas.light(56, 136, 60, 22, 1.7)
    canvas.light(244, 84, 56, 62, 2.4)
    canvas.light(240, 138, 66, 28, 1.6)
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


def pennant(frame: int) -> Pixels:
    pixels = filled(line(1, 0, 1, 15), "v")
    for x in range(2, 30):
        wave = x / 3.5 - frame * math.tau / 6
        middle, half = 5 + x / 10 + x / 12 * math.sin(wave), 4 - x / 7.5
        pixels |= filled(line(x, middle - half, x, middle + half), "RW"[math.cos(wave) > 0.3])
    return pixels | drawn(".yy y.. y.. .yy", 5, 4)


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
    folder.sheet("pennant", [[pennant(frame) for frame in range(6)]], 32, 16)
    folder.sheet("winch", [[winch(None)], turning[:1], turning], 52, 40)
