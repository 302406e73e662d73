"""The last good copy is used whenever it can help, and never overwritten while it is needed."""

import os
import shutil
import stat
from contextlib import closing
from pathlib import Path

import apsw
import pytest

from db.stores import (
    GAME,
    PICTURE,
    autosave,
    details,
    everything,
    garble_one,
    good_copy,
    mark_of,
    marks,
    play,
    save,
)
from moonkeep_db import DamagedSlotError, ForeignFileError, Store, StoreError

pytestmark = pytest.mark.usefixtures("disk")


def test_a_file_that_is_cut_short_is_restored_in_its_order(store, path):
    for number in range(1, 41):
        save(store, str(number), rows=20)
    whole = path.read_bytes()
    for percent in (30, 50, 90, 98):
        path.write_bytes(whole[: len(whole) * percent // 100])
        assert [slot.title for slot in store.slots()] == [str(n) for n in range(40, 0, -1)]


@pytest.mark.parametrize("first", ["listed", "loaded", "exported"])
def test_a_damaged_slot_is_restored_however_it_is_met(store, path, first):
    slot = save(store, "secret", title="one")
    save(store, "two")
    garble_one(path, "secret")
    damaged = path.read_bytes()
    {
        "listed": store.slots,
        "loaded": lambda: store.load(slot),
        "exported": lambda: store.export_slot(slot.id, path.with_name("sent.zip")),
    }[first]()
    (notice,), (aside,) = store.notices, path.parent.glob("*.damaged-*")
    assert '"one" was damaged, and was restored from the last good copy.' in notice
    assert (marks(store), aside.read_bytes()) == (["two", "secret"], damaged)


def test_an_autosave_that_the_copy_has_only_in_an_earlier_state_says_so(store, path):
    run = store.new_run()
    autosave(store, run, "early")
    autosave(store, run, "secret", play_time=2)
    garble_one(path, "secret")
    assert marks(store) == ["early"]
    assert "as it was earlier" in store.notices[0]


def test_a_slot_that_cannot_be_restored_for_lack_of_space_names_the_copy(store, path, disk):
    slot = save(store, "secret", title="one")
    garble_one(path, "secret")
    disk.fill()
    with pytest.raises(DamagedSlotError):
        store.load(slot)
    assert good_copy(path).name in store.notices[0]
    disk.heal()
    assert marks(store) == ["secret"]


def test_the_autosave_on_leaving_mends_what_it_shares_with_earlier_ones(store, path):
    run = store.new_run()
    autosave(store, run, "one")
    run.log.append('"secret"')
    autosave(store, run, "two")
    garble_one(path, "secret")
    store.autosave(play(run, "three"), details(), PICTURE, keep_previous=False, verify=True)
    assert (marks(store), store.notices) == (["three"], [])


@pytest.mark.parametrize("spot", ["golden", "trophy"])
def test_a_damaged_lasting_value_is_restored(store, path, spot):
    store.remember("profile", "trophy", b"golden")
    path.write_bytes(path.read_bytes().replace(spot.encode(), b"??????", 1))
    save(store, "one")
    assert store.recall("profile", "trophy") == b"golden"
    assert "damaged" in store.notices[0]


def test_a_value_that_waited_for_the_disk_reaches_the_copy_with_the_next_save(store, path, disk):
    disk.fill()
    with pytest.raises(StoreError):
        store.remember("profile", "cup", b"true")
    disk.heal()
    save(store, "one")
    assert Store(good_copy(path), GAME).recall("profile", "cup") == b"true"


@pytest.mark.parametrize("name", [GAME, "Moon"], ids=["game", "program"])
def test_damage_to_the_name_of_the_owner_is_restored(store, path, name):
    save(store, "copied")
    autosave(store, store.new_run(), "newer")
    garble_one(path, name)
    again = Store(path, GAME)
    assert (marks(again), "damaged" in again.notices[0]) == (["newer", "copied"], True)


@pytest.mark.parametrize("stranger", ["newer", "other game"])
def test_a_file_that_may_truly_be_another_s_is_left_and_the_copy_is_offered(store, path, stranger):
    save(store, "one")
    if stranger == "newer":
        with closing(apsw.Connection(str(path))) as db:
            db.execute("PRAGMA user_version = 3")
    else:
        save(Store(path.with_name("other"), "lighthouse"), "theirs")
        shutil.copy(path.with_name("other"), path)
    before = path.read_bytes()
    with pytest.raises(ForeignFileError, match=r"move it away, and the last good copy"):
        Store(path, GAME)
    assert path.read_bytes() == before
    path.unlink()
    assert marks(Store(path, GAME)) == ["one"]


def test_a_missing_file_is_restored_and_the_player_is_told_how_to_start_afresh(store, path):
    save(store, "one")
    path.unlink()
    again = Store(path, GAME)
    assert (marks(again), "To start afresh" in again.notices[0]) == (["one"], True)


def test_a_file_that_was_replaced_never_overwrites_the_only_copy_of_a_save(store, path):
    save(store, "shared")
    older = path.read_bytes()
    save(store, "only here")
    path.write_bytes(older)
    again = Store(path, GAME)
    save(again, "new")
    (old,) = path.parent.glob("*.old-*")
    assert marks(Store(old, GAME)) == ["only here", "shared"]
    assert (again.conflicted_copies(), old.name in again.notices[0]) == ([old], True)
    again.merge(old)
    assert marks(again) == ["new", "only here", "shared"]


def test_a_copy_that_cannot_be_read_is_not_overwritten_either(store, path):
    save(store, "one")
    garble_one(good_copy(path), "SQLite")
    path.unlink()
    save(store, "new")
    (aside,) = path.parent.glob("*.damaged-*")
    assert b"one" in aside.read_bytes()


def test_a_file_that_comes_back_from_another_machine_with_more_is_no_replacement(store, path):
    store.delete(save(store, "deleted here").id)
    gone = save(store, "deleted there")
    there = Store(Path(shutil.copy(path, path.with_name("there"))), GAME)
    there.delete(gone.id)
    shutil.copy(path.with_name("there"), path)
    save(store, "new")
    assert (store.notices, list(path.parent.glob("*.old-*"))) == ([], [])


@pytest.mark.parametrize(
    "edit",
    [
        "CREATE INDEX viewer ON slots (title COLLATE theirs)",
        "CREATE INDEX viewer ON parts (theirs(body))",
        "CREATE UNIQUE INDEX viewer ON slots (kind)",
        "CREATE TABLE notes (text COLLATE theirs PRIMARY KEY); INSERT INTO notes VALUES ('a')",
        "ALTER TABLE parts ADD COLUMN note TEXT",
        "PRAGMA journal_mode = WAL",
        "ANALYZE; VACUUM",
    ],
)
def test_what_a_viewer_adds_is_no_damage(store, path, disk, edit):
    disk.close()
    save(store, "one")
    with closing(apsw.Connection(str(path))) as db:
        db.create_collation("theirs", lambda a, b: (a > b) - (a < b))
        db.create_scalar_function("theirs", len, 1, deterministic=True)
        db.execute(edit).fetchall()
    with closing(Store(path, GAME)) as again:
        assert marks(again) == ["one"]
        save(again, "two")
    assert (marks(again), again.notices) == (["two", "one"], [])
    assert everything(good_copy(path)) == everything(path)


def test_a_folder_that_cannot_be_read_is_an_error_and_not_an_empty_list(store, path, monkeypatch):
    save(store, "one")

    def denied(file, *args, real=Path.stat, **options):
        if file.parent == path.parent:
            raise PermissionError(13, "Permission denied")
        return real(file, *args, **options)

    monkeypatch.setattr(Path, "stat", denied)
    # As it answers from Python 3.14 on.
    monkeypatch.setattr(Path, "exists", lambda file: file.parent != path.parent)
    with pytest.raises(StoreError, match="permission was denied"):
        store.slots()


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot sync a folder")
def test_a_file_that_is_renamed_into_place_has_its_folder_synced(store, path, monkeypatch):
    slot, sent, synced = save(store, "one"), path.with_name("sent.zip"), []

    def fsync(descriptor):
        synced.append((stat.S_ISDIR(os.fstat(descriptor).st_mode), sent.exists()))

    monkeypatch.setattr(os, "fsync", fsync)
    store.export_slot(slot.id, sent)
    assert (synced, mark_of(store, slot)) == ([(False, False), (True, True)], "one")
