"""Makes the alphabet into a TrueType font."""

import pyclipper
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from letters import LETTERS, width
from paper import ASSETS
from shapes import Outline, box

UNIT, STROKE = 62, 96
# Letters with a round or open side sit closer to their neighbours.
ROUND_LEFT, ROUND_RIGHT = "acdegoqstfvwxyjACGOQTVWY", "bcekoprstfvwxylADFLOPQTVWY"


def bearing(is_round: bool) -> int:
    return 76 if is_round else 104


def glyph(strokes: list[Outline], left: int):
    inked = pyclipper.PyclipperOffset(arc_tolerance=1)
    for stroke in strokes:
        path = [(round(left + x * UNIT), round((10 - y) * UNIT + STROKE / 2)) for x, y in stroke]
        inked.AddPath(path, pyclipper.JT_ROUND, pyclipper.ET_OPENROUND)
    pen = TTGlyphPen(None)
    for contour in inked.Execute(STROKE / 2):
        first, *rest = map(tuple, reversed(contour))
        pen.moveTo(first)
        for point in rest:
            pen.lineTo(point)
        pen.closePath()
    return pen.glyph()


def make() -> None:
    glyphs, advances = {".notdef": glyph([box(0, 0, 5, 10, 0)], 100)}, {".notdef": 510}
    names = {ord(letter): f"uni{ord(letter):04X}" for letter in LETTERS}
    for letter, strokes in LETTERS.items():
        name, left = names[ord(letter)], bearing(letter in ROUND_LEFT)
        glyphs[name] = glyph(strokes, left)
        advances[name] = left + round(width(letter) * UNIT) + bearing(letter in ROUND_RIGHT)
    font = FontBuilder(1000)
    font.updateHead(created=3_800_000_000, modified=3_800_000_000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(names)
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics({name: (advances[name], glyphs[name].xMin) for name in glyphs})
    font.setupHorizontalHeader(ascent=1020, descent=-290)
    font.setupNameTable({"familyName": "Parcel String", "styleName": "Regular"})
    font.setupOS2(usWinAscent=1020, usWinDescent=290, fsType=0)
    font.setupPost()
    font.save(ASSETS / "theme" / "string.ttf")
