"""The size of the starter's builds, the time that they take, and how soon a built game starts.

It needs Xvfb, and the network for the first builds.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import ImageGrab

from moonkeep.core.paths import LUA

STARTER = LUA / "games" / "starter"
MOONKEEP = [sys.executable, "-m", "moonkeep"]
STARTS = 7


def build(system, folder):
    began = time.perf_counter()
    subprocess.run(
        [*MOONKEEP, "build", STARTER, "--for", system, "--out", folder / system],
        env=os.environ | {"XDG_CACHE_HOME": str(folder / "cache")},
        stdout=subprocess.DEVNULL,
        check=True,
    )
    return time.perf_counter() - began


def is_drawn():
    return ImageGrab.grab().getbbox() is not None


def first_frame(command, folder):
    """Seconds until anything shows on the screen."""
    private = {"HOME": str(folder), "SDL_AUDIODRIVER": "dummy", "PYTHONDONTWRITEBYTECODE": ""}
    while is_drawn():
        time.sleep(0.01)
    began = time.perf_counter()
    command = [*command, "--saves", folder / "game.saves"]
    with subprocess.Popen(command, env=os.environ | private) as game:
        while not is_drawn():
            assert game.poll() is None
            time.sleep(0.01)
        seconds = time.perf_counter() - began
        game.terminate()
    return seconds


def main(folder):
    for system in ("linux", "windows", "macos"):
        first, cached = build(system, folder), build(system, folder)
        (archive,) = (folder / system).iterdir()
        megabytes = archive.stat().st_size / 10**6
        print(f"{system}: {megabytes:.1f} MB, first build {first:.0f} s, cached {cached:.1f} s")
    shutil.unpack_archive(next((folder / "linux").iterdir()), folder)
    commands = {"built": [folder / "Starter/Starter"], "play": [*MOONKEEP, "play", STARTER]}
    starts = [[first_frame(it, folder) for it in commands.values()] for _ in range(STARTS)]
    for name, seconds in zip(commands, zip(*starts, strict=True), strict=True):
        print(f"First frame, {name}, median of {STARTS}: {statistics.median(seconds):.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
