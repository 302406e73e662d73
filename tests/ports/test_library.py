"""The standard library that a terminal game gets."""

import os
import shutil
import subprocess
import time

import pytest

from faults.test_strangers import Export
from ports.playing import BOTH_LUAS, PROGRAMS, assert_resumes_after_every_move, output, run
from support import moonkeep, playing, texts, write

SHARED = [(name, lua) for name in ("reading", "files", "loading") for lua in BOTH_LUAS]


@pytest.mark.parametrize(("name", "lua"), [*SHARED, ("only_5_1", "5.1"), ("only_5_4", "5.4")])
def test_output_equals_the_stock_interpreters(tmp_path, name, lua):
    if not shutil.which(f"lua{lua}"):
        pytest.skip(f"lua{lua} is not installed")
    typed = (PROGRAMS / f"{name}.txt").read_text(encoding="utf-8")
    folder = shutil.copytree(PROGRAMS, tmp_path / "programs")
    options = ["--text", "--lua", lua, "--seed", 1, "--", "first", "-x"]
    ours = moonkeep("play", folder / f"{name}.lua", *options, typed=typed)
    stock = subprocess.run(
        [f"lua{lua}", f"{name}.lua", "first", "-x"],
        cwd=folder,
        env=os.environ | {"TZ": "UTC"},
        input=typed,
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert (ours.returncode, ours.stdout) == (0, stock.stdout)


@pytest.mark.parametrize("lua", BOTH_LUAS)
@pytest.mark.parametrize(
    ("make", "read"),
    [
        ("coroutine.wrap(function() return letter end)", "key()"),
        ("coroutine.create(function() return letter end)", "select(2, coroutine.resume(key))"),
        ("function() return letter end", "key()"),
        ("{ say = function() return letter end }", "key.say()"),
        ("{ at = { room = letter } }", "key.at.room"),
        ("{ kind = kinds[letter] }", "key.kind.name"),
        ("setmetatable({ health = 3 }, { __index = kinds[letter] })", "key.name"),
        ("{} names[key] = { letter }", "names[key][1]"),
    ],
)
def test_keys_that_look_alike_keep_their_order_in_a_load(tmp_path, make, read, lua):
    source = f"""local kinds, names = {{}}, {{}}
    for line in io.lines() do
      local set = {{}}
      for letter in line:gmatch "." do
        kinds[letter] = {{ name = letter }}
        local key = {make}
        set[key] = true
      end
      for key in pairs(set) do io.write({read}) end
    end"""
    assert_resumes_after_every_move(write(tmp_path, {"main.lua": source}), ["grotesqualm"], lua=lua)


@pytest.mark.parametrize("lua", BOTH_LUAS)
def test_keys_of_every_type_come_in_one_order(tmp_path, lua):
    source = """local t = { "x", [true] = 1, [false] = 1, b = 1, a = 1, [-2.5] = 1, [print] = 1 }
    local function show(key) io.write(key == print and "print" or tostring(key), " ") end
    for key in pairs(t) do show(key) end
    t[print] = nil
    for key in next, t do show(key) end"""
    plain = "-2.5 1 a b false true "
    assert run(write(tmp_path, {"main.lua": source}), lua=lua) == f"{plain}print {plain}"


def test_dice_roll_the_same_on_both_versions_and_every_platform(tmp_path):
    rolls = "math.randomseed(7) print(math.random(6), math.random(-5, 5), math.random(2^30))"
    rolls += " print(math.random())"
    write(tmp_path, {"main.lua": rolls})
    rolled = {run(tmp_path, lua=lua, seed=ord(lua[-1])) for lua in BOTH_LUAS}
    # Every save depends on these, so they can never change.
    assert rolled == {"4\t1\t301734161\n0.5279780124139\n"}


def test_dice_stay_in_a_range_too_wide_to_count(tmp_path):
    source = """local low, high, negative = math.mininteger // 2 - 9, math.maxinteger // 2, 0
    for _ = 1, 1000 do
      local roll = math.random(low, high)
      assert(low <= roll and roll <= high)
      negative = negative + (roll < 0 and 1 or 0)
    end
    print(negative)"""
    assert 400 < int(run(write(tmp_path, {"main.lua": source}))) < 600


@pytest.mark.parametrize("source", ["os.time()", "os.clock()", "tonumber(tostring{}:sub(8))"])
def test_a_game_that_seeds_its_own_dice_still_follows_the_seed(tmp_path, source):
    write(tmp_path, {"main.lua": f"math.randomseed({source}) print(math.random(10^6))"})
    assert run(tmp_path, seed=1) == run(tmp_path, seed=1) != run(tmp_path, seed=2)


def test_the_clock_is_the_real_one_unless_a_seed_fixes_it(tmp_path):
    write(tmp_path, {"main.lua": "repeat print(os.time()) until not io.read()"})
    before = int(time.time())
    assert before <= int(run(tmp_path, seed=None)) <= time.time()
    assert run(tmp_path, ["", ""], seed=0).split() == ["946728000", "946728001", "946728002"]


@pytest.mark.parametrize(
    "waiting",
    [
        "local stop = os.clock() + 2 repeat until os.clock() >= stop",
        "local stop = os.time() + 2 repeat until os.time() >= stop",
        "assert(os.execute 'sleep 2')",
    ],
)
def test_a_wait_ends_and_becomes_a_pause_that_a_load_skips(tmp_path, waiting):
    write(tmp_path, {"main.lua": f"print 'a' {waiting} print 'b' io.read()"})
    with playing(tmp_path) as play:
        first, pause, last = play.new_game()
        assert (first.text, pause.kind, last.text) == ("a\n", "pause", "b\n")
        assert float(pause.text) == pytest.approx(2, abs=0.01)
        assert texts(play.load(play.save("here")), "pause") == []


@pytest.mark.parametrize("command", ["clear", "CLS", "cls || clear"])
def test_the_shell_can_clear_the_screen(tmp_path, command):
    write(tmp_path, {"main.lua": f"print(os.execute '{command}')"})
    assert run(tmp_path) == "\x1b[H\x1b[2Jtrue\texit\t0\n"


def test_reading_everything_gives_a_line_and_never_the_end_of_input(tmp_path):
    write(tmp_path, {"main.lua": "while true do io.write('<', io.read 'a', '>') end"})
    assert run(tmp_path, ["one", ""]) == "<one\n><\n>"


def test_a_game_that_insists_on_a_number_survives_a_word(tmp_path):
    write(tmp_path, {"main.lua": "local n repeat n = io.read 'n' until n print(n)"})
    assert run(tmp_path, ["seven", "7"]) == "7\n"


def test_stderr_keeps_its_place_in_the_output(tmp_path):
    write(tmp_path, {"main.lua": "io.write 'a' io.stderr:write 'b' io.write 'c'"})
    with playing(tmp_path) as play:
        shown = [(event.text, event.speaker) for event in play.new_game()]
    assert shown == [("a", None), ("b", "stderr"), ("c", None)]


def test_a_character_survives_being_printed_byte_by_byte(tmp_path):
    slowly = "for byte in ('жук'):gmatch '.' do io.write(byte) os.execute 'sleep 0.1' end"
    with playing(write(tmp_path, {"main.lua": slowly})) as play:
        events = play.new_game()
    assert (output(events), texts(events, "notice")) == ("жук", [])


def test_a_traceback_shows_only_the_games_code(tmp_path):
    source = "local function deep() print(debug.traceback 'oh') end\ndeep()"
    assert run(write(tmp_path, {"main.lua": source})) == (
        "oh\nstack traceback:\n\tmain.lua:1: in function 'deep'\n\tmain.lua:2: in main chunk\n"
    )


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ("table.sort { {}, {} }", "attempt to compare two table values"),
        ("os.date '%-d'", "bad argument #1 to 'date' (invalid conversion specifier '%-d')"),
        ("string.format '%s'", "bad argument #2 to 'format' (no value)"),
        ("require 'main'", "loop or previous error loading module 'main'"),
    ],
)
def test_an_error_that_the_game_catches_names_its_own_line(tmp_path, mistake, message):
    source = f"local function slip() {mistake} end\nif ... then slip() end print(pcall(slip))"
    assert run(write(tmp_path, {"main.lua": source})).endswith(f"main.lua:1: {message}\n")


def test_many_like_keys_that_share_a_large_table_are_ordered_in_time(tmp_path):
    source = """local function new_set()
      local map, set = {}, {}
      for index = 1, 20000 do map["cell" .. index] = index end
      for _ = 1, 1000 do set[{ map = map }] = true end
      return set
    end
    print(type(next(new_set())))"""
    assert run(write(tmp_path, {"main.lua": source})) == "table\n"


def test_a_journal_of_format_1_still_ignores_a_second_seed(tmp_path):
    source = "math.randomseed(7, tonumber(io.read())) io.read() print(math.random(10^6))"
    with playing(write(tmp_path, {"main.lua": source})) as play:
        play.new_game()
        play.type("5")
        play.store.export_slot(play.save("here").id, tmp_path / "old.zip")
        export = Export(tmp_path / "old.zip")
        del next(entry for entry in export.log if "format" in entry)["format"]
        play.load(play.store.import_slot(export.write(tmp_path / "old.zip")))
        assert output(play.type("")) == run(tmp_path, ["0", ""]) != run(tmp_path, ["5", ""])
