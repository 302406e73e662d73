"""A terminal game starts with no option wherever one answer is plain."""

import pytest

from moonkeep.core.errors import GameError, ScriptError
from moonkeep.core.game import Options
from moonkeep.core.playthrough import Playthrough
from moonkeep.kinds.registry import open_game
from moonkeep.kinds.terminal import finding
from ports.playing import output, run
from support import write

ASKS = "print 'cave' io.read()"


@pytest.mark.parametrize(
    "files",
    [
        {"src/main.lua": ASKS},
        {"game.lua": ASKS, "._game.lua": b"\0\5\x16\7", "__MACOSX/._game.lua": b"\0"},
        {"Cave.LUA": ASKS, "notes.lua": "return {}"},
        {"cave.lua": "require 'engine'", "engine.lua": ASKS},
        {"engine.lua": ASKS, "examples/cave.lua": "package.path = '../?.lua' require 'engine'"},
        {"src/main.lua": ASKS, "tools/editor.lua": "io.read()", "tests/main.lua": "io.read()"},
        {"cave.lua": "x = 'cave' require('lib.' .. 'main')", "lib/main.lua": "print(x) io.read()"},
        {"build.lua": "print 'built'", "src/cave.lua": ASKS},
        {"src/main.lua": "require 'src.rooms'", "src/rooms.lua": ASKS},
        {"src/main.lua": "dofile 'data/rooms.lua'", "data/rooms.lua": ASKS},
        {"main.lua": "require 'engine'", "lib/engine.lua": "require 'io'; " + ASKS},
        {
            "src/main.lua": "print(io.open 'data/name.txt':read()) io.read()",
            "data/name.txt": "cave",
        },
    ],
    ids=lambda files: " ".join(files),
)
def test_a_folder_with_one_plain_way_to_run_it_runs(tmp_path, files):
    assert run(write(tmp_path, files)) == "cave\n"


def test_several_programs_are_listed(tmp_path):
    write(tmp_path, {"a.lua": "require 'lib'", "b.lua": ASKS, "lib.lua": ASKS, "._a.lua": ""})
    with pytest.raises(GameError) as refusal:
        open_game(tmp_path)
    assert str(refusal.value).split()[-3:] == ["these:", *(f"{tmp_path / n}.lua" for n in "ab")]


def test_several_folders_with_a_missing_module_are_listed(tmp_path):
    write(tmp_path, {"main.lua": "require 'engine'", "v1/engine.lua": "", "v2/engine.lua": ""})
    with pytest.raises(ScriptError, match=r"Choose one:\n  --root .*v1\n  --root .*v2$"):
        run(tmp_path)


def test_an_example_may_load_its_projects_lua_and_read_nothing_else_there(tmp_path):
    source = "print(require 'engine', (io.open '../notes.txt'), (io.open '../../secret.lua'))"
    files = {"examples/a.lua": source, "src/engine.lua": "return 5", "notes.txt": ""}
    project = write(write(tmp_path, {"secret.lua": ""}) / "project", files)
    assert run(project / "examples/a.lua") == "5\tnil\tnil\n"


def test_a_game_that_is_part_of_no_project_stays_in_its_folder(tmp_path):
    source = "require 'cave.rooms' print((io.open 'other.lua')) dofile 'other.lua'"
    write(tmp_path, {"cave/main.lua": source, "cave/rooms.lua": "", "other.lua": "error 'ran'"})
    with pytest.raises(ScriptError, match=r"cannot open other\.lua") as failure:
        run(tmp_path / "cave")
    assert failure.value.events[0].text == "nil\n"


@pytest.mark.parametrize(
    ("source", "version"),
    [
        ("print 'unpack(t)' -- setfenv(1, {})", "5.4"),
        ("function f(t) return unpack(t) end", "5.1"),
        ("local setfenv = setfenv setfenv(1, {})", "5.1"),
        ("n = table.getn(t)", "5.1"),
        ("require 'old'", "5.1"),
        (r"print 'a\-b'", "5.1"),
        ("local goto = 1", "5.1"),
        ("s = s:gsub(' ', '%-')", "5.1"),
        ("s = s:gsub('%s', '%%%1')", "5.4"),
        ("local unpack = table.unpack or unpack unpack {}", "5.4"),
        ("if setfenv then setfenv(1, {}) end", "5.4"),
        ("if _VERSION == 'Lua 5.1' then loadstring '' end", "5.4"),
        ("function module() end module()", "5.4"),
        ("unpack {} goto done ::done::", "5.4"),
        ("x = = 1", "5.4"),
    ],
)
def test_the_version_is_the_one_that_the_source_needs(tmp_path, source, version):
    write(tmp_path, {"main.lua": source, "old.lua": "module(..., package.seeall)"})
    assert open_game(tmp_path).manifest.lua == version
    assert open_game(write(tmp_path, {"game.toml": 'lua = "5.4"'})).manifest.lua == "5.4"


def test_a_library_is_found_where_it_is_installed_or_named(tmp_path, monkeypatch):
    game = write(tmp_path / "game", {"main.lua": "print((require 'pen.light'))"})
    library = write(tmp_path / "lua" / "5.4", {"pen/light/init.lua": "return 'lit'"})
    with Playthrough(open_game(game, Options(modules=[library]))) as play:
        assert output(play.new_game()) == "lit\n"
    monkeypatch.setattr(finding, "INSTALLED", [library.parent])
    assert run(game) == "lit\n"


def test_a_game_may_mix_old_functions_with_new_syntax(tmp_path):
    write(tmp_path, {"main.lua": "goto on ::on:: print(unpack { loadstring 'return 1' (), 2 })"})
    assert run(tmp_path) == "1\t2\n"


def test_a_computercraft_program_gets_its_terminal(tmp_path):
    source = "term.setTextColour(colours.red) write '? ' print(read(nil, {}))"
    assert run(write(tmp_path, {"main.lua": source}), ["dig"]) == "\x1b[31m? dig\n"


@pytest.mark.parametrize(
    ("files", "name"),
    [
        ({"main.lua": "require 'ffi' function love.draw() end"}, ""),
        ({"src/main.lua": "love.load = print", "src/conf.lua": "function love.conf() end"}, ""),
        ({"main.lua": "font = love.graphics.newFont()"}, ""),
        ({"cave.love": "PK"}, "cave.love"),
    ],
)
def test_a_love_game_is_pointed_to_the_guide(tmp_path, files, name):
    with pytest.raises((GameError, ScriptError), match=r"a LÖVE game.*docs/love\.md"):
        run(write(tmp_path, files) / name)


def test_a_game_that_can_do_without_love_runs(tmp_path):
    assert run(write(tmp_path, {"main.lua": "if love then love.draw = print end " + ASKS}))
