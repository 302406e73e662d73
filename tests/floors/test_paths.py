"""Paths, judged against the polygons as they were given, with no help from the clipping."""

import math
import random
from itertools import pairwise

import pytest
from PIL import Image, ImageDraw

from moonkeep.core.errors import GameError
from moonkeep.kinds.kit.floors import clipping, masks
from moonkeep.kinds.kit.floors.floor import Floor

SIZE = 40
# A path may shave a corner by this many pixels.
SHAVE = 1.5


def sides(polygon):
    return pairwise((polygon[-1], *polygon))


def is_inside(polygon, x, y):
    crossed = (
        (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
        for (ax, ay), (bx, by) in sides(polygon)
    )
    return sum(crossed) % 2 == 1


def gap_to(polygon, x, y):
    def gap(a, b):
        side, point = complex(*b) - complex(*a), complex(x, y) - complex(*a)
        return abs(point - side * min(1, max(0, (point / side).real if side else 0)))

    return min(gap(*side) for side in sides(polygon))


def random_polygon(dice, least, most):
    """Half are boxes on a grid, so that they often touch. The rest may cross themselves."""
    if dice.random() < 0.5:
        x, y = (4 * dice.randrange(-1, SIZE // 4 - least // 4) for _ in "xy")
        right, bottom = (at + 4 * dice.randint(least // 4, most // 4) for at in (x, y))
        return (x, y), (right, y), (right, bottom), (x, bottom)
    x, y = (dice.randint(least // 2, SIZE - least // 2) for _ in "xy")
    angles = sorted(dice.uniform(0, math.tau) for _ in range(dice.randint(3, 9)))
    reaches = [(angle, dice.uniform(least, most) / 2) for angle in angles]
    return tuple((round(x + r * math.cos(a)), round(y + r * math.sin(a))) for a, r in reaches)


def samples_near(polygons, x, y):
    """One point between each two edges along lines across and down, so that no sliver is missed."""
    yield x + 0.01, y + 0.003
    for offset in (0.003, 0.5, -0.5, 1.01, -1.01, 1.49, -1.49):
        for order in (1, -1):
            along, level = (x, y)[::order][0], (x, y)[::order][1] + offset
            edges = ((a[::order], b[::order]) for each in polygons for a, b in sides(each))
            cuts = {
                round(au + (level - av) * (bu - au) / (bv - av), 9)
                for (au, av), (bu, bv) in edges
                if (av > level) != (bv > level)
            }
            near = [cut for cut in cuts if abs(cut - along) < SHAVE]
            for first, last in pairwise(sorted([along - SHAVE, *near, along + SHAVE])):
                yield ((first + last) / 2, level)[::order]


def flood(cells, start):
    steps, queue = {start: 0}, [start]
    for x, y in queue:
        for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if cell in cells and cell not in steps:
                steps[cell] = steps[x, y] + 1
                queue.append(cell)
    return steps


def points_along(path):
    for a, b in pairwise(path):
        count = math.ceil(math.dist(a, b)) + 1
        for step in range(count + 1):
            yield a[0] + (b[0] - a[0]) * step / count, a[1] + (b[1] - a[1]) * step / count


def try_a_floor(seed):
    """Returns how many of its paths had to bend."""
    dice = random.Random(seed)
    islands = tuple(
        (random_polygon(dice, 24, 48), *(random_polygon(dice, 4, 16) for _ in range(3)))
        for _ in range(dice.randint(1, 2))
    )
    obstacles = [random_polygon(dice, 4, 14) for _ in range(dice.randint(0, 6))]
    polygons = [*obstacles, *(polygon for island in islands for polygon in island)]

    def is_floor(x, y):
        return not any(is_inside(obstacle, x, y) for obstacle in obstacles) and any(
            is_inside(outline, x, y) and not any(is_inside(hole, x, y) for hole in holes)
            for outline, *holes in islands
        )

    def is_by_the_floor(x, y):
        return any(is_floor(*point) for point in samples_near(polygons, x, y))

    grid = ((x, y) for x in range(SIZE) for y in range(SIZE) if is_floor(x, y))
    # A step between two cells that are this far from every edge cannot cross one.
    cells = [cell for cell in grid if all(gap_to(polygon, *cell) > 1 for polygon in polygons)]
    floor, bent = Floor(clipping.union(islands), obstacles), 0
    for start in dice.sample(cells, min(3, len(cells))):
        steps = flood(set(cells), start)
        anywhere = [(dice.randint(-5, SIZE + 5), dice.randint(-5, SIZE + 5)) for _ in range(3)]
        for goal in dice.choices(cells, k=5) + anywhere:
            path, is_cut_off = floor.route(start, goal)
            assert all(is_by_the_floor(*point) for point in points_along(path)), (seed, path)
            if goal in steps:
                assert (path[0], path[-1], is_cut_off) == (start, goal, False), (seed, path)
                assert sum(math.dist(*leg) for leg in pairwise(path)) <= steps[goal] + 1e-6
            bent += len(path) > 2
    return bent


@pytest.mark.parametrize(
    # The first has a hole whose edge a line grazes. In the second, Clipper leaves a seam.
    "seeds",
    [(221, 278, *range(12)), pytest.param(range(12, 350), marks=pytest.mark.slow)],
)
def test_a_path_stays_on_the_floor_and_is_found_whenever_a_flood_fill_finds_one(seeds):
    assert sum(map(try_a_floor, seeds)) > 2 * len(seeds)


def test_a_mask_is_followed_to_within_a_pixel_and_a_thin_line_is_a_wall():
    mask = Image.new("RGBA", (200, 100))
    pen = ImageDraw.Draw(mask)
    pen.ellipse((0, 0, 199, 99), "blue")
    pen.ellipse((50, 25, 100, 75), "black")
    pen.line((150, 0, 150, 99), "black")
    shape = masks.trace(mask, "floor.png")
    assert sorted(map(len, shape)) == [1, 2]
    assert sum(len(polygon) for island in shape for polygon in island) < 120
    path, is_cut_off = Floor(shape).route((20, 50), (180, 50))
    assert (path[-1], is_cut_off) == ((149, 50), True)
    assert min(math.dist(point, (75, 50)) for point in points_along(path)) > 24


def test_a_mask_that_is_noise_is_refused():
    noise = Image.frombytes("1", (400, 400), random.Random(1).randbytes(20_000))
    with pytest.raises(GameError, match="too speckled"):
        masks.trace(noise.convert("RGBA"), "floor.png")
