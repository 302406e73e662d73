"""How a terminal game's load and autosave grow with the number of moves played."""

import statistics
import tempfile
from pathlib import Path

from rich.console import Console
from rich.table import Table
from saves import ms, turn_ms

from moonkeep.core.playthrough import Playthrough
from moonkeep.kinds.registry import open_game
from moonkeep_db import Store

LENGTHS = (1_000, 2_500, 5_000, 10_000)
LOADS, TURNS = 5, 40

GAME = """
local world = { turns = 0, room = 1, visits = {} }
%s
while true do
  %s
  io.write("You are in cave ", world.room, ". Passages lead off into the dark.\\n> ")
  local command = io.read()
  world.turns, world.room = world.turns + 1, math.random(50)
  world.visits[world.room] = (world.visits[world.room] or 0) + 1
  print("You " .. command .. ", for the " .. world.turns .. "th time.")
end
"""
GAMES = {
    "unchanged": GAME % ("", ""),
    "checkpoints": GAME % ('require "moonkeep" persistable(world, "global", "w")', "checkpoint()"),
}


def measure(game, store, slot):
    """The time of a load, how often it reported progress, and the time of a turn after it."""
    reports = []
    with Playthrough(game, store, on_progress=lambda *counts: reports.append(counts)) as play:
        load = statistics.median(ms(play.load, slot) for _ in range(LOADS))
        return load, len(reports) // LOADS, turn_ms(play, "walk", TURNS)


def saves_of_each_length(game, store):
    with Playthrough(game, store, autosave=False) as play:
        play.new_game()
        for moves in range(1, LENGTHS[-1] + 1):
            play.type("walk")
            if moves in LENGTHS:
                yield moves, play.save(str(moves))


def main():
    table = Table(
        "Game", "Moves", "Load, ms", "µs a move", "Progress reports", "Turn + autosave, ms"
    )
    for name, source in GAMES.items():
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "main.lua").write_text(source)
            game = open_game(folder)
            store = Store(Path(folder, "saves"), game.id)
            for moves, slot in list(saves_of_each_length(game, store)):
                load, reports, turn = measure(game, store, slot)
                figures = (f"{load:.0f}", f"{load * 1000 / moves:.0f}", str(reports), f"{turn:.1f}")
                table.add_row(name, f"{moves:,}", *figures)
            store.close()
    Console().print(table)


if __name__ == "__main__":
    main()
