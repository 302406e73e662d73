"""How an INSTEAD game's load grows with the hours for which its timer has run."""

import statistics
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

from rich.console import Console
from rich.table import Table

from moonkeep.game import open_game
from moonkeep.playthrough import Playthrough

GAME = Path(__file__).parents[1] / "instead/games/cellar"
HOURS = (1, 3, 10)
MOVES_AN_HOUR, TICKS_AN_HOUR = 120, 36_000


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def main():
    table = Table("Hours", "Moves", "Ticks", "Journal, kB", "Load, s", "Replaying every tick, s")
    with Playthrough(open_game(GAME), seed=1, autosave=False) as play:
        play.new_game()
        for done, hours in zip((0, *HOURS), HOURS, strict=False):
            for _ in range((hours - done) * MOVES_AN_HOUR):
                play.send("advance", ms=3_600_000 // MOVES_AN_HOUR)
                play.type("door")
            slot, snapshot = play.save("here"), play.snapshot()
            plain = replace(snapshot, steps=[s for s in snapshot.steps if '"patch"' not in s])
            replay = seconds(partial(play.restore, plain))
            load = statistics.median(seconds(partial(play.load, slot)) for _ in range(5))
            counts = hours * MOVES_AN_HOUR, hours * TICKS_AN_HOUR
            size = sum(map(len, snapshot.steps)) // 1000
            table.add_row(
                *(f"{n:,}" for n in (hours, *counts, size)), f"{load:.2f}", f"{replay:.1f}"
            )
    Console().print(table)


if __name__ == "__main__":
    main()
