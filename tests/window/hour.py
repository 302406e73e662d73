"""An hour of the demo on a simulated clock: 200 rounds of play, resizing, menus, a save and a load.

    PYTHONPATH=tests python -m window.hour FOLDER

It prints the memory and open files of the window and its workers, at five minutes and at the end.
"""

import ctypes
import gc
import json
import os
import random
import sys
import time
from itertools import cycle
from pathlib import Path

from moonkeep.core.paths import DEMO
from moonkeep.ui.display import open_window
from window.kit.player import Player
from window.seat import Clock

ROUNDS, SECONDS_A_ROUND, USUAL_SIZE = 200, 18, (1280, 720)


def usage():
    # Freed pictures that the allocator still holds make a swing of 20 MB, which is no leak.
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)
    own = Path("/proc/self")
    children = " ".join(file.read_text() for file in own.glob("task/*/children")).split()
    processes = [own, *(Path("/proc", child) for child in children)]
    pages = sum(int((process / "statm").read_text().split()[1]) for process in processes)
    files = sum(len(list((process / "fd").iterdir())) for process in processes)
    return {"megabytes": round(pages * os.sysconf("SC_PAGE_SIZE") / 2**20, 1), "files": files}


def main(folder):
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    clock = time.monotonic = Clock()
    dice, window = random.Random(1), open_window("An hour")
    pim = Player(DEMO, Path(folder, "game.saves"), size=USUAL_SIZE)
    lines = (DEMO / "walkthrough.txt").read_text().splitlines()
    commands = cycle(line for line in lines if not pim.game.kind.is_comment(line))
    for number in range(1, ROUNDS + 1):
        pim.play_out()
        pim.do(next(commands))
        pim.play_out()
        pim.wait(SECONDS_A_ROUND * 1000 // 2)
        clock.skip(SECONDS_A_ROUND)
        if pim.page == "Ending":
            pim.choose("New Game")
        pim.open("Log")
        for _ in range(3):
            pim.resize((dice.randrange(640, 1920), dice.randrange(400, 1080)))
        pim.press("escape")
        pim.choose("Settings", "Back", "Save")
        pim.press("return")
        pim.enter(f"Round {number}")
        pim.resize(USUAL_SIZE)
        pim.open("Load")
        pim.press("return")
        assert pim.page is None, pim.notices
        if number in (round(300 / SECONDS_A_ROUND), ROUNDS):
            saves = len(pim.slots("manual"))
            print(
                json.dumps({"minutes": clock.skipped // 60, "saves": saves, **usage()}), flush=True
            )
    pim.close()
    window.destroy()


if __name__ == "__main__":
    main(sys.argv[1])
