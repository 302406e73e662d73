"""Howling Hill: one old tree against the last of the sunset."""

import math

from canvas import Canvas, Folder, drawn
from fittings import lantern
from palette import AFTERGLOW, IRON, PLASTER, SKY, STONE, WOOD
from scenery import (
    backlight,
    cloud,
    cloud_bank,
    far_keep,
    far_village,
    foliage,
    meadow,
    night_sky,
    ridge,
    tuft,
    undergrowth,
)
from shapes import below, curve, line, oval, poly, rim, union
from textures import ball, billow, mottled, noise, scatter

LIMBS = (
    (276, 140, 262, 104, 290, 84, 268, 50, 24, 13),
    (270, 126, 266, 138, 254, 138, 244, 142, 12, 2),
    (280, 126, 286, 140, 298, 138, 310, 144, 12, 2),
    (272, 92, 250, 66, 226, 88, 190, 70, 10, 2),
    (270, 56, 256, 36, 232, 46, 206, 26, 11, 2),
    (272, 66, 296, 56, 300, 40, 322, 34, 11, 4),
    (269, 54, 274, 36, 262, 24, 268, 6, 10, 4),
    (228, 78, 222, 70, 222, 66, 214, 60, 3, 1),
)


def tree(canvas: Canvas) -> None:
    foliage(canvas, 272, 22, 62, 26, 1.4)
    canvas.shade(oval(280, 142, 46, 7), -1)
    wood = union(curve(*limb[:8], width=limb[8], tip=limb[9]) for limb in LIMBS)
    canvas.paint(wood, WOOD, lambda x, y: 2 + billow(x / 2.2 + math.sin(y / 11) * 2, y / 14))
    canvas.shade(rim(wood, -4, -1), 0.7)
    backlight(canvas, wood, -1, 0)
    canvas.shade(rim(wood, 5, 2), -0.9)
    canvas.solid(oval(276, 100, 5, 8), WOOD, 3)
    canvas.paint(oval(276.5, 100, 3.5, 6.5), SKY, 0)
    canvas.stamp(drawn("y..y a..a", 274, 98))
    for x, y, rx, ry in ((222, 24, 26, 11), (262, 8, 36, 13), (306, 26, 24, 16), (246, 36, 12, 6)):
        foliage(canvas, x, y, rx, ry, 2.5)
    for x, y in ((191, 69), (214, 59), (200, 73)):
        canvas.stamp(drawn(".FS. FSF. .PF.", x - 2, y - 2))


def stage(canvas: Canvas) -> None:
    """The wolf's rock and music stand."""
    canvas.shade(oval(146, 135, 30, 4), -1.2)
    rock = poly(120, 135, 123, 126, 132, 123, 156, 123, 164, 128, 167, 135, 146, 137)
    canvas.solid(rock, STONE, mottled(2.4, 0.9, 6, 4))
    canvas.solid(poly(123, 126, 132, 123, 156, 123, 163, 128, 140, 130), STONE, mottled(3.7))
    canvas.shade(line(140, 130, 143, 133, 141, 136) | line(154, 130, 157, 134), -1.5)
    canvas.paint(line(114, 104, 114, 128, 109, 133) | line(114, 128, 119, 133), IRON, 0)
    canvas.raised(poly(105, 94, 121, 93, 123, 105, 107, 106), PLASTER, 4.6)
    canvas.stamp(
        drawn(
            ".g....g...g .g..g.g...g gg..g.g..gg ...gg.g.... .....gg.... ...........  g.g.g.gg.g.",
            108,
            96,
        )
    )
    canvas.paint(curve(168, 132, 170, 100, 168, 78, 176, 86), WOOD, 1)


def draw(folder: Folder) -> None:
    canvas = Canvas()
    night_sky(canvas, 320, 108, 140, 5.8)
    cloud_bank(canvas, 10, 100, 150, 3.7, AFTERGLOW, 1)
    cloud_bank(canvas, 262, 104, 140, 3.7, AFTERGLOW, -1)
    for x, y, width in ((110, 72, 70), (160, 54, 56)):
        cloud(canvas, x, y, width, 3 + (y > 70))
    ridge(canvas, 320, 108, 12, 3.6)
    ridge(canvas, 320, 119, 8, 2.6, 50)
    far_keep(canvas, 34, 126, 1)
    ridge(canvas, 320, 129, 4, 1.6, 30)
    far_village(canvas, 6, 124, 64, 1)
    ground = below(lambda x: 120 + (x - 210) ** 2 / 1900 + noise(x / 12), 0, 320, 180)
    meadow(canvas, ground, 3)
    path = curve(-6, 152, 50, 154, 90, 140, 200, 142, width=15, tip=4)
    worn = {(x, y) for x, y in path if noise(x / 3, y / 1.5) > (x - 170) / 110}
    canvas.paint(worn, STONE, mottled(3.1, 0.7, 5, 1.5))
    tree(canvas)
    stage(canvas)
    for x, y in scatter(9, 30, 150, 230, 20):
        canvas.raised(oval(x, y, 2 + x % 3, 2), STONE, ball(3, x, y, 4))
    for x, y in scatter(34, 60, 132, 250, 36):
        canvas.stamp(drawn(".h. hyh .F." if x % 3 == 0 else "s F", x, y))
    for x, y in (
        (120, 138),
        (160, 138),
        (166, 137),
        (252, 145),
        (268, 151),
        (276, 153),
        (285, 150),
    ):
        tuft(canvas, x, y, 9, 3.2)
    lantern(canvas, 176, 93, 1)
    canvas.light(166, 132, 84, 30, 1.9)
    canvas.light(170, 96, 120, 60, 1.2)
    canvas.vignette(320)
    folder.picture("hill", canvas.pixels(), 320, 180)
    front = Canvas()
    undergrowth(front, -40, 70, 22)
    foliage(front, 316, 176, 34, 20, 1.5)
    undergrowth(front, 250, 370, 44)
    folder.cutout("hill_front", front.pixels(), 160, 180, 320, 56)
