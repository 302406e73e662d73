"""The landlord, the Tide, the wolf and the goose."""

import math

from canvas import Canvas, Folder, Pixels, drawn, filled, moved, outlined
from palette import Material
from props import bucket
from shapes import curve, line, oval, poly, rect, rim
from textures import ball, noise
from walkers import arm, face

LINEN = Material("shmw", "shmw")
SEAWATER = Material("NiSAQw", "NiSAQw")
FUR = Material("Nidshm", "Nidshm")

LANDLORD = """
    .....ffffff.....
    ...ffccfffffe...
    ..fffcfffffffe..
    .bffffffffffeeb.
    bbffbbffffbbfebb
    bofffEffffEffebb
    effffEffffEffeee
    eferrffrrffrreee
    .effooorrooofee.
    .ofoooooooooobe.
    .oooobf==fbbbbb.
    ..effff__ffffe..
    ...eeffffffee...
    .....eeeeee.....
"""
TIDE = """
    ....wQ.ww.Q...
    ..wwQwwQQwwQ..
    .wQQAAQQAAOQw.
    wQAASSAASOeOQ.
    QASQQQQQQSOAA.
    ASQQQQQQQQSAS.
    ASSSQQQSSQQSS.
    .SQEQQQQEQQSS.
    .SQEQQQQEQQAS.
    .SQQQAQQQQQAS.
    .SAeQQQQQeAS..
    ..SQQ==QQQAS..
    ...SA__QQAS...
    .....AAAA.....
"""
WOLF = """
    ..h....h..........
    .hsh..hs..........
    .hrsh.hrs.........
    .srshhhssd........
    .dshhhhhhhs.......
    .dshhhhddhh.......
    dsshhhhwEhhhh.....
    dsshhhhwEhhhhhhhkk
    .dsshhhhhhhmmmmmkk
    dsshhmmmmmmmmmmmm.
    .dshmmmm======w=..
    ..dshmmmm______...
    ...dshmmmmmmhh....
"""
WOLF_HOWLING = """
    ...........kk.....
    ..........hkk.....
    .........hhmm.....
    ........hhmmw..m..
    .......hhhmmW.wm..
    ......hhhmmWWWmm..
    ....hhddhhmWRWmh..
    hh.hhhhhdhmWRmmh..
    srhhhhhhhmmmmmh...
    .ssshhhhmmmmmh....
    hhsshhhmmmmmh.....
    .srsshhmmmmmh.....
    ..dssshmmmmh......
    ...dsshmmmmh......
    ...dsshmmmmh......
"""


def landlord(frame: int, action: str) -> Pixels:
    canvas = Canvas()
    canvas.solid(oval(18, 29, 12, 14), LINEN, ball(2.2, 18, 26, 14))
    vest = oval(18, 29, 10, 14) - poly(13, 14, 23, 14, 18, 28)
    canvas.solid(vest, Material("PFML", "PFML"), ball(2, 18, 26, 12))
    talking = action == "talk"
    rub = round(1.5 * math.sin(frame * math.tau / 4))
    pixels = canvas.pixels() | drawn("RR.RR .RWR. RR.RR", 16, 17)
    pixels |= outlined(arm("wm", 7, 21, 6, 27, 13, 26), "F")
    pixels |= drawn("QwQA QwAA QwAA .QA.", 15, 23)
    hand = (30, 19 + rub) if talking else (22, 24 + rub)
    pixels |= outlined(arm("wm", 29, 21, 30, 27, *hand), "F")
    pixels |= drawn("RwR wRw .wR .R.", hand[0] - 3, hand[1])
    pixels |= face(LANDLORD, 10, 3, talking and frame % 2 == 1, frame == 7)
    if action == "bail":
        pixels |= outlined(moved(bucket(), 8, (26, 22, 16, 13, 13, 16, 22, 26)[frame]), "g")
    return outlined(pixels)


def tide(frame: int, talking: bool) -> Pixels:
    canvas, phase = Canvas(), frame * math.tau / 8
    for lock in range(4):
        x, sway = 27 + lock * 2, 2 * math.sin(phase + lock)
        hair = curve(
            x - 3, 6, x + 7, 12, x - 2 + sway, 22, x + 6 + sway, 32 - lock * 2, width=5, tip=2
        )
        canvas.solid(hair, SEAWATER, 2 + lock % 2 * 0.8)
    gown = poly(19, 20, 29, 20, 27, 29, 33, 40, 43, 51, 5, 51, 15, 40, 21, 29) | oval(24, 51, 21, 4)
    canvas.solid(
        gown, SEAWATER, lambda x, y: 2.5 + 0.7 * math.sin(y / 1.7 + math.sin(x / 3) - phase)
    )
    foam = {(x, y) for x, y in oval(24, 51, 23, 4) if y > 49 + 1.6 * math.sin(x / 2 + phase)}
    canvas.paint(foam, SEAWATER, lambda x, y: 4.2 + noise(x / 2 + frame, y))
    canvas.paint(rect(22, 16, 4, 4) | oval(24, 21, 6, 2), SEAWATER, 4)
    raised = 2 * math.sin(phase) if talking else 0
    pixels = canvas.pixels() | arm("QA", 29, 22, 32, 28, 27, 31, skin="Q")
    pixels |= arm("QA", 19, 22, 15, 28, 11, 23 + raised, skin="Q")
    pixels |= drawn("..L.. mrrrm .mrm. ..m.. ..m..", 8, round(18 + raised))
    pixels |= drawn("w...w .wcw.", 22, 20)
    pixels |= drawn("O.Oa. .OOOk O.OO.", 21 + round(5 * math.sin(phase)), 41)
    head = face(TIDE, 17, 3, talking and frame % 2 == 1, not talking and frame == 7, "Q")
    return outlined(pixels | head, "n")


def wolf(frame: int, action: str) -> Pixels:
    canvas, howling = Canvas(), action == "howl" and 0 < frame < 11
    sag = int(action == "idle" and frame in (3, 4, 5))
    wag = 2 * math.sin(frame * math.tau / 4)
    canvas.solid(curve(15, 40, 6, 48, 4 + wag / 2, 34 + sag * 3, width=4, tip=6), FUR, 3.2, 1)
    for x in (16, 22):
        canvas.solid(
            line(x, 40, x + 1, 46, x - 1, 51, width=3) | rect(x - 2, 51, 6, 2), FUR, 3.2, 1
        )
    coat = oval(19, 31, 8, 11) | poly(11, 32, 18, 40, 9, 48)
    canvas.solid(coat, Material("gpvu", "gpvu"), ball(1.4, 19, 29, 10, 1), 1)
    canvas.solid(oval(23, 30, 4 + howling, 8), LINEN, 2.6, 1)
    pixels = canvas.pixels() | drawn("RR.RR RRWRR R...R", 20, 22) | drawn("k . . k . . k", 24, 27)
    reach = 8 if howling else (0, 3, 5, 2)[frame] if action == "talk" else 0
    pixels |= outlined(
        arm("vp", 16, 26, 17 + reach, 33, 21 + reach * 1.6, 34 - reach, skin="h"), "g"
    )
    if howling:
        return outlined(pixels | drawn(WOLF_HOWLING, 12 + frame % 2, 7))
    talking = action == "talk" and frame % 2 == 1
    art = WOLF if talking else WOLF.replace("=", "d").replace("_", "m")
    return outlined(pixels | face(art, 12, 9 + sag, talking, frame == 7, "h"))


def goose(frame: int, action: str) -> Pixels:
    canvas = Canvas()
    step = (0, 2, 0, -2)[frame % 4] if action == "walk" else 0
    y = 24 if action == "sit" else 19 + abs(step) // 2
    peck = (0, 6, 13, 6)[frame] if action == "idle" else 0
    head_x, head_y = 22 + step // 2 + peck // 4, y - 13 + peck
    body = oval(14, y, 9, 5.5) | poly(2, y - 6, 10, y - 3, 7, y + 3)
    neck = curve(19, y - 1, 24, y - 4, head_x - 3, head_y + 4, head_x, head_y, width=5, tip=3)
    canvas.solid(
        body | neck | oval(head_x + 0.5, head_y, 3, 2.6), LINEN, ball(2.9, 17, y - 6, 14), 1
    )
    canvas.paint(rim(oval(13, y - 1, 6, 3.5), 0, 1) | line(8, y - 1, 11, y - 1), LINEN, 1)
    pixels = canvas.pixels()
    if action != "sit":
        for x in (12 + step, 16 - step):
            pixels = filled(line(14, 22, x, 28, x + 2, 28), "O") | pixels
    beak = "OOaO .... OOR." if action == "talk" and frame else ".... OaOO OOR."
    eye = "h" if action == "sit" and frame > 5 else "k"
    return outlined(pixels | drawn(beak, head_x + 3, head_y - 2) | {(head_x + 1, head_y - 1): eye})


def draw(folder: Folder) -> None:
    actions = {"idle": 8, "talk": 4, "bail": 8}
    folder.sheet(
        "landlord", [[landlord(i, a) for i in range(n)] for a, n in actions.items()], 36, 46
    )
    folder.sheet(
        "tide", [[tide(i, talking) for i in range(8)] for talking in (False, True)], 48, 56
    )
    actions = {"idle": 8, "talk": 4, "howl": 12}
    folder.sheet("wolf", [[wolf(i, a) for i in range(n)] for a, n in actions.items()], 40, 54)
    actions = {"idle": 4, "walk": 4, "talk": 2, "sit": 8}
    folder.sheet("goose", [[goose(i, a) for i in range(n)] for a, n in actions.items()], 32, 30)
