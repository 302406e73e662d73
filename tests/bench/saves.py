"""What a turn, a save and a load cost in large worlds, beside encoding the whole state."""

import json
import os
import statistics
import subprocess
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from rich.console import Console
from rich.table import Column, Table
from worlds import UNCHANGED_ROOMS, change_everything, write_world

from moonkeep.core.game import Game
from moonkeep.core.paths import LUA
from moonkeep.core.playthrough import Playthrough
from moonkeep.kinds.registry import open_game
from moonkeep_db import Store, WorkingRows

HERE = Path(__file__).parent
SIZES = (1_000, 10_000, 100_000)
TURNS, SAVES = 201, 9


def median_ms(action: Callable[[], object], times: int, before=lambda: None) -> float:
    samples = []
    for _ in range(times):
        before()
        began = time.perf_counter()
        action()
        samples.append((time.perf_counter() - began) * 1000)
    return statistics.median(samples)


def measure_ours(folder: Path, entities: int) -> dict[str, float]:
    game = open_game(write_world(folder / "world", entities))
    store = Store(folder / "world.saves", game.id)
    with closing(store), Playthrough(game, store, seed=1, autosave=False) as play:
        change_everything(play, entities)
        state = {f"{row.kind} {row.name}": row.value() for row in play.rows()}
        (folder / "state.json").write_text(json.dumps(state))
        del state
        figures = {
            "turn": median_ms(lambda: play.type("use lever"), TURNS),
            "save": median_ms(lambda: play.save("whole"), SAVES),
        }
        figures |= measure_entering(play)
    store = Store(folder / "world.saves", game.id)
    with closing(store), Playthrough(game, store, seed=1) as play:
        play.load("whole")
        play.type("use lever")
        figures["autosave"] = median_ms(lambda: play.type("use lever"), TURNS)
    for key, slot, autosave in [
        ("continue", "latest", True),
        ("load", "whole", False),
        ("load and autosave", "whole", True),
    ]:
        loads = [load_ms(game, folder / "world.saves", slot, autosave) for _ in range(SAVES)]
        figures[key] = statistics.median(loads)
    return figures


def load_ms(game: Game, saves: Path, slot: str, autosave: bool) -> float:
    """From a store that has read nothing yet, as in a new process, to a command's answer."""
    with (
        closing(Store(saves, game.id)) as store,
        Playthrough(game, store, autosave=autosave) as play,
    ):
        return median_ms(lambda: (play.load(slot), play.type("use lever")), 1)


def measure_entering(play: Playthrough) -> dict[str, float]:
    rows_read = []

    def counting(method):
        def counted(*arguments):
            found = method(*arguments)
            rows_read.extend(found)
            return found

        return counted

    with patch.object(WorkingRows, "in_room", counting(WorkingRows.in_room)):
        entering = median_ms(lambda: play.type("use key"), UNCHANGED_ROOMS)
    return {"enter": entering, "rows read": len(rows_read)}


def measure_peer(folder: Path, library: str, times: int) -> dict[str, float]:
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

        return {
            f"{library} save": median_ms(save, times, lambda: order(b"tidy")),
            f"{library} load": median_ms(lambda: order(b"load"), times, lambda: order(b"tidy")),
        }


LINES = {
    "cjson save": "cjson: encode, write and sync",
    "dkjson save": "dkjson: encode, write and sync",
    "cjson load": "cjson: read and decode",
    "dkjson load": "dkjson: read and decode",
    "turn": "A turn that changes 10",
    "autosave": "That turn and its autosave",
    "save": "Save to a new slot",
    "load": "Load a manual save and play a turn",
    "load and autosave": "The same, and that run's first autosave",
    "continue": "Load an autosave, play a turn and autosave",
    "enter": "Enter an unchanged room",
    "rows read": "Rows read by entering (a count)",
}


def main() -> None:
    columns = []
    for entities in SIZES:
        # The system's folder for temporary files may be in memory, where a sync is free.
        with TemporaryDirectory(prefix=".bench-", dir=".") as name:
            folder = Path(name)
            ours = measure_ours(folder, entities)
            columns.append(
                ours | measure_peer(folder, "cjson", SAVES) | measure_peer(folder, "dkjson", 3)
            )
    table = Table("Median ms", *(Column(f"{size:,}", justify="right") for size in SIZES))
    for key, heading in LINES.items():
        table.add_row(heading, *(f"{column[key]:,.1f}" for column in columns))
    Console().print(table)

    small, large = columns[0], columns[-1]
    loads = [large["cjson load"] / large[key] for key in ("load", "continue", "load and autosave")]
    encoding = subprocess.check_output(["lua5.4", HERE / "encoding.lua", LUA], text=True)
    encode, flush, dkjson = map(float, encoding.split())
    print(f"""At {SIZES[-1]:,} entities:
  a turn and its autosave: {large["cjson save"] / large["autosave"]:.0f} times as fast as cjson
  a turn: {large["turn"] / small["turn"]:.2f} times its cost at {SIZES[0]:,}
  a new slot: {large["cjson save"] / large["save"]:.1f} times as fast as cjson
  a load and a turn: {loads[0]:.1f} times as fast as cjson; with the autosave that follows, \
{loads[1]:.1f} from an autosave and {loads[2]:.1f} from a manual save
  an unchanged room: {large["enter"] / small["enter"]:.2f} times its cost at {SIZES[0]:,}
Encoding an entity: {encode:.1f} µs, or {flush:.1f} µs with its first comparison; \
dkjson {dkjson:.1f} µs""")


if __name__ == "__main__":
    main()
