"""What the outdoor pictures share: sky, hills, plants, the far-off Keep and the moon."""

import math

from canvas import Canvas, Pixels, drawn
from palette import AFTERGLOW, FOLIAGE, GRASS, LAMP, MOONLIGHT, SKY, Material
from shapes import Shape, below, curve, line, oval, poly, rect, rim, shift, union
from textures import ball, billow, chance, noise, scatter

CRATERS = (
    (-0.42, -0.22, 0.25),
    (0.3, -0.5, 0.15),
    (0.42, 0.2, 0.2),
    (-0.1, 0.55, 0.16),
    (0.05, -0.02, 0.09),
    (-0.6, 0.36, 0.09),
)


def stars(canvas: Canvas, width: int, height: int) -> None:
    for x, y in scatter(width * height // 110, 0, 0, width, height):
        brightness = chance(x, y) ** 3 * (1.1 - y / height)
        if brightness > 0.72:
            canvas.stamp(drawn(".s. scs .s.", x, y))
        elif brightness > 0.01:
            canvas.paint({(x, y)}, SKY, round(4 + brightness * 5))


def night_sky(canvas: Canvas, width: int, horizon: int, sunset_x: int, glow: float = 4) -> None:
    """The last of the sunset, under the Milky Way."""

    def level(x: int, y: int) -> float:
        height = min(1, y / horizon)
        sunset = math.exp(-(((x - sunset_x) / 170) ** 2))
        band = math.exp(-(((y - 62 + x % 400 * 0.3 + 9 * noise(x / 30)) / 17) ** 2))
        milk = band * (0.9 + 0.9 * billow(x / 14, y / 9)) * (1 - height * 0.7)
        return 1.1 + 1.6 * height + glow * math.pow(height, 3.5) * (0.3 + 0.7 * sunset) + milk

    canvas.paint(rect(0, 0, width, 180), AFTERGLOW, level)
    stars(canvas, width, horizon)


def moonlit_sky(canvas: Canvas, moon_x: int, moon_y: int) -> None:
    def level(x: int, y: int) -> float:
        return 1.5 + y / 70 + 4.6 * math.exp(-math.hypot(x - moon_x, y - moon_y) / 46)

    canvas.paint(rect(0, 0, 320, 180), SKY, level)
    stars(canvas, 320, 80)


def cloud(canvas: Canvas, x: int, y: int, width: int, level: int, moonlit: bool = False) -> None:
    """A long cloud, edged with light from the moon above or the sunset below."""
    shape = oval(x, y, width / 2, 2) | oval(x + width / 5, y + 3, width / 3, 1.3)
    for i, _ in scatter(width // 7, x - width // 3, y, width * 2 // 3, 1):
        size = (2.5 + 5 * chance(i, y)) * (1 - abs(i - x) / width * 1.6)
        shape |= {p for p in oval(i, y, size * 2, size) if p[1] <= y}
    side = -1 if moonlit else 1
    canvas.paint(shape, SKY if moonlit else AFTERGLOW, level)
    canvas.shade(rim(shape, 0, side * 3), 0.6)
    canvas.shade(rim(shape, 0, side), 1.4)


def ridge(canvas: Canvas, width: int, y: int, height: float, level: float, pines: int = 0) -> None:
    def skyline(x: int) -> float:
        return y + height * billow(x / 60, 0, y)

    shape = below(skyline, 0, width, 180)
    for x, _ in scatter(pines, 0, y, width, 1):
        foot, size = skyline(x) + 1, 3 + 6 * chance(x)
        shape |= poly(x - size / 3, foot, x + 0.5, foot - size, x + 1 + size / 3, foot)
    canvas.paint(shape, SKY, lambda i, j: level + min(1, max(0, j - skyline(i) - 3) / 12))


def sea(canvas: Canvas, shape: Shape, glint_x: int, material: Material, shine: float) -> None:
    """Waves that grow towards the viewer, with a path of light across them."""
    horizon = min(y for _, y in shape)

    def level(x: int, y: int) -> float:
        near = y - horizon
        wave = noise(x / (4 + near / 4) + y * 7, y)
        path = math.exp(-(((x - glint_x) / (26 + near * 0.8)) ** 2))
        return round(3.3 - near / 34 + 0.7 * wave + shine * path * (0.6 + 0.5 * wave))

    canvas.paint(shape, material, level)


def cloud_bank(
    canvas: Canvas, x: int, y: int, width: int, level: float, material: Material, side: int
) -> None:
    """Heaped cloud standing on y, lit from one `side`."""
    for tier in (2, 1, 0):
        span = width * (4 - tier) // 4
        for i, j in scatter(span // 7, x - span // 2, y - tier * width // 16, span, 5):
            size = (0.05 + 0.06 * chance(i, j)) * width * (1 - abs(i - x) / width)
            puff = {p for p in oval(i, j, size * 1.4, size) if p[1] < y + 3 + noise(p[0] / 14) * 2}
            canvas.paint(puff, material, level + tier * 0.3)
            canvas.shade(rim(puff, side * 2, -3), 0.5)
            canvas.shade(rim(puff, side, -1), 0.6)


def backlight(canvas: Canvas, shape: Shape, dx: int, dy: int) -> None:
    """Catch the sunset on one edge of a shape."""
    canvas.paint(rim(shape, dx, dy), AFTERGLOW, lambda x, y: round(4.8 + 0.8 * noise(x / 3, y / 5)))


def foliage(canvas: Canvas, x: int, y: int, rx: int, ry: int, level: float, side: int = -1) -> None:
    """A mass of leaves, built from ragged clumps, the low ones in shadow."""
    spots = scatter(rx * ry // 9, x - rx, y - ry, rx * 2, ry * 2)
    for i, j in sorted(set(spots) & oval(x, y, rx, ry), key=lambda p: (-p[1], p[0])):
        size = 4 + 3 * chance(i, j)
        clump = {
            (u, v)
            for u, v in oval(i, j, size + 3, size + 1)
            if math.hypot((u - i) / 1.3, v - j) < size * (0.8 + 0.4 * noise(u / 1.6, v / 1.3))
        }
        canvas.paint(clump, FOLIAGE, ball(level - 0.6 * (j - y) / ry, i, j, size * 1.2, side))
        canvas.shade(clump, lambda u, v: 0.45 * noise(u / 1.5, v / 1.2, 5))


def tuft(canvas: Canvas, x: int, y: int, height: float, level: float) -> None:
    for blade in range(-2, 3):
        tall = height * (0.5 + 0.5 * chance(x, y, blade))
        lean = blade * height / 7 + height / 8
        leaf = curve(x + blade, y, x + blade, y - tall * 0.7, x + blade + lean, y - tall)
        canvas.paint(leaf, GRASS, level + 0.5 * (blade % 2))


def meadow(canvas: Canvas, shape: Shape, level: float) -> None:
    canvas.paint(
        shape, GRASS, lambda x, y: level + 0.5 * billow(x / 26, y / 5) + 0.35 * noise(x, y / 2.5)
    )
    for x, y in sorted(rim(shape, 0, -1)):
        if chance(x, y) < 0.5:
            canvas.paint(line(x, y, x, y - 3 * chance(y, x)), GRASS, level + 0.4)
    for x, y in sorted(shape):
        if chance(x, y, 4) < 0.006:
            tuft(canvas, x, y, 3 + (y - 110) / 16, level + (0.7 if x % 2 else -1))


def undergrowth(canvas: Canvas, left: int, right: int, height: int) -> None:
    """Tall grass in silhouette, along the bottom of the picture."""
    for x in range(left, right, 3):
        swell = math.sin(math.pi * (x - left) / (right - left))
        tuft(canvas, x, 181, 8 + height * swell * (0.5 + 0.5 * chance(x)), 0.4 + x % 2)


def far_keep(canvas: Canvas, x: int, y: int, level: float) -> None:
    """The Keep on the skyline, with its foot at (x, y)."""
    walls = poly(x - 7, y, x - 5, y - 30, x + 5, y - 30, x + 7, y) | rect(x - 7, y - 33, 14, 4)
    walls |= union(rect(x + i, y - 35, 2, 2) for i in (-1, 2, 5))
    walls |= rect(x - 8, y - 39, 5, 8) | poly(x - 10, y - 39, x - 5.5, y - 48, x - 1, y - 39)
    walls |= line(x + 5, y - 33, x + 5, y - 46) | line(x + 9, y - 42, x - 1, y - 50)
    canvas.paint(walls, SKY, level)
    canvas.paint(rect(x - 1, y - 24, 2, 3) | rect(x + 1, y - 13, 1, 2), LAMP, 5)


def far_village(canvas: Canvas, x: int, y: int, width: int, level: float) -> None:
    for i, j in sorted(scatter(width // 6, x, y, width, 7), key=lambda p: p[1]):
        canvas.paint(rect(i, j, 7, 5), SKY, level)
        roof = poly(i - 1, j, i + 2, j - 3, i + 5, j - 3, i + 8, j)
        canvas.paint(roof, AFTERGLOW, level + 1)
        canvas.shade(rim(roof, 0, -1), 2)
        canvas.paint(rect(i + 1 + j % 4, j + 1, 1 + i % 2, 2), LAMP, 4 + i % 2)


def moon(x: float, y: float, radius: float, lit: bool = True, spin: float = 0) -> Pixels:
    canvas, disc = Canvas(), oval(x, y, radius)
    material = MOONLIGHT if lit else SKY
    canvas.paint(disc, material, ball(4.4 if lit else 5.9, x, y, radius))
    for u, v, size in CRATERS:
        turned = complex(u, v) * complex(math.cos(spin), math.sin(spin)) * radius
        crater = oval(x + turned.real, y + turned.imag, max(1, size * radius)) & disc
        canvas.paint(crater, material, 3 if lit else 5)
        if size * radius > 2:
            canvas.paint(rim(crater, -1, -1), material, 2 if lit else 4)
            canvas.paint(shift(rim(crater, 1, 1), 1, 1) & disc, material, 5 if lit else 6)
    if radius > 20:
        canvas.shade(disc, lambda i, j: -0.9 * (billow(i / 9, j / 7, 2) > 0.3))
    return canvas.pixels()
