"""Which autosaves make way, once there are many games or many attempts at one."""

from contextlib import closing

import apsw
import pytest

from db.stores import GAME, autosave, marks, save
from moonkeep_db import Store


@pytest.fixture
def store():
    return Store(None, GAME)


def played(store, run, mark, turns):
    for _ in range(turns):
        autosave(store, run, mark)


def test_no_number_of_fresh_starts_pushes_out_a_game_that_was_played(store):
    games = [f"game {number}" for number in range(12)]
    for game in games:
        played(store, store.new_run(), game, turns=2)
    for number in range(20):
        autosave(store, store.new_run(), f"start {number}")
    assert marks(store) == ["start 19", "start 18", "start 17", *games[::-1]]


def test_retries_from_a_save_push_out_no_longer_attempt_from_it(store):
    fork = save(store, "fork")
    for attempt in ("north", "south"):
        played(store, store.load(fork), attempt, turns=2)
    autosave(store, store.load(fork), "furthest", play_time=900)
    for number in range(30):
        autosave(store, store.load(fork), f"retry {number}")
    assert {"north", "south", "furthest", "retry 29"} <= set(marks(store))
    assert len(marks(store)) <= 1 + 12


def test_only_the_last_two_games_keep_older_autosaves(store):
    for game in "abc":
        run = store.new_run()
        autosave(store, run, f"{game} before")
        autosave(store, run, f"{game} after", keep=True)
    assert marks(store) == ["c after", "c before", "b after", "b before", "a after"]


def test_a_renamed_autosave_shares_nothing_and_keeps_its_place(path):
    store = Store(path, GAME)
    run = store.new_run()
    first = autosave(store, run, "one")
    autosave(store, run, "two", keep=True)
    store.rename(first.id, "Mine")
    assert [slot.title for slot in store.slots()] == ["Autosave", "Mine"]
    with closing(apsw.Connection(str(path))) as db:
        assert db.execute("SELECT count(DISTINCT branch) FROM slots").get == 2
    assert marks(store) == ["two", "one"]
