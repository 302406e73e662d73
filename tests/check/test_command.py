"""What `moonkeep check` prints, and its exit status."""

import json

from typer.testing import CliRunner

from check.checking import game
from moonkeep.cli import app
from moonkeep.kinds.registry import open_game
from support import moonkeep, write

COUNTING = """local n
Thing "lamp" { use = function() n = coroutine.create(print) profile.set("n", 1) end }"""


def check(*arguments):
    return CliRunner().invoke(app, ["check", *map(str, arguments)])


def test_a_finding_is_printed_with_its_place_and_no_save_is_written(tmp_path):
    done = moonkeep("check", game(tmp_path, COUNTING, steps="use lamp"))
    assert (done.returncode, done.stderr) == (1, "")
    assert done.stdout.splitlines()[:2] == [
        'rooms/quay.lua:1: "n" holds a coroutine, which is not saved. '
        "A load gives it its first value again. Keep its progress in plain data.",
        '  [unsaved-variable] met at walkthrough.txt:1, "use lamp"',
    ]
    assert not open_game(tmp_path).saves_path.exists()


def test_a_sound_game_exits_with_0(tmp_path):
    done = check(game(tmp_path))
    assert done.exit_code == 0
    assert done.stdout == "Loaded 1 room, played 1 command and compared 3 saves: no findings.\n"


def test_json_has_the_file_the_line_and_the_way_there(tmp_path):
    done = check(game(tmp_path, COUNTING, steps="look; use lamp"), "--json")
    [finding] = json.loads(done.stdout)["findings"]
    assert done.exit_code == 1
    assert (finding["file"], finding["line"]) == ("rooms/quay.lua", 1)
    assert (finding["kind"], finding["commands"]) == ("unsaved-variable", ["look", "use lamp"])


def test_json_is_printed_for_a_game_that_cannot_be_opened(tmp_path):
    done = check(write(game(tmp_path), {"game.toml": "id = 3"}), "--json")
    assert done.exit_code == 1
    assert [finding["kind"] for finding in json.loads(done.stdout)["findings"]] == ["game"]


def test_a_saves_file_that_is_not_there_is_wrong_usage(tmp_path):
    assert check(game(tmp_path), "--saves", tmp_path / "none").exit_code == 2


def test_a_games_words_cannot_command_the_terminal(tmp_path):
    done = moonkeep("check", game(tmp_path, 'error "\\27[2J"'))
    assert "\\x1b[2J" in done.stdout


def test_a_terminal_games_changes_are_listed_and_are_no_finding(tmp_path):
    source = "local bag, n = {}, 0 while io.read() do n = n + 1 bag.last = n end"
    done = check(write(tmp_path, {"main.lua": source}), "--random", 2)
    assert done.exit_code == 0
    assert "  bag (main.lua): last\n" in done.stdout
    assert "  main.lua: n\n" in done.stdout
