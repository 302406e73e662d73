"""The picture behind the title menu: the Keep, holding up the moon over the bay."""

from canvas import Canvas, Folder
from fittings import lit_window
from palette import IRON, SKY, STONE, TILE
from scenery import cloud, far_village, foliage, moon, moonlit_sky, sea, undergrowth
from shapes import below, curve, line, oval, poly, rect, union
from textures import billow, mottled, shingles, tower


def draw(folder: Folder) -> None:
    canvas = Canvas()
    moonlit_sky(canvas, 250, 58)
    canvas.stamp(moon(250, 58, 36))
    for x, y, width in ((286, 92, 100), (196, 102, 80), (130, 60, 60), (20, 96, 70)):
        cloud(canvas, x, y, width, 4 if x > 150 else 3, moonlit=True)
    canvas.paint(below(lambda x: 116 + 8 * billow(x / 40) + x / 30, 0, 320, 126), SKY, 3)
    sea(canvas, rect(0, 124, 320, 56), 250, SKY)
    shore = below(lambda x: 120 + x**2 / 900 + 3 * billow(x / 14), 0, 320, 180)
    canvas.solid(shore, SKY, mottled(1.6, 0.5, 14, 4), 1)
    far_village(canvas, 84, 136, 50, 1)
    far_village(canvas, 120, 152, 56, 1)
    canvas.paint(curve(70, 34, 150, -14, 250, 12) | line(250, 12, 250, 22), SKY, 5)
    canvas.paint(oval(250, 21, 3) - oval(250, 21, 1.5), SKY, 7)
    canvas.solid(poly(22, 160, 30, 72, 66, 72, 74, 160), STONE, tower(2.3, 48, 26, 5), 1)
    crown = rect(24, 64, 48, 10) | union(rect(x, 59, 6, 5) for x in range(24, 72, 10))
    canvas.paint(line(62, 62, 63, 32, width=2) | line(52, 46, 76, 30, width=2), IRON, 1)
    canvas.raised(crown, STONE, tower(2.8, 48, 26, 5), 1)
    canvas.raised(rect(20, 46, 18, 24), STONE, tower(2.5, 29, 10, 4), 1)
    canvas.solid(poly(15, 48, 24, 36, 29, 20, 34, 36, 43, 48), TILE, shingles(3), 1)
    lit_window(canvas, 48, 88, 5, 9)
    lit_window(canvas, 40, 118, 5, 9)
    foliage(canvas, 30, 162, 44, 14, 2, 1)
    foliage(canvas, 92, 176, 36, 12, 1.6, 1)
    undergrowth(canvas, 250, 380, 36)
    folder.picture("cover", canvas.pixels(), 320, 180)
