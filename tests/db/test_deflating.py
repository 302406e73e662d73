"""Very large saves, whose bundles are deflated."""

import json
import zlib
from base64 import b64encode
from contextlib import closing

import apsw
import pytest

from db.stores import GAME, PICTURE, details, loaded, state
from moonkeep_db import Store, deflating, rows

pytestmark = pytest.mark.usefixtures("disk")


@pytest.fixture(autouse=True)
def small_is_large(monkeypatch):
    monkeypatch.setattr(deflating, "PLAIN_SAVE_BYTES", 10_000)


def crates(store):
    run = store.new_run()
    names = [f"room{room}/cräte{number}" for room in range(8) for number in range(60)]
    run.rows.put({("thing", name): json.dumps({"mark": name, "room": "quay"}) for name in names})
    return run


def kinds_shown(path):
    with closing(apsw.Connection(str(path))) as db:
        return {kind for (kind,) in db.execute("SELECT kind FROM slot_rows")}


def test_a_large_save_is_deflated_and_comes_back_whole_by_every_way(store, path):
    run = crates(store)
    slot = store.save(run, details(), PICTURE, title="large")
    assert kinds_shown(path) == {"thing", "deflated"}
    assert len(store.load(slot).rows.in_room("quay")) == 480
    store.export_slot(slot.id, path.with_name("large.zip"))
    other = Store(path.with_name("other.saves"), GAME)
    (merged,) = other.merge(path).added
    imported = other.import_slot(path.with_name("large.zip"))
    assert loaded(store, slot) == loaded(other, merged) == loaded(other, imported) == state(run)


@pytest.mark.parametrize(
    ("key", "text"), [(("deflated", "12"), "eJw="), (("thing", "pad"), "." * 100_000)]
)
def test_a_lookalike_and_a_row_that_would_shrink_too_far_come_back(store, key, text):
    run = crates(store)
    run.packed()
    run.rows.put({key: json.dumps(text)})
    assert loaded(store, store.save(run, details(), PICTURE, title="odd")) == state(run)


@pytest.mark.parametrize("stream", [zlib.compress(b"[" + b" " * 10**6 + b"]"), b"no stream"])
def test_a_merge_leaves_out_a_forged_bundle(store, path, monkeypatch, stream):
    forged = b'[["deflated",9,"%s"]]' % b64encode(stream)
    with monkeypatch.context() as patch:
        patch.setattr(rows, "deflated", lambda *_: forged)
        store.save(crates(store), details(), PICTURE, title="forged")
    merge = Store(path.with_name("other.saves"), GAME).merge(path)
    assert not merge.added
    assert "a bundle of its rows" in merge.left_out[0]
