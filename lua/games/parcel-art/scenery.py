"""Sky, sea and plants, which the rooms and the title share."""

from random import Random

from palette import (
    BARK,
    BUNTING,
    CORAL,
    CREAM,
    DEEP,
    KRAFT,
    LEAF,
    LIME,
    ORANGE,
    PINE,
    PINK,
    SKY,
    SUN,
    WHITE,
    WOOD,
    light,
    mix,
)
from paper import Sheet
from shapes import arc, box, curve, leaf, oval, polygon, scallops, star


def sky(s: Sheet, sun_x: float, sun_y: float) -> None:
    s.cut(SKY, box(-2, -2, 1284, 460, 0), to=CREAM, lift=0)
    s.paint(CREAM, box(-2, 456, 1284, 270, 0))
    for radius in (190, 140, 100):
        s.paint(CREAM, oval(sun_x, sun_y, radius), opacity=0.2)
    s.cut(light(SUN, 0.45), star(sun_x, sun_y, 78, 62, 16))
    s.cut(SUN, oval(sun_x, sun_y, 52), to=mix(SUN, ORANGE, 0.4))


def cloud(s: Sheet, x: float, y: float, zoom: float) -> None:
    with s.at(x, y, zoom=zoom, flip=int(x) % 20 == 0):
        puffs = oval(-44, -28, 28), oval(2, -42, 40), oval(50, -24, 24)
        s.cut(WHITE, box(-96, -28, 196, 28, 14), *puffs, lift=4, to="#eef3f6")


def wave(
    s: Sheet, width: int, y: float, span: float, color: str, depth: float, shift: float = 0
) -> None:
    crest = scallops(-span - shift, width + span - shift, y, span, span / 7)
    skirt = [(width + span, y + depth), (-span * 2, y + depth)]
    s.cut(light(color, 0.7), crest + skirt, lift=3)
    s.cut(color, [(a, b + span / 22) for a, b in crest] + skirt, to=mix(color, DEEP, 0.3), lift=0)


def tuft(
    s: Sheet, x: float, y: float, size: float, colors: tuple[str, ...] = (PINE, LEAF, LIME)
) -> None:
    dice = Random(x)
    for index, turn in enumerate((-140, -42, -118, -64, -100, -82)):
        with s.at(x, y, turn + dice.uniform(-6, 6)):
            blade = leaf(size * dice.uniform(0.75, 1.1), size / 9, (turn + 90) * size / 220)
            s.cut(colors[index // 2], blade, lift=1 + size / 60)


def flower(s: Sheet, x: float, y: float, size: float, color: str) -> None:
    petals = [oval(a, b, size * 0.44) for a, b in star(x, y, size * 0.62, size * 0.62, 3)]
    s.cut(color, *petals, lift=1.5)
    s.paint(ORANGE if color == SUN else SUN, oval(x, y, size * 0.32))


def palm(s: Sheet, x: float, y: float, height: float, lean: float) -> None:
    trunk = curve(
        x,
        y,
        x + lean * 0.2,
        y - height * 0.35,
        x + lean * 0.55,
        y - height * 0.7,
        x + lean,
        y - height,
    )
    for index, (a, b) in enumerate(trunk[1::2]):
        half, tall = 19 - index * 0.45, height / 17
        s.cut(
            (WOOD, KRAFT)[index % 2],
            polygon(
                a - half + 3,
                b + tall / 2,
                a - half,
                b - tall * 0.7,
                a + half,
                b - tall * 0.7,
                a + half - 3,
                b + tall / 2,
            ),
            lift=1.5,
        )
    for flip in (False, True):
        for turn, color in ((-66, PINE), (8, PINE), (-14, LEAF), (-42, mix(LEAF, LIME, 0.5))):
            with s.at(x + lean, y - height, flip=flip), s.at(0, 0, turn + flip * 7):
                s.cut(color, leaf(150, 19, 52), lift=3)
                s.line(light(color), 2, [(15 * t, 0.52 * t * t) for t in range(10)])
    s.cut(BARK, oval(x + lean - 12, y - height + 12, 13), oval(x + lean + 13, y - height + 16, 12))


def bunting(s: Sheet, *through: float) -> None:
    string = curve(*through)
    s.line(WHITE, 2, string, lift=1)
    for index, (x, y) in enumerate(string[1:-1:2]):
        s.cut(BUNTING[index % 6], polygon(x - 13, y, x + 13, y, x + 1, y + 30), lift=2)


def speckle(
    s: Sheet, color: str, count: int, left: float, top: float, right: float, bottom: float
) -> None:
    dice = Random(count)
    spots = (
        (dice.uniform(left, right), dice.uniform(top, bottom), dice.uniform(1.5, 4))
        for _ in range(count)
    )
    s.paint(color, *(oval(x, y, size * 1.5, size * 0.7) for x, y, size in spots))


def starfish(s: Sheet, color: str = ORANGE) -> None:
    outline = star(0, 0, 62, 27)
    s.line(color, 16, [*outline, outline[0]], lift=3)
    s.paint(color, outline)
    s.paint(CREAM, *(oval(x, y, 3.5) for r in (24, 38, 52) for x, y in star(0, 0, r, r)[::2]))


def scallop(s: Sheet) -> None:
    s.cut(CORAL, polygon(-26, 58, -16, 30, 16, 30, 26, 58))
    for turn in (-48, 48, -32, 32, -16, 16, 0):
        with s.at(0, 48, turn):
            s.cut(
                light(PINK, 0.25 * (turn % 32 == 0)),
                [(0, 0), *arc(0, -88 + abs(turn) / 4, 15, 17, 170, 370)],
                lift=2,
            )
