"""Resizing, dense screens, the clipboard, the screensaver, notices, and failures of the system."""

import errno
import json
import os
import subprocess
import sys
from ctypes import c_char_p, c_int
from io import BytesIO
from pathlib import Path

import pygame
import pytest
from PIL import Image

from instead.stead import LIGHTHOUSE, needs_library
from moonkeep.core.playthrough import Playthrough
from moonkeep.fronts.window import app
from moonkeep.kinds.registry import open_game
from moonkeep.ui import input, sdl
from support import write
from window import games
from window.games import GREEN, RED

needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")


@needs_proc
def test_resizing_with_the_menu_open_leaves_no_file_open(on_quay):
    on_quay.press("f10")
    before = len(os.listdir("/proc/self/fd"))  # noqa: PTH208
    for step in range(20):
        on_quay.resize((900 + 16 * step, 500 + 9 * step))
    assert len(os.listdir("/proc/self/fd")) <= before  # noqa: PTH208


@needs_proc
@pytest.mark.slow
def test_an_hour_of_play_leaves_memory_and_open_files_where_they_were(tmp_path):
    tests = str(Path(__file__).parents[1])
    command = ["bash", "-c", 'ulimit -n 256; exec "$@"', "-", sys.executable, "-m", "window.hour"]
    output = subprocess.check_output([*command, tmp_path], env=os.environ | {"PYTHONPATH": tests})
    early, late = map(json.loads, output.splitlines()[-2:])
    assert (early["minutes"], late["minutes"], late["saves"]) == (5, 60, 200)
    assert late["megabytes"] <= 1.1 * early["megabytes"]
    assert late["files"] <= 1.1 * early["files"]


def test_on_a_dense_screen_the_mouse_is_in_points_and_the_picture_in_pixels(on_quay, monkeypatch):
    monkeypatch.setattr(input, "density", lambda: 2)
    on_quay.resize((1920, 1080))
    on_quay.press("f10")
    x, y = on_quay.control("Settings").rect.center
    on_quay.click((x // 2, y // 2))
    assert on_quay.page == "Preferences"


@pytest.mark.parametrize(
    ("clipboard", "typed"),
    [(b"caf\xe9 au\r\nlait", "caf au lait"), ("月\u3000洞\a".encode(), "月\u3000洞")],
)
def test_a_paste_gives_what_it_can(in_cave, clipboard, typed):
    sdl.function("SDL_SetClipboardText", c_int, c_char_p)(clipboard)
    in_cave.press("ctrl+v", "return")
    in_cave.open("Save")
    in_cave.press("return", "ctrl+v", "return")
    assert in_cave.commands == [typed]
    assert in_cave.slots("manual")[0].title.split() == typed.split()


def test_a_selection_is_cut_pasted_and_typed_over(in_cave):
    in_cave.type("lamp take ")
    in_cave.press("shift+ctrl+left", "ctrl+x", "home", "ctrl+v", "return")
    in_cave.type("draft")
    in_cave.press("ctrl+a")
    in_cave.enter("look")
    assert in_cave.commands == ["take lamp ", "look"]


def test_the_screensaver_is_held_off_only_while_a_scene_plays(on_quay):
    allowed = [pygame.display.get_allow_screensaver()]
    on_quay.click_colour(RED)
    on_quay.wait_until(lambda: on_quay.box_of(GREEN), "the cutscene")
    for key in (".", "f10", "escape", "escape"):
        on_quay.press(key)
        allowed.append(pygame.display.get_allow_screensaver())
    assert allowed == [True, False, True, False, True]


@pytest.mark.parametrize("options", [{"format": "JPEG"}, {"format": "WEBP", "save_all": True}])
def test_the_cover_is_read_as_any_other_picture(sit, tmp_path, options):
    cover, file = Image.new("RGB", (32, 18), RED).convert("CMYK"), BytesIO()
    cover.save(file, append_images=[Image.new("RGB", (32, 18))], **options)
    game = write(tmp_path / "game", {"assets/cover": file.getvalue()})
    seat = sit(games.quay(game, toml='cover = "cover"'))
    assert seat.surface.get_at((950, 270))[:3] == pytest.approx(RED, abs=8)


def is_plain_without_notices(seat, monkeypatch):
    """Whether the notices lie on nothing but a plain ground."""
    from moonkeep.fronts.window import notices

    with monkeypatch.context() as patch:
        patch.setattr(notices, "_draw_notice", lambda *_: None)
        seat.settle()
    under = seat.surface.subsurface(seat.session.notices.rect)
    pixels = Image.frombytes("RGB", under.size, pygame.image.tobytes(under, "RGB"))
    return all(high - low < 40 for low, high in pixels.getextrema())


@pytest.mark.parametrize("kind", ["kit", "terminal", pytest.param("instead", marks=needs_library)])
def test_notices_cover_nothing(sit, quay, cave, kind, monkeypatch):
    seat = sit({"kit": quay, "terminal": cave, "instead": LIGHTHOUSE}[kind])
    seat.choose("New Game")
    if kind == "terminal":
        seat.enter("word " * 190, "word " * 190)
    seat.press("f5")
    seat.session.notices.warn("A warning, of which there is a great deal to say. " * 3)
    assert is_plain_without_notices(seat, monkeypatch)
    seat.open("Load")
    assert is_plain_without_notices(seat, monkeypatch)


def test_a_failure_of_the_system_is_told_as_it_is_and_play_goes_on(in_cave):
    def job(_):
        raise OSError(errno.EMFILE, "Too many open files")

    in_cave.shell.runner.call(job)
    in_cave.enter("look")
    assert (in_cave.notices, in_cave.commands) == (["Too many open files."], ["look"])


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (MemoryError(), "The computer is out of memory."),
        (OSError(errno.EMFILE, "Too many open files", "a.ttf"), "Too many open files (a.ttf)."),
        (KeyError("slip"), "KeyError: 'slip'"),
    ],
)
def test_an_error_that_closes_the_window_is_named(cave, monkeypatch, capsys, error, cause):
    def draw(*_):
        raise error

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(app.Shell, "draw", draw)
    for name in ("gc.freeze", "sys.setswitchinterval", "pygame.quit"):
        monkeypatch.setattr(name, lambda *_: None)
    game = open_game(cave)
    assert app.run_window(lambda _: Playthrough(game), game, None, False) == 1
    told = capsys.readouterr().err
    assert told.endswith(f"Moonkeep had to stop: {cause}\nYour saves are safe.\n")
    assert ("Traceback" in told) == isinstance(error, KeyError)
