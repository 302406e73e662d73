"""Small saves for tests of the database alone."""

import io
import json
import zlib
from contextlib import closing

import apsw
from PIL import Image

from moonkeep_db import Details, Store

GAME = "harbour"


def png(colour="navy", size=(8, 6)):
    buffer = io.BytesIO()
    Image.new("RGB", size, colour).save(buffer, "PNG")
    return buffer.getvalue()


PICTURE = png()


def details(play_time=1.0, error=None):
    return Details("1.0", 1, "quay", play_time, False, '{"moment":null}', error)


def play(run, mark, rows=3):
    """A turn that stamps `mark` on some rows and on the log."""
    data = json.dumps({"mark": mark, "pad": "." * 100})
    run.rows.put({("thing", f"room{number}/crate"): data for number in range(rows)})
    run.log.append(json.dumps({"turn": mark}))
    return run


def save(store, mark, rows=3, **options):
    with closing(play(store.new_run(), mark, rows)) as run:
        return store.save(run, details(), PICTURE, **{"title": mark} | options)


def autosave(store, run, mark, keep=False, play_time=1.0):
    return store.autosave(play(run, mark), details(play_time), PICTURE, keep_previous=keep)


FORMAT_1 = """
DROP TABLE sittings; DROP TABLE merged; DROP TABLE memory_checksums;
PRAGMA user_version = 1;
UPDATE slots SET kind = 'manual' WHERE id = 2;
UPDATE slots SET details = :details,
  checksum = checksum - crc32(details, log_first) + crc32(:details, log_first);
"""


def format_1_file(path):
    """A save, a renamed autosave that shares its parts, an autosave and a profile."""
    store = Store(path, GAME)
    save(store, "old")
    run = store.new_run()
    autosave(store, run, "renamed")
    autosave(store, run, "auto", keep=True)
    store.remember("profile", "cup", b"true")
    good_copy(path).unlink(missing_ok=True)
    fields = json.loads(details().to_json())
    for newer in ("format", "playthrough", "merged"):
        del fields[newer]
    with closing(apsw.Connection(str(path))) as db:
        db.create_scalar_function("crc32", lambda text, start: zlib.crc32(text.encode(), start))
        db.execute(FORMAT_1, {"details": json.dumps(fields)})


def state(run):
    log = run.log
    return run.rows.all(), log.first, [log[at] for at in range(log.first, log.end)]


def loaded(store, slot):
    with closing(store.load(slot)) as run:
        return state(run)


def mark_of(store, slot):
    """The one mark that all the slot's rows bear."""
    rows, _, log = loaded(store, slot)
    (mark,) = {row.value()["mark"] for row in rows} | {json.loads(log[-1])["turn"]}
    return mark


def marks(store):
    return [mark_of(store, slot) for slot in store.slots()]


def everything(path):
    """All that a file holds but the times. It must need no mending."""
    with closing(Store(path, GAME)) as store:
        found = [
            (s.id, s.kind, s.title, s.details, store.screenshot(s.id), loaded(store, s))
            for s in store.slots()
        ]
        assert store.notices == []
        return found


def good_copy(path):
    return path.with_name(path.name + ".good")


def garble(path, text):
    """Damage that reached the last good copy too."""
    garble_one(path, text)
    garble_one(good_copy(path), text)


def garble_one(path, text):
    """Change one letter of `text` wherever the file has it, as a failing disk might."""
    data = path.read_bytes()
    assert text.encode() in data
    path.write_bytes(data.replace(text.encode(), b"#" + text.encode()[1:]))
