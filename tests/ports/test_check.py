"""`moonkeep check` plays any port, and reports each save that does not resume."""

from contextlib import closing

import pytest

from check.checking import checked
from instead.stead import needs_library, stead3
from moonkeep.kinds.registry import open_game
from moonkeep.tools.check.old_saves import check_old_saves
from moonkeep.tools.check.report import Report
from moonkeep_db import Store
from support import do, playing, write


def messages(report):
    return [finding.message for finding in report.findings]


def test_random_play_types_the_commands_that_the_source_names(tmp_path):
    source = "while true do if io.read() == 'rub lamp' then error 'a genie' end end"
    report = checked(write(tmp_path, {"src/main.lua": source}), random_turns=20)
    assert [it.commands[-1] for it in report.findings] == ["rub lamp"]


def test_a_replay_that_would_warn_the_player_is_a_finding(tmp_path):
    source = """local seen = io.open "first" and "again" or "first"
    print(seen) while io.read() do end"""
    game = write(tmp_path, {"main.lua": source, "walkthrough.txt": "a\nb\n"})

    def progress(doing, done, total):
        write(game, {"first": ""})

    (message, *_) = messages(checked(game, progress=progress))
    assert "its output first differs before the first move" in message


def test_what_a_loaded_copy_writes_never_reaches_the_game_being_checked(tmp_path):
    source = """local file = io.open "log" assert(not file or file:read "a" == "a", "written twice")
    for line in io.lines() do io.open("log", "a"):write(line) end"""
    write(tmp_path, {"main.lua": source, "walkthrough.txt": "a\n/restart\n"})
    assert messages(checked(tmp_path)) == []


CHECKPOINTS = """local moonkeep = require "moonkeep"
local world = moonkeep.persistable({ bag = { 1, 2, 3 } }, "global", "world") %s
while true do moonkeep.checkpoint() io.read() %s end"""


def marked(folder, opening, move):
    return write(folder, {"main.lua": CHECKPOINTS % (opening, move), "walkthrough.txt": "a\n"})


def test_a_function_that_a_checkpoint_leaves_out_is_a_finding(tmp_path):
    game = marked(tmp_path, "local scenes = { hall = function() end }", "world.scene = scenes.hall")
    [finding] = checked(game).findings
    assert (finding.kind, str(finding.place)) == ("unsaved-function", "main.lua:2")
    assert finding.message.startswith("global world: scene is given")


@pytest.mark.parametrize(
    ("opening", "move", "cautions"),
    [
        ("local items = { lamp = {} }", "world.bag[1] = items.lamp", [("copied", "items.lamp")]),
        ("", "world.bag[2] = nil", [("holes", "global world: bag")]),
        ("local tale = coroutine.wrap(print)", "", [("coroutine", "tale")]),
        ('persistable({ n = math.random(6) }, "npc", "orc")', "", [("rolled", "npc orc")]),
        ('persistable({ n = 0 }, "npc", "orc").n = math.random(6)', "", []),
        ("world.go = print", "world.bag[4], world.run = { n = 1 }, world.go", []),
    ],
)
def test_what_a_checkpoint_may_not_give_back_is_listed(tmp_path, opening, move, cautions):
    report = checked(marked(tmp_path, opening, move))
    assert report.findings == []
    assert [(it.caution, it.path) for it in report.changed_tables if it.caution] == cautions


def test_an_old_save_whose_class_is_gone_says_so(tmp_path):
    game = marked(tmp_path / "game", 'local Wolf = register_class("Wolf", {})', "%s")
    source = (game / "main.lua").read_text("utf-8") % "world.pet = setmetatable({}, Wolf)"
    path, report = tmp_path / "old.saves", Report()
    write(game, {"main.lua": source, "game.toml": 'id = "test"'})
    with closing(Store(path, "test")) as store, playing(game, store) as play:
        play.new_game()
        do(play, "a", "/save Old")
    for name in ("Wolf", "Dog"):
        write(game, {"main.lua": source.replace("Wolf", name)})
        check_old_saves(open_game(game), path, report, lambda *_: None)
    assert [save.notices for save in report.old_saves] == [
        [],
        ['This save has the class "Wolf", which the game no longer has.'],
    ]


@needs_library
def test_random_play_uses_what_an_instead_game_s_player_carries(tmp_path):
    things = """obj { nam = "key", dsc = "A {key}.", tak = "Taken.", inv = "A key." }
    obj { nam = "door", dsc = "A {door}.", act = "Shut.", used = function() error "jammed" end }"""
    report = checked(stead3(tmp_path, things, 'obj = { "key", "door" }'), random_turns=12)
    assert any("jammed" in message for message in messages(report))
