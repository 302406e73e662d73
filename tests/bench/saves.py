"""What a turn, a save and a load cost in large worlds, beside encoding the whole state.

Each round takes a sample of everything, so that a change in the machine's speed hits all alike.
"""

import json
import os
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from rich.console import Console
from rich.table import Column, Table
from worlds import PER_ROOM, UNCHANGED_ROOMS, write_world

from moonkeep.core.game import Game
from moonkeep.core.paths import LUA
from moonkeep.core.playthrough import Playthrough
from moonkeep.kinds.registry import open_game
from moonkeep_db import Store, WorkingRows, schema

HERE = Path(__file__).parent
SIZES = (1_000, 10_000, 100_000)
ROUNDS, TURNS, SLOW_ROUNDS = 9, 41, 2

LINES = {
    "cjson save": "cjson: encode, write and sync",
    "dkjson save": "dkjson: encode, write and sync",
    "cjson load": "cjson: read and decode",
    "dkjson load": "dkjson: read and decode",
    "visit": "A turn that enters a room and changes 100",
    "slowest": "The slowest of those",
    "memory": "The worker's memory then, in MB",
    "turn": "A turn that changes 10, every room visited",
    "enter": "Enter an unchanged room",
    "rows read": "Rows read by entering (a count)",
    "autosave": "A turn that changes 10, and its autosave",
    "commit": "A commit of one row by SQLite alone",
    "save": "Save to a new slot",
    "load": "Load a manual save and play a turn",
    "load and autosave": "The same, with that turn's autosave",
    "continue": "Load an autosave, play a turn and autosave",
}


def ms(action: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    action(*arguments)
    return (time.perf_counter() - began) * 1000


def turn_ms(play: Playthrough, command: str, times: int) -> float:
    return statistics.median(ms(play.type, command) for _ in range(times))


@contextmanager
def sitting(game: Game, saves: Path, autosave: bool) -> Iterator[Playthrough]:
    """With a store that has read nothing yet, as in a new process."""
    with (
        closing(Store(saves, game.id)) as store,
        Playthrough(game, store, seed=1, autosave=autosave) as play,
    ):
        yield play


def largest_child_megabytes() -> float:
    sizes = subprocess.check_output(["ps", "--ppid", str(os.getpid()), "-o", "rss="])
    return max(map(int, sizes.split())) / 1024


def visit_every_room(play: Playthrough, entities: int) -> dict[str, float]:
    play.new_game()
    visits = [ms(play.type, "use map") for _ in range(entities // PER_ROOM)]
    return {
        "visit": statistics.median(visits),
        "slowest": max(visits),
        "memory": largest_child_megabytes(),
        "turn": turn_ms(play, "use lever", ROUNDS * TURNS),
    }


def enter_unchanged_rooms(play: Playthrough) -> dict[str, float]:
    rows_read, in_room = [], WorkingRows.in_room

    def counted(*arguments):
        found = in_room(*arguments)
        rows_read.extend(found)
        return found

    with patch.object(WorkingRows, "in_room", counted):
        return {"enter": turn_ms(play, "use key", UNCHANGED_ROOMS), "rows read": len(rows_read)}


def load_ms(game: Game, saves: Path, slot: str, autosave: bool) -> float:
    with sitting(game, saves, autosave) as play:
        return ms(play.load, slot) + ms(play.type, "use lever")


def commit_ms(folder: Path) -> float:
    """What the disk asks for any durable write, under the store's settings."""
    with closing(schema.connect(folder / "bare.sqlite", create=True)) as db:
        db.execute("CREATE TABLE IF NOT EXISTS turns (number)")

        def commit() -> None:
            schema.begin(db, write=True)
            db.execute("INSERT INTO turns VALUES (1); COMMIT")

        return statistics.median(ms(commit) for _ in range(TURNS))


@contextmanager
def peer(folder: Path, library: str) -> Iterator[Callable[[], dict[str, float]]]:
    """Gives the function that takes one sample of a library's saving and loading."""
    target = folder / f"{library}.json"
    command = ["lua5.4", HERE / "peers.lua", library, folder / "state.json", target]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as lua:

        def order(word: bytes) -> None:
            lua.stdin.write(word + b"\n")
            lua.stdin.flush()
            assert lua.stdout.readline().strip() == word

        def save() -> None:
            order(b"save")
            with target.open("ab") as file:
                os.fsync(file.fileno())

        def sample() -> dict[str, float]:
            order(b"tidy")
            saving = ms(save)
            order(b"tidy")
            return {f"{library} save": saving, f"{library} load": ms(order, b"load")}

        yield sample


def one_round(game: Game, saves: Path) -> dict[str, float]:
    with sitting(game, saves, autosave=True) as play:
        play.load("whole")
        play.type("use lever")
        figures = {"autosave": turn_ms(play, "use lever", TURNS), "save": ms(play.save, "new")}
        play.type("use lever")
    return figures | {
        "commit": commit_ms(saves.parent),
        "continue": load_ms(game, saves, "latest", autosave=True),
        "load": load_ms(game, saves, "whole", autosave=False),
        "load and autosave": load_ms(game, saves, "whole", autosave=True),
    }


def measure(folder: Path, entities: int) -> dict[str, float]:
    game, saves = open_game(write_world(folder / "world", entities)), folder / "world.saves"
    with sitting(game, saves, autosave=False) as play:
        figures = visit_every_room(play, entities)
        state = {f"{row.kind} {row.name}": row.value() for row in play.rows()}
        (folder / "state.json").write_text(json.dumps(state))
        del state
        play.save("whole")
        figures |= enter_unchanged_rooms(play)
    with peer(folder, "dkjson") as sample:
        rounds = [sample() for _ in range(SLOW_ROUNDS)]
    with peer(folder, "cjson") as sample:
        rounds += [sample() | one_round(game, saves) for _ in range(ROUNDS)]
    samples = defaultdict(list)
    for found in rounds:
        for key, figure in found.items():
            samples[key].append(figure)
    return figures | {key: statistics.median(found) for key, found in samples.items()}


def main(*sizes: int) -> None:
    columns = []
    for entities in sizes:
        # The system's folder for temporary files may be in memory, where a sync is free.
        with TemporaryDirectory(prefix=".bench-", dir=".") as name:
            columns.append(measure(Path(name), entities))
    table = Table("Median ms", *(Column(f"{size:,}", justify="right") for size in sizes))
    for key, heading in LINES.items():
        table.add_row(heading, *(f"{column[key]:,.1f}" for column in columns))
    Console().print(table)

    large = columns[-1]
    encoding = subprocess.check_output(["lua5.4", HERE / "encoding.lua", LUA], text=True)
    encode, dkjson = map(float, encoding.split())
    print(f"""At {sizes[-1]:,} entities, times as fast as cjson:
  a turn and its autosave: {large["cjson save"] / large["autosave"]:.0f}
  a save to a new slot: {large["cjson save"] / large["save"]:.1f}
  a manual save's load, a turn and autosave: {large["cjson load"] / large["load and autosave"]:.1f}
Encoding an entity: {dkjson / encode:.1f} times as fast as dkjson, {encode:.1f} to {dkjson:.1f} µs
The slowest visit: {large["slowest"] / large["visit"]:.1f} times the median visit""")


if __name__ == "__main__":
    main(*(map(int, sys.argv[1:]) if sys.argv[1:] else SIZES))
