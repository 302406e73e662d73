"""The program has the game's name and icon."""

import shutil
import struct
import subprocess
from importlib import resources
from io import BytesIO

import pytest
from PIL import Image

from moonkeep.drawing.icon import icon_of, window_icon
from moonkeep.drawing.theme import Theme
from moonkeep.kinds.registry import open_game
from moonkeep.tools.build.programs import archive_name, program_name, with_program
from moonkeep.tools.build.targets import WINDOWS
from support import kit_game, write

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


def png(colour):
    Image.new("RGBA", (32, 16), colour).save(file := BytesIO(), "PNG")
    return file.getvalue()


def titled(folder, title):
    manifest = f'id = "test"\ntitle = "{title}"\nversion = "1.2 beta"'
    return open_game(write(kit_game(folder), {"game.toml": manifest}))


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("L'été: $(rm) / 2?", "L'été $(rm) 2"),
        ("../..", "test"),
        ("Con", "Play Con"),
        ("Runtime", "Play Runtime"),
    ],
)
def test_any_title_gives_a_name_that_every_system_allows(title, name, tmp_path):
    assert program_name(titled(tmp_path, title)) == name


def test_the_icon_is_the_games_own_or_its_cover_or_a_moon(tmp_path):
    game = write(kit_game(tmp_path), {"assets/cover.png": png(BLUE)})
    assert icon_of(open_game(game), 64).getpixel((8, 32)) == (*Theme.accent, 255)
    kit_game(tmp_path, toml='cover = "cover.png"')
    assert icon_of(open_game(game), 64).getcolors() == [(64 * 64, BLUE)]
    write(game, {"assets/Icon.PNG": png(RED)})
    assert sorted(icon_of(open_game(game), 64).getcolors()) == [(2048, (0, 0, 0, 0)), (2048, RED)]
    write(game, {"assets/Icon.PNG": "spoilt"})
    assert window_icon(open_game(game)).getpixel((8, 32)) == (*Theme.accent, 255)


def test_the_windows_program_has_no_console_and_carries_the_title_and_icon(tmp_path):
    if not shutil.which("wrestool"):
        pytest.skip("icoutils is not installed")
    game = titled(write(tmp_path, {"assets/icon.png": png(RED)}), "Été")
    assert archive_name(game, WINDOWS) == "Été-1.2-beta-windows.zip"
    stand_in = resources.files("distlib").joinpath("t64.exe").read_bytes()
    program = with_program(game, WINDOWS, {"runtime/pythonw.exe": stand_in})["Été/Été.exe"]
    (header,) = struct.unpack_from("<I", program, 0x3C)
    assert program[header + 92] == 2  # IMAGE_SUBSYSTEM_WINDOWS_GUI

    def resource(*options):
        path = write(tmp_path, {"game.exe": program}) / "game.exe"
        return subprocess.check_output(["wrestool", "--extract", *options, path])

    icon = Image.open(BytesIO(resource("--type=14")))
    assert (icon.size, icon.getpixel((128, 128))) == ((256, 256), RED)
    assert "FileDescription\0\0Été\0" in resource("--raw", "--type=16").decode(
        "utf-16-le", "replace"
    )
