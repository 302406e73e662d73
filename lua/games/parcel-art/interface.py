"""The theme's pictures: the title, the logo, frames, the coin and cursors."""

from cast import frog, heron
from lettering import write
from palette import (
    CORAL,
    CREAM,
    DUNE,
    FOAM,
    INK,
    KRAFT,
    LIME,
    ORANGE,
    PINE,
    SAND,
    SEA,
    SLATE,
    SUN,
    WHITE,
    WOOD,
    dark,
    mix,
)
from paper import ASSETS, Sheet
from props import ferry, parcel
from scenery import cloud, flower, sky, speckle, tuft, wave
from shapes import box, hill, leaf, oval, polygon, scallops, star


def title() -> None:
    s = Sheet(1280, 720)
    sky(s, 1130, 130)
    for x, y, zoom in ((690, 150, 0.9), (1170, 320, 0.7), (90, 420, 0.7)):
        cloud(s, x, y, zoom)
    s.cut(FOAM, box(-4, 456, 1290, 270, 0), to=SEA)
    speckle(s, WHITE, 60, 0, 462, 1280, 500)
    with s.at(1196, 508, zoom=0.4):
        ferry(s, rigged=True)
    wave(s, 1280, 498, 70, mix(FOAM, SEA, 0.6), 230)
    wave(s, 1280, 548, 100, SEA, 180, shift=30)
    dune = (-10, 690, 400, 660, 800, 600, 1290, 590)
    with s.at(-6, -10):
        s.cut(WHITE, hill(740, *dune), lift=3)
    s.cut(SAND, hill(730, *dune), to=DUNE)
    speckle(s, DUNE, 70, 600, 640, 1280, 720)
    with s.at(820, 668, zoom=1.6):
        heron(s, reach=-0.22)
    with s.at(1060, 672, zoom=1.6, flip=True):
        frog(s, mouth=1, arms=0.6)
    with s.at(946, 690, -4, zoom=1.1):
        parcel(s, stamped=True)
    for x, size in ((1250, 200), (1170, 110), (560, 90)):
        tuft(s, x, 730, size)
        flower(s, x - 20, 730 - size * 0.6, size / 8, CORAL)
    s.save("theme/title")
    s = Sheet(400, 200)
    for color, weight, lift in ((WHITE, 4.6, 3), ("", 2.3, 1.2)):
        write(s, "LONG", 146, 54, 62, color or SLATE, weight, lift)
        write(s, "&", 330, 58, 52, color or CORAL, weight * 0.85, lift)
        write(s, "SHORT", 200, 144, 62, color or PINE, weight, lift)
    s.save("theme/logo")


def frames() -> None:
    for name, edge, face in (
        ("button", DUNE, WHITE),
        ("button_lit", ORANGE, SUN),
        ("slot", DUNE, CREAM),
    ):
        s = Sheet(60, 60)
        s.cut(edge, box(2, 3, 56, 55, 13), lift=0)
        s.cut(face, box(4, 4, 52, 50, 11), lift=0)
        s.image.save(ASSETS / f"theme/{name}.png")
    s = Sheet(48, 48)
    s.paint(CREAM, box(-2, -2, 52, 52, 0))
    s.paint(CORAL, [(0, -2), *scallops(0, 48, 2, 16, 5), (48, -2)])
    s.image.save(ASSETS / "theme/bar.png")
    s = Sheet(120, 120)
    envelope = s.paint(WHITE, box(1, 1, 118, 118, 12))
    for index, x in enumerate(range(-120, 140, 20)):
        s.paint(
            (CORAL, SLATE)[index % 2],
            polygon(x, 0, x + 11, 0, x + 131, 120, x + 120, 120),
            on=envelope,
        )
    s.paint(WHITE, box(8, 8, 104, 104, 6))
    s.image.save(ASSETS / "theme/airmail.png")


def coin() -> None:
    s = Sheet(200, 200, -100, -100)
    s.line(CORAL, 12, oval(0, 0, 58), lift=2)
    petals = star(0, 0, 60, 60, 2)
    s.cut(CORAL, *(oval(x, y, 36) for x, y in petals), lift=2)
    s.cut(WHITE, *(oval(x, y, 32) for x, y in petals), lift=0, to=CREAM)
    s.save("theme/coin")
    for name, draw in (
        ("look", eye_icon),
        ("talk", bubble_icon),
        ("take", bag_icon),
        ("use", cog_icon),
    ):
        s = Sheet(56, 56, -28, -28)
        with s.at(0, 0, zoom=0.88):
            draw(s)
        s.save(f"theme/{name}")


def eye_icon(s: Sheet) -> None:
    with s.at(-26, 0):
        s.cut(INK, leaf(52, 17), lift=1)
    with s.at(-21, 0):
        s.paint(WHITE, leaf(42, 13))
    s.paint(SEA, oval(0, 0, 11))
    s.paint(INK, oval(0, 0, 6))


def bubble_icon(s: Sheet) -> None:
    s.cut(CORAL, oval(0, -3, 23, 18), polygon(-14, 8, -18, 23, 2, 12), lift=1)
    s.paint(WHITE, *(oval(x, -3, 3.4) for x in (-10, 0, 10)))


def bag_icon(s: Sheet) -> None:
    s.cut(WOOD, box(-21, -2, 42, 26, 7), lift=1)
    s.cut(KRAFT, box(-23, -3, 46, 11, 5), lift=1)
    s.cut(PINE, polygon(-5, -25, 5, -25, 5, -12, 13, -12, 0, 4, -13, -12, -5, -12), lift=1)


def cog_icon(s: Sheet) -> None:
    s.line(SLATE, 10, *([(0, 0), tooth] for tooth in star(0, 0, 19, 19, 4)), lift=1)
    s.paint(SLATE, oval(0, 0, 17))
    s.paint(WHITE, oval(0, 0, 7))


def cursors() -> None:
    """Paper darts."""
    for name, color in (("cursor", WHITE), ("cursor_active", SUN), ("cursor_exit", LIME)):
        s = Sheet(44, 44)
        outline = polygon(3, 3, 39, 18, 26, 25, 19, 39)
        s.line(INK, 4, [*outline, outline[0]])
        s.paint(color, outline)
        s.paint(dark(color, 0.25), polygon(3, 3, 28, 23, 24, 28))
        s.image.save(ASSETS / f"theme/{name}.png")


def make() -> None:
    title()
    frames()
    coin()
    cursors()
