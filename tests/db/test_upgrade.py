"""Files and slots of format 1, beside those of this one."""

import shutil
from contextlib import closing
from pathlib import Path

import apsw
import pytest

from db.stores import GAME, everything, format_1_file, good_copy, marks, save
from moonkeep_db import Store


def version(path):
    with closing(apsw.Connection(str(path))) as db:
        return db.execute("PRAGMA user_version").get


def formats(store):
    return [slot.details.format for slot in store.slots()]


@pytest.fixture(autouse=True)
def old_file(path, disk):
    format_1_file(path)


def test_an_older_file_is_read_untouched(path):
    before = path.read_bytes()
    with closing(Store(path, GAME)) as store:
        assert (marks(store), formats(store)) == (["auto", "renamed", "old"], [1, 1, 1])
        assert store.recall("profile", "cup") == b"true"
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], before)


def test_the_first_write_upgrades_the_file_and_each_slot_keeps_its_format(store, path):
    before = everything(path)
    save(store, "new")
    assert (version(path), formats(store), everything(path)[1:]) == (2, [2, 1, 1, 1], before)
    assert (store.recall("profile", "cup"), store.notices) == (b"true", [])
    with closing(apsw.Connection(str(path))) as db:
        assert db.execute("SELECT count(DISTINCT branch) FROM slots").get == 4


@pytest.mark.parametrize("writes_first", [False, True])
def test_a_garbled_profile_value_is_restored_and_never_given_a_checksum(store, path, writes_first):
    shutil.copy(path, good_copy(path))
    path.write_bytes(path.read_bytes().replace(b"cuptrue", b"cup#rue"))
    if writes_first:
        save(store, "new")
    assert store.recall("profile", "cup") == b"true"
    assert "restored" in store.notices[0]


def test_every_copy_of_a_slot_keeps_its_format(store, path):
    other, sent = Store(None, GAME), path.with_name("sent.zip")
    other.merge(Path(shutil.copy(path, path.with_name("copy"))))
    store.export_slot(1, sent)
    other.import_slot(sent)
    store.rename(3, "named")
    path.write_bytes(path.read_bytes()[:-100])
    assert (formats(other), formats(store)) == ([1] * 4, [1] * 3)
    assert "restored" in store.notices[0]


def test_a_file_of_an_earlier_id_is_taken_over_only_if_it_is_recognised(path):
    asked = []
    with closing(Store(path, "port", lambda *file: asked.append(file) or True)) as store:
        save(store, "new")
    assert (asked, store.notices) == ([(path, GAME)], [])
    path.unlink()
    assert marks(Store(path, "port")) == ["new", "auto", "renamed", "old"]
