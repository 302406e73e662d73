"""Small things, and their 20 by 20 icons."""

from canvas import Canvas, Folder, Pixels, drawn, filled, moved, outlined
from effects import star
from palette import BRASS, CLOTH, IRON, SKY, TIMBER, Material
from scenery import moon
from shapes import curve, line, oval, poly, rect
from textures import ball, boards

RIND = Material("ztayc", "ztayc")
SILVER = Material("dshmw", "dshmw")

TEAPOT = """
    .......ww.......
    .....mwwwmh.....
    w...mwwwwmmh.mm.
    mw.mwwwwwmmhh..h
    .mwmwSwSwSmhh..h
    .mmmSwSwSmShh..h
    ..mmwwwwmmmhhhh.
    ...hmmmmmmhhs...
    ....hhhhhhss....
"""
COSY = """
    .......cy.......
    ......cyya......
    .......aa.......
    .....RORRRW.....
    ....ROORRRRW....
    ...cwcwcwfcfe...
    ...AQAAAASASS...
    ..ROORRRRRRRWW..
    ..RORcRRcRRfWW..
    ..ROcRccRcfRfW..
    ..AQAAAAAASASS..
    ..cwcwcwcfcfee..
    ..RORRRRRRRRWW..
"""
PAINT = """
    .........ot.
    ........ot..
    .......ot...
    ..mwwwhhmm..
    .hwwwwwwwmh.
    .shwmmwhhsd.
    .sSwSSmSSid.
    .sSmSccSSid.
    .sSSccSSSid.
    .sSSSccSSid.
    .shhhhsssdd.
"""
LOGBOOK = """
    ..................w.
    .................wm.
    ...ccccc..ccccf.wm..
    ..cczzzccfczzzcfm...
    ..cccccccecccccfk...
    .cczzzzcceczzzccf...
    .ccccccccecccccff...
    WRRRRRRRRWRRRRRRWW..
"""


def handle() -> Pixels:
    canvas = Canvas()
    canvas.solid(line(4, 15, 9, 15, 10, 5, 13, 5, width=3), IRON, 6)
    canvas.solid(rect(2, 13, 4, 5), BRASS, 5)
    canvas.solid(line(13, 5, 17, 5, width=4), CLOTH, 4.4)
    return canvas.pixels()


def bucket() -> Pixels:
    canvas = Canvas()
    canvas.paint(curve(3, 8, 3, -1, 16, -1, 16, 8), IRON, 6)
    body = poly(3, 8, 17, 8, 15, 19, 5, 19)
    canvas.solid(body, TIMBER, boards(4.6, 3))
    canvas.paint(body & (rect(0, 12, 20, 1) | rect(0, 16, 20, 1)), IRON, 5)
    canvas.paint(oval(10, 8, 7.4, 2.6), TIMBER, 6)
    canvas.paint(oval(10, 8, 6, 1.5), TIMBER, 1)
    return canvas.pixels()


def banana(skin: Material) -> Pixels:
    canvas = Canvas()
    canvas.solid(oval(10, 10, 8.5) - oval(6.5, 7, 8), skin, ball(3.2, 14, 13, 9))
    return canvas.pixels() | drawn("bo. .ob", 11, 1) | drawn("b", 2, 14)


def cheese(radius: int) -> Pixels:
    canvas, centre = Canvas(), radius + 1
    canvas.solid(oval(centre, centre, radius), RIND, ball(3.3, centre, centre, radius))
    for x, y, size in (
        (-0.4, -0.2, 0.2),
        (0.3, -0.45, 0.14),
        (0.35, 0.25, 0.22),
        (-0.2, 0.5, 0.14),
    ):
        canvas.solid(oval(centre + x * radius, centre + y * radius, size * radius), RIND, 1.6, 1)
    return canvas.pixels()


def draw(folder: Folder) -> None:
    icons = {
        "handle": handle(),
        "bucket": bucket(),
        "banana": banana(RIND),
        "crescent": banana(SILVER),
        "cheese": cheese(9),
        "moon": moon(10, 10, 9, lit=False),
        "moon_lit": moon(10, 10, 9),
        "cosy": drawn(COSY, 2, 4),
        "star": star(10, 10, 9),
    }
    for name, icon in icons.items():
        folder.picture(f"icon_{name}", outlined(icon), 20, 20)
    for name, art in (("teapot", TEAPOT), ("cosy", COSY), ("paint", PAINT), ("logbook", LOGBOOK)):
        rows = art.split()
        folder.picture(name, outlined(drawn(art, 1, 1), "g"), len(rows[0]) + 2, len(rows) + 2)
    folder.picture("cheese", outlined(cheese(11), "g"), 24, 24)
    folder.picture("moon", outlined(moon(13, 13, 12, lit=False)), 26, 26)
    thread = filled(line(12, 0, 12, 6), SKY.cool[6])
    folder.picture("crescent", thread | outlined(moved(banana(SILVER), 0, 5), "d"), 24, 25)
