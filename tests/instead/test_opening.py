"""Recognising a game, finding the library, and refusing in words."""

import shutil
import zipfile

import pytest

from instead.stead import CELLAR, INSTALLED, LIGHTHOUSE, needs_library, opened, page, said, stead3
from moonkeep.core import archive
from moonkeep.core.errors import GameError, ScriptError
from moonkeep.core.game import Options
from moonkeep.kinds.instead import library
from moonkeep.kinds.registry import open_game
from support import write

HALL = 'main = room { nam = "Hall" }'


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
    monkeypatch.setattr(library, "_installations", list)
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
        ("main.lua", 'doencfile "game.bin"', r"encrypted \(game\.bin\)"),
        ("main3.lua", 'std.doencfile "game.bin"', "encrypted"),
    ],
)
def test_what_cannot_run_is_refused_in_words(tmp_path, entry, source, reason):
    game = write(tmp_path, {entry: source})
    with opened(game) as play, pytest.raises(ScriptError, match=f"^This game.*{reason}"):
        play.new_game()


@needs_library
@pytest.mark.parametrize(
    "files",
    [
        {"main.lua": "local old = room\nfunction room(v) return old(v) end\n" + HALL},
        {"main.lua": "room = stead.inherit(room, function(v) return v end)\n" + HALL},
        {"main.lua": 'instead_version "1.9.1"\nroom = function(v) return obj(v) end'},
        {"main.lua": 'dofile "story/first.lua"', "story/first.lua": HALL},
    ],
)
def test_a_stead2_game_is_known_by_what_it_does(tmp_path, files):
    assert open_game(write(tmp_path, files)).kind.name == "instead"


@pytest.mark.parametrize(
    "files",
    [
        {"main.lua": '--[[\ninstead_version "1"\n]] print(io.read(), [[\nmain = room {}]])'},
        {"main.lua": 'require "lib"\n' + HALL, "lib.lua": "function room(t) return t end"},
    ],
)
def test_words_in_a_terminal_game_do_not_make_it_one(tmp_path, files):
    assert open_game(write(tmp_path, files)).kind.name == "terminal"


def test_a_tag_may_hold_a_dollar_and_the_saves_of_1_0_0_stay_its_own(tmp_path):
    game = open_game(stead3(tmp_path, r"-- $Name: Costs 5\$ only$"))
    assert (game.title, game.id) == ("Costs 5$ only", "instead-costs-5--1a4304c5")


def test_a_codepage_may_be_named_in_another_file(tmp_path):
    files = {"main.lua": 'dofile "a.lua"', "a.lua": 'game.codepage = "CP1251"\n' + HALL}
    assert open_game(write(tmp_path, files)).manifest.encoding == "cp1251"


@needs_library
def test_the_parser_beside_a_games_folder_is_found_and_nothing_else_there(tmp_path):
    write(tmp_path, {"parser/mp.lua": 'return "Found"', "private.lua": "return 1"})
    words = (
        'require "parser/mp", (pcall(require, "private")), (pcall(require, "parser/../private"))'
    )
    assert said(tmp_path / "games/one", words) == "Found false false"


@needs_library
@pytest.mark.parametrize(("module", "tiny"), [("timer", "nil"), ("nowhere", "true")])
def test_a_game_is_tiny_only_if_it_could_not_run_otherwise(tmp_path, module, tiny):
    source = f'if not instead.tiny then require "{module}" end'
    assert said(tmp_path, "instead.tiny", source) == tiny


@pytest.mark.parametrize(("source", "lua"), [('require "bits"', "5.4"), ("", "5.1")])
def test_a_game_that_loads_newer_syntax_gets_the_newer_lua(tmp_path, source, lua):
    write(tmp_path, {"bits.lua": "return 1 << 4"})
    assert open_game(stead3(tmp_path, source)).manifest.lua == lua
