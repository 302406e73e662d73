"""The village street, two screens wide."""

from canvas import Canvas, Folder, Pixels, drawn, outlined
from fittings import barrel, beam, door, lantern, lit_window
from palette import (
    AFTERGLOW,
    CLOTH,
    IRON,
    LAMP,
    PLASTER,
    SKY,
    STONE,
    TILE,
    WATER,
    WOOD,
)
from scenery import (
    backlight,
    cloud,
    cloud_bank,
    foliage,
    meadow,
    night_sky,
    ridge,
    sea,
    tuft,
    undergrowth,
)
from shapes import arch, below, curve, line, oval, poly, rect, rim, shift
from textures import billow, boards, cobbles, masonry, mottled, noise, scatter, shingles, tower


def lights(canvas: Canvas) -> Pixels:
    canvas.light(90, 92, 50, 52, 2.2)
    canvas.light(84, 134, 60, 20, 1.6)
    canvas.light(136, 100, 24, 22, 0.7)
    canvas.light(273, 100, 24, 22, 0.7)
    canvas.light(262, 134, 84, 26, 1.5)
    canvas.light(246, 92, 40, 44, 1.6)
    canvas.light(446, 100, 96, 60, 2.3)
    canvas.light(446, 138, 96, 24, 1.8)
    canvas.light(604, 92, 36, 46, 1.8)
    canvas.light(600, 136, 46, 18, 1.8)
    canvas.vignette(640)
    return canvas.pixels()


def distance(canvas: Canvas) -> None:
    night_sky(canvas, 640, 92, 560, 6)
    cloud_bank(canvas, 226, 62, 130, 3.2, AFTERGLOW, 1)
    cloud_bank(canvas, 626, 88, 80, 4.2, AFTERGLOW, -1)
    for x, y, width in ((560, 66, 90), (620, 48, 60), (350, 34, 60)):
        cloud(canvas, x, y, width, 3 + (y > 60))
    ridge(canvas, 500, 82, 12, 2.6, 40)
    sea(canvas, rect(490, 92, 150, 34), 560, AFTERGLOW, 3.8)
    hill = below(lambda x: 58 + (x - 228) ** 2 / 150 + 2 * noise(x / 9), 130, 330, 126)
    canvas.solid(hill, SKY, mottled(2, 0.4, 12, 3))
    canvas.paint(
        line(238, 59, 239, 50, width=2) | oval(237, 47, 8, 4) | oval(241, 44, 5, 3), SKY, 1
    )
    meadow(canvas, below(lambda x: 92 + 5 * billow(x / 30), 150, 400, 128), 2.2)
    path = curve(224, 128, 212, 96, 256, 88, 196, 76, 228, 60, width=20, tip=1)
    canvas.paint(path, STONE, lambda x, y: 3 + 0.5 * noise(x / 4, y) - (y % 4 == 0) * (y > 96))
    foliage(canvas, 358, 84, 26, 30, 2)
    foliage(canvas, 190, 96, 14, 18, 2.2)


def street(canvas: Canvas) -> None:
    road = below(lambda x: 123 + noise(x / 8), 0, 640, 180)
    canvas.paint(road, STONE, cobbles(2.9))
    canvas.shade(rim(road, 0, -4) - rect(212, 120, 26, 10), -0.8)
    for x, y, width in ((446, 128, 26), (462, 134, 20), (490, 140, 26), (420, 146, 14)):
        puddle = {(i, j) for i, j in oval(x, y, width, 4) if noise(i / 7, j / 2) > -0.45}
        canvas.paint(puddle, WATER, lambda i, j: 2.4 + 0.6 * noise(i / 6, j))
        canvas.paint({(i, j) for i, j in puddle if noise(i / 4, j, 2) > 0.55}, LAMP, 4)
    for x in range(104, 620, 62):
        splash = {p for p in oval(x, 146 + x % 7, 6, 2) if noise(p[0] / 1.5, p[1]) > -0.2}
        canvas.paint(splash, SKY, mottled(5.6, 1.5, 2, 1))


def house(canvas: Canvas, x: int, width: int, eaves: int, peak: int) -> None:
    """A timber-framed cottage with a sagging tiled roof."""
    right = x + width
    wall = rect(x, eaves, width, 124 - eaves)
    canvas.raised(wall, PLASTER, mottled(3.4, 0.6, 6, 4))
    canvas.solid(rect(x - 1, 113, width + 2, 11), STONE, masonry(2.3, 8, 4))
    for post in (x + 1, right - 2):
        beam(canvas, post, eaves, post, 112, width=3, level=1.6)
    beam(canvas, x, 80, right, 81, width=3, level=1.6)
    for post in range(x + 2, right - 12, 22):
        beam(canvas, post, 80, post + 11, eaves, min(post + 22, right), 80, width=2, level=1.6)
    canvas.raised(rect(x + width // 2 - 4, peak - 10, 9, 14), STONE, masonry(2.4, 5, 3), 1)
    canvas.raised(rect(x + width // 2 - 5, peak - 12, 11, 3), STONE, 2.6, 1)
    middle = x + width / 2
    roof = poly(
        *(x - 7, eaves + 3, x + 3, eaves - 14, x + 9, peak - 2, middle, peak + 2),
        *(right - 9, peak - 1, right - 3, eaves - 14, right + 7, eaves + 2, middle, eaves + 4),
    )
    canvas.shade(shift(roof, 0, 5) & wall, -1.1)
    canvas.raised(roof, TILE, shingles(2.6), 1)
    backlight(canvas, roof, 1, 0)
    canvas.shade(roof - rim(roof, 1, 0), lambda i, j: (eaves - j) / 40 + 0.4 * noise(i / 12, j / 8))


def dormer(canvas: Canvas, x: int, y: int) -> None:
    canvas.raised(
        poly(x - 5, y + 15, x - 5, y, x + 5, y - 10, x + 16, y, x + 16, y + 15), PLASTER, 3
    )
    canvas.raised(line(x - 8, y + 1, x + 5, y - 11, x + 18, y + 1, width=3), TILE, 3, 1)
    lit_window(canvas, x, y + 1, 11, 11)


def keep(canvas: Canvas) -> None:
    canvas.raised(poly(-4, 126, 4, 0, 98, 0, 106, 126), STONE, tower(2.2, 50, 56, 8), 1)
    door(canvas, 42, 74, 32, 51)
    canvas.raised(rect(36, 124, 44, 4), STONE, 3.2)
    canvas.raised(arch(50, 14, 16, 28), STONE, 3.2)
    canvas.paint(arch(53, 17, 10, 22), LAMP, lambda _, y: 3 + (y - 17) / 9)
    canvas.paint(line(58, 17, 58, 38) | line(53, 28, 62, 28), LAMP, 0)
    canvas.raised(oval(58, 57, 8), WATER, 2.6)
    canvas.paint(oval(58, 57, 6) - oval(61, 55, 5), LAMP, 5)
    for x, y, size in ((8, 104, 16), (14, 74, 11), (8, 48, 9), (20, 30, 5)):
        foliage(canvas, x, y, size, size + 6, 2.6, 1)


def cottages(canvas: Canvas) -> None:
    house(canvas, 108, 58, 64, 40)
    lit_window(canvas, 128, 91, 17, 13)
    canvas.raised(rect(166, 108, 40, 16), STONE, masonry(2.7, 8, 4))
    canvas.raised(rect(166, 107, 42, 3), STONE, 3.4)
    house(canvas, 254, 82, 66, 42)
    canvas.paint(line(246, 76, 254, 76) | line(250, 76, 254, 80), IRON, 0)
    dormer(canvas, 268, 48)
    lit_window(canvas, 265, 91, 17, 13)
    for x in (126, 133, 140, 263, 270, 277):
        canvas.stamp(drawn(".r..e. rMLrM. MLMMLM .M.F.M", x, 102))
    for x in range(340, 386, 6):
        beam(canvas, x, 123, x + x % 3 - 1, 106, width=3, level=3)
    beam(canvas, 337, 112, 386, 113, width=2)


def inn(canvas: Canvas) -> None:
    house(canvas, 384, 124, 56, 20)
    for x in (404, 474):
        dormer(canvas, x, 34)
    for x in (394, 474):
        lit_window(canvas, x, 89, 23, 20)
    canvas.stamp(drawn("..SS..S .SSSSSS SSSSSSS .SSS..S", 480, 101))
    door(canvas, 432, 80, 28, 45)
    canvas.paint(oval(446, 92, 5), LAMP, 5)
    canvas.paint(line(446, 87, 446, 96) | line(441, 92, 450, 92), LAMP, 1)
    canvas.paint(line(362, 64, 384, 64) | curve(384, 74, 380, 65, 370, 64), IRON, 0.4)
    canvas.raised(rect(362, 67, 18, 18), WOOD, 4)
    canvas.paint(rect(364, 69, 14, 14), SKY, 2)
    canvas.paint(oval(369, 76, 6) & rect(369, 69, 8, 14), LAMP, 5)
    barrel(canvas, 502, 108, 16, 19, 3)
    string = curve(336, 68, 360, 58, 384, 52) | curve(166, 68, 210, 92, 254, 70)
    canvas.paint(string, SKY, 0)
    for x, y in sorted(string):
        if x % 11 == 3:
            canvas.stamp(drawn(("aya .a.", "ReR .R.", "AQA .A.")[x % 3], x - 1, y + 1))


def harbour(canvas: Canvas) -> None:
    canvas.paint(line(556, 102, 559, 56, 534, 100) | line(559, 56, 584, 99), WOOD, 1)
    canvas.solid(poly(560, 62, 578, 94, 559, 96), PLASTER, lambda x, _: 4 - x % 6 / 6, 1)
    canvas.paint(poly(560, 55, 568, 58, 560, 60), CLOTH, 4)
    hull = poly(529, 98, 556, 102, 588, 97, 580, 111, 537, 111)
    canvas.shade(oval(558, 112, 28, 3), -1.5)
    canvas.solid(hull, TILE, masonry(3, 30, 3))
    canvas.paint(rim(hull, 0, -2), STONE, 5)
    canvas.raised(rect(516, 117, 124, 7), STONE, masonry(2.8, 11, 4))
    beam(canvas, 604, 128, 604, 84, width=3, level=2)
    sign = poly(596, 98, 626, 96, 633, 101, 627, 106, 596, 107)
    canvas.raised(sign, WOOD, mottled(3.8, 0.5, 9, 1))
    canvas.stamp(drawn("....cc. ....cca c...c.. ccccc.. .cccc..", 612, 99))
    for x, lean in ((616, 0), (623, 5), (636, -4)):
        beam(canvas, x, 127, x + lean, 113, width=3)


def well() -> Pixels:
    canvas = Canvas()
    for x in (301, 335):
        beam(canvas, x, 136, x, 104, width=3, level=3.2)
    canvas.solid(rect(297, 133, 42, 12) | oval(318, 145, 21, 5), STONE, tower(2.9, 318, 22, 5))
    canvas.solid(oval(318, 133, 22, 5), STONE, mottled(4))
    canvas.paint(oval(318, 133, 16, 3), SKY, 0)
    canvas.solid(rect(298, 116, 40, 4), WOOD, 3.6)
    canvas.paint(rect(312, 115, 12, 6) | line(318, 120, 318, 134), LAMP, boards(3, 2))
    canvas.paint(rect(295, 116, 4, 4) - rect(295, 117, 2, 2), LAMP, 4)
    canvas.solid(poly(292, 110, 303, 95, 333, 95, 344, 110), TILE, shingles(3.9))
    for x in (299, 334):
        tuft(canvas, x, 149, 7, 3)
    canvas.light(296, 136, 70, 30, 1.2)
    return outlined(canvas.pixels())


def draw(folder: Folder) -> None:
    canvas = Canvas()
    for part in (distance, street, cottages, keep, inn, harbour):
        part(canvas)
    for x, y in scatter(26, 100, 125, 320, 2):
        tuft(canvas, x, y, 6, 2.8)
    canvas.shade(oval(322, 149, 28, 5), -1.2)
    for x, y in ((90, 86), (246, 84), (424, 76), (468, 76), (604, 82)):
        lantern(canvas, x, y, 1)
    folder.picture("village", lights(canvas), 640, 180)
    folder.cutout("well", well(), 318, 151, 56, 58)
    front = Canvas()
    for left, right, height in ((-30, 50, 36), (170, 250, 20), (500, 570, 24), (600, 680, 30)):
        undergrowth(front, left, right, height)
    for x, width in ((8, 40), (196, 34), (372, 24), (540, 30), (640, 30)):
        foliage(front, x, 182, width, 18, 1.7, 1)
        for i, j in scatter(width // 4, x - width // 2, 166, width, 12):
            front.stamp(drawn(".u. uru .u.", i, j))
    folder.cutout("village_front", front.pixels(), 320, 180, 640, 48)
