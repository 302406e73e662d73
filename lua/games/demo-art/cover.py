"""The picture behind the title menu: Pim hoists the moon, goose and all."""

from canvas import Canvas, Folder, moved
from characters import goose
from costumes import PIM
from fittings import beam, lantern, lit_window
from palette import BRASS, SKY, STONE, WOOD
from scenery import cloud, cloud_bank, far_village, foliage, moon, moonlit_sky, sea
from shapes import below, curve, line, oval, poly, rect, rim, union
from textures import billow, mottled, tower
from walkers import FACINGS, pose

MOON_X = 132


def bay(canvas: Canvas) -> None:
    moonlit_sky(canvas, MOON_X, 80)
    cloud(canvas, 250, 40, 70, 3, moonlit=True)
    cloud_bank(canvas, 280, 134, 170, 3, SKY, -1)
    canvas.stamp(moon(MOON_X, 80, 36))
    cloud_bank(canvas, 200, 132, 120, 4.2, SKY, -1)
    cloud_bank(canvas, 90, 134, 90, 4, SKY, 1)
    sea(canvas, rect(0, 136, 320, 44), MOON_X, SKY, 4.8)
    shore = below(lambda x: 138 + x**2 / 1300 + 3 * billow(x / 14), 0, 260, 180)
    canvas.solid(shore, SKY, mottled(1.6, 0.5, 14, 4), 1)
    far_village(canvas, 92, 152, 50, 1)
    far_village(canvas, 124, 166, 60, 1)


def keep(canvas: Canvas) -> None:
    beam(canvas, 16, 110, 19, 16, width=7)
    beam(canvas, 18, 66, 60, 20, width=3)
    jib = curve(-6, 42, 56, 2, 126, 12, width=8, tip=3)
    canvas.raised(jib, WOOD, mottled(2.8, 0.6, 12, 1))
    canvas.shade(rim(jib, 0, 1), 3)
    canvas.paint(curve(66, 86, 86, 40, 123, 13) | line(130, 14, 130, 44), BRASS, 4)
    canvas.solid(oval(126, 14, 5) - oval(126, 14, 2.6) | oval(126, 14, 1.2), BRASS, 4.6, 1)
    canvas.solid(poly(-10, 180, -10, 116, 70, 116, 74, 180), STONE, tower(2, 26, 50, 7), 1)
    canvas.shade(rect(0, 116, 72, 14), -0.8)
    corbels = union(rect(x, 118, 6, 7) for x in range(2, 76, 12))
    canvas.raised(rect(-10, 106, 90, 13) | corbels, STONE, tower(2.8, 26, 56, 6), 1)
    lit_window(canvas, 40, 140, 11, 20)
    foliage(canvas, 6, 164, 18, 24, 2.4, 1)
    lantern(canvas, 34, 62, 8)
    canvas.light(36, 72, 44, 56, 2)


def draw(folder: Folder) -> None:
    canvas = Canvas()
    bay(canvas)
    keep(canvas)
    canvas.stamp(moved(pose(PIM, FACINGS.index("east"), "reach", 2), 40, 63))
    canvas.stamp({(163 - x, y + 21): colour for (x, y), colour in goose(0, "sit").items()})
    # Mirrored, because the menu takes the left side.
    mirrored = {(319 - x, y): colour for (x, y), colour in canvas.pixels().items()}
    folder.picture("cover", mirrored, 320, 180)
