"""The walkthrough, random play, and games that were not made with the kit."""

import pytest

from check.checking import checked, found, game
from instead.stead import needs_library, stead3
from moonkeep.core.paths import DEMO
from support import kit_game, write

LAMP = 'Thing "lamp" { look = "A lamp." }'


def with_walkthrough(folder, text, quay=LAMP):
    return game(folder, quay, files={"walkthrough.txt": text})


def test_the_starter_is_clean():
    report = checked(DEMO.with_name("starter"))
    assert report.findings == []
    assert report.saves_compared > 2 * report.commands > 0


def test_each_line_that_the_game_does_not_understand_is_named(tmp_path):
    with_walkthrough(tmp_path, "# Start\nlook lump\n/load x\n/wiat 3\nuse bell\nlook lamp\n")
    findings = checked(tmp_path).findings
    assert [(it.kind, it.place.line) for it in findings] == [
        ("walkthrough", n) for n in (2, 3, 4, 6)
    ]
    assert 'Did you mean "lamp"?' in findings[0].message


def test_what_only_follows_from_a_stumble_is_not_named(tmp_path):
    game(tmp_path, tower=LAMP, files={"walkthrough.txt": "go towr\nlook lamp\n"})
    assert found(tmp_path) == [("walkthrough", "walkthrough.txt:1")]


@pytest.mark.parametrize(("use", "words"), [('"No."', "stops in quay"), ("lose", "lose()")])
def test_a_walkthrough_that_does_not_win(tmp_path, use, words):
    quay = f'Thing "lamp" {{ use = function() ({use if use == "lose" else "say"}) "No." end }}'
    [finding] = checked(with_walkthrough(tmp_path, "look\nuse lamp\n# End\n", quay)).findings
    assert (finding.kind, str(finding.place)) == ("unfinished", "walkthrough.txt:2")
    assert words in finding.message


def test_play_goes_on_after_a_script_error(tmp_path):
    quay = 'Thing "a" {\n use = function() say "A" error "one" end,\n look = function() x() end }'
    findings = checked(game(tmp_path, quay, steps="use a; look a")).findings
    assert [str(it.place) for it in findings] == ["rooms/quay.lua:2", "rooms/quay.lua:3"]
    assert findings[1].met == 'at walkthrough.txt:2, "look a"'


@pytest.mark.parametrize("text", ["\ufefflook lamp\r\n\r\n  USE The Bell \r\n", "look\ruse bell"])
def test_a_walkthrough_as_people_save_it(tmp_path, text):
    (with_walkthrough(tmp_path, text) / "walkthrough.txt").rename(tmp_path / "Walkthrough.TXT")
    report = checked(tmp_path)
    assert (report.findings, report.commands) == ([], 2)


def test_a_walkthrough_in_another_encoding_is_named_as_such(tmp_path):
    [finding] = checked(with_walkthrough(tmp_path, "use bell\n".encode("utf-16"))).findings
    assert "UTF-8" in finding.message


def test_random_play_finds_a_fault_behind_a_puzzle_and_repeats_itself(tmp_path):
    tower = """local opened = 0
    Thing "chest" { with = { key = function() opened = coroutine.create(print) end } }"""
    game(tmp_path, 'Thing "key" { take = true }', tower=tower)
    (tmp_path / "rooms/quay.lua").write_text(
        'Room "quay" {} Thing "key" { take = true } Thing "up" { exit = "tower" }'
    )
    (tmp_path / "walkthrough.txt").unlink()
    report = checked(tmp_path, random_turns=8)
    [finding] = report.findings
    assert (finding.kind, str(finding.place)) == ("unsaved-variable", "rooms/tower.lua:1")
    assert finding.commands[-1] == "use key with chest"
    assert checked(tmp_path, random_turns=8) == report


@pytest.mark.parametrize(
    "quay",
    [
        'Room "quay" { look = count }',
        'Room "quay" { enter = function() player.refusals = { take = Thing.get("quay/a").n } end }'
        ' Thing "a" { n = count }',
        'Thing "a" { label = "key", look = "Iron." } Thing "b" { label = "key", look = count }',
    ],
)
def test_random_play_reaches_every_kind_of_handler(tmp_path, quay):
    kit_game(tmp_path, "local n = 0 function count() n = coroutine.create(print) end", quay=quay)
    assert found(tmp_path, random_turns=4) == [("unsaved-variable", "main.lua:1")]


def test_random_play_starts_again_where_nothing_is_left_to_do(tmp_path):
    kit_game(tmp_path, "", quay='Thing "chute" { exit = "pit" }', pit="")
    assert checked(tmp_path, random_turns=3).commands == 3


def test_with_no_walkthrough_random_play_starts_again_at_each_ending(tmp_path, monkeypatch):
    monkeypatch.setattr("moonkeep.tools.check.run.RANDOM_TURNS", 3)
    (game(tmp_path) / "walkthrough.txt").unlink()
    report = checked(tmp_path)
    assert (report.findings, report.commands) == ([], 3)


COUNTER = """
local world, words = { coins = 0 }, { "north" }
%s
while true do
  %s
  io.read()
  world.coins = world.coins + 1
  print(world.coins, words[1])
end
"""


def test_a_terminal_game_lists_the_tables_that_change(tmp_path):
    write(tmp_path, {"main.lua": COUNTER % ("", "")})
    report = checked(tmp_path, random_turns=2)
    assert report.findings == []
    assert [(it.path, it.fields) for it in report.changed_tables] == [("world", ["coins"])]


@pytest.mark.parametrize("marked", ["world", "words"])
def test_a_port_that_marks_the_wrong_table_differs_after_a_load(tmp_path, marked):
    marking = f'require "moonkeep" persistable({marked}, "global", "it")'
    write(tmp_path, {"main.lua": COUNTER % (marking, "checkpoint()"), "walkthrough.txt": "a\nb\n"})
    assert found(tmp_path) == ([] if marked == "world" else [("load-differs", "None")])


@needs_library
def test_an_instead_game_is_saved_and_compared(tmp_path):
    bell = (
        'obj { nam = "bell", n = 0, dsc = "A {bell}.", act = function(s) s.n = s.n + 1 p(s.n) end }'
    )
    write(stead3(tmp_path, bell, 'obj = { "bell" }'), {"walkthrough.txt": "bell\nbell\n9\n"})
    report = checked(tmp_path)
    assert [(it.kind, it.place.line) for it in report.findings] == [("walkthrough", 3)]
    assert report.saves_compared == 4
