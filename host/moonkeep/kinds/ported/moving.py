"""Brings a port's saves along when its folder moves, or when it is given an id.

A port with no id of its own gets one from its folder's name, and that names its save file. So each
time that its saves are opened, a note says where the game lay. Saves whose game has gone from there
belong to the game that has the same files, or that replays them word for word.
"""

import hashlib
import json
import os
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import asdict, dataclass, field, replace
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

from moonkeep.core.errors import MoonkeepError
from moonkeep.core.game import Game
from moonkeep.core.playthrough import Playthrough
from moonkeep_db import Store, StoreError

if TYPE_CHECKING:
    from moonkeep.kinds.ported import Ported

FILES_IN_A_STAMP = 500


@dataclass
class Note:
    """What is known of the game that a save file belongs to."""

    place: str
    stamp: str
    ids: list[str] = field(default_factory=list)
    """Every id that it has had. Its old exports carry them."""
    settled: list[str] = field(default_factory=list)
    """Other save files that it has taken a copy of, or that are not its own."""


def follow(kind: "Ported", game: Game) -> None:
    """Gathers at `game.saves_path` what the game saved under earlier names."""
    own, place = game.saves_path, kind.place(game)
    note = _read_note(own) or Note("", "")
    before, stamp = asdict(note), _stamp(place)
    if stamp != note.stamp and not own.exists():
        note.settled = []
    note.place, note.stamp = str(place), stamp
    for file in sorted(own.parent.glob("*.saves")):
        if file != own and (old_id := kind.id_in(file)) and _version(file) not in note.settled:
            # What cannot be brought now stays where it is, for the next start.
            with suppress(OSError, StoreError):
                _consider(kind, game, note, file, old_id)
    note.ids = sorted({*note.ids, game.id})
    if asdict(note) != before:
        with suppress(OSError):
            _note_of(own).parent.mkdir(parents=True, exist_ok=True)
            _note_of(own).write_text(json.dumps(asdict(note)), encoding="utf-8")


def recognises(kind: "Ported", game: Game, file: Path, its_id: str) -> bool:
    """Whether a save file or an export that names another id is this game's all the same."""
    note = _read_note(game.saves_path)
    if its_id == kind.automatic_id(game) or (note and its_id in note.ids):
        return True
    return kind.may_have_been(game, its_id) and _replays(kind, game, file)


def _consider(kind: "Ported", game: Game, note: Note, file: Path, old_id: str) -> None:
    old = _read_note(file)
    is_here = kind.was_saved_here(game, file)
    if old and old.place != note.place and Path(old.place).exists():
        return
    if not (old or is_here) and kind.was_saved_nearby(game, file):
        return
    is_same = is_here or (old is not None and old.stamp == note.stamp)
    is_worth_trying = kind.may_have_been(game, old_id) or (old and old.place == note.place)
    if is_same or (is_worth_trying and _replays(kind, game, file)):
        # With no note, its game may be a copy of this one that is still played somewhere.
        _take(game, file, leave_a_copy=not (old or is_here))
        note.ids += old.ids if old else [old_id]
        note.settled += old.settled if old else []
    if file.exists():
        note.settled.append(_version(file))


def _take(game: Game, file: Path, leave_a_copy: bool) -> None:
    own = game.saves_path
    if own.exists() or _beside(own, ".good").exists():
        with closing(Store(own, game.id, _anyones)) as store:
            store.merge(file)
        return
    # Opening it finishes any write that a crash cut short.
    Store(file, game.id, _anyones).close()
    if leave_a_copy:
        shutil.copyfile(file, _beside(own, ".partial")).replace(own)
        return
    file.replace(own)
    _note_of(file).unlink(missing_ok=True)
    with suppress(FileNotFoundError):
        _beside(file, ".good").replace(_beside(own, ".good"))


def _replays(kind: "Ported", game: Game, file: Path) -> bool:
    """Tries the newest save and the longest, in a copy of the file."""
    game = replace(game, manifest=replace(game.manifest, undo=True))
    with suppress(MoonkeepError, StoreError, OSError), tempfile.TemporaryDirectory() as folder:
        copy = None if zipfile.is_zipfile(file) else shutil.copyfile(file, Path(folder, "copy"))
        with (
            closing(Store(copy, game.id, _anyones)) as store,
            Playthrough(game, store, autosave=False) as play,
        ):
            slots = store.slots() if copy else [store.import_slot(file)]
            longest = sorted(slots, key=lambda slot: slot.details.play_time)[-1:]
            tried = {slot.id: slot for slot in slots[:1] + longest}
            verdicts = [kind.replays(play, slot) for slot in tried.values()]
            return True in verdicts and False not in verdicts
    return False


def _anyones(file: Path, its_id: str) -> bool:
    return True


def _stamp(place: Path) -> str:
    """The same after a move, and different for any other game."""
    folder = place if place.is_dir() else place.parent
    digest = hashlib.sha256()
    for file in [place, *sorted(islice(_files_near(folder), FILES_IN_A_STAMP))]:
        with suppress(OSError):
            if file.is_file():
                status = file.stat()
                facts = (file.relative_to(folder).as_posix(), status.st_size, status.st_mtime_ns)
                digest.update(os.fsencode(repr(facts)))
    with suppress(OSError), place.open("rb") as entry:
        digest.update(entry.read(2**20))
    return digest.hexdigest()


def _files_near(folder: Path) -> Iterator[Path]:
    found = chain(folder.glob("[!.]*"), folder.glob("[!.]*/[!.]*"))
    return (file for file in found if file.name != "game.toml")


def _version(file: Path) -> str:
    return f"{file.name} {file.lstat().st_mtime_ns}"


def _beside(file: Path, ending: str) -> Path:
    return file.with_name(file.name + ending)


def _note_of(saves: Path) -> Path:
    return saves.parent / "places" / f"{saves.stem}.json"


def _read_note(saves: Path) -> Note | None:
    try:
        return Note(**json.loads(_note_of(saves).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None
