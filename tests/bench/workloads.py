"""What growth.py measures. It runs this under each Moonkeep's Python, and reads the JSON.

Before each sample this prints an empty line and waits for one, so that two releases take turns.
"""

import json
import os
import statistics
import sys
import time
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import pairwise
from pathlib import Path

from worlds import change_everything, write_world

from moonkeep_db import Store

try:
    from moonkeep.core.playthrough import Playthrough
    from moonkeep.kinds.registry import open_game
except ModuleNotFoundError:  # where release 1 has them
    from moonkeep.game import open_game
    from moonkeep.playthrough import Playthrough

BATCHES, LOADS, PLAYS = 21, 7, 5
# As release 1 shipped it, so that every release can play it.
DEMO = Path(__file__).parents[1] / "releases/games/demo"
WALKTHROUGH = (
    "go stairs, talk keeper, 1, 3, go door, use handle with well, go inn, "
    "use bucket with landlord, go door, go pond, take moon, use bell"
)

SLEEPER = """
player = Player "ines" { room = "quay" }
state = Global "state" { tides = 0, bells = 0 }
diary = Global "diary" { lines = {} }
local function write() table.insert(diary.lines, "Day " .. #diary.lines .. ": rain again.") end
Room "quay" { enter = function()
  start(function() wait(30000000) say "Boom." end)
  start(function() while true do wait(45) state.tides = state.tides + 1 end end)
  start(function() for hour = 1, math.huge do wait(70) state.bells = hour end end)
end }
player.inventory = {
  Thing "pen" { use = write },
  Thing "memoirs" { use = function() for _ = 1, %d do write() end end },
}
"""
CONSTANTS = """
player = Player "ines" { room = "quay" }
Room "quay" {}
local PRICES, pulls = require "prices", 0
player.inventory = { Thing "lever" { use = function()
  pulls = pulls + 1
  player.paid = PRICES[pulls % #PRICES + 1].cost
  say "Clunk."
end } }
"""
MIGRATION = """
migrate(1, function(save)
  for _, crate in save:each("thing") do
    if crate.uses then crate.used, crate.uses = crate.uses, nil end
  end
end)
"""


def processor_seconds():
    """Of this process and its workers, living or ended."""
    ended = os.times()
    seconds = time.process_time() + ended.children_user + ended.children_system
    for children in Path("/proc/self/task").glob("*/children"):
        with suppress(OSError):
            for child in children.read_text().split():
                seconds += int(Path(f"/proc/{child}/schedstat").read_text().split()[0]) / 1e9
    return seconds


def give_way():
    print(flush=True)
    input()


def ms(action, repeats=1):
    give_way()
    began = clock()
    for _ in range(repeats):
        action()
    return (clock() - began) * 1000 / repeats


def turn_ms(play, command):
    """Turns are timed in tens, since reading the processor's clocks is not free."""
    return statistics.median(ms(lambda: play.type(command), 10) for _ in range(BATCHES))


def write_game(folder, files):
    folder.mkdir()
    (folder / "game.toml").write_text('id = "world"\ntitle = "World"\nversion = "1"\n')
    for name, source in files.items():
        (folder / name).write_text(source)
    return open_game(folder)


@contextmanager
def sitting(game, folder, **options):
    """With a store that has read nothing yet, as in a new process."""
    with (
        closing(Store(folder / "world.saves", game.id)) as store,
        Playthrough(game, store, seed=1, **options) as play,
    ):
        yield play


def long_game(folder, turns, diary_lines):
    game = write_game(folder / "game", {"main.lua": SLEEPER % (diary_lines - turns)})
    with sitting(game, folder) as play:
        play.new_game()
        play.resume()
        play.type("use memoirs")
        for _ in range(turns):
            play.type("use pen")
    size, loads, undos = (folder / "world.saves").stat().st_size, [], []
    for _ in range(LOADS):
        with sitting(game, folder, autosave=False) as play:
            loads.append(ms(lambda: play.load("latest")))
            undos.append(ms(play.undo))
    return {"load": statistics.median(loads), "undo": statistics.median(undos), "file": size / 1000}


def large_world(folder, entities):
    game = open_game(write_world(folder / "game", entities))
    with sitting(game, folder, autosave=False) as play:
        change_everything(play, entities)
        play.save("whole")
    with sitting(game, folder) as play:
        play.load("whole")
        play.type("use lever")
        turn = turn_ms(play, "use lever")
    loads = []
    for _ in range(LOADS):
        with sitting(game, folder, autosave=False) as play:
            loads.append(ms(lambda: (play.load("whole"), play.type("use lever"))))
    return {"turn": turn, "load": statistics.median(loads), **migration(folder)}


def migration(folder):
    for name, addition in [("game.toml", "save_version = 1\n"), ("main.lua", MIGRATION)]:
        with (folder / "game" / name).open("a") as file:
            file.write(addition)
    game, reports = open_game(folder / "game"), []

    def report(*_):
        reports.append(clock())

    with sitting(game, folder, autosave=False, on_progress=report) as play:
        give_way()
        report()
        play.load("whole")
        report()
        assert all('"uses"' not in row.data for row in play.rows())
    silence = max(later - earlier for earlier, later in pairwise(reports))
    return {"migration": (reports[-1] - reports[0]) * 1000, "silence": silence * 1000}


def constants(folder, count):
    items = ",\n".join(f'{{ name = "item {n}", cost = {n} }}' for n in range(count // 2))
    files = {"main.lua": CONSTANTS, "prices.lua": f"return {{\n{items}\n}}"}
    with sitting(write_game(folder / "game", files), folder, autosave=False) as play:
        play.new_game()
        play.resume()
        turn, slot = turn_ms(play, "use lever"), play.save("here")
        load = statistics.median(ms(lambda: play.load(slot)) for _ in range(LOADS))
    return {"turn": turn, "load": load}


def demo(folder):
    """A turn is the mean of the walkthrough's, and a load the mean of four along its way."""
    commands, turns, loads = WALKTHROUGH.split(", "), [], []
    with Playthrough(open_game(DEMO), seed=1, autosave=False) as play:
        for _ in range(PLAYS):
            play.new_game()
            play.resume()
            for number, command in enumerate(commands, 1):
                turns.append(ms(partial(play.type, command)))
                if number % (len(commands) // 4) == 0:
                    slot = play.save("here")
                    loads.append(ms(partial(play.load, slot)))
    return {"turn": mean_of_medians(turns), "load": mean_of_medians(loads)}


def mean_of_medians(samples):
    """`samples` has the same steps for each play."""
    steps = len(samples) // PLAYS
    return statistics.mean(statistics.median(samples[step::steps]) for step in range(steps))


if __name__ == "__main__":
    timing, folder, workload, *sizes = sys.argv[1:]
    clock = processor_seconds if timing == "processor" else time.perf_counter
    print(json.dumps(globals()[workload](Path(folder), *map(int, sizes))))
