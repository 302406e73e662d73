"""Long & Short, the second game that comes with Moonkeep."""

import json

import pytest

from check.checking import checked
from moonkeep.core.paths import DEMOS
from support import do, moonkeep, said, started

pytestmark = pytest.mark.slow

PARCEL = DEMOS["parcel"]
WALKTHROUGH = (PARCEL / "walkthrough.txt").read_text(encoding="utf-8")
STEPS = [line for line in WALKTHROUGH.splitlines() if line and not line.startswith("#")]


def before(step):
    return STEPS[: STEPS.index(step)]


def test_demo_plays_it_by_name(tmp_path):
    result = moonkeep("demo", "parcel", "--text", "--saves", tmp_path / "saves", typed=WALKTHROUGH)
    assert result.stdout.rstrip().endswith("*** You have won ***")


@pytest.mark.parametrize(("argument", "status"), [("--help", 0), ("parsel", 2)])
def test_help_and_a_wrong_name_list_the_games(argument, status):
    result = moonkeep("demo", argument)
    assert result.returncode == status
    assert set(DEMOS) <= set((result.stdout + result.stderr).replace(".", " ").split())


def test_check_finds_nothing():
    report = checked(PARCEL)
    assert report.findings == []
    assert report.commands == len(STEPS)


def test_it_can_be_won_and_has_no_dead_end(tmp_path):
    result = moonkeep("solve", PARCEL, "--json", "--chart", tmp_path / "chart.dot")
    report = json.loads(result.stdout)
    assert (report["verdict"], report["dead_ends"], report["errors"]) == ("winnable", [], [])


@pytest.mark.parametrize(
    ("steps", "hint"),
    [
        (["switch short", "take parcel"], "one for Long"),
        (["take stamp"], "Short has the tongue"),
        (["take parcel", "use parcel with stamp"], "must come out first"),
        (["go door", "switch short", "take plank"], "Long's the one"),
        (["go door", "take plank", "use plank with barrel", "use seesaw"], "Short must volunteer"),
        ([*before("look small print"), "look notice"], "Long could read"),
        ([*before("look notice"), "look small print"], "Short's department"),
    ],
)
def test_a_partner_who_cannot_do_a_thing_says_who_can(steps, hint):
    with started(PARCEL) as play:
        assert hint in " ".join(said(do(play, *steps)))


@pytest.mark.parametrize("player", ["long", "short"])
@pytest.mark.parametrize("verb", ["look", "use", "take"])
def test_everything_in_the_office_answers(player, verb):
    with started(PARCEL) as play:
        do(play, f"switch {player}")
        for name in ("prompt", "parcel", "stamp", "pigeonholes", "bell", "clock", "award", "sack"):
            assert said(do(play, f"{verb} {name}")), name


def test_a_wrong_chime_begins_the_tune_again():
    with started(PARCEL) as play:
        do(play, *before("use star"))
        wrong = do(play, "use star", "use fish", "use shell", "use fish", "use shell", "use anchor")
        assert said(wrong) == ["Something large sighs, and goes back to sleep."]
        right = do(play, "use star", "use star", "use fish", "use fish", "use shell", "use anchor")
        assert "Mmm? Was that the door?" in said(right)
