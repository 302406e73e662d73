"""Saves that released formats wrote, which every later Moonkeep must load and play on from."""

import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from db.mutation import unzipped
from fixtures import make
from moonkeep.kinds.registry import open_game
from moonkeep_db import Store
from support import do, playing, texts

FORMATS = sorted(make.FOLDER.parent.glob("format-*"))

# What is typed after the last save of each game, and all that it must then say.
SEQUELS = {
    "lighthouse": (
        ["look chest", "/wait 1000", "look gull"],
        [
            *("Stroke 2", "Stroke 3", "Rolled 119 true"),
            "1 1.0 -9223372036854775808 -0.0 true inf",
            "0.1 a b c d e f",
            "room quay player ines npc lee global state thing quay/key true true",
            "true 2 reply true",
            *("true nil nil 24", "true"),
            "true net true 3 2",
            '{"damp": true} true true 4',
            "true true west 764 0 9",
            *("Last ferry!", "Gull 1"),
        ],
    ),
    "tally": (["300"], ["Sum 321, roll 147\n"]),
    "ledger": (["5"], ["Ines: rope 3, net 5, roll 764\n"]),
    "well": (["/wait 0.06", "1"], ["Coins 3, drips 603, roll 799."]),
}


def words(events):
    kinds = ("line", "output", "notice")
    new = [event for event in events if not event.again]
    answers = re.findall(r"(?m)^Coins .*", "\n".join(texts(new, "description")))
    return [event.text for event in new if event.kind in kinds] + answers


@pytest.fixture(params=FORMATS, ids=lambda folder: folder.name)
def folder(request):
    return request.param


@pytest.mark.parametrize("source", ["database", "export"])
@pytest.mark.parametrize("name", make.GAMES)
def test_a_kept_save_plays_on(folder, name, source, tmp_path):
    saves = shutil.copy(folder / f"{name}.saves", tmp_path) if source == "database" else None
    with (
        closing(Store(saves and Path(saves), open_game(folder / name).id)) as store,
        playing(folder / name, store) as play,
    ):
        if source == "export":
            store.import_slot(folder / f"{name}.zip")
        slots, (typed, expected) = store.slots(verify_all=True), SEQUELS[name]
        for slot in slots:
            assert words(play.load(slot)) == []
            assert store.screenshot(slot.id).startswith(b"\x89PNG")
        last = next(slot for slot in slots if slot.kind == "manual")
        assert words(play.load(last) + play.resume() + do(play, *typed)) == expected
        play.undo(len(play.turns()))
        play.save("new")
        assert store.notices == []


def test_this_format_has_fixtures_and_they_hold_every_tag_and_step():
    export = b"".join(unzipped(make.FOLDER / "lighthouse.zip").values()).replace(b"\\", b"")
    tags = "$ bytes class dialogue entries float function global npc player ref replaced room"
    tags += " metatable shared tables template thing"
    assert set(re.findall(rb'"\$([a-z$]+)":', export)) == set(tags.encode().split())
    for step in (b"begin", b"act", b"wake", b"timer", b"start", b"set", b"learned"):
        assert b'"%s":' % step in export
