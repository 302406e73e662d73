"""Every write fails in turn, and the power goes at each. Run with -s for the counts."""

import itertools
import random
import shutil
from collections import Counter
from contextlib import closing

import apsw
import pytest

from db.stores import GAME, autosave, details, everything, format_1_file, marks, play, png, save
from moonkeep_db import Store, StoreError, rotation, savefile, schema

KEPT = 2
RED = png("red")


def quicksave(store, run):
    return store.save(run, details(), RED, title="Quicksave", kind="quick")


CHANGES = {
    "first save": lambda store, run: save(store, "new"),
    "save": lambda store, run: save(store, "new", rows=12),
    "overwrite": lambda store, run: save(store, "new", overwrite=1),
    "autosave": lambda store, run: store.autosave(run, details(), RED, keep_previous=False),
    "autosave rotation": lambda store, run: store.autosave(run, details(), RED, keep_previous=True),
    "quicksave rotation": quicksave,
    "delete": lambda store, run: store.delete(1),
    "upgrade": lambda store, run: save(store, "new"),
    "merge": lambda store, other: store.merge(other),
}


@pytest.fixture(params=CHANGES)
def change(request):
    return request.param


@pytest.fixture
def start(change, path, disk, monkeypatch):
    """Gives a function that puts the file back as it was, and returns the change to make."""
    monkeypatch.setattr(savefile.SaveFile, "_copy", lambda *_: None)
    monkeypatch.setattr(rotation, "QUICKSAVES_KEPT", KEPT)
    monkeypatch.setattr(rotation, "OLDER_AUTOSAVES_KEPT", KEPT)
    store = Store(path, GAME)
    other = path.parent.with_name("other.saves")
    if change == "upgrade":
        format_1_file(path)
    elif change != "first save":
        save(store, "manual", rows=12)
    run = store.new_run()
    for number in range(KEPT * (change == "quicksave rotation")):
        quicksave(store, play(run, f"quick {number}"))
    for number in range(KEPT * (change == "autosave rotation")):
        autosave(store, run, f"auto {number}", keep=True)
    if change == "merge":
        save(Store(other, GAME), "theirs")
    original = path.read_bytes() if path.exists() else None

    def start():
        disk.heal()
        shutil.rmtree(path.parent, ignore_errors=True)
        path.parent.mkdir()
        store = Store(path, GAME)
        if original:
            path.write_bytes(original)
        run = store.load(store.find("latest")) if "auto" in change or "quick" in change else None
        if run:
            autosave(store, run, "rolling")
            play(run, "new")
        return lambda: CHANGES[change](store, run or other)

    return start


def old_and_new(start, path):
    make_change = start()
    old = everything(path)
    make_change()
    new = everything(path)
    assert old != new
    return old, new


# Given how many operations have passed since the fault began, whether this one fails.
FAULTS = {
    "once": (apsw.IOError, lambda since, operation: since == 0),
    "for good": (apsw.FullError, lambda since, operation: since >= 0),
    "and the rollback's truncate": (
        apsw.IOError,
        lambda since, operation: since == 0 or (since > 0 and operation == "truncate"),
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.slow
def test_a_change_that_fails_at_any_operation_leaves_all_as_it_was_and_works_later(
    start, path, disk, change, fault
):
    old, new = old_and_new(start, path)
    (error, fails), injected = FAULTS[fault], Counter()
    for first in itertools.count():
        make_change, since = start(), itertools.count(-first)

        def inject(operation, since=since):
            if fails(next(since), operation):
                injected[operation] += 1
                raise error("injected")

        disk.before = inject
        try:
            make_change()
        except StoreError as failure:
            assert "Your earlier saves are untouched" in str(failure)
        else:
            break
        disk.heal()
        assert everything(path) == old
        make_change()
        assert everything(path) == new
    assert next(since) <= 0, "the change reported success though an operation failed"
    assert injected["write"] and injected["sync"] and injected["delete"]
    print(f"\n{change}, failing {fault}: {first} runs, faults {dict(injected)}")


@pytest.mark.slow
def test_a_loss_of_power_at_any_operation_leaves_all_old_or_all_new(
    start, path, disk, change, tmp_path
):
    old, new = old_and_new(start, path)
    make_change, rng, images = start(), random.Random(5), []
    # Of what was not synced: nothing reaches the disk, all of it (a kill), or some sectors.
    luck = [lambda: False, lambda: True, lambda: rng.random() < 0.5]
    disk.watch(path)
    disk.before = lambda operation: images.extend(map(disk.after_power_loss, luck))
    make_change()
    disk.heal()

    def after_restart(image):
        folder = tmp_path / "restart"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for name, data in image.items():
            (folder / name).write_bytes(data)
        return everything(folder / path.name)

    assert after_restart(disk.after_power_loss(lambda: False)) == new, "success was not durable"
    for image in images:
        assert after_restart(image) in (old, new)
    print(f"\n{change}: {len(images)} losses of power")


def test_a_fault_while_the_last_good_copy_is_made_costs_neither_the_save_nor_the_old_copy(
    store, path, disk
):
    save(store, "old")
    good = path.with_name(path.name + ".good")
    disk.before = lambda operation: operation == "delete" and disk.fill()
    save(store, "new")
    assert (marks(store), marks(Store(good, GAME))) == (["new", "old"], ["old"])
    assert sorted(path.parent.iterdir()) == [path, good]
    disk.heal()
    store.close()
    assert marks(Store(good, GAME)) == ["new", "old"]


def test_a_file_that_another_program_holds_gives_a_message(store, path, monkeypatch):
    monkeypatch.setattr(schema, "BUSY_SECONDS", 0)
    save(store, "old")
    with closing(apsw.Connection(str(path))) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(StoreError, match="another program is holding"):
            save(Store(path, GAME), "new")
    assert marks(store) == ["old"]


def test_a_read_only_file_loads_and_says_why_it_cannot_be_saved_to(store, path, disk):
    save(store, "old")
    open_file = disk.xOpen

    def open_read_only(name, flags):
        flags[0] &= ~(apsw.SQLITE_OPEN_READWRITE | apsw.SQLITE_OPEN_CREATE)
        flags[0] |= apsw.SQLITE_OPEN_READONLY
        return open_file(name, flags)

    disk.xOpen = open_read_only
    store = Store(path, GAME)
    with pytest.raises(StoreError, match="read-only"):
        save(store, "new")
    assert marks(store) == ["old"]
