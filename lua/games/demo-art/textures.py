"""Textures give each pixel a level on its material's ramp."""

import math
from collections.abc import Callable
from functools import cache

Texture = Callable[[int, int], float]
Cell = tuple[int, int]


def chance(a: int, b: int = 0, c: int = 0) -> float:
    """A fixed number from 0 to 1 for each argument: randomness that never depends on order."""
    n = (a * 374761393 + b * 668265263 + c * 2246822519 + 12345) & 0xFFFFFFFF
    n = ((n ^ (n >> 13)) * 1274126177) & 0xFFFFFFFF
    n = ((n ^ (n >> 16)) * 2654435761) & 0xFFFFFFFF
    return (n ^ (n >> 15)) / 2**32


def scatter(count: int, x: int, y: int, width: int, height: int) -> list[Cell]:
    seed = x * 7 + y * 131 + count
    return [
        (x + int(chance(i, seed, 1) * width), y + int(chance(i, seed, 2) * height))
        for i in range(count)
    ]


def noise(x: float, y: float = 0, seed: int = 0) -> float:
    """Smooth noise from -1 to 1."""
    i, j = math.floor(x), math.floor(y)
    u, v = (t * t * (3 - 2 * t) for t in (x - i, y - j))
    top = chance(i, j, seed) * (1 - u) + chance(i + 1, j, seed) * u
    bottom = chance(i, j + 1, seed) * (1 - u) + chance(i + 1, j + 1, seed) * u
    return 2 * (top * (1 - v) + bottom * v) - 1


def billow(x: float, y: float = 0, seed: int = 0) -> float:
    return sum(noise(x * n, y * n, seed + n) / n for n in (1, 2, 4)) / 1.4


def mottled(level: float, amount: float = 0.5, across: float = 5, down: float = 3) -> Texture:
    return lambda x, y: level + amount * billow(x / across, y / down)


def jointed(cell_at: Callable[[int, int], Cell], level: float, variety: float = 0.7) -> Texture:
    """Blocks of any shape: each has its own tone, a bright top edge and a dark joint."""
    cell_at = cache(cell_at)

    def texture(x: int, y: int) -> float:
        cell = cell_at(x, y)
        if cell != cell_at(x, y + 1) or cell != cell_at(x + 1, y):
            return level - 0.9 + 0.4 * noise(x / 7, y / 7)
        edge = 0.5 if cell != cell_at(x, y - 1) else 0
        return level + edge + variety * (chance(*cell) - 0.5) + 0.22 * noise(x / 3, y / 2)

    return texture


def _course(u: float, v: float) -> Cell:
    row = math.floor(v)
    return math.floor(u + row * 0.5 + 0.3 * noise(u, row * 3)), row


def masonry(
    level: float, width: float = 12, height: float = 6, sag: Texture | None = None
) -> Texture:
    return jointed(lambda x, y: _course(x / width, (y - (sag(x, y) if sag else 0)) / height), level)


def tower(level: float, centre: int, radius: int, course: int = 6) -> Texture:
    """Masonry wrapped round a cylinder that is brighter on its right."""

    def angle(x: int) -> float:
        return math.asin(max(-1, min(1, (x - centre) / radius)))

    blocks = jointed(
        lambda x, y: _course(angle(x) * radius / course / 2, (y + 3 * math.cos(angle(x))) / course),
        level,
    )
    return lambda x, y: blocks(x, y) + 0.7 * math.sin(angle(x) * 1.3)


def flagstones(level: float, centre: int, horizon: int, width: float, depth: float) -> Texture:
    """A floor in perspective. Stones have this size 60 pixels below the horizon."""

    def cell_at(x: int, y: int) -> Cell:
        distance = 60 / max(1, y - horizon)
        return _course((x - centre) * distance / width, 60 * distance / depth)

    return jointed(cell_at, level)


def cobbles(level: float, width: float = 9, height: float = 4.5) -> Texture:
    def cell_at(x: int, y: int) -> Cell:
        u, v = x / width, y / height
        near: list[Cell] = [(int(u) + i, int(v) + j) for i in (-1, 0, 1) for j in (-1, 0, 1)]
        return min(
            near,
            key=lambda c: math.hypot(
                c[0] + c[1] % 2 / 2 + 0.6 * chance(*c) - u,
                c[1] + 0.3 + 0.4 * chance(c[1], c[0]) - v,
            ),
        )

    return jointed(cell_at, level)


def boards(level: float, width: int = 6) -> Texture:
    planks = jointed(lambda x, _: (x // width, 0), level)
    return lambda x, y: planks(x, y) + 0.35 * noise(x, y / 9)


def shingles(level: float) -> Texture:
    def cell_at(x: int, y: int) -> Cell:
        row = y // 4
        if y % 4 == 3 and (x + row * 3) % 6 in (0, 5):
            row += 1
        return (x + row * 3) // 6, row

    return jointed(cell_at, level, 1.1)


def ball(level: float, x: float, y: float, radius: float, side: int = -1) -> Texture:
    """Roundness, lit from above and from the left (-1) or right (1)."""
    return lambda i, j: (
        level + 1.1 - 1.5 * math.hypot((i - x) / radius - side * 0.4, (j - y) / radius + 0.45)
    )
