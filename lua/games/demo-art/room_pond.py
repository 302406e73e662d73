"""The millpond, with its wheel, bell and nest."""

import math

from canvas import Canvas, Folder, Pixels, drawn, outlined
from fittings import beam, lantern, lit_window
from palette import AFTERGLOW, BRASS, FOLIAGE, GRASS, LAMP, SKY, STONE, TILE, TIMBER, WOOD
from scenery import (
    backlight,
    cloud,
    cloud_bank,
    far_keep,
    foliage,
    meadow,
    night_sky,
    ridge,
    tuft,
    undergrowth,
)
from shapes import below, curve, line, oval, poly, rect, shift, union
from textures import ball, billow, boards, chance, masonry, mottled, noise, scatter, shingles

SHORE = 96


def mill(canvas: Canvas) -> None:
    foliage(canvas, 8, 50, 30, 36, 1.8, 1)
    canvas.raised(rect(14, 62, 84, 42), STONE, masonry(2.4, 9, 5), 1)
    loft = poly(10, 64, 10, 44, 54, 12, 102, 44, 102, 64)
    canvas.shade(rect(14, 64, 84, 4), -1)
    canvas.raised(loft, WOOD, boards(3, 5), 1)
    beam(canvas, 9, 63, 103, 63, width=3)
    roof = line(2, 50, 28, 32, 54, 9, 82, 32, 110, 49, width=9)
    canvas.shade(shift(roof, 0, 4) & loft, -1.2)
    canvas.raised(roof, TILE, shingles(3), 1)
    lit_window(canvas, 49, 36, 11, 13)
    lit_window(canvas, 26, 74, 17, 13)


def water(canvas: Canvas) -> None:
    """The far bank and the sky, upside down and rippled."""
    for x, y in sorted(rect(0, SHORE, 320, 44)):
        mirror = 104 if x < 100 else SHORE
        wobble = round((y - SHORE) / 14 * math.sin(y * 1.7) + noise(x / 9, y))
        source = (max(0, min(319, x + wobble)), mirror - 1 - round((y - mirror) * 1.25))
        if y >= mirror:
            level = canvas.level[source] - 0.7 + 0.5 * noise(x / 14, y)
            canvas.paint({(x, y)}, canvas.material[source], level)
            if noise(x / 16 + y * 5, y, 9) > 0.9 - (y - SHORE) / 30:
                canvas.paint({(x, y)}, SKY, 3 + (level > 4))
    canvas.paint({(x, SHORE) for x in range(100, 320) if noise(x / 6) > -0.1}, SKY, 4)
    for x, y in scatter(13, 130, 110, 170, 14):
        canvas.solid(oval(x, y, 5, 1.7) - line(x, y, x + 4, y + 1), GRASS, 3.3)
        if x % 3 == 0:
            canvas.stamp(drawn("e.e rfr", x - 2, y - 2))


def willow(canvas: Canvas) -> None:
    trunk = curve(312, 140, 296, 100, 322, 60, 292, 14, width=22, tip=9)
    trunk |= curve(304, 48, 280, 20, 240, 12, width=8, tip=3)
    canvas.solid(trunk, WOOD, lambda x, y: 2.4 + 1.2 * billow(x / 2, y / 12))
    backlight(canvas, trunk, -1, 0)
    for x in range(296, 320, 4):
        tuft(canvas, x, 152 - abs(x - 310) // 2, 14, 2.6)
    foliage(canvas, 280, 4, 56, 14, 2)
    for x, y in scatter(64, 222, 4, 100, 16):
        length = (18 + 58 * chance(x, y)) * min(1, (x - 205) / 70)
        frond = curve(x + 4, y, x - 2, y + length / 3, x - 2, y + length)
        leaves = {(i + j % 4 - 2, j) for i, j in frond if j % 2}
        canvas.paint(frond | leaves, FOLIAGE, 1.6 + 1.6 * chance(y, x))
        canvas.shade(leaves, 0.7)


def reed(canvas: Canvas, x: int, y: int, height: int, level: float) -> None:
    top = x + round(6 * chance(x, y)) - 3
    tuft(canvas, x, y, height * 0.7, level)
    canvas.paint(curve(x, y, x, y - height / 2, top, y - height), GRASS, level + 0.5)
    canvas.solid(rect(top - 1, y - height + 2, 2 + height // 34, height // 5), WOOD, level)


def bank(canvas: Canvas) -> None:
    ground = below(lambda x: 126 + 2.5 * billow(x / 24) - max(0, 70 - x) / 6, 0, 320, 180)
    meadow(canvas, ground, 3)
    lane = curve(-8, 146, 70, 150, 130, 138, 216, 140, width=17, tip=5)
    worn = {(x, y) for x, y in lane if noise(x / 3, y / 1.5) > (x - 190) / 110}
    canvas.paint(worn, STONE, mottled(3.1, 0.7, 5, 1.5))
    for x, y in scatter(9, 204, 124, 30, 5) + scatter(14, 262, 124, 36, 10):
        reed(canvas, x, y, 18 + x * 7 % 14, 2.6)
    beam(canvas, 76, 135, 77, 86, width=4, level=3)
    beam(canvas, 48, 89, 78, 88, width=3, level=3)
    canvas.shade(oval(97, 136, 20, 3), -1.2)
    canvas.raised(rect(84, 131, 3, 6) | rect(105, 131, 3, 6), WOOD, 2)
    canvas.raised(poly(80, 124, 112, 124, 109, 133, 83, 133), WOOD, masonry(3.2, 40, 4))
    canvas.paint(oval(96, 124, 13, 2), LAMP, lambda x, y: 2 + 2.5 * chance(x, y))
    canvas.shade(oval(248, 140, 26, 5), -1.2)
    canvas.paint(line(269, 20, 269, 80), WOOD, 3)


def wheel(frame: int) -> Pixels:
    canvas = Canvas()
    turns = [(i + frame / 6) * math.tau / 8 for i in range(8)]

    def spoke(angle: float, inner: int, outer: int) -> list[float]:
        return [
            v for r in (inner, outer) for v in (26 + r * math.cos(angle), 26 + r * math.sin(angle))
        ]

    paddles = union(line(*spoke(a + b, 17, 24), width=3) for a in turns for b in (0, math.tau / 16))
    canvas.solid(paddles, WOOD, 3, 1)
    canvas.solid(union(line(*spoke(a, 0, 18), width=2) for a in turns), WOOD, 3.2, 1)
    canvas.solid(oval(26, 26, 21) - oval(26, 26, 17) | oval(26, 26, 4), WOOD, 3.7, 1)
    canvas.light(0, 40, 50, 44, 1)
    above = {p: c for p, c in outlined(canvas.pixels()).items() if p[1] < 47}
    spray = {(x, y) for x, y in oval(27, 47, 19, 3) if chance(x // 2, y, frame) < 0.45}
    return above | {p: "shm"[int(chance(*p, frame) * 3)] for p in spray}


def bell(swing: float) -> Pixels:
    canvas = Canvas()
    upright = oval(10, 8, 4.5) | poly(6, 8, 14, 8, 15, 13, 17, 15, 3, 15, 5, 13) | rect(9, 0, 2, 4)
    canvas.solid({(x + round(swing * y / 6), y) for x, y in upright}, BRASS, ball(5, 10, 9, 8))
    canvas.paint(line(10, 15, 10 - swing * 2, 21), LAMP, 3)
    return outlined(canvas.pixels(), "g")


def nest() -> Pixels:
    canvas = Canvas()
    bowl = oval(22, 7, 20, 8) - oval(22, 0, 17, 6)
    canvas.paint(bowl - rect(0, -2, 44, 4), TIMBER, 2.4)
    for x, y in scatter(70, 3, 3, 38, 11):
        if (x, y) in bowl:
            straw = line(x - 3, y - (x < 22) * 2, x + 3, y - (x > 22) * 2 + x % 2)
            canvas.paint(straw, TIMBER, round(5.6 - y / 5 + 1.6 * chance(x, y)))
    return outlined(canvas.pixels(), "g")


def draw(folder: Folder) -> None:
    canvas = Canvas()
    night_sky(canvas, 320, 84, 160, 5.6)
    cloud_bank(canvas, 270, 80, 130, 3.7, AFTERGLOW, -1)
    for x, y, width in ((156, 56, 70), (130, 34, 50)):
        cloud(canvas, x, y, width, 3 + (y > 50))
    ridge(canvas, 320, 85, 8, 3)
    far_keep(canvas, 196, 98, 2)
    ridge(canvas, 320, 92, 3, 1.6, 70)
    mill(canvas)
    water(canvas)
    foliage(canvas, 20, 108, 34, 11, 2.5, 1)
    bank(canvas)
    willow(canvas)
    lantern(canvas, 51, 98, 2)
    lantern(canvas, 269, 86, 1)
    canvas.light(70, 128, 70, 34, 1.8)
    canvas.light(44, 76, 44, 36, 1.2)
    canvas.light(256, 130, 62, 44, 2)
    canvas.vignette(320)
    folder.picture("pond", canvas.pixels(), 320, 180)
    folder.sheet("wheel", [[wheel(frame) for frame in range(6)]], 52, 52)
    folder.sheet("bell", [[bell(0)], [bell(math.sin(i * math.tau / 4)) for i in range(8)]], 20, 22)
    folder.picture("nest", nest(), 44, 16)
    front = Canvas()
    undergrowth(front, -30, 50, 18)
    for x, _ in scatter(12, 280, 0, 44, 1):
        reed(front, x, 181, 34 + x * 5 % 22, 0.6)
    folder.cutout("pond_front", front.pixels(), 160, 180, 320, 60)
