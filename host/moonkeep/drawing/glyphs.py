"""Pictures of single glyphs. Pillow draws characters only, so HarfBuzz makes these."""

from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb  # type: ignore[import-untyped]
from PIL import Image

from moonkeep.drawing import fonts

PHASES = 4
"""How many places within a pixel a glyph may start at."""
LARGEST_HINTED = 32


class Ink(NamedTuple):
    """A mask, or an emoji's own colours, and its corner from the glyph's origin."""

    picture: Image.Image
    left: int
    top: int


@lru_cache(maxsize=4096)
def ink_of(face: Path, glyph: int, scale: float, phase: int) -> Ink | None:
    """`scale` is in pixels to a unit of the face's. None for a blank."""
    font = fonts.outlines(face)
    if font.face.has_color_png and (png := font.get_glyph_color_png(glyph).data):
        return _bitmap(png, font.get_glyph_extents(glyph), scale)
    if font.face.glyph_has_color_paint(glyph) or font.face.get_glyph_color_layers(glyph):
        painter = hb.RasterPaint()
        painter.transform = (scale, 0, 0, scale, 0, 0)
        painter.set_glyph_extents(font.get_glyph_extents(glyph))
        painter.paint_glyph(font, glyph)
        return _ink(painter.render(), "RGBA", "BGRa")
    pen = hb.RasterDraw()
    pen.transform = (scale, 0, 0, _hinted(font, scale), phase / PHASES, 0)
    pen.draw_glyph(font, glyph)
    return _ink(pen.render(), "L", "L")


def _hinted(font: hb.Font, scale: float) -> float:
    """The height at which small letters end on a whole pixel, which keeps them sharp."""
    x = font.get_nominal_glyph(ord("x"))
    height = font.get_glyph_extents(x).y_bearing * scale if x else 0
    if height < 1 or scale * font.face.upem > LARGEST_HINTED or font.get_nominal_glyph(ord("国")):
        return scale
    return scale * round(height) / height


def _ink(image: hb.RasterImage | None, mode: str, stored_as: str) -> Ink | None:
    if image is None or not (box := image.extents).width or not box.height:
        return None
    size, bottom_up = (box.width, box.height), -1
    picture = Image.frombytes(mode, size, image.buffer, "raw", stored_as, box.stride, bottom_up)
    return Ink(picture, box.x_origin, -box.y_origin - box.height)


def _bitmap(png: bytes, box: hb.GlyphExtents, scale: float) -> Ink:
    size = max(1, round(box.width * scale)), max(1, round(-box.height * scale))
    picture = Image.open(BytesIO(png)).convert("RGBA").resize(size, Image.Resampling.LANCZOS)
    return Ink(picture, round(box.x_bearing * scale), -round(box.y_bearing * scale))
