"""A terminal game starts with no option wherever one answer is plain."""

import pytest

from moonkeep.core.errors import GameError, ScriptError
from moonkeep.core.game import Options
from moonkeep.core.playthrough import Playthrough
from moonkeep.kinds.registry import open_game
from moonkeep.kinds.terminal import finding
from ports.playing import output, run
from support import playing, texts, write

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
        {"cave/main.lua": ASKS, "cave/levels/main.lua": "io.read()"},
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


@pytest.mark.parametrize("beside", ["tests/all.lua", "build.lua"])
def test_a_game_toml_counts_beside_the_entry_file_that_is_found(tmp_path, beside):
    game = {"main.lua": "print(name) io.read()", "host.lua": "name = 'cave'"}
    write(tmp_path / "code", game | {"game.toml": 'prelude = "host.lua"'})
    assert run(write(tmp_path, {beside: ""})) == "cave\n"


@pytest.mark.parametrize(
    ("files", "kind"),
    [
        ({"src/main3.lua": "room { nam = 'main' }", "src/map.lua": ""}, "instead"),
        ({"src/main.lua": "instead_version '1.9.1' main = room {}"}, "instead"),
        (
            {
                "game/game.toml": 'id = "a"\ntitle = "A"\nversion = "1"',
                "game/main.lua": "Player 'Ada' { room = 'hall' }",
                "game/rooms/hall.lua": "Room 'hall' {}",
            },
            "kit",
        ),
    ],
)
def test_any_kind_of_game_is_found_inside_its_repository(tmp_path, files, kind):
    others = {"README.md": "", "tools/pack.lua": "", ".old/main3.lua": ""}
    assert open_game(write(tmp_path, files | others)).kind.name == kind


def test_several_games_are_listed(tmp_path):
    with pytest.raises(GameError, match=r"several games: one, two\. Play one"):
        open_game(write(tmp_path, {"one/main3.lua": "", "two/main3.lua": ""}))


@pytest.mark.parametrize(("source", "notices"), [("rooms = {}", 1), ("io.write 'Bye'", 0)])
def test_a_file_that_does_nothing_is_not_left_as_a_blank_screen(tmp_path, source, notices):
    with playing(write(tmp_path, {"main.lua": source})) as play:
        told = texts(play.new_game(), "notice")
    assert [text.startswith("main.lua ended without") for text in told] == [True] * notices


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
        ({"main.lua": "require 'map' love.load = print", "map.lua": "local love = _G.love"}, ""),
        ({"main.lua": "local love = require 'love'"}, ""),
        ({"cave.love": "PK"}, "cave.love"),
    ],
)
def test_a_love_game_is_pointed_to_the_guide(tmp_path, files, name):
    with pytest.raises((GameError, ScriptError), match=r"a LÖVE game.*docs/love\.md"):
        run(write(tmp_path, files) / name)


def test_a_game_that_can_do_without_love_runs(tmp_path):
    assert run(write(tmp_path, {"main.lua": "if love then love.draw = print end " + ASKS}))
