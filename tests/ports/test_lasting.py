"""The files that a game writes outlive its saves, and no stale copy overwrites them."""

from contextlib import closing

import pytest

from faults.test_strangers import Export
from moonkeep.core.errors import SaveError
from moonkeep.kinds.ported import lasting
from moonkeep.kinds.ported.merging import ConflictError, merge
from moonkeep_db import Store
from ports.playing import output, run, type_all
from support import playing, texts, write

SCORES = """
local function read() local file = io.open "scores" return file and file:read "*a" or "" end
local function put(name, mode, text) io.open(name, mode):write(text) end
local at_start = read()
local ways = {
  append = function(line) put("scores", "a", line) end,
  rewrite = function(line) put("scores", "w", read() .. line) end,
  from_memory = function(line) at_start = at_start .. line put("scores", "w", at_start) end,
  rename = function(line)
    put("new", "w", read() .. line) os.remove "scores" os.rename("new", "scores")
  end,
  in_place = function(line)
    put("scores", "a", "")
    put("scores", "r+", read() .. line)
  end,
  overwrite = function(line) put("scores", "w", line) end,
}
io.write(at_start)
while true do
  CHECKPOINT
  ways[...](io.read() .. "\\n")
end
"""
WAYS = ("append", "rewrite", "from_memory", "rename", "in_place")


def scores(folder, checkpoint=""):
    return write(folder, {"main.lua": SCORES.replace("CHECKPOINT", checkpoint)})


@pytest.mark.parametrize("way", WAYS)
def test_a_loaded_game_adds_to_what_later_play_wrote(tmp_path, store, way):
    with playing(scores(tmp_path), store, args=[way]) as play:
        play.new_game()
        before = play.save("before the file")
        play.type("A")
        older = play.save("older")
        play.type("B")
        play.load(older)
        type_all(play, "CD")
        play.undo()
        play.type("E")
        play.load(before)
        play.type("F")
    assert sorted(run(tmp_path, (), store).split()) == list("ABCDEF")


@pytest.mark.parametrize("way", WAYS)
def test_two_running_copies_both_add_to_a_file(tmp_path, way):
    game = write(scores(tmp_path / "game"), {"scores": "0\n"})
    with (
        closing(Store(tmp_path / "saves", "any")) as first,
        closing(Store(tmp_path / "saves", "any")) as second,
        playing(game, first, args=[way]) as one,
        playing(game, second, args=[way]) as other,
    ):
        one.new_game()
        other.new_game()
        for play, name in zip([one, other] * 2, "ABCD", strict=True):
            play.type(name)
        assert sorted(run(game, (), first).split()) == list("0ABCD")


def test_a_checkpoint_remembers_that_the_file_was_read(tmp_path, store):
    source = """require "moonkeep"
    local state = persistable({}, "global", "state")
    while true do
      checkpoint()
      local line = io.read()
      state.text = (state.text or io.open "scores":read "*a") .. line .. "\\n"
      io.open("scores", "w"):write(state.text)
    end"""
    with playing(write(tmp_path, {"main.lua": source, "scores": ""}), store) as play:
        play.new_game()
        type_all(play, "AB")
        play.undo()
        play.type("C")
    assert store.recall("files", "scores") == b"A\nB\nC\n"


def test_a_clash_keeps_the_lasting_file_and_says_so_once(tmp_path, store):
    with playing(write(scores(tmp_path), {"scores": "hall\n"}), store, args=["overwrite"]) as play:
        play.new_game()
        play.type("tower")
        play.undo()
        (notice,) = texts(type_all(play, ["cellar", "pit"]), "notice")
    assert "scores" in notice
    assert run(tmp_path, (), store) == "tower\n"


def test_a_file_that_the_game_never_read_is_simply_overwritten(tmp_path, store):
    source = "for line in io.lines() do io.open('slot', 'w'):write(line) end"
    with playing(write(tmp_path, {"main.lua": source}), store) as play:
        play.new_game()
        type_all(play, ["hall", "tower"])
        play.undo()
        play.type("cellar")
    assert store.recall("files", "slot") == b"cellar"


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "merged"),
    [
        ("A", "A\nC", "A\nB", "A\nB\nC"),
        ("A;", "A;C;", "A;B;", "A;B;C;"),
        ("A\r\n", "A\r\nB\r\n", "A\r\nB\r\nC\r\n", "A\r\nB\r\nC\r\n"),
        ("50\n40\n30\n", "50\n45\n40\n", "99\n50\n40\n", "99\n50\n45\n40\n"),
        ("gold=no\ntin=no\n", "gold=no\ntin=yes\n", "gold=yes\ntin=no\n", "gold=yes\ntin=yes\n"),
        ("A\n", "", "A\nB\n", "B\n"),
        ("best 50", "best 70", "best 100", "best 100"),
        ("best 50", "best 120", "best 100", "best 120"),
        ("9.5 s", "7 s", "8.25 s", "7 s"),
        ("", "runs=1\ntin=true\n", "runs=3\ngold=true\n", "runs=3\ngold=true\ntin=true\n"),
        ("", "70\n", "100\n", None),
        ("", "room=yard\n", "room=hall\n", None),
        ("", "return { 1 }\n", "return { 2, 3 }\n", "return {2,3,1}\n"),
        ("[\n]", '[\n"C, D"\n]', '[\n"B"\n]', '["B","C, D"]'),
        ('{"won":[]}', '{"won":["tin"]}', '{"won":["gold"]}', '{"won":["gold","tin"]}'),
        ("s={{n=1}}", "s={{n=1},{n=3}}", "s={{n=1},{n=2}}", "s={{n=1},{n=2},{n=3}}"),
        ("", '{"room":"yard"}', '{"room":"hall"}', None),
        ("t={at='a'}", "t={at='c'}", "t={at='b'}", None),
        ("", "return 'yard'\n", "return 'hall'\n", None),
        ("\0a\n", "\0a\nc\n", "\0a\nb\n", None),
    ],
)
def test_two_changes_to_a_file_merge_or_clash(base, ours, theirs, merged):
    try:
        result = merge(base.encode(), ours.encode(), theirs.encode()).decode()
    except ConflictError:
        result = None
    assert result == merged


@pytest.mark.slow
def test_a_log_that_all_runs_add_to_never_stops_the_game(tmp_path, store):
    source = """local line = ... .. ("."):rep(2^10 - 2) .. "\\n"
    io.open("log", "a"):write(line:rep(6 * 2^10)) print "playing" io.read()"""
    for number in "1234":
        with playing(write(tmp_path, {"main.lua": source}), store, args=[number]) as play:
            assert [event.text for event in play.new_game()] == ["playing\n"]
    log = store.recall("files", "log")
    assert (log.count(b"3"), log.count(b"4")) == (6 * 2**10, 6 * 2**10)


def test_logs_lose_their_oldest_lines_and_other_files_nothing(tmp_path, store, monkeypatch):
    monkeypatch.setattr(lasting, "MAX_LOG_BYTES", 400)
    source = """io.open("world", "w"):write(("x"):rep(999)) io.open("scores", "a"):write(..., "\\n")
    for line = 101, 160 do io.open("log" .. ..., "a"):write(line, "\\n") end"""
    for number in "123":
        run(write(tmp_path, {"main.lua": source}), (), store, args=[number])
    kept = {key: store.recall("files", key) for key in store.remembered("files")}
    assert kept["log1"].split() == [b"%d" % line for line in range(137, 161)]
    assert (kept["scores"], len(kept["world"]), len(kept["log3"])) == (b"1\n2\n3\n", 999, 240)


def test_a_checkpoint_holds_only_what_its_run_added_to_a_log(tmp_path, store):
    game = scores(tmp_path, "require('moonkeep').checkpoint()")
    run(game, ["old"], store, args=["append"])
    with playing(game, store, args=["append"]) as play:
        play.new_game()
        play.type("new")
        assert "old" not in next(row.data for row in play.rows() if row.kind == "file")
        scores(game, "require('moonkeep').checkpoint() io.read() io.write(read())")
        play.load(play.save("here"))
        assert output(play.type("")) == "old\nnew\n"


OPTIONS = """function Options(given) volume = given.volume end
function set(value) volume = value end
pcall(dofile, "options.lua")
for line in io.lines() do print(volume) io.open("options.lua", "w"):write(line) end"""


def sent(game, file, *moves):
    """An export from a second new game, after `moves` in the first."""
    with playing(game) as play:
        play.new_game()
        type_all(play, moves)
        play.new_game()
        play.store.export_slot(play.save("sent").id, file)
    return file


@pytest.mark.parametrize(
    ("shipped", "written"),
    [(None, "set(3)"), ("volume = 1", "volume = 3"), ("Options {}", "Options { volume = 3 }")],
)
def test_an_imported_save_runs_the_options_that_its_game_wrote(tmp_path, shipped, written):
    game = write(tmp_path, {"main.lua": OPTIONS} | ({"options.lua": shipped} if shipped else {}))
    export = sent(game, tmp_path / "sent.zip", written)
    with playing(game) as play:
        assert texts(play.load(play.store.import_slot(export)), "notice") == []
        assert output(play.type("")) == "3\n"


@pytest.mark.parametrize("rules", ["", "print 'fair'", "function score() end"])
def test_an_imported_save_cannot_replace_the_games_code(tmp_path, rules):
    game = write(tmp_path, {"main.lua": 'require "rules" io.read()', "rules.lua": rules})
    export = Export(sent(game, tmp_path / "sent.zip"))
    export.rows["found_file", "main.lua"] = {"data": "error 'ran'"}
    with playing(game) as play:
        play.load(play.store.import_slot(export.write(tmp_path / "sent.zip")))
        export.rows["found_file", "rules.lua"] = {"data": "print 'unfair'"}
        with pytest.raises(SaveError, match=r"a copy of rules\.lua that the game would run"):
            play.load(play.store.import_slot(export.write(tmp_path / "sent.zip")))


def test_code_from_an_import_cannot_change_later_new_games(tmp_path):
    game = write(tmp_path, {"main.lua": 'require "rules" ' + OPTIONS, "rules.lua": "print 'fair'"})
    plant = "set = io.read() and io.open('rules.lua', 'w'):write 'print [[unfair]]'"
    with playing(game) as play:
        play.load(play.store.import_slot(sent(game, tmp_path / "sent.zip", plant)))
        play.type("")
        assert play.store.recall("files", "rules.lua") == b"print [[unfair]]"
        assert output(play.new_game()) == "fair\n"
