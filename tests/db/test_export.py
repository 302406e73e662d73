"""Export files, honest and otherwise. Run with -s for the counts."""

import json
import os
import random
import struct
import zipfile
from collections import Counter
from dataclasses import replace

import pytest

from db.mutation import ODD_VALUES, mutate_bytes, mutate_value, unzipped, zipped
from db.stores import GAME, PICTURE, details, loaded, play, png, save
from moonkeep_db import BadExportError, ForeignFileError, Store, StoreError, archive, vetting

ROUNDS = int(os.environ.get("MOONKEEP_FUZZ", "150"))


@pytest.fixture
def file(tmp_path):
    return tmp_path / "sent.zip"


@pytest.fixture
def members(file):
    store = Store(None, GAME)
    store.export_slot(save(store, "sent").id, file)
    return unzipped(file)


def with_header(members, **fields):
    return members | {"save.json": json.dumps(json.loads(members["save.json"]) | fields).encode()}


def refusal(store, file, data):
    file.write_bytes(data)
    with pytest.raises((BadExportError, ForeignFileError)) as caught:
        store.import_slot(file)
    assert store.slots() == []
    return str(caught.value)


def test_an_export_comes_back_exactly_as_a_manual_save(store, file):
    run = play(play(store.new_run(), "one"), "two")
    run.log.trim(1)
    deepest = "[" * vetting.MAX_NESTING + '"text"' + "]" * vetting.MAX_NESTING
    run.rows.put({("npc", "л\0"): '{ "n": 1.0,\n "room": "quay" }', ("global", "deep"): deepest})
    slot = store.autosave(run, details(error="main.lua:3: boom"), PICTURE, keep_previous=False)
    store.export_slot(slot.id, file)
    other = Store(None, GAME)
    save(other, "mine")
    imported = other.import_slot(file)
    marked = replace(slot.details, imported=True)
    assert imported == other.find("latest") == replace(slot, id=2, kind="manual", details=marked)
    assert (loaded(other, imported), other.screenshot(2)) == (loaded(store, slot), PICTURE)
    assert [row.name for row in other.load(imported).rows.in_room("quay")] == ["л\0"]


@pytest.mark.parametrize("year", [1601, 1970, 2999, 9000])
def test_a_save_of_any_date_is_sent_with_it(store, file, members, year):
    file.write_bytes(zipped(with_header(members, saved_at=f"{year}-01-01T00:00:05Z")))
    store.export_slot(store.import_slot(file).id, file)
    assert store.import_slot(file).saved_at.year == year


@pytest.mark.slow
@pytest.mark.parametrize("part", ["rows", "log"])
def test_a_save_of_more_than_64_mb_is_sent(file, part):
    store, text = Store(None, GAME), json.dumps("." * (1 << 20))
    run = store.new_run()
    for number in range(70):
        run.rows.put({("global", str(number)): text}) if part == "rows" else run.log.append(text)
    slot = store.save(run, details(), PICTURE, title="large")
    store.export_slot(slot.id, file)
    assert loaded(store, store.import_slot(file)) == loaded(store, slot)


def test_a_long_error_is_sent_though_it_packs_like_a_bomb(store, file):
    slot = store.save(store.new_run(), details(error="!" * (5 << 20)), PICTURE, title="a")
    store.export_slot(slot.id, file)
    assert store.import_slot(file).details.error == slot.details.error


def test_a_save_that_no_import_would_take_is_not_exported(store, file):
    run = store.new_run()
    run.log.append("[" * 501 + "]" * 501)
    with pytest.raises(StoreError, match=r"no import would take.*500 levels"):
        store.export_slot(store.save(run, details(), PICTURE, title="deep").id, file)
    assert not file.exists()


def test_a_save_whose_picture_is_damaged_can_still_be_sent(store, file):
    store.export_slot(store.save(store.new_run(), details(), PICTURE[:40], title="a").id, file)
    assert store.screenshot(store.import_slot(file).id) == b""


def test_an_export_that_was_edited_in_notepad_is_imported(store, file, members):
    for name in ("save.json", "rows.json", "log.json"):
        members[name] = b"\xef\xbb\xbf" + members[name].replace(b"\n", b"\r\n")
    file.write_bytes(zipped(members))
    assert store.import_slot(file).title == "sent"


def test_export_replaces_only_an_export(store, path, file):
    slot = save(store, "one")
    store.export_slot(slot.id, file)
    store.export_slot(slot.id, file)
    for target in (path, path.parent):
        with pytest.raises(StoreError, match="is not an exported save"):
            store.export_slot(slot.id, target)
    with pytest.raises(StoreError, match="Could not export"):
        store.export_slot(slot.id, file.parent / "missing" / "sent.zip")
    assert store.slots() == [slot]


def test_a_missing_file_is_named(store, file):
    with pytest.raises(BadExportError, match=r"sent\.zip: it cannot be read"):
        store.import_slot(file)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"game": "lighthouse"}, "'lighthouse', not to 'harbour'"),
        ({"format": 3, "title": None}, "newer Moonkeep"),
        ({"title": 7}, '"title"'),
        ({"play_time": float("nan")}, '"play_time"'),
        ({"save_version": True}, '"save_version"'),
        ({"log_first": 1 << 63}, '"log_first"'),
        ({"saved_at": "0001-01-01T00:00+05:00"}, '"saved_at"'),
        ({"saved_at": "yesterday"}, '"saved_at"'),
    ],
)
def test_a_bad_header_is_refused_by_name(store, file, members, fields, message):
    assert message in refusal(store, file, zipped(with_header(members, **fields)))


def one_row(data):
    return json.dumps([["global", "state", data]])


BAD_MEMBERS = {
    "a bomb": ("rows.json", lambda: b" " * (65 << 20), "limit of 64 MB"),
    "too many rows": ("rows.json", lambda: b"[" + b"[]," * 1_000_000 + b"[]]", "1,000,000 items"),
    "a deep header": ("save.json", lambda: b"[" * 100_000, "nested too deeply"),
    "a deep list": ("log.json", lambda: b"[" * 100_000 + b"]" * 100_000, "500 levels"),
    "a deep row": ("rows.json", lambda: one_row("[" * 501 + "]" * 501), "500 levels"),
    "code for a row": ("rows.json", lambda: one_row("os.exit()"), "is not JSON"),
    "code after a row": ("rows.json", lambda: one_row("{}\0os.exit()"), "is not JSON"),
    "half a character": ("rows.json", lambda: one_row('"\ud800"'), "damaged"),
    "a short row": ("rows.json", lambda: '[["global", "state"]]', "wrong shape"),
    "a row twice": ("rows.json", lambda: '[["a", "b", "1"], ["a", "b", "2"]]', "two rows"),
    "a huge picture": ("screenshot.png", lambda: png(size=(5000, 1)), "4096 pixels"),
    "no picture": ("screenshot.png", lambda: b"GIF89a", "not a whole PNG"),
}


@pytest.mark.parametrize("case", BAD_MEMBERS)
def test_a_bad_member_is_refused_with_the_reason(store, file, members, case):
    name, make, message = BAD_MEMBERS[case]
    assert message in refusal(store, file, zipped(members | {name: make()}))


def test_a_bad_zip_is_refused_with_the_reason(store, file, members):
    assert "not an exported save" in refusal(store, file, b"junk")
    assert "no save.json" in refusal(store, file, zipped({"readme.txt": "hello"}))
    os.truncate(file, archive.MAX_BYTES + 1)
    with pytest.raises(BadExportError, match="limit of 512 MB"):
        store.import_slot(file)
    assert "1,000 files" in refusal(store, file, zipped({str(n): "" for n in range(1001)}))
    assert "deflate" in refusal(store, file, zipped(members, zipfile.ZIP_LZMA))
    size = 1 << 20
    bomb = zipped(members | {"rows.json": b" " * size})
    assert "damaged" in refusal(store, file, bomb.replace(struct.pack("<I", size), b"\2\0\0\0"))


def test_a_mutated_export_is_refused_or_loads(file, members):
    store, outcomes = Store(None, GAME), Counter()
    for seed in range(ROUNDS):
        rng = random.Random(seed)
        name = rng.choice(list(members))
        if seed % 3 == 0:
            data = mutate_bytes(zipped(members), rng)
        elif seed % 3 == 1 or name == "screenshot.png":
            data = zipped(members | {name: mutate_bytes(members[name], rng)})
        else:
            value = mutate_value(json.loads(members[name]), rng, ODD_VALUES)
            data = zipped(members | {name: json.dumps(value)})
        file.write_bytes(data)
        try:
            slot = store.import_slot(file)
        except StoreError:
            outcomes["refused"] += 1
            continue
        rows, _, log = loaded(store, slot)
        for text in [row.data for row in rows] + log:
            json.loads(text)
        store.delete(slot.id)
        assert not slot.damaged, seed
        outcomes["imported"] += 1
    print(f"\n{ROUNDS} mutated exports: {dict(outcomes)}")
    assert outcomes["refused"] and outcomes["imported"]


def test_an_export_given_as_the_save_file_is_refused_and_left_untouched(store, file):
    store.export_slot(save(store, "one").id, file)
    before = file.read_bytes()
    with pytest.raises(ForeignFileError, match="moonkeep saves import"):
        Store(file, GAME)
    assert file.read_bytes() == before
