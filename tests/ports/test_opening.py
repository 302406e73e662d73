"""Finding a terminal game's files, and what its porter is told when that fails."""

import re

import pytest

from moonkeep.core.errors import GameError, ScriptError
from moonkeep.core.game import Options
from moonkeep.kinds.registry import open_game
from ports.playing import BOTH_LUAS, output, run
from support import playing, texts, write


def test_game_toml_names_the_entry_prelude_version_and_encoding(tmp_path):
    manifest = (
        'id = "c"\nentry = "src/c.lua"\nprelude = "pre.lua"\nlua = "5.1"\nencoding = "cp1251"'
    )
    game = 'shout(_VERSION, io.read() == "да" and "ёж", dofile "../common.lua")'
    files = {"src/c.lua": game.encode("cp1251"), "pre.lua": "shout = print"}
    write(tmp_path, {"game.toml": manifest, "common.lua": "return 7", **files})
    assert run(tmp_path, ["да"]) == "Lua 5.1\tёж\t7\n"
    assert open_game(tmp_path / "game.toml").saves_path.name == "c.saves"


def test_a_prelude_is_not_taken_for_the_game(tmp_path):
    files = {"game.toml": 'prelude = "pre.lua"', "pre.lua": "say = print", "story.lua": "say 'hi'"}
    assert run(write(tmp_path, files)) == "hi\n"


def test_game_toml_does_not_speak_for_another_game_in_its_folder(tmp_path):
    write(tmp_path, {"game.toml": 'title = "One"\nentry = "1.lua"', "1.lua": "", "two.lua": ""})
    assert [open_game(tmp_path / name).title for name in ("1.lua", "two.lua")] == ["One", "two"]


def test_the_entry_can_lie_outside_the_root(tmp_path):
    source = "print(arg[0], (require 'engine'), (io.open '../private.txt'))"
    write(tmp_path, {"demo/a.lua": source, "src/engine.lua": "return 5", "private.txt": ""})
    assert run(tmp_path / "demo/a.lua", root=tmp_path / "src") == "../demo/a.lua\t5\tnil\n"


@pytest.mark.parametrize("lua", BOTH_LUAS)
def test_files_saved_on_windows_read_the_same(tmp_path, lua):
    source = "\ufeff#!/usr/bin/lua\r\nfor line in io.lines 'a.txt' do print(#line) end require 'b'"
    write(tmp_path, {"main.lua": source, "a.txt": "ab\r\n\r\n", "b.lua": "\ufeffprint [[c\r\n]]"})
    assert run(tmp_path, lua=lua) == "2\n0\nc\n\n"


def test_text_in_another_encoding_is_pointed_out_once(tmp_path):
    write(tmp_path, {"main.lua": b"repeat print 'caf\xe9' until not io.read()"})
    with playing(tmp_path) as play:
        events = play.new_game() + play.type("")
    (notice,) = texts(events, "notice")
    assert "encoding = " in notice
    assert output(events) == "caf\ufffd\n" * 2


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"notes.txt": ""}, "it has no Lua file"),
        ({"a.lua": "", "b.lua": ""}, "has no main.lua. Name the file to run"),
        ({"game.toml": 'entry = "cav.lua"', "cave.lua": ""}, 'Did you mean "cave.lua"?'),
        ({"game.toml": 'prelude = "p.lua"', "main.lua": "io.read()"}, 'no prelude file "p.lua"'),
        ({"game.toml": 'entry = "../a.lua"'}, "outside the game's folder"),
    ],
)
def test_a_folder_that_leads_to_no_game_says_why(tmp_path, files, complaint):
    with pytest.raises(GameError, match=re.escape(complaint)):
        open_game(write(tmp_path, files))


def test_a_missing_root_is_named(tmp_path):
    with pytest.raises(GameError, match="--root: there is no folder"):
        open_game(write(tmp_path, {"main.lua": ""}), Options(root=tmp_path / "nowhere"))


@pytest.mark.parametrize(
    ("lua", "source", "message"),
    [
        ("5.4", "\nprint(unpack {})", r"^main.lua:2: .*'unpack'.*--lua 5\.1"),
        ("5.4", "local setfenv = setfenv setfenv(1, {})", r"'setfenv'.*--lua 5\.1"),
        ("5.4", "loadstring ''", r"'loadstring'.*--lua 5\.1"),
        ("5.4", "string.gsub('a b', ' ', '%-')", r"replacement string.*--lua 5\.1"),
        ("5.1", "io.read 'l'", r"invalid format.*--lua 5\.4"),
        ("5.1", "table.unpack {}", r"'unpack'.*--lua 5\.4"),
        ("5.1", "goto done ::done::", r"^main.lua:1: .*--lua 5\.4"),
        ("5.4", "\nif then", r"^main.lua:2: unexpected symbol near 'then'.*Correct that line"),
        ("5.4", "require 'broken'", r"broken.lua:1: .*Correct that line's syntax\.$"),
        ("5.4", "require 'Room'", r"^main.lua:1: module 'Room' not.*--root.*Did you mean \"rooms"),
        ("5.1", "require 'lpeg'", r"'lpeg' is a C module.*pure Lua"),
        ("5.4", "require 'fast'", r"'fast' is a C module"),
        ("5.4", "assert(pcall(require, 'lfs'), 'Sorry')", r"'lfs' is a C module"),
        ("5.4", "package.path = '../?.lua' require 'x'", "cannot read outside its folder"),
        ("5.1", "dofile '../x.lua'", "cannot read outside its folder.*--root"),
        ("5.4", "debug.upvaluejoin()", "only getinfo and traceback. A prelude"),
        ("5.1", "debug.setmetatable(nil, {})", "only getinfo and traceback"),
        ("5.4", "io.popen 'stty size':read()", "tried to run `stty size`.*A prelude"),
        ("5.4", "print 'hi'".encode("utf-16"), "UTF-16 text. Save it as UTF-8"),
        ("5.4", "local lamp lamp.lit = true", r"^main.lua:1: [^\n]*\(local 'lamp'\)$"),
    ],
)
def test_a_failure_names_its_cause_and_the_way_out(tmp_path, lua, source, message):
    write(tmp_path, {"main.lua": source, "rooms.lua": "", "broken.lua": "x = = 1", "fast.so": ""})
    with pytest.raises(ScriptError, match=re.compile(message, re.DOTALL)):
        run(tmp_path, lua=lua)
