"""A load never changes what has happened, and never drops what play changed.

Each seed makes a game and plays it with no edit, and then across one sort of edit. MOONKEEP_FUZZ
sets how many seeds the slow test runs, or which, as in 500-1000. A failure shows a small game.
"""

import os
import random
from dataclasses import replace

import pytest

from moonkeep.core.protocol import Advance
from moonkeep.core.worker import process
from moonkeep.kinds.kit.requests import Act, Choose
from scripts.promise.games import Statement, random_game
from scripts.promise.trials import (
    Trial,
    clicks,
    expect,
    facts,
    failure_of,
    heard,
    lines,
    report,
    twins_of,
    with_breaks,
)
from support import texts

# `use 4` runs the script whose action under way is to go: a fade that outlasts the trial.
FADE = '$[{}|fade("in", 3000)|]$'
BEFORE, AFTER = "state.before = state.before + 1", "state.after = state.after + 1"


def with_no_edit(trial):
    with twins_of(trial) as twins:
        twins.play(*trial.moves)


def goes_on(trial):
    """Every script goes on at its action under way, and only what follows is new."""
    with twins_of(trial) as twins:
        twins.play(*trial.moves)
        if trial.edit == "cut" and not play_until(twins, no_cut_line_is_under_way):
            return
        room, wanted = twins.broken.view()["room"]["name"], facts(twins.broken)
        if trial.edit == "setup":
            wanted[f"room {room}.paint"] = "blue"
        # What a row repeats of a declared table may be corrected, so `describe` speaks for those.
        ignored = ("global sheet.", "file main.perks") if trial.edit == "table" else ()
        expect("the news of the load", heard(twins.load_edited()), [])
        found = without(facts(twins.broken), ignored)
        expect("the rows after the load", found, without(wanted, ignored))
        if trial.undoes and twins.broken.turns():
            twins.replay_to_the_last_turn()
            expect("the news of an undo to before the edit", heard(twins.broken.undo()), [])
        go_on(twins, trial, (*ignored, f"room {room}.paint"))


def goes_back(trial):
    """A command's script has lost its action, so the load goes back to the start of the turn."""
    with twins_of(trial) as twins:
        if not reach_the_fade(twins, trial):
            return
        twins.replay_to_the_last_turn()
        notices = texts(twins.load_edited(), "notice")
        expect("the notice", ["start of that turn" in notice for notice in notices], [True])
        twins.compare("the rows after the load")
        go_on(twins, trial)


def loses_a_background_action(trial):
    """It goes on after the last action that matches. With no match, it is dropped."""
    goes_on = trial.edit == "gone"
    with twins_of(trial) as twins:
        if not reach_the_fade(twins, trial):
            return
        its_own = ("global state.after",)
        wanted = facts(twins.broken)
        news = [(kind, "dropped" in text) for kind, _, text in heard(twins.load_edited())]
        expect("the news of the load", news, [] if goes_on else [("notice", True)])
        expect("the rows after the load", without(facts(twins.broken), its_own), wanted)
        go_on(twins, replace(trial, later=(*trial.later, Advance(9000))), its_own)
        found = [facts(twins.broken).get(f"global state.{key}") for key in ("before", "after")]
        expect("how often it wrote before and after", found, [1, 1 if goes_on else None])


def go_on(twins, trial, ignored=()):
    twins.state_of = lambda play: without(facts(play), ignored)
    twins.pass_the_pause()
    twins.play(*trial.later)


def without(fields, prefixes):
    return {name: value for name, value in fields.items() if not name.startswith(prefixes)}


def no_cut_line_is_under_way(view):
    return not any(line["text"].startswith("Cut") for line in view["lines"])


def play_until(twins, test):
    for _ in range(40):
        if test(twins.broken.view()):
            return True
        twins.play(Choose("bye"), Advance(1700))
    return False


def reach_the_fade(twins, trial):
    twins.play(*trial.moves)
    if not play_until(twins, lambda view: not view["busy"] and not view["options"]):
        return False
    twins.play(Act("use", "thing:4"))
    return play_until(twins, lambda view: view.get("fade", {}).get("ends", 0) > 3_000_000)


def with_a_fade(game, edit):
    fade = (Statement(code, fixed=True) for code in (BEFORE, FADE.format(edit), AFTER))
    if edit == "lost":
        return game.with_body("4", *game.bodies["1"], *fade)
    earlier = [*game.bodies["ring"], Statement("wait(0.25)", fixed=True)] if edit == "gone" else []
    script = Statement("start(function() SCRIPT end)", ((*earlier, *fade),), fixed=True)
    return game.with_body("4", script)


GO_ON = ("elsewhere", "layout", "rule", "reword", "add", "cut", "setup", "table")
EDITS = dict.fromkeys(GO_ON, goes_on) | {
    "lost": goes_back,
    "gone": loses_a_background_action,
    "dropped": loses_a_background_action,
}


def trials_of(seed):
    rng = random.Random(seed)
    edit = list(EDITS)[seed % len(EDITS)]
    game, typed = random_game(rng, edit), rng.random() < 0.3

    def moves(count):
        return tuple(lines(rng, count // 2) if typed else clicks(rng, count))

    yield with_no_edit, Trial(game, seed, typed, tuple(with_breaks(rng, moves(14))))
    if edit not in GO_ON:
        game, typed = with_a_fade(game, edit), False
    before = moves(10)[: rng.randint(1, 20)]
    later = tuple(with_breaks(rng, moves(6)))
    # Where an undo lands, a cut line may be under way, or `setup` may be another room's.
    undoes = edit in GO_ON and edit not in ("cut", "setup") and not typed and rng.random() < 0.3
    yield EDITS[edit], Trial(game, seed, typed, before, edit, later, undoes)


def check(seed):
    for run, trial in trials_of(seed):
        if failure := failure_of(run, trial):
            pytest.fail(report(run, trial, failure), pytrace=False)


@pytest.fixture(autouse=True)
def enough_spare_workers(monkeypatch):
    """Two games and a load need three. Starting one anew is a tenth of a trial."""
    monkeypatch.setattr(process, "SPARES_KEPT", 3)


def slow_seeds():
    first, _, end = os.environ.get("MOONKEEP_FUZZ", "110").rpartition("-")
    return range(int(first or 0), int(end))


@pytest.mark.parametrize("seed", range(len(EDITS)))
def test_a_load_keeps_the_promise(seed):
    check(seed)


@pytest.mark.slow
@pytest.mark.parametrize("seed", slow_seeds())
def test_a_load_keeps_the_promise_in_many_games(seed):
    check(seed)
