"""The Keeper's workshop, lit by its stove."""

import math

from canvas import Canvas, Folder, Pixels, drawn, outlined
from fittings import archway, barrel, beam, bottle, door, lantern, shelf
from palette import (
    BRASS,
    CLOTH,
    FLAME,
    GRASS,
    IRON,
    LAMP,
    PARCHMENT,
    PLASTER,
    SKY,
    STONE,
    WATER,
    WOOD,
)
from scenery import moon, night_sky, ridge
from shapes import arch, curve, line, oval, poly, rect, rim
from textures import ball, boards, chance, jointed, masonry, mottled


def lights(canvas: Canvas) -> Pixels:
    canvas.light(96, 108, 125, 95, 2.6)
    canvas.light(96, 130, 60, 18, 1)
    canvas.light(246, 100, 100, 90, 1.5)
    canvas.light(262, 46, 36, 36, 1.2)
    canvas.vignette(320)
    return canvas.pixels()


def floorboard(x: int, y: int) -> tuple[int, int]:
    board = math.floor((x - 160) * 8 / (y - 40))
    return board, int(900 / (y - 40) / 3 + chance(board))


def shell(canvas: Canvas) -> None:
    def sag(x: int, y: int) -> float:
        return ((x - 160) / 160) ** 2 * (y - 90) / 8

    canvas.paint(rect(0, 0, 320, 122), STONE, masonry(2, 15, 8, sag))
    canvas.shade(rect(0, 0, 320, 50), lambda _, y: (y - 50) / 45)
    canvas.paint(rect(0, 121, 320, 59), WOOD, jointed(floorboard, 3.2, 0.6))
    canvas.shade(rect(0, 119, 320, 5), -0.8)
    canvas.raised(rect(0, 0, 320, 11), WOOD, mottled(2.4, 0.8, 18, 1.5))
    chart = poly(14, 20, 50, 18, 51, 42, 15, 44)
    canvas.raised(chart, PARCHMENT, mottled(2, 0.5))
    canvas.paint(curve(19, 40, 32, 10, 47, 38), PARCHMENT, 0.4)
    canvas.stamp(drawn(".ww. wwwm wwmm .mm.", 31, 23))
    for x in (66, 200):
        canvas.raised(curve(x, 40, x, 14, x - 22, 9, width=4), WOOD, mottled(2.6))
        canvas.raised(curve(x, 40, x, 14, x + 22, 9, width=4), WOOD, mottled(2.6))
        canvas.raised(rect(x - 3, 9, 6, 113), WOOD, mottled(2.7, 0.7, 1.5, 14))
    opening = archway(canvas, 20, 58, 34, 63, 3)
    for step in range(8):
        tread = rect(20, 114 - step * 6, 34 - step * 3, 7) & opening
        canvas.solid(tread, STONE, 2.6 - step * 0.26)
    door(canvas, 271, 62, 32, 59)
    rug = oval(112, 143, 54, 11)
    canvas.raised(rug, CLOTH, mottled(2.1, 0.6, 2, 1))
    for size, material in ((0.86, BRASS), (0.6, WATER), (0.3, BRASS)):
        ring = oval(112, 143, 54 * size, 11 * size) - oval(112, 143, 54 * size - 3, 11 * size - 1)
        canvas.paint(ring, material, lambda x, _: 2.2 + x // 3 % 2)
    canvas.shade(oval(218, 150, 42, 6), -1.4)


def window(canvas: Canvas) -> None:
    opening = archway(canvas, 134, 26, 46, 58, 2.8)
    outside = Canvas()
    night_sky(outside, 200, 76, 150)
    ridge(outside, 200, 76, 7, 2, 50)
    canvas.stamp({p: c for p, c in outside.pixels().items() if p in opening})
    bars = rect(156, 26, 2, 58) | rect(134, 62, 46, 1) | oval(157, 44, 11) - oval(157, 44, 9.6)
    canvas.paint(bars & opening | rim(opening, -2, 0) | rim(opening, 0, -2), IRON, 0.2)
    canvas.raised(rect(127, 83, 60, 4), STONE, 3.4)
    canvas.stamp(drawn("..r.r.. .rLeLr. L.MLM.L .MLML.. ..MM... .ttoo.. .tood.. ..ob...", 170, 75))


def stove(canvas: Canvas) -> None:
    canvas.shade(oval(92, 124, 26, 4), -2)
    canvas.raised(line(92, 80, 92, 44, 104, 32, 104, 12, width=8), IRON, 0.9, 1)
    for y in (52, 70):
        canvas.raised(rect(87, y, 11, 2), BRASS, 2)
    belly = oval(92, 103, 19, 18) | rect(79, 83, 26, 10) | rect(78, 114, 28, 6)
    canvas.raised(belly | rect(77, 118, 4, 7) | rect(103, 118, 4, 7), IRON, ball(0.2, 92, 100, 20))
    canvas.raised(rect(75, 81, 34, 3), IRON, 1.2)
    canvas.solid(arch(79, 92, 26, 23), BRASS, 2.2)
    canvas.paint(arch(81, 94, 22, 19), FLAME, lambda _, y: (y - 96) / 7)
    kettle = oval(104, 76, 6, 5) | line(108, 77, 113, 72, width=2) | curve(99, 73, 103, 63, 108, 73)
    canvas.raised(kettle, BRASS, ball(3, 104, 76, 6))
    for x, y in ((116, 119), (123, 119), (130, 119), (119, 113), (126, 113)):
        canvas.raised(oval(x, y, 3.6), WOOD, 1.8)
        canvas.paint(oval(x, y, 2.2) - {(x, y)}, WOOD, 3.6)
    canvas.paint(curve(68, 50, 96, 62, 128, 46), WOOD, 4)
    for x, y, sock in ((74, 53, "RRw"), (108, 54, "AAw"), (117, 52, "RRw")):
        art = "ccc aaa bbb aaa bbb aaa aaac .aac"
        canvas.stamp(drawn(art.translate(str.maketrans("abc", sock[0] + "mw")), x, y))


def tea_table(canvas: Canvas) -> None:
    canvas.shade(oval(158, 124, 16, 3), -1.2)
    canvas.raised(line(149, 124, 156, 118, 163, 124, width=2) | rect(155, 108, 3, 12), WOOD, 3)
    cloth = oval(156, 106, 15, 3) | {(x, y) for x, y in rect(141, 106, 30, 7) if y < 112 or x % 3}
    canvas.raised(cloth, PLASTER, lambda x, y: 4.6 - (y > 107) * (0.8 + x % 5 / 6))


def spares(canvas: Canvas) -> None:
    for y in (54, 76, 98):
        shelf(canvas, 207, y, 50)
    for x, y, bite in ((216, 47, 4), (232, 47, 7), (248, 47, 11), (216, 69, -10), (249, 69, -5)):
        shadow = oval(x + bite, y, 7.5)
        phase = {p: c for p, c in moon(x, y, 7, lit=False).items() if p not in shadow}
        canvas.stamp(outlined(phase, "g"))
    canvas.paint(rect(228, 74, 9, 2), BRASS, 4)
    for i, x in enumerate(range(210, 232, 4)):
        height = 10 + int(chance(x) * 5)
        canvas.raised(rect(x, 98 - height, 4, height), (CLOTH, GRASS, WATER)[i % 3], 2.6)
        canvas.paint(rect(x + 1, 101 - height, 2, 1), LAMP, 4)
    for x, height, ramp in ((237, 10, "SAQ"), (244, 13, "ota"), (250, 8, "vur")):
        bottle(canvas, x, 98, height, ramp)
    for x, y in ((120, 20), (190, 28), (228, 20), (302, 34)):
        canvas.paint(line(x, 11, x, y), WOOD, 3.4)
        canvas.stamp(drawn("..a.. .aya. aycya .aya. .t.t.", x - 2, y))
    for x in (284, 291, 310):
        canvas.paint(line(x, 11, x, 16), WOOD, 3)
        canvas.solid(poly(x, 15, x + 4, 25, x, 29, x - 3, 24), GRASS, mottled(4, 1.5, 1, 2))
    canvas.paint(line(262, 11, 262, 40), SKY, 0)


def bench() -> Pixels:
    canvas = Canvas()
    for x in (186, 238):
        canvas.solid(rect(x, 132, 4, 14), WOOD, 1.6)
    canvas.solid(rect(184, 143, 60, 2), WOOD, 2.4)
    for x in (181, 242):
        canvas.solid(rect(x, 132, 5, 19), WOOD, 3)
    canvas.solid(poly(184, 123, 244, 123, 250, 133, 178, 133), WOOD, mottled(4.1, 0.6, 14, 1))
    canvas.solid(rect(178, 133, 72, 6), WOOD, boards(3, 24))
    canvas.paint({(190, 136), (214, 136), (238, 136)}, LAMP, 5)
    canvas.paint(oval(198, 130, 9, 1.6) | rect(193, 131, 2, 6) | rect(201, 131, 1, 4), SKY, 7)
    return outlined(lights(canvas))


def clutter() -> Pixels:
    canvas = Canvas()
    barrel(canvas, -6, 148, 34, 40, 2.2)
    canvas.solid(rect(284, 162, 40, 20), WOOD, boards(2.4))
    beam(canvas, 284, 162, 320, 162, width=3, level=3)
    canvas.solid(oval(308, 152, 10) - oval(308, 152, 7.5) | line(298, 160, 318, 143), BRASS, 2.6)
    canvas.solid(oval(308, 152, 10, 4) - oval(308, 152, 8, 2.5) | oval(308, 152, 2), BRASS, 3)
    return outlined(lights(canvas))


def draw(folder: Folder) -> None:
    canvas = Canvas()
    for part in (shell, window, stove, tea_table, spares):
        part(canvas)
    lantern(canvas, 262, 46)
    folder.picture("workshop", lights(canvas), 320, 180)
    folder.cutout("bench", bench(), 214, 152, 76, 32)
    folder.cutout("workshop_front", clutter(), 160, 180, 320, 44)
