"""What a stranger's game cannot do, whether it is made with the kit or for a terminal."""

import importlib
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from moonkeep.core.errors import GameError, ScriptError
from moonkeep.kinds.registry import open_game
from support import HAS_LINKS, kit_game, playing, texts, write

TERMINALS = ["5.4", "5.1"]
everywhere = pytest.mark.parametrize("kind", ["kit", *TERMINALS])
in_terminals = pytest.mark.parametrize("kind", TERMINALS)

BY_LINKS = ["link", "door/secret", "door/game-2/../secret"] if HAS_LINKS else []
WAYS_OUT = 5 + len(BY_LINKS)
SECRET = 'print "the secret" return "the secret"'


def make_game(folder, kind, source):
    """A game that runs `source` on the command "look", and on "inventory" nothing."""
    if kind == "kit":
        return kit_game(folder, quay=f'Room "quay" {{ look = function() {source} end }}')
    loop = f'for line in io.lines() do if line == "look" then (function() {source} end)() end end'
    return write(folder, {"main.lua": loop, "game.toml": f'lua = "{kind}"'})


def printed(folder, kind, source, **options):
    with playing(make_game(folder, kind, source), **options) as play:
        play.new_game()
        play.resume()
        events = play.type("look")
    lines = texts(events, "description")
    return "".join(texts(events, "output")) + "\n".join(line for line in lines if "==" not in line)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def game(tmp_path):
    """A game's folder, with a secret beside it and links that lead there."""
    folder = write(tmp_path / "game", {"own.lua": 'return "mine"', "assets/own.wav": ""})
    write(tmp_path, {"secret.lua": SECRET, "game-2/secret.lua": SECRET})
    for inside in (folder, folder / "assets") if HAS_LINKS else ():
        (inside / "link.lua").symlink_to(tmp_path / "secret.lua")
        (inside / "door").symlink_to(tmp_path, target_is_directory=True)
    return folder


def ways_out(game):
    """Names of the secret, without ".lua"."""
    absolute = (game.parent / "secret").as_posix()
    by_dots = ["../secret", "..\\secret", "assets/../../secret", "../game-2/secret"]
    return [*by_dots, absolute, *BY_LINKS]


def lua_list(names):
    return "{" + ", ".join(f"[[{name}]]" for name in names) + "}"


@everywhere
def test_require_stays_in_the_folder(game, kind):
    source = f"""print((require "own"))
    for _, name in ipairs {lua_list(ways_out(game))} do
      print((pcall(require, name)))
      if package then package.path = name .. ".lua" end
      print((pcall(require, "secret")))
    end"""
    expected = ["mine", *["false"] * 2 * WAYS_OUT]
    assert printed(game, kind, source).split()[: len(expected)] == expected


@in_terminals
def test_reading_stays_in_the_folder(game, kind):
    source = f"""for _, name in ipairs {lua_list(["own", *ways_out(game)])} do
      local reached = 0
      for _, read in ipairs {{ io.open, io.lines, io.input, loadfile, dofile }} do
        local ok, result = pcall(read, name .. ".lua")
        if ok and result then reached = reached + 1 end
      end
      print(reached)
    end"""
    assert printed(game, kind, source).split() == ["5", *["0"] * WAYS_OUT]


@in_terminals
def test_nothing_is_written_to_the_disk(game, kind):
    source = f"""for _, name in ipairs {lua_list(["own", "new", *ways_out(game)])} do
      local file = io.open(name .. ".lua", "w")
      if file then file:write "spoilt" file:close() end
      os.rename(name .. ".lua", name .. ".moved")
      os.remove(name .. ".lua")
    end
    io.open(os.tmpname(), "w"):write "x"
    print(io.open "own.moved":read "*a")"""
    before = contents(make_game(game, kind, source).parent)
    assert printed(game, kind, source) == "spoilt\n"
    assert contents(game.parent) == before


@in_terminals
def test_a_game_cannot_fill_the_save_file(game, kind):
    source = 'for name = 1, 17 do io.open(name, "w"):write(string.rep("x", 2 ^ 20)) end'
    with pytest.raises(ScriptError, match="wrote over 16 MB of files"):
        printed(game, kind, source)


@pytest.mark.parametrize("use", ["sound", "music"])
def test_an_asset_name_stays_in_the_assets_folder(game, use):
    printed(game, "kit", f'{use} "own.wav"')
    for name in ["../own", *ways_out(game)]:
        with pytest.raises(ScriptError, match="is outside the game's assets folder"):
            printed(game, "kit", f"{use} [[{name}.lua]]")


@pytest.mark.parametrize("key", ["font", "cover", "entry", "prelude"])
@pytest.mark.parametrize("name", ["../../secret.lua", *(f"{it}.lua" for it in BY_LINKS[:2])])
def test_game_toml_names_no_file_outside(game, key, name):
    make_game(game, "kit" if key in ("font", "cover") else "5.4", "")
    with (game / "game.toml").open("a") as manifest:
        manifest.write(f'\n{key} = "{name}"')
    with pytest.raises(GameError, match="outside the game's"):
        open_game(game)


@everywhere
@pytest.mark.parametrize("game_id", ["../up", "/root", "a/b", "a\\b", "C:x", "..", ".hidden"])
def test_an_id_cannot_move_the_save_file(tmp_path, kind, game_id):
    make_game(tmp_path, kind, "")
    write(tmp_path, {"game.toml": f"id = '{game_id}'\ntitle = 'T'\nversion = '1'"})
    with pytest.raises(GameError, match="id must be"):
        open_game(tmp_path)


@everywhere
def test_nothing_that_a_game_can_reach_is_python_or_the_real_library(game, kind):
    source = """local queue, seen, found = { _G, getmetatable "" }, {}, {}
    local function reach(value)
      if value ~= nil and not seen[value] then queue[#queue + 1], seen[value] = value, true end
    end
    for _, value in ipairs(queue) do
      reach(getmetatable(value))
      if type(value) == "table" then
        for key, item in next, value do reach(key) reach(item) end
      elseif type(value) == "function" and getfenv then
        reach(getfenv(value))
      elseif type(value) == "userdata" and not io.type(value) then
        found[#found + 1] = "userdata"
      end
    end
    for _, name in ipairs { "python", "dump", "getregistry", "getupvalue", "moonkeep.pipe" } do
      if seen[name] then found[#found + 1] = name end
    end
    for _, name in ipairs { "python", "moonkeep.pipe", "moonkeep.base.host" } do
      if pcall(require, name) then found[#found + 1] = name end
    end
    print(seen[string.rep], "[" .. table.concat(found, " ") .. "]")"""
    assert printed(game, kind, source).split()[:2] == ["true", "[]"]


def test_no_level_of_the_stack_gives_up_or_changes_the_real_globals(game):
    source = """local mine = getfenv()
    for level = 0, 30 do
      local ok, globals = pcall(getfenv, level)
      assert(not ok or globals == mine)
    end
    for _, fn in ipairs { print, pairs, io.read, string.rep } do
      assert(not pcall(setfenv, fn, {}))
    end
    local of_a_coroutine = coroutine.wrap(function() return (getfenv(0)) end)()
    print(getfenv(loadstring "") == mine, of_a_coroutine == mine)"""
    assert printed(game, "5.1", source) == "true\ttrue\n"


@in_terminals
def test_the_hosts_refusal_arrives_as_plain_text(game, kind):
    with (game / "huge.lua").open("wb") as file:
        file.truncate(65 * 2**20)
    source = 'local _, problem = pcall(require, "huge") print(type(problem), problem)'
    assert printed(game, kind, source).startswith("string\t")


@everywhere
def test_no_program_runs(game, kind):
    trace = (game / "ran").as_posix()
    source = f"""for _, run in pairs {{ os.execute, io and io.popen }} do
      run [[echo > "{trace}"]]
      run [[clear; sleep 0 && echo > "{trace}"]]
    end
    print(package and package.loadlib("libc.so.6", "system"), os.getenv and os.getenv "PATH")"""
    assert "nil\tnil" in printed(game, kind, source)
    assert not (game / "ran").exists()


@everywhere
def test_bytecode_does_not_load(game, kind):
    lupa = importlib.import_module("lupa.lua51" if kind == "5.1" else "lupa.lua54")
    code = lupa.LuaRuntime(encoding=None).eval("string.dump(function() return 1 end)")
    write(game, {"plain.lua": code, "marked.lua": b"\xef\xbb\xbf" + code, "sh.lua": b"#!\n" + code})
    source = f"""local code = string.char({", ".join(map(str, code))})
    local pieces = {{ code }}
    print(not load(code, "code", "b"), not load(function() return table.remove(pieces) end))
    for _, name in ipairs {{ "plain", "marked", "sh" }} do print(not pcall(require, name)) end
    print(not (loadstring or load)(code), not (loadfile and loadfile "plain.lua"))"""
    assert printed(game, kind, source).split()[:7] == ["true"] * 7


def assert_stopped_and_play_goes_on(game, kind, source, message, megabytes=512, seconds=60):
    # Only the bad turn is short of time, so that a slow machine cannot fail the rest.
    limits = SimpleNamespace(megabytes=megabytes, seconds=60)
    with playing(make_game(game, kind, source), limits=limits) as play:
        play.new_game()
        play.resume()
        limits.seconds = seconds
        with pytest.raises(ScriptError, match=message):
            play.type("look")
        limits.seconds = 60
        play.undo()
        play.type("inventory")
        assert play.error is None


@everywhere
@pytest.mark.parametrize(
    "greed",
    [
        "local hoard = {} while true do hoard = { hoard } end",
        'local text = "x" while true do text = text .. text end',
        'string.rep("x", 2 ^ 30)',
    ],
)
def test_a_game_that_eats_memory_is_stopped(game, kind, greed):
    assert_stopped_and_play_goes_on(game, kind, greed, "over 16 MB of memory", megabytes=16)


@pytest.mark.parametrize(
    ("kind", "stall"),
    [
        ("kit", "while true do pcall(function() while true do end end) end"),
        ("5.4", "setmetatable({}, { __gc = function() while true do end end }) collectgarbage()"),
        ("5.1", 'string.find(string.rep("a", 99), string.rep("a*", 99) .. "b")'),
    ],
)
def test_a_game_that_does_not_answer_is_stopped(game, kind, stall):
    assert_stopped_and_play_goes_on(game, kind, stall, "not answer for 0.2 seconds", seconds=0.2)


@in_terminals
def test_a_game_that_writes_without_end_is_stopped(game, kind):
    flood = 'while true do pcall(print, string.rep("x", 99999)) end'
    assert_stopped_and_play_goes_on(game, kind, flood, "wrote over 4 MB")


@pytest.mark.parametrize("kind", ["kit", "5.4"])
def test_a_finalizer_runs_only_when_the_game_asks(game, kind):
    source = """setmetatable({}, { __gc = function() print "collected" end })
    for _ = 1, 100 do string.rep("x", 2 ^ 20) end
    print "asking" collectgarbage()"""
    assert printed(game, kind, source).split() == ["asking", "collected"]


# The worker inherits our pipe, so the pipe ends when it does.
HOST = """
import functools, os, subprocess, sys, threading
from moonkeep.api import open_game
from moonkeep.api import Playthrough

subprocess.Popen = functools.partial(subprocess.Popen, pass_fds=[os.dup(1)])
play = Playthrough(open_game(sys.argv[1]))
play.new_game()
threading.Timer(0.2, print, ["stuck"], {"flush": True}).start()
play.type("look")
"""


@everywhere
@pytest.mark.skipif(os.name != "posix", reason="needs a pipe that a grandchild inherits")
def test_a_stuck_worker_dies_with_its_host(game, kind):
    make_game(game, kind, "while true do end")
    with subprocess.Popen([sys.executable, "-c", HOST, game], stdout=subprocess.PIPE) as host:
        assert host.stdout.readline().strip() == b"stuck"
        host.kill()
        assert host.communicate(timeout=60)[0] == b""
