"""The log, against a model that keeps every state whole."""

import json
import random
from contextlib import closing

import pytest

from moonkeep.core.errors import SaveError
from moonkeep.core.history import Barrier, History, Rest, Turn
from moonkeep_db import Store

STATE = ("global", "state")


@pytest.fixture
def run():
    with closing(Store(None, "test")) as store, closing(store.new_run()) as run:
        yield run


def entries(history):
    log = history.run_to_save().log
    return [json.loads(log[at]) for at in range(log.first, log.end)]


def rows_at(history, position):
    rows = {(row.kind, row.name): row.data for row in history.rows.all()}
    return {key: data for key, data in (rows | history.rows_at(position)).items() if data}


def random_changes(rng):
    def data():
        return json.dumps([rng.randint(0, 2), "é" * rng.choice([0, 250]), rng.randint(0, 2)])

    return {("thing", rng.choice("abc")): rng.choice([None, data(), data()]) for _ in range(2)}


@pytest.mark.parametrize("seed", range(40))
def test_every_point_comes_back_whenever_the_log_is_saved_loaded_or_cut(seed, run):
    rng, history = random.Random(seed), History(run)
    # Each point is the rows of its rest, and the steps since.
    rows, at_rest, steps, points, barred = {}, {}, [], [], 0
    for number in range(100):
        match rng.choice(["rows"] * 4 + ["rest"] * 3 + ["turn", "step", "load", "undo", "barrier"]):
            case "rows":
                history.record([changes := random_changes(rng)])
                rows = {key: data for key, data in (rows | changes).items() if data}
            case "rest":
                history.record([Rest()])
                at_rest, steps = rows, []
            case "turn":
                history.record([Turn(str(number))])
                points.append((at_rest, steps, rows))
                steps = [*steps, f'{{"turn":"{number}","moment":null,"continues":false}}']
            case "step":
                history.record([f"[{number}]"])
                steps = [*steps, f"[{number}]"]
            case "barrier":
                history.record([Barrier()])
                barred = len(points)
            case "load":
                history = History(history.run_to_save())
            case "undo" if len(points) > barred:
                _, point = next(history.turns())
                history.rows.put(history.rows_at(point.end))
                history.forget_from(point.end)
                at_rest, steps, rows = points.pop()
        assert history.turns_since_barrier() == (len(points) - barred if barred else None)
    now = history.now(None)
    found = [*(point for _, point in history.turns())][::-1]
    assert [
        (rows_at(history, point.rest), history.steps(point), rows_at(history, point.end))
        for point in [*found, now]
    ] == [*points, (at_rest, steps, rows)]


def test_a_turn_has_one_entry_of_changes_however_many_ticks_and_saves_follow(run):
    history = History(run)
    history.record([{STATE: "0"}, Rest(), Turn("wait")])
    for tick in range(1, 50):
        history.record([{STATE: str(tick), ("npc", "gull"): "{}"}, Rest()])
        history.record([{("npc", "gull"): None}, Barrier(), Rest()])
        if tick % 7 == 0:
            history = History(history.run_to_save())
    assert entries(history)[3:] == [{"barrier": True}, {"was": [[*STATE, "0"]]}, {"rest": True}]


def test_a_tick_leaves_the_log_alone(run):
    history = History(run)
    history.record([Turn("wait"), {STATE: "1"}, Rest()])
    checksum = history.run_to_save().packed().log.checksum
    history.record([{STATE: "2"}, Rest()])
    assert run.packed().log.checksum == checksum


@pytest.mark.parametrize(
    "spoil",
    [
        lambda splices, checksum: [splices, checksum + 1],
        lambda splices, checksum: [splices],
        lambda splices, checksum: [splices * 2, checksum],
        *(
            lambda _, checksum, splice=splice: [[splice], checksum]
            for splice in ([-1, 1, ""], [0, 999, ""], [0.5, 1, ""], [0, 1, 7], [0, 1], "abc", None)
        ),
    ],
)
def test_splices_that_do_not_fit_stop_only_the_undo_that_needs_them(spoil, run):
    history, text = History(run), '{"a":"' + "x" * 200 + '","n":%d}'
    history.record([{STATE: text % 1}, Rest(), Turn("one"), {STATE: text % 2}, Rest()])
    kind, name, *way = entries(history)[-2]["was"][0]
    run.log.truncate(run.log.end - 2)
    run.log.append(json.dumps({"was": [[kind, name, *spoil(*way)]]}, separators=(",", ":")))
    run.log.append('{"rest":true}')

    history = History(run)
    history.record([{STATE: text % 3}, Rest(), Turn("two"), {STATE: text % 4}, Rest()])
    (_, two), (_, one) = history.turns()
    assert history.rows_at(two.rest) == {STATE: text % 3}
    with pytest.raises(SaveError, match="history in this save is damaged"):
        history.rows_at(one.rest)
