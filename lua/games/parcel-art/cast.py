"""The characters, as paper puppets with their feet at the origin."""

from math import cos, sin, tau

from palette import (
    BARK,
    BLUE,
    CORAL,
    CREAM,
    INK,
    KRAFT,
    LEAF,
    LILAC,
    LIME,
    MIST,
    ORANGE,
    PINE,
    PINK,
    RED,
    SAND,
    SLATE,
    SUN,
    WHITE,
    WOOD,
    dark,
    light,
)
from paper import Sheet
from shapes import arc, blob, box, curve, leaf, oval, polygon, star


def eye(
    s: Sheet, x: float, y: float, size: float, lid: float, skin: str, gaze: float = 0.25
) -> None:
    ball = s.cut(WHITE, oval(x, y, size), lift=1)
    pupil = x + size * gaze
    s.paint(INK, oval(pupil, y + size * 0.08, size * 0.52, size * 0.6))
    s.paint(WHITE, oval(pupil + size * 0.18, y - size * 0.14, size * 0.18))
    if lid >= 1:
        s.paint(skin, oval(x, y, size + 0.6))
        s.line(INK, size / 5, arc(x, y, size * 0.8, size * 0.45, 15, 165))
    elif lid:
        s.paint(skin, box(x - size - 1, y - size - 1, size * 2 + 2, size * 2 * lid + 1, 0), on=ball)


def post_cap(s: Sheet) -> None:
    s.cut(INK, blob(2, -4, 26, -4, 35, 3, 14, 3), lift=1)
    crown = s.cut(RED, polygon(-19, 2, -24, -19, 22, -24, 20, 0), lift=1.5)
    s.paint(INK, polygon(-25, -3, 25, -6, 25, 4, -25, 4), on=crown)
    s.cut(SUN, oval(9, -13, 4.5), lift=1)


def heron(
    s: Sheet,
    step: float | None = None,
    bob: float = 0,
    mouth: float = 0,
    lid: float = 0.3,
    reach: float = 0,
    knee: float = 0,
    wing: float = 0,
    sit: float = 0,
) -> None:
    """`reach` is 1 with her beak in the air, and -1 with it lowered."""
    s.shadow(0, 0, 52)
    sway = 0.0
    if step is not None:
        bob, sway = 4 * cos(2 * tau * step), 7 * sin(2 * tau * step)
    for side, color in ((0, dark(ORANGE)), (1, ORANGE)):
        x, up = side * 26 - 18, knee * side * 70
        x += up * 0.6
        if step is not None:
            angle = tau * (step + side / 2)
            x, up = 42 * cos(angle), max(0, -sin(angle)) * 36
        x += sit * 132
        joint = (x - 8) / 2 - 9 - up * 0.7, sit * 50 - 66 - up * 0.45
        hip = side * 10 - 14, bob + sit * 116 - 128
        s.line(color, 7, [hip, joint, (x, -up - 3)], end=5, lift=1)
        s.paint(color, oval(*joint, 5.5))
        with s.at(x, -up - 3, turn=up * (-0.2 if knee else 1.2) - sit * 70):
            s.line(color, 5, polygon(-9, 1, 0, 0, 24, 1), polygon(0, 0, 17, -5))
    with s.at(0, bob + sit * 116):
        for turn, color in ((158, SLATE), (170, INK), (182, SLATE)):
            with s.at(-42, -146, turn):
                s.cut(color, leaf(62, 10), lift=1)
        s.cut(MIST, blob(-72, -140, -44, -182, 6, -197, 43, -172, 36, -132, -14, -116), to=BLUE)
        x, y = 30 + sway + 34 * max(0, -reach), -280 - reach * (46 if reach > 0 else 78)
        neck = curve(18, -172, 40 + sway / 2, -204, x - 12 + reach * 14, y * 0.62 - 72, x - 4, y)
        s.line(WHITE, 34, neck, end=19, lift=1.5)
        for turn in (68, 88, 106):
            with s.at(36, -182, turn):
                s.cut(WHITE, leaf(44, 7), lift=1)
        s.line(CORAL, 10, curve(24, -207, 40, -200, 55, -205), lift=1)
        with s.at(25, -206, 195 + sway * 2):
            s.cut(CORAL, leaf(30, 7, -8), leaf(24, 6, 10), lift=1)
        with s.at(14, -172, turn=wing * 26):
            feathers = s.cut(
                BLUE, blob(6, -4, -22, -15, -62, 4, -94, 36, -46, 38, -4, 24), to=SLATE
            )
            for row in range(3):
                rib = curve(-30, row * 11 + 2, -52, row * 9 + 14, -76 + row * 9, row * 4 + 28)
                s.paint(MIST, rib + [(a, b + 2.4) for a, b in rib[::-1]], on=feathers)
        s.line(BARK, 4, curve(12, -192, 2, -160, -6, -134), lift=1)
        s.cut(WOOD, box(-30, -142, 48, 36, 8), lift=1.5)
        s.cut(KRAFT, box(-32, -144, 52, 20, 8), lift=1.5)
        s.paint(SUN, oval(-6, -125, 4))
        with s.at(x, y, turn=-reach * 42 - mouth * 7):
            _heron_head(s, mouth, lid)


def _heron_head(s: Sheet, mouth: float, lid: float) -> None:
    for turn in (168, 188):
        with s.at(-16, -8, turn):
            s.cut(INK, leaf(52, 4, -14), lift=1)
    with s.at(16, 6, turn=mouth * 20):
        s.cut(ORANGE, polygon(0, -4, 72, 0, 0, 9), lift=1)
    s.cut(WHITE, oval(0, 0, 28, 24), lift=1.5)
    s.cut(SUN, [*curve(21, -9, 56, -3, 96, 7), (19, 8)], lift=1)
    s.paint(PINK, oval(-5, 12, 8, 5))
    eye(s, 6, -3, 9, lid, BLUE)
    s.line(INK, 2, oval(6, -3, 11.5), polygon(-5, -5, -24, -9))
    with s.at(-3, -21, -9):
        post_cap(s)


def frog(
    s: Sheet,
    hop: float | None = None,
    bob: float = 0,
    mouth: float = 0,
    lid: float = 0,
    arms: float = 0,
    tongue: float = 0,
    airborne: float = 0,
) -> None:
    up = 0.0
    if hop is not None:
        up = max(0, sin(tau * hop * 0.62)) * 32
        bob, arms = (-3, up / 60) if up else (7, 0)
    if not airborne:
        s.shadow(0, 0, 36 - up / 3)
    for side, color in ((1, PINE), (-1, LEAF)):
        x, y = side * 13 - up * 0.6, -4 - up * 0.7
        leg = curve(side * 8, bob - up - 30, side * 14 + 9 + bob - up / 2, y - 13, x, y)
        s.line(color, 13, leg, end=7, lift=1)
        with s.at(x, y, turn=up * 1.3 + airborne * 40):
            s.cut(color, blob(-6, -2, 6, -4, 21, -3, 17, 1, 22, 4, -4, 4), lift=1)
    with s.at(0, bob - up):
        _frog_arm(s, 19, 70 - arms * 120, PINE)
        body = s.cut(LEAF, blob(-26, -34, -18, -66, 20, -66, 28, -36, 2, -19))
        s.paint(CREAM, oval(10, -40, 18, 22), on=body)
        s.line(BARK, 3.5, curve(18, -60, 0, -42, -20, -32), lift=1)
        s.cut(KRAFT, box(-36, -40, 24, 19, 5), lift=1.5)
        _frog_arm(s, -17, 104 + arms * 115, LEAF)
        with s.at(3, -78, turn=-mouth * 5):
            s.cut(
                light(LEAF, 0.1), oval(0, 0, 40, 25), oval(-14, -22, 16), oval(21, -22, 15), to=LEAF
            )
            s.paint(LIME, oval(-31, -6, 3), oval(-25, -1, 2), oval(-34, 1, 2))
            eye(s, -13, -23, 11.5, lid, LEAF)
            eye(s, 21, -23, 11, lid, LEAF)
            s.paint(PINK, oval(-21, 8, 7, 4.5), oval(34, 4, 4, 4))
            if mouth:
                jaw = arc(8, 3, 20, 6 + mouth * 12, 0, 180) + curve(-12, 3, 8, 6, 28, 3)
                s.paint(CORAL, oval(8, 10 + mouth * 10, 11, 7), on=s.paint("#7c2f45", jaw))
            else:
                s.line(INK, 2.4, curve(-12, 3, -2, 10, 16, 10, 28, 2))
            if tongue:
                s.line(
                    CORAL,
                    7,
                    curve(10, 12, 20 + tongue * 50, 20, 20 + tongue * 100, 12 + tongue * 48),
                )
                s.paint(CORAL, oval(20 + tongue * 100, 12 + tongue * 48, 7))
            with s.at(-6, -37 - up / 6, -12, zoom=0.72):
                post_cap(s)


def _frog_arm(s: Sheet, x: float, turn: float, color: str) -> None:
    with s.at(x, -56, turn):
        s.line(color, 8, curve(0, 0, 14, 2, 28, 0), end=6, lift=1.5)
        s.paint(color, oval(32, -5, 3.4), oval(35, 0, 3.4), oval(32, 5, 3.4), oval(29, 0, 5))


def tortoise(s: Sheet, bob: float = 0, mouth: float = 0, lid: float = 0.5) -> None:
    """From the counter up, facing left."""
    skin = "#b9c777"
    shell = s.cut(WOOD, arc(34, 0, 88, 122, 180, 360), to=BARK)
    for x, y in ((40, -92), (88, -62), (42, -42), (92, -14), (-6, -70), (46, 6)):
        s.cut(KRAFT, star(x, y, 25, 22, 3), on=shell, lift=1)
    s.cut(SAND, arc(-10, 0, 46, 84, 180, 360))
    s.line(skin, 36, curve(-8, -62, -16, -88, -30, bob - 116), end=30, lift=2)
    s.cut(RED, polygon(-14, -62, -38, -74, -38, -50), polygon(-14, -62, 10, -74, 10, -50), lift=1.5)
    s.cut(dark(RED), oval(-14, -62, 6), lift=1)
    s.cut(skin, box(-76, -24, 48, 24, 12), box(2, -24, 48, 24, 12))
    with s.at(-38, bob - 130, turn=mouth * 4):
        s.cut(skin, blob(-48, 8, -30, -26, 10, -32, 36, -8, 26, 26, -20, 30))
        s.paint(PINK, oval(14, 12, 9, 6))
        if mouth:
            s.paint("#7c2f45", arc(-20, 14, 17, 3 + mouth * 9, 0, 180))
        else:
            s.line(INK, 2.2, curve(-42, 13, -20, 18, 0, 13))
        for x in (-26, 2):
            eye(s, x, -7, 9, lid, dark(skin, 0.12), gaze=-0.25)
            s.line(BARK, 2.2, oval(x, -7, 13))
            s.line(WHITE, 7, curve(x - 9, -25, x, -28, x + 11, -24), lift=1)
        s.cut(PINE, blob(-54, -28, -22, -44, 22, -40, 32, -22, 6, -33, -24, -33), lift=1.5)


def crab(s: Sheet, bob: float = 0, mouth: float = 0, lid: float = 0.2, claws: float = 0) -> None:
    s.shadow(0, 0, 66)
    for flip in (False, True):
        with s.at(0, 0, flip=flip):
            for leg in range(3):
                path = polygon(26, bob - 34, 44 + leg * 11, -26 - leg * 7, 40 + leg * 15, -2)
                s.line(RED, 9, path, end=4, lift=1)
            raised = claws * (-12 if flip else 16)
            s.line(RED, 10, curve(40, bob - 54, 68, -60, 76, -82 - raised), lift=1)
            with s.at(78, -100 - raised, turn=14, zoom=1.15 if flip else 0.85):
                s.cut(CORAL, [*arc(0, 0, 21, 25, -72 + claws * 14, 252), (0, 4)], to=RED)
            s.line(CORAL, 7, polygon(15, bob - 70, 18, bob - 96))
    with s.at(0, bob):
        shell = s.cut(CORAL, blob(-56, -50, -34, -78, 34, -78, 56, -50, 30, -22, -30, -22), to=RED)
        s.paint(WHITE, box(-60, -40, 120, 22), on=shell)
        s.paint(INK, box(-60, -36, 120, 4, 0), box(-60, -28, 120, 4, 0), on=shell)
        if mouth:
            s.paint("#7c2f45", oval(-2, -51, 10, 3 + mouth * 7))
        for flip in (False, True):
            with s.at(-2, -61 - mouth * 2, flip=flip):
                s.cut(WHITE, blob(0, -3, 14, -6, 27, 0, 38, -7, 30, 8, 10, 8), lift=1.5)
        for x in (-18, 18):
            eye(s, x, -100, 12, lid, CORAL, gaze=-0.25)
        with s.at(2, -112, 6):
            s.cut(WHITE, blob(-28, -4, -36, -22, 0, -30, 36, -22, 28, -4), lift=1.5)
            s.cut(INK, box(-30, -9, 60, 10, 5), lift=1)
            s.paint(SUN, star(0, -18, 7, 3.4))


def gull(s: Sheet, bob: float = 0, mouth: float = 0, lid: float = 0.4) -> None:
    s.line(ORANGE, 3.5, polygon(-4, -22, -4, -1, -13, -1), polygon(8, -22, 8, -1, 0, -1))
    s.cut(
        WHITE, blob(-28, -44, -8, -54, 46, -46, 22, -22, -14, -20), box(-32, bob - 84, 34, 56, 17)
    )
    with s.at(-8, -44, 6 - mouth * 22):
        s.paint(INK, box(42, -20, 30, 40), on=s.cut(BLUE, leaf(60, 12), lift=1.5))
    with s.at(-28, bob - 66):
        s.cut(ORANGE, polygon(2, 0, -19, 3 + mouth * 12, 2, 7), lift=1)
        s.cut(SUN, polygon(2, -6, -19, -3, -24, 3, 2, 2), lift=1)
        eye(s, 11, -5, 6, lid, BLUE, gaze=-0.3)


def whale_face(s: Sheet, mouth: float = 0, lid: float = 0, bob: float = 0) -> None:
    """The origin is below her eye."""
    s.paint(PINK, oval(-34, 22, 30, 17), opacity=0.85)
    if mouth:
        jaw = curve(6, 40, 60, 58 + mouth * 26, 130, 56 + mouth * 18, 168, 38)
        gape = s.paint("#572a58", jaw + curve(168, 38, 120, 52, 56, 54, 6, 40))
        s.paint(CORAL, oval(84, 66 + mouth * 16, 34, 13), on=gape)
    s.line(INK, 5, curve(6, 40, 56, 54, 120, 52, 168, 38), curve(0, 47, 5, 39, 13, 35))
    if lid >= 1:
        s.line(INK, 5, arc(0, -26 + bob, 27, 15, 15, 165))
    else:
        eye(s, 0, -24, 27, lid, LILAC)
        s.line(
            INK,
            4,
            polygon(-23, -39, -34, -47),
            polygon(-14, -48, -21, -59),
            polygon(-2, -51, -4, -63),
        )
