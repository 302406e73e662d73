"""The Half Moon, with the sea on its floor."""

import math

from canvas import Canvas, Folder, Pixels, drawn, outlined
from fittings import barrel, beam, bottle, door, lantern, shelf
from palette import AFTERGLOW, BRASS, CLOTH, FLAME, GRASS, LAMP, PLASTER, STONE, TIMBER, WATER, WOOD
from scenery import night_sky, sea
from shapes import arch, curve, oval, poly, rect, rim
from textures import boards, chance, masonry, mottled, noise

WATERLINE = 121
GLASS = ("FML", "WRe", "ota", "SAQ", "vur")


def lights(canvas: Canvas) -> Pixels:
    canvas.light(278, 104, 130, 100, 2.5)
    canvas.light(110, 66, 135, 105, 2.1)
    canvas.light(30, 90, 60, 70, 0.6)
    canvas.light(280, 52, 70, 50, 0.8)
    canvas.vignette(320)
    return canvas.pixels()


def walls(canvas: Canvas) -> None:
    canvas.paint(rect(0, 0, 320, 92), PLASTER, mottled(2.6, 0.45, 12, 8))
    for x, y in ((14, 40), (232, 36), (186, 82)):
        bare = {p for p in oval(x, y, 14, 8) if noise(p[0] / 6, p[1] / 3) > -0.3}
        canvas.raised(bare, STONE, masonry(2.2, 7, 4))
    canvas.paint(rect(0, 92, 320, 30), WOOD, boards(2.6, 8))
    beam(canvas, 0, 92, 320, 92, width=3, level=3)
    for x in (62, 180, 242):
        beam(canvas, x, 122, x + 1, 16, width=6, level=2.2)
        beam(canvas, x - 16, 20, x, 38, x + 17, 20, width=3, level=2.2)
    canvas.shade(rect(0, 0, 320, 40), lambda _, y: (y - 40) / 22)
    canvas.paint(rect(0, 0, 320, 18), WOOD, masonry(1.4, 60, 4))
    canvas.raised(curve(0, 18, 160, 25, 320, 17, width=7), WOOD, mottled(2.5, 0.7, 14, 1.4))
    for x in range(12, 320, 42):
        beam(canvas, x + (x - 160) / 6, -2, x, 16, width=7, level=2.4)
    door(canvas, 18, 66, 30, 56)
    outside = Canvas()
    night_sky(outside, 240, 66, 210, 5)
    sea(outside, rect(190, 66, 44, 12), 208, AFTERGLOW, 3)
    canvas.raised(oval(211, 60, 18), BRASS, 2.2)
    glass = oval(211, 60, 15)
    canvas.stamp({p: c for p, c in outside.pixels().items() if p in glass})
    canvas.paint({(x, y) for x, y in glass if x == 211 or y == 60}, WOOD, 1)


def back_bar(canvas: Canvas) -> None:
    canvas.raised(rect(72, 42, 100, 48), WOOD, boards(1.4, 10))
    for y in (58, 76):
        shelf(canvas, 70, y, 104)
        for x in range(75, 168, 7):
            if chance(x, y) < 0.8 and not (y == 76 and 90 < x < 116):
                bottle(canvas, x, y, 8 + int(chance(y, x) * 6), GLASS[int(chance(x, y, 1) * 5)])
    for x in (84, 96, 144, 156):
        canvas.stamp(outlined(drawn("..t... hmhs.. hmhsss hmhs.s hmhsss shss..", x, 27), "g"))


def hearth(canvas: Canvas) -> None:
    canvas.raised(
        poly(248, 122, 250, 74, 256, 20, 306, 20, 312, 74, 314, 122), STONE, masonry(2.1, 11, 7)
    )
    canvas.raised(arch(259, 82, 42, 34), STONE, masonry(2.6, 5, 6))
    mouth = arch(263, 86, 34, 27) & rect(260, 86, 40, 27)
    canvas.paint(mouth, FLAME, lambda x, y: 3.4 - math.hypot(x - 280, y - 112) / 6)
    canvas.raised(rect(252, 113, 58, 9), STONE, masonry(2.2, 12, 5))
    shelf(canvas, 246, 73, 68)
    canvas.raised(oval(280, 56, 26, 10), WOOD, 3)
    pike = oval(277, 56, 18, 4.5) | poly(291, 56, 302, 50, 300, 56, 302, 62)
    pike |= poly(282, 53, 288, 48, 290, 54)
    canvas.raised(pike, GRASS, lambda x, y: 3 + (y - 54) / 3 + (chance(x, y) < 0.15))
    canvas.stamp(drawn("....wk ...... kkkk..", 260, 54))
    for x in (250, 308):
        canvas.stamp(drawn(".y. .c. .g. fcf fcf fcf tat", x - 1, 66))


def flood(canvas: Canvas) -> None:
    """Water that mirrors the wall above it, with a wobble."""
    canvas.paint(
        rect(0, WATERLINE, 320, 59), WATER, lambda x, y: 3.1 + 0.8 * noise(x / 18 + y * 3, y)
    )
    for x, y in sorted(rect(0, WATERLINE, 320, 44)):
        source = (x + round(2 * math.sin(y * 1.3)), WATERLINE - 1 - (y - WATERLINE))
        if canvas.material.get(source) is FLAME and noise(x / 5, y) > -0.3:
            canvas.paint({(x, y)}, LAMP, canvas.level[source] + 2)
        elif source in canvas.level:
            canvas.shade({(x, y)}, (min(4, canvas.level[source]) - 2.6) * 0.5)
    canvas.paint({(x, WATERLINE) for x in range(320) if noise(x / 4) > -0.3}, WATER, 4.4)
    canvas.shade(oval(120, 132, 58, 6), -1)
    canvas.stamp(outlined(drawn("obb..... obb..... obb..... oobbbbb. AobbbbbA", 70, 146), "N"))
    for x, y in ((108, 164), (122, 168), (116, 172), (214, 166), (168, 152)):
        canvas.stamp(drawn("N..NNNN.. NNNNNNNNN N..NNNN..", x, y))
    canvas.stamp(drawn("..O.. OOeOO .OOO. .O.O.", 230, 102))
    for x in (56, 186, 246):
        canvas.paint(curve(x, 121, x - 4, 115, x + 4, 112, x, 106, width=2, tip=1), GRASS, 2.6)


def bar() -> Pixels:
    canvas = Canvas()
    canvas.solid(rect(70, 108, 100, 21), WOOD, boards(2.9, 5))
    for x in range(74, 160, 24):
        panel = rect(x, 113, 20, 11)
        canvas.paint(panel, WOOD, mottled(2.6, 0.5, 2, 8))
        canvas.shade(rim(panel, 0, -1) | rim(panel, -1, 0), -1.4)
    canvas.shade(rect(70, 108, 100, 3), -1.2)
    canvas.solid(rect(66, 103, 108, 6), WOOD, mottled(4.3, 0.5, 16, 1))
    canvas.solid(poly(73, 92, 85, 92, 88, 101, 88, 104, 71, 104, 71, 101), BRASS, 2)
    canvas.paint({(x, y) for x in range(74, 87, 3) for y in (97, 100)}, LAMP, 6)
    canvas.stamp(drawn("O.w.w.O OO.k.OO .ROOOR. R.RRR.R", 76, 88))
    canvas.stamp(drawn("wcww.. aaat.. ayattt ayat.t ayattt tatt..", 126, 99))
    canvas.paint(rect(122, 105, 12, 7), CLOTH, lambda x, y: 3 + 2 * ((x // 2 + y // 2) % 2))
    canvas.paint({(x, 129) for x in range(68, 172)}, WATER, lambda x, _: 4 + noise(x / 4))
    return outlined(lights(canvas), "g")


def draw(folder: Folder) -> None:
    canvas = Canvas()
    for part in (walls, back_bar, hearth, flood):
        part(canvas)
    lantern(canvas, 120, 36, 6)
    folder.picture("inn", lights(canvas), 320, 180)
    folder.cutout("bar", bar(), 120, 130, 112, 44)
    front = Canvas()
    barrel(front, 292, 144, 36, 44, 2.6)
    front.raised(oval(310, 140, 6, 2) | rect(309, 130, 3, 10), TIMBER, 5.6)
    front.stamp(drawn(".O. Oy. ycO .g.", 309, 126))
    front.light(310, 136, 36, 40, 1.6)
    barrel(front, -12, 156, 34, 40, 2.8)
    folder.cutout("inn_front", outlined(lights(front)), 160, 180, 320, 56)
