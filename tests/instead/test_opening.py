"""Recognising a game, finding the library, and refusing in words."""

import shutil
import zipfile

import pytest

from instead.stead import CELLAR, INSTALLED, LIGHTHOUSE, needs_library, opened, page, stead3
from moonkeep.core import archive
from moonkeep.core.errors import GameError, ScriptError
from moonkeep.core.game import Options
from moonkeep.kinds.instead import opening as instead
from moonkeep.kinds.registry import open_game
from support import write


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in files.items():
            file.writestr(name, content)
    return path


@pytest.mark.parametrize(
    "path", [LIGHTHOUSE, LIGHTHOUSE / "main3.lua", CELLAR, CELLAR / "main.lua"]
)
def test_a_folder_or_its_entry_file_is_recognised(path):
    assert open_game(path).kind.name == "instead"


def test_a_terminal_game_with_rooms_of_its_own_is_not(tmp_path):
    source = "function room(t) return t end\nmain = room {}\nprint(io.read())"
    assert open_game(write(tmp_path, {"main.lua": source})).kind.name == "terminal"


@needs_library
@pytest.mark.parametrize("prefix", ["lighthouse/", ""])
def test_a_zip_plays_and_shares_its_saves_with_the_folder(tmp_path, prefix):
    source = b"\xef\xbb\xbf" + (LIGHTHOUSE / "main3.lua").read_bytes().replace(b"\n", b"\r\n")
    path = zipped(tmp_path / "instead-lighthouse-1.2.ZIP", {f"{prefix}main3.lua": source})
    with opened(path) as play:
        assert "Причал" in page(play.new_game())
        assert (play.game.title, play.game.manifest.version) == ("The Lighthouse", "1.2")
        assert play.game.saves_path == open_game(LIGHTHOUSE).saves_path


def test_games_with_no_name_do_not_share_saves(tmp_path):
    one, other = (open_game(stead3(tmp_path / name, "")) for name in ("one", "other"))
    assert one.saves_path != other.saves_path


def test_a_zip_writes_nothing_outside_its_copy(tmp_path):
    game = open_game(zipped(tmp_path / "g.zip", {"main3.lua": "", "../../out.lua": "x"}))
    assert game.assets.read("out.lua") == b"x"


def test_bad_archives_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "MAX_UNPACKED_BYTES", 2**20)
    write(tmp_path, {"torn.zip": "PK", "packed.idf": "IDF1"})
    zipped(tmp_path / "other.zip", {"readme.txt": ""})
    zipped(tmp_path / "huge.zip", {"main3.lua": " " * 2**21})
    reasons = {"torn.zip": "damaged", "packed.idf": "IDF", "other.zip": "no Lua file"}
    for name, reason in (reasons | {"huge.zip": "over 1 MB"}).items():
        with pytest.raises(GameError, match=reason):
            open_game(tmp_path / name)


def test_a_missing_library_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(instead, "_installations", list)
    with opened(CELLAR) as play, pytest.raises(ScriptError, match=r"instead-data.*--stead DIR"):
        play.new_game()


@needs_library
@pytest.mark.parametrize("named", ["", "stead", "stead/stead3"])
def test_stead_names_the_library(tmp_path, named):
    shutil.copytree(INSTALLED / "stead/stead3", tmp_path / "stead/stead3")
    write(tmp_path, {"stead/stead3/mine.lua": 'return "From my copy"'})
    game = stead3(tmp_path / "game", "", 'dsc = require "mine"')
    with opened(game, stead=tmp_path / named) as play:
        assert "From my copy" in page(play.new_game())


def test_wrong_folders_are_named(tmp_path):
    with pytest.raises(GameError, match=r"--stead: .* has no stead2/stead\.lua"):
        open_game(CELLAR, Options(stead=tmp_path))
    with pytest.raises(GameError, match="--modules: there is no folder"):
        open_game(CELLAR, Options(modules=[tmp_path / "none"]))


@needs_library
@pytest.mark.parametrize(
    ("entry", "source", "reason"),
    [
        ("main3.lua", 'require "parser/mp-ru"', "metaparser .* --modules DIR"),
        ("main3.lua", 'require "keyboard"', 'the module "keyboard".* --modules DIR'),
        ("main3.lua", 'loadmod "keyboard"', 'the file "keyboard.lua".*stead3-modules'),
        ("main3.lua", 'require "sprite"; pcall(sprite.new, 8, 8)', "sprite API"),
        ("main3.lua", 'require "sprite"; sprite.direct(true)', "sprite API"),
        ("main3.lua", 'require "sprite"; pixels.new(8, 8)', "sprite API"),
        ("main.lua", '-- $Name: X$\nrequire "sprites"; sprite.load "a.png"', "sprite API"),
        ("main.lua", 'doencfile "game.bin"', r"encrypted \(game\.bin\)"),
        ("main3.lua", 'std.doencfile "game.bin"', "encrypted"),
    ],
)
def test_what_cannot_run_is_refused_in_words(tmp_path, entry, source, reason):
    game = write(tmp_path, {entry: source})
    with opened(game) as play, pytest.raises(ScriptError, match=f"^This game.*{reason}"):
        play.new_game()
