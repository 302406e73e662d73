"""`moonkeep solve` as an author runs it, and its chart."""

import json
import shutil
from xml.etree import ElementTree

import pytest

from moonkeep.tools.solve.chart import write_chart
from moonkeep.tools.solve.puzzles import Step
from solve.solving import DOOR, KEY, STATE, solved
from support import kit_game, moonkeep, write

WELL = 'Thing "well" { with = { key = function(_, key) key:remove() end } }'

needs_graphviz = pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")


@pytest.mark.slow
def test_the_printed_walkthrough_wins_in_the_text_front(tmp_path):
    lock = 'Thing "lock" { with = { key = function() if math.random(9) == 9 then win() end end } }'
    game = kit_game(tmp_path / "game", quay=KEY + lock)
    files = sorted(game.rglob("*"))
    result = moonkeep("solve", game)
    heading, _, commands = result.stdout.partition("\n\n")[0].partition(":\n")
    seed = heading.removesuffix(")").split()[-1]
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.splitlines()[-1].startswith("Winnable, with no dead ends")
    assert "You have won" in moonkeep("play", game, "--text", "--seed", seed, typed=commands).stdout
    assert sorted(game.rglob("*")) == files


def test_a_dead_end_fails_the_command_and_shows_in_json(tmp_path):
    game = kit_game(tmp_path / "game", quay=KEY + DOOR + WELL)
    result = moonkeep("solve", game, "--json", "--chart", tmp_path / "chart.dot")
    report = json.loads(result.stdout)
    assert (result.returncode, report["verdict"]) == (1, "winnable")
    assert report["walkthrough"] == {"seed": 1, "commands": ["take key", "use key with door"]}
    assert report["dead_ends"][0]["commands"] == ["take key", "use key with well"]
    assert "step1 -> step2" in (tmp_path / "chart.dot").read_text(encoding="utf-8")


def test_a_bound_makes_it_inconclusive(tmp_path):
    result = moonkeep("solve", kit_game(tmp_path, quay=KEY + DOOR), "--states", 2)
    assert result.returncode == 1
    assert "Inconclusive" in result.stdout and "winnable" not in result.stdout.lower()


def test_a_game_that_does_not_start(tmp_path):
    solution = solved(tmp_path, STATE + "oops(")
    assert not solution.is_clean and solution.errors[0].message.startswith("main.lua:2:")


def test_a_ported_game_is_refused(tmp_path):
    result = moonkeep("solve", write(tmp_path, {"game.lua": "print(io.read())"}) / "game.lua")
    assert (result.returncode, result.stdout) == (1, "")
    assert "adventure kit" in result.stderr


def test_each_step_needs_only_what_it_cannot_do_without(tmp_path):
    quay = """Thing "oil" { take = true } Thing "wick" { take = true }
    local gate = Thing "gate" { use = function(self)
      state.knocks = (state.knocks or 0) + 1
      if state.knocks == 2 then self.exit, self.use = "tower", nil end
    end }"""
    tower = """Thing "down" { exit = "quay" }
    Thing "lamp" { with = { oil = function() if player:has "wick" then win() end end } }"""
    steps = solved(tmp_path, quay=quay, tower=tower).steps
    assert {(it.words, it.times): {one.words for one in it.needs} for it in steps} == {
        ("take oil", 1): set(),
        ("take wick", 1): set(),
        ("use gate", 2): set(),
        ("go gate", 1): {"use gate"},
        ("use oil with lamp", 1): {"take oil", "take wick", "go gate"},
    }


@needs_graphviz
def test_the_chart_shows_a_games_words_as_they_are(tmp_path):
    words = r'<b>"a" & \N</b>'
    chart = write_chart("R&D", [Step(words, "quay")], tmp_path / "chart.svg")
    assert {words, "R&D"} <= {it.text for it in ElementTree.parse(chart).iter()}


def test_the_chart_is_dot_where_graphviz_is_missing(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    chart = write_chart("Test", [Step("take key", "quay")], tmp_path / "chart.svg")
    assert chart.name == "chart.dot" and "take key" in chart.read_text(encoding="utf-8")
