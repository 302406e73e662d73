"""Doors, windows, lanterns and other joinery that several rooms use."""

import math

from canvas import Canvas, drawn, outlined
from palette import BRASS, IRON, LAMP, STONE, WOOD, Material
from shapes import Shape, arch, halo, line, oval, rect, rim
from textures import ball, boards, jointed, mottled


def beam(canvas: Canvas, *points: float, width: float = 4, level: float = 2.6) -> None:
    canvas.raised(line(*points, width=width), WOOD, mottled(level, 0.6, 3, 3))


def archway(canvas: Canvas, x: int, y: int, width: int, height: int, level: float = 3.4) -> Shape:
    """A ring of dressed stones. Returns the opening, painted dark."""
    opening = arch(x, y, width, height)
    centre_x, spring = x + width / 2, y + width // 2

    def stone_at(i: int, j: int) -> tuple[int, int]:
        if j > spring:
            return i < centre_x, (j - spring) // 7 + 20
        return 2, int(math.atan2(spring - j, i - centre_x) * 2.9)

    canvas.raised(arch(x - 5, y - 5, width + 10, height + 5), STONE, jointed(stone_at, level))
    canvas.paint(opening, STONE, -1.5)
    return opening


def door(canvas: Canvas, x: int, y: int, width: int, height: int) -> None:
    opening = archway(canvas, x, y, width, height)
    canvas.paint(opening, WOOD, boards(3.1, 5))
    canvas.shade(rim(opening, 0, -3) | rim(opening, -2, 0), -1.5)
    for strap in (y + height // 3, y + height - 11):
        canvas.raised(rect(x, strap, width - 7, 2), IRON, 1.4)
        canvas.paint({(i, strap) for i in range(x + 2, x + width - 7, 5)}, IRON, 4)
    ring = (x + width - 6, y + height * 0.6)
    canvas.paint(oval(*ring, 2.6) - oval(*ring, 1.2), BRASS, 5)


def lit_window(canvas: Canvas, x: int, y: int, width: int, height: int) -> None:
    glass = rect(x, y, width, height)
    canvas.raised(rect(x - 2, y - 2, width + 4, height + 4), WOOD, 2)
    canvas.paint(glass, LAMP, ball(5, x + width / 2, y + height, height))
    bars = {(i, j) for i, j in glass if (i - x) % 6 == 5 or (j - y) % 7 == 6}
    canvas.paint(bars, LAMP, 1)
    canvas.raised(rect(x - 3, y + height + 1, width + 6, 2), WOOD, 3.4)


def lantern(canvas: Canvas, x: int, y: int, chain: int = 4) -> None:
    """A lantern whose flame is at (x, y)."""
    canvas.paint(line(x, y - 6 - chain, x, y - 6), IRON, 0.5)
    for reach in (13, 8):
        canvas.shade(oval(x + 0.5, y, reach), 0.45)
    art = "..ggg.. .gbobg. gggaggg .aycya. .ycwcy. .ycwcy. .aycya. .gtatg. ..ggg.."
    canvas.stamp(drawn(art, x - 3, y - 5))


def barrel(canvas: Canvas, x: int, y: int, width: int, height: int, level: float) -> None:
    """A barrel whose top left is (x, y)."""
    centre = x + width / 2
    body = oval(centre, y + height / 2, width / 2, height * 0.85) & rect(x, y, width, height)
    staves = boards(level, 4)
    canvas.shade(halo(body), -1)
    canvas.paint(body, WOOD, lambda i, j: staves(i, j) + 0.6 - 3 * abs(i - centre) / width)
    for hoop in (y + height // 5, y + height * 3 // 4):
        canvas.solid(rect(x, hoop, width, 2) & body, IRON, level - 0.8)
    canvas.solid(oval(centre, y, width * 0.4, 2.5), WOOD, level + 0.3)


def bottle(canvas: Canvas, x: int, y: int, height: int, ramp: str) -> None:
    """A bottle standing at (x, y), in the three colours of `ramp`."""
    glass = rect(x, y - height + 3, 4, height - 3) | rect(x + 1, y - height, 2, 3)
    piece = Canvas()
    piece.paint(glass, Material(ramp), lambda i, _: 0 if i > x + 2 else 1)
    piece.paint(line(x + 1, y - height + 4, x + 1, y - 3), Material(ramp), 2)
    piece.paint(rect(x + 1, y - height, 2, 1), LAMP, 3)
    canvas.stamp(outlined(piece.pixels(), "g"))


def shelf(canvas: Canvas, x: int, y: int, width: int) -> None:
    canvas.shade(rect(x + 1, y + 3, width, 3), -0.9)
    canvas.raised(rect(x, y, width, 3), WOOD, 3.4)
    for bracket in (x + 4, x + width - 6):
        canvas.solid(rect(bracket, y + 3, 2, 4), WOOD, 2.2)
