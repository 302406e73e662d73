"""Release 1.0.0's save files, and what must hold of one whatever has happened to it."""

import json
import shutil
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import apsw

from db.stores import good_copy, loaded
from moonkeep_db import DamagedSlotError, Store
from releases.samples import FOLDER
from support import do, playing

RELEASE = FOLDER.parent / "1.0.0"
# A game, or an update of it, and a save that was made with a script or a journal under way.
CASES = [
    ("ferry", "asleep"),
    ("ferry-migrated", "answer"),
    ("ferry-reworded", "late"),
    ("lighthouse", "cutscene"),
    ("demo", "walking"),
    ("ledger", "turn"),
    ("diary", "file"),
]


class OldFile:
    """A copy of a released file. The release kept its last good copy beside it."""

    def __init__(self, folder, game, title):
        self.game, self.title, self.path = game, title, Path(folder, "old", "game.saves")
        released = RELEASE / game.partition("-")[0]
        shutil.rmtree(self.path.parent, ignore_errors=True)
        self.path.parent.mkdir()
        for file in (self.path, good_copy(self.path)):
            shutil.copy(released.with_suffix(".saves"), file)
        recording = json.loads(released.with_suffix(".json").read_text(encoding="utf-8"))
        self.turns = recording["loads"][game][title]["on"]["typed"][1:3]

    def store(self):
        return closing(Store(self.path, _id_of(self.game)))

    @contextmanager
    def sitting(self, **options):
        with self.store() as store, playing(FOLDER / self.game, store, **options) as play:
            yield play

    def saves(self):
        """What each save that is whole holds, by its id."""
        with self.store() as store:
            found = {}
            for slot in store.slots(verify_all=True):
                with suppress(DamagedSlotError):
                    found[slot.id] = (slot.details, loaded(store, slot))
            return found

    def play_on(self, slot=None):
        """What the game says from a save on, across a new save, and back into the old history."""
        with self.sitting(autosave=True) as play:
            slot = slot or play.store.find(self.title).id
            lines = [f"/load id:{slot}", *self.turns, "/save new", "/load new", *["/undo"] * 4]
            events = do(play, *lines, "/replay 2")
        assert not [event for event in events if event.kind == "problem"]
        return [event.text for event in events if event.kind not in ("notice", "hint")]

    def format(self):
        with closing(apsw.Connection(str(self.path))) as db:
            return db.execute("PRAGMA user_version").get


@cache
def as_released(game, title):
    """The saves of the untouched file, the id of that one, and how it plays on."""
    with TemporaryDirectory() as folder:
        file = OldFile(folder, game, title)
        with file.store() as store:
            slot = store.find(title).id
        return file.saves(), slot, file.play_on()


@cache
def _id_of(game):
    with playing(FOLDER / game) as play:
        return play.game.id
