"""The window's speed and size at 1920 by 1080. It needs a display that large, `ps` and `oggenc`.

    xvfb-run -a -s "-screen 0 1920x1080x24" python tests/bench/window.py [GAME]

Each scenario runs the real command in a new process, with a script in place of the player.
"""

import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from itertools import pairwise
from pathlib import Path

from moonkeep.core.protocol import Resume

SIZE = (1920, 1080)
SLOTS, ENTITIES = 1000, 100_000
STARTS = 5
FRAME = 1 / 60


def main(game=None):
    from worlds import change_everything, write_world

    from moonkeep.core.paths import DEMO
    from moonkeep.core.playthrough import Playthrough
    from moonkeep.kinds.registry import open_game
    from moonkeep_db import Store

    def prepare(path, saves, work):
        opened = open_game(path)
        with closing(Store(saves, opened.id)) as store, Playthrough(opened, store) as play:
            work(play)

    def fill_slots(play):
        play.new_game()
        play.resume()
        for number in range(SLOTS):
            play.save(f"Save {number + 1}")

    game = Path(game or DEMO)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        starts = [float(launch("start", game, folder / "none")) for _ in range(STARTS)]
        print(f"First frame, median of {STARTS} starts: {statistics.median(starts):.2f} s")
        print(launch("play", game, folder / "play"))
        prepare(game, folder / "slots", fill_slots)
        print(launch("slots", game, folder / "slots"))
        print(launch("sound", with_a_long_sound(folder / "noisy"), folder / "sound"))
        world = write_world(folder / "world", ENTITIES)
        prepare(world, folder / "large", lambda play: change_everything(play, ENTITIES))
        print(launch("saves", world, folder / "large"))


def with_a_long_sound(folder):
    """The demo, with three minutes of noise as an Ogg."""
    from moonkeep.core.paths import DEMO

    shutil.copytree(DEMO, folder)
    noise = random.Random(1).randbytes(180 * 44_100 * 4)
    encode = ["oggenc", "--quiet", "--raw", "--output", folder / "assets/long.ogg", "-"]
    subprocess.run(encode, input=noise, check=True)
    return folder


def launch(scenario, game, saves, script=__file__):
    command = [sys.executable, script, "--as", scenario, str(time.time()), game, saves]
    private = {
        "XDG_CONFIG_HOME": str(saves.parent),
        "SDL_AUDIODRIVER": "dummy",
        # An installed package has its bytecode, so the first start writes it for the others.
        "PYTHONPYCACHEPREFIX": str(saves.parent / "bytecode"),
        "PYTHONDONTWRITEBYTECODE": "",
    }
    output = subprocess.check_output(command, env=os.environ | private, text=True)
    return output.rstrip()


# A scenario is a generator that runs one step in each pass of the window's loop.


def start(shell):
    yield from until(lambda: shell.stack.top.widgets)
    print(time.time() - shell.launched)


def play(shell):
    yield from until(lambda: shell.stack.top.widgets)
    yield from timed("New Game, to its first frame", shell, shell.session.new_game)
    yield from frames("Drawing every frame", shell, pause(10))
    if shell.session.game.kind.name == "kit":
        shell.runner.send(Resume())
    yield from pause(3)
    yield from processor("the game waits for the player")
    yield from timed("Opening the menu", shell, shell.open_menu)
    yield from processor("the menu is open")
    print(f"Resident memory, window and workers: {resident_kilobytes() / 1024:.0f} MB")


def sound(shell):
    def decoding():
        shell.session.audio.play_sound("long.ogg")
        yield from until(lambda: not shell.session.audio.loading)

    shell.session.new_game()
    yield from answered(shell)
    yield from pause(1)
    yield from frames("While a three-minute Ogg is decoded", shell, decoding())


def slots(shell):
    from moonkeep.fronts.window.menu.slots import LoadPage

    yield from until(lambda: shell.stack.top.widgets)
    print(f"First frame with {SLOTS:,} saves: {time.time() - shell.launched:.2f} s")
    shell.session.load("latest")
    yield from answered(shell)
    shell.open_menu()
    yield
    yield from timed("Opening their grid, pictures and all", shell, shell.stack.open, LoadPage)


def saves(shell):
    from moonkeep.core.protocol import Type

    def repeat(times, action, *arguments):
        for _ in range(times):
            action(*arguments)
            yield from answered(shell)
            yield from pause(0.1)

    shell.session.load("latest")
    yield from answered(shell)
    yield from pause(1)
    print(f"With {ENTITIES:,} changed entities:")
    yield from frames("  no saves", shell, pause(5))
    yield from frames("  30 autosaves", shell, repeat(30, shell.runner.send, Type("use lever")))
    yield from frames("  30 quicksaves", shell, repeat(30, shell.session.quicksave))


def until(condition):
    while not condition():
        yield


def pause(seconds):
    end = time.monotonic() + seconds
    yield from until(lambda: time.monotonic() > end)


def answered(shell):
    """A frame can ask for more, so this ends only after one that did not."""
    yield
    while shell.runner.busy:
        yield from until(lambda: not shell.runner.busy)
        yield


def timed(what, shell, action, *arguments):
    began = time.monotonic()
    shell.restless = True
    action(*arguments)
    yield from answered(shell)
    shell.restless = False
    print(f"{what}: {(shell.frames[-1][1] - began) * 1000:.0f} ms")


def frames(what, shell, meanwhile):
    shell.restless = True
    shell.frames.clear()
    yield from meanwhile
    shell.restless = False
    gaps = [later[0] - earlier[0] for earlier, later in pairwise(shell.frames)]
    dropped = sum(max(0, round(gap / FRAME) - 1) for gap in gaps)
    drawing = statistics.median(ended - began for began, ended in shell.frames)
    print(
        f"{what}: {len(gaps) / sum(gaps):.1f} frames a second, {dropped} of {len(gaps) + dropped} "
        f"dropped, longest {max(gaps) * 1000:.0f} ms, median drawing {drawing * 1000:.1f} ms"
    )


def processor(situation, seconds=5):
    before = time.process_time()
    yield from pause(seconds)
    print(f"The window's share of a core while {situation}: ", end="")
    print(f"{(time.process_time() - before) / seconds:.1%}")


def resident_kilobytes():
    table = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss=,comm="], text=True)
    rows = (line.split() for line in table.splitlines())
    return sum(int(row[2]) for row in rows if str(os.getpid()) in row[:2] and row[3] != "ps")


def run_scenario(name, launched, game, saves_file, scenarios=None):
    from moonkeep import cli
    from moonkeep.fronts.window import app
    from moonkeep.ui import display

    class ScriptedShell(app.Shell):
        def start(self, load):
            super().start(load)
            self.launched, self.frames = float(launched), []
            self.restless = False
            """Whether it draws every frame, as it does while something moves."""
            self._script = (scenarios or globals())[name](self)

        def settle(self):
            if next(self._script, "over"):
                self.session.quit()
            return super().settle() or self.restless

        def draw(self, surface):
            began = time.monotonic()
            super().draw(surface)
            self.frames.append((began, time.monotonic()))

    app.Shell, display.USUAL_SIZES, display.DESKTOP_SHARE = ScriptedShell, [SIZE], 1
    cli.app(["play", game, "--saves", saves_file])


if __name__ == "__main__":
    if sys.argv[1:2] == ["--as"]:
        run_scenario(*sys.argv[2:])
    else:
        main(*sys.argv[1:])
