"""The beach: 2400 pixels wide, in six layers."""

from lettering import write
from palette import (
    BARK,
    BLUE,
    CORAL,
    CREAM,
    DEEP,
    DUNE,
    FOAM,
    INK,
    LEAF,
    LILAC,
    LIME,
    MINT,
    MIST,
    PINE,
    PINK,
    RED,
    SAND,
    SEA,
    SKY,
    SLATE,
    SUN,
    WHITE,
    WOOD,
    dark,
    light,
    mix,
)
from paper import Sheet
from scenery import bunting, cloud, flower, palm, scallop, sky, speckle, starfish, tuft, wave
from shapes import arc, arch, box, hill, oval, polygon, scallops
from tiled import Map


def far_shore(s: Sheet) -> None:
    s.cut(light(LEAF, 0.55), hill(420, 60, 330, 330, 236, 600, 290, 820, 300, 1060, 404), to=MINT)
    s.cut(
        light(LEAF, 0.3),
        hill(420, -10, 270, 200, 300, 480, 326, 700, 318, 900, 354, 990, 404),
        to=light(LIME),
    )
    for index, (x, y) in enumerate(
        (
            (540, 332),
            (580, 344),
            (628, 328),
            (672, 340),
            (716, 336),
            (760, 362),
            (612, 366),
            (700, 372),
        )
    ):
        s.cut((WHITE, CREAM, PINK)[index % 3], box(x - 15, y - 24, 30, 26, 1), lift=1.5)
        s.cut(light(CORAL, 0.2), polygon(x - 19, y - 23, x, y - 39, x + 19, y - 23), lift=1.5)
        s.paint(BLUE, box(x - 8, y - 16, 6, 8, 1), box(x + 3, y - 16, 6, 8, 1))
    tower = s.cut(WHITE, polygon(902, 356, 908, 270, 926, 270, 932, 366))
    s.paint(light(CORAL, 0.2), box(890, 288, 50, 16), box(890, 322, 50, 16), on=tower)
    s.cut(SUN, box(909, 254, 16, 16), lift=1)
    s.cut(SLATE, polygon(904, 255, 917, 240, 930, 255), box(903, 268, 28, 4, 1), lift=1)
    mound = s.cut(LILAC, hill(410, 1170, 400, 1230, 366, 1300, 360, 1336, 400))
    s.paint(SAND, oval(1266, 356, 52, 13), on=mound)
    s.cut(
        LILAC, polygon(1144, 402, 1142, 384, 1128, 370, 1146, 376, 1162, 368, 1152, 386, 1154, 402)
    )
    with s.at(1248, 364, zoom=0.16):
        palm(s, 0, 0, 300, -40)
    s.cut(FOAM, box(-4, 396, 1700, 130, 0), to=SEA)
    speckle(s, WHITE, 70, 0, 402, 1680, 440)


def post_office(s: Sheet) -> None:
    s.cut(CORAL, box(400, 70, 44, 90), box(392, 62, 60, 16))
    wall = s.cut(WHITE, box(70, 190, 440, 352), lift=5, to=CREAM)
    s.paint(SAND, *(box(70, y, 440, 2, 0) for y in range(216, 500, 26)))
    s.cut(BLUE, box(66, 500, 448, 44), on=wall)
    for row in range(4, -1, -1):
        y, inset = 96 + row * 22, (4 - row) * 16
        tiles = [
            (60 + inset, y - 14),
            *scallops(40 + inset, 540 - inset, y + 14, 38, 13),
            (520 - inset, y - 14),
        ]
        s.cut((CORAL, mix(CORAL, RED, 0.45))[row % 2], tiles, lift=3)
    s.cut(SUN, arch(322, 226, 156, 318))
    s.cut(SEA, arch(334, 238, 132, 306), to=DEEP)
    s.cut(WHITE, oval(400, 312, 36))
    s.cut(SKY, oval(400, 312, 28), to=MIST, lift=0)
    s.cut(SUN, oval(450, 410, 7), box(372, 386, 56, 14), arch(350, 452, 62, 92))
    s.cut(DEEP, arch(356, 458, 50, 86), lift=0)
    s.paint(SUN, oval(397, 506, 3.5))
    s.cut(INK, box(104, 240, 190, 62, 12), lift=4)
    write(s, "POST", 199, 271, 34, WHITE)
    s.cut(SEA, box(116, 334, 166, 118))
    s.cut(SKY, *(box(x, y, 69, 46) for x in (126, 203) for y in (344, 397)), to=WHITE, lift=0)
    for x in range(128, 280, 28):
        tuft(s, x, 462, 40)
        flower(s, x, 432 + x % 3 * 5, 12, (CORAL, SUN, PINK)[x % 3])
    s.cut(WOOD, box(106, 452, 186, 26))
    s.cut(RED, box(538, 440, 56, 112), arc(566, 442, 34, 28, 180, 360), lift=3)
    s.cut(INK, box(548, 458, 36, 8), box(533, 540, 66, 16), lift=1)
    s.cut(WHITE, box(553, 480, 26, 32), lift=1)


def hut(s: Sheet, x: float, color: str) -> None:
    front = s.cut(
        WHITE, polygon(x - 54, 522, x - 54, 400, x, 356, x + 54, 400, x + 54, 522), lift=4
    )
    s.paint(color, *(box(x + dx, 350, 12, 180, 0) for dx in range(-54, 54, 24)), on=front)
    s.line(dark(color), 11, polygon(x - 62, 404, x, 354, x + 62, 404), lift=3)
    s.cut(dark(color), arch(x - 23, 428, 46, 94))
    s.cut(WHITE, oval(x, 452, 9), lift=1)


def ground(s: Sheet) -> None:
    shore = (-10, 486, 500, 490, 1000, 494, 1380, 506, 1560, 548, 1800, 556, 2100, 548, 2410, 556)
    with s.at(10, -9):
        s.cut(WHITE, hill(740, *shore), lift=3)
    s.cut(SAND, hill(730, *shore), to=DUNE)
    s.cut(
        light(SAND, 0.25),
        hill(730, -10, 580, 400, 596, 900, 566, 1400, 592, 1900, 606, 2410, 584),
        to=SAND,
        lift=2,
    )
    speckle(s, DUNE, 260, 0, 566, 2400, 720)
    speckle(s, WHITE, 90, 0, 566, 2400, 720)
    for x, y, size in ((40, 520, 130), (620, 520, 70), (1010, 516, 60), (1390, 540, 56)):
        tuft(s, x, y, size)
    bunting(s, 508, 214, 900, 290, 1290, 230)
    for x, color in ((700, SEA), (824, SUN), (948, PINK)):
        hut(s, x, color)
    post_office(s)
    s.shadow(1290, 540, 50)
    palm(s, 1280, 530, 430, 40)
    s.cut(
        DUNE,
        box(1446, 532, 68, 34),
        box(1436, 514, 24, 52),
        box(1500, 514, 24, 52),
        box(1466, 500, 28, 50),
    )
    s.paint(WOOD, arch(1472, 544, 16, 22))
    s.line(BARK, 2, polygon(1480, 500, 1480, 476))
    s.cut(CORAL, polygon(1481, 475, 1501, 482, 1481, 489), lift=1)
    s.cut(WOOD, box(1806, 446, 30, 122, 8), to=BARK)
    s.line(CREAM, 5, polygon(1806, 486, 1836, 490), polygon(1806, 494, 1836, 498), lift=1)
    for x, y, draw in ((800, 612, starfish), (1680, 600, scallop), (2290, 606, starfish)):
        with s.at(x, y, x, zoom=0.22):
            draw(s)


def make() -> None:
    s = Sheet(1280, 720)
    sky(s, 1010, 150)
    s.save("beach/sky")
    s = Sheet(1520, 300)
    for x, y, zoom in (
        (130, 110, 0.8),
        (640, 130, 1.1),
        (850, 240, 0.6),
        (1230, 250, 0.9),
        (1410, 110, 0.7),
    ):
        cloud(s, x, y, zoom)
    s.save("beach/clouds")
    s = Sheet(1680, 300, top=220)
    far_shore(s)
    s.save("beach/far_shore")
    s = Sheet(2120, 110)
    wave(s, 2120, 6, 60, mix(FOAM, SEA, 0.55), 110)
    wave(s, 2120, 34, 80, SEA, 90, shift=30)
    s.save("beach/swell")
    s = Sheet(1300, 80)
    wave(s, 1300, 6, 100, mix(SEA, FOAM, 0.35), 80)
    s.save("beach/surf")
    s = Sheet(2400, 720)
    ground(s)
    s.save("beach/ground")
    s = Sheet(2740, 270, top=450)
    for x, size in (
        (20, 190),
        (120, 130),
        (900, 130),
        (980, 100),
        (2060, 140),
        (2620, 140),
        (2720, 190),
    ):
        tuft(s, x, 730, size * 1.3, (dark(PINE), PINE, LEAF))
        flower(s, x + 26, 730 - size * 0.95, size / 8, (CORAL, WHITE, PINK)[x % 3])
    s.save("beach/grass")
    layout()


def layout() -> None:
    room = Map(2400)
    room.image_layer("beach/sky", parallax=0)
    room.object_layer("weather", parallax=0.15)
    room.picture("clouds", "beach/clouds", 740, 300)
    room.image_layer("beach/far_shore", 220, parallax=0.35)
    room.object_layer("horizon", parallax=0.35)
    room.area("island", 1124, 306, 220, 96)
    room.object_layer("open sea", parallax=0.65)
    room.picture("swell", "beach/swell", 1030, 544)
    room.object_layer("shallows")
    room.picture("ferry", "props/ferry", 2210, 528)
    room.picture("plank", "props/driftwood", 1660, 526)
    room.picture("surf", "beach/surf", 1800, 586)
    room.image_layer("beach/ground")
    room.object_layer("figures")
    room.polygon("walk", (60, 566), (1400, 566), (1560, 580), (2340, 580), (2340, 622), (60, 622))
    room.area("post office", 322, 226, 156, 318)
    room.point("post office.stand", 400, 568)
    room.area("pillar box", 532, 414, 68, 142)
    room.point("pillar box.stand", 640, 580, "west")
    room.area("huts", 640, 352, 370, 150)
    room.point("huts.stand", 760, 572, "east")
    room.area("palm", 1256, 170, 84, 350)
    room.point("palm.stand", 1370, 580, "west")
    room.picture("sail", "props/sail", 1400, 186)
    room.point("sail.stand", 1340, 584, "east")
    room.picture("barrel", "props/barrel", 1090, 584)
    room.point("barrel.stand", 1250, 600, "west")
    room.point("seesaw", 1090, 520)
    room.point("seesaw.stand", 870, 596, "east")
    room.area("sandcastle", 1432, 474, 96, 94)
    room.point("sandcastle.stand", 1390, 590, "east")
    room.point("plank.stand", 1570, 584, "east")
    room.point("gull", 1822, 448)
    room.point("gull.stand", 1700, 594, "east")
    room.point("sidle", 2060, 596)
    room.point("sidle.stand", 1900, 604, "east")
    room.point("ferry.stand", 1900, 610, "east")
    room.point("from.office", 520, 596, "east")
    room.image_layer("beach/grass", 450, parallax=1.3)
    room.save("beach")
