"""Listing, finding and rotating slots, and the values that outlive them."""

import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from db.stores import GAME, PICTURE, autosave, details, mark_of, marks, play, png, save
from moonkeep_db import ForeignFileError, Store, StoreError, UnknownSlotError, memories
from moonkeep_db.rotation import OLDER_AUTOSAVES_KEPT, QUICKSAVES_KEPT


def test_reading_creates_nothing(store, path):
    assert (store.slots(), store.recall("profile", "a"), store.remembered("file")) == ([], None, [])
    with pytest.raises(UnknownSlotError, match="no saves yet"):
        store.find("latest")
    store.close()
    assert not path.parent.exists()


def test_a_slot_comes_back_as_it_was_saved(store, path):
    slot = save(store, "first")
    assert abs(datetime.now(UTC) - slot.saved_at) < timedelta(minutes=5)
    again = Store(path, GAME)
    assert (again.slots(), again.screenshot(slot.id)) == ([slot], PICTURE)
    assert (slot.title, slot.kind, slot.details) == ("first", "manual", details())


def test_an_overwritten_slot_keeps_its_id_and_a_deleted_id_is_never_used_again(store):
    first, second = save(store, "first"), save(store, "second")
    assert save(store, "third", overwrite=first.id).id == first.id
    assert marks(store) == ["third", "second"]
    store.delete(second.id)
    assert save(store, "fourth", overwrite=second.id).id > second.id
    with pytest.raises(UnknownSlotError):
        store.load(second)


def test_a_slot_that_was_saved_over_since_it_was_listed_is_not_loaded_with_old_details(store):
    run = store.new_run()
    listed = autosave(store, run, "one", play_time=1)
    autosave(store, run, "two", play_time=2)
    with pytest.raises(StoreError, match="saved over"):
        store.load(listed)


def test_a_slot_is_found_by_id_title_or_latest(store):
    first, _, cafe = save(store, "1000"), save(store, "Café"), save(store, "Café")
    last = save(store, "last")
    for ref, slot in [("1000", first), (str(first.id), first), ("Café", cafe), ("Latest", last)]:
        assert store.find(ref) == slot
    assert store.find(" CAFE\u0301") == cafe
    with pytest.raises(UnknownSlotError, match='Did you mean "Café"'):
        store.find("Cafe")


def test_a_title_is_limited_in_length_and_made_valid(store):
    with pytest.raises(StoreError, match="1,000 characters"):
        save(store, "a", title="x" * 1001)
    assert save(store, "a", title="bad \udcff byte").title == "bad ? byte"


def test_quicksaves_keep_a_short_history_and_a_renamed_one_stays(store):
    store.rename(save(store, "kept", kind="quick").id, "Before the storm")
    run = store.new_run()
    for number in range(9):
        store.save(play(run, str(number)), details(), PICTURE, title="Quicksave", kind="quick")
    assert marks(store) == [*"876543210"[:QUICKSAVES_KEPT], "kept"]


def test_a_run_rolls_its_own_autosave_and_keeps_a_bounded_number_of_older_ones(store):
    autosave(store, store.new_run(), "another run")
    run = store.new_run()
    for room in range(20):
        autosave(store, run, f"entered {room}", keep=True)
        autosave(store, run, f"left {room}")
    kept = [f"left {19 - age}" for age in range(OLDER_AUTOSAVES_KEPT + 1)]
    assert marks(store) == [*kept, "another run"]


def test_an_older_autosave_goes_on_whole_once_a_much_rewritten_one_is_deleted(store):
    run = store.new_run()
    autosave(store, run, "older")
    autosave(store, run, "newer", keep=True)
    for mark in ("newer still", "newest"):
        newest = autosave(store, run, mark)
    assert marks(store) == ["newest", "older"]
    store.delete(newest.id)
    autosave(store, store.load(store.find("latest")), "again")
    assert marks(store) == ["again", "older"]


def test_going_on_from_an_autosave_many_times_pushes_out_no_other_game(store):
    autosave(store, store.new_run(), "another game")
    autosave(store, store.new_run(), "start")
    for evening in range(30):
        autosave(store, store.load(store.find("latest")), f"evening {evening}", play_time=evening)
    assert len(marks(store)) == OLDER_AUTOSAVES_KEPT + 2
    assert marks(store)[-1] == "another game"


def test_an_autosave_with_no_picture_has_the_last_one_given(store, disk):
    run, red = store.new_run(), png("red")
    autosave(store, run, "one")
    disk.fill()
    with pytest.raises(StoreError):
        store.autosave(run, details(), red, keep_previous=False)
    disk.heal()
    for keep in (False, False, True):
        slot = store.autosave(play(run, "two"), details(), None, keep_previous=keep)
        assert store.screenshot(slot.id) == red


def test_autosaving_goes_on_after_the_autosave_or_the_whole_file_is_removed(store, path):
    run = store.new_run()
    store.delete(autosave(store, run, "one").id)
    assert mark_of(store, autosave(store, run, "two")) == "two"
    save(store, "named")
    path.unlink()
    autosave(store, run, "three")
    assert marks(store) == ["three", "named"]
    for file in path.parent.iterdir():
        file.unlink()
    autosave(store, run, "four")
    assert marks(store) == ["four"]


def test_remembered_values_outlive_slots_and_keep_to_their_space(store, path):
    store.remember("profile", "endings", b"\0\xff")
    store.remember("file", "b", b"")
    store.remember("file", "a", b"gone")
    store.remember("file", "a", None)
    store.delete(save(store, "one").id)
    again = Store(path, GAME)
    assert (again.recall("profile", "endings"), again.recall("file", "b")) == (b"\0\xff", b"")
    assert (again.remembered("file"), again.recall("file", "endings")) == (["b"], None)


def test_changes_made_while_the_disk_is_full_apply_to_what_is_there_by_then(store, path, disk):
    store.remember("file", "old", b"")
    disk.fill()
    with pytest.raises(StoreError, match="disk is full"):
        store.revise("file", "scores", lambda old: (old or b"") + b"mine")
    with pytest.raises(StoreError, match="disk is full"):
        store.remember("file", "old", None)
    assert (store.remembered("file"), store.recall("file", "scores")) == (["scores"], b"mine")
    disk.heal()
    other = Store(path, GAME)
    other.remember("file", "scores", b"theirs,")
    save(store, "one")
    assert (other.remembered("file"), other.recall("file", "scores")) == (
        ["scores"],
        b"theirs,mine",
    )


def test_remembered_values_are_limited():
    store, largest = Store(None, GAME), bytes(memories.MAX_VALUE_BYTES)
    with pytest.raises(StoreError, match="in one value"):
        store.remember("file", "a", largest + b"!")
    for key in "abcda":
        store.remember("file", key, largest)
    with pytest.raises(StoreError, match="in all"):
        store.remember("file", "e", b"!")
    assert store.remembered("file") == list("abcd")


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ("UPDATE game SET id = 'lighthouse'", "'lighthouse', not to 'harbour'"),
        ("PRAGMA user_version = 3", "newer Moonkeep"),
        ("PRAGMA application_id = 0", "another program"),
    ],
)
def test_a_file_that_is_not_ours_is_refused_by_name_and_left_untouched(store, path, edit, message):
    save(store, "one")
    path.with_name(path.name + ".good").unlink()
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(edit)
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    with pytest.raises(ForeignFileError, match=message):
        Store(path, GAME)
    with pytest.raises(ForeignFileError, match=message):
        save(store, "two")
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before


def test_a_trigger_in_a_file_does_not_run(store, path):
    save(store, "one")
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TRIGGER t AFTER INSERT ON slots BEGIN DELETE FROM parts; END")
    save(store, "two")
    assert marks(store) == ["two", "one"]


ONLY_ON_LINUX = ["file:\udcff?"] if sys.platform == "linux" else []


@pytest.mark.parametrize("name", ["a#b%20c", "[1]", *ONLY_ON_LINUX])
def test_any_file_name_works(tmp_path, name):
    path = tmp_path / name
    with closing(Store(path, GAME)) as store:
        save(store, "one")
    assert marks(Store(path, GAME)) == ["one"]
    assert sorted(file.name for file in tmp_path.iterdir()) == [path.name, path.name + ".good"]
