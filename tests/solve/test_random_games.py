"""The solver agrees with a plain search of every state through the real engine.

MOONKEEP_FUZZ sets how many seeds the slow test runs, or a range of them such as 100-200.
"""

import json
import os
from collections import defaultdict

import pytest

from moonkeep.kinds.registry import open_game
from moonkeep.tools.solve.chart import draw
from moonkeep.tools.solve.puzzles import split_into_acts
from moonkeep.tools.solve.solver import Bounds, solve
from solve.puzzle_games import PuzzleGame, small_game, write_keypad
from solve.solving import dead_ends, played, solved
from support import started

FIRST, _, END = os.environ.get("MOONKEEP_FUZZ", "200").rpartition("-")
QUICK = (2, 13)
# How things look and sound, and a script's history.
SCENERY = ("engine setup", "engine stage", "script ", "shared ")


def state_of(play):
    """The rows, with the question that is being asked."""
    rows = {f"{row.kind} {row.name}": json.loads(row.data) for row in play.rows()}
    for name, row in rows.items():
        if name.startswith("player "):
            row["inventory"] = sorted(map(str, row.get("inventory") or []))
    rows = {name: row for name, row in rows.items() if row and not name.startswith(SCENERY)}
    view = play.view()
    question = view.get("options") or view.get("prompt")
    return json.dumps([rows, question], sort_keys=True), view.get("options") or []


def every_state(folder, commands):
    """Breadth first: each state's distance, how it has ended, and where each command leads."""
    with started(folder) as play:
        first, _ = state_of(play)
        queue, distances, endings, moves = [(first, play.snapshot())], {first: 0}, {}, {}
        for state, snapshot in queue:
            moves[state] = {}
            play.restore(snapshot)
            choices = state_of(play)[1]
            for line in commands:
                if any(event.kind == "hint" for event in play.type(line)):
                    continue
                after, _ = state_of(play)
                if after == state:
                    continue
                moves[state][choices[int(line) - 1]["text"] if choices else line] = after
                if after not in distances:
                    distances[after], endings[after] = distances[state] + 1, play.status.ended
                    queue += [] if play.status.ended else [(after, play.snapshot())]
                play.restore(snapshot)
    return distances, endings, moves


def judge(distances, endings, moves):
    """The length of the shortest win, and of the shortest way to each fatal command."""
    sources = defaultdict(list)
    for state, afters in moves.items():
        for after in afters.values():
            sources[after].append(state)
    wins = [state for state, ending in endings.items() if ending == "won"]
    live = list(wins)
    for state in live:
        live += {it for it in sources[state] if it not in live}
    fatal = {}
    for state in sorted(live, key=distances.get):
        for line, after in moves.get(state, {}).items():
            if after not in live and not endings.get(after):
                fatal.setdefault(line, distances[state] + 1)
    return min(map(distances.get, wins), default=None), fatal


def check_agreement(folder, seed):
    game = small_game(seed)
    shortest, fatal = judge(*every_state(game.write(folder), game.commands))
    solution = solve(open_game(folder), Bounds(seconds=600))
    assert (solution.verdict, solution.errors) == ("winnable" if shortest else "unwinnable", [])
    ways = [it.way for it in solution.dead_ends]
    assert {way.labels[-1] or way.commands[-1]: len(way.commands) for way in ways} == fatal
    assert shortest == (solution.walkthrough and len(solution.walkthrough.commands))
    assert not game.fatal or game.fatal in fatal


@pytest.mark.parametrize("seed", QUICK)
def test_the_solver_agrees_with_a_plain_search(tmp_path, seed):
    check_agreement(tmp_path, seed)


@pytest.mark.slow
@pytest.mark.parametrize("seed", sorted({*range(int(FIRST or 0), int(END))} - {*QUICK}))
def test_it_does_on_many_games(tmp_path, seed):
    check_agreement(tmp_path, seed)


@pytest.mark.slow
@pytest.mark.parametrize("has_dead_end", [False, True])
@pytest.mark.parametrize(
    "style",
    [
        {"acts": 2},
        {"acts": 2, "locks": 3, "ties": 0.25},
        {"acts": 1, "has_shop": True},
        {"acts": 1, "chains": 3, "can_drop": True},
    ],
    ids=["plain", "tied", "shop", "drop"],
)
def test_a_game_with_millions_of_states(tmp_path, style, has_dead_end):
    game = PuzzleGame(1, rooms=10, has_dead_end=has_dead_end, **style)
    solution = solve(open_game(game.write(tmp_path)), Bounds(seconds=600))
    assert solution.verdict == "winnable" and solution.states > 10**6
    assert played(tmp_path, solution.walkthrough).ended == "won"
    assert [it.way.commands[-1] for it in solution.dead_ends] == [game.fatal] * has_dead_end
    assert solution.unreached == []


def test_a_way_that_seemed_always_open_may_yet_shut(tmp_path):
    quay = """Thing "lamp" { use = function() state.is_lit = true end }
Thing "gate" { exit = "yard" }
Thing "bell" { use = function() if state.is_lit and state.is_late then win() end end }"""
    yard = """Thing "bench" { use = function() state.is_late = true end }
Thing "gate" { go = function()
  if state.is_lit or not state.is_late then Player.current():go "quay" end
end }"""
    assert dead_ends(solved(tmp_path, quay=quay, yard=yard)) == [["go gate", "use bench"]]


@pytest.mark.slow
@pytest.mark.parametrize("states", [1, 30, 100, 200, 300])
def test_a_bound_never_gives_a_verdict_or_a_finding_that_is_not_real(tmp_path, states):
    game = PuzzleGame(2, acts=1, rooms=8, chains=6, has_dead_end=True)
    solution = solve(open_game(game.write(tmp_path)), Bounds(seconds=600, states=states))
    assert (solution.verdict, solution.states) == ("inconclusive", states)
    assert solution.dead_ends == solution.errors == solution.unreached == []
    assert not solution.walkthrough or played(tmp_path, solution.walkthrough).ended == "won"


@pytest.mark.slow
def test_the_chart_has_an_act_for_each_and_the_chains_side_by_side(tmp_path):
    game = PuzzleGame(3, acts=3, rooms=4, chains=4, steps=3)
    steps = solve(open_game(game.write(tmp_path)), Bounds(seconds=600)).steps
    acts = split_into_acts(steps)
    assert [len(act) for act in acts] == [4 * 3 + 1] * 3
    assert [len(act[-1].needs) for act in acts] == [4] * 3
    assert draw("Three acts", steps).source.count("subgraph cluster_") == 3


@pytest.mark.slow
def test_every_code_of_a_keypad_is_tried(tmp_path):
    write_keypad(tmp_path, "735")
    keypad = tmp_path / "rooms" / "keypad.lua"
    trap = "if state.typed + 0 == 2 * 3 * 107 then state.is_jammed = true end"
    code = keypad.read_text(encoding="utf-8").replace("return end", f"return end {trap}")
    keypad.write_text(code.replace("= true else", "= not state.is_jammed else"), encoding="utf-8")
    solution = solve(open_game(tmp_path), Bounds(seconds=600))
    assert solution.walkthrough.commands[1:4] == ["use key7", "use key3", "use key5"]
    assert ["use key6", "use key4", "use key2"] in [
        it.way.commands[1:] for it in solution.dead_ends
    ]
    assert (solution.verdict, solution.assumptions) == ("winnable", [])
