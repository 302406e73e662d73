"""How an INSTEAD game's load grows with the hours for which its timer has run."""

import statistics
import time
from functools import partial
from pathlib import Path

from rich.console import Console
from rich.table import Table

from moonkeep.core.playthrough import Playthrough
from moonkeep.core.protocol import Advance
from moonkeep.kinds.registry import open_game

GAME = Path(__file__).parents[1] / "instead/games/cellar"
HOURS = 3
MOVES_AN_HOUR, TICKS_AN_HOUR = 120, 36_000


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def play_an_hour(play):
    for _ in range(MOVES_AN_HOUR):
        play.send(Advance(ms=3_600_000 // MOVES_AN_HOUR))
        play.type("door")


def main():
    table = Table("Hours", "Moves", "Ticks", "Journal, kB", "Running them all, s", "Load, s")
    with Playthrough(open_game(GAME), seed=1, autosave=False) as play:
        play.new_game()
        running = 0
        for hours in range(1, HOURS + 1):
            running += seconds(partial(play_an_hour, play))
            slot, size = play.save("here"), sum(map(len, play.snapshot().steps)) // 1000
            load = statistics.median(seconds(partial(play.load, slot)) for _ in range(5))
            counts = hours, hours * MOVES_AN_HOUR, hours * TICKS_AN_HOUR, size, round(running)
            table.add_row(*(f"{count:,}" for count in counts), f"{load:.2f}")
    Console().print(table)


if __name__ == "__main__":
    main()
