"""Things that move or can be carried, with their feet at the origin."""

from collections.abc import Callable
from random import Random

from cast import crab, frog, heron
from lettering import write
from palette import BARK, BUNTING, CORAL, FOAM, INK, KRAFT, RED, SEA, SLATE, SUN, WHITE, WOOD, light
from paper import Sheet
from shapes import Outline, arc, blob, box, curve, oval, polygon, star


def parcel(s: Sheet, stamped: bool = False) -> None:
    s.cut(KRAFT, box(-46, -66, 92, 64, 5))
    s.line(RED, 3, polygon(-28, -65, -28, -3), polygon(-45, -42, 45, -42))
    s.line(RED, 3, blob(-28, -66, -44, -80, -46, -68), blob(-28, -66, -14, -80, -10, -69))
    s.cut(WHITE, box(-20, -33, 60, 23), lift=1)
    write(s, "ISLA ND", 10, -22, 9, INK)
    if stamped:
        with s.at(28, -36, 8, zoom=0.46):
            stamp(s)


def stamp(s: Sheet) -> None:
    teeth = [oval(x, y, 4) for x in range(-24, 25, 8) for y in range(-62, -5, 8)]
    s.cut(WHITE, box(-25, -63, 50, 58, 0), *teeth, lift=1.5)
    s.paint(SEA, box(-20, -58, 40, 48, 1))
    s.paint(SUN, polygon(-13, -22, -15, -44, -6, -35, 0, -48, 6, -35, 15, -44, 13, -22))


def plank(s: Sheet) -> None:
    board = s.cut(light(WOOD, 0.25), box(-150, -18, 300, 16, 5))
    s.paint(CORAL, box(-152, -20, 34, 20), box(118, -20, 34, 20), on=board)
    s.line(WOOD, 1.6, curve(-100, -11, -40, -13, 10, -9), curve(30, -12, 70, -8, 104, -11))


def sail(s: Sheet, outline: Outline, x: float, y: float) -> None:
    cloth = s.cut(CORAL, outline)
    spots = [
        oval(x + i * 36 + j % 2 * 18, y + j * 30, 8) for i in range(-4, 5) for j in range(-5, 6)
    ]
    s.paint(WHITE, *spots, on=cloth)


def snagged_sail(s: Sheet) -> None:
    sail(
        s,
        curve(-50, -104, 10, -96, 84, -104)
        + curve(84, -104, 56, -52, 66, -6)
        + curve(66, -6, -10, -40, -50, -104),
        0,
        -60,
    )


def rigging(s: Sheet, rigged: bool) -> None:
    s.line(BARK, 9, polygon(-10, -60, -10, -320), end=6, lift=2)
    s.cut(SUN, polygon(-8, -322, 40, -310, -8, -297), lift=1)
    if rigged:
        sail(
            s, curve(-2, -292, 84, -216, 128, -112) + curve(128, -112, 60, -118, -2, -108), 50, -190
        )
    s.line(WOOD, 6, polygon(-24, -106, 132, -108), lift=1.5)
    s.line(WHITE, 1.6, polygon(-12, -296, -150, -84))


def hull(s: Sheet) -> None:
    top = curve(-164, -90, -80, -72, 70, -72, 170, -96)
    planks = s.cut(WHITE, top + curve(170, -96, 140, -34, 90, -6, -100, -6, -146, -40, -164, -90))
    s.paint(INK, box(-170, -30, 340, 30), on=planks)
    s.line(RED, 13, top, lift=2)
    write(s, "FERRY", -6, -48, 18, INK)
    s.line(CORAL, 9, oval(104, -52, 14), lift=1.5)


def ferry(s: Sheet, rigged: bool = False) -> None:
    rigging(s, rigged)
    hull(s)


def crossing(s: Sheet) -> None:
    rigging(s, rigged=True)
    with s.at(-84, -50, zoom=0.85):
        heron(s, sit=1)
    with s.at(124, -62, zoom=0.85):
        frog(s, mouth=1, arms=0.8, airborne=1)
    with s.at(34, -52, zoom=0.7):
        crab(s)
    hull(s)


def barrel(s: Sheet) -> None:
    s.shadow(0, -4, 44)
    s.cut(SLATE, oval(0, -36, 34))
    lid = s.cut(KRAFT, oval(0, -36, 28), lift=1)
    s.paint(WOOD, *(box(x, -70, 2, 70, 0) for x in (-16, -1, 14)), on=lid)
    s.cut(BARK, oval(7, -26, 5), lift=1)


def party_hat(s: Sheet) -> None:
    cone = s.cut(SUN, [(0, -70), *arc(0, -10, 26, 7, 0, 180)])
    s.paint(
        CORAL,
        *(polygon(-30, y, 30, y - 18, 30, y - 9, -30, y + 9) for y in (-44, -24, -4)),
        on=cone,
    )
    s.cut(WHITE, star(0, -72, 11, 7, 8), lift=1)


def spout(s: Sheet) -> None:
    for flip in (False, True):
        with s.at(0, 0, flip=flip):
            s.line(FOAM, 8, curve(0, -6, 12, -120, 56, -176, 100, -146), end=30, lift=2)
            s.line(WHITE, 6, curve(0, -6, 6, -150, 30, -226, 66, -222), end=24, lift=2)
            s.cut(WHITE, oval(122, -108, 8), oval(100, -206, 7), oval(130, -76, 5))


def confetti(s: Sheet) -> None:
    dice = Random(4)
    for index in range(150):
        with s.at(dice.uniform(-620, 620), dice.uniform(-700, -20), dice.uniform(0, 180)):
            s.cut(
                BUNTING[index % 6],
                box(-8, -4, 16, 8, 1) if index % 3 else star(0, 0, 10, 5),
                lift=1.5,
            )


def picture(
    name: str,
    width: int,
    height: int,
    draw: Callable[[Sheet], None],
    turn: float = 0,
    zoom: float = 1,
    up: float = 0,
) -> None:
    sheet = Sheet(width, height, -width / 2, -height)
    with sheet.at(0, -up, turn, zoom):
        draw(sheet)
    sheet.save(name)


def make() -> None:
    picture("props/parcel", 110, 88, parcel)
    picture("props/stamp", 80, 36, stamp, turn=82, zoom=0.44, up=14)
    picture("props/plank", 316, 24, plank, up=2)
    picture("props/driftwood", 270, 70, plank, turn=7, zoom=0.85, up=22)
    picture("props/sail", 190, 116, snagged_sail)
    picture("props/ferry", 370, 332, ferry)
    picture("props/ferry_rigged", 370, 332, lambda s: ferry(s, rigged=True))
    picture("props/crossing", 480, 400, crossing, zoom=1.15)
    picture("props/barrel", 96, 80, barrel, up=4)
    picture("props/hat", 84, 108, party_hat, zoom=1.2)
    picture("props/spout", 290, 252, spout)
    picture("props/confetti", 1280, 720, confetti)
    picture("icons/parcel", 112, 112, parcel, up=16)
    picture("icons/parcel_stamped", 112, 112, lambda s: parcel(s, stamped=True), up=16)
    picture("icons/stamp", 112, 112, stamp, zoom=1.3, up=12)
    picture("icons/plank", 112, 112, plank, turn=-42, zoom=0.42, up=52)
    picture(
        "icons/sail", 112, 112, lambda s: sail(s, polygon(-40, -10, -34, -102, 48, -16), 0, -40)
    )
