"""Inside the post office."""

from random import Random

from lettering import write
from palette import (
    BARK,
    BLUE,
    CORAL,
    CREAM,
    DUNE,
    FOAM,
    INK,
    KRAFT,
    LEAF,
    LILAC,
    LIME,
    MINT,
    MIST,
    ORANGE,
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
)
from paper import Sheet
from scenery import cloud, tuft
from shapes import arc, arch, blob, box, curve, hill, oval, polygon, scallops, star
from tiled import Map


def letter(s: Sheet, x: float, y: float, turn: float, color: str) -> None:
    with s.at(x, y, turn):
        s.cut(color, box(-20, -13, 40, 26, 2), lift=1.5)
        s.line(dark(color, 0.25), 1.4, polygon(-18, -11, 0, 2, 18, -11))


def walls(s: Sheet) -> None:
    s.cut(light(PINK, 0.55), box(-4, -4, 1290, 440), to=CREAM, lift=0)
    s.paint(WHITE, *(box(x, 0, 32, 440, 0) for x in range(0, 1280, 64)), opacity=0.4)
    s.paint(
        PINK,
        *(
            star(x + 48, y + x % 128 / 2, 6, 3, 4)
            for x in range(0, 1280, 64)
            for y in range(40, 400, 128)
        ),
    )
    s.cut(KRAFT, box(-4, 530, 1290, 200), to=WOOD, lift=0)
    for row, y in enumerate((556, 588, 626, 672)):
        joints = (
            box(x + row % 2 * 130, y - 26 - row * 4, 2, 26 + row * 4, 0)
            for x in range(60, 1280, 260)
        )
        s.paint(BARK, box(0, y, 1280, 2, 0), *joints, opacity=0.25)
    s.cut(MINT, box(-4, 410, 1290, 122))
    s.paint(FOAM, *(box(x, 432, 60, 74, 6) for x in range(12, 1280, 80)))
    s.cut(WHITE, box(-4, 402, 1290, 14), box(-4, 520, 1290, 16))
    s.cut(SEA, [(-4, -4), *scallops(-4, 1284, 20, 64, 16), (1284, -4)], lift=4)
    for color, size in ((CORAL, 1), (CREAM, 0.86), (SUN, 0.72), (CORAL, 0.5)):
        s.cut(color, oval(600, 596, 250 * size, 34 * size), lift=1)


def door_and_window(s: Sheet) -> None:
    s.cut(SUN, arch(1082, 196, 170, 342), lift=4)
    outside = s.cut(SKY, arch(1096, 210, 142, 328), to=CREAM, lift=0)
    s.cut(SEA, box(1090, 420, 160, 70), on=outside, lift=0, to=FOAM)
    s.paint(SAND, hill(540, 1090, 470, 1170, 462, 1250, 478), on=outside)
    cloud(s, 1170, 320, 0.5)
    s.paint(CREAM, polygon(1096, 538, 1238, 538, 1190, 660, 960, 660), opacity=0.35)
    s.cut(WHITE, oval(950, 250, 82), lift=4)
    glass = s.cut(SKY, oval(950, 250, 68), to=CREAM, lift=0)
    s.paint(SEA, box(870, 280, 160, 50), on=glass)
    s.paint(LILAC, arc(972, 281, 24, 13, 180, 360))
    s.line(WHITE, 6, polygon(950, 182, 950, 318), polygon(882, 250, 1018, 250), lift=1)
    s.cut(
        DUNE, blob(900, 552, 888, 490, 916, 444, 900, 418, 976, 418, 962, 446, 996, 494, 986, 552)
    )
    for x, turn, color in ((918, -30, WHITE), (956, 24, PINK), (938, -80, MIST)):
        letter(s, x, 412, turn, color)
    s.line(RED, 5, curve(914, 446, 938, 451, 964, 446), lift=1)
    write(s, "LATE", 942, 500, 20, BARK)


def pigeonholes(s: Sheet) -> None:
    dice = Random(3)
    s.paint(INK, box(556, 530, 238, 22), opacity=0.6)
    s.cut(BARK, box(548, 520, 20, 34), box(782, 520, 20, 34))
    s.cut(SLATE, box(540, 250, 270, 278, 6), lift=5)
    for row in range(4):
        for column in range(4):
            x, y = 554 + column * 62, 266 + row * 64
            s.cut(INK, box(x, y, 56, 56), to=dark(SLATE, 0.4), lift=0)
            if (row, column) == (1, 2):
                s.cut(BLUE, oval(x + 28, y + 42, 22, 14), oval(x + 16, y + 24, 11), lift=1)
                s.paint(ORANGE, polygon(x + 7, y + 22, x - 2, y + 27, x + 7, y + 29))
                s.line(INK, 1.6, arc(x + 15, y + 22, 4, 3, 0, 180))
                continue
            for _ in range(dice.randint(1, 3)):
                letter(
                    s,
                    x + dice.uniform(24, 32),
                    y + 37,
                    dice.uniform(-70, 10),
                    dice.choice((WHITE, CREAM, PINK, WHITE, SUN)),
                )
    s.cut(BLUE, box(530, 240, 290, 16))


def counter(s: Sheet) -> None:
    s.shadow(250, 562, 210)
    s.cut(CORAL, box(60, 432, 380, 130), lift=4)
    s.cut(CREAM, box(96, 466, 308, 64, 12))
    write(s, "LONG & SHORT", 250, 498, 24, INK)
    s.cut(KRAFT, box(44, 416, 412, 22, 8), lift=4)
    s.cut(CORAL, polygon(70, 378, 118, 378, 110, 416, 78, 416))
    tuft(s, 94, 380, 84)
    s.cut(SUN, arc(398, 410, 22, 24, 180, 360), oval(398, 383, 5), to=ORANGE)
    s.cut(INK, box(372, 409, 52, 8), lift=1)


def make() -> None:
    s = Sheet(1280, 720)
    walls(s)
    door_and_window(s)
    pigeonholes(s)
    s.cut(WOOD, oval(420, 170, 52), lift=4)
    s.cut(WHITE, oval(420, 170, 42), lift=1)
    s.paint(CORAL, *(oval(x, y, 2.6) for x, y in star(420, 170, 34, 34, 6)))
    s.line(INK, 4, polygon(410, 144, 420, 170, 430, 187))
    with s.at(130, 170, -3):
        s.cut(SUN, box(-62, -72, 124, 144), lift=4)
        s.cut(WHITE, box(-53, -63, 106, 126), lift=1)
        write(s, "FASTEST", 0, -44, 13, RED)
        s.line(LIME, 14, curve(-34, 38, 14, 38, 28, 30, 32, 12))
        s.line(LEAF, 2.5, polygon(30, 8, 25, -8), polygon(35, 8, 41, -7))
        s.cut(ORANGE, oval(-6, 12, 25), lift=1.5)
        s.line(CREAM, 3, curve(-6, 12, 1, 14, -4, 22, -15, 14, -8, 0, 8, 4, 10, 24))
    s.save("office/room")
    s = Sheet(440, 300, 30, 286)
    counter(s)
    s.save("office/counter")
    layout()


def layout() -> None:
    room = Map(1280)
    room.image_layer("office/room")
    room.object_layer("figures")
    room.polygon("walk", (100, 594), (480, 594), (520, 570), (1200, 570), (1200, 622), (100, 622))
    room.point("long", 1060, 596, "west")
    room.point("short", 850, 610, "west")
    room.point("prompt", 266, 418)
    room.point("prompt.stand", 520, 596, "west")
    room.picture("", "office/counter", 250, 586)
    room.picture("parcel", "props/parcel", 690, 243)
    room.point("parcel.stand", 790, 574, "west")
    room.picture("stamp", "props/stamp", 676, 560)
    room.area("stamp", 640, 526, 100, 40)
    room.point("stamp.stand", 570, 574, "east")
    room.area("pigeonholes", 540, 256, 270, 264)
    room.area("bell", 368, 372, 60, 46)
    room.point("bell.stand", 490, 596, "west")
    room.area("clock", 368, 118, 104, 104)
    room.area("award", 66, 96, 128, 148)
    room.area("window", 868, 168, 164, 164)
    room.area("sack", 886, 396, 112, 158)
    room.point("sack.stand", 830, 580, "east")
    room.area("door", 1082, 196, 170, 342)
    room.point("door.stand", 1166, 574)
    room.point("from.beach", 1100, 590, "west")
    room.save("office")
