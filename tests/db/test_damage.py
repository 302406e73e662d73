"""Damaged slots and damaged files. Run with -s for the counts."""

import os
import random
import shutil
from collections import Counter
from contextlib import closing

import pytest

from db.mutation import spoil
from db.stores import (
    GAME,
    autosave,
    details,
    garble,
    garble_one,
    good_copy,
    loaded,
    mark_of,
    marks,
    play,
    save,
)
from moonkeep_db import DamagedSlotError, ForeignFileError, Store, StoreError, catalog
from moonkeep_db.schema import PAGE_BYTES

ROUNDS = int(os.environ.get("MOONKEEP_FUZZ", "30"))


def damaged_titles(slots):
    return [slot.title for slot in slots if slot.damaged]


def test_a_damaged_slot_is_marked_refused_and_can_be_deleted(store, path):
    save(store, "one")
    slot = save(store, "secret", title="two")
    save(store, "three")
    garble(path, "secret")
    assert damaged_titles(store.slots()) == ["two"]
    with pytest.raises(DamagedSlotError, match='"two" is damaged'):
        store.load(slot)
    store.delete(slot.id)
    assert marks(store) == ["three", "one"]


def test_listings_of_a_large_file_share_the_work_of_verifying_it(store, path, monkeypatch):
    monkeypatch.setattr(catalog, "BYTES_VERIFIED", 0)
    save(store, "secret", title="oldest")
    save(store, "newest")
    garble(path, "secret")
    assert damaged_titles(Store(path, GAME).slots(verify_all=True)) == ["oldest"]
    assert [damaged_titles(store.slots()) for _ in range(3)] == [[], ["oldest"], ["oldest"]]


def test_an_autosave_found_damaged_is_written_whole_the_next_time(store, path):
    run = store.new_run()
    run.log.append('"secret"')
    autosave(store, run, "one")
    garble(path, "secret")
    assert store.slots()[0].damaged
    assert mark_of(store, autosave(store, run, "two")) == "two"


def test_the_last_good_copy_keeps_the_intact_version_of_a_damaged_slot(store, path):
    save(store, "secret", title="one")
    garble_one(path, "secret")
    save(store, "two")
    assert sorted(marks(Store(good_copy(path), GAME))) == ["secret", "two"]


@pytest.mark.parametrize("size", [0, 1, 100, PAGE_BYTES, 20_000, -PAGE_BYTES, -1])
def test_a_file_cut_at_any_length_is_set_aside_and_restored(store, path, size):
    save(store, "one")
    store.remember("profile", "ending", b"seen")
    store.delete(save(store, "deleted").id)
    store.close()
    cut = path.read_bytes()[:size]
    path.write_bytes(cut)
    store = Store(path, GAME)
    (aside,) = path.parent.glob("*.damaged-*")
    (notice,) = store.notices
    assert aside.read_bytes() == cut
    assert aside.name in notice and "1 save was restored from the last good copy" in notice
    assert (marks(store), store.recall("profile", "ending")) == (["one"], b"seen")
    assert save(store, "new").id == 3


LONG = "long " * 10_000


@pytest.mark.parametrize("part", ["picture", "log", "details", "value"])
def test_a_file_cut_inside_a_long_value_is_merged_and_restored(store, path, part):
    save(store, "one")
    copy = good_copy(path).read_bytes()
    run = play(store.new_run(), LONG if part == "log" else "two", rows=0)
    error, picture = LONG * (part == "details"), LONG.encode() * (part == "picture")
    store.save(run, details(error=error), picture, title="two")
    store.remember("files", "diary", LONG.encode() * (part == "value"))
    store.close()
    good_copy(path).write_bytes(copy)
    path.write_bytes(path.read_bytes()[: 10 - PAGE_BYTES])
    assert Store(None, GAME).merge(path).added[-1].title == "one"
    store = Store(path, GAME)
    assert store.slots()[-1].title == "one" and "set aside" in store.notices[0]


def test_slots_newer_than_the_last_good_copy_are_rescued_from_the_damaged_file(store, path):
    save(store, "copied")
    autosave(store, store.new_run(), "rescued")
    run = store.new_run()
    run.log.append(f'"{"long " * 10_000}"')
    autosave(store, run, "lost")
    path.write_bytes(path.read_bytes()[: -2 * PAGE_BYTES])
    assert marks(Store(path, GAME)) == ["rescued", "copied"]


def test_junk_with_no_good_copy_is_set_aside_and_the_player_is_told(path):
    path.parent.mkdir()
    path.write_bytes(b"junk" * 1000)
    store = Store(path, GAME)
    assert "No save could be restored" in store.notices[0]
    assert [file.read_bytes() for file in path.parent.glob("*.damaged-*")] == [b"junk" * 1000]
    assert mark_of(store, save(store, "new")) == "new"


def test_damage_in_the_middle_of_play_loses_nothing_of_the_run(store, path):
    run = store.new_run()
    autosave(store, run, "one")
    autosave(store, run, "two")
    path.write_bytes(b"junk" * 1000)
    slot = autosave(store, run, "three")
    assert loaded(store, slot)[2] == [f'{{"turn": "{n}"}}' for n in ("one", "two", "three")]
    assert len(store.notices) == 1


def test_a_file_that_cannot_be_mended_for_lack_of_space_is_left_for_later(store, path, disk):
    save(store, "one")
    path.write_bytes(b"junk" * 1000)
    disk.fill()
    store = Store(path, GAME)
    assert "damaged, and the disk is full" in store.notices[0]
    assert path.read_bytes() == b"junk" * 1000
    disk.heal()
    assert marks(store) == ["one"]


def test_random_damage_never_loads_wrong_data_and_never_stops_saving(store, path, tmp_path, disk):
    run = store.new_run()
    slots = [save(store, f"manual {n}", rows=20) for n in range(3)]
    slots += [autosave(store, run, f"auto {n}", keep=True) for n in range(3)]
    saved = [loaded(store, slot) for slot in slots]
    store.close()
    data, outcomes = path.read_bytes(), Counter()
    for seed in range(ROUNDS):
        shutil.rmtree(tmp_path / "round", ignore_errors=True)
        file = shutil.copytree(path.parent, tmp_path / "round") / path.name
        file.write_bytes(spoil(data, random.Random(seed)))
        try:
            victim = Store(file, GAME)
        except ForeignFileError as refusal:
            assert good_copy(file).name in str(refusal), seed
            outcomes["the good copy offered"] += 1
            continue
        with closing(victim):
            listed = victim.slots()
            for slot in listed:
                victim.screenshot(slot.id)
                try:
                    assert loaded(victim, slot) in saved, seed
                except StoreError:
                    assert slot.damaged, seed
            assert mark_of(victim, save(victim, "new")) == "new", seed
            assert mark_of(victim, autosave(victim, victim.new_run(), "new")) == "new", seed
        marked = "marked" if damaged_titles(listed) else "harmless"
        quiet = marked if len(listed) == len(slots) else "lost in silence"
        outcomes["restored" if victim.notices else quiet] += 1
    print(f"\n{ROUNDS} damaged files: {dict(outcomes)}")
    assert outcomes["restored"] and not outcomes["marked"] and not outcomes["lost in silence"]
