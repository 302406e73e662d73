"""A typed line has a limit, and up to it the parser's work does not grow with its square."""

import pytest

from moonkeep.core import vm
from moonkeep.core.protocol import LONGEST_LINE
from support import do, kit_game, moonkeep, said, started, texts, write


@pytest.fixture
def play(tmp_path):
    main = 'player.inventory = { Thing "key" { label = "key to the inn on the hill" } }'
    quay = 'Thing "door" { label = "door in the wall", with = { key = "Open." } }'
    with started(kit_game(tmp_path, main, quay=quay)) as play:
        yield play


def test_a_line_past_the_limit_is_refused_and_is_no_turn(play):
    line = "look".ljust(LONGEST_LINE + 1)
    for events in (play.type(line), do(play, line), do(play, f"/save {line}x")):
        assert "over 65,536 characters" in texts(events, "hint")[0]
    assert (play.turns(), play.store.slots()) == ([], [])
    assert texts(play.type(line[:-1]), "description")


def test_a_long_line_is_split_in_few_ways_and_quoted_briefly(play, monkeypatch):
    tried = []
    monkeypatch.setattr(vm, "did_you_mean", lambda name, _: tried.append(name) or "")
    (hint,) = texts(play.type("use " + "ключ with " * 1000 + "door"), "hint")
    assert len(tried) < 10
    assert hint == 'There is no "ключ" here.'
    assert texts(play.type("take " + "ключ " * 1000), "hint")[0].endswith('ключ …" here.')


def test_names_that_are_full_of_prepositions_are_still_found(play):
    line = "use the key to the inn on the hill on the door in the wall"
    assert said(play.type(line)) == ["Open."]


def test_a_pipe_goes_on_at_the_line_after(tmp_path):
    game = write(tmp_path, {"main.lua": "for line in io.lines() do print(#line) end"})
    sizes = [LONGEST_LINE, LONGEST_LINE + 1, 2 * LONGEST_LINE + 1, 10**6, 1]
    result = moonkeep("play", game, "--text", typed="".join("x" * n + "\r\n" for n in sizes))
    assert result.stdout.split() == [str(LONGEST_LINE), "1"]
    assert result.stderr.count("passed over") == 3
