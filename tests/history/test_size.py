"""A turn's history costs what it changed."""

import pytest

from support import do, rows_of, scripted, started

TURNS = 20
FILL = """
  state.a, state.z, state.list, state.text = 0, 0, {}, string.rep("constant ", 7000)
  for n = 1, 2000 do state.list[n] = "On day " .. n .. " it rained, and nothing else happened." end
"""
ADD = 'state.a = state.a + 1 table.insert(state.list, "Entry " .. state.a)'


def log_of(play):
    run = play.store.load(play.save("here"))
    run.close()
    return [run.log[at] for at in range(run.log.first, run.log.end)]


@pytest.mark.parametrize(
    "turn",
    [
        pytest.param("state.z = state.z + 1", id="a counter beside a constant"),
        pytest.param("state.a, state.z = state.a + 1, state.z + 7", id="two counters around it"),
        pytest.param(ADD, id="a growing diary"),
        pytest.param(ADD + " table.remove(state.list, 1)", id="a sliding list"),
    ],
)
def test_a_long_row_is_not_repeated_in_the_history(turn, tmp_path):
    with started(scripted(tmp_path, FILL, turn, main='state = Global "state" {}')) as play:
        do(play, "use 1")
        rows, size = rows_of(play), len("".join(log_of(play)))
        do(play, *["use 2"] * TURNS)
        assert len("".join(log_of(play))) - size < 500 * TURNS
        play.load("here")
        play.undo(TURNS)
        assert rows_of(play) == rows


def test_a_load_leaves_the_rows_and_the_log_as_they_were(tmp_path):
    sleeper = 'start(function() wait(3600) say "Boom." end)'
    with started(scripted(tmp_path, sleeper, 'player.n = 1 say "a" say "b"')) as play:
        do(play, "use 1", "use 2", "/step 1", "use 2")
        rows, log = rows_of(play), log_of(play)
        play.load("here")
        assert (rows_of(play), log_of(play)) == (rows, log)
