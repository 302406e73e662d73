"""Saves of a terminal game that was not changed at all."""

import time

import apsw
import pytest

from moonkeep.core.errors import SaveError, ScriptError
from moonkeep.kinds.registry import open_game
from moonkeep.tools.check.requests import ChangedTables
from moonkeep_db import Store
from ports.playing import (
    BOTH_LUAS,
    PROGRAMS,
    assert_resumes_after_every_move,
    output,
    repeated,
    run,
    type_all,
)
from support import moonkeep, playing, texts, write

COUNTER = """
local count = 0
while true do
  io.write "> "
  local line = io.read()
  if line == "quit" then print "Bye." pcall(os.exit) end
  if line == "fail" then print "Uh oh." error "broken" end
  count = count + 1
  print(count, line == "read" and "A sign." or line)
end
"""

DIARY = """
for line in io.lines() do
  if line == "show" then
    local file = io.open "diary.txt"
    print(file and file:read "*a")
  elseif line == "burn" then
    os.remove "diary.txt"
  else
    io.open("diary.txt", "a"):write(line, "\\255%")
  end
end
"""


@pytest.mark.parametrize("lua", BOTH_LUAS)
@pytest.mark.parametrize("name", ["chance", "files"])
def test_a_load_goes_on_as_unbroken_play_does(name, lua):
    moves = (PROGRAMS / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    assert_resumes_after_every_move(PROGRAMS / f"{name}.lua", moves, lua=lua)


@pytest.mark.parametrize("lua", BOTH_LUAS)
def test_a_load_in_a_new_process_goes_on_as_unbroken_play_does(lua):
    play = ["play", PROGRAMS / "chance.lua", "--text"]
    typed = "look\ndown\n/save deep\nup\nlook\n"
    unbroken = moonkeep(*play, "--lua", lua, "--seed", 5, typed=typed).stdout
    after = moonkeep(*play, "--load", "deep", typed="up\nlook\n").stdout
    assert unbroken.partition("depth 2> ")[2] == after
    assert "back at\t2" in after


def test_a_load_goes_on_from_the_middle_of_a_read(tmp_path):
    write(tmp_path, {"main.lua": "while true do print(io.read('n', 'n', 3)) end"})
    assert_resumes_after_every_move(tmp_path, ["1", "2 a", "3 4", "bcd"])


def test_a_load_sees_the_saved_times_zone_version_and_arguments(tmp_path, store, monkeypatch):
    source = "local seen = os.date '%c %z' .. _VERSION .. ... while io.read() do print(seen) end"
    write(tmp_path, {"main.lua": source})
    with playing(tmp_path, store, seed=None, lua="5.1", args=["easy"]) as play:
        play.new_game()
        seen, slot = output(play.type("")), play.save("here")
    monkeypatch.setenv("TZ", "FAR-13")
    monkeypatch.setattr(time, "time", lambda: 2_000_000_000)
    with playing(tmp_path, store, seed=None) as play:
        play.load(slot)
        assert output(play.type("")) == seen
        assert seen.endswith("Lua 5.1easy\n")


def test_undo_shows_the_last_screenful_again(tmp_path):
    with playing(write(tmp_path, {"main.lua": COUNTER})) as play:
        play.new_game()
        type_all(play, ["a", "b"])
        assert repeated(play.undo()) == [("output", "> "), ("input", "a"), ("output", "1\ta\n> ")]
        assert output(play.type("c")) == "2\tc\n> "


def test_a_long_replay_reports_progress_and_repeats_little(tmp_path):
    progress = []
    write(tmp_path, {"main.lua": COUNTER})
    with playing(tmp_path, on_progress=lambda *counts: progress.append(counts)) as play:
        play.new_game()
        type_all(play, ["wait"] * 600)
        shown = repeated(play.load(play.save("here")))
    assert {(255, 600), (511, 600)} <= set(progress)
    assert shown[-1] == ("output", "600\twait\n> ")
    assert len(shown) < 250


def test_an_autosave_writes_only_the_new_move_however_long_the_game(tmp_path):
    game, saves, written = write(tmp_path, {"main.lua": COUNTER}), tmp_path / "saves", []
    store, reader = Store(saves, "any"), apsw.Connection(str(saves))
    newest = "SELECT count(*) FROM parts WHERE added = (SELECT max(generation) FROM slots)"
    with playing(game, store, autosave=True) as play:
        play.new_game()
        for _ in range(120):
            play.type("wait")
            written.append(reader.execute(newest).get)
        for go_back in (play.undo, lambda: play.load("latest")):
            go_back()
            play.type("look")
            written.append(reader.execute(newest).get)
    reader.close()
    store.close()
    # The command, its time and the checksum of its output.
    assert set(written[1:]) == {3}


def test_after_the_end_there_is_a_hint_an_undo_and_a_live_autosave(tmp_path):
    with playing(write(tmp_path, {"main.lua": COUNTER}), autosave=True) as play:
        play.new_game()
        assert output(type_all(play, ["a", "quit"])) == "1\ta\n> Bye.\n"
        assert play.status.ended == "over"
        assert "/undo" in texts(play.type("look"), "hint")[0]
        assert not play.store.find("latest").details.finished
        play.undo()
        assert (play.status.ended, output(play.type("b"))) == (None, "2\tb\n> ")


def test_an_error_shows_what_came_before_it_and_can_be_undone(tmp_path):
    with playing(write(tmp_path, {"main.lua": COUNTER})) as play:
        play.new_game()
        play.type("a")
        with pytest.raises(ScriptError, match=r"^main.lua:7: broken$") as failure:
            play.type("fail")
        assert output(failure.value.events) == "Uh oh.\n"
        play.undo()
        assert output(play.type("b")) == "2\tb\n> "


@pytest.mark.parametrize(
    ("old", "new", "news"),
    [
        ("A sign.", "A poster.", 'its output first differs at move 2 ("read").'),
        ("local count", "print 'Hello' local count", "first differs before the first move."),
        ('"quit"', '"read"', "it now ends at move 2."),
    ],
)
def test_the_player_is_told_where_an_edited_game_differs(tmp_path, store, old, new, news):
    with playing(write(tmp_path, {"main.lua": COUNTER}), store) as play:
        play.new_game()
        type_all(play, ["a", "read", "read"])
        slot = play.save("here")
    with playing(write(tmp_path, {"main.lua": COUNTER.replace(old, new)}), store) as play:
        assert texts(play.load(slot), "notice")[-1].endswith(news)
        assert texts(play.load(play.save("again")), "notice") == []


def test_an_edit_that_breaks_the_replay_leaves_the_save_for_later(tmp_path, store):
    with playing(write(tmp_path, {"main.lua": COUNTER}), store) as play:
        play.new_game()
        play.type("a")
        slot = play.save("here")
        write(tmp_path, {"main.lua": COUNTER.replace('"fail"', '"a"')})
        with pytest.raises(SaveError, match=r"untouched.*main.lua:7: broken"):
            play.load(slot)
    write(tmp_path, {"main.lua": "-- mended" + COUNTER, "game.toml": "save_version = 2"})
    with playing(tmp_path, store) as play:
        assert texts(play.load(slot), "notice") == []
        assert output(play.type("b")) == "2\tb\n> "


def test_a_new_game_finds_what_was_written_and_removed_but_the_disk_does_not(tmp_path, store):
    write(tmp_path, {"main.lua": DIARY.replace("\\255", ""), "diary.txt": "0"})
    run(tmp_path, ["a"], store)
    assert run(tmp_path, ["show", "burn"], store) == "0a%\n"
    assert run(tmp_path, ["show", "b"], store) == "nil\n"
    assert run(tmp_path, ["show"], store) == "b%\n"
    assert (tmp_path / "diary.txt").read_text() == "0"


def test_no_written_file_takes_the_place_of_the_entry_file(tmp_path, store):
    write(tmp_path, {"main.lua": "print 'real' io.open('main.lua', 'w'):write 'print [[fake]]'"})
    assert [run(tmp_path, (), store) for _ in range(2)] == ["real\n"] * 2


def test_a_slot_keeps_the_files_as_its_run_found_them(tmp_path, store):
    write(tmp_path, {"main.lua": DIARY, "game.toml": 'encoding = "latin-1"'})
    run(tmp_path, ["a"], store)
    with playing(tmp_path, store) as play:
        play.new_game()
        before = play.save("before")
        play.type("b")
        after = play.save("after")
        play.type("c")
        for slot, diary in [(before, "aÿ%\n"), (after, "aÿ%bÿ%\n")]:
            play.load(slot)
            assert output(play.type("show")) == diary
    assert store.recall("files", "diary.txt") == b"a\xff%b\xff%c\xff%"


def test_check_learns_which_tables_play_changes(tmp_path):
    source = """local moonkeep = require "moonkeep"
    world = { hall = { seen = false }, cellar = {} }
    local bag, player = {}, moonkeep.persistable({ scars = {} }, "player", "you")
    local take = (function()
      local taken, count = {}, 0
      return function(item) taken[item], count = true, count + 1 end
    end)()
    local room
    while true do
      bag[1], room = io.read(), "hall"
      world.hall.seen, score, player.scars[1] = true, 1, "cut"
      take "old key"
    end"""
    with playing(write(tmp_path, {"main.lua": source}), dev=True) as play:
        play.new_game()
        assert play.ask(ChangedTables()) == []
        play.type("lamp")
        assert play.ask(ChangedTables()) == [
            {"path": "_G", "fields": ["score"], "marked": False},
            {"path": "bag", "place": "main.lua", "fields": ["[1]"], "marked": False},
            {"path": "player.scars", "place": "main.lua", "fields": ["[1]"], "marked": True},
            {"path": "taken", "place": "main.lua:6", "fields": ['["old key"]'], "marked": False},
            {"path": "world.hall", "fields": ["seen"], "marked": False},
            {"path": "room", "place": "main.lua", "fields": [], "marked": False, "variable": True},
            {"path": "count", "place": "main.lua", "fields": [], "marked": False, "variable": True},
        ]


def test_two_games_of_one_name_keep_their_saves_apart_through_edits(tmp_path):
    first, second = (write(tmp_path / name / "src", {"main.lua": ""}) for name in "ab")
    before = open_game(first)
    write(first, {"main.lua": "print 'edited'"})
    after = open_game(first / "main.lua")
    assert (after.id, after.saves_path) == (before.id, before.saves_path)
    assert open_game(second).saves_path != before.saves_path
