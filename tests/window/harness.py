"""Runs the real program on a virtual display, with real clicks and keys.

with Desktop(tmp_path) as desktop:
    window = desktop.play(game)
    window.press("Return")
    window.wait_for_colour((255, 0, 0))
    window.close()
"""

import os
import shutil
import signal
import subprocess
import time

import pytest
from PIL import ImageChops, ImageGrab

from moonkeep.drawing.theme import Theme
from moonkeep.kinds.registry import open_game
from moonkeep.ui.canvas import ending_bar
from moonkeep_db import Store
from support import MOONKEEP

PATIENCE = 30


def wait_until(condition, what):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.03)
    return value


def box_of(picture, colour):
    """The box around every pixel of exactly that colour, or None."""
    mask = None
    for band, level in zip(picture.convert("RGB").split(), colour, strict=True):
        same = band.point([255 * (value == level) for value in range(256)])
        mask = ImageChops.darker(mask, same) if mask else same
    return mask.getbbox()


def private_environment(home):
    """Keeps the program's settings and exports inside `home`, with no display and no sound."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("XDG_", "SDL_", "WAYLAND_", "DISPLAY"))
    }
    return inherited | {"HOME": str(home), "SDL_AUDIODRIVER": "none", "LC_ALL": "C.UTF-8"}


class Desktop:
    """An X server. On its default size, a window opens at 960 by 540."""

    def __init__(self, home, size=(1100, 640)):
        for program in ("Xvfb", "xdotool"):
            if not shutil.which(program):
                pytest.skip(f"{program} is not installed")
        self.home, self.saves = home, home / "game.saves"
        screen = "{}x{}x24".format(*size)
        self._server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", screen, "-noreset", "-nolisten", "tcp"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.display = ":" + self._server.stdout.readline().strip()
        self.environment = private_environment(home) | {"DISPLAY": self.display}
        self._processes = []

    def play(self, game, *options):
        """Starts a new process. Unless it is told to `--load`, waits for its title menu."""
        process = subprocess.Popen(
            [*MOONKEEP, "play", str(game), "--saves", str(self.saves), *options],
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        self._processes.append(process)
        window = Window(self, process, open_game(game).id)
        if "--load" not in options:
            window.wait_for_menu()
        return window

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True).stdout

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for process in self._processes:
            if process.returncode is None:
                process.kill()
                process.communicate()
        self._server.terminate()
        self._server.communicate()


class Window:
    """Places are in the window's own pixels."""

    def __init__(self, desktop, process, game_id):
        self.desktop, self.process, self._game_id = desktop, process, game_id
        search = ("search", "--onlyvisible", "--pid", process.pid)
        self._id = self.wait_until(lambda: desktop.xdotool(*search), "the window").split()[0]
        desktop.xdotool("windowmove", self._id, 0, 0, "windowfocus", "--sync", self._id)
        self.point(1, 1)
        self.size = tuple(
            map(int, desktop.xdotool("getwindowgeometry", self._id).split()[-1].split("x"))
        )

    def press(self, *keys):
        self.desktop.xdotool("key", *keys)

    def type(self, text):
        self.desktop.xdotool("type", "--", text)

    def point(self, x, y):
        self.desktop.xdotool("mousemove", round(x), round(y))

    def click(self, x, y, button=1):
        self.desktop.xdotool("mousemove", round(x), round(y), "click", button)

    def click_colour(self, colour, button=1):
        left, top, right, bottom = self.wait_for_colour(colour)
        self.click((left + right) / 2, (top + bottom) / 2, button)

    def resize(self, width, height):
        self.desktop.xdotool("windowsize", self._id, width, height)
        self.size = (width, height)

    def picture(self):
        return ImageGrab.grab((0, 0, *self.size), xdisplay=self.desktop.display)

    def slots(self):
        store = Store(self.desktop.saves, self._game_id)
        try:
            return store.slots()
        finally:
            store.close()

    def wait_until(self, condition, what):
        def checked():
            assert self.process.poll() is None, self.process.communicate()
            return condition()

        return wait_until(checked, what)

    def wait_for_colour(self, colour):
        return self.wait_until(lambda: box_of(self.picture(), colour), f"the colour {colour}")

    def wait_for_no_colour(self, colour):
        self.wait_until(lambda: not box_of(self.picture(), colour), f"{colour} to go")

    def wait_for_menu(self):
        return self.wait_for_colour(Theme.accent)

    def wait_for_ending(self):
        """The ending's bar has a line along its top."""
        place = ending_bar(self.size).topleft
        self.wait_until(lambda: self.picture().getpixel(place) == Theme.accent, "the ending")

    def wait_for_slot(self, title):
        def found():
            return next((slot for slot in self.slots() if slot.title == title), None)

        return self.wait_until(found, f"the save {title}")

    def close(self):
        """As a shutdown does, which signals the game's process too."""
        os.killpg(self.process.pid, signal.SIGTERM)
        self.wait_for_exit()

    def wait_for_exit(self):
        output, errors = self.process.communicate(timeout=PATIENCE)
        assert (self.process.returncode, output, errors) == (0, "", "")
