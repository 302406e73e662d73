"""The island, which is taller than it looks, and the close-up of its doorbell."""

from aseprite import export
from lettering import write
from palette import (
    BARK,
    BLUE,
    CORAL,
    DEEP,
    DUNE,
    FOAM,
    INK,
    LEAF,
    LILAC,
    MINT,
    MIST,
    PLUM,
    RED,
    SAND,
    SEA,
    SLATE,
    SUN,
    WHITE,
    WOOD,
    dark,
    light,
    mix,
)
from paper import Sheet
from scenery import cloud, palm, scallop, sky, speckle, starfish, tuft, wave
from shapes import arc, blob, box, curve, hill, leaf, oval, polygon, scallops
from tiled import Map


def fish(s: Sheet) -> None:
    s.cut(DEEP, polygon(36, 0, 78, -32, 68, 0, 78, 32), polygon(-20, -30, 14, -54, 22, -22))
    body = s.cut(SEA, blob(-74, 2, -30, -36, 20, -28, 50, 0, 20, 28, -30, 36), lift=3)
    s.paint(WHITE, box(-18, -40, 10, 80), box(6, -40, 10, 80), on=body)
    s.paint(WHITE, oval(-44, -7, 10))
    s.paint(INK, oval(-46, -7, 5))


def anchor(s: Sheet) -> None:
    strokes = (
        oval(0, -52, 12),
        polygon(0, -38, 0, 58),
        polygon(-28, -20, 28, -20),
        arc(0, 12, 50, 48, 10, 170),
    )
    s.line(SLATE, 14, *strokes, lift=3)
    s.cut(SLATE, polygon(-68, 30, -54, -2, -30, 24), polygon(68, 30, 54, -2, 30, 24), lift=1)


CHIMES = {"anchor": anchor, "shell": scallop, "star": lambda s: starfish(s, SUN), "fish": fish}


def whale(s: Sheet) -> None:
    s.line(
        mix(LILAC, PLUM, 0.4), 110, curve(300, 740, 170, 680, 116, 570, 112, 490), end=26, lift=3
    )
    for flip in (False, True):
        with s.at(112, 500, flip=flip):
            s.cut(LILAC, blob(-6, 4, 6, -34, 48, -52, 84, -76, 74, -20, 36, 6))
    palm(s, 440, 500, 260, -50)
    outline = blob(
        210, 720, 290, 560, 450, 484, 760, 464, 1040, 480, 1170, 570, 1186, 720, 1080, 850, 400, 850
    )
    body = s.cut(LILAC, outline, to=PLUM, lift=5)
    belly = s.paint(MIST, hill(900, 420, 860, 700, 752, 960, 716, 1200, 704), on=body)
    s.paint(
        BLUE, *(hill(y + 4, 500, y + 3, 900, y, 1200, y + 3) for y in range(734, 850, 18)), on=belly
    )
    for x, y, size in (
        (340, 600, 13),
        (376, 630, 8),
        (420, 596, 9),
        (1110, 566, 9),
        (1084, 548, 6),
    ):
        s.paint(light(LILAC), oval(x, y, size))
    with s.at(700, 650, 150):
        s.cut(PLUM, leaf(170, 36, -20), lift=4)
    sand = [
        (330, 440),
        *curve(330, 536, 420, 552, 520, 544, 640, 562, 760, 548, 860, 552, 940, 520, 950, 470),
        (950, 440),
    ]
    s.cut(SAND, sand, on=body, to=DUNE, lift=3)
    speckle(s, DUNE, 40, 440, 496, 900, 540)
    for x, size in ((410, 50), (476, 38), (900, 44)):
        tuft(s, x, 504 - size % 7, size)
    s.paint(dark(PLUM, 0.5), oval(990, 492, 20, 6))
    s.line(WOOD, 10, polygon(846, 496, 846, 230), lift=2)
    with s.at(846, 250, 3):
        s.cut(WHITE, box(-56, -42, 112, 80, 6), lift=3)
        write(s, "TO RING", 0, -22, 13, RED)
        s.line(SLATE, 2.5, *(scallops(-40, 40, y, 11, 3) for y in (-2, 10, 22)))
    s.cut(WHITE, box(826, 466, 40, 28), lift=2)
    s.line(SLATE, 1.2, *(scallops(832, 860, y, 5, 1.5) for y in (473, 479, 485)))
    s.line(WOOD, 9, polygon(632, 496, 636, 366), polygon(768, 496, 764, 366), lift=2)
    for index, draw in enumerate(CHIMES.values()):
        x, y = 658 + index * 28, 416 + index % 2 * 24
        s.line(BARK, 1.5, polygon(x, 374, x, y))
        with s.at(x, y, zoom=0.22):
            draw(s)
    s.line(CORAL, 13, curve(620, 374, 700, 364, 780, 374), lift=2)


def doorbell() -> None:
    s = Sheet(1280, 720)
    sky(s, 1130, 330)
    cloud(s, 200, 400, 1.3)
    for y, span, color in ((470, 90, FOAM), (520, 130, SEA)):
        wave(s, 1280, y, span, color, 200)
    s.cut(SAND, hill(730, -10, 640, 400, 590, 900, 590, 1290, 650), to=DUNE, lift=5)
    speckle(s, DUNE, 70, 100, 630, 1200, 720)
    s.line(WOOD, 46, polygon(170, 690, 190, 150), polygon(1110, 690, 1090, 150), lift=6)
    s.line(CORAL, 72, curve(120, 186, 640, 160, 1160, 186), lift=7)
    write(s, "PLEASE RING", 640, 162, 34, WHITE, lift=1.5)
    for x in (130, 226, 1060, 1150):
        tuft(s, x, 716, 130)
    with s.at(640, 648, -4):
        s.cut(WHITE, box(-90, -52, 180, 104, 6), lift=4)
        write(s, "OUR NOTES", 0, -26, 17, RED)
        s.line(SLATE, 2.5, *(scallops(-66, 66, y, 13, 3) for y in (0, 15, 30)))
    s.save("doorbell/frame")
    room = Map(1280)
    room.image_layer("doorbell/frame")
    room.object_layer("chimes")
    for index, (name, draw) in enumerate(CHIMES.items()):
        length, x = 190 + index % 2 * 70, 340 + index * 200

        def hang(s: Sheet, draw=draw, length=length, swing: float = 0) -> None:
            with s.at(0, 0, swing):
                s.line(BARK, 4, polygon(0, 0, 0, length - 20), lift=2)
                s.cut(WHITE, oval(0, 50, 9), oval(0, 72, 7))
                with s.at(0, length, zoom=1.15):
                    draw(s)
            s.cut(SUN, oval(0, 0, 8), lift=1.5)

        ring = [(55, {"swing": swing}) for swing in (5, 10, 5, 0, -7, -3, 0, 3)]
        export(
            f"doorbell/{name}",
            hang,
            (300, 380, 150, 14),
            {"idle": [(100, {"swing": 0})], "ring": ring},
        )
        room.point(name, x, 196)
        room.area(name, x - 90, 196 + length - 100, 180, 190)
    room.area("notes", 546, 592, 188, 112)
    room.save("doorbell")


def open_sea(s: Sheet) -> None:
    sky(s, 130, 170)
    for x, y, zoom in ((230, 260, 0.8), (680, 130, 0.7), (1190, 230, 0.9)):
        cloud(s, x, y, zoom)
    s.cut(light(LEAF, 0.5), hill(450, -10, 400, 120, 396, 300, 444), to=MINT)
    s.cut(FOAM, box(-4, 436, 1290, 290, 0), to=SEA)
    speckle(s, WHITE, 60, 0, 442, 1280, 490)
    wave(s, 1280, 490, 70, mix(FOAM, SEA, 0.6), 240)
    wave(s, 1280, 548, 90, SEA, 180, shift=30)


def make() -> None:
    s = Sheet(1280, 720)
    open_sea(s)
    s.save("island/sea")
    s = Sheet(1280, 760, top=110)
    whale(s)
    s.save("island/whale")
    for name, span, color in (
        ("swell", 110, mix(SEA, DEEP, 0.3)),
        ("surf", 140, mix(SEA, DEEP, 0.7)),
    ):
        s = Sheet(1440, 130)
        wave(s, 1440, 6, span, color, 130)
        s.save(f"island/{name}")
    doorbell()
    layout()


def layout() -> None:
    room = Map(1280)
    room.image_layer("island/sea")
    room.object_layer("island")
    room.picture("ground", "island/whale", 640, 870)
    room.object_layer("figures")
    room.polygon("walk", (440, 512), (910, 506), (900, 534), (440, 538))
    room.point("from.beach", 446, 524, "east")
    room.point("face", 1000, 604)
    room.area("face", 950, 556, 100, 56)
    room.point("face.stand", 890, 526, "east")
    room.area("rock", 28, 424, 170, 150)
    room.area("tree", 300, 180, 200, 200)
    room.area("hole", 960, 474, 64, 34)
    room.point("hole.stand", 900, 516, "east")
    room.area("doorbell", 620, 356, 160, 136)
    room.point("doorbell.stand", 600, 520, "east")
    room.area("notice", 788, 206, 116, 86)
    room.point("notice.stand", 730, 520, "east")
    room.area("small print", 816, 456, 60, 46)
    room.point("small print.stand", 776, 526, "east")
    room.picture("swell", "island/swell", 640, 738)
    room.picture("surf", "island/surf", 640, 784)
    room.save("island")
