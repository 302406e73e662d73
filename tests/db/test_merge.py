"""Merging another save file, honest or otherwise. Run with -s for the counts."""

import json
import os
import random
import shutil
from collections import Counter
from contextlib import closing
from pathlib import Path

import apsw
import pytest

from db.mutation import mutate_bytes, spoil
from db.stores import GAME, PICTURE, autosave, details, garble, loaded, marks, play, save
from moonkeep_db import BadCopyError, ForeignFileError, Store, StoreError, memories

ROUNDS = int(os.environ.get("MOONKEEP_FUZZ", "40"))

pytestmark = pytest.mark.usefixtures("disk")


@pytest.fixture
def copy(store, path):
    save(store, "shared")
    return Path(shutil.copy(path, path.with_name("harbour (conflicted copy).saves")))


@pytest.fixture
def other(copy):
    return Store(copy, GAME)


def files_beside(path):
    return {file: file.read_bytes() for file in path.parent.iterdir()}


def set_aside(store):
    return [store.recall("set_aside", key) for key in store.remembered("set_aside")]


def test_nothing_is_lost_or_doubled_and_a_second_run_changes_nothing(store, path, copy, other):
    save(other, "there, first")
    save(store, "here")
    save(other, "there, last", kind="quick")
    theirs = copy.read_bytes()
    assert store.merge(copy).summary() == ["Brought in 2 saves."]
    assert marks(store) == ["there, last", "here", "there, first", "shared"]
    assert [slot.details.imported for slot in store.slots()] == [True, False, True, False]
    assert (store.find("latest").kind, copy.read_bytes()) == ("quick", theirs)
    before = files_beside(path)
    assert store.merge(copy).summary() == ["There was nothing new to bring in."]
    assert files_beside(path) == before
    other.merge(path)
    assert (marks(other), store.merge(copy).added) == (marks(store), [])


def test_what_was_deleted_after_a_merge_stays_deleted(store, copy, other):
    save(other, "theirs")
    other.remember("profile", "cup", b"true")
    store.delete(store.merge(copy).added[0].id)
    store.remember("profile", "cup", None)
    merge = store.merge(copy)
    assert (merge.added, merge.values, store.conflicted_copies()) == ([], [], [])


def test_merged_autosaves_and_quicksaves_push_out_none_and_are_not_pushed_out(store, copy, other):
    def play_long(its_store):
        run = its_store.load(its_store.find("shared"))
        for number in range(10):
            autosave(its_store, run, str(number), keep=True)
            its_store.save(run, details(), PICTURE, title="Quicksave", kind="quick")
        return {slot.id for slot in its_store.slots()}

    own, count = play_long(store), len(play_long(other)) - 1
    added = {slot.id for slot in store.merge(copy).added}
    assert (len(added), {slot.id for slot in store.slots()}) == (count, own | added)
    assert added <= play_long(store)


def test_an_autosave_that_was_named_there_is_named_here(store, path, copy):
    slot = autosave(store, store.new_run(), "auto")
    Store(Path(shutil.copy(path, copy)), GAME).rename(slot.id, "Keep")
    assert (store.merge(copy).added, store.find("Keep").kind) == ([], "manual")


def test_an_autosave_stays_one_beside_its_own_import(store, path, copy):
    store.export_slot(autosave(store, store.new_run(), "auto").id, path.with_name("sent.zip"))
    store.import_slot(path.with_name("sent.zip"))
    before = store.slots()
    store.merge(Path(shutil.copy(path, copy)))
    assert store.slots() == before


def test_a_save_that_is_damaged_here_is_replaced_by_its_whole_twin(store, path, copy):
    store.rename(1, "Named")
    garble(path, "shared")
    store.merge(copy)
    assert [(slot.title, slot.damaged) for slot in store.slots()] == [("Named", False)]


@pytest.mark.parametrize(
    ("space", "ours", "theirs", "result"),
    [
        ("profile", None, b"1", b"1"),
        ("profile", b'{"a":1,"n":{"x":1}}', b'{"n":{"y":2}}', b'{"a":1,"n":{"x":1,"y":2}}'),
        ("profile", b'{"a": 1, "b": 2}', b'{"b":2}', b'{"a": 1, "b": 2}'),
        ("files", b"A\n", b"A\nB\n", b"A\nB\n"),
        ("files", b"A\nB\n", b"A\n", b"A\nB\n"),
    ],
)
def test_values_are_combined_where_that_loses_nothing(
    store, copy, other, space, ours, theirs, result
):
    store.remember(space, "key", ours)
    other.remember(space, "key", theirs)
    assert (store.merge(copy).conflicts, store.recall(space, "key")) == ([], result)


@pytest.mark.parametrize(
    ("space", "ours", "theirs"),
    [
        ("profile", b"1", b"1.0"),
        ("profile", b'{"a":1}', b'{"a":2,"b":2}'),
        ("profile", b'{"$ref":1}', b'{"b":2}'),
        ("files", b"1", b"10"),
        ("files", b"A\nB\n", b"A\nC\n"),
    ],
)
def test_a_conflict_is_told_and_both_values_are_kept(store, copy, other, space, ours, theirs):
    store.remember(space, "key", ours)
    other.remember(space, "key", theirs)
    assert f'differ in {space} "key"' in store.merge(copy).summary()[1]
    assert (store.recall(space, "key"), set_aside(store)) == (ours, [theirs])
    store.merge(copy, theirs=True)
    assert (store.recall(space, "key"), ours in set_aside(store)) == (theirs, True)


def test_a_port_s_files_are_marked_as_a_stranger_s(store, copy, other):
    other.remember("files", "main.lua", b"cheat()")
    store.merge(copy)
    assert store.remembered("merged_files") == ["main.lua"]


def test_a_file_s_local_values_cannot_be_planted(store, copy, other):
    other.remember("local_keys", "seal", b"known")
    assert (store.conflicted_copies(), store.merge(copy).values) == ([], [])


def test_what_an_import_would_refuse_is_left_out_by_name(store, copy, other, monkeypatch):
    run = play(other.new_run(), "forged")
    run.log.append("os.exit()")
    other.save(run, details(), PICTURE, title="forged")
    save(other, "secret", title="spoilt")
    other.save(play(other.new_run(), "fine"), details(), b"GIF89a", title="fine")
    other.remember("profile", "code", b"os.exit()")
    other.remember("files", "big", bytes(100))
    garble(copy, "secret")
    monkeypatch.setattr(memories, "MAX_VALUE_BYTES", 50)
    merge = store.merge(copy)
    assert (marks(store), store.screenshot(merge.added[0].id)) == (["fine", "shared"], b"")
    for line, name in zip(merge.left_out, ["forged", "spoilt", "code", "big"], strict=True):
        assert name in line


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ("UPDATE game SET id = 'lighthouse'", "belongs to the game"),
        ("PRAGMA user_version = 3", "newer Moonkeep"),
        ("DROP TABLE parts; CREATE VIEW parts AS SELECT 1", "not those of a save file"),
        (
            "WITH n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 10000) INSERT INTO slots"
            " SELECT NULL, i, kind, '', '', '', 0, 0, 0, 0 FROM slots, n",
            "10,000 saves",
        ),
    ],
)
def test_a_forged_file_is_refused_whole(store, path, copy, edit, message):
    with closing(apsw.Connection(str(copy))) as db:
        db.execute(edit)
    before = files_beside(path)
    with pytest.raises((BadCopyError, ForeignFileError), match=message):
        store.merge(copy)
    assert files_beside(path) == before


def test_what_is_no_other_save_file_is_refused_with_the_reason(store, path, copy):
    store.export_slot(1, path.with_name("sent.zip"))
    copy.write_text("junk" * 1000)
    for file, reason in [
        (path, "the save file itself"),
        (path.parent, "not a save file"),
        (path.with_name("sent.zip"), "saves import"),
        (path.with_name("missing"), "cannot be read"),
        (copy, "not a save file"),
    ]:
        with pytest.raises(BadCopyError, match=reason):
            store.merge(file)


def test_a_file_with_an_unfinished_write_is_merged_as_it_was_and_not_written(
    store, path, copy, other, disk
):
    save(other, "theirs")
    images = []
    disk.watch(copy)
    disk.before = lambda operation: images.append(disk.after_power_loss(lambda: True))
    other.delete(2)
    disk.heal()
    for name, data in [image for image in images if len(image) == 2][-1].items():
        path.with_name(name).write_bytes(data)
    before = {file: data for file, data in files_beside(path).items() if copy.name in file.name}
    store.merge(copy)
    assert marks(store) == ["theirs", "shared"]
    assert before.items() <= files_beside(path).items()


def test_a_mutated_file_is_refused_or_gives_only_saves_that_load(copy, other):
    saved = [loaded(other, slot) for slot in (other.slot(1), save(other, "theirs", rows=20))]
    other.remember("profile", "cup", b"true")
    data, outcomes = copy.read_bytes(), Counter()
    for seed in range(ROUNDS):
        copy.write_bytes((spoil, mutate_bytes)[seed % 2](data, random.Random(seed)))
        store = Store(None, GAME)
        try:
            merge = store.merge(copy)
        except StoreError:
            outcomes["refused"] += 1
            continue
        assert all(loaded(store, slot) in saved for slot in store.slots()), seed
        assert json.loads(store.recall("profile", "cup") or b"true") is True, seed
        outcomes["partly merged" if merge.left_out else "merged"] += 1
    print(f"\n{ROUNDS} mutated files: {dict(outcomes)}")
    assert outcomes["refused"] and outcomes["merged"]


@pytest.mark.parametrize(
    "name",
    [
        "harbour (Ines's conflicted copy 2026-03-01).saves",
        "harbour (copie en conflit de Ines 2026-03-01).saves",
        "harbour.sync-conflict-20260301-101500-ABCDEFG.saves",
        "harbour-LAPTOP-4F2K.saves",
        "harbour (conflicted copy 2026-03-01 101500).saves",
        "harbour_conflict-20260301-101500.saves",
        "harbour 2.saves",
        "harbour (1).saves",
        "harbour[Conflict].saves",
        "Copy of harbour.saves",
        "harbour.saves.conflict1",
    ],
)
def test_a_sync_tool_s_copy_is_noticed_while_it_holds_something_new(store, copy, name):
    copy = copy.rename(copy.with_name(name))
    assert store.conflicted_copies() == []
    save(Store(copy, GAME), "theirs")
    assert store.conflicted_copies() == [copy]
    store.merge(copy)
    assert store.conflicted_copies() == []
    Store(copy, GAME).remember("profile", "cup", b"true")
    assert store.conflicted_copies() == [copy]


def test_other_files_are_not_taken_for_copies(store, path):
    save(store, "mine")
    save(Store(path.with_name("harbour-2.saves"), "harbour-2"), "a sequel's")
    save(Store(path.with_name("harbours.saves"), GAME), "kept apart")
    path.with_name("harbour (1).saves").write_text("junk")
    path.with_name("harbour (2).saves").mkdir()
    assert store.conflicted_copies() == []
