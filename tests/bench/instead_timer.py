"""An INSTEAD game that animates on a timer, beside `instead`: its frames, and a load after an hour.

    xvfb-run -a -s "-screen 0 1920x1080x24" python tests/bench/instead_timer.py [MINUTES]

Each engine plays tests/instead/games/lantern, which draws a new picture every 16 ms.
"""

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from rich.console import Console
from rich.table import Table

from moonkeep.core.playthrough import Playthrough
from moonkeep.core.protocol import Wait
from moonkeep.kinds.registry import open_game

GAME = Path(__file__).parents[1] / "instead/games/lantern"
INSTEAD = shutil.which("sdl-instead", path=os.environ["PATH"] + os.pathsep + "/usr/games")
SIZES = ((640, 400), (1280, 720), (1920, 1080))
SECONDS, MOVES_A_MINUTE = 5, 2

# INSTEAD shows every tick that it runs, and drops those that come while it is busy.
IN_INSTEAD = """
local tick, began, frames = game.timer, nil, 0
function game.timer()
  began, frames = began or instead.ticks(), frames + 1
  if instead.ticks() - began < SECONDS * 1000 then return tick() end
  local file = instead.savepath() .. "/bench"
  std:save(file)
  local before = instead.ticks()
  std:load(file)
  io.stderr:write("measured ", frames / SECONDS, " ", (instead.ticks() - before) / 1000, "\\n")
  os.exit()
end
""".replace("SECONDS", str(SECONDS))


def run(command, home):
    private = dict.fromkeys(("HOME", "XDG_CONFIG_HOME"), str(home)) | {"SDL_AUDIODRIVER": "dummy"}
    done = subprocess.run(command, env=os.environ | private, capture_output=True, text=True)
    return [*map(float, re.search(r"measured (.*)", done.stdout + done.stderr)[1].split())]


def in_instead(home, size):
    """Frames a second, and the seconds of a load."""
    game = shutil.copytree(GAME, home / "game", dirs_exist_ok=True)
    (game / "main3.lua").write_text((GAME / "main3.lua").read_text() + IN_INSTEAD)
    mode = "x".join(map(str, size))
    return run([INSTEAD, game, "-software", "-noautosave", "-nopause", "-mode", mode], home)


def count_frames(size):
    """Runs the real window, and counts the frames that show a new picture."""
    from moonkeep.fronts.window import app
    from moonkeep.kinds.instead.window.screen import InsteadScreen

    game, open_window, pictures, times = open_game(GAME), app.open_window, [None], []

    def opened(*arguments):
        window = open_window(*arguments)
        window.size = size
        return window

    class Counting(app.Shell):
        def start(self, load):
            super().start(load)
            self.session.new_game()

        def draw(self, surface):
            super().draw(surface)
            screen = self.screen
            assert isinstance(screen, InsteadScreen)
            if not self.stack.pages and screen.view.screen != pictures[0]:
                pictures[0] = screen.view.screen
                times.append(time.monotonic())
                if times[-1] > times[0] + 1 + SECONDS:
                    self.session.quit()

    app.open_window, app.Shell = opened, Counting
    app.run_window(lambda progress: Playthrough(game, on_progress=progress), game, None, False)
    print("measured", sum(1 <= at - times[0] < 1 + SECONDS for at in times) / SECONDS)


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def load_after(minutes):
    """The journal's kilobytes, and the seconds of a load."""
    with Playthrough(open_game(GAME), seed=1, autosave=False) as play:
        play.new_game()
        for _ in range(minutes * MOVES_A_MINUTE):
            play.send(Wait(60_000 // MOVES_A_MINUTE))
            play.type("1")
        slot, size = play.save("here"), sum(map(len, play.snapshot().steps)) // 1000
        return size, statistics.median(seconds(partial(play.load, slot)) for _ in range(5))


def main(minutes="60"):
    table, load = Table("", "Moonkeep", "instead"), None
    with tempfile.TemporaryDirectory() as name:
        for size in SIZES:
            (ours,) = run([sys.executable, __file__, "--frames", *map(str, size)], Path(name))
            theirs, load = in_instead(Path(name), size) if INSTEAD else (None, None)
            row = f"Frames a second at {size[0]} by {size[1]}", f"{ours:.0f}"
            table.add_row(*row, f"{theirs:.0f}" if theirs else "not installed")
    size, ours = load_after(int(minutes))
    theirs = "" if load is None else f"{load:.2f}"
    table.add_row(f"Load after {minutes} minutes, s", f"{ours:.2f}", theirs)
    table.add_row("Journal, kB", f"{size:,}", "")
    Console().print(table)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--frames"]:
        count_frames(tuple(map(int, sys.argv[2:])))
    else:
        main(*sys.argv[1:])
