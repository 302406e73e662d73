"""`moonkeep saves`, and a tester's save on its way to the author."""

import json
import sys
import zipfile
from datetime import datetime, timedelta

import pytest

from faults.games import BELFRY
from moonkeep import cli
from moonkeep.core.errors import ScriptError
from support import do, moonkeep, texts

CRACK = 'Thing "crack" { use = function() say "Crack." error "boom" end }'
COUNTER = """local sum = 0
for line in io.lines() do sum = sum + line print("sum " .. sum) end"""


@pytest.fixture
def saves(player, monkeypatch, capsys):
    """Runs `moonkeep saves VERB GAME ...` from its entry point, but in this process."""

    def run(verb, *arguments):
        words = ["moonkeep", "saves", verb, player.game, *arguments, "--saves", player.saves]
        monkeypatch.setattr(sys, "argv", list(map(str, words)))
        with pytest.raises(SystemExit) as ending:
            cli.main()
        out = capsys.readouterr().out
        return ending.value.code or (json.loads(out) if "--json" in arguments else out)

    return run


@pytest.fixture
def two_saves(player):
    player.install(**BELFRY)
    player.start("use bell", "/save One", "use bell", "go door", "/save Two")


@pytest.mark.slow
def test_the_author_watches_a_tester_s_last_turns_lead_up_to_the_fault(player, tmp_path):
    player.install(**BELFRY | {"attic": BELFRY["attic"] + CRACK})
    tester, sent = player.start("use bell", "go door", "use bell"), tmp_path / "sent.zip"
    with pytest.raises(ScriptError):
        tester.type("use crack")
    tester.save("It broke")
    assert moonkeep("saves", "export", *player.arguments, "latest", sent).returncode == 0
    assert sent.stat().st_size < 10_000
    author = [player.game, "--saves", tmp_path / "author.saves"]
    assert moonkeep("saves", "import", *author, sent).stdout == 'Imported as save 1, "It broke".\n'
    watched = moonkeep("play", *author, "--text", "--load", "1", typed="/replay 2\nuse crack\n")
    assert "It holds a script error" in watched.stderr
    assert "> go door\n> use bell\n" in watched.stderr
    assert 'Next came "use crack", which failed: rooms/attic.lua:6: boom' in watched.stderr
    assert watched.stdout.endswith("Exits: door.\n2\nCrack.\n")


def test_a_terminal_game_s_save_is_sent_with_its_turns(player, saves, tmp_path):
    player.install_terminal_game(COUNTER)
    player.save_after("1", "20", "300")
    exported = saves("export", "old", tmp_path / "sent.zip", "--json")
    player.saves = tmp_path / "author.saves"
    assert saves("import", tmp_path / "sent.zip", "--json") == exported
    assert saves("list", "--json") == [exported]
    assert saves("show", "--json")["turns"] == ["1", "20", "300"]
    events = [event for event in do(player.load()[0], "/replay 2", "4000") if not event.again]
    assert texts(events, "output") == ["sum 21\n", "sum 321\n", "sum 4321\n"]
    assert saves("delete", "1") == 'Deleted save 1, "old".\n'


def test_list(two_saves, saves):
    newest, oldest = saves("list", "--json")
    assert (newest["id"], newest["title"], newest["kind"]) == (2, "Two", "manual")
    assert (newest["room"], oldest["room"]) == ("attic", "quay")
    assert datetime.fromisoformat(newest["saved_at"]).utcoffset() == timedelta(0)
    assert [line.split()[1] for line in saves("list").splitlines()] == ["Title", "Two", "One"]


def test_list_with_no_saves_creates_no_file(player, saves):
    player.install()
    assert (saves("list"), saves("list", "--json")) == ("This game has no saves yet.\n", [])
    assert not player.saves.parent.exists()


def test_show(two_saves, saves):
    shown = saves("show", "Two", "--json")
    assert {"kind": "global", "name": "state", "data": {"rings": 2}} in shown["rows"]
    assert shown["turns"] == ["use bell", "use bell", "go door"]
    lines = [" ".join(line.split()) for line in saves("show", "one").splitlines()]
    assert {'global state {"rings":1}', "Last turns: use bell"} <= set(lines)


def test_diff(two_saves, saves):
    moved = {"kind": "player", "name": "ines", "field": "room", "before": "quay", "after": "attic"}
    assert moved in saves("diff", "One", "Two", "--json")
    assert "global state rings 1 2" in " ".join(saves("diff", "1", "2").split())
    assert saves("diff", "2", "latest", "--json") == []


def test_delete_takes_all_that_are_named_or_none(two_saves, saves):
    assert saves("delete", "One", "Tow") == 'There is no save "Tow". Did you mean "Two"?'
    assert [slot["id"] for slot in saves("delete", "One", "2", "latest", "--json")] == [1, 2]
    assert saves("list", "--json") == []


def test_an_export_of_another_game_or_a_newer_moonkeep_is_refused(player, two_saves, saves):
    sent, newer = player.saves.with_name("sent.zip"), player.saves.with_name("newer.zip")
    saves("export", "1", sent)
    with zipfile.ZipFile(newer, "w") as archive:
        archive.writestr("save.json", '{"format": 3}')
    assert "newer.zip was written by a newer Moonkeep" in saves("import", newer)
    player.edit("game.toml", 'id = "test"', 'id = "sequel"')
    player.saves = player.saves.with_name("sequel.saves")
    assert "belongs to the game 'test', not to 'sequel'" in saves("import", sent)
    assert not player.saves.exists()


def test_merge(player, two_saves, saves):
    own, copy = player.saves, player.saves.with_name("test (1).saves")
    player.saves = copy
    player.save_after(title="laptop")
    player.saves = own
    assert copy.name in moonkeep("saves", "list", *player.arguments).stderr
    report = saves("merge", copy, "--json")
    assert [slot["title"] for slot in report["added"]] == ["laptop"]
    assert saves("merge", copy).strip() == "There was nothing new to bring in."
    assert player.load("laptop")[0].store.find("latest").title == "laptop"
