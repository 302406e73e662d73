"""Paths over a floor with 50 obstacles and 400 corners, and the cost of an obstacle that moves.

    xvfb-run -a -s "-screen 0 1920x1080x24" python tests/bench/paths.py

The last line counts the frames that the window drops meanwhile.
"""

import math
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from rich.console import Console
from rich.table import Table

from moonkeep.core.protocol import Advance
from moonkeep.kinds.kit.floors import clipping
from moonkeep.kinds.kit.floors.floor import Floor
from moonkeep.kinds.kit.requests import Walk
from window import launch

sys.path.insert(0, str(Path(__file__).parents[1]))
from support import kit_game, started

WIDTH, HEIGHT, ACTORS, FRAME_MS = 1280, 720, 20, 16
OUTLINE = (0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)
OCTAGON = [
    (round(40 * math.cos(n * math.tau / 8)), round(40 * math.sin(n * math.tau / 8)))
    for n in range(8)
]
dice = random.Random(1)
ROCKS = [
    (100 + column * 120 + dice.randint(-18, 18), 80 + row * 140 + dice.randint(-28, 28))
    for column in range(10)
    for row in range(5)
]

CROWD = """
function quay:setup()
  for n, walker in ipairs(self:npcs()) do
    ambient(function()
      while true do walker:walk_to(1270, 720 - 35 * n) walker:walk_to(10, 35 * n) end
    end)
  end
  ambient(function()
    local rock = Thing.get "quay/rock 23"
    while true do
      for _, step in ipairs { 4, -4 } do
        for _ = 1, 20 do wait(0.016) rock.y = rock.y + step end
      end
    end
  end)
end
"""


def flat(polygon):
    return "{" + ", ".join(str(number) for point in polygon for number in point) + "}"


def write_game(folder, script=""):
    main = 'player = Player "ines" { room = "quay", x = 5, y = 360, speed = 1e6 }' + "".join(
        f' Npc "walker {n}" {{ room = "quay", x = 10, y = {35 * n} }}' for n in range(1, ACTORS + 1)
    )
    rocks = "".join(
        f'Thing "rock {n}" {{ x = {x}, y = {y}, footprint = {flat(OCTAGON)} }}\n'
        for n, (x, y) in enumerate(ROCKS, 1)
    )
    quay = f'quay = Room "quay" {{ walk = {{ {flat(OUTLINE)} }} }}\n{rocks}{script}'
    return kit_game(folder, main, toml=f"size = [{WIDTH}, {HEIGHT}]\n", quay=quay)


def timed(work, *arguments):
    """In milliseconds: by the clock, and of this thread's processor time."""
    began, used = time.perf_counter(), time.thread_time()
    work(*arguments)
    return 1000 * (time.perf_counter() - began), 1000 * (time.thread_time() - used)


def measures(folder):
    ground = clipping.union(((OUTLINE,),))
    rocks = [tuple((x + dx, y + dy) for dx, dy in OCTAGON) for x, y in ROCKS]
    floor = Floor(ground, rocks)

    def anywhere():
        return floor.place((dice.randrange(WIDTH), dice.randrange(HEIGHT)))

    def side(x):
        return x, dice.randrange(HEIGHT)

    yield (
        "A path between any two points",
        [timed(floor.route, anywhere(), anywhere()) for _ in range(300)],
    )
    yield (
        "A path across the whole floor",
        [timed(floor.route, side(0), side(WIDTH)) for _ in range(300)],
    )
    moved = ([tuple((x + n, y) for x, y in rocks[0]), *rocks[1:]] for n in range(100))
    yield "The floor, once an obstacle has moved", [timed(Floor, ground, each) for each in moved]
    with started(write_game(folder)) as play:
        clicks = []
        for _ in range(100):
            x, y = anywhere()
            clicks.append(timed(play.send, Walk(x=x, y=y)))
            play.send(Advance(ms=FRAME_MS))
        yield "A click's whole turn", clicks
    with started(write_game(folder, CROWD)) as play:
        play.send(Advance(ms=FRAME_MS))
        ticks = [timed(play.send, Advance(ms=FRAME_MS)) for _ in range(400)]
        yield f"A tick in which an obstacle moves, with {ACTORS} walking", ticks


if __name__ == "__main__":
    table = Table("Milliseconds", "Median", "95%", "Most", "Host CPU: median", "95%", "Most")
    with tempfile.TemporaryDirectory() as folder:
        for title, samples in measures(Path(folder)):
            figures = [
                figure
                for times in zip(*samples, strict=True)
                for figure in (
                    statistics.median(times),
                    statistics.quantiles(times, n=20)[-1],
                    max(times),
                )
            ]
            table.add_row(title, *(f"{figure:.2f}" for figure in figures))
        Console().print(table)
        in_a_window = launch("play", Path(folder), Path(folder) / "saves")
        print(*(line for line in in_a_window.splitlines() if "dropped" in line))
