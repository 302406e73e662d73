"""docs/format.md is enough to read a save, with none of our code."""

import re
import shutil
import subprocess
import zlib
from contextlib import closing
from pathlib import Path

import apsw
import pytest

from db.stores import PICTURE, autosave, details, loaded, play

FORMAT = (Path(__file__).parents[2] / "docs" / "format.md").read_text(encoding="utf-8")


@pytest.mark.skipif(not shutil.which("sqlite3"), reason="needs the sqlite3 shell")
def test_the_documented_queries_run_in_the_shell(store, path):
    run = play(store.new_run(), "one", rows=0)
    run.rows.put({("player", "ines"): '{"room":"quay"}'})
    slot = store.save(run, details(), PICTURE, title="On the quay")
    (queries,) = re.findall(r"```sql\n(.*?)```", FORMAT, re.DOTALL)
    shell = subprocess.run(["sqlite3", path], input=queries, capture_output=True, text=True)
    assert shell.stdout.splitlines() == [
        f"1|manual|On the quay|{slot.saved_at.isoformat(timespec='milliseconds')}|quay",
        'player|ines|{"room":"quay"}',
        "1|quay",
        '0|{"turn": "one"}',
        str(len(PICTURE)),
    ]


def test_the_views_and_the_checksum_are_as_documented(store, path):
    run = store.new_run()
    for mark in ("one", "two", "three"):
        run.log.trim(run.log.end)
        autosave(store, run, mark, keep=True)
    with closing(apsw.Connection(str(path))) as db:
        for slot in store.slots():
            of_slot = f"WHERE slot = {slot.id}"
            rows = db.execute(f"SELECT kind, name, data FROM slot_rows {of_slot} ORDER BY 1, 2")
            assert list(rows) == loaded(store, slot)[0]
            parts = list(db.execute(f"SELECT body, number FROM slot_parts {of_slot}"))
            query = "SELECT details, log_first, checksum FROM slots WHERE id = ?"
            *header, checksum = db.execute(query, (slot.id,)).get
            assert checksum == sum(zlib.crc32(text.encode(), n) for text, n in [header, *parts])
        for name in db.execute("SELECT name FROM sqlite_schema WHERE type != 'index'").get:
            assert f"`{name}`" in FORMAT or name.startswith("sqlite_")
