"""Real builds of the demo, with real downloads, played as a player would."""

import hashlib
import os
import plistlib
import shutil
import stat
import struct
import subprocess
import sys
import zipfile
from contextlib import closing, contextmanager
from io import BytesIO

import pytest
from PIL import Image

from moonkeep.core.paths import DEMO
from moonkeep.drawing.theme import Theme
from moonkeep_db import Store
from support import MOONKEEP
from window.harness import Desktop, Window, box_of, wait_until

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")]

NAME, ID = "Mind the Moon", "moonkeep-demo"
# Before a test's private home hides the user's pip and conda settings, and their cache.
USERS_ENVIRONMENT = dict(os.environ)


def built(system, folder):
    command = [*MOONKEEP, "build", DEMO, "--for", system, "--out", folder / system, "--no-check"]
    result = subprocess.run(command, env=USERS_ENVIRONMENT, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    (archive,) = (folder / system).iterdir()
    assert system in archive.name
    assert archive.stat().st_size < 60 * 10**6
    return archive


def unpacked(system, folder):
    shutil.unpack_archive(built(system, folder), place := folder / f"Jeux d'été, {system}")
    return place / NAME


def listing(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


class Desk(Desktop):
    def xdotool(self, *arguments):
        """Finds any window, since under Wine it belongs to another process."""
        if arguments[0] == "search":
            arguments = ("search", "--onlyvisible", "--class", ".")
        return super().xdotool(*arguments)


class Player:
    """Starts a built program on the desktop, whose `saves` are the ones that it should use."""

    def __init__(self, desktop, command, environment, saves):
        self.desktop, self.command, self.saves = desktop, command, saves
        self.environment = {"DISPLAY": desktop.display, "LC_ALL": "C.UTF-8", **environment}

    def start(self, *options):
        self.desktop.saves = self.saves
        process = subprocess.Popen(
            [*self.command, *options],
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.desktop._processes.append(process)
        return process

    def window(self, *options):
        return Window(self.desktop, self.start(*options), ID)

    def slots(self):
        with closing(Store(self.saves, ID)) as store:
            return store.slots()


@contextmanager
def wine(folder):
    if not shutil.which("wine"):
        pytest.skip("wine is not installed")
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(folder),
        "WINEPREFIX": str(folder / "wine"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
    }
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    try:
        subprocess.run(["wineboot", "--init"], env=environment, check=True, **quiet)
        subprocess.run(["wineserver", "--wait"], env=environment, check=True)
        yield environment
    finally:
        subprocess.run(["wineserver", "--kill"], env=environment, check=False)


def save_from_the_menu_and_quit(window, title):
    def takes_keys():
        window.press("F5", "sleep", 0.5)
        return box_of(window.picture(), Theme.good)

    window.wait_until(takes_keys, "a quicksave")
    window.press("F10")
    window.wait_for_menu()
    window.press("Down", "Down", "Return", "Return")  # Save, New save
    window.type(title)
    window.press("Return")
    slot = window.wait_for_slot(title)
    window.wait_for_no_colour(Theme.accent)
    window.press("F10", "Up", "Return")  # Quit
    window.wait_for_exit()
    return slot


def play_twice(player, name):
    """Takes the title menu's first choice each time: New Game, or Continue once there are saves."""
    slots = []
    for title in (f"{name} 1", f"{name} 2"):
        window = player.window()
        window.wait_for_menu()
        window.press("Return")
        slots.append(save_from_the_menu_and_quit(window, title))
    return slots


def fail_to_start(player, folder, logs):
    (folder / "game/demo/game.toml").write_text("title =")
    process = player.start()
    box = wait_until(lambda: player.desktop.xdotool("search"), "the message box").split()[0]
    assert "game.toml" in (logs / f"game-{ID}.log").read_text()
    player.desktop.xdotool("windowfocus", "--sync", box, "sleep", 1, "key", "Return")
    process.communicate(timeout=30)
    assert process.returncode == 1


def test_linux_and_windows_save_continue_and_share_their_saves(tmp_path):
    folders = {system: unpacked(system, tmp_path) for system in ("linux", "windows")}
    before = [listing(folder) for folder in folders.values()]
    with Desk(tmp_path) as desktop, wine(tmp_path) as in_wine:
        hostile = {"PYTHONHOME": "/nowhere", "PYTHONPATH": "/nowhere", "SDL_AUDIODRIVER": "dummy"}
        linux = Player(
            desktop,
            [folders["linux"] / NAME],
            {"PATH": "/nowhere", "HOME": str(tmp_path), **hostile},
            tmp_path / f".local/share/moonkeep/{ID}.saves",
        )
        (local,) = tmp_path.glob("wine/drive_c/users/*/AppData/Local")
        program = ["wine", folders["windows"] / f"{NAME}.exe"]
        windows = Player(desktop, program, in_wine | hostile, local / f"moonkeep/{ID}.saves")

        for player, name in ((linux, "Linux"), (windows, "Windows")):
            first, second = play_twice(player, name)
            assert second.details.playthrough == first.details.playthrough

        for source, player, title in ((linux, windows, "Linux 2"), (windows, linux, "Windows 2")):
            shutil.copyfile(source.saves, tmp_path / f"{title}.saves")
            guest = Player(desktop, player.command, player.environment, tmp_path / f"{title}.saves")
            original = next(slot for slot in guest.slots() if slot.title == title)
            window = guest.window("--saves", guest.saves, "--load", title)
            again = save_from_the_menu_and_quit(window, "Abroad")
            assert again.details.playthrough == original.details.playthrough

        assert [listing(folder) for folder in folders.values()] == before
        fail_to_start(linux, folders["linux"], tmp_path / ".local/state/moonkeep/log")
        fail_to_start(windows, folders["windows"], local / "moonkeep/Logs")


def load_commands(binary):
    offset = 32
    for _ in range(struct.unpack_from("<I", binary, 16)[0]):
        kind, size = struct.unpack_from("<II", binary, offset)
        yield kind, binary[offset : offset + size]
        offset += size


def is_signed_as_it_is(binary):
    """Apple's processors run only code whose every page matches its signature."""
    command = next(data for kind, data in load_commands(binary) if kind == 0x1D)
    signature = binary[struct.unpack_from("<I", command, 8)[0] :]
    directory = signature[struct.unpack_from(">I", signature, 16)[0] :]
    start, pages, limit, size, kind, shift = struct.unpack_from(">I8xIIBBxB", directory, 16)
    code, digest = binary[:limit], {1: hashlib.sha1, 2: hashlib.sha256}[kind]
    hashes = (digest(code[n << shift : (n + 1) << shift]).digest() for n in range(pages))
    return b"".join(hashes) == directory[start : start + pages * size]


def test_the_macos_bundle_is_whole_signed_and_for_apple_silicon(tmp_path):
    with zipfile.ZipFile(built("macos", tmp_path)) as archive:
        inside = f"{NAME}.app/Contents/"
        assert all(name.startswith(inside) for name in archive.namelist())
        files = {name.removeprefix(inside): archive.read(name) for name in archive.namelist()}
        details = plistlib.loads(files["Info.plist"])
        programs = (f"MacOS/{details['CFBundleExecutable']}", "Resources/runtime/bin/python")
        for program in programs:
            assert archive.getinfo(inside + program).external_attr >> 16 & stat.S_IXOTH
    assert b"/../Resources/runtime/bin/python" in files[programs[0]]
    assert Image.open(BytesIO(files[f"Resources/{details['CFBundleIconFile']}"])).format == "ICNS"
    own_names = {name.rpartition("/")[2] for name in files}
    for name in [programs[1], *(it for it in files if it.endswith((".so", ".dylib")))]:
        assert files[name][:8] == bytes.fromhex("cffaedfe 0c000001"), name
        assert is_signed_as_it_is(files[name]), name
        linked = (
            data[24:].split(b"\0")[0] for kind, data in load_commands(files[name]) if kind == 12
        )
        for library in map(bytes.decode, linked):
            if not library.startswith(("/usr/lib/", "/System/")):
                assert library.startswith("@") and library.rpartition("/")[2] in own_names, name
    licences = " ".join(name.lower() for name in files if name.startswith("Resources/licenses/"))
    for project in ("python-3", "lupa", "apsw", "pillow", "lgpl", "sdl2", "vorbis", "notosans"):
        assert project in licences
