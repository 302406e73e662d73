"""Small looping animations: flames, stars, water and wildlife."""

import math

from canvas import Canvas, Folder, Pixels, drawn, filled, outlined
from palette import FLAME, LAMP
from shapes import curve, line, oval, poly
from textures import chance, scatter

CAT = """
    .O...O.....
    .OO.OR.....
    .OOOOR.....
    .lkOlk.....
    .OfefR.....
    ..ffORR....
    ..fOOOWR...
    ..fOORROR..
    ..OOOOOWR..
    ..OROORRR..
    .ffRffRRW..
"""


def star(x: float, y: float, radius: float, spin: float = 0) -> Pixels:
    corners: list[float] = []
    for i in range(10):
        reach, angle = radius * (0.5 if i % 2 else 1), spin + i * math.tau / 10
        corners += (x + reach * math.sin(angle), y - reach * math.cos(angle))
    canvas = Canvas()
    canvas.paint(poly(*corners), LAMP, lambda i, j: 7.4 - 3.4 * math.hypot(i - x, j - y) / radius)
    return canvas.pixels()


def shining(x: float, y: float, radius: float, frame: int, spin: float = 0) -> Pixels:
    glow = {(i, j) for i, j in oval(x, y, radius + 2 + frame % 2) if i % 2 and (i // 2 + j) % 2}
    return filled(glow, "t") | star(x, y, radius, spin)


def falling(frame: int) -> Pixels:
    y = 20 + 112 * (frame / 9) ** 2
    sparks = {
        p: "ayc"[p[1] % 3] for p in scatter(frame * 2, 16, round(y) - frame * 5, 8, frame * 5)
    }
    return sparks | shining(20, y, 6 + frame / 5, frame, frame * 0.7)


def fire(frame: int) -> Pixels:
    canvas, phase = Canvas(), frame * math.tau / 6
    for size, level in ((1, 2.4), (0.75, 3.8), (0.45, 5.4)):
        for x, height in ((5, 10), (11, 16), (17, 11)):
            top = 17 - size * (height + 2.5 * math.sin(phase + x))
            sway = 2 * math.sin(phase + x * 2)
            tongue = curve(x, 16, x - sway, 12, x + sway, top, width=8 * size, tip=1)
            canvas.paint(tongue, FLAME, level)
    return canvas.pixels() | filled(
        line(3, 17, 12, 16, width=2) | line(13, 17, 19, 16, width=2), "b"
    )


def smoke(frame: int) -> Pixels:
    pixels: Pixels = {}
    for puff in range(4):
        age = (puff + frame / 8) / 4
        shape = oval(13 + 9 * age**2 + 2 * math.sin(age * 8), 31 - 27 * age, 2 + 3 * age)
        thin = {(x, y) for x, y in shape if age < 0.3 or ((x + y) % 2 and (age < 0.7 or y % 2))}
        pixels |= filled(thin, "d")
    return pixels


def twinkle(frame: int) -> Pixels:
    shapes = ("... .s.", "... .m.", ".s. sws .s.", "... .h.", "", "", "", "")
    pixels: Pixels = {}
    for i, (x, y) in enumerate(scatter(12, 0, 0, 116, 46)):
        pixels |= drawn(shapes[(frame + i * 3) % 8], x, y)
    return pixels


def ripples(frame: int) -> Pixels:
    pixels: Pixels = {}
    for i, (x, y) in enumerate(scatter(16, 6, 1, 106, 22)):
        age = (frame + i * 3) % 8
        if length := (1, 2, 3, 3, 2, 1, 0, 0)[age]:
            pixels |= filled(
                line(x - length + age // 2, y, x + length + age // 2, y), "dsh"[length - 1]
            )
    return pixels


def fireflies(frame: int) -> Pixels:
    pixels: Pixels = {}
    for i, (x, y) in enumerate(scatter(9, 8, 6, 104, 48)):
        phase = (frame / 16 + chance(i)) * math.tau
        brightness = math.sin(phase + i)
        art = ".M. McM .M." if brightness > 0.6 else "... .l." if brightness > -0.3 else ""
        pixels |= drawn(art, round(x + 5 * math.cos(phase)), round(y + 2 * math.sin(phase * 2)))
    return pixels


def cat(frame: int) -> Pixels:
    swing = 3 * math.sin(frame * math.tau / 6)
    tail = curve(12, 15, 17, 16, 15 + swing, 8, width=2)
    return outlined(filled(tail, "R") | drawn(CAT, 3, 6))


def fish(frame: int) -> Pixels:
    if frame > 5:
        size = (frame - 4) * 1.5
        return filled(oval(23, 19, size, size / 3) - oval(23, 19, size - 1.5, size / 3 - 0.7), "h")
    x, y = 6 + frame * 3.4, 18 - 13 * math.sin(frame * math.pi / 5)
    tilt = 2.5 * math.cos(frame * math.pi / 5)
    tail = line(x - 4, y + tilt - 1, x - 4, y + tilt + 2)
    return filled(tail, "s") | filled(line(x + 2, y - tilt, x - 3, y + tilt, width=3, tip=1), "m")


def draw(folder: Folder) -> None:
    for loop, frames, width, height in (
        (fire, 6, 22, 18),
        (smoke, 8, 28, 32),
        (twinkle, 8, 120, 50),
        (ripples, 8, 120, 24),
        (fireflies, 16, 120, 60),
    ):
        folder.sheet(loop.__name__, [[loop(i) for i in range(frames)]], width, height)
    folder.sheet("star", [[shining(12, 14, 8, i) for i in range(4)]], 24, 24)
    wobble = [shining(20, 20, 6, i, tilt) for i, tilt in enumerate((0, 0.3, 0, -0.3))]
    hanging = [filled(line(20, 0, 20, 14), "d") | frame for frame in wobble]
    folder.sheet("loose_star", [hanging, [falling(i) for i in range(10)]], 40, 140)
    folder.sheet("cat", [[cat(0)], [cat(i) for i in range(6)]], 20, 18)
    folder.sheet("fish", [[{}], [fish(i) for i in range(10)]], 32, 22)
